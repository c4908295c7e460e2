"""Units of about a sentence's size, where no stop marks them."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from anygist.arrays import Ints
from anygist.text.characters import KINDS
from anygist.text.sketch import BLANKS, CLOSERS
from anygist.text.words import word_starts

Gap = tuple[int, int]

LONG = 300  # characters; nothing shorter runs on
LONG_IN_HAN = 80
_PIECE_WORDS = 24  # pieces have from 3/4 to 3/2 of this
# A cut falls at the end of a match. The best places come first, each with a sign that it needs.
_PLACES = {
    "*": re.compile(r" (?=\* )"),
    ",": re.compile(r",(?<!0,)[>)m]*+(?=[ \n_W])"),
    "\n": re.compile(r"\n"),
    "A": re.compile(r" (?<=[am] )(?=Aa)"),
    " ": re.compile(" "),
    "": re.compile(r"[Wtm#](?=[Wt])"),
}

_THAI_SPACE = re.compile(r' (?<=[tm>")] )(?=[<"]?t)')
_THAI_LEAST = 45  # characters in a sentence
_THAI_PHRASE = 15  # names and the items of a list are shorter
# Words such as "and", "which", "that" and "for example", in Thai and Lao.
_JOINS_BACK = (
    "และ", "หรือ", "ซึ่ง", "ที่", "โดย", "เพื่อ", "แต่", "จึง", "ก็", "ว่า", "กับ", "ของ", "เพราะ", "รวม",
    "เช่น", "ได้", "คือ", "เป็น", "จะ", "ๆ", "ฯ", "ແລະ", "ຫຼື", "ຊຶ່ງ", "ເຊິ່ງ", "ທີ່", "ໂດຍ", "ເພື່ອ",
)  # fmt: skip
_JOINS_ON = ("ว่า", "คือ", "เช่น", "ได้แก่", "และ", "หรือ", "ของ", "โดย", "ວ່າ", "ຄື", "ແລະ")


def thai_gaps(text: str, sketch: str, start: int, end: int) -> Iterator[Gap]:
    """The spaces that seem to part sentences. Thai and Lao also put spaces between phrases."""
    for space in _THAI_SPACE.finditer(sketch, start + _THAI_LEAST, max(end - _THAI_PHRASE * 2, 0)):
        at = space.start()
        if (
            at - start >= _THAI_LEAST
            and sketch.find(" ", at + 1, at + _THAI_PHRASE) < 0
            and not text.startswith(_JOINS_BACK, at + 1)
            and not text.endswith(_JOINS_ON, start, at)
        ):
            start = at + 1
            yield at, start


def run_on_gaps(sketch: str, codes: Ints, start: int, end: int) -> Iterator[Gap]:
    """Where to cut a unit that is too long for the little punctuation that it has."""
    unit = sketch[start:end]
    closed = unit.rstrip(CLOSERS).endswith(".")
    allowed = min(40 + 25 * unit.count(",") + 100 * closed, 350 if closed else 160)
    spaced = "W" not in unit and "t" not in unit
    if len(unit) < allowed * (4 if spaced else 1):
        return
    visible = len(unit) - unit.count("m") - unit.count("_")
    scale = 2 if unit.count("W") * 2 > visible else 1  # a Han word has about two letters
    allowed *= scale
    if visible <= (LONG if scale == 1 else LONG_IN_HAN) or (spaced and visible < allowed * 4):
        return
    words = word_starts(KINDS[codes[start:end]]).tolist()
    if len(words) <= allowed:
        return
    size = scale * _PIECE_WORDS
    places = [place for sign, place in _PLACES.items() if sign in unit]
    first = 0
    while len(words) - first > size * 3 // 2:
        low = words[first + size * 3 // 4]
        high = words[min(first + size * 3 // 2, len(words) - size // 4)]
        for place in places:
            if found := place.search(unit, low, high):
                gap = _blanks_around(sketch, start + found.end())
                yield gap
                low = gap[1] - start
                break
        first = bisect_left(words, low)


def _blanks_around(sketch: str, at: int) -> Gap:
    before = after = at
    while sketch[before - 1] in BLANKS:
        before -= 1
    while sketch[after] in BLANKS:
        after += 1
    return before, after
