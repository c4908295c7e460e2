"""Sentence boundaries in any script, with no language given."""

import re

from anygist.arrays import Ints
from anygist.text.characters import code_points
from anygist.text.document import Source, Span, text_of

_SENTENCE = re.compile(r"\S(?:[^.!?。！？۔؟।\n]+|[.!?](?!\s))*+[.!?。！？۔؟।]*")


def find_sentences(text: str, codes: Ints) -> tuple[list[int], list[int], list[int]]:
    """Each sentence's start and end, and the indexes of those that open a paragraph."""
    starts: list[int] = []
    ends: list[int] = []
    openers = []
    for match in _SENTENCE.finditer(text):
        if not ends or "\n" in text[ends[-1] : match.start()]:
            openers.append(len(starts))
        starts.append(match.start())
        ends.append(match.start() + len(match[0].rstrip()))
    return starts, ends, openers


def split_sentences(text: Source) -> list[Span]:
    """The sentences of a text in any language, with their offsets."""
    text = text_of(text)
    starts, ends, _ = find_sentences(text, code_points(text))
    return [Span(text[start:end], start, end) for start, end in zip(starts, ends, strict=True)]
