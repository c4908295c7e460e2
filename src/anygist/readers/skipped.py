"""Reading in a worker, whose warnings nobody would see."""

import warnings
from pathlib import Path
from typing import NamedTuple

from anygist.errors import SkippedPagesWarning
from anygist.readers import read
from anygist.text.document import Document


class Reading(NamedTuple):
    document: Document
    skipped: str | None  # what the document lacks of its file


def read_noting(source: Path | bytes, name: str) -> Reading:
    """`read`, with its warning as a value. Only one thread of a process may call this at a time."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", SkippedPagesWarning)
        document = read(source, name=name)
    notes = (str(one.message) for one in caught if one.category is SkippedPagesWarning)
    return Reading(document, next(notes, None))
