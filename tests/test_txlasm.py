import math
import pickle
from collections import Counter
from itertools import groupby

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_similarity import literal_merge

from anygist import Summarizer, split_sentences, summarize
from anygist.errors import InputError
from anygist.methods.txlasm import TxLASM
from anygist.methods.txlasm.scoring import word_score
from anygist.methods.txlasm.words import Words
from anygist.text.analysis import Analysis
from anygist.text.document import Document, Span

codes = TxLASM().shape_codes


def scores(text, **options):
    return [one.score for one in Summarizer(TxLASM(**options)).explain(text)]


def span(text, piece):
    return Span(piece, text.index(piece), text.index(piece) + len(piece))


def literal_shape(word):
    shape = ""
    for letter in word:
        code, more = "Nn" if letter.isdigit() else "XC" if letter.isupper() else "xc"
        if not shape.endswith(code + more):
            shape += more if shape.endswith(code) else code
    return shape


def literal_case(written, normalized, omega):
    initials = [word[0] for word in normalized if word[0].isalpha()]
    share = sum(map(str.isupper, initials)) / max(len(initials), 1)
    first = next((word[0] for word in written if word[0].isalpha()), "")
    return first.isupper(), share >= omega[0], share >= omega[1]


def literal_scores(paragraphs, method):
    """Equations 1 to 14, for paragraphs of sentences of words without punctuation."""
    sentences = [sentence for paragraph in paragraphs for sentence in paragraph]
    words = [word for sentence in sentences for word in sentence]
    lower = {word.lower(): word for word in reversed(words) if word[0].islower()}
    spellings = list(dict.fromkeys(word.lower() for word in words if not word.isdigit()))
    merged = dict(zip(spellings, literal_merge(spellings, method.threshold), strict=True))

    def normal(words):
        return [lower.get(word.lower(), word) if word[0].isupper() else word for word in words]

    def grams(row, n):
        return [tuple(row[at : at + n]) for at in range(len(row) - n + 1)]

    forms = [[merged.get(word.lower(), "####") for word in sentence] for sentence in sentences]
    shapes = [list(map(literal_shape, normal(sentence))) for sentence in sentences]
    form_count, shape_count = (
        Counter([()] * len(words) + [g for row in rows for n in range(1, 6) for g in grams(row, n)])
        for rows in (forms, shapes)
    )

    def likelihood(gram, count):
        return math.prod(count[gram[: at + 1]] / count[gram[:at]] for at in range(len(gram)))

    def score(form, shape):
        total = sum(
            (2 - method.alpha) / math.log(form_count[f,] + 1)
            + method.alpha / math.log10(shape_count[s,] + 1)
            for f, s in zip(form, shape, strict=True)
        )
        if len(form) == 1:
            return total
        printed = method.ngram_shapes == "printed"
        weight = likelihood(shape, shape_count) if printed else 1 / shape_count[shape]
        return likelihood(form, form_count) * total * weight

    def rarity(shapes):
        weights = np.array([1 / math.log10(shapes.count(shape) + 1) for shape in shapes])
        return weights / weights.max()

    total = np.zeros(len(sentences))
    for n, share in enumerate(method.lambdas, 1):
        pairs = zip(forms, shapes, strict=True)
        rows = [list(map(score, grams(form, n), grams(shape, n))) for form, shape in pairs]
        peak = max((value for row in rows for value in row), default=1)
        total += [method.eta * share * sum(row) / peak for row in rows]
    total += method.beta * rarity(
        [literal_case(one, normal(one), method.sentence_omega) for one in sentences]
    )
    joined = [[word for sentence in paragraph for word in sentence] for paragraph in paragraphs]
    layouts = [
        (len(paragraph) > 1, literal_case(one, normal(one), method.paragraph_omega))
        for paragraph, one in zip(paragraphs, joined, strict=True)
    ]
    return total + method.delta * rarity(layouts).repeat(list(map(len, paragraphs)))


