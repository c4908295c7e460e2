"""What the scripts that rerun the papers' experiments share."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from pathlib import Path

from inputs import DATA

from anygist.evaluation.results import MARKS, markdown_table


def data_folder(description):
    parser = ArgumentParser(description=description, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("data", nargs="?", type=Path, default=DATA)
    data = parser.parse_args().data
    if not data.is_dir():
        parser.error(f"{data} is not a folder")
    return data


def print_table(header, rows, title=None):
    print(f"{title}\n\n" if title else "", markdown_table(header, rows), "\n", sep="")


def percent(scores):
    return f"{100 * scores.mean():.1f}"


def marked(comparison, system, metric):
    """A mean, marked if it differs significantly from the baseline's."""
    verdict = comparison.results[system].metrics[metric].verdict
    return percent(comparison.scores(system, metric)) + MARKS[verdict]
