"""Each method against its definition, and the graph methods against NetworkX."""

import random

import literal_methods as literal
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from anygist import Summarizer, summarize
from anygist.methods import (
    KL,
    LSA,
    MMR,
    ContinuousLexRank,
    Degree,
    GistSumm,
    Grasshopper,
    KPCentrality,
    LexRank,
    Luhn,
    Preprocessing,
    SumBasic,
    SupportSets,
    TextRank,
    grasshopper,
    keyphrases,
)

RAW = {"preprocessing": Preprocessing()}
WORDS = [start + end for start in ("ba", "ko", "mi", "su") for end in ("lana", "rote", "vimo")]
texts = st.lists(
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=9),
    min_size=1,
    max_size=12,
    unique_by=tuple,
)
thresholds = st.sampled_from([0, 0.1, 0.3, 1])
dampings = st.sampled_from([0, 0.5, 0.85, 0.95])


def long_text(size, vocabulary=600):
    """Words by Zipf's law, so that some are in most sentences and most are in few."""
    lot = random.Random(size)
    ranks = range(1, vocabulary + 1)
    words, weights = [f"w{rank}x" for rank in ranks], [1 / rank for rank in ranks]
    return [lot.choices(words, weights, k=lot.randint(5, 20)) for _ in range(size)]


def scores(method, sentences):
    return [one.score for one in Summarizer(method).explain(literal.text_of(sentences))]


def order(method, sentences, count):
    explained = Summarizer(method, sentences=count).explain(literal.text_of(sentences))
    ranks = {one.rank: index for index, one in enumerate(explained) if one.rank is not None}
    return [ranks[rank] for rank in range(len(ranks))]


@given(texts, thresholds)
def test_degree(sentences, threshold):
    graph = literal.cosine_graph(sentences, threshold)
    assert scores(Degree(threshold, **RAW), sentences) == [len(graph[node]) for node in graph]


@given(texts, thresholds, dampings)
def test_lexrank(sentences, threshold, damping):
    expected = literal.pagerank(literal.cosine_graph(sentences, threshold), damping)
    assert scores(LexRank(threshold, damping, **RAW), sentences) == approx(expected)


@given(texts, dampings)
def test_continuous_lexrank(sentences, damping):
    expected = literal.pagerank(literal.cosine_graph(sentences), damping)
    assert scores(ContinuousLexRank(damping, **RAW), sentences) == approx(expected)


@given(texts, dampings)
def test_textrank(sentences, damping):
    expected = literal.pagerank(literal.overlap_graph(sentences), damping)
    assert scores(TextRank(damping, **RAW), sentences) == approx(expected)


@pytest.mark.parametrize(("size", "threshold"), [(400, 0.1), (650, 0)], ids=["listed", "bits"])
def test_lexrank_on_a_text_of_several_blocks(size, threshold):
    sentences = long_text(size)
    expected = literal.pagerank(literal.cosine_graph(sentences, threshold), 0.85)
    assert scores(LexRank(threshold, **RAW), sentences) == approx(expected)


@pytest.mark.parametrize("size", [1, 10, 70, 400])
@pytest.mark.parametrize(("dimensions", "cutoff"), [(1, 0.5), (3, 0.5), (3, 0), (30, 0)])
def test_lsa(size, dimensions, cutoff):
    sentences = long_text(size)
    expected = literal.lsa(sentences, dimensions, cutoff)
    assert scores(LSA(dimensions, cutoff, **RAW), sentences) == approx(expected, abs=1e-4)


@given(texts, st.integers(1, 15), st.sampled_from(["manhattan", "cosine"]))
def test_support_sets(sentences, cardinality, distance):
    expected = literal.support_sets(sentences, cardinality, distance)
    assert scores(SupportSets(cardinality, distance, **RAW), sentences) == expected


