"""CSV as spreadsheets save it, and cells that are safe to hand back to them."""

import os
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TextIO

from anygist.errors import InputError
from anygist.readers.csv_syntax import NO_DELIMITER, Record, Syntax
from anygist.readers.encoding import encoding_of

_DELIMITERS = ",;\t|"
_SAMPLE_CHARS = 1 << 16
_SAMPLE_ROWS = 30
_EVIDENCE_BYTES = 1 << 20
_FORMULA = re.compile(r"[\t\r\n]|[\s\x00-\x1f\ufeff]*[-+=@＝＋－＠]")


class Block(NamedTuple):
    """A run of whole records."""

    place: int  # for `seek`
    text: str
    reached: float  # the share of the file that ends with it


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
        for place, text, _ in self.blocks(_SAMPLE_CHARS):
            yield from (row.cells for row in self.records(place, text) if _filled(row))

    def blocks(self, size: int) -> Iterator[Block]:
        """The whole file, about `size` characters at a time."""
        total = self.path.stat().st_size
        with _open(self.path, self.encoding) as file:
            place, text = 0, self.syntax.block(file, max(size, _SAMPLE_CHARS))
            while text:
                yield Block(place, text, os.lseek(file.fileno(), 0, os.SEEK_CUR) / total)
                place, text = file.tell(), self.syntax.block(file, size)

    def block_at(self, place: int, length: int) -> str:
        with _open(self.path, self.encoding) as file:
            file.seek(place)
            return file.read(length)

    def records(self, place: int, block: str) -> Iterator[Record]:
        """The records of a block that lie below the header."""
        return islice(self.syntax.records(block), 0 if place else len(self.top), None)


def open_csv(path: str | PathLike[str], *, naming: Collection[str] = ()) -> Csv:
    """The layout of a CSV file. Its header may lie below a title if it has a column of `naming`."""
    path = Path(path)
    try:
        encoding = _encoding(path)
    except InputError as error:
        raise InputError(f"cannot read {path} as CSV: {error}") from None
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


def _encoding(path: Path) -> str:
    """Judged by the top of the file and the first lines, however far down, that are not ASCII."""
    with path.open("rb") as file:
        evidence = file.read(_SAMPLE_CHARS) + file.readline(_EVIDENCE_BYTES)
        while len(evidence) < _EVIDENCE_BYTES and (data := file.read(_EVIDENCE_BYTES)):
            if not (data := data + file.readline(_EVIDENCE_BYTES)).isascii():
                evidence += b"".join(line for line in data.splitlines(True) if not line.isascii())
    telling = [line for line in evidence.splitlines(True) if not line.isascii()]
    sound = [line for line in telling if line.decode(errors="ignore").encode() == line]
    if 2 * len(sound) > len(telling):  # a few damaged rows must not garble the others
        evidence = b"".join(sound)
    encoding = encoding_of(evidence)
    # Plain ASCII is reported as a Windows code page, but a copy of it needs no byte order mark.
    return "utf-8" if evidence.isascii() and encoding == "Windows-1252" else encoding


def _open(path: Path, encoding: str) -> TextIO:
    # A byte that the encoding lacks is kept in sight, as \xe9.
    return path.open(encoding=encoding, errors="backslashreplace", newline="")
