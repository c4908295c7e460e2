"""Ribeiro and Martins de Matos, "Revisiting Centrality-as-Relevance: Support Sets and Similarity
as Geometric Proximity" (2011), and KP-Centrality, its variant in Table 14 of TxLASM's paper.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from anygist.arrays import Floats, owners, ranges
from anygist.methods.base import Scores
from anygist.methods.checks import check_choice, check_count
from anygist.methods.matrix import Matrix, Similarities
from anygist.methods.preprocessing import Preprocessing
from anygist.methods.term_method import STEMS, TermMethod
from anygist.methods.terms import Terms
from anygist.methods.txlasm import keyphrases


@dataclass(frozen=True)
class SupportSets(TermMethod):
    """The sentences that are most often among another's `cardinality` nearest."""

    cardinality: int = 2
    distance: Literal["manhattan", "cosine"] = "manhattan"
    preprocessing: Preprocessing = STEMS

    def __post_init__(self) -> None:
        super().__post_init__()
        check_count("cardinality", self.cardinality, 1)
        check_choice("distance", self.distance, "manhattan", "cosine")

    def score_terms(self, terms: Terms, share: float) -> Scores:
        votes = self._votes(Matrix.of(terms))
        return Scores(votes, {"support sets": votes})

    def _votes(self, passages: Matrix) -> Floats:
        """How many support sets hold each passage. Those that tie for the last place all count."""
        if self.distance == "cosine":
            nearness = Similarities(passages.normalized(2))
        else:  # between rows that sum to 1, the distance is 2 - 2 * Σ min
            nearness = Similarities(passages.normalized(1), np.minimum)
        votes = np.zeros(passages.height)
        last = -min(self.cardinality, passages.height)
        for first, block in nearness.blocks():
            np.fill_diagonal(block[:, first:], 0)
            least = np.partition(block, last, axis=1)[:, last, None]
            votes += (block > np.maximum(least - 1e-12, 0)).sum(axis=0)
        return votes


@dataclass(frozen=True)
class KPCentrality(SupportSets):
    """Support sets, with TxLASM's best key phrases as further passages."""

    key_phrases: int = 10

    def __post_init__(self) -> None:
        super().__post_init__()
        check_count("key_phrases", self.key_phrases, 1, 1000)

    def score_terms(self, terms: Terms, share: float) -> Scores:
        text = terms.words.text
        phrases = keyphrases(text.text, self.key_phrases)
        firsts = terms.words.ends.searchsorted([phrase.start for phrase in phrases], "right")
        sizes = terms.words.starts.searchsorted([phrase.end for phrase in phrases]) - firsts
        rows = np.append(terms.sentences, len(text) + owners(sizes))
        columns = np.append(terms.ids, terms.ids[ranges(firsts, sizes)])
        passages = Matrix.counting(rows, columns, len(text) + len(phrases), len(terms.counts))
        votes = self._votes(passages)[: len(text)]
        return Scores(votes, {"support sets": votes})
