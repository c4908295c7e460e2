"""Mihalcea and Tarau, "TextRank: Bringing Order into Texts" (2004)."""

from dataclasses import dataclass

import numpy as np

from anygist.arrays import Floats
from anygist.errors import InputError
from anygist.methods.base import Scores
from anygist.methods.checks import check_number
from anygist.methods.graph import MAX_DAMPING, Multiply, pagerank
from anygist.methods.matrix import Matrix
from anygist.methods.preprocessing import Preprocessing
from anygist.methods.term_method import CONTENT_STEMS, TermMethod
from anygist.methods.terms import Terms

MAX_TABLE_CELLS = 50_000_000


@dataclass(frozen=True)
class TextRank(TermMethod):
    """PageRank over links weighted by shared terms / (log length + log length)."""

    damping: float = 0.85
    preprocessing: Preprocessing = CONTENT_STEMS

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number("damping", self.damping, 0, MAX_DAMPING)

    def score_terms(self, terms: Terms, share: float) -> Scores:
        counts = Matrix.of(terms)
        graph = _overlaps(counts.only((counts.holders() > 1).nonzero()[0]), terms.sums())
        degrees = graph(np.ones(counts.height))
        ranks = pagerank(graph, degrees, self.damping)
        return Scores(ranks, {"pagerank": ranks, "similarity": degrees})


def _overlaps(shared: Matrix, lengths: Floats) -> Multiply:
    """Sentences of equal length share their divisors, so a table of terms by lengths will do."""
    distinct, which = np.unique(lengths, return_inverse=True)
    size = shared.width * len(distinct)
    if size > MAX_TABLE_CELLS:
        raise InputError(
            f"textrank would pair {shared.width:,} terms with {len(distinct):,} sentence lengths; "
            f"the limit is {MAX_TABLE_CELLS:,} pairs. The default method has no such limit"
        )
    logs = np.log(np.maximum(distinct, 1))
    divisors = logs[:, None] + logs
    weights = 1 / np.where(divisors > 0, divisors, 1)  # two one-word sentences would divide by 0
    places = shared.columns * len(distinct) + which[shared.rows]
    loops = np.bincount(shared.rows, minlength=shared.height) * weights.diagonal()[which]

    def multiply(vector: Floats) -> Floats:
        table = np.bincount(places, vector[shared.rows], size).reshape(-1, len(distinct))
        return shared.row_sums((table @ weights).take(places)) - loops * vector

    return multiply
