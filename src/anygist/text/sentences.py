"""Sentence boundaries in any script, with no language given."""

from bisect import bisect_left
from operator import sub

from anygist.arrays import Ints
from anygist.text.characters import code_points
from anygist.text.document import Source, Span, text_of
from anygist.text.lines import paragraph_cuts
from anygist.text.run_ons import LONG, LONG_IN_HAN, run_on_gaps, thai_gaps
from anygist.text.sketch import BLANKS, Cuts, sketch_of
from anygist.text.stops import Stops


def find_sentences(text: str, codes: Ints) -> tuple[list[int], list[int], list[int]]:
    """Each sentence's start and end, and the indexes of those that open a paragraph."""
    sketch = sketch_of(text, codes).rstrip(BLANKS)
    if not sketch:
        return [], [], []
    cuts = paragraph_cuts(text, sketch) if "\n" in sketch else {}
    paragraphs = list(cuts)
    Stops(text, sketch, cuts).cut()
    starts, ends = _spans(sketch, cuts)
    if "t" in sketch:
        for span in zip(starts, ends, strict=True):
            cuts.update((start, end) for end, start in thai_gaps(text, sketch, *span))
        starts, ends = _spans(sketch, cuts)
    long = LONG_IN_HAN if "W" in sketch else LONG
    if len(sketch) > long and max(map(sub, ends, starts)) > long:
        for span in zip(starts, ends, strict=True):
            if span[1] - span[0] > long:
                cuts.update((start, end) for end, start in run_on_gaps(sketch, codes, *span))
        if len(cuts) >= len(starts):
            starts, ends = _spans(sketch, cuts)
    return starts, ends, [0, *[bisect_left(starts, start) for start in paragraphs]]


def _spans(sketch: str, cuts: Cuts) -> tuple[list[int], list[int]]:
    first = len(sketch) - len(sketch.lstrip(BLANKS))
    return [first, *sorted(cuts)], [*sorted(cuts.values()), len(sketch)]


def split_sentences(text: Source) -> list[Span]:
    """The sentences of a text in any language, with their offsets."""
    text = text_of(text)
    starts, ends, _ = find_sentences(text, code_points(text))
    return [Span(text[start:end], start, end) for start, end in zip(starts, ends, strict=True)]
