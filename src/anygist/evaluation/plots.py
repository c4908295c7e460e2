"""Where things go in the report's plots, as percentages of the plot's size."""

import math
from collections.abc import Iterable, Sequence
from operator import sub
from typing import NamedTuple

from anygist.evaluation.comparison import Comparison
from anygist.evaluation.systems import BASELINES, ORACLE

_MOST_LINES = 8  # that colours can tell apart, besides the baselines and the oracle
_MOST_TICKS = 6


class Axis(NamedTuple):
    """Round ticks, in points of ROUGE, that enclose some scores."""

    ticks: list[float]

    @classmethod
    def around(cls, scores: Iterable[float | None]) -> "Axis":
        points = [100 * score for score in scores if score is not None]
        low, high = min(points), max(points)
        step = next(s for s in (0.5, 1, 2, 5, 10, 20, 50) if high - low <= s * (_MOST_TICKS - 1))
        first = math.floor(low / step)
        return cls([n * step for n in range(first, max(first + 1, math.ceil(high / step)) + 1)])

    def place(self, score: float) -> float:
        return round(100 * (100 * score - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 2)


class Line(NamedTuple):
    system: str
    style: str  # a class of the page's style sheet
    scores: list[float]


def interval_axis(comparison: Comparison) -> Axis:
    estimates = [result.metrics[comparison.metrics[0]] for result in comparison.results.values()]
    return Axis.around(
        score
        for one in estimates
        for score in (one.low, one.high, getattr(one, comparison.measure))
    )


def mean_scores(comparisons: Sequence[Comparison]) -> dict[str, list[float]]:
    """Each system's mean on the first metric in each comparison, from the best system down."""
    means = {
        system: [float(one.scores(system, one.metrics[0]).mean()) for one in comparisons]
        for system in comparisons[0].systems
    }
    return dict(sorted(means.items(), key=lambda item: -sum(item[1])))


def line_styles(comparisons: Sequence[Comparison]) -> dict[str, str]:
    """For the best systems, the baselines and the oracle. One style serves in every plot."""
    styles = {system: system for system in (*BASELINES, ORACLE)}
    best = [system for system in mean_scores(comparisons) if system not in styles][:_MOST_LINES]
    return styles | {system: f"colour-{rank}" for rank, system in enumerate(best)}


def lines(comparisons: Sequence[Comparison], styles: dict[str, str]) -> list[Line]:
    means = mean_scores(comparisons)
    return [Line(name, styles[name], scores) for name, scores in means.items() if name in styles]


def gains(comparisons: Sequence[Comparison], styles: dict[str, str]) -> list[Line]:
    """The same less the baseline, and without the oracle, so that close lines come apart."""
    baseline = mean_scores(comparisons)[comparisons[0].baseline]
    return [
        line._replace(scores=list(map(sub, line.scores, baseline)))
        for line in lines(comparisons, styles)
        if line.system != ORACLE
    ]
