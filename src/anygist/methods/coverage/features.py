"""What the model sees. Each feature means the same in every language."""

import numpy as np

from anygist.arrays import MIX, Floats, Hashes, Ints, group, spread, sums
from anygist.methods.coverage.reading import prose_and_leaning
from anygist.text.analysis import Analysis
from anygist.text.characters import DIGIT, UPPER

SENTENCE_FEATURES = (
    # In standard deviations from the mean of the sentence's source.
    *("names and numbers", "word length", "centrality", "repeated pairs", "opens paragraph"),
    # Logarithms.
    *("position", "position from the end", "sentence count", "position in budgets"),
    *("share kept", "tokens", "relative length"),
    # As they are.
    *("nearness to the start", "relative position"),
)
_OF_TOKENS, _STANDARDIZED, _LOGGED = 4, slice(0, 5), slice(5, 12)
_LONG_WORD = 1.3  # of the mean length; from there on a word is surely no function word


class Evidence:
    """The terms and sentence features of a text.

    Every token stands for two terms: its stem, and its pair with the next stem. Positions and
    averages are taken within each source, so sources may differ in language.
    """

    def __init__(self, text: Analysis, shares: Floats) -> None:
        self.text = text
        self.prose, self.leaning = prose_and_leaning(text)
        self.term_counts = text.token_counts + text.token_counts
        self.first_terms = text.first_tokens + text.first_tokens
        self.terms = group(text.by_topic(term_hashes(text), self.term_counts))
        # For each use of a term, its first use; so a topic's terms lie in a slice of their own.
        self.first_uses = self.terms.firsts.take(self.terms.ids)
        bounds = text.source_bounds
        sizes = bounds[1:] - bounds[:-1]
        filled = sizes.nonzero()[0]
        self._firsts, self._sizes = bounds[filled], sizes[filled]
        self.shares = shares[text.sentence_topics]
        self.tokens = text.token_counts.astype(np.float64)
        self._token_sizes = np.add.reduceat(text.token_counts, self._firsts)
        self._source_tokens = spread(self._token_sizes.astype(np.float64), self._sizes)
        # A sentence's length in characters, measured in its source's tokens, whatever the script.
        self.lengths = self.normalized((text.ends - text.starts) / self.tokens) * self.tokens

    def _source_sums(self, values: Floats) -> Floats:
        return spread(np.add.reduceat(values, self._firsts, -1), self._sizes)

    def normalized(self, weights: Floats) -> Floats:
        """Sentence weights, scaled so that their mean over each source's tokens is 1."""
        return weights * (self._source_tokens / self._source_sums(weights * self.tokens))

    def sentences(self) -> Floats:
        """A row for each sentence, a column for each of SENTENCE_FEATURES."""
        text, firsts, sizes = self.text, self._firsts, self._sizes
        count = spread(sizes.astype(np.float64), sizes)
        rows = np.zeros((len(SENTENCE_FEATURES), len(text)))
        np.divide(self._token_sums(), self.tokens, out=rows[:_OF_TOKENS])
        rows[_OF_TOKENS].put(text.openers, 1.0)
        scores = rows[_STANDARDIZED]
        scores -= self._source_sums(scores) / count
        scores /= np.sqrt(self._source_sums(scores * scores) / count + 1e-4)
        # Places count prose alone, so that a title and a byline do not push the lead down.
        is_prose = self.prose.astype(np.float64)
        before = np.add.accumulate(is_prose) - is_prose
        before -= spread(before[firsts], sizes)
        depth = (text.first_tokens - spread(text.first_tokens[firsts], sizes)) / self._source_tokens
        place = before + 1.0
        from_end = np.maximum(self._source_sums(is_prose) - before, 1.0)
        relative_length = self.lengths * (count / self._source_tokens)
        logged = (place, from_end, count, depth / self.shares + 1.0, self.shares, self.tokens)
        plain = (relative_length, 1.0 / place, depth)
        for index, row in enumerate(logged + plain, _LOGGED.start):
            rows[index] = row
        np.log(rows[_LOGGED], out=rows[_LOGGED])
        return rows.T.copy()

    def _token_sums(self) -> Floats:
        text = self.text
        rows = np.empty((_OF_TOKENS, len(text.token_starts)))
        counts = np.log(self.terms.counts.astype(np.float64)).take(self.terms.ids)
        lengths = text.token_lengths.astype(np.float64)
        letters = np.add.reduceat(lengths, text.first_tokens[self._firsts])
        np.multiply(lengths, spread(self._token_sizes / letters, self._token_sizes), out=rows[1])
        content = np.minimum(rows[1], _LONG_WORD)
        content *= content
        rows[0] = (text.kinds.take(text.token_starts) & (UPPER | DIGIT)).astype(np.bool_)
        rows[0].put(text.first_tokens, 0.0)
        np.multiply(counts[::2], content, out=rows[2])
        rows[3] = counts[1::2]
        return np.add.reduceat(rows, text.first_tokens, 1)

    def expected_counts(self, salience: Floats) -> Floats:
        """How often each term is in a summary that draws on the sentences by their salience."""
        chances = (salience * self.shares).repeat(self.term_counts)
        return sums(self.terms.ids, chances, len(self.terms.counts))

    def source_counts(self) -> Ints:
        """How many sources hold each term."""
        sources, count = self.text.sentence_sources.repeat(self.term_counts), len(self.text.sources)
        return np.bincount(np.unique(self.terms.ids * count + sources) // count)


def term_hashes(text: Analysis) -> Hashes:
    """Each token's stem, then its pair with the next stem or with the sentence's end."""
    hashes = text.stems.repeat(2)
    following = np.empty_like(text.stems)
    following[:-1] = text.stems[1:]
    following[text.last_tokens] = MIX
    np.add(text.stems * MIX, following, out=hashes[1::2])
    return hashes
