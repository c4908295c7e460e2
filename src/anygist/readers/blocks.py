"""What every format is reduced to: a list of blocks, and from it the Document.

Emphasis and places travel inside a block's text as noncharacters, which Unicode sets aside for
such use. So text can be joined and cleaned freely, and offsets are worked out once, at the end.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from anygist.text.document import Document, Span

BOLD, END_BOLD, ITALIC, END_ITALIC, PLACE = MARKS = "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4"
BREAK = "\ufdd5"  # a line break that the author typed
CELLS = " | "

Kind = Literal["paragraph", "heading", "bullet", "numbered", "aside"]


class Block(NamedTuple):
    kind: Kind
    text: str


_MARK = re.compile(f"([{MARKS}])")
_WIDE = "[\u2e80-\u303f\u3041-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff]"
_UNSPACED = re.compile(f"{_WIDE}|[\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff]").match
# Quick to rule out: only a line that opens with such a character can touch the one before.
_BREAK_IN_UNSPACED = re.compile(r"\n\s*+[^\0-\u0dff]").search
_IS_WIDE = re.compile(_WIDE).match
_SPELLED_OUT = {"\xad": "", "\ufeff": "", "\0": "", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl"}
_SPELLED_OUT |= {"ﬃ": "ffi", "ﬄ": "ffl", END_BOLD + BOLD: "", END_ITALIC + ITALIC: ""}
_SPELLED_OUT |= {f"{END_BOLD} {BOLD}": " ", f"{END_ITALIC} {ITALIC}": " "}
_STOPS = frozenset(".!?…。！？؟۔।॥։።။។")
_CLOSERS = MARKS + " \"'”’»)]）」』"


def styled(text: str, bold: bool, italic: bool) -> str:
    """A run of text with its emphasis marked, inside any spaces at its ends."""
    if not (bold or italic) or not (core := text.strip()):
        return text
    marked = BOLD * bold + ITALIC * italic + core + END_ITALIC * italic + END_BOLD * bold
    return text.replace(core, marked, 1)


def unmarked(text: str) -> str:
    return text if text.isascii() else _MARK.sub("", text)


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS)[-1:] in _STOPS


def rejoin(lines: Iterable[str]) -> str:
    """Wrapped lines as one, with a space between them only in scripts that use spaces."""
    pieces, last = [], ""
    for line in lines:
        if line := line.strip():
            bare = line.strip(MARKS) or line
            if last and (last < "\u0e00" or bare < "\u0e00" or not _touch(last, bare[0])):
                pieces.append(" ")
            pieces.append(line)
            last = bare[-1]
    return "".join(pieces)


def _touch(last: str, first: str) -> bool:
    if _IS_WIDE(last) or _IS_WIDE(first):
        return bool(_UNSPACED(last) or last in "“”‘’—…") and bool(
            _UNSPACED(first) or first in "“”‘’—…"
        )
    return bool(_UNSPACED(last) and _UNSPACED(first))


def tidy(text: str) -> str:
    """One line, with single spaces."""
    if "\n" in text and not text.isascii() and _BREAK_IN_UNSPACED(text):
        text = rejoin(text.split("\n"))
    return " ".join(text.split()) if "  " in text or not text.isprintable() else text.strip()


def paragraphs(kind: Kind, text: str) -> list[Block]:
    """The blocks in a run of text: a typed break starts one, unless the sentence goes on."""
    if BREAK not in text or kind != "paragraph":
        text = tidy(text.replace(BREAK, "\n"))
        return [Block(kind, text)] if text else []
    groups: list[list[str]] = []
    for line in filter(None, map(tidy, text.split(BREAK))):
        if groups and (line.lstrip(MARKS)[:1].islower() or groups[-1][-1][-1] in ",،，、"):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [Block(kind, rejoin(lines)) for lines in groups]


def table_row(cells: Sequence[Sequence[Block]]) -> list[Block]:
    """One aside, unless the table only lays out prose."""
    texts = [" ".join([block.text for block in cell]) for cell in cells if cell]
    if len(cells) == 1 or max(map(len, texts), default=0) > 400:
        return [block for cell in cells for block in cell]
    return [Block("aside", CELLS.join(texts))] if texts else []


def assemble(
    blocks: Sequence[Block], title: str | None = None, seconds: Sequence[float] | None = None
) -> Document:
    """The Document of these blocks. Each PLACE starts a page or, given `seconds`, a subtitle."""
    text = "\n\n".join([block.text for block in blocks])
    for spelling, plain in _SPELLED_OUT.items():
        if spelling[-1] in text:
            text = text.replace(spelling, plain)
    pieces = _MARK.split(text)
    text = "".join(pieces[::2])
    offsets: dict[str, list[int]] = {mark: [] for mark in MARKS}
    for mark, offset in zip(pieces[1::2], accumulate(map(len, pieces[::2])), strict=False):
        offsets[mark].append(offset)

    kinds: dict[Kind, list[Span]] = {"heading": [], "bullet": [], "numbered": [], "aside": []}
    start = 0
    for block, piece in zip(blocks, text.split("\n\n"), strict=False):
        if piece and block.kind != "paragraph":
            kinds[block.kind].append(Span(piece, start, start + len(piece)))
        start += len(piece) + 2

    def between(opener: str, closer: str) -> tuple[Span, ...]:
        pairs = zip(offsets[opener], offsets[closer], strict=False)
        return tuple(Span(text[start:end], start, end) for start, end in pairs if start < end)

    return Document(
        text,
        title=tidy(unmarked(title or "")) or next((span.text for span in kinds["heading"]), None),
        headings=tuple(kinds["heading"]),
        bullet_items=tuple(kinds["bullet"]),
        numbered_items=tuple(kinds["numbered"]),
        asides=tuple(kinds["aside"]),
        bold=between(BOLD, END_BOLD),
        italic=between(ITALIC, END_ITALIC),
        pages=tuple(offsets[PLACE]) if seconds is None else (),
        times=tuple(zip(offsets[PLACE], seconds or (), strict=False)),
    )
