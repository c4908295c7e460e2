"""A fixed handful of words, looked up among a text's tokens."""

import numpy as np

from anygist.arrays import Bools, Hashes, Ints
from anygist.lazy import lazy
from anygist.text.analysis import Analysis


class WordSet:
    """Words are told apart by stem and length, which spares hashing a text's words whole."""

    def __init__(self, words: str) -> None:
        self._words = words

    @lazy
    def _keys(self) -> Hashes:
        return np.sort(_keys(Analysis([self._words]), slice(None)))

    def holds(self, text: Analysis, tokens: Ints | slice = slice(None)) -> Bools:
        keys = _keys(text, tokens)
        return self._keys.take(self._keys.searchsorted(keys), mode="clip") == keys


def _keys(text: Analysis, tokens: Ints | slice) -> Hashes:
    return text.stems[tokens] + text.token_lengths[tokens].view(np.uint64)
