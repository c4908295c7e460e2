"""Plain text, left as it is so that offsets index the user's file."""

import re

from anygist.text.document import Document, Span

_REMARK = r"\[(?:Transcriber|Illustration|Footnote|Sidenote)[^\[\]]*+\]"


def parse(text: str) -> Document:
    return Document(text, asides=_around_book(text) if " PROJECT GUTENBERG" in text else ())


def _around_book(text: str) -> tuple[Span, ...]:
    """Project Gutenberg's header and licence, and its transcribers' remarks."""
    from anygist.readers.apparatus import GUTENBERG

    fences = {fence[1]: fence for fence in GUTENBERG.finditer(text)}
    start = fences["START"].end() if "START" in fences else 0
    end = max(fences["END"].start(), start) if "END" in fences else len(text)
    remarks = [remark.span() for remark in re.compile(_REMARK).finditer(text, start, end)]
    spans = [(0, start), *remarks, (end, len(text))]
    return tuple(Span(text[first:last], first, last) for first, last in spans if first < last)
