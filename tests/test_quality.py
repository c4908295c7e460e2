"""Floors under the judge's figures, a little below what the docs report."""

import re
import subprocess
import sys
from functools import cache

import pytest


@pytest.mark.parametrize(
    ("task", "figure", "floor"),
    [
        ("summaries", r"reach ([\d.]+) \(", 1.65),
        ("summaries", r"within ([\d.]+) \(", 1.5),
        ("sentences", r"en_web: ([\d.]+)", 98),
        ("sentences", r"\nth +([\d.]+)", 50),
        ("queries", r"text: ([\d.]+)%", 85),
        ("files", r"clean: (\d+) of", 18),
    ],
)
def test_floor(verdict, task, figure, floor):
    assert float(re.search(figure, verdict(task))[1]) >= floor


@pytest.fixture(scope="module")
def verdict(shared):
    @cache
    def run(task):
        # One of the PDFs has a scanned page, of which `read` warns its caller.
        command = [sys.executable, "-Wignore::UserWarning:__main__", shared / "judge.py", task]
        done = subprocess.run(command, capture_output=True, text=True)
        assert not done.stderr
        return done.stdout

    return run
