"""TxLASM's words, which are split at spaces."""

import numpy as np

from anygist.arrays import MIX, Bools, Hashes, Ints, group, owners
from anygist.methods.txlasm.shapes import DIGITS
from anygist.methods.txlasm.vocabulary import Vocabulary
from anygist.text.analysis import Analysis
from anygist.text.characters import QUOTE, SPACE, UNSPACED, UPPER, WIDE, code_points

_BOLD, _ITALIC, _QUOTED = (np.uint64(flag * int(MIX) % 2**64) for flag in (1, 2, 4))


class Words:
    """A text's words, each with its entry in the vocabulary.

    Tokens with one punctuation mark between them are one word ("U.S.A.", "2-way"), unless the
    mark is `parting`. In unspaced scripts each letter is a word.
    """

    def __init__(self, text: Analysis, *, caseless: bool = True, parting: str = "—\u200b") -> None:
        self.text = text
        codes = code_points(text.text)
        continuing = _joined(text, codes, parting) + 1
        opens = np.ones(len(text.token_starts) + 1, np.bool_)
        opens[continuing] = False
        self.starts: Ints = text.token_starts[opens[:-1]]
        self.ends: Ints = text.token_ends[opens[1:]]
        # Sentence s holds sizes[s] words, from firsts[s] on.
        self.firsts: Ints = self.starts.searchsorted(text.starts)
        self.sizes: Ints = self.starts.searchsorted(text.ends) - self.firsts
        self.sentences = owners(self.sizes)
        topics = text.sentence_topics[self.sentences]
        self._salts = topics.view(np.uint64) * MIX

        # A word as written is its first token, and where its further tokens and capitals stand.
        written = text.hashes[opens[:-1]] + self._salts
        self._mix_in(written, text.token_starts[continuing], text.hashes[continuing])
        self._mix_in(written, (text.kinds & UPPER != 0).nonzero()[0], MIX)
        ids, _, firsts = group(written)
        uses = np.sort(firsts)
        entries = np.empty_like(uses)
        entries[ids[uses]] = np.arange(len(uses))
        self.entries: Ints = entries[ids]
        self.vocabulary = Vocabulary(
            codes, self.starts[uses], self.ends[uses], topics[uses], caseless=caseless
        )
        self.initials = self.vocabulary.initials[self.entries]

    def _mix_in(self, written: Hashes, offsets: Ints, hashes: Hashes | np.uint64) -> None:
        words = self.starts.searchsorted(offsets, "right") - 1
        placed = hashes * (2 * (offsets - self.starts[words]) + 3).view(np.uint64)
        np.add.at(written, words, (placed ^ placed >> 29) * MIX)

    def __len__(self) -> int:
        return len(self.starts)

    def forms(self, threshold: float) -> Ints:
        """For each word, a number that it shares with the words that it merges with."""
        return self.vocabulary.forms(threshold)[self.entries]

    def shapes(self) -> Ints:
        """For each word, a number for its normalized shape and its format. Topics share none."""
        shapes = self.vocabulary.runs.hashes()[self.vocabulary.normalized][self.entries]
        shapes[self.text.within(self.starts, "bold")] ^= _BOLD
        shapes[self.text.within(self.starts, "italic")] ^= _ITALIC
        if self.text.letters.present & QUOTE and (caseless := self.initials > DIGITS).any():
            shapes[caseless & self._quoted()] ^= _QUOTED
        return group(shapes + self._salts).ids

    def _quoted(self) -> Bools:
        """Words between a pair of quotation marks in their sentence."""
        quotes = (self.text.kinds & QUOTE != 0).nonzero()[0]
        before, through = quotes.searchsorted([self.text.starts, self.text.ends])[:, self.sentences]
        passed = quotes.searchsorted(self.starts)
        return ((passed - before) % 2 == 1) & (passed < through)


def _joined(text: Analysis, codes: Ints, parting: str) -> Ints:
    """The tokens that the next token continues."""
    gaps = text.token_ends[:-1]
    joins = (text.token_starts[1:] - gaps == 1) & (text.kinds[gaps] & (SPACE | WIDE) == 0)
    joins[text.first_tokens[1:] - 1] = False
    if text.letters.present & (WIDE | UNSPACED):
        spaced = text.letters.kinds[text.token_positions] & (WIDE | UNSPACED) == 0
        joins &= spaced[1:] & spaced[:-1]
        joins |= gaps == text.token_starts[:-1]  # one character for two letters, as Thai ำ is
    joined = joins.nonzero()[0]
    return joined[(codes[gaps[joined]] != code_points(parting)[:, None]).all(axis=0)]
