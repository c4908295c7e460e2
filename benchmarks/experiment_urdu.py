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
CUSTOM = "the corpus's 500 most frequent"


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
        "its 195 most frequent": {"stop_words": frequent_words(texts, 195, segmented=True)},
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


def column(scores, keys):
    """Means over the methods, marked where they differ from no preprocessing."""
    raw = scores["none", "none"].mean(0)
    means = np.array([scores[key].mean(0) for key in keys])
    verdicts = np.sign(means.mean(1) - raw.mean()) * (paired_p(means, raw) < SIGNIFICANT)
    return [percent(row) + MARKS[verdict] for row, verdict in zip(means, verdicts, strict=True)]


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
    header, rows = ["method"], [[name] for name in METHODS]
    for segmentation, scores in results.items():
        settings = [key for key in scores if isinstance(key, tuple)]
        first = [key for key in settings if key[1] == "none"]
        header += [f"{segmentation}, experiment 1", f"{segmentation}, best setting"]
        for index, row in enumerate(rows):
            own = {key: scores[key][index] for key in settings}
            stops, stemming = best = max(own, key=lambda key, own=own: own[key].mean())
            setting = f"{stemming}{'' if stops == 'none' else ' with stop list'}"
            row += [
                percent(np.array([own[key] for key in first])),
                f"{percent(own[best])} {setting}",
            ]
    print_table(header, rows, "Each method on its own.")


def main():
    data, start = data_folder(__doc__), time.perf_counter()
    results = {segmentation: run(data, segmentation) for segmentation in SEGMENTATIONS}
    print_stop_lists(results)
    print_stemmings(results)
    print_methods(results)
    print(f"{time.perf_counter() - start:.0f} seconds", file=sys.stderr)


if __name__ == "__main__":
    main()
