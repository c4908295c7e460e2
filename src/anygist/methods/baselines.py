"""The two methods that any other has to beat."""

import zlib
from dataclasses import dataclass

import numpy as np

from anygist.arrays import Floats
from anygist.methods.base import Method, Scores
from anygist.selection.extract import Extract
from anygist.text.analysis import Analysis


@dataclass(frozen=True)
class Lead(Method):
    """The first sentences; of several documents, the first of each in turn."""

    batches = True

    def score(self, text: Analysis, shares: Floats) -> Scores:
        places = np.arange(len(text)) - text.source_bounds[text.sentence_sources]
        values = 1 / (places + 1)
        return Scores(values, {"position": values}, search=_unbroken)


def _unbroken(extract: Extract, values: Floats) -> None:
    """Stop at the first sentence that does not fit: a lead has no gaps."""
    order = (-values).argsort(kind="stable")
    for index in order[extract.allowed[order]].tolist():
        if extract.costs[index] <= extract.most:
            extract.add(index)
        elif extract.chosen:
            break


@dataclass(frozen=True)
class Random(Method):
    """Sentences by lot, which the seed and the text decide."""

    seed: int = 0

    def score(self, text: Analysis, shares: Floats) -> Scores:
        # With the seed alone, every text of a corpus would draw the same positions.
        lot = zlib.crc32(f"{self.seed}{text.text}".encode(errors="surrogatepass"))
        values = np.random.default_rng(lot).random(len(text))
        return Scores(values, {"lot": values})
