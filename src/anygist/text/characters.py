"""What each character is, and how it is spelled when terms are compared."""

import mmap
import sys
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import Generic, TypeVar

import numpy as np
import regex
from numpy.typing import NDArray

from anygist.arrays import Ints

Value = TypeVar("Value", bound=np.generic)
Kinds = NDArray[np.uint16]

SPACE = 1
SYMBOL = 2
QUOTE = 4
MARK = 8  # belongs to the letter before it
LIGATURE = 16  # stands for several letters, as ß and ﬁ do
UPPER = 32
LOWER = 64
DIGIT = 128
WIDE = 256  # Han, kana and their punctuation: each counts as a word
UNSPACED = 512  # Thai, Lao, Khmer and Burmese letters and marks
STOP = 1024
WORD = 2048  # the highest flag, so `kinds >= WORD` finds words in one step

_PROPERTIES = {
    flag: regex.compile(pattern, regex.V1)
    for flag, pattern in {
        WORD: r"[\p{L}\p{N}]",
        UPPER: r"[\p{Lu}\p{Lt}]",
        LOWER: r"\p{Ll}",
        DIGIT: r"\p{N}",
        QUOTE: r"[\p{Quotation_Mark}--['‘’]]",
        STOP: r"[\p{Sentence_Terminal}…\u037e།]",
        WIDE: r"[\p{Han}\p{Hiragana}\p{Katakana}ーｰ[[\u3001-\u303f\uff01-\uff65]&&\p{P}]]",
        UNSPACED: r"[[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]&&[\p{L}\p{M}]]",
    }.items()
}
# Hangul vowels and finals count as marks, so a syllable is one letter in every normal form.
_MARKS = r"\p{M}\u1160-\u11ff"
_LETTER = regex.compile(rf"[^{_MARKS}][{_MARKS}]*|[{_MARKS}]+")
_IS_MARK = regex.compile(rf"[{_MARKS}]*").fullmatch
_DECOMPOSES = regex.compile(r"[[\p{L}\p{M}\p{N}]--[\u3131-\u318e\uffa0-\uffdc]]+", regex.V1)
# Vowel points, hamza, tatweel, joiners and soft hyphens come and go between spellings of a word.
# So does the dot above, which casefolding leaves behind on a Turkish İ.
_OPTIONAL = regex.compile(
    r"[[\p{Cf}\p{Variation_Selector}\u0307\u0640\u064b-\u065f\u0670[\p{Hebrew}&&\p{M}]]--\u200b]",
    regex.V1,
)
_VARIANTS = str.maketrans("يىېۍكڪةۃہھەٱı", "ییییککهههههاi")


class CharacterTable(Generic[Value]):
    """A function from characters to non-zero numbers, applied to whole arrays.

    It is worked out for a character when first met, so start-up does not pay for all of Unicode.
    """

    def __init__(self, describe: Callable[[str], int], dtype: type[Value]) -> None:
        self._describe = describe
        # Mapped apart from the heap, so that only the pages in use take memory.
        size = (sys.maxunicode + 1) * np.dtype(dtype).itemsize
        self._values = np.frombuffer(mmap.mmap(-1, size, access=mmap.ACCESS_COPY), dtype)

    def __getitem__(self, codes: Ints) -> NDArray[Value]:
        values = self._values.take(codes, mode="wrap")  # the fastest mode; no code is out of range
        if len(values) and not values.item(values.argmin()):
            for code in np.bincount(codes[values == 0]).nonzero()[0].tolist():
                self._values[code] = self._describe(chr(code))
            values = self._values.take(codes)
        return values


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.intp)


def fold(text: str) -> str:
    """The spelling under which terms match: no case, normal form or letter variant shows."""
    return "".join(map(_fold_character, text))


@lru_cache(1 << 16)
def _fold_character(character: str) -> str:
    plain = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    if not (_DECOMPOSES.fullmatch(character) and _DECOMPOSES.fullmatch(plain)):
        plain = character
    if plain.isdecimal():
        return "".join(str(int(digit)) for digit in plain)
    return _OPTIONAL.sub("", plain).translate(_VARIANTS)


def _kind(character: str) -> int:
    if character.isspace():
        return SPACE
    kind = sum(flag for flag, pattern in _PROPERTIES.items() if pattern.match(character))
    if _IS_MARK(_fold_character(character)):
        return kind & ~WIDE | MARK
    return (kind or SYMBOL) | (
        LIGATURE if len(_LETTER.findall(_fold_character(character))) > 1 else 0
    )


KINDS = CharacterTable(_kind, np.uint16)
