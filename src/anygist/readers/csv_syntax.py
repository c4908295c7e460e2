"""The grammar of CSV.

The csv module lets one stray quotation mark swallow the rows after it, and cannot find where rows
end without building every cell. Here a cell is quoted only if its closing mark ends the cell.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple, TextIO

from anygist.text.document import MAX_CHARS

NO_DELIMITER = "\n"  # in a table of one column, commas are text

_INSIDE = '[^"]*+(?:""[^"]*+)*+'
_STILL_INSIDE = re.compile(_INSIDE).fullmatch
_LONGEST_CELL = 2 * MAX_CHARS  # a quotation mark that is open for longer is a stray one


class Record(NamedTuple):
    cells: list[str]
    typed: list[str]  # the cells as they stand in the file
    stray_quote: bool  # whether a cell opens with a quotation mark and is not a quoted cell


class Syntax:
    def __init__(self, delimiter: str) -> None:
        self.delimiter = delimiter
        ends = re.escape(delimiter) + r"\r\n"
        quoted = f' *+"({_INSIDE})" *+(?![^{ends}])'
        self._cell = re.compile(f"({quoted}|[^{ends}]*+)(\r\n|[{ends}]|\\Z)")
        # A cell that is still open where the text ends stops this pattern.
        self._closed = re.compile(f'(?:{quoted}|(?! *+"{_INSIDE}\\Z)[^{ends}]++|[{ends}])*+')

    def records(self, text: str) -> Iterator[Record]:
        cells, typed, stray_quote = list[str](), list[str](), False
        for cell in self._cell.finditer(text):
            whole, inside, end = cell.groups()
            if not (whole or end or cells):
                return
            typed.append(whole)
            cells.append(whole if inside is None else inside.replace('""', '"'))
            stray_quote |= inside is None and whole.lstrip(" ").startswith('"')
            if end != self.delimiter or end == NO_DELIMITER:
                yield Record(cells, typed, stray_quote)
                cells, typed, stray_quote = [], [], False

    def block(self, file: TextIO, size: int) -> str:
        """The next `size` characters, and as many more as complete the last record."""
        text, closed = file.read(size) + file.readline(), 0
        while (closed := self._closed.match(text, closed).end()) < len(text):  # type: ignore[union-attr]
            lines, length = [], 0
            while length < _LONGEST_CELL and (line := file.readline()):
                lines.append(line)
                length += len(line)
                if not _STILL_INSIDE(line):
                    break
            text += "".join(lines)
            if not lines or length >= _LONGEST_CELL:
                break
        return text


def quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if cell else ""
