"""Why each sentence scored as it did."""

from bisect import bisect_right
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from anygist.methods.base import Scores
from anygist.summary import Summary
from anygist.text.analysis import Analysis


class Explanation(NamedTuple):
    """A sentence, chosen or not, with the evidence for its score."""

    text: str
    start: int
    end: int
    source: int
    score: float
    rank: int | None  # None if it was not chosen
    parts: dict[str, float]
    terms: tuple[tuple[str, float], ...]  # heaviest first


def explanations(text: Analysis, scores: Scores, summary: Summary) -> tuple[Explanation, ...]:
    starts, ends = text.starts.tolist(), text.ends.tolist()
    ranks = {
        bisect_right(starts, text.source_starts[chosen.source] + chosen.start) - 1: chosen.rank
        for chosen in summary.sentences
    }
    terms = _terms(text, scores)
    parts = {name: np.asarray(part, float).tolist() for name, part in scores.parts.items()}
    return tuple(
        Explanation(
            text.sentence(index),
            starts[index] - text.source_starts[source],
            ends[index] - text.source_starts[source],
            source,
            float(scores.values[index]),
            ranks.get(index),
            {name: part[index] for name, part in parts.items()},
            terms[index],
        )
        for index, source in enumerate(text.sentence_sources.tolist())
    )


def _terms(text: Analysis, scores: Scores) -> list[tuple[tuple[str, float], ...]]:
    """For each sentence, each of its terms once, heaviest first."""
    weighted = scores.terms() if callable(scores.terms) else scores.terms
    if weighted is None:
        return [()] * len(text)
    starts, ends, weights = (column[weighted.weights != 0] for column in weighted)
    spans = map(slice, starts.tolist(), ends.tolist())
    pairs = list(zip(map(text.text.__getitem__, spans), weights.tolist(), strict=True))
    bounds = [*starts.searchsorted(text.starts).tolist(), len(pairs)]
    return [_merged(pairs[first:last]) for first, last in pairwise(bounds)]


def _merged(pairs: list[tuple[str, float]]) -> tuple[tuple[str, float], ...]:
    merged: dict[str, tuple[str, float]] = {}
    for term, weight in pairs:
        first, total = merged.get(key := term.casefold(), (term, 0.0))
        merged[key] = first, total + weight
    return tuple(sorted(merged.values(), key=itemgetter(1), reverse=True))
