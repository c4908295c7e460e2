"""Pardo, Rino and Nunes, "GistSumm: A Summarization Tool Based on a New Extractive Method"
(2003).
"""

from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from anygist.methods.base import Scores
from anygist.methods.checks import check_choice
from anygist.methods.matrix import Matrix, settled
from anygist.methods.preprocessing import Preprocessing
from anygist.methods.term_method import CONTENT_STEMS, TermMethod
from anygist.methods.terms import Terms


@dataclass(frozen=True)
class GistSumm(TermMethod):
    """The best sentence, the gist; then those above the average that share a term with it."""

    scoring: Literal["keywords", "average-keywords", "tf-isf"] = "keywords"
    preprocessing: Preprocessing = CONTENT_STEMS

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("scoring", self.scoring, "keywords", "average-keywords", "tf-isf")

    def score_terms(self, terms: Terms, share: float) -> Scores:
        per_term = Matrix.of(terms).idf() if self.scoring == "tf-isf" else terms.counts
        weights = per_term[terms.ids].astype(np.float64)
        if self.scoring != "keywords":
            weights /= terms.sums()[terms.sentences]
        values = settled(terms.sums(weights))
        gist = values.argmax()
        in_gist = np.bincount(terms.ids, terms.sentences == gist) > 0
        shared = terms.sums(in_gist[terms.ids].astype(np.float64))
        preferred = (shared > 0) & (values > values.mean())
        preferred[gist] = True
        parts = {"words shared with the gist": shared}
        return Scores(values, parts, partial(terms.weighted, weights), preferred=preferred)
