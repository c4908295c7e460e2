import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anygist import InputError
from anygist.evaluation import Corpus, Record, read_corpus
from anygist.evaluation.corpora import read_outputs

NEWS = (
    "A eleição não terá segundo turno, disse o órgão. A votação começa às oito horas em São Paulo."
)
GIST = "A eleição começa às oito, e não haverá segunda votação em São Paulo."


def lay_out(folder, files, encoding="utf-8"):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode(encoding))
    return folder


def contents(corpus):
    return {record.id: (record.texts, record.references) for record in corpus.records}


def sgml(number, body):
    return f"<DOC>\n<DOCNO> {number} </DOCNO>\n<HEAD>Head</HEAD>\n<TEXT>\n{body}\n</TEXT>\n</DOC>\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("c.jsonl", '{"id": 7, "text": "T.", "references": ["A.", "B."]}\r\n\r\n'),
        ("c.json", '[{"ID": "7", "article": "T.",\n "summaries": ["A.", "B."]}]'),
        ("c.csv", "id;Text;Reference 1;Reference 2;Reference 3\n7;T.;A.;B.;\n"),
        ("c.csv", "id,text,summary\n7,T.,A.\n7,T.,B.\n"),
        ("c.csv", "id,text,references\n7,T.,\"['A.', 'B.']\"\n"),
        ("c.csv", "id,text,references\n7,T.,\"['A.'\n 'B.']\"\n"),
    ],
)
def test_tables_as_people_write_them(tmp_path, name, text):
    corpus = read_corpus(lay_out(tmp_path, {name: text}) / name)
    assert (corpus.name, contents(corpus)) == ("c", {"7": (("T.",), ("A.", "B."))})


def test_parquet_with_columns_of_its_own(tmp_path):
    import pyarrow.parquet

    table = pyarrow.table({"news": [["T.", "U."]], "gist": ["A."], "lang": ["pt"]})
    pyarrow.parquet.write_table(table, tmp_path / "c.parquet")
    corpus = read_corpus(tmp_path / "c.parquet", texts="news", references="gist")
    assert corpus.records == (Record("1", "pt", ("T.", "U."), ("A.",)),)


@given(st.lists(st.text(min_size=1).map(lambda text: f"a{text}z".replace("\r", "")), min_size=1))
def test_json_lines_keep_every_text(tmp_path_factory, texts):
    lines = "\n".join(json.dumps({"text": text, "summary": "A."}) for text in texts)
    corpus = read_corpus(lay_out(tmp_path_factory.mktemp("c"), {"c.jsonl": lines}) / "c.jsonl")
    assert [record.texts[0] for record in corpus.records] == texts


