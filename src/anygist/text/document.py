"""A text with what its file said about it."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple

from anygist.errors import InputError, InputTypeError

MAX_CHARS = 100_000_000


class Span(NamedTuple):
    """A stretch of a document: `text == document.text[start:end]`."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Document:
    """Clean text and its layout. A blank line parts paragraphs, headings and list items."""

    text: str = field(repr=False)
    title: str | None = None
    name: str | None = None
    headings: tuple[Span, ...] = field(default=(), repr=False)
    bullet_items: tuple[Span, ...] = field(default=(), repr=False)
    numbered_items: tuple[Span, ...] = field(default=(), repr=False)
    asides: tuple[Span, ...] = field(default=(), repr=False)  # captions and table rows
    bold: tuple[Span, ...] = field(default=(), repr=False)
    italic: tuple[Span, ...] = field(default=(), repr=False)
    pages: tuple[int, ...] = field(default=(), repr=False)  # the offset where each page starts
    times: tuple[tuple[int, float], ...] = field(default=(), repr=False)  # (offset, seconds)

    def __post_init__(self) -> None:
        text_of(self.text)

    def page_at(self, offset: int) -> int | None:
        """The page, counted from 1, that holds this offset."""
        return bisect_right(self.pages, offset) or None

    def time_at(self, offset: int) -> float | None:
        """The second at which the subtitle that holds this offset appears."""
        cue = bisect_right(self.times, (offset, float("inf")))
        return self.times[cue - 1][1] if cue else None


Source = str | Document


def text_of(source: Source) -> str:
    """The text of a str or Document; anything else is refused by name."""
    if isinstance(source, Document):
        return source.text
    if not isinstance(source, str):
        advice = {
            bytes: "; decode it, or pass it to read()",
            list: "; for several texts use Summarizer.each or Summarizer.together",
        }.get(type(source), "")
        kind = "None" if source is None else type(source).__name__
        raise InputTypeError(f"text must be a str or a Document, not {kind}{advice}")
    if len(source) > MAX_CHARS:
        raise InputError(f"the text has {len(source):,} characters; the limit is {MAX_CHARS:,}")
    return source
