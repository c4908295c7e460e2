"""How sure a comparison is. Every function takes scores as systems by records."""

from typing import NamedTuple

import numpy as np

from anygist.arrays import Floats

SIGNIFICANT = 0.05

_RESAMPLES = 2000
_CELLS_AT_ONCE = 5_000_000


class Concordance(NamedTuple):
    """Friedman's test of whether the systems differ, and Kendall's W for how well records agree."""

    chi_square: float
    p: float
    kendall_w: float


def intervals(scores: Floats) -> Floats:
    """The low and high end of each mean's 95% percentile bootstrap interval."""
    from scipy import stats

    if scores.shape[1] < 2:
        return np.full((len(scores), 2), np.nan)
    found = stats.bootstrap(
        (scores,),
        np.mean,
        axis=1,
        method="percentile",
        n_resamples=_RESAMPLES,
        batch=max(1, _CELLS_AT_ONCE // scores.size),
        rng=0,
    )
    return np.column_stack(found.confidence_interval)


def paired_p(scores: Floats, baseline: Floats) -> Floats:
    """Wilcoxon's two-sided signed-rank test of each row, adjusted by Benjamini and Hochberg."""
    from scipy import stats

    differences = (scores - baseline).round(12)  # so that equal differences tie
    raw = [stats.wilcoxon(row[row != 0]).pvalue if row.any() else 1.0 for row in differences]
    return stats.false_discovery_control(raw)


def concordance(scores: Floats) -> Concordance | None:
    """None with fewer than three systems or two records, or if the systems always tie."""
    from scipy import stats

    systems, records = scores.shape
    if systems < 3 or records < 2 or (scores == scores[0]).all():
        return None
    chi_square, p = map(float, stats.friedmanchisquare(*scores))
    return Concordance(chi_square, p, chi_square / (records * (systems - 1)))
