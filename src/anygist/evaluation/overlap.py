"""What candidates and references have in common, counted for many pairs at once."""

from collections.abc import Sequence

import numpy as np

from anygist.arrays import MIX, Hashes, Ints, group
from anygist.errors import InputError
from anygist.evaluation.subsequences import Side, on_subsequences
from anygist.evaluation.tokens import Grams, Tokens

_MAX_WORDS = 25_000  # for ROUGE-L, whose work grows with the product of the two lengths


def count_overlaps(tokens: Tokens, pairs: int, metrics: Sequence[str]) -> Ints:
    """For each pair and metric: the hits, the candidate's units and the reference's.

    Candidates and references alternate. If they all come twice, subsequences are sought in the
    second round, but only words of the first can be hits.
    """
    grams = Grams(tokens)
    counts = np.empty((pairs, len(metrics), 3), np.intp)
    for column, metric in enumerate(metrics):
        if metric == "rouge-l":
            counts[:, column] = _subsequence_counts(tokens, pairs)
            continue
        size = int(metric[-1])
        if metric.startswith("rouge-s"):
            hashes, texts = grams.skips(size, singles=metric.startswith("rouge-su"))
        else:
            hashes, texts = grams.runs(size)
        counts[:, column, 0] = _hits(hashes, texts, len(tokens.counts))[:pairs]
        counts[:, column, 1:] = np.bincount(texts, minlength=2 * pairs)[: 2 * pairs].reshape(-1, 2)
    return counts


def _hits(hashes: Hashes, texts: Ints, count: int) -> Ints:
    """Each pair's units in common, counted as often as the side with fewer holds them.

    The text's number rides in the low bits, so one sort brings a unit's two runs together.
    """
    low = np.uint64((1 << count.bit_length()) - 1)
    keys = hashes & ~low
    keys |= texts.view(np.uint64)
    keys.sort()
    changes = np.ones(len(keys) + 1, np.bool_)
    np.not_equal(keys[1:], keys[:-1], out=changes[1:-1])
    edges = changes.nonzero()[0]
    runs, lengths = keys[edges[:-1]], edges[1:] - edges[:-1]
    both = (runs[1:] ^ runs[:-1] == 1).nonzero()[0]
    owners = (runs[both] & low).view(np.intp) >> 1
    return np.bincount(owners, np.minimum(lengths[both], lengths[both + 1]), count).astype(np.intp)


def _subsequence_counts(tokens: Tokens, pairs: int) -> Ints:
    first = tokens.counts[: 2 * pairs].reshape(-1, 2)
    last = tokens.counts[-2 * pairs :].reshape(-1, 2)
    if last.prod(1).max() > _MAX_WORDS**2:
        raise InputError(
            f"ROUGE-L takes up to {_MAX_WORDS:,} words a side, and a text has {last.max():,};"
            " leave it out of the metrics"
        )
    owned, sides = np.divmod(tokens.texts % (2 * pairs), 2)
    terms, _, firsts = group(tokens.hashes + owned.view(np.uint64) * MIX)
    skipped = len(terms) - last.sum()
    ours, theirs = (
        Side(terms[words], owned[words], tokens.opens[words])
        for words in ((sides[skipped:] == side).nonzero()[0] + skipped for side in (0, 1))
    )
    marked = theirs.terms[on_subsequences(ours, theirs, owned[firsts], pairs)]
    # A word is a hit no more often than either side holds it.
    supply = np.bincount((2 * terms + sides)[: first.sum()], minlength=2 * len(firsts))
    hits = np.minimum(np.bincount(marked, minlength=len(firsts)), supply[::2])
    hits = np.bincount(owned[firsts], np.minimum(hits, supply[1::2]), pairs)
    return np.column_stack([hits.astype(np.intp), first[:, 0], last[:, 1]])
