"""Choosing sentences as a 0/1 knapsack (BLMSumm's equations 1 and 2), and its exact optimum."""

from collections.abc import Callable

import numpy as np

from anygist.arrays import Bools, Floats, Ints
from anygist.errors import InputError
from anygist.selection.extract import Extract, greedy

MAX_TABLE_BYTES = 400_000_000
_FIRST_CORE = 32
_TOLERANCE = 1e-12  # totals that are this close, relatively, count as equal

# Given positive values, costs that each fit but together do not, and the room: which to take.
Solver = Callable[[Floats, Ints, int], Bools]


def exact(extract: Extract, values: Floats) -> None:
    """The sentences of the highest total value that fit together."""
    pack(extract, values, _optimum)


def pack(extract: Extract, values: Floats, solve: Solver) -> None:
    """Fill an extract with a solver's choice and whatever else still fits, best first."""
    best = extract.best(values)
    if best is None:
        return
    costs, room = extract.costs, extract.room
    picked = extract.allowed & (costs <= room) & (values > 0)
    if costs[picked].sum() > room:
        picked[picked] = solve(values[picked] / values[best], costs[picked], room)
    # A first choice may be allowed more than the room. Then it stands alone.
    outweighs = not picked.any() or values[best] >= values[picked].sum()
    if not (costs[best] > room and outweighs):
        order = (-values).argsort(kind="stable")
        order = order[extract.allowed[order]]
        taken = _completed(picked[order], costs[order], room, reach=extract.reach)
        extract.add_in_order(order[taken])
    greedy(extract, values)


def first_fit(costs: Ints, room: int) -> Bools:
    """Take each in turn that still fits."""
    taken = costs <= room
    for index, cost in zip(taken.nonzero()[0].tolist(), costs[taken].tolist(), strict=True):
        taken[index] = fits = cost <= room
        room -= fits * cost
    return taken


def _completed(taken: Bools, costs: Ints, room: int, *, reach: bool) -> Bools:
    """Add what still fits and, to reach the budget, one that does not. Sentences are best first."""
    taken[~taken] = first_fit(costs[~taken], room - int(costs[taken].sum()))
    spare = room - int(costs[taken].sum())
    if reach and spare and taken.any() and not taken.all():
        # The budget must not be reached before the last one's turn, if that can be helped.
        last = taken.nonzero()[0][-1]
        harmless = (np.arange(len(costs)) > last) | (costs < spare + costs[last])
        taken[np.where(taken, -1, harmless).argmax()] = True
    return taken


def _optimum(values: Floats, costs: Ints, room: int) -> Bools:
    """Take the densest sentences, then search a growing core of those whose place is in doubt."""
    unit = int(np.gcd.reduce(costs))
    costs, room = costs // unit, room // unit
    order = (-values / costs).argsort(kind="stable")
    fitting = int(costs[order].cumsum().searchsorted(room, "right"))
    taken = np.zeros(len(costs), np.bool_)
    taken[order[:fitting]] = True
    # At the price of the first sentence left out, no choice is worth more than `bound`, and one
    # that departs from the densest in some sentence falls short of it by that one's `loss`.
    price = values[order[fitting]] / costs[order[fitting]]
    gains = values - price * costs
    bound = (price * room + gains[taken].sum()) * (1 - _TOLERANCE)
    distances = np.abs(np.arange(len(order)) - fitting)
    losses = _stacked(np.abs(gains[order]), np.where(taken, -costs, costs)[order], distances)
    # Among equal losses, the core takes from both sides of the cut.
    doubts = np.lexsort((distances, losses.round(9)))
    size = 0
    while len(wanted := (losses[doubts] < bound - values[taken].sum()).nonzero()[0]):
        if wanted[-1] < size:
            break
        size = min(wanted[-1] + 1, max(_FIRST_CORE, 4 * size))
        core = np.sort(order[doubts[:size]])
        taken[core] = False
        taken[core] = _tabulate(values[core], costs[core], room - int(costs[taken].sum()))
    return taken


def _stacked(losses: Floats, kinds: Ints, distances: Ints) -> Floats:
    """Of sentences with one cost and side, those nearer the cut move first, so losses add up."""
    order = np.lexsort((distances, kinds))
    kinds, totals = kinds[order], np.append(0, losses[order].cumsum())
    stacked = np.empty_like(losses)
    stacked[order] = totals[1:] - totals[kinds.searchsorted(kinds)]
    return stacked


def _tabulate(values: Floats, costs: Ints, room: int) -> Bools:
    """Dynamic programming over the room, with one bit for each decision."""
    if (len(costs) // 8 + 17) * room > MAX_TABLE_BYTES:
        raise InputError(
            f"an exact search of this text needs over {MAX_TABLE_BYTES // 10**6} MB; "
            "use a smaller budget, or the annealing or greedy search"
        )
    totals = np.zeros(room + 1)
    decisions = []
    for value, cost in zip(values.tolist(), costs.tolist(), strict=True):
        with_it = totals[:-cost] + value
        decisions.append(np.packbits(with_it > totals[cost:], bitorder="little"))
        np.maximum(totals[cost:], with_it, out=totals[cost:])
    taken = np.zeros(len(costs), np.bool_)
    for index in reversed(range(len(costs))):
        rest = room - costs.item(index)
        if rest >= 0 and decisions[index].item(rest // 8) >> rest % 8 & 1:
            taken[index], room = True, rest
    return taken
