"""What every format provides. The parent cuts a table into pieces; workers read and write them."""

import json
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeVar

from anygist.batch.columns import Added, find_column
from anygist.batch.fingerprint import file_digest
from anygist.batch.outcomes import Outcome
from anygist.errors import InputError

Item = TypeVar("Item")

# Saved progress counts parts, so a change to these sizes needs a new progress.FORMAT.
PIECE_BYTES = 1 << 18  # what a worker holds at once
PART_BYTES = 1 << 22  # what it is handed at once

to_json = json.JSONEncoder(ensure_ascii=False, default=str).encode


@dataclass
class Rows:
    records: list[dict[str, Any]]
    faults: list[str | None]  # why a row could not be read

    def column(self, name: str) -> list[Any]:
        return [record.get(name) for record in self.records]

    def plain(self) -> list[dict[str, Any]]:
        """The rows as values that any format can write."""
        return self.records


class Piece(NamedTuple):
    read: Callable[[], Iterable[Rows]]  # called by a worker
    size: int  # roughly, in bytes
    reached: float  # the share of the table that ends with this piece


class Table(ABC):
    def __init__(
        self, path: Path, column: str, query_column: str | None, every_column: bool
    ) -> None:
        self.path = path
        self._stamp = self._stamped()
        wanted = [name for name in (column, query_column) if name is not None]
        self.columns = self._open(wanted, every_column)
        self.column = self._find(column)
        self.query_column = None if query_column is None else self._find(query_column)

    @abstractmethod
    def _open(self, wanted: list[str], every_column: bool) -> dict[str, type]:
        """Each column, with its type in another format: bool, int, float, or str for the rest."""

    @abstractmethod
    def pieces(self) -> Iterator[Piece]:
        """The same pieces on every run, whatever the number of workers."""

    def digest(self) -> str:
        return file_digest(self.path)

    def check_unchanged(self) -> None:
        if self._stamped() != self._stamp:
            raise InputError(f"{self.path} changed during the run")

    def _stamped(self) -> object:
        status = self.path.stat()
        return status.st_size, status.st_mtime_ns

    def _find(self, name: str) -> str:
        return find_column(name, self.columns)


class Writer(ABC):
    """Rows into bytes, which are joined in order in a log."""

    fixed_columns: ClassVar[bool] = True
    head = b""

    def __init__(self, table: Table, added: Added, out: Path) -> None:
        self.columns, self.added = table.columns, added

    @abstractmethod
    def encode(self, rows: Rows, outcomes: Sequence[Outcome]) -> bytes: ...

    def faults(self, rows: Rows) -> list[str | None]:
        """Why a row cannot be given a summary."""
        return rows.faults

    def assemble(self, log: Path, lengths: Iterator[int], scratch: Path) -> Path:
        """The finished file, from a log that grows through these lengths."""
        deque(lengths, maxlen=0)
        return log


def as_text(value: Any) -> str | None:
    if isinstance(value, bool | list | dict):
        return to_json(value)
    return None if value is None else str(value)


def gathered(sized: Iterable[tuple[Item, int]], sizes: Iterator[int]) -> Iterator[list[Item]]:
    """Runs of items, each just reaching the next of the sizes."""
    run, room = [], next(sizes)
    for item, size in sized:
        run.append(item)
        if (room := room - size) <= 0:
            yield run
            run, room = [], next(sizes)
    if run:
        yield run


def part_sizes() -> Iterator[int]:
    """Small at first, so that a small table keeps several workers busy too."""
    size = PIECE_BYTES // 4
    while True:
        yield size
        size = min(size * 5 // 4, PART_BYTES)
