"""Which columns of a table hold the texts, the references and the ids."""

import ast
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from anygist.errors import InputError
from anygist.evaluation.records import Record
from anygist.evaluation.rows import Row, read_rows, text_in
from anygist.readers.spreadsheet import loosely

# The first of these that a row has is taken. Each may be numbered, as in reference_2.
_TEXTS = ("texts", "text", "documents", "document", "article", "content", "body", "source")
_REFERENCES = (
    *("references", "reference", "reference_summary", "summaries", "summary"),
    *("highlights", "abstract", "target"),
)
_OUTPUTS = ("prediction", "output", "candidate", "hypothesis", "generated_summary", "summary")
_PLURALS = ("texts", "documents", "references", "summaries")
_TABLES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet", ".pq")


def records(path: Path, texts: str | None, references: str | None) -> Iterator[Record]:
    names = [texts] if texts else _TEXTS, [references] if references else _REFERENCES
    seen: dict[str, None] = {}
    has_texts = has_references = False
    for number, row in enumerate(read_rows(path, [*names[0], *names[1]]), 1):
        seen.update((name, None) for name, _ in row)
        ours = _strings(row, names[0], number, chosen=bool(texts))
        theirs = _strings(row, names[1], number, chosen=bool(references))
        has_texts |= ours is not None
        has_references |= theirs is not None
        language = _label(row, "lang") or _label(row, "language")
        yield Record(_label(row, "id") or str(number), language, ours or (), theirs or ())
    for found, wanted, option in (
        (has_texts, names[0], "texts"),
        (has_references, names[1], "references"),
    ):
        if seen and not found:
            raise InputError(
                f"no column is named {' or '.join(wanted[:2])}; choose among"
                f" {', '.join(seen):.300} with --{option}"
            )


def outputs(path: Path) -> dict[str, str] | list[str]:
    if path.suffix.lower() not in _TABLES:
        return text_in(path).removesuffix("\n").split("\n")
    ids, summaries = [], []
    for number, row in enumerate(read_rows(path, [*_OUTPUTS, "text"]), 1):
        # A list here is of sentences. "text" is what `anygist --format json` calls a summary.
        lines = _strings(row, [*_OUTPUTS, "text"], number, chosen=True)
        if lines is None:
            raise InputError(f"record {number} has none of the columns {', '.join(_OUTPUTS)}")
        ids.append(_label(row, "id"))
        summaries.append("\n".join(lines))
    if not any(ids):
        return summaries
    if len(set(ids)) < len(ids):
        raise InputError("several summaries have the same id")
    return dict(zip(ids, summaries, strict=True))


def _label(row: Row, name: str) -> str:
    values = (value for key, value in row if loosely(key) == name and value is not None)
    return str(next(values, "")).strip()


def _strings(
    row: Row, names: Sequence[str], number: int, *, chosen: bool
) -> tuple[str, ...] | None:
    """The cells of the first of these names that the row has; None if it has none."""
    for name in map(_plain, names):
        cells = [value for key, value in row if name in (_plain(key), _unnumbered(key))]
        if not cells:
            continue
        several = chosen or name in _PLURALS
        values = [item for cell in cells for item in _items(cell, several) if item is not None]
        if any(isinstance(value, list) for value in values) and not several:
            raise InputError(
                f"in record {number}, {name} is a list: join it if it holds sentences, or name the"
                " column with --texts or --references if it holds several whole ones"
            )
        if wrong := [value for value in values if not isinstance(value, str)]:
            raise InputError(f"in record {number}, {name} should be text, not {wrong[0]!r:.40}")
        return tuple(values)
    return None


def _items(cell: Any, several: bool) -> list[Any]:
    """A list's items, also where a CSV cell spells it out in JSON or as pandas does."""
    if several and isinstance(cell, str) and re.match(r"""\s*\[\s*["'\]]""", cell):
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, RecursionError, MemoryError):
                cell = parse(cell.strip())
                break
    return cell if isinstance(cell, list) and (several or len(cell) < 2) else [cell]


def _plain(name: str) -> str:
    return loosely(name).replace(" ", "_")


def _unnumbered(name: str) -> str:
    return _plain(name).rstrip("0123456789").rstrip("_-.")
