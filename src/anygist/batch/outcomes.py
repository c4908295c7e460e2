"""Each row's summary or error. Every format and every kind of worker comes through here."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from anygist.errors import InputError
from anygist.query.focus import checked_query
from anygist.summarizer import Summarizer
from anygist.text.document import MAX_CHARS, Source, text_of

MAX_INPUT_CHARS = 10_000_000


class Outcome(NamedTuple):
    """The values of the added columns."""

    summary: str | None = None
    offsets: list[list[int]] | None = None
    error: str | None = None


class Row(NamedTuple):
    text: Any  # a cell, or a function that gives a Document and what it skipped
    query: Any = None
    fault: str | None = None  # why the row could not be read


class _Asked(NamedTuple):
    text: Source
    query: str | None
    skipped: str | None


@dataclass(frozen=True)
class RowSummarizer:
    summarizer: Summarizer
    max_input_chars: int = MAX_INPUT_CHARS

    def __post_init__(self) -> None:
        if not 0 < self.max_input_chars <= MAX_CHARS:
            raise InputError(f"the limit on a row must be from 1 to {MAX_CHARS:,} characters")

    def __call__(self, rows: Sequence[Row]) -> list[Outcome]:
        checked = list(map(self._checked, rows))
        done = iter(self._summarized([row for row in checked if not isinstance(row, Outcome)]))
        return [row if isinstance(row, Outcome) else next(done) for row in checked]

    def _checked(self, row: Row) -> _Asked | Outcome:
        if row.fault:
            return Outcome(error=row.fault)
        try:
            source, skipped = (
                row.text() if callable(row.text) else (_string(row.text, "text"), None)
            )
            text = text_of(source)
            if not text or text.isspace():
                raise InputError("the row has no text")
            if len(text) > self.max_input_chars:
                raise InputError(
                    f"the text has {len(text):,} characters; the limit is {self.max_input_chars:,}"
                )
            return _Asked(source, checked_query(_string(row.query, "query") or None), skipped)
        except Exception as error:
            return _failed(error)

    def _summarized(self, requests: list[_Asked]) -> list[Outcome]:
        """All at once, which is fastest; if that fails, by halves down to the row at fault."""
        texts, queries = [one.text for one in requests], [one.query for one in requests]
        try:
            summaries = self.summarizer.each(texts, queries=queries)
            return [
                Outcome(done.text, [[part.start, part.end] for part in done.sentences], one.skipped)
                for done, one in zip(summaries, requests, strict=True)
            ]
        except Exception as error:
            if len(requests) <= 1:
                return [_failed(error)]
        middle = len(requests) // 2
        return self._summarized(requests[:middle]) + self._summarized(requests[middle:])


def utf8(text: str) -> bytes:
    """Half of an emoji, which cut-off JSON leaves and UTF-8 cannot hold, becomes its escape."""
    return text.encode(errors="backslashreplace")


def _string(cell: Any, role: str) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bytes):  # older writers of Parquet do not mark their strings
        try:
            return cell.decode()
        except UnicodeDecodeError:
            raise InputError(f"the {role} is not valid UTF-8") from None
    if cell is None or cell != cell:  # pandas writes NaN for a missing value
        return ""
    raise InputError(f"the {role} must be a string, not {type(cell).__name__}")


def _failed(error: Exception) -> Outcome:
    if isinstance(error, ImportError):  # the installation's fault, and the same for every row
        raise error
    known = isinstance(error, InputError)
    return Outcome(error=str(error) if known else f"{type(error).__name__}: {error}")
