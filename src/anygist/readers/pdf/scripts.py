"""Right-to-left text: PDF stores what is seen, and we need what is read."""

import re
import unicodedata
from itertools import groupby

from anygist.readers.pdf.runs import Run

_LETTERS = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT = re.compile(f"[{_LETTERS}]+")
_LEFT_TO_RIGHT = re.compile(rf"[^\W{_LETTERS}]")
_SHAPED = re.compile("[\ufb1d-\ufdcf\ufe70-\ufefc\u2f00-\u2fdf]+")
_GLUED = re.compile("(?<=[A-Za-z])(?=[\u05d0-\u05ea\u0621-\u064a])")
_BRACKETS = re.compile(r"[()]")
_MIRROR = str.maketrans("()[]", ")(][")


def is_right_to_left(text: str, share: float = 0.3) -> bool:
    return sum(map(len, _RIGHT_TO_LEFT.findall(text[:1000]))) > share * len(text[:1000])


def in_reading_order(row: list[Run]) -> list[Run]:
    """A row from the right, but for stretches of Latin words and numbers."""
    stretches = [(latin, list(runs)) for latin, runs in groupby(row, _runs_rightward)]
    return [run for latin, runs in stretches[::-1] for run in (runs if latin else runs[::-1])]


def _runs_rightward(run: Run) -> bool:
    return bool(_LEFT_TO_RIGHT.search(run.text)) and not _RIGHT_TO_LEFT.search(run.text)


def respelled(text: str) -> str:
    """A paragraph with letters for glyph shapes, and with brackets that face their content."""
    if text.isascii():
        return text
    text = _SHAPED.sub(lambda shapes: unicodedata.normalize("NFKC", shapes[0]), text)
    if not is_right_to_left(text):
        return text
    brackets = "".join(_BRACKETS.findall(text))
    if brackets.startswith(")") and brackets.endswith("("):
        text = text.translate(_MIRROR)
    return _GLUED.sub(" ", text)
