from dataclasses import dataclass
from itertools import count, islice

import pytest

from anygist import Document, InputError, Summarizer, count_words, split_sentences, summarize
from anygist.methods import Method, Scores, TxLASM
from anygist.methods.parameters import configure

LONG = "The council approved the new harbour bridge on Tuesday after a long debate."


@pytest.mark.parametrize("text", ["", " \n", "* * *", "🚀"])
def test_no_words_give_an_empty_summary(text):
    summary = summarize(text)
    assert (summary.text, summary.sentences) == ("", ())


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (None, {}, "not None"),
        (b"text", {}, "not bytes"),
        (LONG, {"words": 5, "chars": 5}, "words and chars"),
        (LONG, {"words": 0}, "words must be positive"),
        (LONG, {"sentences": -1}, "sentences must be positive"),
        (LONG, {"chars": 2.5}, "whole number"),
        (LONG, {"ratio": 20}, "at most 1"),
        (LONG, {"ratio": float("nan")}, "above 0"),
        (LONG, {"tokens": 5}, "needs a tokenizer"),
        (LONG, {"method": "best"}, "unknown method 'best'"),
        (LONG, {"search": "best"}, "unknown search 'best'"),
        (LONG, {"fit": "over"}, "fit must be"),
        (LONG, {"query": 3}, "query must be a str"),
        (LONG, {"query": "why " * 3000}, "the limit is"),
        (LONG, {"method": "lead", "model": "a.json"}, "only used by the coverage"),
    ],
)
def test_errors_name_the_cause(text, options, cause):
    with pytest.raises(InputError, match=cause):
        summarize(text, **options)


@pytest.mark.parametrize("texts", [LONG, {"a": LONG}, None])
def test_several_texts_must_be_a_collection(texts):
    with pytest.raises(InputError, match="list or stream"):
        Summarizer().together(texts)


def test_queries_must_match_the_texts_in_number():
    with pytest.raises(ValueError, match="shorter"):
        list(Summarizer().each([LONG, LONG], queries=["bridge"]))


@pytest.mark.parametrize(
    ("text", "budget", "expected"),
    [
        (LONG, {"words": 3}, "The council approved"),
        (LONG, {"chars": 15}, "The council"),
        ("Extraordinary news.", {"chars": 5}, "Extra"),
        ("港口今天因为大雾关闭。", {"words": 4}, "港口今天"),
        ("नदी बढ़ी।", {"chars": 2}, "न"),
    ],
)
def test_a_sentence_that_does_not_fit_is_cut(text, budget, expected):
    (only,) = summarize(text, **budget).sentences
    assert (only.text, only.cut) == (expected, True)


def test_by_default_a_short_text_gets_one_whole_sentence():
    assert summarize(f"{LONG} Work on the bridge starts in May.").text == LONG


def test_a_budget_as_large_as_the_text_keeps_it_all(examples):
    text = (examples / "some-text.txt").read_text("utf-8")
    kept = summarize(text, words=count_words(text)).sentences
    assert [one.text for one in kept] == [one.text for one in split_sentences(text)]


def test_lead_has_no_gaps():
    text = f"The first is short. {LONG} So is the third."
    assert summarize(text, method="lead", words=9).text == "The first is short."


def test_each_is_lazy():
    endless = (f"Row {number} has one sentence." for number in count())
    assert list(islice(Summarizer().each(endless), 3))[2].text == "Row 2 has one sentence."


def test_sentences_know_their_page_and_time():
    document = Document(f"One two three. {LONG}", pages=(0, 15), times=((0, 1.0), (15, 4.5)))
    places = [(one.page, one.time) for one in summarize(document, ratio=1).sentences]
    assert places == [(1, 1.0), (2, 4.5)]


def test_a_method_of_ones_own():
    @dataclass(frozen=True)
    class Last(Method):
        def score(self, text, shares):
            return Scores(text.starts * 1.0)

    assert summarize(f"{LONG} The end.", method=Last(), sentences=1).text == "The end."


def test_explanations_cover_every_sentence(examples):
    text = (examples / "portuguese.txt").read_text("utf-8")
    summarizer = Summarizer(sentences=2)
    explained = summarizer.explain(text)
    assert [one.text for one in explained] == [one.text for one in split_sentences(text)]
    chosen = [(one.start, one.rank, one.score) for one in explained if one.rank is not None]
    assert chosen == [(one.start, one.rank, one.score) for one in summarizer(text).sentences]
    assert all(term in one.text for one in explained for term, _ in one.terms)
    assert all(one.terms and one.parts for one in explained)


def test_parameters_from_strings():
    assert configure("txlasm", {"alpha": "1.5"}) == TxLASM(alpha=1.5)
    assert configure("lexrank", {"prefix": "3"}).preprocessing.prefix == 3
    with pytest.raises(InputError, match="expected a number"):
        configure("txlasm", {"alpha": "high"})
    with pytest.raises(InputError, match="no parameter 'size'"):
        configure("lead", {"size": "1"})
