import json
from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anygist import InputError, summarize
from anygist.evaluation import Rouge, rouge
from anygist.evaluation.porter import porter_stem

SCRIPT_OPTIONS = {
    "plain": {},
    "-f B": {"combine": "best"},
    "-l 10": {"max_words": 10},
    "-m (empty exception db)": {"stem": True},
    "-m -l 100": {"stem": True, "max_words": 100},
    "-m -b 665": {"stem": True, "max_bytes": 665},
}

lines = st.lists(st.sampled_from("abcde"), max_size=9) | st.lists(
    st.sampled_from("abcdefghij"), min_size=60, max_size=70
)
texts = st.lists(lines, max_size=4)


def written(text):
    return "\n".join(map(" ".join, text))


def plain_subsequence(reference, candidate):
    table = Counter()
    for (i, theirs), (j, ours) in product(enumerate(reference), enumerate(candidate)):
        longest = max(table[i - 1, j], table[i, j - 1])
        table[i, j] = table[i - 1, j - 1] + 1 if theirs == ours else longest
    i, j = len(reference) - 1, len(candidate) - 1
    while min(i, j) >= 0:
        if reference[i] == candidate[j]:
            yield i
            i, j = i - 1, j - 1
        elif table[i - 1, j] >= table[i, j - 1]:
            i -= 1
        else:
            j -= 1


@pytest.mark.parametrize("flags", SCRIPT_OPTIONS)
@pytest.mark.parametrize("tokenizer", ["unicode", "perl"])
def test_equals_the_perl_script(shared, flags, tokenizer):
    with (shared / "data/rouge/cases.jsonl").open(encoding="utf-8") as file:
        cases = [json.loads(line) for line in file]
    if tokenizer == "unicode":
        cases = [
            case for case in cases if "".join([case["candidate"], *case["references"]]).isascii()
        ]
    if flags.startswith("-m -"):
        # These runs used the WordNet table, so they count only where it makes no difference.
        cases = [
            c for c in cases if c["expected"]["-m"] == c["expected"]["-m (empty exception db)"]
        ]
    assert len(cases) > 20
    for case in cases:
        options = SCRIPT_OPTIONS[flags]
        scores = rouge(case["candidate"], case["references"], tokenizer=tokenizer, **options)
        for metric, expected in case["expected"][flags].items():
            wanted = [expected[key] for key in "prf"]
            assert scores[metric.lower()] == pytest.approx(wanted, abs=5e-5), case["id"]


@pytest.mark.parametrize(
    "text", ["کراچی میں قتل کا سلسلہ جاری", "北京今天下雨了", "वह आज घर जा रहा है", "วันนี้ฝนตกหนัก"]
)
def test_identical_texts_score_one_in_any_script(text):
    assert set(rouge(text, [text]).values()) == {(1, 1, 1)}
    assert rouge(text, [text], tokenizer="perl")["rouge-1"].f1 == 0


def test_accents_stay_in_their_words_in_any_normal_form():
    assert rouge("Ação", "ac\u0327a\u0303o")["rouge-1"].f1 == 1
    assert rouge("ação", "ano")["rouge-1"].f1 == 0


def test_lins_example_of_a_union_of_subsequences():
    score = rouge("w1 w2 w6 w7 w8\nw1 w3 w8 w9 w5", "w1 w2 w3 w4 w5")["rouge-l"]
    assert (score.recall, score.precision) == (0.8, 0.4)


def test_references_are_pooled_unless_the_best_is_asked_for():
    references = ["a b", "a x y z"]
    assert rouge("a b", references)["rouge-1"].recall == 3 / 6
    assert rouge("a b", references, combine="best")["rouge-1"].recall == 1


def test_limits_cut_both_sides():
    assert rouge("a b x", "a b y", max_words=2)["rouge-1"].f1 == 1
    assert rouge("北京下雨", "北京天晴", max_words=2)["rouge-2"].f1 == 1
    assert rouge("ab cd x", "ab cd y", max_bytes=5)["rouge-1"].f1 == 1


def test_a_byte_limit_keeps_the_scripts_longer_reference_for_subsequences():
    scores = rouge("aa\nbb\ncc", "aa\nbb\ncc", max_bytes=4)
    assert (scores["rouge-1"].recall, scores["rouge-l"].recall) == (1, 2 / 3)


def test_stemming():
    assert rouge("running dogs", "the dog runs", stem=True)["rouge-1"].precision == 1
    assert rouge("eleições", "eleição", stem=lambda word: word[:5])["rouge-1"].f1 == 1
    stems = ["agreem", "environ", "profess", "was"]
    assert list(map(porter_stem, ["agreement", "environmental", "professional", "was"])) == stems


def test_a_signature_names_the_settings():
    assert rouge("a", "a", stem=True, max_words=100).signature == (
        "anygist-rouge:1|tokenizer:unicode|stem:porter|references:pool|limit:100w"
    )


def test_a_summary_is_scored_by_its_sentences():
    summary = summarize("Dogs bark. Cats purr.", sentences=2)
    assert rouge(summary, "Cats purr, dogs bark.")["rouge-l"].f1 == 1


@given(texts, texts)
def test_subsequences_equal_the_plain_table(candidate, reference):
    union = Counter(
        theirs[place]
        for theirs in reference
        for place in {place for ours in candidate for place in plain_subsequence(theirs, ours)}
    )
    hits = (union & Counter(written(candidate).split())).total()
    recall = rouge(written(candidate), written(reference))["rouge-l"].recall
    assert recall == hits / max(1, sum(map(len, reference)))


@given(texts, texts, st.integers(1, 4))
def test_ngrams_equal_plain_counting(candidate, reference, size):
    ours, theirs = (
        Counter(zip(*(written(text).split()[n:] for n in range(size)), strict=False))
        for text in (candidate, reference)
    )
    score = rouge(written(candidate), written(reference))[f"rouge-{size}"]
    assert score.precision == (ours & theirs).total() / max(1, ours.total())


@given(
    st.lists(st.lists(texts.map(written) | st.text(), min_size=2, max_size=3), max_size=4),
    st.sampled_from([{}, {"combine": "best"}, {"max_bytes": 9}, {"max_words": 4, "stem": True}]),
)
def test_a_corpus_scores_as_its_pairs_do_alone(groups, options):
    scorer = Rouge(**options)
    together = scorer.each([group[0] for group in groups], [group[1:] for group in groups])
    assert together == [scorer(group[0], group[1:]) for group in groups]


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (("a", []), {}, "at least one reference"),
        ((None, "a"), {}, "not None"),
        ((["a"], "a"), {}, "each sentence on a line"),
        (("a", "a"), {"metrics": ["bleu"]}, "unknown metric"),
        (("a", "a"), {"max_words": 5, "max_bytes": 5}, "not both"),
        (("a " * 30_000, "a " * 30_000), {}, "25,000 words"),
    ],
    ids=range(6),
)
def test_bad_input_is_named(arguments, options, message):
    with pytest.raises(InputError, match=message):
        rouge(*arguments, **options)