def stripped(text):
    """Paragraphs of sentences of words: split at spaces, then rid of punctuation."""

    def words(sentence):
        pieces = ("".join(filter(str.isalnum, piece)) for piece in sentence.text.split())
        return [piece for piece in pieces if piece]

    blocks = groupby(split_sentences(text), lambda sentence: text.count("\n\n", 0, sentence.start))
    return [list(map(words, block)) for _, block in blocks]


VOCABULARY = "the The a year Years years Egypt U.S.A USA mRNA MRNA 2-way 97 1.027 allow Allowed"
WORDS = st.sampled_from(VOCABULARY.split())
SENTENCE = st.tuples(st.sampled_from(["The", "Egypt", "Years"]), st.lists(WORDS, max_size=9)).map(
    lambda parts: " ".join([parts[0], *parts[1]]) + "!"
)
TEXTS = st.lists(st.lists(SENTENCE, min_size=1, max_size=3).map(" ".join), min_size=1, max_size=5)
METHODS = st.builds(
    TxLASM,
    threshold=st.sampled_from([0.5, 0.65, 1]),
    alpha=st.floats(0, 2),
    lambdas=st.permutations([0.4, 0.3, 0.2, 0.1, 0]).map(tuple),
    eta=st.floats(0, 1),
    beta=st.floats(0, 1),
    delta=st.floats(0, 1),
    sentence_omega=st.sampled_from([(0.7, 0.3), (0.5, 0.5)]),
    paragraph_omega=st.sampled_from([(0.7, 0.4), (0.3, 0.1)]),
    ngram_shapes=st.sampled_from(["rarity", "printed"]),
)


@given(TEXTS.map("\n\n".join), METHODS)
def test_equals_the_literal_equations(text, method):
    found = [one.score for one in Summarizer(method).explain(text)]
    assert found == pytest.approx(literal_scores(stripped(text), method))


@pytest.mark.parametrize(
    ("text", "shapes"),
    [
        ("Egypt mRNA UnB 1,027,708 game U.S.A. 2-way", "Xxc xXC XxX Nn xc XC Nxc"),
        ("TxLASM 100-mile-an-hour", "XxXC Nnxc"),
        ("Middle East school bus 100 mph", "Xxc Xxc xc xc Nn xc"),
        ("Republic of Ireland 189 square feet He plays football", "Xxc xc Xxc Nn xc xc Xx xc xc"),
        ("linking northeast Africa with", "xc xc Xxc xc"),
        ("the Federative Republic of Brazil", "xc Xxc Xxc xc Xxc"),
        ("Egyptian Minister of Foreign Affairs", "Xxc Xxc xc Xxc Xxc"),
        ("BFC bought 88% of BankAtlantic", "XC xc Nn xc XxcXxc"),
    ],
)
def test_tables_2_and_3(text, shapes):
    assert codes(text).words == shapes.split()
    assert [literal_shape(filter(str.isalnum, word)) for word in text.split()] == shapes.split()


def test_table_5():
    text = (
        "Egypt is a country linking northeast Africa with the Middle East and it dates to the time"
        " of the pharaohs",
        "Language Agnostic Summarization Model for Text Documents",
        "In this paper we propose Language Agnostic Summarization Model for extractive"
        " summarization",
        "lower case throughout",
    )
    assert [codes(one).sentences for one in text] == [["Zzz"], ["ZZZ"], ["ZZz"], ["zzz"]]


def test_the_word_scores_of_section_3_3_1():
    found = word_score(np.array([40, 2]), np.array([300, 3]))
    assert found == pytest.approx([0.6728, 2.5712], abs=1e-4)


@pytest.mark.parametrize(
    ("paragraph", "shape"),
    [
        ("Annual Report", "OSPPP"),
        ("It rained all day long. We stayed at home.", "OMPpp"),
        ("- buy some milk", "BSppp"),
        ("• Buy some milk", "BSPpp"),
        ("12) Buy some milk", "NSPpp"),
        ("iv) buy some milk", "NSppp"),
        ("-5 degrees is cold", "OSppp"),
        ("3.5 million people came", "OSppp"),
    ],
)
def test_paragraph_shapes(paragraph, shape):
    assert codes(paragraph).paragraphs == [shape]


