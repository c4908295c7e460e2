"""The distinct words of a text, rid of punctuation and normalized (section 3.2)."""

import numpy as np

from anygist.arrays import MIX, Bools, Ints, group, ranges
from anygist.methods.txlasm.shapes import DIGITS, LOWERCASE, UPPERCASE, Runs
from anygist.text.characters import KINDS, MARK, SPACE, WORD
from anygist.text.letters import Letters
from anygist.text.similarity import merge_spellings


class Vocabulary:
    """An entry for each way that a word is written in a topic, in order of first use."""

    def __init__(
        self, codes: Ints, starts: Ints, ends: Ints, topics: Ints, *, caseless: bool
    ) -> None:
        # Each entry is copied with the character after it, which becomes a space.
        sizes = ends - starts + 1
        codes = codes[ranges(starts, sizes)]
        breaks = sizes.cumsum() - 1
        kept = KINDS[codes] & (WORD | MARK) != 0
        kept[breaks], codes[breaks] = True, ord(" ")
        codes = np.concatenate([codes[-1:], codes[kept]])
        self._letters = Letters(codes, KINDS[codes])
        spaces = (self._letters.kinds == SPACE).nonzero()[0]
        self._starts, ends = spaces[:-1] + 1, spaces[1:]
        self._topics = topics

        self.runs = Runs.of(self._letters, codes, caseless=caseless)
        self.initials = self.runs.classes[self.runs.firsts]
        self.numbers: Bools = (self.initials == DIGITS) & (self.runs.counts == 1)
        # With no letters to tell them apart, all numbers are one word.
        self.lengths: Ints = (ends - self._starts) * ~self.numbers
        hashes = self._letters.hashes(self._starts, self.lengths)
        self.spellings = group(hashes + topics.view(np.uint64) * MIX).ids  # whatever the case

        # For each entry, itself or, if it is capitalized, the first like it in lower case.
        lower = (self.initials == LOWERCASE).nonzero()[0]
        twins = np.full(len(starts), len(starts))
        np.minimum.at(twins, self.spellings[lower], lower)
        twins = twins[self.spellings]
        lowered = (self.initials == UPPERCASE) & (twins < len(starts))
        self.normalized: Ints = np.where(lowered, twins, np.arange(len(starts)))

    def forms(self, threshold: float) -> Ints:
        """For each entry, the one that it merges into."""
        return merge_spellings(self._letters, self._starts, self.lengths, threshold, self._topics)
