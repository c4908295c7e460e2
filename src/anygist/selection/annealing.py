"""Simulated annealing, BLMSumm's metaheuristic, moving between neighbouring summaries."""

from dataclasses import dataclass
from numbers import Integral
from random import Random

import numpy as np

from anygist.arrays import Bools, Floats, Ints
from anygist.errors import InputError
from anygist.selection.extract import Extract
from anygist.selection.knapsack import first_fit, pack

MAX_STEPS = 10_000_000
# Temperatures, as shares of a sentence's mean value.
_HOT, _COLD = 0.1, 0.03


@dataclass(frozen=True)
class Annealing:
    """A search that keeps the best summary that it meets.

    It starts from the better of two greedy choices, by value and by value for the cost. Each step
    adds a random sentence and drops random ones until the summary fits again.
    """

    seed: int = 0
    steps: int = 5_000

    def __post_init__(self) -> None:
        if not isinstance(self.seed, Integral):
            raise InputError(f"seed must be a whole number, not {self.seed!r}")
        if not isinstance(self.steps, Integral) or not 0 <= self.steps <= MAX_STEPS:
            raise InputError(
                f"steps must be a whole number from 0 to {MAX_STEPS:,}, not {self.steps!r}"
            )

    def __call__(self, extract: Extract, values: Floats) -> None:
        pack(extract, values, self._anneal)

    def _anneal(self, values: Floats, costs: Ints, room: int) -> Bools:
        worth, cost = values.tolist(), costs.tolist()
        orders = (-np.array([values, values / costs])).argsort(kind="stable")
        starts = [order[first_fit(costs[order], room)] for order in orders]
        inside = max(starts, key=lambda start: values[start].sum()).tolist()
        outside = np.delete(np.arange(len(cost)), inside).tolist()
        room -= int(costs[inside].sum())
        lot = Random(int(self.seed)).random
        # Every sentence that went in or out, so that a new best summary needs no copy.
        flips = inside.copy()
        best_flips, behind = len(flips), 0.0
        temperature = _HOT * float(values.mean())
        for _ in range(self.steps):
            temperature *= (_COLD / _HOT) ** (1 / self.steps)
            added = _draw(outside, lot())
            gain, spare, dropped = worth[added], room - cost[added], []
            while spare < 0:
                dropped.append(index := _draw(inside, lot()))
                gain -= worth[index]
                spare += cost[index]
            if gain >= 0 or lot() < 2 ** (gain / temperature):
                inside.append(added)
                outside += dropped
                flips += [added, *dropped]
                room, behind = spare, behind - gain
                if behind < -1e-12:
                    best_flips, behind = len(flips), 0.0
            else:
                outside.append(added)
                inside += dropped
        return np.bincount(flips[:best_flips], minlength=len(cost)) % 2 == 1


def _draw(items: list[int], lot: float) -> int:
    """Remove and return the item that a number from 0 to 1 points at."""
    place = int(lot * len(items))
    items[place], items[-1] = items[-1], items[place]
    return items.pop()
