"""Fitting the default method to texts and their summaries."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from os import PathLike
from typing import NamedTuple

import numpy as np

from anygist.arrays import Floats
from anygist.errors import InputError
from anygist.evaluation import Corpus, Evaluation, Record, evaluate, read_corpus
from anygist.methods import Coverage, Method, Scores
from anygist.methods.coverage.model import Model, shipped
from anygist.text.analysis import Analysis
from anygist.text.document import Source
from anygist.training.examples import Example, examples_of
from anygist.training.fitting import adapt

__all__ = ["Model", "Training", "train"]

FEWEST_EXAMPLES = 10
_FOLDS = 5
_ENOUGH_HELD_OUT = 200


class Training(NamedTuple):
    model: Model  # fitted on all the examples
    examples: int
    held_out: Evaluation  # "trained", on texts that it had not seen, beside "shipped"


def train(
    corpora: Corpus | str | PathLike[str] | Iterable[Corpus | str | PathLike[str]],
) -> Training:
    """Adapt the shipped weights to these corpora, and measure what that gains."""
    several = [corpora] if isinstance(corpora, Corpus | str | PathLike) else corpora
    read = [one if isinstance(one, Corpus) else read_corpus(one) for one in several]
    examples = examples_of(record for one in read for record in one.records)
    # One text may come in several records, which must not be on both sides of a fold.
    texts = list(dict.fromkeys(example.record.texts for example in examples))
    if len(texts) < FEWEST_EXAMPLES:
        raise InputError(
            f"training needs {FEWEST_EXAMPLES} different texts of several sentences, each with a "
            f"shorter summary that shares some words with it; found {len(texts)}"
        )
    lots = np.random.default_rng(0).permutation(len(texts)) % _FOLDS
    folds = dict(zip(texts, lots.tolist(), strict=True))
    return Training(adapt(examples, shipped()), len(examples), _cross_validated(examples, folds))


def _cross_validated(examples: list[Example], folds: Mapping[tuple[str, ...], int]) -> Evaluation:
    records: list[Record] = []
    models: dict[tuple[Source, ...], Coverage] = {}
    for fold in range(_FOLDS):
        model = adapt([one for one in examples if folds[one.record.texts] != fold], shipped())
        for record in (one.record for one in examples if folds[one.record.texts] == fold):
            records.append(replace(record, id=str(len(records))))
            models[record.texts] = Coverage(model)
        if len(records) >= _ENOUGH_HELD_OUT:
            break
    methods = {"trained": _HeldOut(models), "shipped": Coverage()}
    return evaluate(Corpus.of("held out", records), methods, baseline="shipped")


@dataclass(frozen=True)
class _HeldOut(Method):
    """Scores each text with the model that was fitted without it."""

    models: Mapping[tuple[Source, ...], Coverage]

    def score(self, text: Analysis, shares: Floats) -> Scores:
        return self.models[tuple(text.sources)].score(text, shares)
