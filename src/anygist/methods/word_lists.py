"""Stop lists and lemma tables: reading them, making them and finding their words in a text."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate, pairwise
from os import PathLike
from pathlib import Path

import numpy as np

from anygist.arrays import MIX, Bools, Hashes, group
from anygist.errors import InputError, InputTypeError
from anygist.methods.checks import check_count
from anygist.methods.terms import Words
from anygist.readers.encoding import decode
from anygist.text.analysis import Analysis
from anygist.text.characters import fold
from anygist.text.document import Source

_MAX_FILE_BYTES = 200_000_000
_MAX_ENTRY_TOKENS = 50
_COMMENT = re.compile(r"(^|\s)[#|].*")
_SEPARATORS = re.compile(r"[\s,;:|،，、]+")
_COLUMNS = re.compile(r"[\t,;:|،，]|->")


def frequent_words(
    texts: Iterable[Source], count: int, *, segmented: bool = False
) -> tuple[str, ...]:
    """The most frequent words of a corpus, to use as `stop_words`."""
    check_count("count", count, 0)
    if isinstance(texts, str) or not isinstance(texts, Iterable):
        raise InputTypeError(f"texts must be a list or stream of texts, not {type(texts).__name__}")
    totals: Counter[int] = Counter()
    spellings: dict[int, str] = {}
    for text in texts:
        words = Words.of(Analysis([text]), segmented=segmented)
        hashes = words.hashes()
        groups = group(hashes)
        distinct, keys = words.take(groups.firsts), hashes[groups.firsts].tolist()
        totals.update(dict(zip(keys, groups.counts.tolist(), strict=True)))
        spellings.update(zip(keys, distinct.spellings(), strict=True))
    return tuple(spellings[key] for key, _ in totals.most_common(count))


def read_lines(path: str | PathLike[str]) -> list[str]:
    """A file's lines without their comments, which start at # or, as in Snowball's lists, at |."""
    if not isinstance(path, str | PathLike):
        raise InputTypeError(f"a word list's file must be a path, not {path!r}")
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
        if len(data) > _MAX_FILE_BYTES:
            raise InputError(f"the limit is {_MAX_FILE_BYTES:,} bytes")
        return [_COMMENT.sub("", line) for line in decode(data).splitlines()]
    except (OSError, InputError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from error


def read_lemmas(path: str | PathLike[str]) -> dict[str, str]:
    """A table whose lines hold a word and its lemma. Further columns are passed over."""
    words, lemmas = [], []
    for number, line in enumerate(read_lines(path), 1):
        parts = _COLUMNS.split(line.strip()) if _COLUMNS.search(line.strip()) else line.split()
        cells = [cell for part in parts if (cell := part.strip().strip('"'))]
        if len(cells) == 1:
            raise InputError(f"{path}, line {number}: expected a word and its lemma, not {line!r}")
        if cells:
            words.append(cells[0])
            lemmas.append(cells[1])
    # Published tables come in both orders, and a language has fewer lemmas than words.
    if len(set(words)) < len(set(lemmas)):
        words, lemmas = lemmas, words
    return dict(zip(map(fold, words), lemmas, strict=True))


class StopList:
    """Words to leave out. One of several tokens, such as "don't" or "我们", matches as a whole."""

    def __init__(self, lines: Iterable[str], *, segmented: bool) -> None:
        entries = _SEPARATORS.split(" ".join(lines))
        words = Words.of(Analysis([" ".join(entries)]), segmented=segmented)
        offsets = list(accumulate((len(entry) + 1 for entry in entries), initial=1))
        bounds = words.starts.searchsorted(offsets).tolist()
        firsts: dict[int, list[int]] = {}
        for first, last in pairwise(bounds):
            if 0 < last - first <= _MAX_ENTRY_TOKENS:
                firsts.setdefault(last - first, []).append(first)
        hashes = words.hashes()
        self._hashes = {size: np.sort(_runs(hashes, size)[at]) for size, at in firsts.items()}

    def covers(self, words: Words) -> Bools:
        covered = np.zeros(len(words.lengths), np.bool_)
        sentences, spellings = words.sentences, words.hashes()
        for size, hashes in self._hashes.items():
            runs = _runs(spellings, size)
            firsts = (hashes.take(hashes.searchsorted(runs), mode="clip") == runs).nonzero()[0]
            firsts = firsts[sentences[firsts] == sentences[firsts + size - 1]]
            covered[firsts[:, None] + np.arange(size)] = True
        return covered


def _runs(hashes: Hashes, size: int) -> Hashes:
    """A hash of every run of `size` words."""
    runs = hashes
    for shift in range(1, size):
        runs = (runs[:-1] ^ runs[:-1] >> 29) * MIX + hashes[shift:]
    return runs
