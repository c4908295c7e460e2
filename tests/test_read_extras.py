"""What files hold beside their prose: superscripts, notes, notices and teasers."""

from email.message import EmailMessage

import pytest
from made_files import archive, docx, epub, odt, pptx, xlsx

from anygist import read, summarize

STORY = [
    "The harbour closed for a week after the storm broke the outer wall on Monday night.",
    "Thirty boats stayed at their moorings while an engineer looked at the damage to the wall.",
    "The council says that mending the harbour will cost more than the town can hope to raise.",
    "Fishing crews have asked for a temporary berth in the next bay until the work is done.",
]
PARAGRAPHS = "".join(f"<p>{sentence}</p>" for sentence in STORY)
RAISED = '<w:vertAlign w:val="superscript"/>'


def word(*runs):
    run = '<w:r><w:rPr>{1}</w:rPr><w:t xml:space="preserve">{0}</w:t></w:r>'.format
    return docx(f"<w:p>{''.join(run(*one) for one in runs)}</w:p>")


@pytest.mark.parametrize(
    "data",
    [
        word(("It held 10", ""), ("6", RAISED), (" fish.", ""), ("12", RAISED)),
        word(("It held 10⁶ fish.", '<w:vanish w:val="0"/>'), ("Check this", "<w:vanish/>")),
        rb"{\rtf1 It held 10{\super\f1 6} fish.}",
        epub("<p>It held 10<sup>6</sup> fish.<sup>12</sup></p>"),
        epub('<p>It held 10⁶ fish.</p><aside class="footnotes"><p>Says Ann.</p></aside>'),
        epub("<p>It held 10⁶ <ruby>fish<rt>さかな</rt></ruby>.</p>"),
        odt(
            '<text:p>It held 10<text:span text:style-name="T">6</text:span> fish.</text:p>',
            '<style:style style:name="T" style:family="text">'
            '<style:text-properties style:text-position="super 58%"/></style:style>',
        ),
    ],
    ids=["Word power", "Word hidden", "RTF", "EPUB power", "EPUB note", "EPUB ruby", "ODT power"],
)
def test_powers_stay_and_notes_ruby_and_hidden_text_go(data):
    assert read(data).text == "It held 10⁶ fish."


def test_slides_give_their_titles_and_points():
    document = read(pptx("The storm", *STORY[:2]))
    assert (document.title, document.text.split("\n\n")[1:]) == ("The storm", STORY[:2])


def test_a_speaker_s_notes_stay_out():
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "text", "drawing", "presentation")
    ).replace("drawing=", "draw=")
    box = "<draw:frame><draw:text-box><text:p>{}</text:p></draw:text-box></draw:frame>".format
    slide = f"{box('The storm')}<presentation:notes>{box('Thank Ann.')}</presentation:notes>"
    content = (
        f"<office:document-content {spaces}><office:body><office:presentation><draw:page>{slide}"
        "</draw:page></office:presentation></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.presentation"
    assert read(archive({"mimetype": kind, "content.xml": content})).text == "The storm"


def test_a_spreadsheet_gives_its_rows():
    assert read(xlsx(["Boats", "12"], ["Nets", "30"])).text == "Boats | 12\n\nNets | 30"


@pytest.mark.parametrize(
    "notice",
    [
        "© 2026 The Daily Harbour.",
        "Text is available under the Creative Commons licence.",
        "Transcriber's note: obvious errors were corrected.",
        "[Image unavailable.]",
    ],
)
def test_notices_are_set_aside(notice):
    assert [span.text for span in read(epub(f"<p>{notice}</p>{PARAGRAPHS}")).asides] == [notice]


def test_a_plain_gutenberg_book_is_summarized_without_its_licence():
    fence = "*** {} OF THE PROJECT GUTENBERG EBOOK STORM ***".format
    licence = "This ebook is for the use of anyone anywhere at no cost."
    remark = "[Transcriber's Note: The errors of the storm edition were corrected.]"
    text = "\n\n".join([licence, fence("START"), remark, *STORY, fence("END"), licence])
    document = read(text.encode(), name="storm.txt")
    assert document.text == text
    assert [one.text for one in summarize(document, sentences=4).sentences] == STORY


def test_teasers_go_and_sentences_that_end_in_a_link_stay():
    teaser = '<p><b>Read more:</b> <a href="/x">Why the town was never the same again.</a></p>'
    linked = '<p>The mayor has <a href="/y">resigned.</a></p>'
    document = read(f"<html><article>{PARAGRAPHS}{teaser}{linked}</article>".encode())
    assert document.text.split("\n\n") == [*STORY, "The mayor has resigned."]


@pytest.mark.parametrize(
    ("kind", "body"), [("plain", "Olá, é tarde."), ("html", "<p>Olá, é tarde.")]
)
def test_a_mail_gives_its_body(kind, body):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "Ann <ann@example.org>", "Manhã"
    mail.set_content(body, subtype=kind, cte="quoted-printable")
    mail.add_attachment(b"\0\1", maintype="image", subtype="png")
    document = read(mail.as_bytes())
    assert (document.title, document.text.strip()) == ("Manhã", "Olá, é tarde.")
