"""Why each sentence scored as it did."""

from bisect import bisect_right
from collections import Counter
from typing import NamedTuple

from anygist.methods.base import Scores
from anygist.summary import Summary
from anygist.text.analysis import Analysis


class Explanation(NamedTuple):
    """A sentence, chosen or not, with the evidence for its score."""

    text: str
    start: int
    end: int
    source: int
    score: float
    rank: int | None  # None if it was not chosen
    parts: dict[str, float]
    terms: tuple[tuple[str, float], ...]  # heaviest first


def explanations(text: Analysis, scores: Scores, summary: Summary) -> tuple[Explanation, ...]:
    starts, ends = text.starts.tolist(), text.ends.tolist()
    ranks = {
        bisect_right(starts, text.source_starts[chosen.source] + chosen.start) - 1: chosen.rank
        for chosen in summary.sentences
    }
    terms: list[Counter[str]] = [Counter() for _ in starts]
    if scores.terms is not None:
        for start, end, weight in zip(*(column.tolist() for column in scores.terms), strict=True):
            if weight:
                terms[bisect_right(starts, start) - 1][text.text[start:end]] += weight
    return tuple(
        Explanation(
            text.sentence(index),
            starts[index] - text.source_starts[source],
            ends[index] - text.source_starts[source],
            source,
            float(scores.values[index]),
            ranks.get(index),
            {name: float(part[index]) for name, part in scores.parts.items()},
            tuple(terms[index].most_common()),
        )
        for index, source in enumerate(text.sentence_sources.tolist())
    )
