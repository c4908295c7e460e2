"""Sentences that another source says almost word for word."""

import numpy as np

from anygist.arrays import MIX, Bools, Floats, Ints, group, owners, ranges
from anygist.text.analysis import Analysis

_LIKENESS = 0.7  # shared terms over all terms of the two
_BANDS = 12  # a pair at that likeness shares no band once in 3,000 times


def near_duplicates(text: Analysis, values: Floats) -> Bools:
    """Sentences that nearly repeat a better one from another source."""
    vocabulary = len(text.terms.counts)
    cells = np.unique(text.token_sentences * vocabulary + text.terms.ids)
    bounds = cells.searchsorted(np.arange(len(text) + 1) * vocabulary)
    sizes = np.diff(bounds)
    copies, models = _candidates(text, values)
    terms = cells[ranges(bounds[copies], sizes[copies])] % vocabulary
    pairs = owners(sizes[copies])
    sought = models[pairs] * vocabulary + terms
    found = cells.take(cells.searchsorted(sought), mode="clip") == sought
    shared = np.bincount(pairs, found, len(copies))
    duplicates = np.zeros(len(text), np.bool_)
    duplicates[copies[shared >= _LIKENESS * (sizes[copies] + sizes[models] - shared)]] = True
    return duplicates


def _candidates(text: Analysis, values: Floats) -> tuple[Ints, Ints]:
    """By MinHash, pairs of a sentence and a better one that may be alike, without trying all."""
    # An exact repeat is never chosen, so it must not stand in for anything.
    order = (-values).argsort(kind="stable")
    order = order[text.originals[order]]
    hashes = text.hashes[0]
    pairs = []
    for _ in range(_BANDS):
        band = np.zeros(len(text), np.uint64)
        for _ in range(2):
            hashes = (hashes ^ hashes >> 31) * MIX
            band += np.minimum.reduceat(hashes, text.first_tokens)
        buckets = group(band[order] * MIX)
        pairs.append(order * len(text) + order[buckets.firsts[buckets.ids]])
    copies, models = np.divmod(np.unique(pairs), len(text))
    apart = text.sentence_sources[copies] != text.sentence_sources[models]
    return copies[apart], models[apart]
