import unicodedata

import numpy as np
import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st
from texts import prose

from anygist import count_words
from anygist.arrays import MIX, group
from anygist.text.analysis import Analysis

UNSPACED = r"[[\p{Han}\p{Thai}]&&\p{L}]"
TERM = regex.compile(rf"{UNSPACED}\p{{M}}*|[[\p{{L}}\p{{M}}\p{{N}}]--{UNSPACED}]+", regex.V1)


def tokens(text):
    analysis = Analysis([text])
    spans = zip(analysis.token_starts, analysis.token_ends, strict=True)
    return [analysis.text[start:end] for start, end in spans]


def spelling(text):
    return Analysis([text]).hashes.tolist()


@given(prose)
def test_tokens_are_what_a_plain_pattern_finds(text):
    assert tokens(text) == TERM.findall(text)


@given(prose, st.sampled_from(["NFC", "NFD", "NFKC"]))
def test_terms_match_across_normal_forms_and_case(text, form):
    text = text.replace("ำ", "า")  # NFKC makes a mark and a letter of this one Thai vowel
    assert spelling(unicodedata.normalize(form, text).upper()) == spelling(text)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("كتاب عربي", "کتاب عربی"),
        ("مَدْرَسَة", "مدرسه"),
        ("أحمد", "احمد"),
        ("كتـــاب", "كتاب"),
        ("می‌رود", "میرود"),
        ("٢٠٢٤ ۲۰۲۴", "2024 2024"),
        ("ﬁnal co\u00adoperate", "final cooperate"),
        ("İYİ ILIK", "iyi ılık"),
        ("ΟΔΟΣ", "οδος"),
        ("ｶﾞｽ", "ガス"),
    ],
)
def test_variants_are_one_term(one, other):
    assert spelling(one) == spelling(other)


@pytest.mark.parametrize("words", ["form from", "pais país", "कि की", "کی کے", "1221 2112"])
def test_different_words_stay_apart(words):
    assert len(set(spelling(words))) == 2


def test_a_term_hashes_alike_all_through_a_long_text():
    assert len(set(spelling("Straße cafe\u0301s " * 20_000))) == 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("It's a well-known fact.", 4),
        ("港口关闭。", 5),
        ("WTO代表团", 4),
        ("แม่น้ำเจ้าพระยา", 4),
        ("", 0),
    ],
)
def test_words_are_counted_as_a_word_processor_does(text, words):
    assert count_words(text) == words


@given(st.lists(st.integers(0, 9)))
def test_grouping(keys):
    groups = group(np.array(keys, np.uint64) * MIX)
    assert groups.firsts[groups.ids].tolist() == [keys.index(key) for key in keys]
    assert groups.counts[groups.ids].tolist() == [keys.count(key) for key in keys]
