"""Luhn, "The Automatic Creation of Literature Abstracts" (1958)."""

from dataclasses import dataclass

import numpy as np

from anygist.arrays import ranges
from anygist.methods.base import Scores, WeightedTerms
from anygist.methods.checks import check_count
from anygist.methods.preprocessing import Preprocessing
from anygist.methods.term_method import CONTENT_STEMS, TermMethod
from anygist.methods.terms import Terms


@dataclass(frozen=True)
class Luhn(TermMethod):
    """Sentences by their best cluster: its significant words squared, over its length.

    A term is significant if it occurs `min_count` times. Within a cluster, at most `max_gap`
    other words part two significant ones.
    """

    min_count: int = 2
    max_gap: int = 4
    preprocessing: Preprocessing = CONTENT_STEMS

    def __post_init__(self) -> None:
        super().__post_init__()
        check_count("min_count", self.min_count, 1)
        check_count("max_gap", self.max_gap, 0)

    def score_terms(self, terms: Terms, share: float) -> Scores:
        significant = (terms.counts >= self.min_count)[terms.ids].nonzero()[0]
        places, sentences = terms.words.places[significant], terms.sentences[significant]
        edges = np.ones(len(places) + 1, np.bool_)
        edges[1:-1] = (np.diff(places) > self.max_gap + 1) | (sentences[1:] != sentences[:-1])
        bounds = edges.nonzero()[0]
        firsts, sizes = bounds[:-1], np.diff(bounds)
        densities = sizes / (places[bounds[1:] - 1] - places[firsts] + 1)
        values = np.zeros(len(terms.words.text))
        np.maximum.at(values, sentences[firsts], sizes * densities)

        def explained() -> WeightedTerms:
            best = (sizes * densities == values[sentences[firsts]]).nonzero()[0]
            best = best[np.diff(sentences[firsts[best]], prepend=-1) > 0]
            cluster = terms.words.take(significant[ranges(firsts[best], sizes[best])])
            return WeightedTerms(cluster.starts, cluster.ends, densities[best].repeat(sizes[best]))

        return Scores(values, terms=explained)
