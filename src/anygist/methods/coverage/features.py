"""What the model sees. Each feature means the same in every language."""

import numpy as np

from anygist.arrays import MIX, Floats, group
from anygist.methods.coverage.prose import leaning
from anygist.text.analysis import Analysis
from anygist.text.characters import BRACKET, DIGIT, EXCLAIMS, QUOTE, STOP, UPPER

# Means over a sentence's tokens, in standard deviations from the mean of its source.
_OF_TOKENS = (
    "capitals",
    "digits",
    "word length",
    "unrepeated words",
    "centrality",
    "introduces topics",
    "echoes the opening",
    "repeated pairs",
)
_OF_SENTENCE = (
    "opens paragraph",
    "relative length",
    "shortness",
    "nearness to the start",
    "position",
    "relative position",
    "position in budgets",
    "nearness to the end",
    "leans on another",
    "share kept",
    "sentence count",
    "has quotes",
    "has brackets",
    "ends in a stop",
    "asks or exclaims",
)
SENTENCE_FEATURES = (*_OF_TOKENS, *_OF_SENTENCE)
TERM_FEATURES = ("expected count", "count", "length", "share kept", "constant")

_TOKEN_FLAGS = np.array([[UPPER], [DIGIT]], np.uint16)
_MARKS = np.array([[QUOTE], [BRACKET]], np.uint16)
_ENDINGS = np.array([[STOP], [EXCLAIMS]], np.uint16)
_LONG_WORD = 1.3  # of the mean length; from there on a word is surely no function word


class Evidence:
    """The terms and sentence features of a text.

    Every token stands for two terms, in columns: its stem, and its pair with the next stem.
    Positions and averages are taken within each source, so sources may differ in language.
    """

    def __init__(self, text: Analysis, shares: Floats) -> None:
        self.text = text
        self.shares = shares
        self.terms = group(text.by_topic(term_hashes(text).ravel(), 2 * text.token_counts))
        # A term is known by its first occurrence, so a topic's terms are a slice of all of them.
        self.first_uses = self.terms.firsts[self.terms.ids]
        self.log_counts = np.log(self.terms.counts)[self.terms.ids].reshape(-1, 2)
        bounds = text.source_bounds
        sizes = bounds[1:] - bounds[:-1]
        self._firsts, self._sizes = bounds[:-1][sizes > 0], sizes[sizes > 0]
        self._tokens = text.token_counts.astype(np.float64)
        chars = text.ends - text.starts
        letters = np.add.reduceat(text.token_lengths, text.first_tokens)
        totals = self.source_sums(np.array([self._tokens, chars, letters]))
        self._source_tokens = totals[0]
        # Lengths are in the source's mean tokens and mean letters, whatever its script.
        self.tokens = self._tokens
        self.spans = chars * totals[0] / totals[1]
        self.word_lengths = text.token_lengths * (totals[0] / totals[2]).repeat(text.token_counts)
        self.leaning = leaning(text)

    def source_sums(self, values: Floats) -> Floats:
        """For each sentence, the sum over the sentences of its source."""
        return np.add.reduceat(values, self._firsts, -1).repeat(self._sizes, -1)

    def normalized(self, weights: Floats) -> Floats:
        """Sentence weights, scaled so that the mean over each source's tokens is 1."""
        return weights * self._source_tokens / self.source_sums(weights * self._tokens)

    def sentences(self) -> Floats:
        """A row for each of SENTENCE_FEATURES."""
        text = self.text
        rows = np.empty((len(SENTENCE_FEATURES), len(text)))
        firsts, sizes = self._firsts.repeat(self._sizes), self._sizes.repeat(self._sizes)
        of_tokens, own = rows[: len(_OF_TOKENS)], rows[len(_OF_TOKENS) :]
        np.divide(self._token_sums(firsts), self._tokens, out=of_tokens)
        own[0] = 0
        own[0, text.openers] = 1
        centred = rows[: len(_OF_TOKENS) + 1]
        centred -= self.source_sums(centred) / sizes
        of_tokens /= np.sqrt(self.source_sums(of_tokens * of_tokens) / sizes + 1e-6)
        shares = self.shares[text.sentence_topics]
        place = np.arange(1, len(text) + 1) - firsts
        own[1] = self.spans * sizes / self._source_tokens
        own[2] = self._tokens**-0.5
        own[3] = 1 / place
        own[4] = place
        own[5] = (text.first_tokens - text.first_tokens[firsts]) / self._source_tokens
        own[6] = 1 + own[5] / shares
        own[7] = 1 / (sizes + 1 - place)
        own[8] = self.leaning
        own[9] = shares
        own[10] = sizes
        own[_LOGGED] = np.log(own[_LOGGED])
        own[11:13] = text.sentence_kinds & _MARKS != 0
        own[13:15] = text.kinds[text.ends - 1] & _ENDINGS != 0
        return rows

    def _token_sums(self, firsts: np.ndarray) -> Floats:
        text = self.text
        rows = np.empty((len(_OF_TOKENS), len(text.token_starts)), np.float32)
        counts, first_uses = self.log_counts[:, 0], self.first_uses[::2]
        is_first = first_uses == np.arange(0, len(self.first_uses), 2)
        opening_ends = 2 * (text.first_tokens + text.token_counts)[firsts]
        content = np.minimum(self.word_lengths, _LONG_WORD)
        content *= content
        rows[:2] = text.kinds[text.token_starts] & _TOKEN_FLAGS != 0
        rows[0, text.first_tokens] = 0
        rows[2] = self.word_lengths
        rows[3] = counts == 0
        rows[4] = counts * content
        rows[5] = rows[4] * is_first
        rows[6] = content * ((first_uses < opening_ends.repeat(text.token_counts)) > is_first)
        rows[7] = self.log_counts[:, 1]
        return np.add.reduceat(rows, text.first_tokens, 1)

    def expected_counts(self, salience: Floats) -> Floats:
        """For each token and column, the log of how often a summary that uses each sentence
        in proportion to its salience would hold the term."""
        chances = (salience * self.shares[self.text.sentence_topics]).repeat(
            2 * self.text.token_counts
        )
        return np.log(np.bincount(self.terms.ids, chances))[self.terms.ids].reshape(-1, 2)

    def pair_lengths(self) -> Floats:
        lengths = np.log(self.word_lengths)
        both = lengths.repeat(2).reshape(-1, 2)
        both[:-1, 1] += lengths[1:]
        both[self.text.last_tokens, 1] = 0
        return both


_LOGGED = np.array([1, 4, 6, 9, 10])


def term_hashes(text: Analysis) -> np.ndarray:
    hashes = np.empty((len(text.token_starts), 2), np.uint64)
    hashes[:, 0] = stems = text.hashes[STEM]
    hashes[:-1, 1] = stems[1:]
    hashes[text.last_tokens, 1] = 1
    hashes[:, 1] *= MIX
    hashes[:, 1] += stems
    return hashes


STEM = 1
