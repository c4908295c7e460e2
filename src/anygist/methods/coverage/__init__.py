"""The default method: cover what a person's summary is expected to say."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

import numpy as np

from anygist.arrays import Floats
from anygist.methods.base import Method, Scores, WeightedTerms
from anygist.methods.coverage import search
from anygist.methods.coverage.features import Evidence
from anygist.methods.coverage.model import Model, load, shipped
from anygist.text.analysis import Analysis

PAIR = 3.0
SALIENCE = 0.35
SPAN = 0.6
TOKENS = 0.3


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
        words, pairs = chances = self._model.chances(evidence, salience)
        expected = np.add.reduceat(chances, text.first_tokens, 1)
        pairs *= PAIR
        _, _, prose, leaning = evidence.reading
        scale = salience**SALIENCE * evidence.spans**-SPAN * evidence.tokens**-TOKENS
        scale[leaning] *= search.LEANING
        parts = {
            "expected words": expected[0],
            "expected pairs": expected[1],
            "salience": salience,
            "leans on another": leaning,
            "prose": prose,
        }
        return Scores(
            scale * (expected[0] + PAIR * expected[1]),
            parts,
            WeightedTerms(text.token_starts, text.token_ends, words + pairs),
            search.Cover(text, evidence.first_uses, chances, scale, leaning, prose),
            prose,
        )
