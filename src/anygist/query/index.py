"""Finding a query's words in a text, however they are inflected."""

from typing import NamedTuple

import numpy as np

from anygist.arrays import MIX, Floats, Hashes, Ints, owners, ranges
from anygist.text.analysis import Analysis
from anygist.text.characters import UNSPACED, WIDE, WORD

_LEAST_LIKENESS = 0.45
SHORT_WORD = 3  # letters
_LONGEST = 40  # letters of a word that are compared
_MOST_MATCHES = 1_000_000
_INFLECTED = 0.9  # the most that another spelling counts for, beside the very word


class Hits(NamedTuple):
    """Query word `words[i]` is like token `tokens[i]`. Sorted by word, then token."""

    words: Ints
    tokens: Ints
    likeness: Floats


class Index:
    """A text's terms by their letter trigrams, and its tokens by term."""

    def __init__(self, text: Analysis) -> None:
        terms = text.terms
        self._size = len(terms.ids)
        self._counts = terms.counts
        self._lengths = np.minimum(text.token_lengths[terms.firsts], _LONGEST)
        self._hashes = text.hashes[terms.firsts]
        self._tokens = terms.ids.argsort()
        self._token_bounds = terms.counts.cumsum() - terms.counts
        trigrams, owner = _trigrams(text, terms.firsts)
        order = trigrams.argsort()
        self._trigrams, self._trigram_terms = trigrams[order], owner[order]

    def find(self, query: Analysis) -> Hits:
        words, terms, likeness = self._like_terms(query)
        counts = _rarest(self._counts[terms])
        words = words.repeat(counts)
        tokens = self._tokens[ranges(self._token_bounds[terms], counts)]
        order = (words * self._size + tokens).argsort()
        return Hits(words[order], tokens[order], likeness.repeat(counts)[order])

    def _like_terms(self, query: Analysis) -> tuple[Ints, Ints, Floats]:
        trigrams, words = _trigrams(query, np.arange(len(query.token_lengths)))
        firsts = self._trigrams.searchsorted(trigrams)
        counts = _rarest(self._trigrams.searchsorted(trigrams, "right") - firsts)
        cells = (
            words.repeat(counts) * len(self._counts) + self._trigram_terms[ranges(firsts, counts)]
        )
        cells, shared = np.unique(cells, return_counts=True)
        words, terms = np.divmod(cells, len(self._counts))
        asked, found = np.minimum(query.token_lengths[words], _LONGEST), self._lengths[terms]
        likeness = _INFLECTED * np.minimum(shared / np.sqrt(asked * found), 1)
        # A word with an ending, or a prefix, keeps all its trigrams but one. A stemmer would take
        # the two for the same, which is safe unless the word is short.
        shorter, longer = np.minimum(asked, found), np.maximum(asked, found)
        affixed = (shared >= shorter - 1) & (longer <= 2 * shorter) & (shorter > 1)
        floor = np.where(shorter > SHORT_WORD, _INFLECTED, _LEAST_LIKENESS)
        likeness = np.maximum(likeness, affixed * floor)
        likeness[query.hashes[words] == self._hashes[terms]] = 1
        like = likeness >= _LEAST_LIKENESS
        return words[like], terms[like], likeness[like]


def _rarest(counts: Ints) -> Ints:
    """These numbers of matches, but none for the commonest, if a long query meets a long text."""
    if counts.sum() <= _MOST_MATCHES:
        return counts
    order = counts.argsort(kind="stable")
    counts[order[counts[order].cumsum() - counts[order] > _MOST_MATCHES]] = 0
    return counts


def _trigrams(text: Analysis, tokens: Ints) -> tuple[Hashes, Ints]:
    """Each letter of these tokens between its neighbours, and which of them it belongs to."""
    letters = text.letters.bare() * (text.letters.kinds >= WORD)
    lengths = np.minimum(text.token_lengths[tokens], _LONGEST)
    positions = ranges(text.token_positions[tokens], lengths)
    before, after = letters.take(positions - 1), letters.take(positions + 1)
    if text.letters.present & (WIDE | UNSPACED):  # where tokens touch
        ends = lengths.cumsum()
        before[ends - lengths] = after[ends - 1] = 0
    return (before * MIX + letters.take(positions)) * MIX + after, owners(lengths)
