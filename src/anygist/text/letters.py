"""A text as folded letters, in which terms are found and hashed without a loop over them."""

import unicodedata

import numpy as np

from anygist.arrays import MIX, Hashes, Ints
from anygist.text.characters import (
    LIGATURE,
    MARK,
    UNSPACED,
    WIDE,
    WORD,
    CharacterTable,
    Kinds,
    fold,
    letters_of,
)

_MODULUS = 1 << 64
_BASE = 0xD1342543DE82EF95
_BLOCK = 1 << 16  # letters hashed at a time, so that the work stays in the processor's cache
_LONGEST = 1 << 10  # letters of a term that count


def _powers(base: int) -> Hashes:
    return np.full(_BLOCK + _LONGEST, base, np.uint64).cumprod()


_POWERS = _powers(_BASE)
_INVERSES = _powers(pow(_BASE, -1, _MODULUS)) * MIX


def _bare_value(letter: str) -> int:
    return _value("".join(part for part in letter if unicodedata.category(part)[0] != "M"))


def _value(letter: str) -> int:
    """A sum over the letter and its marks, so composed and decomposed forms agree."""
    return sum(pow(ord(part) + 0x632BE59BD9B4E019, 7, _MODULUS - 59) for part in letter) % _MODULUS


# A table holds no zeros, so a character that folds to nothing gets a value that is then dropped.
_NOTHING = 1
_VALUES = CharacterTable(lambda character: _value(fold(character)) or _NOTHING, np.uint64)
_BARE = CharacterTable(lambda character: _bare_value(fold(character)) or _NOTHING, np.uint64)
_WIDTHS = CharacterTable(lambda character: len(letters_of(character)), np.uint8)


class Letters:
    """The letters of a text: marks are merged into their base, and ligatures are spelled out.

    The first character must not be a mark. Positions count letters; `offsets` maps them back.
    `bare` letters are the same whatever their accents and vowel signs.
    """

    def __init__(self, codes: Ints, kinds: Kinds, *, bare: bool = False) -> None:
        self.present = int(np.bitwise_or.reduce(kinds))
        self.kinds = kinds
        self._values = (_BARE if bare else _VALUES)[codes]
        self._offsets: Ints | None = None
        if self.present & MARK:
            codes = self._merge_marks(codes)
        if self.present & LIGATURE:
            self._spell_out(codes)

    def _merge_marks(self, codes: Ints) -> Ints:
        is_mark = self.kinds & MARK != 0
        # Some marks are letters too, such as a Hangul vowel. Alone, they make a word.
        is_mark[1:] &= (self.kinds[1:] < WORD) | (self.kinds[:-1] & (WORD | MARK) != 0)
        bases = (~is_mark).nonzero()[0]
        self._values[self._values == _NOTHING] = 0
        sums = np.zeros(len(codes) + 1, np.uint64)
        self._values.cumsum(out=sums[1:])
        self._offsets = np.append(bases, len(codes))
        self._values = np.diff(sums[self._offsets])
        self.kinds = self.kinds[bases]
        return codes[bases]

    def _spell_out(self, codes: Ints) -> None:
        ligatures = (self.kinds & LIGATURE != 0).nonzero()[0]
        distinct, which = np.unique(codes[ligatures], return_inverse=True)
        leading = [[_value(one) for one in letters_of(chr(code))[:-1]] for code in distinct]
        added = np.array([value for index in which for value in leading[index]], np.uint64)
        places = ligatures.repeat(_WIDTHS[codes[ligatures]] - 1)
        np.subtract.at(self._values, places, added)
        offsets = np.arange(len(codes) + 1) if self._offsets is None else self._offsets
        self._offsets = np.insert(offsets, places, offsets[places])
        self._values = np.insert(self._values, places, added)
        self.kinds = np.insert(self.kinds, places, self.kinds[places])

    def offsets(self, positions: Ints) -> Ints:
        """Where in the source these letters start."""
        return positions if self._offsets is None else self._offsets[positions]

    def terms(self) -> tuple[Ints, Ints]:
        """Starts and ends of runs of letters and digits; in unspaced scripts, of single letters.

        The text must start and end outside a word.
        """
        inside = self.kinds >= WORD
        if not self.present & (WIDE | UNSPACED):
            edges = (inside[1:] != inside[:-1]).nonzero()[0]
            return edges[::2] + 1, edges[1::2] + 1
        joins = inside & (self.kinds & (WIDE | UNSPACED) == 0)
        apart = ~(joins[1:] & joins[:-1])
        return (inside[1:] & apart).nonzero()[0] + 1, (inside[:-1] & apart).nonzero()[0] + 1

    def hashes(self, starts: Ints, lengths: Ints) -> Hashes:
        """A polynomial hash of each stretch of letters, the same everywhere. `starts` ascend."""
        lengths = np.minimum(lengths, _LONGEST)
        hashes = np.empty(lengths.shape, np.uint64)
        first = 0
        while first < len(starts):
            origin = starts.item(first)
            last = starts.searchsorted(origin + _BLOCK)
            values = self._values[origin : origin + _BLOCK + _LONGEST]
            sums = np.zeros(len(values) + 1, np.uint64)
            np.add.accumulate(values * _POWERS[: len(values)], out=sums[1:])
            begins = starts[first:last] - origin
            stretches = sums.take(begins + lengths[first:last]) - sums.take(begins)
            np.multiply(stretches, _INVERSES.take(begins), out=hashes[first:last])
            first = last
        return hashes
