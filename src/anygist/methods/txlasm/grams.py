"""Counting n-grams, each as a pair: a shorter n-gram and one more word."""

from collections.abc import Iterator

import numpy as np

from anygist.arrays import MIX, Groups, Ints, group


def paired(first: Ints, second: Ints) -> Groups:
    """Group pairs of numbers under 2**31."""
    keys = (first << 32 | second).view(np.uint64) * MIX
    return group((keys ^ keys >> 29) * MIX)


def gram_counts(ids: Ints, left: Ints, longest: int) -> Iterator[Ints]:
    """For each n from 1, how often the n-gram that starts at each word occurs; 1 if none does.

    `left` counts the words from each one to the end of its sentence.
    """
    sizes = np.bincount(ids)
    counts, width = sizes[ids], len(sizes)
    yield counts
    places, grams = np.arange(len(ids)), ids
    for last in range(1, longest):
        everywhere = np.ones(len(ids), np.intp)
        # An n-gram can only repeat if its opening does.
        going = ((counts > 1) & (left[places] > last)).nonzero()[0]
        places = places[going]
        if len(sizes) * width < 8 * len(ids):  # shapes are few, so a table is quicker than a sort
            grams = grams[going] * width + ids[places + last]
            sizes = np.bincount(grams)
        else:
            grams, sizes, _ = paired(grams[going], ids[places + last])
        everywhere[places] = counts = sizes[grams]
        yield everywhere
