"""Parting a long text into zones, so that its summary draws on all of it."""

from itertools import pairwise

import numpy as np

from anygist.arrays import Bools, Ints
from anygist.text.analysis import Analysis
from anygist.text.characters import MARK, WORD

LONG_TEXT = 1_500  # tokens
_LONGEST_SECTION = 6_000  # tokens
_LONGEST_HEADING = 15  # tokens


def zones(text: Analysis, span: slice, prose: Bools, most: int) -> list[slice]:
    """At most so many runs of a topic's sentences, parted at headings where there are any."""
    places = text.first_tokens[span] - text.first_tokens[span.start]
    total = places[-1] + text.token_counts[span.stop - 1]
    starts = np.union1d(0, _headings(text, span, prose))
    sections = starts[starts.searchsorted(np.arange(len(places)), "right") - 1]
    pieces = (places - places[sections]) // _LONGEST_SECTION
    starts = np.union1d(starts, np.diff(pieces).nonzero()[0] + 1)
    # Of a run of headings only the last opens a section, and a section needs some prose.
    starts = starts[np.logical_or.reduceat(prose[span], starts)]
    if len(starts) > most:
        starts = starts[np.unique(places[starts] * most // total, return_index=True)[1]]
    return [slice(*bounds) for bounds in pairwise([0, *starts[1:].tolist(), len(places)])]


def _headings(text: Analysis, span: slice, prose: Bools) -> Ints:
    """Those that the file marks, or else short lines that stand alone without a stop."""
    marked = text.within(text.starts[span], "headings")
    if marked.any():
        return marked.nonzero()[0]
    changes = np.diff(text.paragraphs[span], prepend=-1, append=-1) != 0
    bare = text.kinds[text.ends[span] - 1] & (WORD | MARK) != 0
    short = text.token_counts[span] <= _LONGEST_HEADING
    return (changes[:-1] & changes[1:] & bare & short & ~prose[span]).nonzero()[0]
