import gc
import weakref

import pytest

from anygist import Document, Summarizer, summarize
from anygist.text import analysis


@pytest.fixture
def ferry(examples):
    return (examples / "some-text.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "query", "answer"),
    [
        ("some-text", "How long does it take to charge?", "twenty minutes"),
        ("some-text", "timetable", "due in March"),
        ("portuguese", "o que sao misturados com estercos", "noventa dias"),
        ("arabic", "ماذا يخشى صيادين؟", "بالأسماك"),
        ("hindi", "कितने कुएं सूखे?", "आधे से ज़्यादा"),
        ("chinese", "有多少座位？", "二百个"),
    ],
)
def test_the_answer_comes_first_however_it_is_inflected(examples, name, query, answer):
    summary = summarize((examples / f"{name}.txt").read_text("utf-8"), query=query, sentences=1)
    assert answer in summary.text
    assert summary.query_matched


@pytest.mark.parametrize("query", ["zebra", "How do I reset my password?", "量子力学", "???"])
def test_a_query_that_matches_nothing_gives_the_general_summary(ferry, query):
    summary, general = summarize(ferry, query=query), summarize(ferry)
    assert summary.sentences == general.sentences
    assert (summary.query_matched, general.query_matched) == (False, None)


def test_a_long_answer_keeps_its_best_part(ferry):
    (part,) = summarize(ferry, query="rural buses", words=8).sentences
    assert part.cut
    assert part.text == "money would be better spent on rural buses."


def test_a_repeated_sentence_is_cited_from_the_source_that_fits_the_query():
    plans = [
        f"The {plan} plan is billed monthly. Refunds are not offered." for plan in ("Basic", "Pro")
    ]
    chosen = Summarizer(sentences=2).together(plans, query="Pro plan refunds").sentences
    assert [one.source for one in chosen] == [1, 1]


def test_each_takes_a_query_for_every_text(ferry):
    summaries = Summarizer(sentences=1).each([ferry, ferry], queries=["timetables", None])
    assert [one.query_matched for one in summaries] == [True, None]


def test_a_document_is_analysed_once_and_then_let_go(ferry, monkeypatch):
    calls = []
    split = analysis.find_sentences
    monkeypatch.setattr(
        analysis, "find_sentences", lambda *both: calls.append(both[0]) or split(*both)
    )
    document = Document(ferry)
    for query in ("fares", "nurses", "timetables"):
        assert query in summarize(document, query=query, sentences=1).text.lower()
    assert calls.count(ferry) == 1
    alive = weakref.ref(document)
    del document
    gc.collect()
    assert alive() is None


def test_a_long_query_on_a_repetitive_text_finds_its_rare_word():
    text = "The cat sat on the mat. " * 5000 + "The zebra sat down."
    assert summarize(text, query="the " * 2000 + "zebra", sentences=1).text == "The zebra sat down."
