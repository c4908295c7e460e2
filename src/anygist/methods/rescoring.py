"""The search of methods that score the sentences again after each choice."""

from collections.abc import Callable, Generator

from anygist.arrays import Floats
from anygist.methods.matrix import settled
from anygist.selection.extract import Extract, Search

# Yields every sentence's value, and is sent the sentence that was then chosen.
Rounds = Generator[Floats, int, None]


def rescoring(start: Callable[[Extract], Rounds]) -> Search:
    def search(extract: Extract, _values: Floats) -> None:
        rounds = start(extract)
        values = next(rounds)
        for chosen in extract.chosen:
            values = rounds.send(chosen)
        while (best := extract.best(settled(values))) is not None:
            extract.add(best)
            values = rounds.send(best)

    return search
