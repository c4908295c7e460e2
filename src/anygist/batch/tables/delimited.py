"""CSV. A row is copied as it was typed, and our cells go after it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Number
from pathlib import Path
from typing import Any

from anygist.batch.columns import Added, distinct, find_column
from anygist.batch.outcomes import Outcome, utf8
from anygist.batch.tables.base import PIECE_BYTES, Piece, Rows, Table, Writer, as_text
from anygist.readers.csv_syntax import Record, quoted
from anygist.readers.spreadsheet import Csv, inert_cell, open_csv

_MARK = "\ufeff"  # without it, Excel reads UTF-8 as a legacy encoding


@dataclass
class TypedRows(Rows):
    typed: list[Record]


class Input(Table):
    def _open(self, wanted: list[str], every_column: bool) -> dict[str, type]:
        self.csv = open_csv(self.path, naming=wanted[:1])
        return dict.fromkeys(distinct(self.csv.header), str)

    def pieces(self) -> Iterator[Piece]:
        names = list(self.columns)
        for place, text, reached in self.csv.blocks(PIECE_BYTES):
            yield Piece(partial(_read, self.csv, names, place, len(text)), len(text), reached)

    def _find(self, name: str) -> str:
        return find_column(name, self.csv.header)


class Output(Writer):
    def __init__(self, table: Table, added: Added, out: Path) -> None:
        super().__init__(table, added, out)
        self._delimiter = "\t" if out.suffix.lower() == ".tsv" else ","
        self._newline, mark, top = "\r\n", _MARK, [list(map(_cell, table.columns))]
        if isinstance(table, Input):
            csv = table.csv
            if out.suffix.lower() == table.path.suffix.lower() and len(csv.header) > 1:
                self._delimiter = csv.syntax.delimiter
            self._as_typed = self._delimiter == csv.syntax.delimiter
            self._newline = csv.newline
            mark = "" if csv.encoding == "utf-8" else _MARK
            top = [self._copied(row) for row in csv.top]
            if not self._as_typed and top[0][0].startswith('"sep='):
                del top[0]
        top[-1] += map(_cell, added)
        self.head = utf8(mark) + self._lines(top)

    def encode(self, rows: Rows, outcomes: Sequence[Outcome]) -> bytes:
        width = len(self.columns)
        if isinstance(rows, TypedRows):
            theirs = [(self._copied(row) + [""] * width)[:width] for row in rows.typed]
        else:
            theirs = [[_cell(row.get(name)) for name in self.columns] for row in rows.plain()]
        return self._lines(
            [*cells, *map(_cell, outcome)] for cells, outcome in zip(theirs, outcomes, strict=True)
        )

    def _copied(self, row: Record) -> list[str]:
        as_typed = self._as_typed and not row.stray_quote
        return list(row.typed if as_typed else map(quoted, row.cells))

    def _lines(self, rows: Iterable[list[str]]) -> bytes:
        return b"".join([utf8(self._delimiter.join(cells) + self._newline) for cells in rows])


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return quoted(inert_cell(value))
    text = as_text(value) or ""
    return text if isinstance(value, Number) else quoted(text)


def _read(csv: Csv, names: list[str], place: int, length: int) -> Iterator[Rows]:
    typed = [row for row in csv.records(place, csv.block_at(place, length)) if not _blank_line(row)]
    records = [dict(zip(names, row.cells, strict=False)) for row in typed]
    yield TypedRows(records, [_fault(row, csv) for row in typed], typed)


def _blank_line(row: Record) -> bool:
    return len(row.typed) == 1 and not row.typed[0].strip()


def _fault(row: Record, csv: Csv) -> str | None:
    width = len(csv.header)
    if any(map(str.strip, row.cells[width:])):
        rest = csv.syntax.delimiter.join(row.typed[width:])
        return f"the row has {len(row.cells)} cells and the header {width}; the rest are: {rest}"
    if row.stray_quote and any(cell[:1] == '"' and cell.count('"') % 2 for cell in row.typed):
        return "a cell's quotation mark is never closed"
    return None
