"""ROUGE beside rouge-score: python benchmarks/rouge_speed.py [DATA]

Both score each text's lead, cut to its reference's length, with ROUGE-1, -2 and summary-level -L.
"""

import time
from functools import partial

from experiments import data_folder, print_table
from rouge_score.rouge_scorer import RougeScorer

from anygist import count_words, split_sentences
from anygist.evaluation import Rouge, read_corpus
from anygist.evaluation.limits import first_words
from anygist.evaluation.porter import porter_stem

# English only, since rouge-score drops the letters of other scripts.
CORPORA = ("test/cnndm-en", "test/scielo-health-en", "train/pmc-rct-en")
MOST_RECORDS = 300
REPEATS = 5


def lines(text):
    return "\n".join(" ".join(sentence.text.split()) for sentence in split_sentences(text))


def timed(run):
    porter_stem.cache_clear()  # or later rounds would find every stem ready
    start = time.process_time()
    run()
    return time.process_time() - start


def one_by_one(score, firsts, seconds):
    return list(map(score, firsts, seconds))


def compare(path, stem):
    records = read_corpus(path).records[:MOST_RECORDS]
    references = [lines(record.references[0]) for record in records]
    lengths = [count_words(reference) for reference in references]
    leads = [first_words(lines(r.texts[0]), n) for r, n in zip(records, lengths, strict=True)]
    ours = Rouge(metrics=["rouge-1", "rouge-2", "rouge-l"], stem=stem)
    theirs = RougeScorer(["rouge1", "rouge2", "rougeLsum"], use_stemmer=stem)
    runs = [
        partial(one_by_one, theirs.score, references, leads),
        partial(ours.each, leads, references),
        partial(one_by_one, ours, leads, references),
    ]
    rounds = [[timed(run) for run in runs] for _ in range(REPEATS)]
    peer, together, singly = map(min, zip(*rounds, strict=True))
    return [
        path.stem,
        f"{sum(lengths) / len(lengths):.0f}",
        "yes" if stem else "no",
        f"{len(records) / peer:,.0f}",
        f"{len(records) / together:,.0f}",
        f"{peer / together:.1f}×",
        f"{peer / singly:.1f}×",
    ]


if __name__ == "__main__":
    data = data_folder(__doc__)
    header = ["corpus", "words", "stems", "rouge-score, pairs/s", "`each`, pairs/s"]
    print_table(
        [*header, "`each`", "a call per pair"],
        [compare(data / f"{name}.jsonl", stem) for name in CORPORA for stem in (False, True)],
    )
