"""TxLASM's stand-in for a stemmer: words that open alike are counted as one (its equation 3).

The degree of similarity of two words is their common opening over the longer word's length.
A word merges into the shortest word, the first among equals, with which that degree exceeds a
threshold, and follows that word if it merges in turn.
"""

from collections.abc import Sequence

import numpy as np

from anygist.arrays import MIX, Ints, group, ranges
from anygist.text.characters import KINDS, code_points
from anygist.text.letters import Letters


def merge_similar(words: Sequence[str], threshold: float) -> Ints:
    """For each word, the index of the word that it merges into, which may be its own."""
    codes = code_points("\n".join(["", *words, ""]))
    letters = Letters(codes, KINDS[codes])
    offsets = letters.offsets(np.arange(len(letters.kinds)))
    breaks = offsets.searchsorted(np.cumsum([0, *(len(word) + 1 for word in words)]))
    return merge_spellings(letters, breaks[:-1] + 1, np.diff(breaks) - 1, threshold)


def merge_spellings(
    letters: Letters, starts: Ints, lengths: Ints, threshold: float, topics: Ints | None = None
) -> Ints:
    """`merge_similar` for ascending stretches of letters. Words of two topics never merge."""
    # The fewest letters that a word must share. The margin makes 0.7 * 10 count as 7.
    needed = np.minimum((threshold * lengths + 1e-9).astype(np.intp) + 1, lengths)
    # Only a word as long or longer looks this one up, so no shorter opening is ever wanted.
    counts = lengths - needed + 1
    owner = np.arange(len(starts)).repeat(counts)
    hashes = letters.hashes(starts[owner], ranges(needed, counts))
    if topics is not None:
        hashes += topics.view(np.uint64)[owner] * MIX
    openings = group(hashes)
    shortest = np.full(len(openings.counts), np.iinfo(np.intp).max)
    np.minimum.at(shortest, openings.ids, (lengths[owner] << 32) + owner)
    targets = shortest[openings.ids[counts.cumsum() - counts]] & 0xFFFFFFFF
    while np.count_nonzero((further := targets[targets]) != targets):
        targets = further
    return targets
