"""Erkan and Radev, "LexRank: Graph-based Lexical Centrality as Salience in Text Summarization"
(2004). As there, every sentence is linked to itself. Each sentence is a document to idf.
"""

from dataclasses import dataclass

import numpy as np

from anygist.methods.base import Scores
from anygist.methods.checks import check_number
from anygist.methods.graph import MAX_DAMPING, CosineGraph, pagerank
from anygist.methods.matrix import Matrix
from anygist.methods.preprocessing import Preprocessing
from anygist.methods.term_method import CONTENT_STEMS, STEMS, TermMethod
from anygist.methods.terms import Terms


@dataclass(frozen=True)
class Degree(TermMethod):
    """The sentences that are like the most others."""

    threshold: float = 0.1
    preprocessing: Preprocessing = CONTENT_STEMS

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number("threshold", self.threshold, 0, 1)

    def score_terms(self, terms: Terms, share: float) -> Scores:
        degrees = CosineGraph(Matrix.of(terms), self.threshold).degrees
        return Scores(degrees, {"degree": degrees})


@dataclass(frozen=True)
class LexRank(TermMethod):
    """PageRank over links between sentences whose cosine exceeds `threshold`."""

    threshold: float = 0.2
    damping: float = 0.85
    preprocessing: Preprocessing = STEMS

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number("threshold", self.threshold, 0, 1)
        check_number("damping", self.damping, 0, MAX_DAMPING)

    def score_terms(self, terms: Terms, share: float) -> Scores:
        graph = CosineGraph(Matrix.of(terms), self.threshold)
        ranks = pagerank(graph, graph.degrees, self.damping)
        return Scores(ranks, {"pagerank": ranks, "degree": graph.degrees})


@dataclass(frozen=True)
class ContinuousLexRank(TermMethod):
    """PageRank over links that are weighted by the cosines themselves."""

    damping: float = 0.85
    preprocessing: Preprocessing = CONTENT_STEMS

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number("damping", self.damping, 0, MAX_DAMPING)

    def score_terms(self, terms: Terms, share: float) -> Scores:
        cosines = Matrix.of(terms).unit_tf_idf()
        degrees = cosines.gram_times(np.ones(cosines.height))
        ranks = pagerank(cosines.gram_times, degrees, self.damping)
        return Scores(ranks, {"pagerank": ranks, "similarity": degrees})
