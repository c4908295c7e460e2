"""Fit the weights that ship with the default method, or measure them on languages left out.

python benchmarks/fit_default.py [FOLDER] [--validate]
"""

import argparse
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
from experiments import print_table

from anygist import split_sentences
from anygist.evaluation import Corpus, evaluate, read_corpus
from anygist.methods.coverage import Coverage
from anygist.methods.coverage.model import SHIPPED
from anygist.training.examples import examples_of
from anygist.training.fitting import fit

# Each corpus's say in the fit; one that is not named has 1. Users read news and reports, and less
# of the rest. The two Polish corpora share their texts.
WEIGHTS = {
    "orangesum-fr": 2,
    "norsumm-no": 1.5,
    "pmc-rct-en": 1.2,
    "scisummnet-en": 0.8,
    "psc-pl": 0.7,
    "pscabs-pl": 0.7,
    "klexikon-de": 0.5,
    "kyotowiki-ja": 0.5,
    "opinosis-multi-en": 0.4,
    "vcsum-zh": 0.4,
    "nctb-bn": 0.2,
}
# Short news with a long summary is common in use and rare here, so these also give their openings,
# of so many characters.
OPENINGS = {
    "orangesum-fr": (800, 1500),
    **dict.fromkeys(["norsumm-no", "psc-pl", "pscabs-pl"], (1500, 4000)),
}


def openings(corpus):
    lots = random.Random(0)
    for record in corpus.records if corpus.name in OPENINGS else ():
        (text,) = record.texts
        least = max(lots.uniform(*OPENINGS[corpus.name]), 2 * len(record.references[0]))
        ends = [one.end for one in split_sentences(text) if one.end >= least]
        if len(ends) > 1:
            yield replace(record, texts=(text[: ends[0]],))


def weighted_examples(corpus):
    examples = examples_of(corpus.records)
    weight = WEIGHTS.get(corpus.name, 1) / len(examples)
    return [(example, weight, corpus.name) for example in examples + examples_of(openings(corpus))]


def fitted(weighted):
    examples, weights, names = zip(*weighted, strict=True)
    return fit(examples, np.array(weights), names)


def validate(corpora, weighted):
    rows = []
    for language in sorted({example.record.lang for example, *_ in weighted}):
        model = fitted([one for one in weighted if one[0].record.lang != language])
        for corpus in (one for one in corpora if one.records[0].lang == language):
            sample = Corpus.of(corpus.name, corpus.records[:150])
            results = evaluate(sample, {"held out": Coverage(model)}).comparisons[0].results
            scores = (
                (results[name].metrics[f"rouge-{n}"].f1 for n in (1, 2))
                for name in ("random", "lead", "held out")
            )
            rows.append(
                [corpus.name, *(f"{100 * one:.1f} / {100 * two:.1f}" for one, two in scores)]
            )
    print_table(["ROUGE-1 / ROUGE-2", "random", "lead", "its language left out"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, default=Path("../shared/data/train"))
    parser.add_argument("--validate", action="store_true", help="measure, and write nothing")
    options = parser.parse_args()
    corpora = [read_corpus(path) for path in sorted(options.folder.glob("*.jsonl"))]
    if not corpora:
        parser.error(f"{options.folder} holds no .jsonl corpus")
    weighted = [one for corpus in corpora for one in weighted_examples(corpus)]
    if options.validate:
        validate(corpora, weighted)
    else:
        fitted(weighted).save(SHIPPED)
        print(f"Wrote {SHIPPED}, fitted on {len(weighted):,} examples.")
