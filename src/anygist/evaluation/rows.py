"""The rows of a JSON Lines, JSON, CSV or Parquet file."""

import json
import re
from collections.abc import Collection, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from anygist.errors import InputError, needs_extra
from anygist.readers import MAX_BYTES, decode
from anygist.readers.spreadsheet import open_csv

Row = list[tuple[str, Any]]  # not a dict, since a spreadsheet's columns may share a name

_SPACE = re.compile(r"[\s\ufeff]*")


def read_rows(path: Path, naming: Collection[str]) -> Iterator[Row]:
    """`naming` holds column names by which to tell a CSV file's header from its title."""
    _check_size(path)
    suffix = path.suffix.lower()
    if suffix in (".csv", ".tsv"):
        return _csv_rows(path, naming)
    if suffix in (".parquet", ".pq"):
        return _parquet_rows(path)
    text = text_in(path)
    if "json" not in suffix and not text.lstrip().startswith(("{", "[")):
        raise InputError("expected JSON Lines, a folder, or a file named .csv, .tsv or .parquet")
    return _json_rows(text)


def text_in(path: Path) -> str:
    _check_size(path)
    return decode(path.read_bytes())


def _check_size(path: Path) -> None:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"it is larger than the limit of {MAX_BYTES // 10**6} MB")


def _csv_rows(path: Path, naming: Collection[str]) -> Iterator[Row]:
    table = open_csv(path, naming=naming)
    for number, cells in enumerate(table.rows(), 1):
        if any(cell.strip() for cell in cells[len(table.header) :]):
            raise InputError(f"record {number} has more cells than the header; is a quote missing?")
        if cells != table.header:  # which comes again where files were joined
            yield list(zip_longest(table.header, cells, fillvalue=""))


def _parquet_rows(path: Path) -> Iterator[Row]:
    with needs_extra("tables"):
        import pyarrow
        import pyarrow.parquet
    try:
        for batch in pyarrow.parquet.ParquetFile(path).iter_batches(1000):
            yield from (list(row.items()) for row in batch.to_pylist())
    except pyarrow.ArrowException as error:
        raise InputError(str(error)) from error


def _json_rows(text: str) -> Iterator[Row]:
    """Objects one after another, however they are spread over lines, or an array of them."""
    decoder, end = json.JSONDecoder(strict=False), 0
    while (start := _SPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            raise InputError(f"it is not valid JSON: {error}") from error
        for item in value if isinstance(value, list) else [value]:
            if not isinstance(item, dict):
                line = text.count("\n", 0, start) + 1
                raise InputError(f"line {line} should hold an object, not {item!r:.40}")
            yield list(item.items())
