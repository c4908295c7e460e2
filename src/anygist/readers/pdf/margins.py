"""Running heads, footers and page numbers: what comes back at the same height, page after page."""

import math
import re
from collections import Counter
from collections.abc import Hashable

from anygist.readers.pdf.lines import Row

_DEPTH = 4  # rows that a head or a foot may have
_NUMBER = re.compile(r"\d{1,5}")
_FOLIO = re.compile(
    r"(?i)\W*(?:(?:page|p[aá]g(?:ina)?|p|seite|стр|صفحة|صفحہ|עמוד|หน้า|第)\W*)?"
    r"(?:(?:[A-Z]-)?\d{1,4}(?:\s?(?:[-–/]|of|de|von|sur|من|מתוך)\s?\d{1,4})?|[ivx]{1,6})[\W页頁]*"
).fullmatch
_PRINTED_FROM = re.compile(r"(?:https?|file)://.*\d+/\d+$|\d+/\d+/\d+,? \d+:\d\d").match


def without_margins(pages: list[list[Row]], em: float) -> list[list[Row]]:
    edges = [[*range(len(rows))[:_DEPTH], *range(len(rows))[_DEPTH:][-_DEPTH:]] for rows in pages]
    signs = [
        {index: _signs(rows[index], page, em) for index in indexes}
        for page, (rows, indexes) in enumerate(zip(pages, edges, strict=True))
    ]
    counts = Counter(sign for page in signs for sign in set().union(*page.values()))
    enough = 2 if len(pages) < 6 else 3
    kept = []
    for rows, page_signs in zip(pages, signs, strict=True):
        repeated = set()
        for index, row_signs in page_signs.items():
            # Chapters open alike too, but in large type and not on most pages.
            large = rows[index][0].size > 1.25 * em
            if max(map(counts.__getitem__, row_signs)) >= max(enough, large * 0.6 * len(pages)):
                repeated.add(index)
        top = _margin(rows, range(len(rows))[:_DEPTH], repeated, em)
        bottom = _margin(rows, range(len(rows))[::-1][:_DEPTH], repeated, em)
        kept.append(rows[top : len(rows) - bottom])
    return kept


def _text(row: Row) -> str:
    return " ".join([run.text.strip() for run in row])


def _signs(row: Row, page: int, em: float) -> set[Hashable]:
    """What a running row shares with its fellows: its words, or a number that counts the pages."""
    text, height = _text(row), round(row[0].y / em * 2)
    signs: set[Hashable] = {(height, _NUMBER.sub("", text).replace(" ", ""))}
    for word in text.split(None, 1)[0], text.rsplit(None, 1)[-1]:
        if _NUMBER.fullmatch(word) and row[0].size > 0.5 * em:
            signs.add((height, int(word) - page))
    return signs


def _margin(rows: list[Row], inward: range, repeated: set[int], em: float) -> int:
    """How many rows, from one edge inward, are margin. White space parts them from the body."""
    count = 0
    for depth, index in enumerate(inward, 1):
        text = _text(rows[index])
        numbered = len(text) < 30 and _FOLIO(text) and rows[index][0].size < 1.5 * em
        if not (index in repeated or numbered or (depth == 1 and _PRINTED_FROM(text))):
            break
        inner = index + inward.step
        gap = abs(rows[index][0].y - rows[inner][0].y) if 0 <= inner < len(rows) else math.inf
        if numbered or gap > 1.4 * min(em, rows[index][0].size):
            count = depth
    return count
