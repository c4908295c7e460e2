"""Which line breaks end a paragraph, and which only wrap it."""

import re
from math import inf

from anygist.text.sketch import BLANKS, Cuts
from anygist.text.usage import is_opener

_ITEM = r"(?: [-*]++[ ] | \*[AcWt] | \(?(?:0{1,2}(?:\.0{1,2})*+|[Aa]|aaa?(?=\)))[.)][ W] | 0,W )"
_BREAK = re.compile(
    r"""
    \n (?:
        [ _]*+\n [ \n_]*+
    |
        # A line of usual length that breaks between small letters is wrapped.
        (?! (?<=[a,]\n) (?<=[^\nm_]{20}\n) (?<![^\n]{120}\n) _?a[a ] (?!a?[.)]) )
        (?P<single> [ _]*+ )
    )
    """,
    re.VERBOSE,
)
_BLANK_LINE = re.compile(r"\n[ _]*+\n")
_IS_ITEM = re.compile(_ITEM, re.VERBOSE).match
_LATER_ITEM = re.compile(rf"\n[ ]*+{_ITEM}", re.VERBOSE)
_CONTINUES = re.compile(r"[(<\"]?am*+(?![A.)])").match
_FIRST_WORD = re.compile(r"[^ \nWt]*+").match
_FULL = 0.7  # of the width; letters of a proportional font vary this much
_USUAL_WIDTHS = range(30, 120)
_CAPTION_WIDTH = 48


def paragraph_cuts(text: str, sketch: str) -> Cuts:
    """The gaps between paragraphs, in order. The sketch has no blanks at its end."""
    cuts: Cuts = {}
    block_start = 0
    block = None
    for gap in _BREAK.finditer(sketch):
        end, start = gap.span()
        while end and sketch[end - 1] in " _":
            end -= 1
        if not end:
            block_start = start
            continue
        if gap.lastindex:
            block = block or _Block(text, sketch, block_start, start)
            if block.wraps(end, start):
                continue
        else:
            block_start, block = start, None
        cuts[start] = end
    return cuts


def _is_closed(line: str) -> bool:
    return line.rstrip(' )>"^').endswith(".") and not line.endswith((" A.", " Aa."))


class _Block:
    """The lines between two blank lines."""

    def __init__(self, text: str, sketch: str, start: int, inside: int) -> None:
        self.text = text
        self.sketch = sketch
        blank = _BLANK_LINE.search(sketch, inside)
        block = _visible(sketch[start : blank.start() if blank else None])
        self.is_list = bool(_IS_ITEM(block)) + len(_LATER_ITEM.findall(block)) > 1
        lines = block.split("\n")
        self.is_short = len(lines) < 4
        self.is_prose = not (self.is_list or self.is_short)
        self.reach = _reach(lines, punctuated="." in block)

    def wraps(self, end: int, start: int) -> bool:
        """Whether the paragraph goes on across this line break."""
        sketch = self.sketch
        if self.reach == inf and sketch[end - 1] == ".":
            return False
        line = _visible(sketch[sketch.rfind("\n", 0, end) + 1 : end])
        if len(line) >= self.reach and self.is_prose and line[-1:].isalnum():
            return True
        closed = _is_closed(line)
        if _IS_ITEM(sketch, start) and (self.is_list or closed or line.endswith(":")):
            return False
        word = _FIRST_WORD(sketch, start)
        full = len(line) + 1 + len(_visible(word[0] if word else "")) >= self.reach
        if closed or line.endswith(":"):
            return full
        if _CONTINUES(sketch, start):
            # Text without capitals gives no sign of where its long lines start afresh.
            telling = len(line) < _USUAL_WIDTHS.stop or "A" in line
            return full or (telling and len(line) >= 20) or line.endswith(",")
        if sketch[start] != "A":
            return full or line.endswith(",")
        return full and not (self.is_short and is_opener(self.text, sketch, start))


def _visible(sketch: str) -> str:
    """A sketch as wide as its text looks."""
    return sketch.replace("m", "").replace("_", "").replace("W", "WW")


def _reach(lines: list[str], *, punctuated: bool) -> float:
    """The length from which a line was broken for lack of room; infinite if none was."""
    lengths = sorted(map(len, lines))
    width = lengths[len(lines) * 7 // 8]  # a long address may stick out
    full = [line for line in lines[:-1] if len(line) >= _FULL * width]
    flowing = len(full) - sum(map(_is_closed, full))
    if flowing * 2 < len(full) or not flowing:
        return inf
    if len(lines) > 3 or not punctuated:
        if all(line.lstrip(BLANKS).startswith("Aa") for line in lines):
            return inf  # headlines, an address or verse
        if not punctuated and len(lines) > 5 and width <= _CAPTION_WIDTH:
            return 0
    if punctuated and width in _USUAL_WIDTHS and len(full) * 3 >= len(lines) - 1:
        return _FULL * width
    even = sum(len(line) >= min(0.9 * width, width - 8) for line in full)
    return _FULL * width if even >= max(2 if punctuated else 3, len(lines) / 3) else inf
