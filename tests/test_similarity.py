import pytest
from hypothesis import given
from hypothesis import strategies as st

from anygist.text.similarity import merge_similar


def merged(words, threshold=0.65):
    return [words[index] for index in merge_similar(words, threshold)]


def literal_merge(words, threshold):
    """Equation 3, pair by pair."""

    def degree(word, other):
        common = sum(other.startswith(word[: size + 1]) for size in range(len(word)))
        return common / max(len(word), len(other))

    def target(word):
        similar = [other for other in words if other == word or degree(word, other) > threshold]
        shortest = min(similar, key=len)
        return word if shortest == word else target(shortest)

    return [target(word) for word in words]


@pytest.mark.parametrize(
    ("first", "second", "merges"),
    [
        ("year", "years", True),
        ("automatic", "automatically", True),
        ("an", "and", False),
        ("form", "from", False),
        ("university", "universities", True),
        ("allow", "allowed", True),
        ("quer", "quero", True),
    ],
)
def test_table_7(first, second, merges):
    assert merged([second, first], 0.68) == [first if merges else second, first]


def test_a_word_follows_its_target():
    assert merged(["nationals", "national", "nation"], 0.7) == ["nation"] * 3


def test_a_letter_and_its_marks_count_as_one():
    assert merged(["e\u0301te\u0301s", "e\u0301te\u0301"], 0.7) == ["e\u0301te\u0301"] * 2
    assert merged(["e\u0301te\u0301s", "e\u0301te\u0301"], 0.8)[0] == "e\u0301te\u0301s"


def test_no_words_and_empty_words():
    assert merged([]) == []
    assert merged(["", "a"]) == ["", "a"]


@given(
    st.lists(st.text("abж", min_size=1, max_size=10), unique=True, max_size=40),
    st.sampled_from([0, 0.3, 0.5, 0.65, 0.7, 0.9, 1]),
)
def test_equals_the_literal_merge(words, threshold):
    assert merged(words, threshold) == literal_merge(words, threshold)
