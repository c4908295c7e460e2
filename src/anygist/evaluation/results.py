"""A whole evaluation, and the forms in which it is written out."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from anygist.evaluation.comparison import Comparison, Estimate
from anygist.readers.spreadsheet import inert_cell

MARKS = {1: "▲", -1: "▼", 0: ""}


@dataclass(frozen=True, repr=False)
class Evaluation:
    """A Comparison for each corpus at each length, and the signature of their ROUGE."""

    comparisons: tuple[Comparison, ...]
    signature: str

    def __repr__(self) -> str:
        """The tables, as Markdown that also reads well as it stands."""
        return "\n\n".join([*map(_section, self.comparisons), self.legend, self.signature])

    @property
    def legend(self) -> str:
        first = self.comparisons[0]
        return (
            f"Mean {measure_name(first.measure)} × 100, with its 95% bootstrap interval."
            f" ▲ and ▼ differ from {first.baseline} (Wilcoxon, adjusted p < 0.05)."
        )

    def to_dict(self) -> dict[str, Any]:
        """The form that JSON output takes."""
        comparisons = [comparison.to_dict() for comparison in self.comparisons]
        return {"version": 1, "signature": self.signature, "comparisons": comparisons}

    def rows(self) -> list[dict[str, Any]]:
        """A flat row for each corpus, length, system and metric, as a data frame takes them."""
        return [
            {
                "corpus": comparison.corpus.name,
                "records": len(comparison.corpus.records),
                "length": str(comparison.length),
                "system": result.system,
                "words": result.words,
                "scored_words": result.scored_words,
                "metric": metric,
                **estimate._asdict(),
                "measure": comparison.measure,
                "baseline": comparison.baseline,
                "signature": self.signature,
            }
            for comparison in self.comparisons
            for result in comparison.results.values()
            for metric, estimate in result.metrics.items()
        ]

    def to_csv(self) -> str:
        rows, file = self.rows(), io.StringIO()
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(rows[0])
        writer.writerows(map(_cell, row.values()) for row in rows)
        return file.getvalue()

    def to_html(self) -> str:
        """A page with tables and plots that needs no other file."""
        from anygist.evaluation.report import report

        return report(self)


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Padded so that the columns line up."""
    cells = [
        [" ".join(cell.split()).replace("|", r"\|") for cell in row] for row in (header, *rows)
    ]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)


def measure_name(measure: str) -> str:
    return "F1" if measure == "f1" else measure


def notes(comparison: Comparison) -> list[str]:
    """What a reader should know beside a table."""
    found = []
    if test := comparison.concordance(metric := comparison.metrics[0]):
        found.append(
            f"Friedman's test on {metric.upper()}, without the oracle: χ² = {test.chi_square:.1f},"
            f" {p_value(test.p)}; Kendall's W = {test.kendall_w:.2f}."
        )
    if not comparison.length.equal:
        found.append("The summaries differ in length, which moves every score.")
    if left_out := comparison.corpus.left_out:
        found.append(
            f"Left out for lack of a text or a reference: {len(left_out)}, such as {left_out[0]}."
        )
    return found


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def _section(comparison: Comparison) -> str:
    rows = [
        [
            result.system,
            f"{result.words:.0f}",
            f"{result.scored_words:.0f}",
            *(_figure(estimate, comparison.measure) for estimate in result.metrics.values()),
        ]
        for result in comparison.results.values()
    ]
    header = ["system", "words", "scored", *map(str.upper, comparison.metrics)]
    count = len(comparison.corpus.records)
    title = f"{comparison.corpus.name}: {count} record{'s' * (count > 1)}, {comparison.length}"
    return "\n\n".join(
        filter(None, [title, markdown_table(header, rows), "\n".join(notes(comparison))])
    )


def _figure(estimate: Estimate, measure: str) -> str:
    low, high = estimate.low, estimate.high
    interval = "" if low is None or high is None else f"({100 * low:.1f}–{100 * high:.1f})"
    return f"{100 * getattr(estimate, measure):.1f} {interval} {MARKS[estimate.verdict]}"


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return f"{value:.6g}"
    return inert_cell(value) if isinstance(value, str) else value
