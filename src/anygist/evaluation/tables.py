"""Which columns of a table hold the texts, the references and the ids."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from anygist.errors import InputError
from anygist.evaluation.records import Record
from anygist.evaluation.rows import Row, read_rows, text_in
from anygist.readers.spreadsheet import loosely

# The first of these that a table has is taken, also if plural or numbered, as in reference_2.
_TEXTS = ("text", "document", "article", "content", "body", "source")
_REFERENCES = ("reference", "reference_summary", "summary", "highlights", "abstract", "target")
_OUTPUTS = ("prediction", "pred", "output", "candidate", "hypothesis", "generated", "summary")
_PLURALS = {
    "texts": "text",
    "documents": "document",
    "articles": "article",
    "references": "reference",
    "summaries": "summary",
}
_TABLES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet", ".pq")


def records(path: Path, texts: str | None, references: str | None) -> Iterator[Record]:
    naming = [texts or "text", references or "reference", *_TEXTS, *_REFERENCES, *_PLURALS]
    rows = _rows(path, naming)
    header = list(dict.fromkeys(name for row in rows for name, _ in row))
    ours = _columns(header, texts, _TEXTS, "--texts")
    theirs = _columns(header, references, _REFERENCES, "--references")
    for number, row in enumerate(rows, 1):
        yield Record(
            _label(row, "id") or str(number),
            _label(row, "lang") or _label(row, "language"),
            _strings(row, ours, number),
            _strings(row, theirs, number),
        )


def outputs(path: Path) -> dict[str, str] | list[str]:
    if path.suffix.lower() not in _TABLES:
        return text_in(path).removesuffix("\n").split("\n")
    rows = _rows(path, list(_OUTPUTS))
    header = {_plain(name).removesuffix("_summary"): name for row in rows for name, _ in row}
    column = next((header[name] for name in _OUTPUTS if name in header), None)
    if column is None:
        raise InputError(f"no column is named any of {', '.join(_OUTPUTS)}")
    # Here a list is of sentences.
    summaries = ["\n".join(_strings(row, {column: True}, n)) for n, row in enumerate(rows, 1)]
    ids = [_label(row, "id") for row in rows]
    if any(ids) and len(set(ids)) < len(ids):
        raise InputError("several summaries have the same id")
    return dict(zip(ids, summaries, strict=True)) if any(ids) else summaries


def _rows(path: Path, naming: list[str]) -> list[Row]:
    rows = list(read_rows(path, naming))
    if not rows:
        raise InputError("it holds no records")
    return rows


def _columns(
    header: list[str], chosen: str | None, usual: tuple[str, ...], option: str
) -> dict[str, bool]:
    """The columns to read, and whether each may hold lists."""
    if chosen and (exact := {name: True for name in header if _plain(name) == _plain(chosen)}):
        return exact
    stems = {name: _plain(name).rstrip("0123456789").rstrip("_-.") for name in header}
    for wanted in [_plain(chosen)] if chosen else usual:
        found = [name for name, stem in stems.items() if _PLURALS.get(stem, stem) == wanted]
        if found:
            return {name: stems[name] in _PLURALS for name in found}
    raise InputError(
        f"no column is named {chosen or usual[0]!r}; choose among {', '.join(header):.300}"
        f" with {option}"
    )


def _label(row: Row, name: str) -> str:
    values = (value for key, value in row if loosely(key) == name and value is not None)
    return str(next(values, "")).strip()


def _strings(row: Row, columns: dict[str, bool], number: int) -> tuple[str, ...]:
    cells = [(name, _items(cell, columns[name])) for name, cell in row if name in columns]
    for name, items in cells:
        if len(items) > 1 and not columns[name]:
            raise InputError(
                f"in record {number}, {name} is a list: join it if it holds sentences, or name the"
                " column with --texts or --references if it holds several whole ones"
            )
        if wrong := [item for item in items if not isinstance(item, str)]:
            raise InputError(f"in record {number}, {name} should be text, not {wrong[0]!r:.40}")
    return tuple(item for _, items in cells for item in items)


def _items(cell: Any, several: bool) -> list[Any]:
    """A list's items, also where a CSV cell spells it out in JSON or as Python prints it."""
    if several and isinstance(cell, str) and re.match(r"""\s*\[\s*["'\]]""", cell):
        # NumPy prints line breaks for commas, and Python would join such items into one.
        cell = re.sub(r"""(?<=["'])\r?\n +(?=["'])""", ", ", cell)
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, RecursionError, MemoryError):
                cell = parse(cell.strip())
                break
    return [item for item in (cell if isinstance(cell, list) else [cell]) if item is not None]


def _plain(name: str) -> str:
    return loosely(name).replace(" ", "_")
