"""Cutting a sentence down, for a budget that it does not fit."""

from bisect import bisect_right
from collections.abc import Callable, Sequence

import numpy as np

from anygist.arrays import Floats, Ints
from anygist.text.analysis import Analysis
from anygist.text.characters import MARK, SPACE, UNSPACED, WIDE


def cut(
    text: Analysis, sentence: int, fits: Callable[[str], bool], focus: Floats | None = None
) -> tuple[int, int]:
    """The offsets of a part that fits: the opening, or the part around the tokens in `focus`."""
    first = text.first_tokens[sentence]
    tokens = slice(first, first + text.token_counts[sentence])
    starts, ends = text.token_starts[tokens], text.token_ends[tokens]
    start, end = int(text.starts[sentence]), int(text.ends[sentence])
    width = _longest(text, start, end, starts, ends, fits)[1] - start
    if focus is not None and (skipped := _best_start(starts, focus[tokens], end, width)):
        start, starts, ends = int(starts[skipped]), starts[skipped:], ends[skipped:]
    return _longest(text, start, end, starts, ends, fits)


def _longest(
    text: Analysis, start: int, end: int, starts: Ints, ends: Ints, fits: Callable[[str], bool]
) -> tuple[int, int]:
    """From `start`: up to a word's end if that fits, or else a term's, or else a letter's."""
    spaces = text.kinds[start:end] == SPACE
    word_ends = np.concatenate(
        [
            (spaces[1:] & ~spaces[:-1]).nonzero()[0] + start + 1,
            ends[text.kinds[starts] & (WIDE | UNSPACED) != 0],
            [end],
        ]
    )
    term_start, term_end = int(starts[0]), int(ends[0])
    letter_ends = (text.kinds[term_start + 1 : term_end] & MARK == 0).nonzero()[0] + term_start + 1
    choices: list[tuple[int, Sequence[int]]] = [
        (start, np.sort(word_ends[word_ends >= term_end]).tolist()),
        (start, ends.tolist()),
        (term_start, [*letter_ends.tolist(), term_end]),
        (term_start, range(term_start + 1, term_end)),
    ]
    for begin, stops in choices:
        fitting = bisect_right(stops, False, key=lambda stop: not fits(text.text[begin:stop]))
        if fitting and fits(text.text[begin : stops[fitting - 1]]):
            return begin, stops[fitting - 1]
    return start, start


def _best_start(starts: Ints, weights: Floats, end: int, width: int) -> int:
    """The token that opens the window of most weight; among equals, the one that centres it."""
    openings = starts[: starts.searchsorted(end - width) + 1]
    sums = np.append(0, weights.cumsum())
    held = sums[starts.searchsorted(openings + width)] - sums[: len(openings)]
    best = (held >= held.max() - 1e-9).nonzero()[0]
    run = best[best - best[0] == np.arange(len(best))]
    return 0 if run[0] == 0 else int(run[len(run) // 2])
