"""Right-to-left text: PDF stores what is seen, and we need what is read."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

from anygist.readers.pdf.runs import Run

_LETTERS = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT = re.compile(f"[{_LETTERS}]+")
# Read from the right: Latin words with whatever lies between them, or a number.
_RIGHTWARD = re.compile(r"(?:9(?:,?9)*+[ ,]{0,2})?L(?:[ ,9%]*+L)*+|%?9(?:,?9)*+")
_RANGE = re.compile(r"\d(?:[.,:/]?\d)*+(?:[-–]\d(?:[.,:/]?\d)*+)*+")
_ARABIC = re.compile("[\u0600-\u08ff\ufb50-\ufdcf\ufe70-\ufefc]")
_SHAPED = re.compile("[\ufb1d-\ufdcf\ufe70-\ufefc\u2f00-\u2fdf]+")
_GLUED = re.compile("(?<=[A-Za-z])(?=[\u05d0-\u05ea\u0621-\u064a])")


def is_right_to_left(text: str, share: float = 0.3) -> bool:
    return sum(map(len, _RIGHT_TO_LEFT.findall(text[:1000]))) > share * len(text[:1000])


def in_reading_order(row: list[Run]) -> list[Run]:
    """A row from the right, but for stretches of Latin words and numbers."""
    ordered = row[::-1]
    for stretch in _RIGHTWARD.finditer("".join([_direction(run.text) for run in ordered])):
        ordered[stretch.start() : stretch.end()] = ordered[stretch.start() : stretch.end()][::-1]
    return ordered


@lru_cache(4096)
def _direction(text: str) -> str:
    """A run's class in the Unicode bidirectional algorithm, simplified."""
    if _RIGHT_TO_LEFT.search(text):
        return "R"
    if any(map(str.isalpha, text)):
        return "L"
    if any(map(str.isdigit, text)):
        return "9"
    return "," if text in (*".,:/-–",) else "%" if text == "%" else " "


def ranges_as_typed(line: str) -> str:
    """Undo the bidirectional algorithm, which shows 3–5 as 5–3 after a right-to-left word.

    It does so at a dash, and after Arabic letters at a hyphen too.
    """

    def turned(numbers: re.Match[str]) -> str:
        if "-" not in numbers[0] and "–" not in numbers[0]:
            return numbers[0]
        before = line[max(numbers.start() - 100, 0) : numbers.start()]
        letter = next(filter(str.isalpha, reversed(before)), "")
        if letter and not _RIGHT_TO_LEFT.match(letter):
            return numbers[0]
        dashes = "([-–])" if _ARABIC.search(letter or line[:200]) else "(–)"
        return "".join(re.split(dashes, numbers[0])[::-1])

    return _RANGE.sub(turned, line)


def respelled(text: str) -> str:
    """A paragraph with letters for glyph shapes, and with brackets that face their content."""
    if text.isascii():
        return text
    text = _SHAPED.sub(lambda shapes: unicodedata.normalize("NFKC", shapes[0]), text)
    if not is_right_to_left(text):
        return text
    return _GLUED.sub(" ", _face_brackets(_face_brackets(text, "()"), "[]"))


def _face_brackets(text: str, pair: str) -> str:
    """Some programs store a bracket mirrored and some do not. The spaces beside it tell."""
    pieces = re.split(f"[{re.escape(pair)}]", text)
    faced, depth = pieces[:1], 0
    for before, after in pairwise(pieces):
        spaced_before, spaced_after = before[-1:].isspace(), after[:1] in " .,:;،؛؟۔"
        opens = spaced_before if spaced_before != spaced_after else not depth
        depth = max(depth + (1 if opens else -1), 0)
        faced += pair[not opens], after
    return "".join(faced)
