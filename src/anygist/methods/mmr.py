"""Carbonell and Goldstein, "The Use of MMR, Diversity-Based Reranking for Reordering Documents
and Producing Summaries" (1998).
"""

from dataclasses import dataclass

import numpy as np

from anygist.methods.base import Scores
from anygist.methods.checks import check_number
from anygist.methods.matrix import Matrix, Similarities, check_comparisons
from anygist.methods.preprocessing import Preprocessing
from anygist.methods.rescoring import Rounds, rescoring
from anygist.methods.term_method import STEMS, TermMethod
from anygist.methods.terms import Terms


@dataclass(frozen=True)
class MMR(TermMethod):
    """Sentences like the whole text and unlike those already chosen. `relevance` is λ."""

    relevance: float = 0.5
    preprocessing: Preprocessing = STEMS

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number("relevance", self.relevance, 0, 1)

    def score_terms(self, terms: Terms, share: float) -> Scores:
        counts = Matrix.of(terms)
        check_comparisons(counts.height, share)
        vectors = counts.unit_tf_idf()
        whole = terms.counts * counts.idf()
        likeness = vectors.times(whole / (np.linalg.norm(whole) or 1))

        def rounds(_extract: object) -> Rounds:
            cosines = Similarities(vectors)
            redundancy = np.zeros(counts.height)
            while True:
                chosen = yield self.relevance * likeness - (1 - self.relevance) * redundancy
                redundancy = np.maximum(redundancy, cosines.of(chosen, chosen + 1)[0])

        return Scores(likeness, {"likeness to the text": likeness}, search=rescoring(rounds))
