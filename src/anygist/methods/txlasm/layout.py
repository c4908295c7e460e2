"""Shape coding of sentences and paragraphs (sections 3.1.3 and 3.1.4)."""

import re
from itertools import product
from typing import NamedTuple

import numpy as np

from anygist.arrays import Ints
from anygist.methods.txlasm.shapes import DIGITS, UPPERCASE
from anygist.methods.txlasm.words import Words
from anygist.text.analysis import Analysis

# A shape is an index into one of these.
SENTENCE_CODES = ["".join(parts) for parts in product("zZ", ["zz", "Zz", "ZZ"])]
PARAGRAPH_CODES = ["".join(parts) for parts in product("OBN", "SM", "pP", ["pp", "Pp", "PP"])]
_BULLETED, _NUMBERED = 1, 2

# "A. Smith" opens with an initial, so one capital is a number only before a bracket.
_LIST_MARK = re.compile(
    r"\n[^\S\n]*+(?:(?P<bullet>[-*+–][^\S\n]|[•◦▪▫‣⁃●○■□◆◇►▶➢➤✓✔・·])"
    r"|[(（]?(?:\d{1,3}(?:\.\d{1,3})*|[a-z]|[A-Z](?=\))|[ivx]{2,5}|[IVX]{2,5})"
    r"(?:[.)۔।][^\S\n]|[）、．](?!\d))|[①-⑳])"
)


class Layout(NamedTuple):
    """The shapes of a text's sentences and paragraphs."""

    sentences: Ints
    paragraphs: Ints
    openers: Ints  # for each paragraph, its first sentence
    sizes: Ints  # and how many it has

    @classmethod
    def of(
        cls, words: Words, sentence_omega: tuple[float, float], paragraph_omega: tuple[float, float]
    ) -> "Layout":
        """Each omega is the ω1 and ω2 of equation 1 or 2."""
        text = words.text
        # U and L + U count normalized words; the first letter is taken as it is written.
        lettered = words.initials != DIGITS
        upper = (words.vocabulary.initials[words.vocabulary.normalized] == UPPERCASE)[words.entries]
        counts = np.add.reduceat([upper, lettered], words.firsts, axis=1, dtype=np.intp)
        first_letters = np.concatenate([words.initials[lettered], [DIGITS]])
        capital = first_letters[counts[1].cumsum() - counts[1]] == UPPERCASE
        sentences = 3 * (capital & (counts[1] > 0)) + _level(counts, sentence_omega)

        bounds = np.array([*text.openers, len(text)])
        openers, sizes = bounds[:-1], bounds[1:] - bounds[:-1]
        counts = np.add.reduceat(counts, openers, axis=1)
        paragraphs = 12 * _list_kinds(text)[openers] + 6 * (sizes > 1)
        paragraphs += 3 * (capital[openers] & (counts[1] > 0)) + _level(counts, paragraph_omega)
        return cls(sentences, paragraphs, openers, sizes)


def _level(counts: Ints, omega: tuple[float, float]) -> Ints:
    """Equations 1 and 2: how many of the two thresholds U / (L + U) reaches."""
    return np.array(omega[::-1]).searchsorted(counts[0] / np.maximum(counts[1], 1), "right")


def _list_kinds(text: Analysis) -> Ints:
    """For each sentence, whether it opens a list item, by its typed mark or its file's markup."""
    kinds = np.zeros(len(text), np.intp)
    for mark in _LIST_MARK.finditer(text.text):
        sentence = text.ends.searchsorted(mark.start(), "right")
        if sentence < len(text) and "\n" not in text.text[mark.end() : text.starts[sentence]]:
            kinds[sentence] = _BULLETED if mark["bullet"] else _NUMBERED
    kinds[text.within(text.starts, "bullet_items")] = _BULLETED
    kinds[text.within(text.starts, "numbered_items")] = _NUMBERED
    return kinds
