import io
import json
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_files import archive, column, docx, epub, odt, pdf

from anygist import InputError, read, readers
from anygist.readers import decode, files_in

SENTENCE = "The harbour reopened on Monday."
FILES = {
    "txt": SENTENCE.encode(),
    "md": b"The **harbour** reopened on [Monday](https://example.org).",
    "html": f"<!DOCTYPE html><p>{SENTENCE}".encode("utf-16"),
    "srt": f"1\n00:00:01,000 --> 00:00:02,000\n{SENTENCE}\n".encode(),
    "vtt": f"WEBVTT\n\n00:01.000 --> 00:02.000\n{SENTENCE}\n".encode(),
    "pdf": pdf(column(SENTENCE)),
    "docx": docx(f"<w:p><w:r><w:t>{SENTENCE}</w:t></w:r></w:p>"),
    "odt": odt(f"<text:p>{SENTENCE}</text:p>"),
    "epub": epub(f"<p>{SENTENCE}</p>"),
    "rtf": rb"{\rtf1 The harbour reopened on Monday.\par}",
}
PORTUGUESE = "A eleição “histórica” não terminou.\r\nOs órgãos públicos já estão em ação até março."


@pytest.mark.parametrize("suffix", FILES)
def test_every_format_reads_from_a_path_a_stream_or_nameless_bytes(suffix, tmp_path):
    path = tmp_path / f"news.{suffix.upper()}"
    path.write_bytes(FILES[suffix])
    with path.open("rb") as file:
        documents = [read(path), read(file), read(FILES[suffix])]
    assert [document.text for document in documents] == [SENTENCE] * 3
    assert [document.name for document in documents] == [str(path), str(path), None]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_plain_text_is_unchanged_in_any_encoding(encoding):
    assert read(PORTUGUESE.encode(encoding)).text == PORTUGUESE
    assert decode(PORTUGUESE.encode(encoding)) == PORTUGUESE


def test_a_txt_file_is_not_taken_for_markdown():
    assert read(FILES["md"], name="notes.txt").text == FILES["md"].decode()


def test_content_outweighs_the_name():
    assert read(FILES["docx"], name="report.pdf").text == SENTENCE
    assert read(FILES["html"], name="export.doc").text == SENTENCE


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n" + bytes(100), "photo.png", "binary data .image/png"),
        (b"", "report.pdf", "empty"),
        (b"<html>Sign in</html>", "report.docx", "not a .docx file"),
        (FILES["docx"][:-60], "report.docx", "damaged"),
        (archive({"a.txt": "a"}), "all.zip", "not a document"),
        (b"Hello.", "film.srt", "no subtitle times"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(data, name, cause):
    with pytest.raises(InputError, match=f"cannot read {name}: .*{cause}"):
        read(data, name=name)


def test_sources_that_are_not_files(tmp_path):
    for source, cause in [
        (tmp_path / "gone.txt", "no such file"),
        (tmp_path, "folder"),
        ("https://example.org/", "does not download"),
        (io.StringIO("a"), "'rb'"),
        (3, "not int"),
    ]:
        with pytest.raises(InputError, match=cause):
            read(source)


def test_an_endless_stream_stops_at_the_limit(monkeypatch):
    class Endless:
        def read(self, size):
            return b"a" * size

    monkeypatch.setattr(readers, "MAX_BYTES", 3_000_000)
    with pytest.raises(InputError, match="limit of 3 MB"):
        read(Endless())


def test_files_in_a_folder(tmp_path):
    for name in ["b.PDF", "a/z.md", "a/~$z.docx", ".git/x.txt", "._b.PDF", "photo.png"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert files_in(tmp_path) == [tmp_path / "a/z.md", tmp_path / "b.PDF"]
    with pytest.raises(InputError, match="no such file"):
        files_in(tmp_path / "gone")


def test_plain_text_loads_no_format_library():
    script = "import anygist, sys; anygist.read(b'Hi.'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "chardet" in loaded
    assert {"anydoc", "lxml", "markdown_it", "pdf_inspector", "pypdfium2"}.isdisjoint(loaded)


@given(st.sampled_from(list(FILES)), st.lists(st.tuples(st.floats(0, 0.999), st.integers(0, 255))))
def test_a_corrupted_file_is_read_or_refused_by_name(suffix, changes):
    data = bytearray(FILES[suffix])
    for place, byte in changes:
        data[int(place * len(data))] = byte
    try:
        label = read(data, name=f"a.{suffix}").name
    except InputError as error:
        label = str(error)
    assert f"a.{suffix}" in label


def test_real_files_come_out_whole_and_clean(shared):
    def squeezed(text):
        return "".join(unicodedata.normalize("NFKC", text).split())

    folder = shared / "data" / "files"
    for case in json.loads((folder / "expected.json").read_text(encoding="utf-8")):
        text = squeezed(read(folder / case["file"]).text)
        assert squeezed(case["must"]) in text, case["file"]
        assert not case["must_not"] or squeezed(case["must_not"]) not in text, case["file"]
