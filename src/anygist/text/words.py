"""Words as budgets count them, which is as word processors do."""

import numpy as np

from anygist.arrays import Bools, Ints, ranges
from anygist.text.characters import KINDS, MARK, SPACE, UNSPACED, WIDE, Kinds, code_points

# Thai, Lao, Khmer and Burmese do not mark words. This is about the length of one.
_UNSPACED_WORD = 4


def word_starts(kinds: Kinds) -> Ints:
    """Where words start: after a space, at each Han or kana character, and along unspaced runs."""
    space = kinds == SPACE
    starts = ~space
    present = np.bitwise_or.reduce(kinds)
    if present & WIDE:
        wide = kinds & WIDE != 0
        starts[1:] &= space[:-1] | (wide[1:] | wide[:-1]) & (kinds[1:] & MARK == 0)
    else:
        starts[1:] &= space[:-1]
    if present & UNSPACED:
        starts[_inner_starts(kinds & UNSPACED != 0)] = True
    return starts.nonzero()[0]


def _inner_starts(unspaced: Bools) -> Ints:
    edges = np.diff(unspaced, prepend=False, append=False).nonzero()[0]
    counts = (edges[1::2] - edges[::2] - 1) // _UNSPACED_WORD
    return edges[::2].repeat(counts) + _UNSPACED_WORD * ranges(np.ones_like(counts), counts)


def count_words(text: str) -> int:
    """The length of a text in the unit of a `words` budget."""
    return len(word_starts(KINDS[code_points(text)]))
