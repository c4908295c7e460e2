"""Runs into rows, which cross the page, and a column's rows into lines of text."""

from dataclasses import dataclass
from operator import attrgetter

from anygist.readers.apparatus import is_note_mark, raised, without_note_marks
from anygist.readers.blocks import CELLS, styled
from anygist.readers.pdf.runs import Run
from anygist.readers.pdf.scripts import in_reading_order, is_right_to_left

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
    tabular: bool  # cells or code


def rows_of(runs: list[Run], em: float) -> list[Row]:
    """Runs that share a baseline, from the top of the page, each row from the left."""
    for run in runs:
        # A drop capital stands on the last line beside it, but belongs to the first.
        if run.size > 2 * em and len(run.text.strip()) == 1 and run.text.isupper():
            beside = [other for other in runs[:2000] if _is_beside(run, other)]
            if beside:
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


def line_of(row: Row, page: int, leftward: bool) -> Line:
    main = row[0]
    left, right = main.left, main.right
    if len(row) == 1:
        bare = main.text.strip()
        text, bold, cells = styled(bare, main.bold, main.italic), main.bold, False
    else:
        main, right = max(row, key=lambda run: len(run.text)), max([run.right for run in row])
        text, bare, cells = _join(row, main.size, leftward)
        bold = all(run.bold or run.raised for run in row)
    code = main.fixed_pitch and bare.isascii() and all(run.fixed_pitch for run in row)
    start, end = (-right, -left) if leftward else (left, right)
    if bare[-1:] in "⁰¹²³⁴⁵⁶⁷⁸⁹]":
        bare = without_note_marks(bare)
    return Line(text, bare or " ", start, end, main.y, main.size, page, bold, cells or code)


def _join(row: Row, size: float, leftward: bool) -> tuple[str, str, bool]:
    """A row's text with and without emphasis, and whether gaps part it into cells."""
    if leftward or not all(run.text < "\u0590" for run in row):
        whole = "".join([run.text for run in row])
        row = in_reading_order(row) if is_right_to_left(whole, 0.1 if leftward else 0.5) else row
    gaps = [max(b.left - a.right, a.left - b.right) for a, b in zip(row, row[1:], strict=False)]
    # A justified line has wide gaps too, but all alike and between single words.
    loose = len(gaps) > 1 and max(gaps) < min(min(gaps) + 0.5 * size, 3 * size)
    marked, plain, cells = [], [], False
    previous = None
    for run, gap in zip(row, [0.0, *gaps], strict=True):
        text = run.text
        if previous is None:
            space = ""
        elif run.text == previous.text and abs(run.left - previous.left) < 0.1 * size:
            continue  # printed twice, to look bold
        elif gap > 2 * size and not loose and (len(plain) > 2 or len(previous.text.strip()) > 4):
            space, cells = CELLS, True
        else:
            space = " " if gap > (0.15 if text < "\u2e80" else 0.6) * size else ""
        if run.raised:
            if plain and (is_note_mark(text) and not text.strip().isalnum()):
                continue
            text = raised(text)
        marked += space, styled(text, run.bold, run.italic)
        plain += space, text
        previous = run
    return "".join(marked).strip(), "".join(plain).strip(), cells
