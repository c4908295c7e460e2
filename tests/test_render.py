import lxml.html
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from anygist import Document, Summarizer, summarize

PIECES = (
    "<script> </mark> &amp; **a** _b_ `c` [d](e) ![f](g) # > - + === 1. 22) \\ | ~~h~~ word Stop."
)
hostile = st.lists(
    st.sampled_from([*PIECES.split(), " ", " ", "\n", "\n\n", "    ", "\r"]), max_size=30
)


def shown(html):
    page = lxml.html.fragment_fromstring(html, create_parent="div")
    assert {element.tag for element in page.iter()} <= {"div", "h2", "p", "mark"}
    return page


@given(hostile.map("".join), st.booleans(), st.booleans())
def test_text_stays_text(text, as_markdown, highlight):
    summary = summarize(text, sentences=2)
    html = summary.to_html(highlight=highlight)
    if as_markdown:
        html = MarkdownIt().render(summary.to_markdown(highlight=highlight))
    page = shown(html)
    assert "".join(page.text_content().split()) == "".join(
        (text if highlight else summary.text).split()
    )
    marked = [mark.text_content().split() for mark in page.iter("mark")]
    assert marked == [one.text.split() for one in summary.sentences if highlight]


def test_sources_are_named():
    sources = [Document("Rain fell all night.", name="<b>.txt"), "The bridge is closed."]
    page = shown(Summarizer(sentences=2).together(sources)._repr_html_())
    assert [heading.text for heading in page.iter("h2")] == ["<b>.txt", "Source 2"]


def test_any_line_ends_give_the_same_page():
    text = "The harbour closed\nfor a week.\n\nThe boats stayed in."
    pages = {
        summarize(text.replace("\n", end), sentences=2).to_html(highlight=True)
        for end in ("\n", "\r\n", "\r")
    }
    assert len(pages) == 1
