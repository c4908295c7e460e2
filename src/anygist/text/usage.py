"""What a text's other uses of a word say about it."""

import re
import unicodedata

from anygist.text.abbreviations import OPENERS, Word, last_word

TOKEN = 24  # no abbreviation is longer
_NEARBY = 2000  # a bounded search keeps the splitter linear
_WORD = re.compile(rf"[Aacm]{{0,{TOKEN}}}")
CAPITALIZED = re.compile(r"\.[>\")]?[ \n_]+A")


def word_before(text: str, end: int) -> tuple[str, Word]:
    tokens = text[end - TOKEN if end > TOKEN else 0 : end].rsplit(None, 1)
    return last_word(tokens[-1] if tokens else "")


def word_at(text: str, sketch: str, start: int) -> str:
    found = _WORD.match(sketch, start)
    return unicodedata.normalize("NFC", text[start : found.end() if found else start])


def is_opener(text: str, sketch: str, start: int) -> bool:
    """Whether the word here has its capital only because it opens a sentence."""
    word = word_at(text, sketch, start)
    if not word[:1].isupper() or sketch.startswith(("A.", "Am."), start):
        return False
    return word in OPENERS or f" {word.lower()} " in _around(text, start)


def is_always_dotted(text: str, word: str, at: int) -> bool:
    """Whether a word recurs near here, and never without a dot."""
    following = _around(text, at).split(word)[1:]
    return len(following) > 1 and all(rest.startswith(".") for rest in following)


def is_uncapitalized(sketch: str) -> bool:
    """Whether the writer starts sentences with small letters, as in chat."""
    if CAPITALIZED.search(sketch) and not sketch.lstrip(" \n_").startswith("a"):
        return False
    return len(CAPITALIZED.findall(sketch)) <= sketch.count(". a")


def _around(text: str, at: int) -> str:
    return text[max(at - _NEARBY, 0) : at + _NEARBY]
