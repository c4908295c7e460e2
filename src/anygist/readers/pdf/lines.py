"""Runs into rows, which cross the page, and a column's rows into lines of text."""

from dataclasses import dataclass
from operator import attrgetter

from anygist.readers.apparatus import is_note_mark, raised, without_note_marks
from anygist.readers.blocks import CELLS, styled
from anygist.readers.pdf.runs import Run
from anygist.readers.pdf.scripts import in_reading_order, is_right_to_left, ranges_as_typed

Row = list[Run]

_LEFT, _Y = attrgetter("left"), attrgetter("y")


@dataclass(slots=True)
class Line:
    text: str  # with emphasis marked
    bare: str
    start: float  # in the direction of reading, so negative on a right-to-left page
    end: float
    y: float
    size: float
    page: int
    bold: bool
    tabular: bool  # it is code, or a row of cells


def rows_of(runs: list[Run], em: float) -> list[Row]:
    """Runs that share a baseline, from the top of the page, each row from the left."""
    # A drop capital stands on the last line beside it, but belongs to the first.
    for run in [run for run in runs if run.size > 2 * em and len(run.text.strip()) == 1][:20]:
        if run.text.isupper() and (beside := [other for other in runs if _is_beside(run, other)]):
            first = max(beside, key=_Y)
            run.y, run.size, run.right, run.bold = first.y, first.size, first.left, False
    rows: list[Row] = []
    floor = float("inf")
    for run in sorted(runs, key=_Y, reverse=True):
        if run.y < floor:
            floor = run.y - 0.5 * min(em, 1.5 * run.size)
            rows.append([run])
        else:
            rows[-1].append(run)
    for row in rows:
        row.sort(key=_LEFT)
    return rows


def _is_beside(capital: Run, run: Run) -> bool:
    near = abs(run.left - capital.right) < run.size < capital.size / 2
    return near and 0 <= run.y - capital.y < 0.8 * capital.size


def lines_of(column: list[Row], page: int, leftward: bool) -> list[Line]:
    rows = column[:1]
    for row in column[1:]:
        # A neighbouring column's baselines can part a superscript from its own row.
        if rows[-1][0].y - row[0].y < 0.6 * row[0].size:
            rows[-1] = sorted(rows[-1] + row, key=_LEFT)
        else:
            rows.append(row)
    return [_line(row, page, leftward) for row in rows]


def _line(row: Row, page: int, leftward: bool) -> Line:
    main = row[0]
    left, right, bold, code = main.left, main.right, main.bold, main.fixed_pitch
    if len(row) == 1:
        bare = main.text.strip()
        text = styled(bare, bold, main.italic) if bold or main.italic else bare
    else:
        for run in row:
            # Small capitals and superscripts do not set the line's size, nor does a lone symbol.
            if (len(run.text) > 2, run.size) > (len(main.text) > 2, main.size):
                main = run
            right, code = max(right, run.right), code and run.fixed_pitch
            bold = bold and (run.bold or len(run.text) < 2)
        text, bare = _join(row, main, leftward)
    if bare[-1] in "⁰¹²³⁴⁵⁶⁷⁸⁹]":
        bare = without_note_marks(bare) or bare
    if leftward and is_right_to_left(bare, 0.1):
        text = ranges_as_typed(text)
    start, end = (-right, -left) if leftward else (left, right)
    # A run that only opens in a fixed-pitch font is narrower than code would be.
    code = code and bare.isascii() and right - left > 0.48 * main.size * len(bare)
    return Line(text, bare, start, end, main.y, main.size, page, bold, code)


def _join(row: Row, main: Run, leftward: bool) -> tuple[str, str]:
    """A row's text with and without emphasis. Wide gaps part it into cells."""
    whole, size = "".join([run.text for run in row]), main.size
    # A note mark that was drawn apart from its line lies on top of the run around it.
    row = [
        run
        for before, run in zip(row[:1] + row, row, strict=False)
        if not (run.right < before.right and run.size < 0.85 * size and is_note_mark(run.text))
    ]
    if not whole.isascii() and is_right_to_left(whole, 0.1 if leftward else 0.5):
        row = in_reading_order(row)
    previous = row[0]
    marked, plain = [styled(previous.text, previous.bold, previous.italic)], [previous.text]
    for run in row[1:]:
        text, gap = run.text, max(run.left - previous.right, previous.left - run.right)
        if gap < 0 and text == previous.text and abs(run.left - previous.left) < 0.1 * size:
            continue  # printed twice, to look bold
        space = " " if gap > (0.15 if text < "\u2e80" else 0.6) * size else ""
        # The gap after a bullet or a short number is no cell border.
        if gap > 2 * size and (len(plain) > 1 or len(previous.text.strip()) > 4):
            space = CELLS
        elif run.size < 0.85 * size and run.y > main.y + 0.15 * size and len(text) < 16:
            text = "" if is_note_mark(text) and not text.strip().isalnum() else raised(text)
            marked[-1], plain[-1], space = marked[-1].rstrip(), plain[-1].rstrip(), ""
        marked += space, styled(text, run.bold, run.italic)
        plain += space, text
        previous = run
    return "".join(marked).strip(), "".join(plain).strip()