def test_records_without_a_text_or_reference_are_counted(tmp_path):
    lay_out(tmp_path, {"c.csv": "text,summary\nT.,A.\nU.,\n,B.\n"})
    assert read_corpus(tmp_path / "c.csv").left_out == ("2", "3")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("c.jsonl", "", "no record"),
        ("c.jsonl", '{"text": "T.", "summary": "A."}\n{"text": ', "line 2"),
        ("c.jsonl", '{"text": "T.", "gist": "A."}', "among text, gist with --references"),
        ("c.jsonl", '{"text": "T.", "summary": ["A.", "B."]}', "summary is a list"),
        ("c.jsonl", '{"text": 5, "summary": "A."}', "should be text"),
        ("c.csv", "id,text,summary\n1,T.,A.\n1,U.,B.", "two different texts"),
        ("c.csv", "text,summary\nWell, well.,A.", "more cells"),
        ("c.parquet", "text", "cannot read"),
    ],
)
def test_faults_are_named(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        read_corpus(lay_out(tmp_path, {name: text}) / name)


def test_temario(tmp_path):
    files = {
        "Textos-fonte/Textos-fonte com título/ce94ab10-a.txt": f"Título\r\n{NEWS}",
        "Textos-fonte/Textos-fonte com origem e título/Folha/ce94ab10-a.txt": f"Folha\r\n{NEWS}",
        "Textos-fonte/Textos-fonte sem título/St-ce94ab10-a.txt": NEWS,
        "Sumários/Sumários manuais/Sum-ce94ab10-a.txt": GIST,
        "Sumários/Sumários manuais marcados/Summ-ce94ab10-a.txt": "Marcado.",
        "Sumários/Extratos ideais automáticos/Ext-ce94ab10-a.txt": "Extrato.",
    }
    corpus = read_corpus(lay_out(tmp_path, files, "cp1252"))
    assert (contents(corpus), corpus.left_out) == ({"ce94ab10-a": ((NEWS,), (GIST,))}, ())
    (record,) = read_corpus(
        tmp_path,
        texts="Textos-fonte/Textos-fonte com título",
        references="Sumários/Extratos ideais automáticos",
    ).records
    assert (record.texts[0][:6], record.references) == ("Título", ("Extrato.",))


def test_the_urdu_summary_corpus(tmp_path):
    files = {
        f"{folder}/{name}{form}.txt": f"\ufeff{text}{form}"
        for folder, text in {
            "processed": "وہ ساتھ ساتھ ہیں",
            "processed_seg": "وہ#ساتھ ساتھ#ہیں#",
        }.items()
        for name in ("Health1", "Health10", "Pakistan")
        for form in ("", "sum", "_stemmed", "_pos_tagged")
    }
    lay_out(tmp_path, files)
    spaced = read_corpus(tmp_path / "processed")
    assert contents(spaced)["Health10"] == (("وہ ساتھ ساتھ ہیں",), ("وہ ساتھ ساتھ ہیںsum",))
    assert (spaced.ids, spaced.left_out) == (("Health1", "Health10", "Pakistan"), ())
    assert read_corpus(tmp_path / "processed_seg").records[0].texts == ("وہ ساتھ\u200cساتھ ہیں",)
    with pytest.raises(InputError, match="give one of them"):
        read_corpus(tmp_path)


def test_duc_2002(tmp_path):
    def summary(kind, about, text):
        tag = f'<SUM\n DOCSET="d061"\n TYPE="{kind}"\n SIZE="100"\n {about} SUMMARIZER="B">'
        return f"{tag}\n{text}\n</SUM>\n"

    files = {
        "docs/d061j/AP88-1": sgml("AP88-1", "   It rained\nall day.\n   AT&amp;T shut."),
        "docs/d061j/LA89-2": sgml("LA89-2", "<P>\nWind blew.\n</P>\n<P>\nIt fell.\n</P>"),
        "extracts_abstracts/d061jb/perdocs": summary("PERDOC", 'DOCREF=" AP88-1"', "Much\nrain.")
        + summary("PERDOC", 'DOCREF="LA89-2"', "Wind."),
        "extracts_abstracts/d061ji/perdocs": summary("PERDOC", 'DOCREF="AP88-1"', "Wet."),
        "extracts_abstracts/d061jb/100": summary("MULTI", 'DOCREF="AP88-1 LA89-2"', "A storm."),
    }
    lay_out(tmp_path, files)
    rain, wind = "It rained all day.\n\nAT&T shut.", "Wind blew.\n\nIt fell."
    assert contents(read_corpus(tmp_path, references="perdoc-100")) == {
        "AP88-1": ((rain,), ("Much rain.", "Wet.")),
        "LA89-2": ((wind,), ("Wind.",)),
    }
    multi = read_corpus(tmp_path, references="multi-100")
    assert contents(multi) == {"d061": ((rain, wind), ("A storm.",))}
    with pytest.raises(InputError, match="multi-100, perdoc-100"):
        read_corpus(tmp_path)


def test_duc_2004_with_a_peer(tmp_path):
    files = {
        "docs/d30001t/APW1998.0240": sgml("APW1998.0240", "Talks failed."),
        "models/D30001.M.100.T.A": "No deal.",
        "models/D30001.M.100.T.B": "No talks.",
        "peers/D30001.M.100.T.65": "Failed.",
    }
    corpus = read_corpus(lay_out(tmp_path, files))
    assert contents(corpus) == {"d30001": (("Talks failed.",), ("No deal.", "No talks."))}
    assert read_outputs(tmp_path / "peers", corpus) == {"d30001": "Failed."}


def test_folders_of_texts_and_summaries(tmp_path):
    files = {
        "Articles/sport/001.txt": "Goal.",
        "Articles/tech/001.txt": "Chip.",
        "Articles/tech/002.txt": "Alone.",
        "Summaries/sport/001.txt": "G.",
        "Summaries/tech/001.A.txt": "C.",
        "Summaries/tech/001.B.txt": "D.",
        "README.txt": "About.",
    }
    corpus = read_corpus(lay_out(tmp_path, files))
    assert contents(corpus) == {
        "sport/001": (("Goal.",), ("G.",)),
        "tech/001": (("Chip.",), ("C.", "D.")),
    }
    assert corpus.left_out == ("Articles/tech/002.txt",)


def test_a_summary_is_not_given_to_a_namesake_of_its_missing_text(tmp_path):
    files = {"texts/a/1.txt": "A.", "summaries/a/1.txt": "Of A.", "summaries/b/1.txt": "Of B."}
    files |= {"texts/b/2.txt": "B.", "summaries/b/2.txt": "Of B."}
    assert contents(read_corpus(lay_out(tmp_path, files)))["1"] == (("A.",), ("Of A.",))


def test_a_text_may_have_a_word_for_summary_in_its_name(tmp_path):
    files = {"texts/gold-prices.txt": "Up.", "summaries/gold-prices.txt": "U."}
    files |= {"texts/new-model.txt": "Car.", "summaries/new-model.txt": "C."}
    assert read_corpus(lay_out(tmp_path, files)).ids == ("gold-prices", "new-model")


def test_outputs_by_line_and_by_id(tmp_path):
    corpus = Corpus.of("c", [Record("a", "", ("T.",), ("A.",))])
    lay_out(tmp_path, {"o.txt": "One.\n\nThree.\n", "o.csv": "id,prediction\na,One.\n"})
    assert read_outputs(tmp_path / "o.txt", corpus) == ["One.", "", "Three."]
    assert read_outputs(tmp_path / "o.csv", corpus) == {"a": "One."}
