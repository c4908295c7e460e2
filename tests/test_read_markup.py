"""Markdown, HTML, Word, OpenDocument and EPUB."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_files import docx, epub, odt

from anygist import InputError, read

FILLER = "The boats came back to the harbour before the storm, and nobody was hurt. " * 5
LAYOUTS = ("headings", "bullet_items", "numbered_items", "asides", "bold", "italic")


def markdown(text):
    return read(text.encode(), name="a.md")


def page(body):
    return read(f"<html><head><title>Port news</title></head><body>{body}".encode())


def layout(document):
    return [[span.text for span in getattr(document, name)] for name in LAYOUTS]


STRUCTURE = (
    f"<h1>Storm</h1><p>{FILLER}It was <b>very</b> <i>cold</i>.</p>"
    "<ul><li>Nets were lost.</li></ul><ol><li>Mend them.</li></ol>"
    "<table><tr><td>Boats</td><td>12</td></tr><tr><td>Nets</td><td>30</td></tr></table>"
    "<p>Figure 1: The quay.</p><pre>sail(fast)</pre><p><img src='a.png' alt='A gull'/></p>"
)
STRUCTURE_IN_MARKDOWN = (
    f"# Storm\n\n{FILLER}It was\n**very** *cold*.\n\n- Nets were lost.\n\n1. Mend them.\n\n"
    "Boats | 12\n-|-\nNets | 30\n\nFigure 1: The quay.\n\n```\nsail(fast)\n```\n\n![A gull](a.png)"
)


@pytest.mark.parametrize(
    "data",
    [
        STRUCTURE_IN_MARKDOWN.encode(),
        epub(STRUCTURE),
        f"<html><body>{STRUCTURE}".encode(),
        f"<html><div class='menu'><a href='/'>Home</a></div><article>{STRUCTURE}</article>"
        "<footer>We use cookies.</footer>".encode(),
    ],
    ids=["markdown", "epub", "bare page", "site"],
)
def test_formats_agree_on_text_and_layout(data):
    document = read(data)
    asides = ["Boats | 12", "Nets | 30", "Figure 1: The quay."]
    assert document.title == "Storm"
    assert document.text.split("\n\n") == [
        *("Storm", f"{FILLER}It was very cold.", "Nets were lost.", "Mend them."),
        *asides,
    ]
    assert layout(document) == [
        *(["Storm"], ["Nets were lost."], ["Mend them."]),
        *(asides, ["very"], ["cold"]),
    ]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("港口在星期一\n重新开放。", "港口在星期一重新开放。"),
        ("It sank.[^a] All swam.\n\n[^a]: A note.", "It sank. All swam."),
        ("It sank.[[1]](#cite-1) All swam.[2]", "It sank. All swam."),
        ("It sank.<sup>3</sup> It was 10<sup>6</sup> m<sup>2</sup>.", "It sank. It was 10⁶ m²."),
        ("See table [3](#t3) and `a[1]`.", "See table 3 and a[1]."),
        ("Avoid <script> in a List<T>.\n\nMore.", "Avoid <script> in a List<T>.\n\nMore."),
        ("- [Home](/)\n- [Help](/help)\n\nIt sank.", "It sank."),
        ("- [x] It ~~sank~~ floats.", "It floats."),
        ("\tIt sank at noon.\n\n\tAll swam home.", "It sank at noon.\n\nAll swam home."),
        ("It sank  \nat noon.  \nAll swam.", "It sank at noon.\n\nAll swam."),
        ("---\n\nIt sank.\n\n---\n\nAll swam.", "It sank.\n\nAll swam."),
    ],
)
def test_markdown_as_people_write_it(source, text):
    assert markdown(source).text == text


def test_front_matter_gives_the_title():
    document = markdown('---\r\ntitle: "Storm"\r\ntags: [sea]\r\n---\r\nIt sank.')
    assert (document.title, document.text) == ("Storm", "It sank.")


@pytest.mark.parametrize("title", ["References", "7. Referências", "参考文献", "المراجع"])
def test_a_reference_list_is_dropped_and_what_follows_stays(title):
    entries = "1. Silva, A. (2019). Storms. Sea, 4(2), 1-9.\n2. Lee, B. Tides. Porto, 2020."
    document = markdown(f"It sank.\n\n# {title}\n\n{entries}\n\n# Annex\n\nAll swam.")
    assert document.text == "It sank.\n\nAnnex\n\nAll swam."


def test_prose_under_the_title_references_stays():
    prose = "A reference has been another name for an object since the language changed in 1985."
    assert prose in markdown(f"Intro.\n\n# References\n\n{prose}").text


def test_a_short_page_keeps_its_structure_and_title():
    document = page("<nav>Home</nav><p><ruby>港<rt>みなと</rt></ruby>。<p hidden>No.<p>Yes.")
    assert (document.title, document.text) == ("Port news", "港。\n\nYes.")


def test_a_table_that_lays_out_prose_is_no_aside():
    document = read(epub(f"<table><tr><td>Note</td><td>{FILLER * 2}</td></tr></table>"))
    assert (document.text, document.asides) == (f"Note\n\n{(FILLER * 2).strip()}", ())


def test_a_book_loses_its_contents_note_marks_and_licence():
    fence = "<p>*** {} OF THE PROJECT GUTENBERG EBOOK ***</p>"
    book = '<p><a href="#n">Chapter one</a></p><p id="n">It sank<a href="#n">1</a>.</p>'
    body = f"<p>Free.</p>{fence.format('START')}{book}{fence.format('END')}<p>Donate.</p>"
    assert read(epub(body)).text == "It sank."


def test_word_runs_join_into_one_bold_span():
    runs = "".join(f"<w:r><w:rPr><w:b/></w:rPr><w:t>{text}</w:t></w:r>" for text in ["Har", "bour"])
    assert read(docx(f"<w:p>{runs}</w:p>")).bold == (("Harbour", 0, 7),)


def test_footnotes_stay_out():
    note = "<text:note><text:note-body><text:p>A note.</text:p></text:note-body></text:note>"
    assert read(odt(f"<text:p>It sank.{note} All swam.</text:p>")).text == "It sank. All swam."


@pytest.mark.parametrize(
    "make",
    [
        lambda: markdown("> " * 200 + "a"),
        lambda: page("<div>" * 600 + "a"),
        lambda: page("a" * 30_000_001),
        lambda: read(docx(" " * 140_000_000)),
        lambda: read(docx("<w:p>" * 600 + "</w:p>" * 600)),
    ],
)
def test_limits_are_named(make):
    with pytest.raises(InputError, match="limit"):
        make()


PIECES = ["**", "*", "# ", "\n", "\n\n", " ", "- ", "1. ", "word", "港", ".", "[1]", "²", "\xad"]
PIECES += ["<b>", "</b>", "<i>", "<br>", "<p>", "<td>", "<tr>", "<pre>", "<sup>", "&#1;", "<li>"]


@given(
    st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.sampled_from([markdown, page])
)
def test_spans_index_clean_text(source, reader):
    document = reader(source)
    assert not set(document.text) & {*map(chr, range(0xFDD0, 0xFDD6))}
    for name in LAYOUTS:
        for span in getattr(document, name):
            assert span.text == document.text[span.start : span.end] != ""
            assert "\n" not in span.text
