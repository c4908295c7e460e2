"""Files into Documents."""

from os import PathLike
from pathlib import Path
from typing import BinaryIO

from anygist.readers.encoding import decode
from anygist.text.document import Document

__all__ = ["decode", "files_in", "read"]


def read(source: str | PathLike[str] | bytes | BinaryIO, *, name: str | None = None) -> Document:
    """The Document in a file or in its bytes; `name` is the file name that goes with bytes."""
    if isinstance(source, str | PathLike):
        source, name = Path(source).read_bytes(), name or str(source)
    return Document(decode(source if isinstance(source, bytes) else source.read()), name=name)


def files_in(folder: str | PathLike[str]) -> list[Path]:
    """The readable files in a folder and below it, sorted."""
    return sorted(Path(folder).rglob("[!.]*.txt"))
