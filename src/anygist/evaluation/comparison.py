"""The scores of several systems on one corpus at one length."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from anygist.arrays import Floats
from anygist.errors import InputError
from anygist.evaluation.lengths import Length
from anygist.evaluation.records import Corpus
from anygist.evaluation.scorer import Score
from anygist.evaluation.statistics import (
    SIGNIFICANT,
    Concordance,
    concordance,
    intervals,
    paired_p,
)
from anygist.evaluation.systems import ORACLE
from anygist.lazy import lazy


class Estimate(NamedTuple):
    """One metric's means over the records. The interval and test are of the chosen measure."""

    precision: float
    recall: float
    f1: float
    low: float | None  # None with a single record
    high: float | None
    difference: float  # from the baseline
    p: float | None  # None for the baseline and the oracle

    @property
    def verdict(self) -> int:
        """1 or -1 if significantly above or below the baseline, and otherwise 0."""
        return int(np.sign(self.difference)) if self.p is not None and self.p < SIGNIFICANT else 0


class Result(NamedTuple):
    system: str
    words: float  # the mean length as written
    scored_words: float  # and after any cut
    metrics: dict[str, Estimate]


@dataclass(frozen=True, eq=False)
class Comparison:
    corpus: Corpus
    length: Length
    systems: tuple[str, ...]
    metrics: tuple[str, ...]
    measure: str
    baseline: str
    table: Floats = field(repr=False)  # systems by records by metrics by a Score's fields
    words: Floats = field(repr=False)  # systems by records by (written, scored)
    samples: tuple[str, ...] = field(repr=False)  # each system's summary of the first record

    def scores(self, system: str, metric: str, measure: str | None = None) -> Floats:
        """One score for each record of the corpus."""
        place = _index(self.systems, system), _index(self.metrics, metric)
        return self.table[place[0], :, place[1], _index(Score._fields, measure or self.measure)]

    def concordance(self, metric: str) -> Concordance | None:
        """Without the oracle, which would always make the systems differ."""
        rivals = [system for system in self.systems if system != ORACLE]
        return concordance(np.array([self.scores(system, metric) for system in rivals]))

    @lazy
    def results(self) -> dict[str, Result]:
        """By system, from the best on the first metric down."""
        estimates = {metric: self._estimates(metric) for metric in self.metrics}
        results = [
            Result(system, written, scored, {key: own[row] for key, own in estimates.items()})
            for row, (system, (written, scored)) in enumerate(
                zip(self.systems, self.words.mean(1).tolist(), strict=True)
            )
        ]
        results.sort(key=lambda result: -self.scores(result.system, self.metrics[0]).mean())
        return {result.system: result for result in results}

    def to_dict(self) -> dict[str, Any]:
        tests = {metric: self.concordance(metric) for metric in self.metrics}
        return {
            "corpus": self.corpus.name,
            "records": len(self.corpus.records),
            "left_out": list(self.corpus.left_out),
            "length": str(self.length),
            "equal_length": self.length.equal,
            "measure": self.measure,
            "baseline": self.baseline,
            "systems": [
                result._asdict() | {"metrics": {k: v._asdict() for k, v in result.metrics.items()}}
                for result in self.results.values()
            ],
            "friedman": {metric: test and test._asdict() for metric, test in tests.items()},
        }

    def _estimates(self, metric: str) -> list[Estimate]:
        scores = np.array([self.scores(system, metric) for system in self.systems])
        baseline = self.scores(self.baseline, metric)
        tested = [
            row for row, name in enumerate(self.systems) if name not in (self.baseline, ORACLE)
        ]
        ps = dict(zip(tested, paired_p(scores[tested], baseline).tolist(), strict=True))
        means = self.table[:, :, self.metrics.index(metric)].mean(1).tolist()
        differences = (scores - baseline).mean(1).tolist()
        estimates = []
        for row, ends in enumerate(intervals(scores).tolist()):
            low, high = (None, None) if np.isnan(ends[0]) else ends
            precision, recall, f1 = means[row]
            estimates.append(
                Estimate(precision, recall, f1, low, high, differences[row], ps.get(row))
            )
        return estimates


def _index(names: tuple[str, ...], name: str) -> int:
    if name not in names:
        raise InputError(f"there is no {name!r}; choose from {', '.join(names)}")
    return names.index(name)
