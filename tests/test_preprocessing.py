import json
import pickle
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anygist import InputError, summarize
from anygist.methods import Preprocessing, TextRank, frequent_words
from anygist.methods.parameters import configure
from anygist.text.analysis import Analysis


def shown(terms):
    """The kept words, each written as the first word of its term."""
    words = terms.words.spellings()
    return [words[first] for first in terms.firsts[terms.ids]]


def kept(text, **options):
    return " ".join(shown(Preprocessing(**options)(Analysis([text]))))


def test_with_no_options_a_word_is_a_term():
    assert kept("Straße, STRASSE and straßen.") == "straße straße and straßen"


def test_stop_words_match_in_any_case_and_spelling():
    listed = {"THE", unicodedata.normalize("NFD", "été"), "كي"}
    assert kept("The été ete کی end", stop_words=listed) == "ete end"


def test_a_stop_word_of_several_tokens_matches_as_a_whole():
    assert kept("Don won't. Don’t go", stop_words=["don't"]) == "don won t go"
    assert kept("我们爱我。们", stop_words=["我们"]) == "爱 我 们"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("gap", ["\n", "\r\n", ", ", " ", " | rio\n", "\n# cheio\n\n"])
def test_a_stop_file_as_people_save_it(tmp_path, encoding, gap):
    path = tmp_path / "stop.txt"
    words = ["não", "está", "são", "também", "você", "até", "já", "então", "O"]
    path.write_bytes(gap.join(words).encode(encoding))
    assert kept("O rio não está cheio.", stop_file=path) == "rio cheio"


def test_the_most_frequent_words_of_the_document_or_of_a_corpus():
    assert kept("one two two three three four", stop_frequent=1) == "one three three four"
    listed = frequent_words(iter(["The fox and the owl.", "", "AND the end."]), 2)
    assert listed == ("the", "and")
    assert kept("The cat and I", stop_words=listed) == "cat i"


def test_short_words_are_measured_against_the_text():
    assert kept("The river is in flood", stop_short=1) == "river flood"
    assert kept("그 강물이 또 넘쳤다", stop_short=1) == "강물이 넘쳤다"
    assert kept("a 河 rivers", stop_short=1, min_letters=3) == "河 rivers"


def test_fix_and_sfix():
    assert kept("run rune runner ru", prefix=3) == "run run run ru"
    assert kept("run rune runner ru", prefix=3, min_letters=3) == "run run run"


def test_the_similarity_merge():
    assert len(set(kept("nation nations national river", merge=0.65).split())) == 2


def test_lemmas_then_stemmer_then_prefix():
    text, lemmas = "Went go going goes gone", {"WENT": "Go"}
    assert kept(text, lemmas=lemmas) == "went went going goes gone"
    assert kept(text, lemmas=lemmas, stemmer=lambda word: word.removesuffix("ing")) == (
        "went went went goes gone"
    )
    assert kept(text, lemmas=lemmas, prefix=2) == "went went went went went"


def test_a_stemmer_gets_each_distinct_word_once_composed_and_in_lower_case():
    seen = []
    kept("E\u0301TE\u0301 été chaud", stemmer=lambda word: seen.append(word) or word)
    assert seen == ["été", "chaud"]


@pytest.mark.parametrize(
    "table",
    [
        "went\tgo\n",
        "form,lemma\r\nWent,go,VERB\r\n,,\r\n",
        '"went";"go"',
        "went  go # x",
        "go\twent\ngo\tgone",
        "went away\tleave\nwent\tgo\nwent off\tfire",
    ],
)
def test_a_lemma_file(tmp_path, table):
    path = tmp_path / "lemmas.csv"
    path.write_text(table, encoding="utf-16")
    assert kept("go went", lemma_file=path) == "go go"


def test_words_as_already_segmented():
    assert kept("北京 大学 ， học_sinh e-mail.", segmented=True) == "北京 大学 học_sinh e-mail"
    assert kept("ฝน\u200bตก", segmented=True) == "ฝน ตก"
    assert kept("北京 北京人 的", segmented=True, stop_words=["北京"], min_letters=2) == "北京人"


def test_the_urdu_corpus_keeps_its_compounds_and_loses_half_to_its_stop_list(shared):
    folder = shared / "data" / "urdu"
    with (folder / "usc-ps-ur.jsonl").open(encoding="utf-8") as lines:
        text = " ".join(json.loads(line)["text"] for line in lines)
    words = kept(text, segmented=True).split()
    content = kept(text, segmented=True, stop_file=folder / "stopwords-urduhack.txt").split()
    assert "پر\u200cتشدد" in content
    assert 0.4 < len(content) / len(words) < 0.6


@given(
    st.lists(st.text("abé 河。\n", max_size=30), min_size=2, max_size=4),
    st.fixed_dictionaries(
        {},
        optional={
            "segmented": st.just(True),
            "stop_words": st.just(["a", "河河"]),
            "stop_frequent": st.integers(1, 3),
            "stop_short": st.just(1),
            "lemmas": st.just({"ab": "b"}),
            "merge": st.just(0.5),
            "prefix": st.just(2),
        },
    ),
)
def test_a_batch_gives_each_text_its_own_terms(texts, options):
    preprocessing = Preprocessing(**options)
    alone = [preprocessing(Analysis([text])) for text in texts]
    batch = preprocessing(Analysis(texts, apart=True))
    assert shown(batch) == [word for terms in alone for word in shown(terms)]
    assert len(batch.counts) == sum(len(terms.counts) for terms in alone)


@given(st.text("abéÉßकिा한 ", max_size=40), st.integers(1, 4))
def test_a_prefix_is_the_same_with_a_stemmer_that_changes_nothing(text, prefix):
    assert kept(text, prefix=prefix) == kept(text, prefix=prefix, stemmer=str)


def test_settings_travel_without_their_files(tmp_path):
    path = tmp_path / "stop.txt"
    path.write_text("the")
    method = configure("textrank", {"stop_file": str(path), "stop_short": "0"})
    path.unlink()
    copy = pickle.loads(pickle.dumps(method))
    assert (copy, hash(copy)) == (method, hash(method))
    assert shown(copy.preprocessing(Analysis(["The end"]))) == ["end"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"stop_words": "english"}, "use stop_file"),
        ({"stop_words": [1]}, "list of words"),
        ({"stop_file": "missing.txt"}, "cannot read missing.txt: No such file"),
        ({"lemmas": "table.tsv"}, "use lemma_file"),
        ({"stemmer": "porter"}, "must be a function"),
        ({"stemmer": len}, "must return a str"),
        ({"prefix": -1}, "prefix must be"),
        ({"merge": 65}, "merge must be from 0 to 1"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InputError, match=message):
        summarize("A river.", method=TextRank(preprocessing=Preprocessing(**options)))


def test_a_lemma_file_with_a_broken_line(tmp_path):
    path = tmp_path / "lemmas.tsv"
    path.write_text("went\tgo\ngone\n")
    with pytest.raises(InputError, match="line 2"):
        Preprocessing(lemma_file=path)


@pytest.mark.parametrize("name", ["lemmas", "stemmer"])
def test_a_mapping_or_function_cannot_be_typed_in(name):
    with pytest.raises(InputError, match=f"no parameter '{name}'.*lemma_file"):
        configure("textrank", {name: "x"})
