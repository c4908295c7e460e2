"""What a method is. Subclass `Method` to plug in your own."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from anygist.arrays import Bools, Floats, Ints
from anygist.selection.extract import Search, greedy
from anygist.text.analysis import Analysis


class WeightedTerms(NamedTuple):
    """Stretches of the analysed text, in order, and what each adds to its sentence's score."""

    starts: Ints
    ends: Ints
    weights: Floats


@dataclass(slots=True)
class Scores:
    """A finite value for each sentence, with the evidence that explanations show."""

    values: Floats
    parts: Mapping[str, Floats] = field(default_factory=dict)
    terms: WeightedTerms | Callable[[], WeightedTerms] | None = None  # a function defers the work
    # A method that rescores after each choice brings its own search.
    search: Search = greedy
    # If given, the other sentences are chosen only once all of these are.
    preferred: Bools | None = None
    # If given, a sentence that must be cut keeps the tokens of most weight, not its opening.
    focus: Floats | None = None


class Method(ABC):
    """A way to score sentences. A frozen dataclass's fields are the method's parameters."""

    # Whether `score` takes an Analysis of many topics. If not, it always gets one.
    batches: ClassVar[bool] = False

    @abstractmethod
    def score(self, text: Analysis, shares: Floats) -> Scores:
        """Score a text of one sentence or more. The budget keeps `shares` of each topic."""
