"""Texts with their reference summaries."""

import json
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from anygist.readers.encoding import decode


@dataclass(frozen=True)
class Record:
    """One text, or several on one topic, and the summaries that people wrote of it."""

    id: str
    lang: str
    texts: tuple[str, ...]
    references: tuple[str, ...]


@dataclass(frozen=True)
class Corpus:
    name: str
    records: tuple[Record, ...]


def read_corpus(path: str | PathLike[str]) -> Corpus:
    """The corpus in a JSON Lines file."""
    path = Path(path)
    rows = [json.loads(line) for line in decode(path.read_bytes()).split("\n") if line.strip()]
    records = (
        Record(
            str(row.get("id", number)),
            row.get("lang", ""),
            tuple(row.get("texts") or [row["text"]]),
            tuple(row["references"]),
        )
        for number, row in enumerate(rows, 1)
    )
    return Corpus(path.stem, tuple(records))
