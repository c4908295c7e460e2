"""JSON Lines. A line is copied byte for byte, and our keys go before its closing brace."""

import codecs
import json
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from anygist.batch.outcomes import Outcome, utf8
from anygist.batch.tables.base import PIECE_BYTES, Piece, Rows, Table, Writer, to_json
from anygist.errors import InputError

_FEWEST_SEEN, _MOST_SEEN = 200, 100_000  # rows, in search of the wanted columns
_MOST_COLUMNS = 10_000
_ONE_VALUE = re.compile(rb'[\x80-\xff\s]*(?:\[\s*\{|\{\s*\n\s*")')  # an array, or indented
_decode = json.JSONDecoder().decode


@dataclass
class Lines(Rows):
    lines: list[bytes]


class Input(Table):
    def _open(self, wanted: list[str], every_column: bool) -> dict[str, type]:
        with self.path.open("rb") as file:
            if _ONE_VALUE.match(file.read(PIECE_BYTES).replace(b"\0", b"")):
                raise InputError(
                    f"{self.path} is not JSON Lines, which has one whole object on each line; "
                    "an array can be converted with: jq -c '.[]'"
                )
        seen, kinds = 0, dict[str, set[str]]()
        for rows in (rows for piece in self.pieces() for rows in piece.read()):
            for record in rows.records:
                for key, value in record.items():
                    kinds.setdefault(key, set()).add(_kind(value))
            seen += len(rows.records)
            if every_column and len(kinds) > _MOST_COLUMNS:
                raise InputError(f"the rows have over {_MOST_COLUMNS:,} keys; write to .jsonl")
            enough = _FEWEST_SEEN if kinds.keys() >= set(wanted) else _MOST_SEEN
            if seen >= enough and not every_column:
                break
        if seen and not kinds:
            raise InputError(f"{self.path} is not JSON Lines: no line is a JSON object")
        return {key: _type(kinds[key]) for key in kinds} or dict.fromkeys(wanted, str)

    def pieces(self) -> Iterator[Piece]:
        size = self.path.stat().st_size
        with self.path.open("rb") as file:
            top = file.read(PIECE_BYTES)
            encoding = json.detect_encoding(top)
            if not encoding.startswith("utf-8") or (b"\r" in top and b"\n" not in top):
                yield from self._recoded(encoding, size)
                return
            start = 0
            while start < size:
                file.seek(start + PIECE_BYTES)
                file.readline()
                end = min(file.tell(), size)
                yield Piece(partial(_read, self.path, start, end), end - start, end / size)
                start = end

    def _recoded(self, encoding: str, size: int) -> Iterator[Piece]:
        """For lines that do not end in one line feed byte, as in the UTF-16 of PowerShell."""
        with self.path.open(encoding=encoding, errors="backslashreplace") as file:
            while data := (file.read(PIECE_BYTES) + file.readline()).encode():
                reached = os.lseek(file.fileno(), 0, os.SEEK_CUR) / size
                yield Piece(partial(_parse, data), len(data), reached)


class Output(Writer):
    fixed_columns = False

    def faults(self, rows: Rows) -> list[str | None]:
        added = set(self.added)
        clash = f"the row has its own key for {self.added.summary!r}; choose a name with --into"
        if not isinstance(rows, Lines):  # the only rows with keys that we may not have seen
            return rows.faults
        return [
            fault if record.keys().isdisjoint(added) else clash
            for record, fault in zip(rows.records, rows.faults, strict=True)
        ]

    def encode(self, rows: Rows, outcomes: Sequence[Outcome]) -> bytes:
        records = rows.plain()
        lines = rows.lines if isinstance(rows, Lines) else [utf8(to_json(row)) for row in records]
        pieces: list[bytes] = []
        for line, record, outcome in zip(lines, records, outcomes, strict=True):
            ours = {
                key: value
                for key, value in zip(self.added, outcome, strict=True)
                if key not in record
            }
            if not record:
                pieces += utf8(to_json(ours)), b"\n"
            else:
                pieces += line[:-1], b", " if ours else b"", utf8(to_json(ours)[1:]), b"\n"
        return b"".join(pieces)


def _read(path: Path, start: int, end: int) -> Iterator[Rows]:
    with path.open("rb") as file:
        file.seek(start)
        data = file.read(end - start)
    return _parse(data)


def _parse(data: bytes) -> Iterator[Rows]:
    rows = Lines([], [], [])
    # Files that were joined have a byte order mark on later lines too.
    lines = (line.removeprefix(codecs.BOM_UTF8).strip() for line in data.split(b"\n"))
    for line in filter(None, lines):
        record, fault = _record(line)
        rows.records.append(record)
        rows.faults.append(fault and f"{fault}: {line.decode(errors='backslashreplace')}")
        rows.lines.append(line)
    yield rows


def _record(line: bytes) -> tuple[dict[str, Any], str | None]:
    try:
        record = _decode(line.decode())
    except UnicodeDecodeError:
        return {}, "the line is not UTF-8"
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at")
        return {}, f"the line is not JSON ({cause} at character {error.pos + 1})"
    except (RecursionError, ValueError):
        return {}, "the line is nested too deeply or has a number of thousands of digits"
    return (record, None) if isinstance(record, dict) else ({}, "the line is not a JSON object")


def _kind(value: Any) -> str:
    if type(value) is int and abs(value) > 2**53:  # more than a float holds exactly
        return "long" if abs(value) < 2**63 else "str"
    return type(value).__name__


def _type(kinds: set[str]) -> type:
    """The type that holds all of a column's values exactly."""
    kinds = kinds - {"NoneType"}
    fitting = {bool: {"bool"}, int: {"int", "long"}, float: {"int", "float"}}
    return next((kind for kind, held in fitting.items() if kinds and kinds <= held), str)
