"""A text as folded letters, in which terms are found and hashed without a loop over them."""

import unicodedata

import numpy as np

from anygist.arrays import MIX, Hashes, Ints, ranges
from anygist.text.characters import (
    KINDS,
    LIGATURE,
    MARK,
    UNSPACED,
    WIDE,
    WORD,
    CharacterTable,
    Kinds,
    code_points,
    fold,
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
_NOWHERE = np.zeros(0, np.intp)


class Letters:
    """The letters of a text: marks are merged into their base, and ligatures are spelled out.

    The first character must not be a mark. Positions count letters; `offsets` maps them back.
    """

    def __init__(self, codes: Ints, kinds: Kinds) -> None:
        self.present = int(np.bitwise_or.reduce(kinds))
        self.kinds = kinds
        self._codes = codes
        self._added = self._bases = _NOWHERE
        if self.present & LIGATURE:
            self._spell_out()
        if self.present & MARK:
            self._merge_marks()

    def _spell_out(self) -> None:
        ligatures = (self.kinds & LIGATURE != 0).nonzero()[0]
        spellings = [fold(chr(code)) for code in self._codes[ligatures].tolist()]
        extra = np.array([len(spelling) - 1 for spelling in spellings])
        places = ligatures.repeat(extra) + 1
        self._added = places + np.arange(len(places))
        self._codes = np.insert(self._codes, places, 0)
        self.kinds = np.insert(self.kinds, places, self.kinds[places - 1])
        spelled = ranges(ligatures + extra.cumsum() - extra, extra + 1)
        self._codes[spelled] = code_points("".join(spellings))
        marks = spelled[KINDS[self._codes[spelled]] & MARK != 0]
        self.kinds[marks] = MARK
        self.present |= MARK if len(marks) else 0

    def _merge_marks(self) -> None:
        kept = self.kinds & MARK == 0
        marks = (~kept).nonzero()[0]
        # Some marks are letters too, such as a Hangul vowel. Alone, they make a word.
        alone = (self.kinds[marks] >= WORD) & (self.kinds[marks - 1] & (WORD | MARK) == 0)
        kept[marks[alone]] = True
        marks = marks[~alone]
        self._bases = marks - np.arange(1, len(marks) + 1)
        self._mark_codes = self._codes[marks]
        self._codes, self.kinds = self._codes[kept], self.kinds[kept]

    def offsets(self, positions: Ints) -> Ints:
        """Where in the source these letters start."""
        if len(self._bases):
            positions = positions + self._bases.searchsorted(positions)
        if len(self._added):
            positions = positions - self._added.searchsorted(positions, "right")
        return positions

    def _values(self, table: CharacterTable[np.uint64], start: int, end: int) -> Hashes:
        values = table[self._codes[start:end]]
        if len(self._bases):
            marks = slice(*self._bases.searchsorted((start, end)))
            added = table[self._mark_codes[marks]]
            np.add.at(values, self._bases[marks] - start, added * (added != _NOTHING))
        return values

    def bare(self) -> Hashes:
        """A number for each letter, the same whatever its accents and vowel signs."""
        return self._values(_BARE, 0, len(self.kinds))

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
            last = int(starts.searchsorted(origin + _BLOCK))
            values = self._values(_VALUES, origin, origin + _BLOCK + _LONGEST)
            sums = np.zeros(len(values) + 1, np.uint64)
            np.add.accumulate(values * _POWERS[: len(values)], out=sums[1:])
            begins = starts[first:last] - origin
            stretches = sums.take(begins + lengths[first:last]) - sums.take(begins)
            np.multiply(stretches, _INVERSES.take(begins), out=hashes[first:last])
            first = last
        return hashes
