"""What every term-based method promises, on any text."""

import json
import math
import os
import pickle
import subprocess
import sys
from dataclasses import fields, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_promises import check as check_summary

from anygist import InputError, Summarizer, summarize
from anygist.methods import METHODS, Preprocessing, TermMethod, matrix, resolve, textrank

pytestmark = pytest.mark.filterwarnings("error")

NAMES = [name for name, kind in METHODS.items() if issubclass(kind, TermMethod)]
each_method = pytest.mark.parametrize("name", NAMES)
AWKWARD = [
    "Word",
    "猫",
    "The same again. " * 80,
    "Red fox. Fox red.",
    "Alpha beta. Gamma delta. Epsilon.",
    "\n\n".join(f"{number:05}" for number in range(80)),
    "\n\n".join(f"The same {'again ' * number}" for number in range(80)),
    "今天下雨。明天下雪。วันนี้ฝนตก",
]
pieces = st.sampled_from(
    ["river", "Rivers", "of", "7", "雨", "ฝน", "ß", " ", " ", ". ", "\n\n", "é"]
)


def check(method, text, words):
    summarizer = Summarizer(method, words=words)
    summary = summarizer(text)
    check_summary(summary, [text], {"words": words})
    assert bool(summary.sentences) == any(map(str.isalnum, text))
    for one in summarizer.explain(text):
        numbers = [one.score, *one.parts.values(), *(weight for _, weight in one.terms)]
        assert all(map(math.isfinite, numbers))


@each_method
@pytest.mark.parametrize("words", [3, 10_000])
def test_awkward_texts(name, words):
    nothing_kept = replace(resolve(name), preprocessing=Preprocessing(stop_frequent=1000))
    for text in AWKWARD:
        check(name, text, words)
        check(nothing_kept, text, words)


@each_method
@settings(max_examples=25)
@given(parts=st.lists(pieces, max_size=40), words=st.integers(1, 30), segmented=st.booleans())
def test_any_text(name, parts, words, segmented):
    preprocessing = Preprocessing(segmented=segmented, stop_words=["of"], prefix=3)
    check(replace(resolve(name), preprocessing=preprocessing), "".join(parts), words)


@each_method
def test_a_sentence_of_stop_words_comes_last(name):
    method = replace(resolve(name), preprocessing=Preprocessing(stop_words=["so", "it", "is"]))
    text = "So it is. The river rose at night. The river fell at dawn. Boats sank."
    assert "So it is." not in summarize(text, method=method, sentences=2).text
    assert summarize(text, method=method, sentences=4).text == text


@each_method
def test_the_best_sentence_is_explained(name, examples):
    text = (examples / "some-text.txt").read_text(encoding="utf-8")
    (best,) = (one for one in Summarizer(name, sentences=3).explain(text) if one.rank == 0)
    assert best.parts or best.terms
    if best.terms:
        assert sum(weight for _, weight in best.terms) == pytest.approx(best.score)


def test_another_process_gives_the_same_summaries(examples):
    text = (examples / "some-text.txt").read_text(encoding="utf-8")
    summarizers = [Summarizer(resolve(name), ratio=0.5) for name in NAMES]
    program = (
        "import json, pickle, sys; summarizers, text = pickle.load(sys.stdin.buffer);"
        "print(json.dumps([[[s.start, s.score] for s in one(text).sentences]"
        " for one in summarizers])); assert 'scipy' not in sys.modules"
    )
    output = subprocess.check_output(
        [sys.executable, "-c", program],
        input=pickle.dumps((summarizers, text)),
        env=os.environ | {"PYTHONHASHSEED": "7"},
    )
    expected = [[[s.start, s.score] for s in one(text).sentences] for one in summarizers]
    assert json.loads(output) == expected


@each_method
@pytest.mark.parametrize("value", [-1, math.nan, math.inf, "many", None])
def test_a_bad_parameter_is_named(name, value):
    for field in fields(METHODS[name]):
        with pytest.raises(InputError, match=field.name):
            METHODS[name](**{field.name: value})


@pytest.mark.parametrize(
    "name",
    ["degree", "lexrank", "grasshopper", "support-sets", "mmr", "kl", "textrank"],
)
def test_past_its_limit_a_method_refuses(name, monkeypatch):
    monkeypatch.setattr(matrix, "MAX_COMPARISONS", 5)
    monkeypatch.setattr(textrank, "MAX_TABLE_CELLS", 0)
    with pytest.raises(InputError, match="the limit is"):
        summarize("Rivers run. Rivers dry up. It is so.", method=name, ratio=1.0)
