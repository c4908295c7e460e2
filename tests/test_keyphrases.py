from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anygist.errors import InputError
from anygist.methods.txlasm import keyphrases
from anygist.text.document import Document


def texts(text, count=10):
    return [phrase.text for phrase in keyphrases(text, count)]


def names(text, count=30):
    return {phrase.text for phrase in keyphrases(text, count) if phrase.entity}


def test_the_case_studys_entities(shared):
    text = (shared / "papers" / "txlasm-case-study.txt").read_text(encoding="utf-8")
    assert set(texts(text, 2)) == {"Dominican Republic", "Puerto Rico"}
    assert names(text) >= {"Hal Gerrish", "Jamaica", "Caribbean", "Virgin Islands", "Coral Gables"}


def test_an_article(examples):
    text = (examples / "some-text.txt").read_text(encoding="utf-8")
    assert {"Karsund", "Night ferry", "Veda"} <= set(texts(text, 5))
    assert names(text) >= {"Karsund", "Veda"}
    assert keyphrases(Document(text)) == keyphrases(text)


def test_function_words_are_no_phrases(examples):
    text = (examples / "some-text.txt").read_text(encoding="utf-8")
    assert not {"after", "about", "which"} & set(texts(text, 100))
    assert texts("因为下雨，比赛取消。球迷因为比赛而来。他因为生病没看比赛。") == ["比赛"]
    assert "after-school" in texts("An after-school club met. We like the after-school idea.")


def test_a_word_that_only_opens_clauses_is_no_phrase():
    finnish = "Se on talo, jossakin on ovi. Se on puu, jossakin on omena. On yö, jossakin on kuu."
    assert "jossakin" not in texts(finnish)


def test_words_used_once_only_make_up_three_phrases():
    assert len(texts("We saw a harbour, a lighthouse, a fisherman, a seagull and a trawler.")) == 3


def test_a_capital_that_opens_a_sentence_or_a_quote_makes_no_name():
    text = 'John Smith flew to Iran. In Iraq he said: "The trip was long." Yesterday Ann Lee came.'
    assert names(text) == {"John Smith", "Iran", "Iraq", "Ann Lee"}


def test_endings_make_no_second_phrase():
    text = "We use a TAG here. The TAG is small, like all TAGs. We met Obama and Obama's dog."
    assert names(text) == {"TAG", "Obama"}


@pytest.mark.parametrize(
    ("text", "best"),
    [
        ("人工智能的发展很快。许多公司研究人工智能。他认为人工智能会改变世界。", "人工智能"),
        ("東京タワーは高い。昨日、東京タワーに行った。夜の東京タワーが好きだ。", "東京タワー"),
        ("قالت الأمم المتحدة إن الوضع صعب. في تقرير الأمم المتحدة عن ذلك.", "الأمم المتحدة"),
        ("ฉันชอบวิทยาศาสตร์มาก ครูสอนวิทยาศาสตร์ทุกวัน", "วิทยาศาสตร์"),
    ],
)
def test_scripts_without_case(text, best):
    assert texts(text, 1) == [best]


@pytest.mark.parametrize("text", ["", " ... ", "12 34"])
def test_no_words_no_phrases(text):
    assert keyphrases(text) == []


PIECES = ["New", "York", "the", "harbour", "l'", "2", " ", " ", " ", ". ", "\n", "中", "国", "カ"]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=60).map("".join), st.integers(1, 9))
def test_phrases_are_verbatim_ranked_and_apart(text, count):
    phrases = keyphrases(text, count)
    scores = [phrase.score for phrase in phrases]
    assert len(phrases) <= count
    assert scores == sorted(scores, reverse=True)
    assert all(text[one.start : one.end] == one.text and 0 < one.score <= 1 for one in phrases)
    for one, other in permutations(phrases, 2):
        assert one.text != other.text
        assert one.end <= other.start or other.end <= one.start


@pytest.mark.parametrize(("text", "count"), [("Text", 0), ("Text", "3"), (b"Text", 3)])
def test_bad_arguments(text, count):
    with pytest.raises(InputError):
        keyphrases(text, count)
