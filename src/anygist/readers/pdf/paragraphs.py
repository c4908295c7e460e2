"""Lines into headings, list items, asides and paragraphs, across columns and pages."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from anygist.readers.apparatus import is_caption
from anygist.readers.blocks import CELLS, MARKS, PLACE, Block, Kind, ends_sentence, tidy
from anygist.readers.pdf.hyphens import Spelling
from anygist.readers.pdf.lines import Line
from anygist.readers.pdf.scripts import respelled

_BULLETS = "•◦▪■□●○‣⁃∙➢➤►✓✔❖\uf0b7\uf0a7\uf0d8\uf0fc"
_ITEM = re.compile(rf"([{_BULLETS}]|[-–*·](?= ))|\(?(?:\d{{1,3}}|[a-z]|[ivx]+)[.)] |\[\d+\] ").match
_MARKER = re.compile(rf"^([{MARKS}]*)(?:[{_BULLETS}*·–-]|\d{{1,3}}[.)])([{MARKS}]*)\s*")
_LEADER = re.compile(r"(?:\. ?){5}[ |]*\w{1,5}$").search


@dataclass(slots=True)
class _Piece:
    """Lines that belong together."""

    lines: list[Line]
    kind: Kind
    full: bool  # its last line leaves no room for another word


def paragraphs_of(
    columns: list[list[Line]], em: float, pages: int
) -> tuple[list[Block], str | None]:
    """The blocks, with a PLACE where each page starts, and the title."""
    lines = [line for column in columns for line in column]
    _find_tables(lines)
    steps = Counter(
        round((above.y - below.y) / em, 1)
        for above, below in pairwise(lines)
        if above.size == below.size == em and above.y > below.y
    )
    leading = max(steps, key=steps.__getitem__, default=1.2)
    pieces = _continued([piece for column in columns for piece in _pieces(column, em, leading)])
    spelling = Spelling([line.bare for line in lines])
    blocks, page = [], 0
    for piece in pieces:
        texts = []
        for line in piece.lines:
            texts.append(PLACE * (line.page - page) + line.text if line.page > page else line.text)
            page = max(page, line.page)
        text = tidy(spelling.join(texts))
        if piece.kind in ("bullet", "numbered"):
            text = _MARKER.sub(r"\1\2", text)
        blocks.append(Block(piece.kind, respelled(text)))
    titles = [
        (piece.lines[0].size, -index)
        for index, piece in enumerate(pieces)
        if piece.kind == "heading" and piece.lines[0].page == lines[0].page
    ]
    title = blocks[-max(titles)[1]].text if titles else None
    return [*blocks, Block("paragraph", PLACE * (pages - page))], title


def _find_tables(lines: list[Line]) -> None:
    # Fixed pitch marks code, unless the whole document is set in it.
    if sum([line.tabular for line in lines]) > 0.6 * len(lines):
        for line in lines:
            line.tabular = False
    gapped = {index for index, line in enumerate(lines) if CELLS in line.bare}
    for index in gapped:
        line = lines[index]
        # One row is no table, only a justified line with few words.
        if gapped.isdisjoint((index - 1, index + 1)):
            line.text, line.bare = line.text.replace(CELLS, " "), line.bare.replace(CELLS, " ")
        else:
            line.tabular = True


def _pieces(column: list[Line], em: float, leading: float) -> Iterator[_Piece]:
    column = [line for line in column if line.bare.count(".") < 5 or not _LEADER(line.bare)]
    ends = [line.end for line in column]
    margin = max(ends, default=0)
    last_body = max((i for i, line in enumerate(column) if line.size > 0.92 * em), default=-1)
    first, in_notes = 0, False
    for index, line in enumerate(column):
        # Quotations and abstracts have a margin of their own.
        wide = line.end - line.start > 20 * line.size
        room = (max(ends[max(first, index - 2) : index + 3]) if wide else margin) - line.end
        following = column[index + 1] if index + 1 < len(column) else None
        if following and _goes_on(line, following, room, leading, index == first):
            continue
        lines = column[first : index + 1]
        # Small type at the foot opens with a note's mark, or goes on from the column before.
        opening = lines[0].bare[0]
        note = opening.isdigit() or opening in "*†‡" or (opening.islower() and last_body >= 0)
        in_notes = first > last_body and (in_notes or note)
        yield _Piece(lines, "aside" if in_notes else _kind(lines, em), room < 4 * line.size)
        first = index + 1


def _goes_on(line: Line, following: Line, room: float, leading: float, opens: bool) -> bool:
    """Whether the next line of a column is in the same paragraph."""
    size, text = line.size, following.bare
    if line.tabular or following.tabular or abs(following.size - size) > 0.08 * size:
        return False
    if line.y - following.y > (leading + 0.3) * size or text[0] in _BULLETS:
        return False
    item = _ITEM(text)
    if not item and text[0].islower():
        return True
    finished = ends_sentence(line.bare)
    if item and (finished or line.bare[-1] in ":;"):
        return False
    if line.bold != following.bold and (finished or opens) and (finished or room > size):
        return False
    if finished and following.start - line.start > 0.8 * size and not (opens and _ITEM(line.bare)):
        return False
    if opens and abs(line.start + line.end - following.start - following.end) < 2:
        return not finished or room < size  # centred, or justified
    return room < _first_word_width(following) + (1 if finished else 3) * size


def _first_word_width(line: Line) -> float:
    text = line.bare
    letters = 2 if text >= "\u2e80" and text < "\uac00" else len(text[:14].split(" ", 1)[0])
    return (line.end - line.start) * letters / len(text)


def _kind(lines: list[Line], em: float) -> Kind:
    first, last = lines[0], lines[-1]
    length = sum([len(line.bare) for line in lines])
    if first.tabular or is_caption(first.bare) or (first.size < 0.85 * em and length < 120):
        return "aside"
    prominent = first.size > 1.12 * em or (first.bold and last.bold)
    if (
        prominent
        and length < 200
        and not (ends_sentence(last.bare) and last.bare[-1] not in "?？؟")
    ):
        return "heading"
    if item := _ITEM(first.bare):
        return "bullet" if item[1] else "numbered"
    return "paragraph"


def _continued(pieces: list[_Piece]) -> list[_Piece]:
    """Join paragraphs that a column's end, a figure, a footnote or a masthead interrupts."""
    joined: list[_Piece] = []
    host: _Piece | None = None
    labels = 0  # headings and stray lines since the host
    for piece in pieces:
        first = piece.lines[0]
        if host and first.page - host.lines[-1].page < 3:
            if piece.kind == "aside" or first.size < 0.92 * host.lines[-1].size:
                joined.append(piece)
                continue
            if piece.kind == "paragraph" and _resumes(host, first, labels):
                host.lines += piece.lines
                host.full, labels = piece.full, 0
                continue
            stray = len(piece.lines) == 1 and not piece.full and not ends_sentence(first.bare)
            if labels < 5 and stray and host.full and not ends_sentence(host.lines[-1].bare):
                joined.append(piece)
                labels += 1
                continue
        joined.append(piece)
        host, labels = None if piece.kind in ("heading", "aside") else piece, 0
    return joined


def _resumes(piece: _Piece, line: Line, labels: int) -> bool:
    last = piece.lines[-1]
    if line.size > 1.08 * last.size or ends_sentence(last.bare):
        return False
    if line.bare[0].islower():
        return piece.full or len(piece.lines) > 1 or len(last.bare) > 30
    past_figure = last.y - line.y > 5 * line.size and not line.bare[0].isupper()
    elsewhere = line.page != last.page or line.y > last.y or past_figure
    wrapped = piece.full and last.end - last.start > 8 * last.size and last.bare[-1] not in ":："
    return wrapped and elsewhere and not labels
