"""Array types, and the few array operations that NumPy lacks or does slowly."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Hashes = NDArray[np.uint64]

# An odd multiplier moves every bit of a key into the high bits, which `group` keeps.
MIX = np.uint64(0x9E3779B97F4A7C15)

# Once glibc has freed a large block, it stops returning each batch's memory to the system, only to
# fault it in again for the next: a quarter of the time of `each`. The block is never touched.
np.empty(16 << 20, np.uint8)


class Groups(NamedTuple):
    """Equal keys, numbered. The numbers' order means nothing."""

    ids: Ints  # for each key, its group
    counts: Ints  # for each group, its size
    firsts: Ints  # for each group, the index of its first key


def group(hashes: Hashes) -> Groups:
    """Group well-mixed hashes, several times faster than `np.unique`.

    Each index rides in the low bits of its hash, so a plain SIMD sort replaces an argsort.
    """
    size = len(hashes)
    low = np.uint64((1 << size.bit_length()) - 1)
    keys = hashes & ~low
    keys |= np.arange(size, dtype=np.uint64)
    keys.sort()
    order = (keys & low).view(np.intp)
    keys |= low
    changes = np.empty(size + 1, np.bool_)
    changes[0] = changes[-1] = True
    np.not_equal(keys[1:], keys[:-1], out=changes[1:-1])
    edges = changes.nonzero()[0]
    counts = edges[1:] - edges[:-1]
    ids = np.empty(size, np.intp)
    ids[order] = np.add.accumulate(changes[:-1].astype(np.intp)) - 1
    return Groups(ids, counts, order.take(edges[:-1]))


def owners(counts: Ints) -> Ints:
    """For runs of these lengths, the run that each element is in: [2, 1] gives [0, 0, 1]."""
    return np.arange(len(counts)).repeat(counts)


def ranges(starts: Ints, counts: Ints) -> Ints:
    """`range(start, start + count)` for each pair, joined."""
    shifts = (starts + counts - counts.cumsum()).repeat(counts)
    return shifts + np.arange(len(shifts))


def spread(values: NDArray[Any], counts: Ints) -> NDArray[Any]:
    """Each column `counts` times over. A single one is left for NumPy to broadcast."""
    return values if len(counts) == 1 else values.repeat(counts, -1)


def sums(bins: Ints, weights: Floats, size: int) -> Floats:
    """The sum of the weights in each of `size` bins."""
    return np.bincount(bins, weights, size).astype(np.float64, copy=False)