def test_kp_centrality_adds_key_phrases_as_passages():
    sentences = long_text(60)
    phrases = [one.text.lower().split() for one in keyphrases(literal.text_of(sentences), 10)]
    expected = literal.support_sets(sentences + phrases, 2, "manhattan")[:60]
    assert scores(KPCentrality(**RAW), sentences) == expected
    assert scores(SupportSets(**RAW), sentences) != expected


@given(texts, st.integers(1, 5), st.integers(0, 4))
def test_luhn(sentences, min_count, max_gap):
    expected = list(literal.luhn(sentences, min_count, max_gap))
    assert scores(Luhn(min_count, max_gap, **RAW), sentences) == approx(expected)


def test_luhn_counts_stop_words_in_a_gap():
    method = Luhn(preprocessing=Preprocessing(stop_words=["the"]))
    sentences = [["fox", *["the"] * 4, "fox"], ["fox", *["the"] * 5, "fox"]]
    assert scores(method, sentences) == approx([2**2 / 6, 1])


def test_gistsumm_follows_the_gist_with_sentences_that_share_its_terms():
    lines = ["owl owl owl hunts", "fox fox fox fox den", "rain", "fox den den lair", "snow"]
    sentences = [line.split() for line in lines]
    assert scores(GistSumm(**RAW), sentences) == [10, 23, 1, 12, 1]
    assert scores(GistSumm("average-keywords", **RAW), sentences) == approx([2.5, 4.6, 1, 3, 1])
    assert scores(GistSumm("tf-isf", **RAW), sentences)[:2] == approx([1.6094, 0.9163], abs=1e-4)
    sentences[0].append("owl")  # now second by score, but it shares nothing with the gist
    assert order(GistSumm(**RAW), sentences, 3) == [1, 3, 0]


@pytest.mark.parametrize(
    ("kind", "definition", "parameters"),
    [
        (MMR, literal.mmr, {"relevance": 0.5}),
        (MMR, literal.mmr, {"relevance": 0.8}),
        (Grasshopper, literal.grasshopper, {"damping": 0.5, "position_decay": 0.25}),
        (Grasshopper, literal.grasshopper, {"damping": 0.9, "position_decay": 0}),
        (SumBasic, literal.sumbasic, {}),
        (KL, literal.kl, {"smoothing": 0.1}),
    ],
)
@given(sentences=texts)
def test_each_choice_is_the_best_after_those_before_it(kind, definition, parameters, sentences):
    chosen = order(kind(**parameters, **RAW), sentences, len(sentences))
    assert len(chosen) == len(sentences)
    for step, choice in enumerate(chosen):
        values = definition(sentences, chosen[:step], sorted(chosen[step:]), **parameters)
        assert values[choice] == approx(max(values.values()))


@pytest.mark.parametrize(
    ("kind", "definition", "parameters"),
    [(SumBasic, literal.sumbasic, {}), (KL, literal.kl, {"smoothing": 0.1})],
)
def test_scores_that_are_renewed_lazily_choose_as_the_definition_does(kind, definition, parameters):
    sentences = long_text(80)
    chosen = order(kind(**parameters, **RAW), sentences, 80)
    for step, choice in enumerate(chosen):
        values = definition(sentences, chosen[:step], sorted(chosen[step:]), **parameters)
        assert values[choice] == approx(max(values.values()))


def test_grasshopper_changes_little_when_it_solves_the_walk_less_often(monkeypatch):
    sentences = long_text(300)
    exact = order(Grasshopper(**RAW), sentences, 60)
    monkeypatch.setattr(grasshopper, "_EXACT_WORK", 20_000)
    assert len(set(exact) & set(order(Grasshopper(**RAW), sentences, 60))) >= 54


@pytest.mark.parametrize("name", ["degree", "lexrank", "continuous-lexrank", "textrank"])
def test_the_earliest_of_equal_sentences_wins(name):
    ring = [[f"{i:04}x", f"{(i + 1) % 7:04}x", "river"] for i in range(7)]
    text = literal.text_of(ring)
    assert summarize(text, method=name, sentences=1).sentences[0].start == 0
