"""The default method."""

from dataclasses import dataclass

import numpy as np

from anygist.arrays import Floats
from anygist.methods.base import Method, Scores, WeightedTerms
from anygist.text.analysis import Analysis


@dataclass(frozen=True)
class Coverage(Method):
    """The sentences that cover the most of what a person's summary is expected to say."""

    model: object = None
    batches = True

    def score(self, text: Analysis, shares: Floats) -> Scores:
        weights = np.log1p(text.terms.counts)[text.terms.ids] * np.minimum(text.token_lengths, 6)
        values = np.add.reduceat(weights, text.first_tokens) / (text.ends - text.starts) ** 0.8
        return Scores(values, terms=WeightedTerms(text.token_starts, text.token_ends, weights))
