"""A summary in the making. Every search fills one, so every method keeps the same promises."""

import math
from collections.abc import Callable

import numpy as np

from anygist.arrays import Bools, Floats, Ints


class Extract:
    """The sentences chosen so far from one topic, and the room left for more.

    Indexes count from the topic's first sentence; `span` places them in the Analysis.
    """

    def __init__(
        self, span: slice, costs: Ints, allowed: Bools, room: int, first_room: int, *, reach: bool
    ) -> None:
        self.span = span
        self.costs = costs
        self.allowed = allowed  # and not yet chosen
        self.room = room
        self.reach = reach
        self.chosen: list[int] = []
        # The most that the next sentence may cost.
        self.most: float = math.inf if reach else first_room

    def open(self) -> Bools:
        """The sentences that could be added now."""
        return self.allowed & (self.costs <= self.most)

    def best(self, values: Floats) -> int | None:
        """The open sentence of highest value, the earliest among equals; None when full."""
        is_open = self.open()
        index = int(np.where(is_open, values, -np.inf).argmax())
        return index if is_open[index] else None

    def add(self, index: int) -> None:
        self.chosen.append(index)
        self.allowed[index] = False
        self.room -= self.costs.item(index)
        self.most = math.inf if self.reach and self.room > 0 else self.room

    def add_in_order(self, order: Ints) -> None:
        """Add each of these sentences that is allowed and still fits."""
        order = order[self.allowed[order]]
        for index, cost in zip(order.tolist(), self.costs[order].tolist(), strict=True):
            if cost <= self.most:
                self.add(index)
                if self.room <= 0:
                    break


# Fills an extract, given the value of each of its topic's sentences.
Search = Callable[[Extract, Floats], None]


def greedy(extract: Extract, values: Floats) -> None:
    """Best first, passing over what no longer fits."""
    extract.add_in_order((-values).argsort(kind="stable"))
