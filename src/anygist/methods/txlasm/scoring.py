"""Scoring of words, n-grams, paragraphs and sentences (section 3.3)."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Literal, NamedTuple

import numpy as np

from anygist.arrays import Floats, Ints
from anygist.errors import InputError, InputTypeError
from anygist.methods.base import Method, Scores, WeightedTerms
from anygist.methods.checks import check_choice, check_number
from anygist.methods.txlasm.grams import gram_counts
from anygist.methods.txlasm.layout import PARAGRAPH_CODES, SENTENCE_CODES, Layout
from anygist.methods.txlasm.words import Words
from anygist.text.analysis import Analysis
from anygist.text.document import Source

_GRAMS = ("words", "2-grams", "3-grams", "4-grams", "5-grams")


class ShapeCodes(NamedTuple):
    """A text's shapes, in the paper's letters. Words are coded as they are written."""

    words: list[str]
    sentences: list[str]
    paragraphs: list[str]


@dataclass(frozen=True)
class TxLASM(Method):
    """Sentences with rare words, rare shapes and repeated phrases. Defaults are Table 8's."""

    batches = True

    threshold: float = 0.65  # the degree of similarity above which words merge
    alpha: float = 1.0  # the weight of a word's shape; its form gets 2 - alpha
    lambdas: tuple[float, ...] = (0.2, 0.2, 0.2, 0.2, 0.2)  # words, then 2-grams to 5-grams
    eta: float = 1.0  # the weight of words and n-grams together
    beta: float = 1.0  # of the sentence's shape
    delta: float = 1.0  # of its paragraph's shape
    sentence_omega: tuple[float, float] = (0.7, 0.3)
    paragraph_omega: tuple[float, float] = (0.7, 0.4)
    # Equation 10 as its prose and the paper's results have it, or as it is printed.
    ngram_shapes: Literal["rarity", "printed"] = "rarity"
    caseless: bool = True  # script and quotation marks shape the words that have no case

    def __post_init__(self) -> None:
        for name in ("threshold", "eta", "beta", "delta"):
            check_number(name, getattr(self, name), 0, 1)
        check_number("alpha", self.alpha, 0, 2)
        if not math.isclose(sum(self._shares("lambdas", len(_GRAMS))), 1, abs_tol=0.011):
            raise InputError(f"lambdas must sum to 1, not {sum(self.lambdas):g}")
        for name in ("sentence_omega", "paragraph_omega"):
            higher, lower = self._shares(name, 2)
            if higher < lower:
                raise InputError(f"{name} must give the higher threshold first")
        check_choice("ngram_shapes", self.ngram_shapes, "rarity", "printed")
        check_choice("caseless", self.caseless, True, False)

    def _shares(self, name: str, size: int) -> tuple[float, ...]:
        """Check a field of numbers from 0 to 1, and keep it as a tuple."""
        shares = getattr(self, name)
        if not isinstance(shares, tuple | list) or len(shares) != size:
            raise InputTypeError(f"{name} must be {size} numbers, not {shares!r}")
        for share in shares:
            check_number(name, share, 0, 1)
        object.__setattr__(self, name, tuple(shares))
        return tuple(shares)

    def score(self, text: Analysis, shares: Floats) -> Scores:
        words = Words(text, caseless=self.caseless)
        layout = Layout.of(words, self.sentence_omega, self.paragraph_omega)
        topics = text.sentence_topics
        grams = list(self._gram_scores(words))
        # Each part of equation 14 is a row: a sum over the sentence, and the greatest term in it.
        shapes = [
            _shape_weights(layout.sentences, topics),  # 13
            _shape_weights(layout.paragraphs, topics[layout.openers]).repeat(layout.sizes),  # 12
        ]
        sums = np.array([np.add.reduceat(row, words.firsts) for row in grams] + shapes)
        peaks = np.array([np.maximum.reduceat(row, words.firsts) for row in grams] + shapes)
        weights = [self.eta * share for share in self.lambdas] + [self.beta, self.delta]
        scales = np.array(weights)[:, None] / _topic_maxima(peaks, text)
        parts = sums * scales
        return Scores(
            parts.sum(axis=0),  # 14
            dict(zip((*_GRAMS, "sentence shape", "paragraph shape"), parts, strict=True)),
            WeightedTerms(words.starts, words.ends, grams[0] * scales[0][words.sentences]),
        )

    def _gram_scores(self, words: Words) -> Iterator[Floats]:
        """For each n from 1, the score of the n-gram that starts at each word; 0 if none does."""
        left = (words.firsts + words.sizes)[words.sentences] - np.arange(len(words))
        forms = gram_counts(words.forms(self.threshold), left, len(_GRAMS))
        shapes = gram_counts(words.shapes(), left, len(_GRAMS))
        scores = word_score(next(forms), next(shapes), self.alpha)
        yield scores
        totals, rarity = scores.copy(), self.ngram_shapes == "rarity"
        for last, form_counts, shape_counts in zip(count(1), forms, shapes):
            totals[:-last] += scores[last:]
            totals *= left > last
            # A product of conditional probabilities telescopes to the n-gram's count over the
            # number of words (9, 11), and that number cancels in equation 14.
            form_weights = form_counts * totals  # 8
            yield form_weights / shape_counts if rarity else form_weights * shape_counts  # 7, 10

    def shape_codes(self, source: Source) -> ShapeCodes:
        """The shape of each word, sentence and paragraph of a text."""
        text = Analysis([source])
        if not len(text):
            return ShapeCodes([], [], [])
        words = Words(text, caseless=self.caseless)
        layout = Layout.of(words, self.sentence_omega, self.paragraph_omega)
        codes = words.vocabulary.runs.codes()
        return ShapeCodes(
            [codes[entry] for entry in words.entries],
            [SENTENCE_CODES[shape] for shape in layout.sentences],
            [PARAGRAPH_CODES[shape] for shape in layout.paragraphs],
        )


def word_score(form_counts: Ints, shape_counts: Ints, alpha: float = 1.0) -> Floats:
    """Equations 4 to 6."""
    return (2 - alpha) / np.log(form_counts + 1) + alpha / np.log10(shape_counts + 1)


def _shape_weights(shapes: Ints, topics: Ints) -> Floats:
    keys = topics * len(PARAGRAPH_CODES) + shapes
    return 1 / np.log10(np.bincount(keys)[keys] + 1)


def _topic_maxima(rows: Floats, text: Analysis) -> Floats:
    """For each sentence, each row's maximum over its topic; 1 where there is nothing to divide."""
    sizes = text.topic_bounds[1:] - text.topic_bounds[:-1]
    maxima = np.maximum.reduceat(rows, text.topic_bounds[:-1][sizes > 0], axis=1)
    return (maxima + (maxima == 0)).repeat(sizes[sizes > 0], axis=1)
