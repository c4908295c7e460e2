"""The words of a text, and the terms that preprocessing makes of them."""

import unicodedata
from typing import NamedTuple

import numpy as np

from anygist.arrays import Floats, Hashes, Ints
from anygist.methods.base import WeightedTerms
from anygist.text.analysis import Analysis
from anygist.text.characters import SPACE, code_points

_ZERO_WIDTH_SPACE = 0x200B


class Words(NamedTuple):
    """A text's tokens or, if it is already segmented, its runs of tokens between spaces."""

    text: Analysis
    places: Ints  # for each word, its number among all the text's words
    firsts: Ints  # its first token
    lasts: Ints
    lengths: Ints  # in letters

    @classmethod
    def of(cls, text: Analysis, *, segmented: bool = False) -> "Words":
        if not segmented or not len(text):
            tokens = np.arange(len(text.token_starts))
            return cls(text, tokens, tokens, tokens, text.token_lengths)
        is_gap = (text.kinds == SPACE) | (code_points(text.text) == _ZERO_WIDTH_SPACE)
        opens = np.diff(is_gap.cumsum()[text.token_starts], prepend=-1) > 0
        opens[text.first_tokens] = True
        firsts = opens.nonzero()[0]
        lasts = np.append(firsts[1:], len(opens)) - 1
        positions = text.token_positions[firsts]
        lengths = text.token_positions[lasts] + text.token_lengths[lasts] - positions
        return cls(text, np.arange(len(firsts)), firsts, lasts, lengths)

    def take(self, indexes: Ints) -> "Words":
        places, firsts, lasts = self.places[indexes], self.firsts[indexes], self.lasts[indexes]
        return Words(self.text, places, firsts, lasts, self.lengths[indexes])

    def hashes(self, letters: int = 0) -> Hashes:
        """Each word's folded spelling, or its first so many letters'. The words must ascend."""
        lengths = np.minimum(self.lengths, letters) if letters else self.lengths
        return self.text.letters.hashes(self.text.token_positions[self.firsts], lengths)

    @property
    def sentences(self) -> Ints:
        return self.text.token_sentences[self.firsts]

    @property
    def starts(self) -> Ints:
        return self.text.token_starts[self.firsts]

    @property
    def ends(self) -> Ints:
        return self.text.token_ends[self.lasts]

    @property
    def topics(self) -> Ints:
        return self.text.sentence_topics[self.sentences]

    def spellings(self) -> list[str]:
        """The words as stemmers expect them: composed and in lower case."""
        spans = zip(self.starts.tolist(), self.ends.tolist(), strict=True)
        return [unicodedata.normalize("NFC", self.text.text[a:b].lower()) for a, b in spans]


class Terms(NamedTuple):
    """The words that preprocessing kept, in order, and the term that each stands for.

    A sentence may keep none. Terms are numbered from 0 without gaps; topics share none.
    """

    words: Words
    sentences: Ints  # for each kept word, its sentence
    ids: Ints  # for each kept word, its term
    counts: Ints  # for each term, how many words it has
    firsts: Ints  # for each term, its first word

    def sums(self, weights: Floats | None = None) -> Floats:
        """For each sentence, the sum of one weight per kept word, or else their number."""
        return np.bincount(self.sentences, weights, len(self.words.text)).astype(np.float64)

    def weighted(self, weights: Floats) -> WeightedTerms:
        """One weight per kept word, as `Scores.terms` takes them."""
        return WeightedTerms(self.words.starts, self.words.ends, weights)
