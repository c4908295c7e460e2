"""Nenkova and Vanderwende, "The Impact of Frequency on Summarization" (2005)."""

from dataclasses import dataclass

import numpy as np

from anygist.methods.base import Scores
from anygist.methods.matrix import Matrix, check_comparisons
from anygist.methods.preprocessing import Preprocessing
from anygist.methods.rescoring import Rounds, rescoring
from anygist.methods.term_method import STEMS, TermMethod
from anygist.methods.terms import Terms
from anygist.selection.extract import Extract


@dataclass(frozen=True)
class SumBasic(TermMethod):
    """Of the sentences with the likeliest term, the one whose words are likeliest on average.

    Each chosen term's probability is then squared.
    """

    preprocessing: Preprocessing = STEMS

    def score_terms(self, terms: Terms, share: float) -> Scores:
        shares = Matrix.of(terms).normalized(1)
        check_comparisons(shares.height, share)
        probabilities = terms.counts / len(terms.ids)

        def rounds(extract: Extract) -> Rounds:
            current = probabilities.copy()
            while True:
                cells = current.take(shares.columns)
                peaks = shares.row_sums(cells, np.maximum)
                holds_likeliest = peaks == peaks[extract.open()].max(initial=0)
                chosen = yield np.where(holds_likeliest, shares.row_sums(cells * shares.values), -1)
                current[shares.columns[shares.row(chosen)]] **= 2

        weights = probabilities[terms.ids] / terms.sums()[terms.sentences]
        return Scores(terms.sums(weights), terms=terms.weighted(weights), search=rescoring(rounds))
