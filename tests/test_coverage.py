"""The default method: what it picks, from one text and from several."""

import random

import pytest

from anygist import Document, Span, Summarizer, summarize


@pytest.fixture
def ferry(examples):
    return (examples / "some-text.txt").read_text("utf-8")


def invented_section(number, sentences):
    """Prose with a vocabulary of its own."""
    lots = random.Random(number)
    words = ["".join(lots.choices("bdfgklmnprstaeiou", k=7)) for _ in range(60)] + ["of", "the"] * 9
    lines = (" ".join(lots.choices(words, k=14)).capitalize() + "." for _ in range(sentences))
    return " ".join(lines)


@pytest.mark.parametrize(
    ("name", "gist"),
    [
        ("some-text", "will run again from May"),
        ("portuguese", "passou a transformar em adubo"),
        ("arabic", "أول محطة لتحلية"),
        ("hindi", "भूजल का स्तर"),
        ("chinese", "通宵开放一楼阅览室"),
    ],
)
def test_the_gist_is_found(examples, name, gist):
    assert gist in summarize((examples / f"{name}.txt").read_text("utf-8")).text


@pytest.mark.parametrize("words", range(10, 200, 9))
def test_headings_captions_and_dangling_sentences_stay_out(ferry, words):
    caption = "Figure 1: The night ferry between Karsund and the island of Veda."
    summary = summarize(ferry.replace("\n\n", f"\n\n{caption}\n\n", 1), words=words).text
    assert "returns to Karsund" not in summary
    assert "Figure 1" not in summary
    assert "She is even happier" not in summary or "sister's sofa" in summary


def test_a_marked_heading_stays_out_even_with_a_stop(ferry):
    heading = "The night ferry between Karsund and Veda will run again, the board said."
    document = Document(f"{heading}\n\n{ferry}", headings=(Span(heading, 0, len(heading)),))
    assert heading in summarize(document.text, sentences=3).text
    assert heading not in summarize(document, sentences=3).text


def test_notes_without_stops_are_not_passed_over():
    notes = "- move the launch to June\n- hire two more testers\n- cut the launch budget by half"
    assert "launch" in summarize(f"{notes}\n\nThanks to all.", sentences=1).text


def test_a_long_text_draws_on_every_section():
    sections = [invented_section(number, 40) for number in range(8)]
    text = "\n\n".join(f"Part {number}\n\n{one}" for number, one in enumerate(sections))
    chosen = summarize(text, words=150).sentences
    assert all(any(one.text in section for one in chosen) for section in sections)


def test_a_book_without_headings_is_read_to_its_end():
    text = "\n\n".join(invented_section(number, 40) for number in range(100))
    quarters = {4 * one.start // len(text) for one in summarize(text).sentences}
    assert quarters == {0, 1, 2, 3}


def test_together_favours_what_the_sources_agree_on():
    sources = [
        "The mayor opened a flower show in the park. A storm closed the harbour on Monday night.",
        "Tickets for the football final are sold out. The harbour was closed by a storm on Monday.",
        "A new bakery sells bread made with seaweed. On Monday a storm closed the town's harbour.",
    ]
    assert "storm" in Summarizer(sentences=1).together(sources).text


def test_together_drops_near_duplicates_but_not_disagreements():
    claim = "The usual dose of the new medicine for adults is 40 mg, taken once a day with food."
    variants = [
        claim.replace("usual", "normal"),
        claim.replace("40", "80"),
        claim.replace("is", "is not"),
    ]
    chosen = Summarizer(sentences=9).together([claim, *variants]).sentences
    assert [one.source for one in chosen] in ([0, 2, 3], [1, 2, 3])


def test_together_takes_several_languages(examples):
    sources = [path.read_text("utf-8") for path in sorted(examples.glob("*.txt"))]
    chosen = Summarizer(sentences=8).together(sources).sentences
    assert {one.source for one in chosen} == set(range(len(sources)))
