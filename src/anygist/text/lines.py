"""Which line breaks end a paragraph, and which only wrap it."""

import re
from math import inf

from anygist.text.sketch import CLOSERS, Cuts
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
_LINE_WITH_ITEM = re.compile(rf"\n[ ]*+{_ITEM}", re.VERBOSE)
_SMALL_WORD = re.compile(r"[(<\"]?am*+(?![A.)])")
_HEADING = re.compile(r"[^.,]{0,50} a{5,}")
_LINE_IN_MID_SENTENCE = re.compile(r"\n[ #]*+[acWt]")
_FIRST_WORD = re.compile(r"[^ \nWt]*+")
_FULL = 0.7  # of the width; letters of a proportional font vary this much
_USUAL_WIDTHS = range(30, 120)
_CAPTION_WIDTH = 48
_SAMPLE = 2000  # characters


def paragraph_cuts(text: str, sketch: str) -> Cuts:
    """The gaps between paragraphs, in order. The sketch has no blanks at its end."""
    cuts: Cuts = {}
    block_start = 0
    block = None
    usual = None
    for gap in _BREAK.finditer(sketch):
        end, start = gap.span()
        while end and sketch[end - 1] in " _":
            end -= 1
        if not (end and gap.lastindex):
            block_start, block = start, None
        else:
            if not block:
                usual = _usual_reach(sketch) if usual is None else usual
                block = _Block(text, sketch, block_start, start, usual)
            if block.wraps(end, start):
                continue
        if end:
            cuts[start] = end
    return cuts


class _Block:
    """The lines between two blank lines."""

    def __init__(self, text: str, sketch: str, start: int, inside: int, usual: float) -> None:
        self.text = text
        self.sketch = sketch
        blank = _BLANK_LINE.search(sketch, inside)
        block = _visible(sketch[start : blank.start() if blank else None])
        self.is_list = len(_LINE_WITH_ITEM.findall("\n" + block)) > 1
        lines = block.split("\n")
        # A few lines prove little alone, but may be as wide as the rest of the text.
        fits = usual <= max(map(len, lines)) < 1.15 * usual / _FULL and "." in block
        self.is_doubtful = len(lines) < 4 and not fits
        self.reach = usual if fits else _reach(lines, block)

    def wraps(self, end: int, start: int) -> bool:
        """Whether the paragraph goes on across this line break."""
        sketch = self.sketch
        if self.reach == inf and sketch[end - 1] == ".":
            return False
        line = _visible(sketch[sketch.rfind("\n", 0, end) + 1 : end])
        closed = _is_closed(line) or line.endswith(":")
        if (self.is_list or closed) and _IS_ITEM(sketch, start):
            return False
        full = len(line) >= self.reach or len(line) + _word_width(sketch, start) >= self.reach
        if closed:
            return full
        if sketch[start] == "A":
            return full and not (self.is_doubtful and self._is_heading(line, start))
        if full or line.endswith(","):
            return True
        if _SMALL_WORD.match(sketch, start):
            # Text without capitals gives no sign of where its long lines start afresh.
            return len(line) >= 20 and (len(line) < _USUAL_WIDTHS.stop or "A" in line)
        # Wrapping at spaces leaves Han ragged, but its prose has punctuation inside a line.
        ragged = self.reach < inf or self.is_doubtful
        return ragged and ("W." in line or line.count("W,") > 1)

    def _is_heading(self, line: str, start: int) -> bool:
        """Whether a line before a capital is whole, rather than broken before a name."""
        return bool(_HEADING.fullmatch(line)) or is_opener(self.text, self.sketch, start)


def _is_closed(line: str) -> bool:
    return line.rstrip(CLOSERS).endswith(".") and not line.endswith((" A.", " Aa."))


def _visible(sketch: str) -> str:
    """A sketch as wide as its text looks."""
    return sketch.replace("m", "").replace("_", "").replace("W", "WW")


def _word_width(sketch: str, start: int) -> int:
    word = _FIRST_WORD.match(sketch, start)
    return 1 + len(_visible(word[0])) if word else 0


def _usual_reach(sketch: str) -> float:
    """The reach of the text's first few paragraphs, if they are plainly wrapped."""
    if not _BLANK_LINE.search(sketch):
        return inf
    blocks = _BLANK_LINE.split(_visible(sketch[: 2 * _SAMPLE])[:_SAMPLE])
    lines = [line for block in blocks for line in block.split("\n")[:-1]]
    if len(lines) < 4:
        return inf
    return _reach(lines, "\n".join(blocks)) or inf


def _reach(lines: list[str], block: str) -> float:
    """The length from which a line was broken for lack of room; infinite if none was."""
    width = sorted(map(len, lines))[len(lines) * 7 // 8]  # a long address may stick out
    reach = _FULL * width
    full = [line for line in lines[:-1] if len(line) >= reach]
    if not full or sum(map(_is_closed, full)) * 2 > len(full):
        return inf
    punctuated = "." in block
    has_many = len(lines) > 5
    may_be_prose = punctuated and width >= _USUAL_WIDTHS.start and (". " in block or not has_many)
    if not may_be_prose and "a" in block and not _LINE_IN_MID_SENTENCE.search(block):
        return inf  # headlines, an address or verse
    if not punctuated and has_many and width <= _CAPTION_WIDTH:
        return 0  # captions break anywhere
    is_usual = width in _USUAL_WIDTHS or ("W" in block and width // 2 in _USUAL_WIDTHS)
    if punctuated and is_usual and len(full) * 3 >= len(lines) - 1:
        return reach
    even = sum(len(line) >= min(0.9 * width, width - 8) for line in full)
    return reach if even >= max(2 if punctuated else 3, len(lines) / 3) else inf
