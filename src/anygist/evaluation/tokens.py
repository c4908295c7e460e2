"""Texts as the words that ROUGE compares: the summarizer's own terms, so any script has them."""

import unicodedata
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from anygist.arrays import MIX, Bools, Hashes, Ints, group, owners
from anygist.text.characters import KINDS, code_points, fold
from anygist.text.letters import Letters

_ASCII = bytes(byte if 32 <= byte < 128 or 9 <= byte <= 13 else ord("?") for byte in range(256))


class Tokens(NamedTuple):
    """The words of several texts, end to end."""

    hashes: Hashes
    texts: Ints  # for each word, its text
    opens: Bools  # and whether it is the first of its line
    counts: Ints  # for each text


def tokenize(texts: Sequence[str], stemmer: Callable[[str], str] | None = None) -> Tokens:
    whole = "\n".join(["", *texts, ""])
    codes = code_points(whole)
    letters = Letters(codes, KINDS[codes])
    positions, stops = letters.terms()
    hashes = letters.hashes(positions, stops - positions)
    starts = letters.offsets(positions)
    if stemmer:
        ids, _, firsts = group(hashes)
        spans = zip(starts[firsts].tolist(), letters.offsets(stops[firsts]).tolist(), strict=True)
        stems = [stemmer(_spelling(whole[start:end])) for start, end in spans]
        numbers = {stem: number for number, stem in enumerate(stems)}
        hashes = _mixed(np.array([numbers[stem] + 1 for stem in stems], np.uint64) * MIX)[ids]
    bounds = starts.searchsorted(list(accumulate((len(text) + 1 for text in texts), initial=1)))
    counts = bounds[1:] - bounds[:-1]
    opens = np.zeros(len(starts) + 1, np.bool_)
    opens[starts.searchsorted((codes == ord("\n")).nonzero()[0])] = True
    return Tokens(hashes, owners(counts), opens[:-1], counts)


def _spelling(word: str) -> str:
    """Folded, but with accents on their letters, where stemmers look for them."""
    return word.lower() if word.isascii() else unicodedata.normalize("NFC", fold(word))


def ascii_only(text: str) -> str:
    """The text as ROUGE-1.5.5 sees it: a byte beyond ASCII is neither a letter nor a space."""
    return text.encode(errors="replace").translate(_ASCII).decode()


class Grams:
    """Runs and pairs of words, each as its hash and the number of its text."""

    def __init__(self, tokens: Tokens) -> None:
        self._words = tokens.hashes
        self._texts = tokens.texts
        self._runs = [tokens.hashes]

    def runs(self, size: int) -> tuple[Hashes, Ints]:
        while len(self._runs) < size:
            self._runs.append(_mixed(self._runs[-1][:-1]) + self._words[len(self._runs) :])
        return self._inside(self._runs[size - 1], size - 1)

    def skips(self, gap: int, *, singles: bool) -> tuple[Hashes, Ints]:
        """Pairs with up to `gap` words between them."""
        firsts = _mixed(self._words)
        found = [self._inside(firsts[:-n] + self._words[n:], n) for n in range(1, gap + 2)]
        if singles:
            # As in ROUGE-1.5.5, a text's last word is not among them.
            found.append(self._inside(self._words[:-1], 1))
        return joined(found)

    def _inside(self, hashes: Hashes, reach: int) -> tuple[Hashes, Ints]:
        """Those that end, `reach` words on, in the text where they start."""
        if not reach:
            return hashes, self._texts
        texts = self._texts[reach:]
        inside = texts == self._texts[:-reach]
        return hashes[inside], texts[inside]


def joined(units: list[tuple[Hashes, Ints]]) -> tuple[Hashes, Ints]:
    hashes, texts = zip(*units, strict=True)
    return np.concatenate(hashes), np.concatenate(texts)


def _mixed(hashes: Hashes) -> Hashes:
    return (hashes ^ hashes >> 29) * MIX
