import math
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anygist import Summarizer, summarize
from anygist.errors import InputError
from anygist.methods.blmsumm import BLMSumm
from anygist.methods.preprocessing import Preprocessing

# The words of the paper's Figure 3, sentence by sentence.
GRAPH = """Luxemburgo rebate especulações.
Momento existiu veto Adriano.
Problema Adriano questão filosófica.
Luxemburgo afirma momento cabe discussão Adriano sei porque discussão momento.
Luxemburgo afirma Adriano pode ser contratado."""


def scores(text, **options):
    return [one.score for one in Summarizer(BLMSumm(**options)).explain(text)]


def literal_scores(sentences, method):
    counts = Counter(word for sentence in sentences for word in sentence)
    ranked = [word for word, _ in counts.most_common()]
    if method.cuts:
        ranked = ranked[len(ranked) // 10 : len(ranked) - len(ranked) * 6 // 10]

    def weight(word, place):
        return {
            "frequency": counts[word],
            "first-sentence": counts[word] * (10 if word in sentences[0] else 1),
            "tf-isf": math.log(len(sentences) / sum(word in one for one in sentences)),
            "position": counts[word] * (1 - place / len(sentences)),
        }[method.scoring]

    return [
        sum(weight(word, place) for word in sentence if word in ranked)
        for place, sentence in enumerate(sentences)
    ]


def test_the_papers_graph():
    assert scores(GRAPH) == [5, 9, 7, 22, 12]
    assert scores(GRAPH, scoring="first-sentence") == [50, 9, 7, 49, 39]


def test_explanations_show_a_sentences_edges():
    fourth = Summarizer(BLMSumm()).explain(GRAPH)[3]
    assert fourth.terms[:3] == (("momento", 6), ("discussão", 4), ("Adriano", 4))


WORDS = st.sampled_from([f"word{letter}" for letter in "aaabbcdefghijklmnopqrstuv"])
SENTENCES = st.lists(st.lists(WORDS, min_size=1, max_size=8), min_size=1, max_size=8)
METHODS = st.builds(
    BLMSumm,
    scoring=st.sampled_from(["frequency", "first-sentence", "tf-isf", "position"]),
    cuts=st.booleans(),
)


def written(sentences):
    return " ".join(" ".join(sentence).capitalize() + "!" for sentence in sentences)


@given(SENTENCES, METHODS)
def test_equals_the_literal_scoring(sentences, method):
    found = [one.score for one in Summarizer(method).explain(written(sentences))]
    assert found == pytest.approx(literal_scores(sentences, method))


@given(st.lists(st.text() | SENTENCES.map(written), max_size=5), METHODS)
def test_a_batch_gives_each_text_its_own_summary(texts, method):
    summarizer = Summarizer(method, sentences=2)
    assert list(summarizer.each(texts)) == list(map(summarizer, texts))


@given(METHODS, st.sampled_from(["greedy", "annealing", "exact"]))
def test_a_text_of_stop_words_still_has_a_summary(method, search):
    stopped = BLMSumm(method.scoring, cuts=method.cuts, preprocessing=Preprocessing(min_letters=9))
    assert summarize("It is. So be it.", method=stopped, search=search).text == "It is."


def test_better_searches_find_more_value(examples):
    text = (examples / "some-text.txt").read_text(encoding="utf-8")
    greedy, annealing, exact = (
        sum(one.score for one in summarize(text, method=BLMSumm(), words=90, search=name).sentences)
        for name in ("greedy", "annealing", "exact")
    )
    assert greedy < annealing <= exact


@pytest.mark.parametrize(
    "options",
    [{"scoring": "x"}, {"first_weight": -1}, {"cut_rare": 0.9}, {"preprocessing": None}],
)
def test_bad_parameters_are_named(options):
    with pytest.raises(InputError, match=next(iter(options))):
        BLMSumm(**options)
