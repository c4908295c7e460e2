"""CSV as spreadsheets save it, and cells that are safe to hand back to them."""

import io
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TextIO

from anygist.errors import InputError
from anygist.readers.csv_syntax import NO_DELIMITER, Record, Syntax
from anygist.readers.encoding import decode

_DELIMITERS = ",;\t|"
_SAMPLE_CHARS = 1 << 16
_SAMPLE_ROWS = 30
_FORMULA = re.compile(r"[\t\r\n]|[\s\x00-\x1f\ufeff]*[-+=@＝＋－＠]")


@dataclass(frozen=True)
class Csv:
    """A file's layout. It holds nothing open: each pass over the rows opens the file anew."""

    path: Path
    encoding: str
    syntax: Syntax
    header: list[str]
    top: tuple[Record, ...]  # any title rows, then the header
    newline: str

    def rows(self) -> Iterator[list[str]]:
        """The cells of each row that has any. Rows may be longer or shorter than the header."""
        for place, text in self.blocks(_SAMPLE_CHARS):
            yield from (row.cells for row in self.records(place, text) if _filled(row))

    def blocks(self, size: int) -> Iterator[tuple[int, str]]:
        """Whole records, about `size` characters at a time, each run with its place in the file."""
        with self._open() as file:
            place, text = 0, self.syntax.block(file, max(size, _SAMPLE_CHARS))
            while text:
                yield place, text
                place, text = file.tell(), self.syntax.block(file, size)

    def block_at(self, place: int, length: int) -> str:
        with self._open() as file:
            file.seek(place)
            return file.read(length)

    def records(self, place: int, block: str) -> Iterator[Record]:
        """The records of a block that lie below the header."""
        return islice(self.syntax.records(block), 0 if place else len(self.top), None)

    def _open(self) -> TextIO:
        return _open(self.path, self.encoding)


def open_csv(path: str | PathLike[str], *, naming: Collection[str] = ()) -> Csv:
    """The layout of a CSV file. Its header may lie below a title if it has a column of `naming`."""
    path = Path(path)
    encoding = "utf-8"
    with _open(path, encoding) as file:
        sample = file.read(_SAMPLE_CHARS)
    declared = re.match(r"sep=([^\r\n])\s", sample)
    layouts = []
    for delimiter in declared[1] if declared else _DELIMITERS:
        syntax = Syntax(delimiter)
        rows = list(islice(syntax.records(sample), _SAMPLE_ROWS))
        named, at = _header_among(rows, naming, first=1 if declared else 0)
        if at is not None:
            width = len(rows[at].cells)
            agreeing = sum(len(row.cells) == width > 1 for row in rows[at:])
            newline = "\r\n" if re.match(r"[^\n]*\r\n", sample) else "\n"
            layout = Csv(path, encoding, syntax, rows[at].cells, tuple(rows[: at + 1]), newline)
            layouts.append(((named, agreeing, width), layout))
    if not layouts:
        raise InputError(f"{path} is empty: its first row should name the columns")
    _, layout = max(layouts, key=lambda scored: scored[0])
    return layout if len(layout.header) > 1 else replace(layout, syntax=Syntax(NO_DELIMITER))


def inert_cell(text: str) -> str:
    """The text, after an apostrophe if a spreadsheet would otherwise run it as a formula."""
    return "'" + text if _FORMULA.match(text) else text


def loosely(name: str) -> str:
    """A column's name without the case and spaces that people vary."""
    return name.strip().casefold()


def _header_among(
    rows: list[Record], naming: Collection[str], first: int
) -> tuple[bool, int | None]:
    """Whether the header has a wanted name, and which row it is."""
    wanted = set(map(loosely, naming))
    filled = [at for at in range(first, len(rows)) if _filled(rows[at])]
    widest = 0
    for at in filled:
        # Titles are narrower than the header, or set apart from it.
        below_titles = _filled(rows[at]) > widest or at - 1 not in filled
        if below_titles and not wanted.isdisjoint(map(loosely, rows[at].cells)):
            return True, at
        widest = max(widest, _filled(rows[at]))
    return False, min(filled, default=None)


def _filled(row: Record) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def _open(path: Path, encoding: str) -> TextIO:
    return io.StringIO(decode(path.read_bytes()), newline="")
