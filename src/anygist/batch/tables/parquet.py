"""Parquet. Rows stay in Arrow, so their types and the file's metadata are kept."""

import base64
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, time
from functools import lru_cache, partial
from itertools import groupby, repeat
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from anygist.batch.arrow import Batch, cells_of, extended, strings
from anygist.batch.columns import Added, distinct, find_column
from anygist.batch.outcomes import Outcome
from anygist.batch.tables.base import (
    PART_BYTES,
    PIECE_BYTES,
    Piece,
    Rows,
    Table,
    Writer,
    as_text,
    gathered,
)
from anygist.errors import InputError

_FEWEST_GROUPS = 16  # for whole row groups to keep the workers busy
_MOST_ROWS = 1024  # at once, since repeated values are far larger in memory than on the disk
_MOST_CATEGORIES = 1024
_TYPES = {bool: pa.bool_(), int: pa.int64(), float: pa.float64()}


@dataclass
class ArrowRows(Rows):
    batch: Batch

    def column(self, name: str) -> list[Any]:
        return cells_of(self.batch[name])

    def plain(self) -> list[dict[str, Any]]:
        # Python's own times would drop nanoseconds.
        columns = [
            column.cast(pa.string()) if pa.types.is_timestamp(column.type) else column
            for column in self.batch.columns
        ]
        names = distinct(self.batch.schema.names)
        rows = zip(*map(cells_of, columns), strict=True)
        return [dict(zip(names, map(_plain, row), strict=True)) for row in rows]


class Input(Table):
    def _open(self, wanted: list[str], every_column: bool) -> dict[str, type]:
        with _reading(self.path), pq.ParquetFile(self.path) as file:
            self.schema, self.metadata = file.schema_arrow, file.metadata
        return dict.fromkeys(distinct(self.schema.names), str)

    def pieces(self) -> Iterator[Piece]:
        done, total = 0, self.metadata.num_rows
        groups = [self.metadata.row_group(at) for at in range(self.metadata.num_row_groups)]
        for large, run in groupby(
            enumerate(groups), lambda pair: pair[1].num_rows * _FEWEST_GROUPS > total
        ):
            sized = [(at, group.total_byte_size) for at, group in run]
            if large:
                # A row group can only be read from its start, so the parent deals this one out.
                for batch in _batches(self.path, self._stamp, [at for at, _ in sized]):
                    done += len(batch)
                    yield Piece(partial(_rows, batch), batch.nbytes, done / total)
                continue
            for numbers in gathered(sized, repeat(PIECE_BYTES)):
                done += sum(groups[at].num_rows for at in numbers)
                size = sum(groups[at].total_byte_size for at in numbers)
                yield Piece(
                    partial(_read, self.path, self._stamp, numbers), size, done / (total or 1)
                )

    def _find(self, name: str) -> str:
        return find_column(name, self.schema.names)


class Output(Writer):
    """The log holds Arrow streams, since a Parquet file cannot be added to after a crash."""

    def __init__(self, table: Table, added: Added, out: Path) -> None:
        super().__init__(table, added, out)
        self._compression = "snappy"
        if isinstance(table, Input):
            empty = pa.Table.from_batches([], table.schema)
            if table.metadata.num_row_groups:
                codec = table.metadata.row_group(0).column(0).compression
                self._compression = {"UNCOMPRESSED": "none", "UNKNOWN": "snappy"}.get(codec, codec)
        else:
            empty = self._converted([])
        self._schema = extended(empty, added, []).schema
        self._prose = {table.column, added.summary}

    def encode(self, rows: Rows, outcomes: Sequence[Outcome]) -> bytes:
        batch = rows.batch if isinstance(rows, ArrowRows) else self._converted(rows.plain())
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, self._schema) as stream:
            stream.write(extended(batch, self.added, outcomes))
        return sink.getvalue()

    def assemble(self, log: Path, lengths: Iterator[int], scratch: Path) -> Path:
        result = scratch / "result"
        # Statistics and dictionaries of whole texts cost time and memory, and help no query.
        others = [name for name in self._schema.names if name not in self._prose]
        options = {"write_statistics": others, "use_dictionary": others}
        with pq.ParquetWriter(
            result, self._schema, compression=self._compression, **options
        ) as file:
            sized = ((table, table.nbytes) for table in _streams(log, lengths))
            for tables in gathered(sized, repeat(PART_BYTES)):
                file.write_table(pa.concat_tables(tables))
        return result

    def _converted(self, records: list[dict[str, Any]]) -> Batch:
        columns = {}
        for name, kind in self.columns.items():
            values = [record.get(name) for record in records]
            columns[name] = (
                strings(list(map(as_text, values)))
                if kind is str
                else pa.array(values, _TYPES[kind])
            )
        return pa.table(columns)


def _streams(log: Path, lengths: Iterator[int]) -> Iterator[Batch]:
    with pa.OSFile(str(log)) as file:
        for length in lengths:
            while file.tell() < length:
                yield pa.ipc.open_stream(file).read_all()


def _read(path: Path, stamp: object, groups: list[int]) -> Iterator[Rows]:
    for batch in _batches(path, stamp, groups):
        yield from _rows(batch)


def _rows(batch: Batch) -> Iterator[Rows]:
    yield ArrowRows([], [None] * len(batch), batch)


def _batches(path: Path, stamp: object, groups: list[int]) -> Iterator[Batch]:
    with _reading(path):
        metadata = _metadata(path, stamp)
        options = {"metadata": metadata, "buffer_size": PIECE_BYTES, "pre_buffer": False}
        with pq.ParquetFile(path, **options) as file:
            batches = (batch for number in groups for batch in _streamed(file, number))
            for run in gathered(((batch, batch.nbytes) for batch in batches), repeat(PIECE_BYTES)):
                yield pa.Table.from_batches(run)


def _streamed(file: Any, number: int) -> Iterator[Batch]:
    group = file.metadata.row_group(number)
    rows = min(1 + group.num_rows * PIECE_BYTES // (group.total_byte_size or 1), _MOST_ROWS)
    for batch in file.iter_batches(rows, [number], use_threads=False):
        yield pa.RecordBatch.from_arrays(list(map(_pruned, batch.columns)), schema=batch.schema)


def _pruned(column: Any) -> Any:
    """Without the unused entries of a long dictionary, which every batch would carry along."""
    unordered = pa.types.is_dictionary(column.type) and not column.type.ordered
    if unordered and len(column.dictionary) > _MOST_CATEGORIES:
        return column.dictionary_decode().dictionary_encode().cast(column.type)
    return column


@lru_cache(maxsize=1)
def _metadata(path: Path, stamp: object) -> Any:
    return pq.read_metadata(path)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"cannot read {path} as Parquet: {error}") from None


def _plain(value: Any) -> Any:
    match value:
        case dict():
            return {key: _plain(inner) for key, inner in value.items()}
        case list() | tuple():
            return list(map(_plain, value))
        case bytes():
            return base64.b64encode(value).decode()
        case date() | time():
            return value.isoformat()
        case float() if not math.isfinite(value):
            return str(value)
    return value
