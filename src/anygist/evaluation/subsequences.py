"""The longest common subsequences of summary-level ROUGE-L, for many pairs of texts at once.

Lin, "ROUGE: A Package for Automatic Evaluation of Summaries" (2004), section 3.2. A reference is a
block of bits, one for each word, with a spare before each sentence to stop carries. Each sentence
of a candidate gets its own copy of the block. Side by side in one integer, the copies are a column
of all the usual tables, so a step takes one word of every sentence.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anygist.arrays import Bools, Ints, ranges

Bits = NDArray[np.uint64]

_BITS = np.dtype("<u8")
_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class Side(NamedTuple):
    """The words of the candidates, or of the references, in order."""

    terms: Ints  # pairs share none
    pairs: Ints
    opens: Bools  # whether the word opens a sentence


def on_subsequences(ours: Side, theirs: Side, term_pairs: Ints, count: int) -> Bools:
    """Which words of `count` references lie on a longest subsequence of some two sentences."""
    places = (theirs.opens + 1).cumsum()
    places -= places[theirs.pairs.searchsorted(theirs.pairs)] - 1
    sizes = np.zeros(count, np.intp)  # of each pair's block, in units of 64 bits
    np.maximum.at(sizes, theirs.pairs, (places >> 6) + 1)
    units, bits = places >> 6, (1 << (places & 63)).view(np.uint64)
    blocks, words = _blocks(sizes, theirs.pairs, units, bits)
    term_blocks, matches = _blocks(sizes[term_pairs], theirs.terms, units, bits)

    # With the longest sentences first, those that have ended fall off the top of the integer.
    sentences, firsts = ours.opens.cumsum() - 1, ours.opens.nonzero()[0]
    steps = np.arange(len(sentences)) - firsts[sentences]
    order = np.lexsort((-np.bincount(sentences)[sentences], steps))
    widths = sizes[ours.pairs[order]]
    columns = matches[ranges(term_blocks[ours.terms[order]], widths)]
    ends = 8 * np.bincount(steps[order], widths).cumsum().astype(np.intp)
    copies = ranges(blocks[ours.pairs[order[: len(firsts)]]], widths[: len(firsts)])

    found = _trace(columns.tobytes(), ends.tolist(), words[copies].tobytes())
    union = np.zeros_like(words)
    np.bitwise_or.at(union, copies, np.frombuffer(found, _BITS))
    return union[blocks[theirs.pairs] + units] & bits != 0


def _blocks(sizes: Ints, owners: Ints, units: Ints, bits: Bits) -> tuple[Ints, Bits]:
    """Where blocks of these sizes start, and the blocks with each word's bit set in its owner's."""
    starts = sizes.cumsum() - sizes
    blocks = np.zeros(sizes.sum(), _BITS)
    np.add.at(blocks, starts[owners] + units, bits)
    return starts, blocks


def _trace(matches: bytes, ends: list[int], words: bytes) -> bytes:
    """Fill the tables, then walk back through them, marking the words that were matched.

    Carries only run upwards, so the way back is taken on mirrored bits.
    """
    spans = list(pairwise([0, *ends]))
    levels, width = [], -1
    level = mask = int.from_bytes(words, "little")  # the rows where a column does not rise
    for start, end in spans:
        if width != end - start:
            width = end - start
            mask &= (1 << 8 * width) - 1
            level &= mask
        gains = level & int.from_bytes(matches[start:end], "little")
        level = (level + gains | level ^ gains) & mask
        levels.append(level.to_bytes(width, "little"))

    matches, mirrored = matches.translate(_MIRRORED), b"".join(levels).translate(_MIRRORED)
    mask = int.from_bytes(words.translate(_MIRRORED))
    lasts = mask & ~(mask << 1)
    found = rows = width = 0
    for start, end in reversed(spans):
        if grown := 8 * (end - start - width):
            width = end - start
            rows = rows << grown | lasts >> 8 * (len(words) - width) & (1 << grown) - 1
            found <<= grown
        # Ties go as in ROUGE-1.5.5: up the column to a match or a rise, then left.
        matched = int.from_bytes(matches[start:end])
        passed = int.from_bytes(mirrored[start:end]) & ~matched
        rows = passed + rows & ~passed
        hits = rows & matched
        found |= hits
        rows += hits
    return found.to_bytes(len(words)).translate(_MIRRORED)
