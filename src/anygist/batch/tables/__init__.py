"""The formats of tables, each told by its file's suffix."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from anygist.batch.tables.base import Table, Writer
from anygist.batch.tables.folder import Folder
from anygist.errors import InputError, needs_extra

_MODULES = {
    ".jsonl": "json_lines",
    ".ndjson": "json_lines",
    ".json": "json_lines",
    ".csv": "delimited",
    ".tsv": "delimited",
    ".parquet": "parquet",
    ".pq": "parquet",
}


def open_table(path: Path, column: str, query_column: str | None, *, every_column: bool) -> Table:
    """With `every_column`, a format without a header is read through to find all its columns."""
    reading = Folder if path.is_dir() else _module(path).Input
    return reading(path, column, query_column, every_column)


def writer_class(path: Path) -> type[Writer]:
    return _module(path).Output


def _module(path: Path) -> ModuleType:
    if path.suffix.lower() not in _MODULES:
        raise InputError(f"the name of {path} must end in one of {', '.join(_MODULES)}")
    with needs_extra("tables"):
        return import_module(f"{__name__}.{_MODULES[path.suffix.lower()]}")
