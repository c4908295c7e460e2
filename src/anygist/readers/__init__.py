"""Files into Documents."""

from os import PathLike
from pathlib import Path

from anygist.text.document import Document


def read(source: str | PathLike[str] | bytes, *, name: str | None = None) -> Document:
    """The Document in a file or in its bytes; `name` is the file name that goes with bytes."""
    if not isinstance(source, bytes):
        source, name = Path(source).read_bytes(), str(source)
    return Document(source.decode("utf-8-sig"), name=name)
