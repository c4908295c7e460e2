"""How long a summary may be."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from anygist.arrays import Ints
from anygist.errors import InputError, InputTypeError
from anygist.selection.tokens import TokenCounter
from anygist.text.analysis import Analysis
from anygist.text.words import count_words

DEFAULT_SHARE = 0.2
DEFAULT_MOST_WORDS = 250


@dataclass(frozen=True)
class Budget:
    """A number of words. Other units change what a sentence costs and how much room there is."""

    amount: float

    def costs(self, text: Analysis) -> Ints:
        """What each sentence takes from the room, its separator included."""
        return text.word_counts

    def cost_of(self, piece: str) -> int:
        """The same, for a part of a sentence."""
        return count_words(piece)

    def room(self, total: int) -> int:
        """What the chosen sentences may cost, in a text whose sentences cost `total`."""
        return int(self.amount)

    def first_room(self, room: int) -> int:
        """What the first choice may cost."""
        return room

    def excess(self, summary: str) -> int:
        """How far the joined text is over, for a unit whose costs do not add up exactly."""
        return 0


class Ratio(Budget):
    def room(self, total: int) -> int:
        # Rounded first, since 0.29 * 100 is just under 29 in floating point.
        return max(1, int(round(self.amount * total, 6)))


class Default(Ratio):
    def room(self, total: int) -> int:
        return min(super().room(total), DEFAULT_MOST_WORDS)

    def first_room(self, room: int) -> int:
        return DEFAULT_MOST_WORDS


class Chars(Budget):
    def costs(self, text: Analysis) -> Ints:
        return text.ends - text.starts + 1

    def cost_of(self, piece: str) -> int:
        return len(piece) + 1

    def room(self, total: int) -> int:
        return int(self.amount) + 1  # the last sentence has no separator


class Sentences(Budget):
    def costs(self, text: Analysis) -> Ints:
        return np.ones(len(text), np.intp)


@dataclass(frozen=True)
class Tokens(Budget):
    count: TokenCounter

    def costs(self, text: Analysis) -> Ints:
        return np.array([self.cost_of(text.sentence(index)) for index in range(len(text))])

    def cost_of(self, piece: str) -> int:
        return max(1, self.count(piece) - self.count.overhead + self.count.separator)

    def room(self, total: int) -> int:
        return int(self.amount) - self.count.overhead + self.count.separator

    def excess(self, summary: str) -> int:
        return max(0, self.count(summary) - int(self.amount))


def budget_from(tokenizer: Any, **amounts: float | None) -> Budget:
    """The one budget among keyword options, of which the rest are None."""
    given = {unit: amount for unit, amount in amounts.items() if amount is not None}
    if len(given) > 1:
        raise InputError(f"give one budget, not {' and '.join(given)}")
    if tokenizer is not None and "tokens" not in given:
        raise InputError("a tokenizer is only used with a tokens budget")
    if not given:
        return Default(DEFAULT_SHARE)
    ((unit, amount),) = given.items()
    kind, wanted = (Real, "a number") if unit == "ratio" else (Integral, "a whole number")
    if isinstance(amount, bool) or not isinstance(amount, kind):
        raise InputTypeError(f"{unit} must be {wanted}, not {amount!r}")
    if unit == "ratio" and not 0 < amount <= 1:
        raise InputError(f"ratio must be above 0 and at most 1, not {amount}")
    if amount <= 0:
        raise InputError(f"{unit} must be positive, not {amount}")
    if unit != "tokens":
        return {"words": Budget, "chars": Chars, "sentences": Sentences, "ratio": Ratio}[unit](
            amount
        )
    count = TokenCounter(tokenizer)
    if amount <= count.overhead:
        raise InputError(f"tokens must be above the {count.overhead} that the tokenizer adds")
    return Tokens(amount, count)
