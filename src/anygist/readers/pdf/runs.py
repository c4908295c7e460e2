"""The smallest piece of a page."""

from dataclasses import dataclass


@dataclass(slots=True)
class Run:
    """Glyphs that stand together on one line, in one style."""

    text: str
    left: float
    right: float
    y: float  # the baseline, growing upward
    size: float
    bold: bool = False
    italic: bool = False
    fixed_pitch: bool = False
    ink: int = 0  # a bit for each sliver of the page's width that the run covers


def on_the_page(runs: list[Run]) -> list[Run]:
    """Without the runs that a damaged file puts at no real place or size."""
    return [
        run
        for run in runs
        if run.size > 0.01 and abs(run.left) + abs(run.right) + abs(run.y) + run.size < 1e5
    ]
