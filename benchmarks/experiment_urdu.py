"""The Urdu study's three experiments: python benchmarks/experiment_urdu.py [DATA]"""

import sys
import time
from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
from experiments import data_folder, percent, print_table

from anygist.evaluation import Rouge, evaluate, read_corpus
from anygist.evaluation.results import MARKS
from anygist.evaluation.statistics import SIGNIFICANT, paired_p
from anygist.methods import (
    ContinuousLexRank,
    Degree,
    LexRank,
    Preprocessing,
    TextRank,
    frequent_words,
)

SEGMENTATIONS = {"PS": "urdu/usc-ps-ur.jsonl", "SS": "test/usc-ss-ur.jsonl"}
METHODS = {
    "degree": Degree,
    "LexRank": LexRank,
    "continuous LexRank": ContinuousLexRank,
    "TextRank": TextRank,
}
RECALLS = ("rouge-1", "rouge-2", "rouge-3")
RAW = Preprocessing(segmented=True)
# The study went on with the list made from its own corpus.
CUSTOM = "the 500 most frequent"


def word_table(corpus, changed):
    """What a tool made of each word, read off the lines in which it kept every word."""
    forms = defaultdict(Counter)
    for record, other in zip(corpus.records, changed.records, strict=True):
        before, after = (
            [line.split() for line in one.texts[0].split("\n")] for one in (record, other)
        )
        for words, results in zip(before, after, strict=False):
            if len(before) == len(after) and len(words) == len(results):
                for word, result in zip(words, results, strict=True):
                    forms[word][result] += 1
    return {word: counts.most_common(1)[0][0] for word, counts in forms.items()}


def settings_for(data, segmentation, corpus):
    """By stop list and stemming. The first experiment varies one, the second the other."""
    texts = [record.texts[0] for record in corpus.records]
    lists = {
        "Urduhack's list": {"stop_file": data / "urdu" / "stopwords-urduhack.txt"},
        CUSTOM: {"stop_words": frequent_words(texts, 500, segmented=True)},
        "the 195 most frequent": {"stop_words": frequent_words(texts, 195, segmented=True)},
    }
    stemmings = {}
    for name, form in {"lemmas": "lemmatized", "Assas-Band": "stemmed"}.items():
        changed = read_corpus(data / "urdu" / f"usc-{segmentation.lower()}-{form}-ur.jsonl")
        stemmings[name] = {"lemmas": word_table(corpus, changed)}
    stemmings |= {f"FIX{n}": {"prefix": n} for n in range(1, 10)}
    stemmings |= {f"SFIX{n}": {"prefix": n, "min_letters": n} for n in range(2, 10)}
    return {
        ("none", "none"): RAW,
        **{(name, "none"): replace(RAW, **own) for name, own in lists.items()},
        **{("none", name): replace(RAW, **own) for name, own in stemmings.items()},
        **{(CUSTOM, name): replace(RAW, **lists[CUSTOM], **own) for name, own in stemmings.items()},
    }


def run(data, segmentation):
    """For each setting, the study's score as methods by records; and the same for the others."""
    corpus = read_corpus(data / SEGMENTATIONS[segmentation])
    settings = settings_for(data, segmentation, corpus)
    systems = {
        f"{name} {key}": method(preprocessing=setting)
        for key, setting in settings.items()
        for name, method in METHODS.items()
    }
    scorer = Rouge(metrics=[*RECALLS, "rouge-l"])
    evaluation = evaluate(corpus, systems | {"coverage": "coverage"}, scorer=scorer, workers=2)
    (comparison,) = evaluation.comparisons

    def score(system):
        recall = np.mean([comparison.scores(system, metric, "recall") for metric in RECALLS], 0)
        return (recall + comparison.scores(system, "rouge-l", "f1")) / 2

    scores = {key: np.array([score(f"{name} {key}") for name in METHODS]) for key in settings}
    return scores | {name: score(name)[None] for name in ("lead", "random", "coverage", "oracle")}


def marked(rows, baseline):
    """Each row's mean, marked where it differs from the baseline's."""
    rows = np.array(rows)
    verdicts = np.sign((rows - baseline).mean(1)) * (paired_p(rows, baseline) < SIGNIFICANT)
    return [percent(row) + MARKS[verdict] for row, verdict in zip(rows, verdicts, strict=True)]


def column(scores, keys):
    return marked([scores[key].mean(0) for key in keys], scores["none", "none"].mean(0))


def print_stop_lists(results):
    keys = [key for key in results["PS"] if key[1] == "none" or isinstance(key, str)]
    names = [f"*{key}*" if isinstance(key, str) else key[0] for key in keys]
    columns = [column(scores, keys) for scores in results.values()]
    print_table(
        ["stop list", *results],
        zip(names, *columns, strict=True),
        "Experiment 1: the mean of the four methods, then four other systems. ▲ and ▼ differ"
        " significantly from\nno preprocessing.",
    )


def print_stemmings(results):
    names = [key[1] for key in results["PS"] if key[0] == "none"]
    lists = {"": "none", " with stop list": CUSTOM}
    columns = {
        segmentation + label: column(scores, [(stops, name) for name in names])
        for label, stops in lists.items()
        for segmentation, scores in results.items()
    }
    print_table(
        ["stemming", *columns],
        zip(names, *columns.values(), strict=True),
        "Experiments 2 and 3: the mean of the four methods, marked likewise.",
    )


def print_methods(results):
    columns = {}
    for segmentation, scores in results.items():
        settings = [key for key in scores if isinstance(key, tuple)]
        first = np.mean([scores[key] for key in settings if key[1] == "none"], 0)
        means = np.array([scores[key].mean(1) for key in settings])
        best = [settings[index] for index in means.argmax(0)]
        columns[f"{segmentation}, experiment 1"] = marked(first, scores["lead"][0])
        columns[f"{segmentation}, best setting"] = [
            f"{percent(mean)}, {described(*key)}"
            for mean, key in zip(means.max(0), best, strict=True)
        ]
    print_table(
        ["method", *columns],
        zip(METHODS, *columns.values(), strict=True),
        "Each method on its own. ▲ and ▼ differ significantly from lead.",
    )


def described(stops, stemming):
    steps = [stemming, {"none": "none", CUSTOM: "stop list"}.get(stops, stops)]
    return " and ".join(step for step in steps if step != "none") or "none"


def main():
    data, start = data_folder(__doc__), time.perf_counter()
    results = {segmentation: run(data, segmentation) for segmentation in SEGMENTATIONS}
    print_stop_lists(results)
    print_stemmings(results)
    print_methods(results)
    print(f"{time.perf_counter() - start:.0f} seconds", file=sys.stderr)


if __name__ == "__main__":
    main()
