"""How long a summary may be."""

from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np

from anygist.arrays import Ints
from anygist.errors import InputError, InputTypeError
from anygist.text.analysis import Analysis
from anygist.text.words import count_words

DEFAULT_SHARE = 0.2
DEFAULT_MOST_WORDS = 250


@dataclass(frozen=True)
class Budget:
    """An amount of "words", "chars" or "sentences", a "ratio" of the words, or the "default"."""

    unit: str = "default"
    amount: float = DEFAULT_SHARE

    @classmethod
    def from_options(cls, **options: float | None) -> "Budget":
        """The one budget among keyword options, of which the rest are None."""
        given = {unit: amount for unit, amount in options.items() if amount is not None}
        if len(given) > 1:
            raise InputError(f"give one budget, not {' and '.join(given)}")
        if not given:
            return cls()
        ((unit, amount),) = given.items()
        kind, wanted = (Real, "a number") if unit == "ratio" else (Integral, "a whole number")
        if isinstance(amount, bool) or not isinstance(amount, kind):
            raise InputTypeError(f"{unit} must be {wanted}, not {amount!r}")
        if unit == "ratio" and not 0 < amount <= 1:
            raise InputError(f"ratio must be above 0 and at most 1, not {amount}")
        if amount <= 0:
            raise InputError(f"{unit} must be positive, not {amount}")
        return cls(unit, amount)

    def costs(self, text: Analysis) -> Ints:
        """What each sentence takes from the budget, its separator included."""
        if self.unit == "chars":
            return text.ends - text.starts + 1
        if self.unit == "sentences":
            return np.ones(len(text), np.intp)
        return text.word_counts

    def room(self, total: int) -> int:
        """What the chosen sentences may cost, in a text whose sentences cost `total`."""
        if self.unit in ("ratio", "default"):
            # Rounded first, since 0.29 * 100 is just under 29 in floating point.
            words = max(1, int(round(self.amount * total, 6)))
            return min(words, DEFAULT_MOST_WORDS) if self.unit == "default" else words
        # The last sentence has no separator.
        return min(total, int(self.amount) + (self.unit == "chars"))

    def first_room(self, room: int) -> int:
        """What the first choice may cost: by default, a short text still gets a whole sentence."""
        return DEFAULT_MOST_WORDS if self.unit == "default" else room

    def cost_of(self, piece: str) -> int:
        """`costs`, for a part of a sentence."""
        return len(piece) + 1 if self.unit == "chars" else count_words(piece)
