"""Runs made afresh from single glyphs, by where they stand and not the order they were drawn in."""

import unicodedata
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter

from anygist.readers.pdf.runs import Run
from anygist.readers.pdf.scripts import in_reading_order, is_right_to_left

_LEFT = attrgetter("left")
_LAM = "\u0644"


def reset(glyphs: list[Run], styles: list[Run]) -> list[Run]:
    """The glyphs joined into runs, with the emphasis of the `styles` that they lie in."""
    rows: defaultdict[int, list[Run]] = defaultdict(list)
    marks = []
    for glyph in glyphs:
        if glyph.text and unicodedata.category(glyph.text) == "Mn":
            marks.append(glyph)
        elif (row := rows[round(glyph.y)]) and row[-1].left == glyph.left and row[-1].text != " ":
            # A ligature. Arabic ones open with lam, though PDFium may give them backward.
            letters = row[-1].text, glyph.text
            row[-1].text = "".join(letters[::-1] if glyph.text == _LAM else letters)
        else:
            row.append(glyph)
    for row in rows.values():
        row.sort(key=lambda glyph: glyph.left + glyph.right)
    # Vowels go before tones.
    for mark in sorted(marks, key=attrgetter("text")):
        _attach(mark, rows)
    bold = {round(run.y): run for run in styles if run.bold}
    runs = [run for row in rows.values() for run in _runs(row) if run.text.strip()]
    for run in runs:
        style = bold.get(round(run.y))
        run.bold = style is not None and style.left - 5 < run.left < run.right < style.right + 5
    return runs


def _attach(mark: Run, rows: dict[int, list[Run]]) -> None:
    """Put a mark after the letter that it stands over or under."""
    x, y, reach = (mark.left + mark.right) / 2, round(mark.y), min(round(mark.size), 40)
    letters = []
    for row in filter(None, map(rows.get, range(y - reach, y + reach))):
        index = bisect(row, x, key=_LEFT)
        letters += [glyph for glyph in row[max(index - 2, 0) : index + 1] if glyph.text.strip()]

    def distance(glyph: Run) -> float:
        return 3 * max(glyph.left - x, x - glyph.right, 0) + abs(glyph.y - mark.y)

    if letters:
        min(letters, key=distance).text += mark.text


def _runs(row: list[Run]) -> Iterator[Run]:
    first, size = 0, max([glyph.size for glyph in row], default=0)
    for last, glyph in enumerate(row, 1):
        if last == len(row) or row[last].left - glyph.right > 0.9 * size:
            part = row[first:last]
            run = replace(part[0], right=glyph.right, size=max([glyph.size for glyph in part]))
            if is_right_to_left("".join([glyph.text for glyph in part]), 0.1):
                part = in_reading_order(part)
            # PDFium gives a character beyond U+FFFF as two halves.
            halves = "".join([glyph.text for glyph in part]).encode("utf-16", "surrogatepass")
            run.text = halves.decode("utf-16", "replace")
            yield run
            first = last
