"""What the methods that count terms have in common."""

from abc import abstractmethod

from anygist.arrays import Floats
from anygist.methods.base import Method, Scores
from anygist.methods.matrix import settled
from anygist.methods.preprocessing import Preprocessing, check_preprocessing
from anygist.methods.terms import Terms
from anygist.text.analysis import Analysis

# With no language to go by, a prefix stands in for a stemmer and a length for a stop list.
STEMS = Preprocessing(prefix=5)
CONTENT_STEMS = Preprocessing(stop_short=1, prefix=5)


class TermMethod(Method):
    """A method that scores the terms that its `preprocessing` field keeps."""

    preprocessing: Preprocessing

    def __post_init__(self) -> None:
        check_preprocessing(self.preprocessing)

    def score(self, text: Analysis, shares: Floats) -> Scores:
        terms = self.preprocessing(text)
        scores = self.score_terms(terms, shares.item())
        scores.values = settled(scores.values)
        if scores.preferred is None:
            # A sentence that kept no term says nothing, whatever a formula makes of it.
            scores.preferred = terms.sums() > 0
        return scores

    @abstractmethod
    def score_terms(self, terms: Terms, share: float) -> Scores:
        """Score one topic, of which the budget keeps `share`. There may be no terms at all."""
