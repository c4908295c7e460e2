"""The default method: cover what a person's summary is expected to say."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

import numpy as np

from anygist.arrays import Floats
from anygist.methods.base import Method, Scores, WeightedTerms
from anygist.methods.coverage.features import Evidence
from anygist.methods.coverage.model import Model, load, shipped
from anygist.methods.coverage.search import LEANING, Cover
from anygist.text.analysis import Analysis

# A sentence's value is what it covers, times its salience and over its length, to these powers.
SALIENCE = 0.3
LENGTH = 0.55
WORDY = 60.0  # tokens, at which the value is halved once more
PAIR = 3.0  # what a pair is worth, beside a stem
AGREEMENT = 1.5  # a term's odds grow with the number of sources that hold it, to this power


@dataclass(frozen=True)
class Coverage(Method):
    """Estimates the chance that a person's summary holds each word and pair, and covers the most.

    `model` is a file from `anygist train`, or the Model that training returns.
    """

    model: Path | str | PathLike[str] | Model | None = None
    _model: Model = field(init=False, repr=False, compare=False)

    batches = True

    def __post_init__(self) -> None:
        model = shipped() if self.model is None else self.model
        object.__setattr__(self, "_model", model if isinstance(model, Model) else load(model))

    def score(self, text: Analysis, shares: Floats) -> Scores:
        evidence = Evidence(text, shares)
        salience = self._model.salience(evidence, evidence.sentences())
        against = self._model.odds_against(evidence.expected_counts(salience))
        if text.is_together:
            against /= evidence.source_counts() ** AGREEMENT
        weights = np.reciprocal(against + 1.0).take(evidence.terms.ids)
        weights[1::2] *= PAIR
        covered = np.add.reduceat(weights, evidence.first_terms)
        scale = evidence.lengths**-LENGTH / (1.0 + evidence.tokens / WORDY)
        if not text.is_together:  # where agreement is the better guide
            scale *= salience**SALIENCE
        scale[evidence.leaning] *= LEANING
        parts = {
            "expected overlap": covered,
            "salience": salience,
            "leans on another": evidence.leaning,
            "prose": evidence.prose,
        }

        def explained() -> WeightedTerms:
            return WeightedTerms(text.token_starts, text.token_ends, weights[::2] + weights[1::2])

        search = Cover(evidence, weights, scale)
        return Scores(scale * covered, parts, explained, search, evidence.prose)
