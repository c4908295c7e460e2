"""KLSum, from Haghighi and Vanderwende, "Exploring Content Models for Multi-Document
Summarization" (2009).
"""

from dataclasses import dataclass

import numpy as np

from anygist.methods.base import Scores
from anygist.methods.checks import check_number
from anygist.methods.matrix import Matrix, check_comparisons
from anygist.methods.preprocessing import Preprocessing
from anygist.methods.rescoring import Rounds, rescoring
from anygist.methods.term_method import STEMS, TermMethod
from anygist.methods.terms import Terms


@dataclass(frozen=True)
class KL(TermMethod):
    """Adds the sentence that leaves KL(text ‖ summary) least.

    `smoothing` is added to every term's count in the summary, which keeps the divergence finite.
    """

    smoothing: float = 0.1
    preprocessing: Preprocessing = STEMS

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number("smoothing", self.smoothing, 1e-9, 1000)

    def score_terms(self, terms: Terms, share: float) -> Scores:
        counts, lengths = Matrix.of(terms), terms.sums()
        check_comparisons(counts.height, share)
        probabilities = (terms.counts / len(terms.ids))[counts.columns]

        def rounds(_extract: object = None) -> Rounds:
            """By how much each sentence would lower the divergence."""
            summary = np.full(counts.width, float(self.smoothing))
            while True:
                gains = probabilities * np.log(1 + counts.values / summary[counts.columns])
                chosen = yield counts.row_sums(gains) - np.log(1 + lengths / (summary.sum() or 1))
                cells = counts.row(chosen)
                summary[counts.columns[cells]] += counts.values[cells]

        values = next(rounds())
        return Scores(values, {"fall in divergence": values}, search=rescoring(rounds))
