"""What every method promises, on any text and under any budget."""

import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from texts import budgets, prose, sentence, texts

from anygist import Summarizer, count_words, summarize
from anygist.methods import METHODS

pytestmark = pytest.mark.filterwarnings("error")

queries = st.none() | sentence()


def check(summary, sources, budget):
    chosen = summary.sentences
    assert all(sources[one.source][one.start : one.end] == one.text for one in chosen)
    assert all(one.text in summary.text for one in chosen)
    places = [edge for one in chosen for edge in ((one.source, one.start), (one.source, one.end))]
    assert places == sorted(places)
    assert sorted(one.rank for one in chosen) == list(range(len(chosen)))
    assert len({one.text for one in chosen}) == len(chosen)
    if any(map(str.isalnum, "".join(sources))):
        assert summary.text.strip()
    assert len(summary.text) <= budget.get("chars", len(summary.text))
    assert len(chosen) <= budget.get("sentences", len(chosen))
    assert count_words(summary.text) <= budget.get("words", len(summary.text) if budget else 250)


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=30)
@given(text=texts, budget=budgets)
def test_one_text(method, text, budget):
    check(summarize(text, method=method, **budget), [text], budget)


@settings(max_examples=300)
@given(sources=st.lists(texts, max_size=4), budget=budgets, query=queries)
def test_the_default_method_with_several_texts_and_a_query(sources, budget, query):
    check(Summarizer(**budget).together(sources, query=query), sources, budget)


@given(text=prose, ratio=st.floats(0.01, 1))
def test_a_ratio_is_a_share_of_the_words(text, ratio):
    spaced = text.replace("۔", "۔ ")
    assert count_words(summarize(spaced, ratio=ratio).text) <= max(
        1, ratio * count_words(spaced) + 1e-6
    )


@given(text=prose, words=st.integers(1, 60))
def test_reach_stops_at_the_sentence_that_reaches_the_budget(text, words):
    everything = summarize(text, ratio=1).sentences
    chosen = sorted(summarize(text, words=words, fit="reach").sentences, key=lambda one: one.rank)
    lengths = [count_words(one.text) for one in chosen]
    assert sum(lengths[:-1]) < words
    assert sum(lengths) >= words or len(chosen) == len(everything)
    assert not any(one.cut for one in chosen)


@pytest.mark.parametrize("method", [name for name, kind in METHODS.items() if kind.batches])
@given(sources=st.lists(texts, max_size=6), budget=budgets)
def test_a_stream_gives_what_single_calls_give(method, sources, budget):
    summarizer = Summarizer(method, **budget)
    assert list(summarizer.each(sources)) == [summarizer(text) for text in sources]


def test_threads_workers_and_copies_agree(examples):
    sources = [path.read_text("utf-8") for path in sorted(examples.glob("*.txt"))] * 40
    summarizer = Summarizer(ratio=0.3)
    expected = [summarizer(text) for text in sources]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(pickle.loads(pickle.dumps(summarizer)), sources)) == expected
    assert list(summarizer.each(sources, workers=2)) == expected


@pytest.mark.parametrize("method", ["coverage", "random"])
def test_another_process_agrees(method, examples):
    path = examples / "hindi.txt"
    command = [sys.executable, "-m", "anygist", path, "--method", method, "--format", "json"]
    output = subprocess.check_output(command, env={**os.environ, "PYTHONHASHSEED": "7"})
    expected = summarize(path.read_text("utf-8"), method=method).to_dict()
    assert json.loads(output)["sentences"] == expected["sentences"]
