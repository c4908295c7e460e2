"""Which words count, and which count as the same term.

Humayoun and Yu, "Analyzing Preprocessing Settings for Urdu Single-document Extractive
Summarization" (2016).
"""

import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np
import regex

from anygist.arrays import MIX, Bools, Floats, Groups, Hashes, Ints, group
from anygist.errors import InputTypeError
from anygist.methods.checks import check_choice, check_count, check_number
from anygist.methods.terms import Terms, Words
from anygist.methods.word_lists import StopList, read_lemmas, read_lines
from anygist.text.analysis import Analysis
from anygist.text.characters import UNSPACED, WIDE, fold

# Snowball's stemmers keep their word in the object, and a Summarizer may be shared by threads.
_STEMMING = threading.RLock()


@dataclass(frozen=True, kw_only=True)
class Preprocessing:
    """Steps from words to terms, taken in the order of the fields. With none, a word is a term.

    The study's FIXn is `prefix=n`, and its SFIXn is `prefix=n, min_letters=n`.
    """

    segmented: bool = False  # only spaces part words
    stop_words: tuple[str, ...] = ()
    stop_file: Path | None = None
    stop_frequent: int = 0  # leave out this many of the document's most frequent words
    stop_short: float = 0  # leave out words under this share of the document's mean word length
    min_letters: int = 0  # leave out shorter words
    lemmas: Mapping[str, str] | None = field(default=None, hash=False, repr=False)
    lemma_file: Path | None = None
    stemmer: Callable[[str], str] | None = None
    merge: float | None = None  # TxLASM's degree of similarity at which words merge
    prefix: int = 0  # keep this many letters of each word; 0 keeps all
    _stop_list: StopList | None = field(init=False, repr=False, compare=False)
    _lemmas: dict[str, str] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        check_choice("segmented", self.segmented, True, False)
        check_number("stop_short", self.stop_short, 0)
        for name in ("stop_frequent", "min_letters", "prefix"):
            check_count(name, getattr(self, name), 0)
        if self.merge is not None:
            check_number("merge", self.merge, 0, 1)
        if self.stemmer is not None and not callable(self.stemmer):
            raise InputTypeError(f"stemmer must be a function of a word, not {self.stemmer!r}")
        # Files are read now, so that a worker on another machine does not need them.
        keep = partial(object.__setattr__, self)
        keep("stop_words", _listed(self.stop_words))
        lines = [*self.stop_words, *(read_lines(self.stop_file) if self.stop_file else ())]
        keep("_stop_list", StopList(lines, segmented=self.segmented) if lines else None)
        filed = read_lemmas(self.lemma_file) if self.lemma_file else {}
        keep("_lemmas", filed | _folded(self.lemmas))

    def __call__(self, text: Analysis) -> Terms:
        """The kept words of a text, with their term ids."""
        words = Words.of(text, segmented=self.segmented)
        if self._stop_list or self.stop_frequent or self.stop_short or self.min_letters:
            words = words.take((~self._stopped(words)).nonzero()[0])
        if self._lemmas or self.stemmer or self.merge is not None:
            hashes = self._stem_hashes(words)
        else:
            hashes = words.hashes(self.prefix)
        return Terms(words, words.sentences, *_grouped(words, hashes))

    def _short(self, words: Words) -> Bools:
        text = words.text
        whole = np.ones(len(words.lengths), np.bool_)
        if text.letters.present & (WIDE | UNSPACED) and not self.segmented:
            # In these scripts every letter is a token, so its length says nothing.
            whole = text.letters.kinds[text.token_positions] & (WIDE | UNSPACED) == 0
        topics = words.topics if len(text.topic_bounds) > 2 else None
        letters, counts = _totals(topics, words.lengths * whole), _totals(topics, whole)
        least = np.maximum(self.stop_short * letters / np.maximum(counts, 1), self.min_letters)
        return whole & (words.lengths < least)

    def _stopped(self, words: Words) -> Bools:
        stopped = self._short(words)
        if self._stop_list:
            stopped |= self._stop_list.covers(words)
        if self.stop_frequent:
            ids, counts, firsts = _grouped(words, words.hashes())
            topics = words.topics[firsts]
            places = np.lexsort((firsts, -counts, topics)).argsort()
            stopped |= (places - np.sort(topics).searchsorted(topics) < self.stop_frequent)[ids]
        return stopped

    def _stem_hashes(self, words: Words) -> Hashes:
        """The steps that need strings, taken once for each distinct word."""
        ids, _, firsts = _grouped(words, words.hashes())
        order = firsts.argsort()
        distinct = words.take(firsts[order])
        with _STEMMING:
            stems = [self._stem(word) for word in distinct.spellings()]
        if self.merge is not None:
            stems = _merged(stems, distinct, self.merge)
        if self.prefix:
            stems = ["".join(regex.findall(r".\p{M}*", stem)[: self.prefix]) for stem in stems]
        numbers: dict[str, int] = {}
        hashes = np.empty(len(stems), np.uint64)
        hashes[order] = [numbers.setdefault(stem, len(numbers)) << 32 for stem in stems]
        return hashes[ids]

    def _stem(self, word: str) -> str:
        lemma = self._lemmas.get(fold(word), word) if self._lemmas else word
        stem = self.stemmer(lemma) if self.stemmer else lemma
        if not isinstance(stem, str):
            raise InputTypeError(f"stemmer must return a str, but gave {stem!r} for {word!r}")
        return fold(stem)


def check_preprocessing(value: object) -> None:
    if not isinstance(value, Preprocessing):
        raise InputTypeError(f"preprocessing must be a Preprocessing object, not {value!r}")


def _totals(topics: Ints | None, values: Ints | Bools) -> Floats:
    """For each word, the sum over its topic. With one topic, the one sum."""
    if topics is None:
        return np.array(values.sum(), np.float64)
    return np.bincount(topics, values).astype(np.float64)[topics]


def _grouped(words: Words, hashes: Hashes) -> Groups:
    """Group one hash per word, within each topic."""
    if len(words.text.topic_bounds) > 2:
        hashes = hashes + words.topics.view(np.uint64) * MIX
    return group(hashes)


def _merged(stems: list[str], words: Words, threshold: float) -> list[str]:
    """Each stem replaced by the first of its topic that it merges with."""
    from anygist.text.similarity import merge_similar

    merged: list[str] = []
    bounds = words.sentences.searchsorted(words.text.topic_bounds).tolist()
    for topic in map(slice, bounds, bounds[1:]):
        firsts: dict[int, str] = {}
        groups = merge_similar(stems[topic], threshold).tolist()
        merged += map(firsts.setdefault, groups, stems[topic])
    return merged


def _listed(words: Iterable[str]) -> tuple[str, ...]:
    if isinstance(words, Iterable) and not isinstance(words, str):
        listed = tuple(words)
        if all(isinstance(word, str) for word in listed):
            return tuple(sorted(listed))
    raise InputTypeError("stop_words must be a list of words; for a file, use stop_file")


def _folded(lemmas: Mapping[str, str] | None) -> dict[str, str]:
    if lemmas is None:
        return {}
    if isinstance(lemmas, Mapping) and all(isinstance(w, str) for w in (*lemmas, *lemmas.values())):
        return {fold(word): lemma for word, lemma in lemmas.items()}
    raise InputTypeError("lemmas must map words to lemmas; for a file, use lemma_file")
