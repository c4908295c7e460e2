from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anygist.errors import InputError
from anygist.selection import knapsack
from anygist.selection.annealing import Annealing
from anygist.selection.extract import Extract, greedy
from anygist.selection.knapsack import exact
from anygist.selection.searches import SEARCHES

VALUES = st.integers(-3, 12) | st.floats(-5, 20).map(lambda value: round(value, 3))
SENTENCES = st.lists(st.tuples(VALUES, st.integers(1, 15)), min_size=1, max_size=10)


def run(search, values, costs, room, *, first_room=None, reach=False, barred=(), held=()):
    allowed = ~np.isin(np.arange(len(costs)), barred)
    extract = Extract(
        slice(0, len(costs)), np.array(costs), allowed, room, first_room or room, reach=reach
    )
    for index in held:
        extract.add(index)
    search(extract, np.array(values, float))
    return extract


def total(search, values, costs, room):
    chosen = run(search, values, costs, room).chosen
    assert np.take(costs, chosen).sum() <= room
    return np.take(values, chosen).clip(0).sum()


@pytest.mark.parametrize("name", SEARCHES)
@settings(max_examples=150)
@given(
    SENTENCES,
    st.integers(1, 50),
    st.sampled_from([0, 10]),
    st.booleans(),
    st.lists(st.integers(1, 9), max_size=3),
    st.sampled_from([(), (0,)]),
)
def test_every_search_keeps_the_promises(name, sentences, room, extra, reach, barred, held):
    values, costs = zip(*sentences, strict=True)
    options = {"first_room": room + extra, "reach": reach, "barred": barred, "held": held}
    extract = run(SEARCHES[name], values, costs, room, **options)
    added = extract.chosen[len(held) :]
    replay = run(lambda *_: None, values, costs, room, **options)
    for index in added:
        assert replay.open()[index]
        replay.add(index)
    assert not extract.open().any()
    assert [values[index] for index in added] == sorted(np.take(values, added), reverse=True)


@settings(max_examples=300)
@given(SENTENCES, st.integers(1, 60))
def test_exact_equals_brute_force(sentences, room):
    values, costs = zip(*sentences, strict=True)
    subsets = np.array(list(product([0, 1], repeat=len(costs))))
    best = (subsets @ values)[subsets @ costs <= room].max()
    assert total(exact, values, costs, room) == pytest.approx(best)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("spread", [0, 0.01, 1, 50])
@pytest.mark.parametrize("bonus", [0, 10, 1000])
@pytest.mark.parametrize("longest", [12, 200])
def test_the_core_loses_nothing_to_the_whole_table(seed, spread, bonus, longest):
    lot = np.random.default_rng(seed)
    costs = lot.integers(5, longest, 400)
    values = costs + bonus + spread * lot.random(400)
    room = int(costs.sum() * lot.random())
    best = np.zeros(room + 1)
    for value, cost in zip(values, costs, strict=True):
        best[cost:] = np.maximum(best[cost:], best[:-cost] + value)
    assert total(exact, values, costs, room) == pytest.approx(best[-1], rel=1e-11)


def test_half_of_a_book_needs_only_a_small_table(monkeypatch):
    monkeypatch.setattr(knapsack, "MAX_TABLE_BYTES", 5_000_000)
    lot = np.random.default_rng(0)
    costs = lot.integers(20, 400, 20_000)
    values, room = costs * lot.uniform(0.5, 1.5, len(costs)), int(costs.sum()) // 2
    assert total(exact, values, costs, room) > total(greedy, values, costs, room)
    assert total(exact, costs, costs, room) == room


def test_a_book_of_equal_scores_gets_the_most_sentences():
    costs = np.random.default_rng(0).integers(20, 400, 10_000)
    room = int(costs.sum()) // 2
    most = np.sort(costs).cumsum().searchsorted(room, "right")
    assert total(exact, np.ones(len(costs)), costs, room) == most


def test_exact_states_its_limit():
    with pytest.raises(InputError, match="400 MB"):
        run(exact, [4, 5, 6], [30_000_001, 40_000_000, 50_000_000], 75_000_000)


@given(SENTENCES, st.integers(1, 60), st.integers(0, 3))
def test_annealing_lies_between_greedy_and_exact(sentences, room, seed):
    values, costs = zip(*sentences, strict=True)
    low, found, high = (
        total(search, values, costs, room) for search in (greedy, Annealing(seed, 200), exact)
    )
    assert low - 1e-9 <= found <= high + 1e-9


@pytest.mark.parametrize("name", ["annealing", "exact"])
def test_two_short_sentences_can_beat_the_best_one(name):
    assert run(SEARCHES[name], [10, 6, 7], [10, 5, 5], 10).chosen == [2, 1]
    assert run(SEARCHES[name], [10, 6, 7, 1], [10, 5, 5, 9], 11, reach=True).chosen[-1] in (1, 3)


@pytest.mark.parametrize("name", ["annealing", "exact"])
def test_a_long_first_choice_must_outweigh_the_rest(name):
    assert run(SEARCHES[name], [10, 4, 4], [30, 5, 5], 10, first_room=250).chosen == [0]
    assert run(SEARCHES[name], [10, 6, 6], [30, 5, 5], 10, first_room=250).chosen == [1, 2]


def test_the_seed_decides_the_annealing():
    problem = [7] + [5] * 30, [6] + [5] * 30, 10
    first, again, other = (run(Annealing(seed), *problem).chosen for seed in (1, 1, 2))
    assert first == again != other


def test_annealing_leaves_a_local_optimum():
    problem = [7, 5, 5], [6, 5, 5], 10
    assert run(Annealing(steps=0), *problem).chosen == [0]
    assert run(Annealing(), *problem).chosen == [1, 2]


@pytest.mark.parametrize("options", [{"steps": -1}, {"steps": 1.5}, {"seed": "x"}])
def test_bad_annealing_options(options):
    with pytest.raises(InputError, match=next(iter(options))):
        Annealing(**options)
