"""KLSum, from Haghighi and Vanderwende, "Exploring Content Models for Multi-Document
Summarization" (2009).
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from anygist.arrays import Floats
from anygist.methods.base import Scores
from anygist.methods.checks import check_number
from anygist.methods.matrix import Matrix, check_comparisons
from anygist.methods.preprocessing import Preprocessing
from anygist.methods.rescoring import Rounds, rescoring
from anygist.methods.term_method import STEMS, TermMethod
from anygist.methods.terms import Terms
from anygist.selection.extract import Extract

_ROUNDING = 1e-8  # a value this near the best may tie with it, once both are settled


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
        probabilities = terms.counts / len(terms.ids)
        empty = np.full(counts.width, float(self.smoothing))

        def gains_of(rows: Matrix, summary: Floats) -> Floats:
            ratios = np.log1p(rows.values / summary[rows.columns])
            return rows.row_sums(probabilities[rows.columns] * ratios)

        def losses_of(summary: Floats) -> Floats:
            return np.log1p(lengths / (summary.sum() or 1))

        def rounds(extract: Extract) -> Rounds:
            """Gains only fall, so an old one is renewed only if its sentence could be the best."""
            summary, gains, losses = empty.copy(), first_gains.copy(), losses_of(empty)
            while True:
                cells = counts.row((yield gains - losses))
                summary[counts.columns[cells]] += counts.values[cells]
                losses = losses_of(summary)
                bounds = np.where(extract.open(), gains - losses, -np.inf)
                leader = bounds.argmax(0, keepdims=True)
                renewed = partial(gains_of, summary=summary)
                floor = counts.of_rows(leader, renewed) - losses[leader]
                rivals = (bounds >= floor - _ROUNDING * abs(floor)).nonzero()[0]
                gains[rivals] = counts.of_rows(rivals, renewed)

        first_gains = gains_of(counts, empty)
        values = first_gains - losses_of(empty)
        return Scores(values, {"fall in divergence": values}, search=rescoring(rounds))
