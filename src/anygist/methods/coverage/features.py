"""What the model sees. Each feature means the same in every language."""

import numpy as np

from anygist.arrays import MIX, Floats, Hashes, group, spread
from anygist.methods.coverage.prose import reading
from anygist.text.analysis import Analysis
from anygist.text.characters import BRACKET, DIGIT, EXCLAIMS, QUOTE, STOP, UPPER

SENTENCE_FEATURES = (
    # Means over a sentence's tokens, in standard deviations from the mean of its source.
    *("capitals", "digits", "word length", "unrepeated words", "centrality"),
    *("introduces topics", "echoes the opening", "repeated pairs", "opens paragraph"),
    # Logarithms.
    *("position", "position from the end", "sentence count", "position in budgets"),
    *("share kept", "tokens", "relative length"),
    # As they are.
    *("nearness to the start", "relative position", "leans on another"),
    *("has quotes", "has brackets", "ends in a stop", "asks or exclaims"),
)
TERM_FEATURES = ("expected count", "count", "length", "share kept", "constant")

_STANDARDIZED, _LOGGED = slice(0, 9), slice(9, 16)
_SHAPES = np.array([[UPPER], [DIGIT]], np.uint16)
_MARKS = np.array([[QUOTE], [BRACKET], [STOP], [EXCLAIMS]], np.uint16)
_NEVER = 1e-9
_LONG_WORD = 1.3  # of the mean length; from there on a word is surely no function word


class Evidence:
    """The terms and sentence features of a text.

    Every token stands for two terms: its stem, and its pair with the next stem. Positions and
    averages are taken within each source, so sources may differ in language.
    """

    def __init__(self, text: Analysis, shares: Floats) -> None:
        self.text = text
        self.reading = reading(text)
        self.terms = group(text.by_topic(term_hashes(text).ravel(), 2 * text.token_counts))
        self._ids = self.terms.ids.reshape(-1, 2).T.copy()
        self.first_uses = self.terms.firsts.take(self.terms.ids)
        self.log_counts = np.log(self.terms.counts, dtype=np.float32).take(self._ids)
        bounds = text.source_bounds
        sizes = bounds[1:] - bounds[:-1]
        filled = sizes.nonzero()[0]
        self._firsts, self._sizes = bounds[filled], sizes[filled]
        self.shares = shares[text.sentence_topics[self._firsts]]  # for each source
        letters = np.add.reduceat(text.token_lengths, text.first_tokens)
        lengths = np.array([text.token_counts, text.ends - text.starts, letters], np.float64)
        totals = np.add.reduceat(lengths, self._firsts, 1)
        self.tokens, self._source_tokens = lengths[0], totals[0]
        self._token_sizes = totals[0].astype(np.intp)
        # Lengths are in the source's mean tokens and mean letters, whatever its script.
        self.spans = lengths[1] * spread(totals[0] / totals[1], self._sizes)
        per_letter = (totals[0] / totals[2]).astype(np.float32)
        self._word_lengths = text.token_lengths.astype(np.float32)
        self._word_lengths *= spread(per_letter, self._token_sizes)

    def sentences(self) -> Floats:
        """A row for each sentence, a column for each of SENTENCE_FEATURES."""
        text, sizes = self.text, self._sizes
        rows = np.zeros((len(SENTENCE_FEATURES), len(text)))
        np.divide(self._token_sums(), self.tokens, out=rows[:8])
        rows[8, text.openers] = 1
        scores = rows[_STANDARDIZED]
        scores -= spread(np.add.reduceat(scores, self._firsts, 1) / sizes, sizes)
        variances = np.add.reduceat(scores * scores, self._firsts, 1) / sizes
        scores /= spread(np.sqrt(variances + 1e-4), sizes)
        place = rows[9] = np.arange(1.0, len(text) + 1) - spread(self._firsts, sizes)
        count = rows[11] = spread(sizes, sizes)
        shares = rows[13] = spread(self.shares, sizes)
        tokens = spread(self._source_tokens, sizes)
        rows[17] = (text.first_tokens - spread(text.first_tokens[self._firsts], sizes)) / tokens
        rows[10] = count + 1.0 - place
        rows[12] = rows[17] / shares + 1.0
        rows[14] = self.tokens
        rows[15] = self.spans * (count / tokens)
        np.log(rows[_LOGGED], out=rows[_LOGGED])
        rows[16] = 1.0 / place
        kinds, last_kinds, _, rows[18] = self.reading
        rows[19:] = np.array([kinds, kinds, last_kinds, last_kinds]) & _MARKS != 0
        return rows.T.copy()

    def _token_sums(self) -> Floats:
        text = self.text
        rows = np.empty((8, len(text.token_starts)), np.float32)
        counts, first_uses = self.log_counts[0], self.first_uses[::2]
        is_first = first_uses == np.arange(0, len(self.first_uses), 2)
        in_opening = first_uses <= spread(2 * text.last_tokens[self._firsts], self._token_sizes)
        content = np.minimum(self._word_lengths, _LONG_WORD)
        content *= content
        rows[:2] = text.kinds.take(text.token_starts) & _SHAPES != 0
        rows[0, text.first_tokens] = 0
        rows[2] = self._word_lengths
        rows[3] = counts == 0
        np.multiply(counts, content, out=rows[4])
        np.multiply(rows[4], is_first, out=rows[5])
        np.multiply(content, in_opening > is_first, out=rows[6])
        rows[7] = self.log_counts[1]
        return np.add.reduceat(rows, text.first_tokens, 1)

    def normalized(self, weights: Floats) -> Floats:
        """Sentence weights, scaled so that their mean over each source's tokens is 1."""
        sums = np.add.reduceat(weights * self.tokens, self._firsts)
        return weights * spread(self._source_tokens / sums, self._sizes)

    def term_features(self, salience: Floats) -> tuple[Floats | float, ...]:
        """TERM_FEATURES, as logarithms, each broadcasting to (stem and pair) × tokens.

        The expected count is that in a summary that draws on the sentences by their salience.
        """
        chances = (salience * spread(self.shares, self._sizes)).repeat(2 * self.text.token_counts)
        expected = np.log(np.bincount(self.terms.ids, chances).astype(np.float32) + _NEVER)
        lengths = np.empty(self._ids.shape, np.float32)
        words = np.log(self._word_lengths, out=lengths[0])
        np.add(words[:-1], words[1:], out=lengths[1, :-1])
        lengths[1, self.text.last_tokens] = 0
        shares = spread(np.log(self.shares, dtype=np.float32), self._token_sizes)
        return expected.take(self._ids), self.log_counts, lengths, shares, 1.0


def term_hashes(text: Analysis) -> Hashes:
    """A row for each token: its stem, and its pair with the next stem or the sentence's end."""
    hashes = np.empty((len(text.stems), 2), np.uint64)
    hashes[:, 0] = text.stems
    pairs = text.stems * MIX
    pairs[:-1] += text.stems[1:]
    pairs[text.last_tokens] = ~text.stems[text.last_tokens]
    hashes[:, 1] = pairs
    return hashes
