"""Finding the columns that we read, and naming those that we add."""

from collections.abc import Collection
from itertools import count
from typing import NamedTuple

from anygist.errors import InputError
from anygist.readers.spreadsheet import loosely

_MOST_LISTED = 50
_LONGEST_LISTED = 60


class Added(NamedTuple):
    """The names of the added columns."""

    summary: str
    offsets: str
    error: str

    @classmethod
    def beside(cls, columns: Collection[str], into: str | None = None) -> "Added":
        """Names that no column has: `into`, or else the first free of summary, summary_2, ..."""
        taken = set(map(loosely, columns))
        for number in count(1):
            stem = into or ("summary" if number == 1 else f"summary_{number}")
            names = cls(stem, f"{stem}_offsets", f"{stem}_error")
            if not (clashes := [name for name in names if loosely(name) in taken]):
                return names
            if into:
                break
        raise InputError(f"the input already has a column {clashes[0]!r}; choose another name")


def find_column(name: str, columns: Collection[str]) -> str:
    """The column with this name, or the only one that differs from it by case or spaces."""
    found = [column for column in columns if column == name] or [
        column for column in columns if loosely(column) == loosely(name)
    ]
    if len(found) > 1:
        raise InputError(f"{len(found)} columns are called {name!r}; rename all but one")
    if not found:
        listed = [repr(column[:_LONGEST_LISTED]) for column in list(columns)[:_MOST_LISTED]]
        more = ", ..." if len(columns) > _MOST_LISTED else ""
        raise InputError(f"there is no column {name!r}; the columns are {', '.join(listed)}{more}")
    return found[0]


def distinct(columns: Collection[str]) -> list[str]:
    """The names, with a number after each that repeats an earlier one."""
    taken, names = set(columns), dict[str, None]()
    for column in columns:
        free = (name for number in count(2) if (name := f"{column}_{number}") not in taken)
        name = next(free) if column in names else column
        names[name] = None
        taken.add(name)
    return list(names)
