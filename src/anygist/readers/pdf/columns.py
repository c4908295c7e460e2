"""Reading order: cut the page along its tallest gutter, then do the same with each part.

A row's ink is an integer with a bit for each sliver of the page's width, so a gutter is a stretch
of bits that no row sets.
"""

import re
from collections.abc import Iterator
from functools import reduce
from operator import or_

from anygist.readers.pdf.lines import Row

_BITS = 8  # to an em
_PADDING = 2  # on each side of a run, which closes the gaps between words
_WIDEST = 4000
_NARROWEST_PROSE = 9 * _BITS
_NARROWEST_SIDE = 4 * _BITS  # less is a bullet or a number that hangs beside its text
_DEEPEST = 8
_MOST_ROWS = 1000  # no printed page has more


def columns_of(rows: list[Row], em: float, leftward: bool) -> list[list[Row]]:
    """The page's stretches of one column, in the order in which they are read."""
    if not 1 < len(rows) < _MOST_ROWS:
        return [rows]
    origin = min([row[0].left for row in rows])
    span = max(
        [abs(run.right - origin) for row in rows for run in row]
        + [row[-1].left - origin for row in rows]
    )
    scale = min(_BITS / em, _WIDEST / (span + 1))
    for row in rows:
        for run in row:
            start = int((run.left - origin) * scale)
            # Chinese and Japanese punctuation may hang in the gutter.
            right = run.right - em if run.text[-1] in "，。、" else run.right
            width = int(abs(right - run.left) * scale) + 2 * _PADDING
            run.ink = ((1 << width) - 1) << start
    return list(_cut(rows, leftward, _DEEPEST))


def _cut(rows: list[Row], leftward: bool, depth: int) -> Iterator[list[Row]]:
    inks = [row[0].ink if len(row) == 1 else _union([run.ink for run in row]) for row in rows]
    gutter = max(_gutters(inks), key=lambda found: found[1] - found[0], default=None)
    if gutter is None or not depth:
        yield rows
        return
    top, bottom, bit = gutter
    edge = 1 << bit
    sides = [
        [part for row in rows[top:bottom] if (part := [run for run in row if run.ink < edge])],
        [part for row in rows[top:bottom] if (part := [run for run in row if run.ink > edge])],
    ]
    for region in rows[:top], *(sides[::-1] if leftward else sides), rows[bottom:]:
        if region:
            yield from _cut(region, leftward, depth - 1)


def _union(inks: list[int]) -> int:
    return reduce(or_, inks)


def _gutters(inks: list[int]) -> Iterator[tuple[int, int, int]]:
    """Each white strip that parts columns: its first row, the row after its last, and a bit."""
    whole = _union(inks)
    first, last = (whole & -whole).bit_length() + _NARROWEST_SIDE, whole.bit_length()
    if last - _NARROWEST_SIDE <= first:
        return
    middle = (1 << last - _NARROWEST_SIDE) - (1 << first)
    bottom = 0
    while bottom < len(inks):
        top, white = bottom, middle
        while bottom < len(inks) and white & ~inks[bottom]:
            white &= ~inks[bottom]
            bottom += 1
        if bottom == top:
            bottom += 1
            continue
        for strip in list(re.finditer("1+", f"{white:b}"[::-1]))[:_DEEPEST]:
            start, bits = top, (1 << strip.end()) - (1 << strip.start())
            while start and bits & ~inks[start - 1]:
                start -= 1
                bits &= ~inks[start]
            bit = bits.bit_length() - 1
            if bottom - start > 1 and _parts_columns(inks[start:bottom], bit, bits.bit_count()):
                yield start, bottom, bit


def _parts_columns(inks: list[int], bit: int, width: int) -> bool:
    """Whether a strip has prose beside it, unlike a table's gaps or a river between words."""
    below = (1 << bit) - 1
    rights = [part for ink in inks if (part := ink >> bit)]
    if not rights:
        return False
    sides = [part for ink in inks if (part := ink & below)], rights
    if min(map(len, sides)) < (1 if width >= 0.75 * _BITS else 4):
        return False
    if min(_extent(_union(side)) for side in sides) < _NARROWEST_SIDE:
        return False
    # Beside something else, as in a table, only lines that fill their column count as prose.
    return all(_is_prose(side, 0) for side in sides) or any(_is_prose(side, 0.75) for side in sides)


def _extent(ink: int) -> int:
    return ink.bit_length() - (ink & -ink).bit_length() + 1


def _is_prose(inks: list[int], fill: float) -> bool:
    """Whether most rows are long, have no gaps and fill this share of the width."""
    inks = inks[:: len(inks) // 12 + 1]
    least = max(_NARROWEST_PROSE, fill * _extent(_union(inks)))
    rows = sum([ink.bit_count() >= max(least, 0.85 * _extent(ink)) for ink in inks])
    return rows >= max(2, 0.4 * len(inks))
