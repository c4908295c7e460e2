"""Fitting the default method to texts and their summaries."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from os import PathLike
from typing import NamedTuple

import numpy as np

from anygist.arrays import Floats
from anygist.errors import InputError
from anygist.evaluation import Corpus, Evaluation, Record, evaluate, read_corpus
from anygist.evaluation.comparison import Result
from anygist.methods import Coverage, Method, Scores
from anygist.methods.coverage.model import Model, shipped
from anygist.text.analysis import Analysis
from anygist.text.document import Source
from anygist.training.examples import Example, examples_of
from anygist.training.fitting import adapt

__all__ = ["Model", "Training", "train"]

FEWEST_EXAMPLES = 10
_CAUTIONS = (1, 8, 64)
_FOLDS = 5
_ENOUGH_HELD_OUT = 200


class Training(NamedTuple):
    model: Model  # fitted on all the examples
    examples: int
    held_out: Evaluation  # "trained", on texts that it had not seen, beside "shipped"
    improved: bool  # if not, `model` is the shipped one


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
    held_out, rivals = _cross_fitted(examples, folds)
    # How far to trust the examples depends on their number and their noise, so the folds decide.
    results = _compared(held_out, rivals).comparisons[0].results
    best = max(rivals, key=lambda name: _gain(results[name]))
    improved = _gain(results[best]) > 0
    model = adapt(examples, shipped(), float(best)) if improved else shipped()
    return Training(model, len(examples), _compared(held_out, {"trained": rivals[best]}), improved)


def _cross_fitted(
    examples: list[Example], folds: Mapping[tuple[str, ...], int]
) -> tuple[Corpus, dict[str, Method]]:
    """Held-out records and, for each caution, a method that has not seen the one that it scores."""
    records: list[Record] = []
    models: dict[int, dict[tuple[Source, ...], Coverage]] = {caution: {} for caution in _CAUTIONS}
    for fold in range(_FOLDS):
        seen = [one for one in examples if folds[one.record.texts] != fold]
        unseen = [one.record for one in examples if folds[one.record.texts] == fold]
        records += unseen
        for caution, own in models.items():
            method = Coverage(adapt(seen, shipped(), caution))
            own.update((record.texts, method) for record in unseen)
        if len(records) >= _ENOUGH_HELD_OUT:
            break
    numbered = (replace(record, id=str(number)) for number, record in enumerate(records))
    return Corpus.of("held out", numbered), {str(key): _HeldOut(own) for key, own in models.items()}


def _compared(corpus: Corpus, methods: Mapping[str, Method]) -> Evaluation:
    return evaluate(corpus, {**methods, "shipped": Coverage()}, baseline="shipped")


def _gain(result: Result) -> float:
    return sum(metric.difference for metric in result.metrics.values())


@dataclass(frozen=True)
class _HeldOut(Method):
    """Scores each text with the model that was fitted without it."""

    models: Mapping[tuple[Source, ...], Coverage]

    def score(self, text: Analysis, shares: Floats) -> Scores:
        return self.models[tuple(text.sources)].score(text, shares)
