"""Shape coding of words (section 3.1.1): "mRNA" is x, then a long run of X, so "xXC"."""

import unicodedata
import zlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anygist.arrays import MIX, Bools, Hashes, Ints
from anygist.text.characters import (
    DIGIT,
    KINDS,
    LIGATURE,
    LOWER,
    MARK,
    UPPER,
    WORD,
    CharacterTable,
    code_points,
)
from anygist.text.letters import Letters

# The classes of characters. Each script without case is a further class, above these.
_OUTSIDE, UPPERCASE, LOWERCASE, DIGITS = 1, 2, 3, 4
_CODES = {UPPERCASE: "XC", LOWERCASE: "xc", DIGITS: "Nn"}


def class_of(character: str) -> int:
    kind = KINDS[code_points(character)].item()
    if kind < WORD:
        return _OUTSIDE
    if kind & (DIGIT | UPPER | LOWER):
        return DIGITS if kind & DIGIT else UPPERCASE if kind & UPPER else LOWERCASE
    # A letter's name opens with its script: "ARABIC LETTER ALEF", "KATAKANA-HIRAGANA PROLONGED…".
    name = unicodedata.name(unicodedata.normalize("NFKC", character)[-1], "CJK")
    script = name.replace("-", " ").replace("IDEOGRAPHIC", "CJK").split()[0]
    if script in ("LATIN", "MODIFIER", "COMBINING"):
        return LOWERCASE
    return DIGITS + 1 + zlib.crc32(script.encode()) % 65_000


_CLASSES = CharacterTable(class_of, np.uint16)


class Runs(NamedTuple):
    """The runs of one class of character that make up each word."""

    classes: NDArray[np.uint16]
    long: Bools  # more than one character
    firsts: Ints  # for each word, its first run
    counts: Ints  # for each word, how many runs it has

    @classmethod
    def of(cls, letters: Letters, codes: Ints, *, caseless: bool) -> "Runs":
        """The runs of words between spaces. Unless `caseless`, such letters count as lowercase."""
        classes = _CLASSES[codes]
        if letters.present & (MARK | LIGATURE):
            classes = classes[letters.offsets(np.arange(len(letters.kinds)))]
        if not caseless:
            classes[classes > DIGITS] = LOWERCASE
        runs = ((classes[1:] != classes[:-1]) & (classes[1:] != _OUTSIDE)).nonzero()[0] + 1
        firsts = (classes[runs - 1] == _OUTSIDE).nonzero()[0]
        counts = np.concatenate([firsts[1:], [len(runs)]]) - firsts
        return cls(classes[runs], classes[runs] == classes[runs + 1], firsts, counts)

    def hashes(self) -> Hashes:
        """For each word, a hash of its shape."""
        places = np.arange(len(self.classes)) - self.firsts.repeat(self.counts)
        parts = ((places << 17 | self.classes) * 2 + self.long).view(np.uint64) * MIX
        parts ^= parts >> 29
        return np.add.reduceat(parts * MIX, self.firsts)

    def codes(self) -> list[str]:
        """For each word, its shape in the letters of Table 1. A caseless script is "S" or "Ss"."""
        runs = zip(self.classes.tolist(), self.long.tolist(), strict=True)
        parts = [_CODES.get(kind, "Ss")[: 1 + long] for kind, long in runs]
        words = zip(self.firsts.tolist(), self.counts.tolist(), strict=True)
        return ["".join(parts[first : first + count]) for first, count in words]
