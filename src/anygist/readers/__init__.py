"""Files into Documents. Each format's module, and its library, loads when first needed."""

import os
import warnings
from dataclasses import replace
from importlib import import_module
from itertools import groupby
from pathlib import Path
from typing import BinaryIO

from anygist.errors import InputError, InputTypeError, SkippedPagesWarning
from anygist.readers.encoding import decode
from anygist.readers.formats import SUFFIXES, binary_format, text_format
from anygist.text.document import Document

__all__ = ["MAX_BYTES", "decode", "files_in", "read"]

MAX_BYTES = 500_000_000
_CHUNK = 1 << 20

Readable = str | os.PathLike[str] | bytes | bytearray | BinaryIO


def read(source: Readable, *, name: str | None = None) -> Document:
    """The Document in a file, given as a path, bytes or a binary file object.

    The content tells the format. `name` labels the Document, and tells Markdown from plain text.
    """
    own_name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    if name is None and isinstance(own_name, str | os.PathLike):
        name = os.fspath(own_name)
    suffix = os.path.splitext(name or "")[1].lower()  # noqa: PTH122
    try:
        document, scans = _parse(_load(source), suffix)
    except InputError as error:
        raise type(error)(f"cannot read {_label(name)}: {error}") from error
    if scans:
        warnings.warn(
            f"{_label(name)}: skipped {_pages(scans)}, with pictures but no text; scans need OCR",
            SkippedPagesWarning,
            stacklevel=2,
        )
    return replace(document, name=name)


def files_in(folder: str | os.PathLike[str]) -> list[Path]:
    """The documents in a folder and below it, sorted, without hidden files or Office's locks."""

    def refuse(error: OSError) -> None:
        raise InputError(f"cannot read {error.filename}: {_cause(error)}") from error

    paths: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths += [Path(parent, name) for name in names if not name.startswith((".", "~$"))]
    return sorted(path for path in paths if path.suffix.lower() in SUFFIXES and path.is_file())


def _parse(data: bytes, suffix: str) -> tuple[Document, list[int]]:
    """The Document, and the numbers of any scanned pages."""
    content: bytes | str = data
    if not (module := binary_format(data, suffix)):
        content = decode(data)
        module = text_format(content, suffix)
    try:
        parsed = import_module(f"{__name__}.{module}").parse(content)
    except RecursionError as error:
        raise InputError("it is nested too deeply") from error
    return parsed if module == "pdf" else (parsed, [])


def _load(source: Readable) -> bytes:
    if isinstance(source, bytes | bytearray):
        _check_size(len(source))
        return bytes(source)
    if not isinstance(source, str | os.PathLike) and not hasattr(source, "read"):
        raise InputTypeError(f"expected a path, bytes or binary file, not {type(source).__name__}")
    try:
        if not isinstance(source, str | os.PathLike):
            return _drain(source)
        _check_size(Path(source).stat().st_size)
        with Path(source).open("rb") as file:
            return _drain(file)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(_cause(error, source)) from error


def _drain(file: BinaryIO) -> bytes:
    """All of a stream, in pieces, so that an endless one stops at the limit."""
    chunks, size = [], 0
    while chunk := file.read(_CHUNK):
        if isinstance(chunk, str):
            raise InputTypeError("it is open as text; open it with 'rb'")
        chunks.append(chunk)
        _check_size(size := size + len(chunk))
    return b"".join(chunks)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"it is larger than the limit of {MAX_BYTES // 10**6} MB")


def _cause(error: Exception, source: object = None) -> str:
    if isinstance(source, str) and source.startswith(("http://", "https://")):
        return "anygist does not download; save the page and give its file"
    if isinstance(error, IsADirectoryError):
        return "it is a folder"
    return (getattr(error, "strerror", None) or str(error)).lower()


def _pages(numbers: list[int]) -> str:
    """As in "pages 2, 5-7"."""
    stretches = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in stretch] for _, stretch in stretches]
    listed = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"page{'s' * (len(numbers) > 1)} {listed}"


def _label(name: str | None) -> str:
    """A name for messages, kept short in case a whole text was passed as a path."""
    return "the input" if name is None else name if len(name) < 300 else f"{name[:60]}…"