def test_a_documents_lists_shape_its_paragraphs():
    text = "Buy some milk\n\nSell some eggs"
    bullet, number = span(text, "Buy some milk"), span(text, "Sell some eggs")
    document = Document(text, bullet_items=(bullet,), numbered_items=(number,))
    assert codes(document).paragraphs == ["BSPpp", "NSPpp"]


@pytest.mark.parametrize("style", ["bold", "italic"])
def test_emphasis_is_a_rare_shape(style):
    text = "Cats drink cold milk. Dogs chew hard bones. Cows graze green grass."
    document = Document(text, **{style: (span(text, "hard"),)})
    assert len(set(scores(text))) == 1
    assert summarize(document, method=TxLASM(), sentences=1).text == "Dogs chew hard bones."


@pytest.mark.parametrize(
    "text",
    [
        "ذهب الولد صباحا. قرأ «الأيام» مساء. نام الرجل ليلا.",
        "山川草木花鳥。東西テレビ北。春夏秋冬朝夕。",
    ],
)
def test_script_and_quotation_marks_shape_caseless_words(text):
    assert len(set(scores(text, caseless=False))) == 1
    first, second, third = scores(text)
    assert second > first == third


@pytest.fixture
def case_study(shared):
    return (shared / "papers" / "txlasm-case-study.txt").read_text(encoding="utf-8")


def test_the_case_study(case_study):
    summary = summarize(case_study, method=TxLASM(), sentences=4)
    numbers = [case_study.count("\n\n", 0, one.start) + 1 for one in summary.sentences]
    assert numbers == [1, 6, 7, 16]


@pytest.mark.parametrize("reading", ["rarity", "printed"])
def test_the_case_study_equals_the_literal_equations(case_study, reading):
    literal = literal_scores(stripped(case_study), TxLASM(ngram_shapes=reading))
    assert scores(case_study, ngram_shapes=reading) == pytest.approx(literal)


def test_the_case_study_has_the_words_of_table_10(case_study):
    # Equation 3 also merges of/off, on/one and it/its, each with a degree of 2/3.
    assert len(set(Words(Analysis([case_study])).forms(0.65))) == 159 - 3


def test_explanations_add_up(examples):
    text = (examples / "some-text.txt").read_text(encoding="utf-8")
    for sentence in Summarizer(TxLASM()).explain(text):
        assert sum(sentence.parts.values()) == pytest.approx(sentence.score)
        assert sum(weight for _, weight in sentence.terms) == pytest.approx(sentence.parts["words"])


ANY_TEXT = st.text() | st.text("aAß1 .!-'«»\n\u0301\u1161\u200bـبกเำ中ゟのカー", max_size=40)


@given(st.lists(ANY_TEXT | TEXTS.map("\n\n".join), max_size=5))
def test_a_batch_gives_each_text_its_own_summary(texts):
    summarizer = pickle.loads(pickle.dumps(Summarizer(TxLASM(), sentences=2)))
    summaries = list(summarizer.each(texts))
    assert summaries == list(map(summarizer, texts))
    assert all(math.isfinite(one.score) for summary in summaries for one in summary.sentences)


@pytest.mark.parametrize("text", ["word", "7", "字", "น้ำ", "Same again. " * 50])
def test_the_least_of_texts(text):
    assert summarize(text, method=TxLASM()).text == text[:11]


@pytest.mark.parametrize(
    "options",
    [
        {"alpha": 2.5},
        {"threshold": math.nan},
        {"eta": "1"},
        {"lambdas": (0.5, 0.5)},
        {"lambdas": (1, 1, 1, 1, 1)},
        {"sentence_omega": (0.3, 0.7)},
        {"ngram_shapes": "other"},
    ],
)
def test_bad_parameters_are_named(options):
    with pytest.raises(InputError, match=next(iter(options))):
        TxLASM(**options)
