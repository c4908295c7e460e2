from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_files import column, line, pdf

from anygist import InputError, read
from anygist.errors import SkippedPagesWarning
from anygist.readers.pdf import pdfium
from anygist.readers.pdf.hyphens import Spelling

LEFT = [
    "The harbour closed for a week after the",
    "storm broke the outer wall, and the old",
    "boats stayed at their moorings while an",
    "engineer looked at the damage, which the",
]
RIGHT = [
    "council had said would cost far more to",
    "mend than the town could hope to raise",
    "from its own people in the coming years",
    "of hard work.",
]
WHOLE = " ".join(LEFT + RIGHT)


def test_columns_are_read_in_turn_whatever_the_drawing_order():
    rows = zip(column(*RIGHT, x=280), column(*LEFT), strict=True)
    title = line("A long week for the harbour and its town", y=740, size=20)
    document = read(pdf([one for row in rows for one in row] + [title]))
    assert document.text == f"{title[0]}\n\n{WHOLE}"
    assert document.title == document.headings[0].text == title[0]


def test_a_sentence_crosses_heads_page_numbers_and_footnotes():
    def margins(number):
        return [line("Harbour Review", y=760), line(f"Page {number} of 2", y=40)]

    note = line("1 The wall dates from the last century.", y=80, size=8)
    document = read(pdf([*margins(1), *column(*LEFT), note], margins(2) + column(*RIGHT)))
    assert document.text == f"{WHOLE}\n\n{note[0]}"
    assert [span.text for span in document.asides] == [note[0]]
    assert document.pages == (0, WHOLE.index("council"))


def test_blank_pages_are_counted():
    document = read(pdf([], column("It sank."), [], column("All swam."), []))
    assert [document.page_at(document.text.index(word)) for word in ("It", "All")] == [2, 4]
    assert len(document.pages) == 5


def test_note_marks_go_and_powers_stay():
    first = [line("It sank."), line("12", 108, 704, 6), line("It held 10", 118)]
    assert read(pdf([*first, line("6", 163, 704, 6), line("fish.", 170)])).text == (
        "It sank. It held 10⁶ fish."
    )


def test_headings_lists_tables_and_references():
    rows = [("Boats", "12"), ("Lost nets", "30")]
    page = [
        line("Costs", y=724, bold=True),
        *column(*LEFT, *RIGHT, "• Nets were lost.", "1. Mend them."),
        *column(*[name for name, _ in rows], y=560),
        *column(*[count for _, count in rows], x=200, y=560),
        line("References", y=500, bold=True),
        line("Silva, A. (2019). Storms. Sea, 4(2), 1-9.", y=480),
    ]
    document = read(pdf(page))
    assert document.text.split("\n\n") == [
        *("Costs", WHOLE, "Nets were lost.", "Mend them.", "Boats | 12", "Lost nets | 30")
    ]
    spans = document.headings, document.bold, document.bullet_items, document.numbered_items
    assert [one.text for (one,) in spans] == ["Costs", "Costs", "Nets were lost.", "Mend them."]
    assert len(document.asides) == 2


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [
        ("the har-", "bour", "the harbour"),
        ("a self-", "locking nut", "a self-locking nut"),
        ("the Anglo-", "Saxons", "the Anglo-Saxons"),
        ("COVID-", "19", "COVID-19"),
        ("o guarda-", "-chuva", "o guarda-chuva"),
        ("tornou-", "se", "tornou-se"),
        ("ele dis-", "se", "ele disse"),
        ("well -", "yes", "well - yes"),
        ("港口在", "星期一", "港口在星期一"),
        ("항구가", "열렸다", "항구가 열렸다"),
    ],
)
def test_line_ends(first, second, joined):
    assert Spelling([first, second, "Self-locking nuts."]).join([first, second]) == joined


def test_hyphens_are_real_in_a_document_that_breaks_no_words():
    assert Spelling(["a far-", "flung port", *LEFT * 20]).join(["far-", "flung"]) == "far-flung"


@pytest.mark.parametrize("producer", ["", "LibreOffice 7.4"])
def test_right_to_left_columns_start_on_the_right(producer):
    first = [f"הנמל נסגר למשך שבוע אחרי הסערה {word}" for word in ("אחת", "שוב", "כאן", "מאז")]
    second = [f"הסירות נשארו קשורות אל המזח הישן {word}" for word in ("אז", "גם", "רק", "פה")]
    drawn = column(*[text[::-1] for text in second]) + column(*[t[::-1] for t in first], x=280)
    assert read(pdf(drawn, producer=producer)).text == " ".join(first + second)


@pytest.mark.parametrize("producer", ["", "LibreOffice 7.4"])
@pytest.mark.parametrize(
    ("word", "shown", "typed"),
    [
        ("בשנים", "5–3", "3–5"),
        ("בשנים", "1990-1995", "1990-1995"),
        ("בשנים", "20%", "20%"),
        ("سنوات", "1995-1990", "1990-1995"),
        ("سنوات", "12/05/2020", "12/05/2020"),
    ],
)
def test_right_to_left_numbers_read_as_typed(word, shown, typed, producer):
    drawn = [line(f"{word[::-1]} {shown} {word[::-1]}")]
    assert read(pdf(drawn, producer=producer)).text == f"{word} {typed} {word}"


def test_scanned_pages_among_typed_ones_are_named():
    with pytest.warns(SkippedPagesWarning, match="a.pdf: skipped pages 2-3, 6,"):
        document = read(pdf(column(*LEFT), None, None, column(*RIGHT), [], None), name="a.pdf")
    assert "hard work" in document.text


def test_signs_drawn_after_their_line_return_to_their_place():
    drawn = [line("הנמל"[::-1], 117), line("נסגר היום"[::-1], 67.5), line(" :", 108)]
    assert read(pdf(drawn, producer="LibreOffice 7.4")).text == "הנמל: נסגר היום"


def test_a_file_with_a_wrong_index_is_still_read():
    data = pdf(column(*LEFT, *RIGHT))
    assert read(data[:9] + b"% a line that shifts every object\n" + data[9:]).text == WHOLE


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(None, None), "scan"),
        (pdf(column("A typed cover."), *[None] * 9), "scan"),
        (pdf([]), "no text"),
        (pdf(column(*LEFT), trailer=LOCK), "encrypted"),
        (pdf(column(*LEFT))[:300], "damaged"),
        (pdf(column("\ue001\ue002\ue003")), "fonts"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


def test_a_page_that_expands_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(pdfium, "MAX_STREAM", 1_000_000)
    with pytest.raises(InputError, match="limit of 1 MB"):
        read(pdf([], padding=b" " * 2_000_000))


def test_threads_can_read_at_once():
    data = pdf(column(*LEFT), [], column(*RIGHT))
    with ThreadPoolExecutor(8) as threads:
        assert {document.text for document in threads.map(read, [data] * 100)} == {WHOLE}


PLACES = st.tuples(st.integers(0, 500), st.integers(0, 58), st.sampled_from([6, 10, 10, 24]))


@given(st.lists(PLACES, min_size=1, max_size=40, unique_by=lambda place: place[1]))
def test_no_layout_loses_or_repeats_a_line(places):
    words = [f"word{number}x" for number in range(len(places))]
    page = [
        line(f"{word} and a few more words", x, 40 + 12 * row, size)
        for word, (x, row, size) in zip(words, places, strict=True)
    ]
    text = read(pdf(page)).text
    assert [text.count(word) for word in words] == [1] * len(words)
