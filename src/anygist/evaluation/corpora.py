"""Corpora, and other systems' summaries of them, from files and folders."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from anygist.errors import InputError, InputTypeError
from anygist.evaluation import duc, folders, tables
from anygist.evaluation.records import Corpus, Record

__all__ = ["Corpus", "Record", "read_corpus", "read_outputs"]


def read_corpus(
    path: str | PathLike[str], *, texts: str | None = None, references: str | None = None
) -> Corpus:
    """The corpus in a JSON Lines, JSON, CSV or Parquet file, or in a folder.

    Where names leave doubt, `texts` and `references` give the columns or subfolders.
    """
    with _reading(path) as place:
        if not place.is_dir():
            return Corpus.of(place.stem, tables.records(place, texts, references))
        reader = duc if duc.is_in(place) else folders
        return Corpus.of(place.resolve().name, reader.records(place, texts, references))


def read_outputs(path: str | PathLike[str], corpus: Corpus) -> Mapping[str, str] | list[str]:
    """A system's summaries: by record id, or in the corpus's order if the file has no ids."""
    with _reading(path) as place:
        return folders.outputs(place, corpus.ids) if place.is_dir() else tables.outputs(place)


@contextmanager
def _reading(path: str | PathLike[str]) -> Iterator[Path]:
    if not isinstance(path, str | PathLike):
        raise InputTypeError(f"expected the path of a file or folder, not {type(path).__name__}")
    try:
        yield Path(path).expanduser()
    except (InputError, OSError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from error
