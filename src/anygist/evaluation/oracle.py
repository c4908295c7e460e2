"""What choosing sentences can reach when the references are known."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from anygist.arrays import MIX, Floats, Ints, group
from anygist.evaluation.scorer import Rouge
from anygist.evaluation.tokens import Grams, joined
from anygist.methods.base import Method, Scores
from anygist.selection.extract import Extract
from anygist.text.analysis import Analysis


@dataclass(frozen=True)
class Oracle(Method):
    """Greedy choice by the words and word pairs shared with the references. Not a strict bound."""

    references: tuple[str, ...]
    scorer: Rouge

    def score(self, text: Analysis, shares: Floats) -> Scores:
        size = len(text)
        tokens = self.scorer.tokens([*map(text.sentence, range(size)), *self.references])
        grams = Grams(tokens)
        hashes, texts = joined([grams.runs(1), grams.runs(2)])
        units = group(hashes).ids
        _, counts, firsts = group((units * len(tokens.counts) + texts).view(np.uint64) * MIX)
        units, texts = units[firsts], texts[firsts]
        wanted = np.zeros((len(hashes), len(self.references)), np.intp)
        theirs = texts >= size
        wanted[units[theirs], texts[theirs] - size] = counts[theirs]
        ours = ~theirs & (wanted.sum(1)[units] > 0)
        search = partial(_search, wanted, texts[ours], units[ours], counts[ours], tokens.counts)
        return Scores(np.zeros(size), search=search)


def _search(
    wanted: Ints, holders: Ints, units: Ints, counts: Ints, sizes: Ints, extract: Extract, _: Floats
) -> None:
    size = len(extract.costs)
    hits, length = 0.0, sizes[size:].mean()
    while True:
        gains = np.bincount(holders, np.minimum(wanted[units], counts[:, None]).sum(1), size)
        # The F-measure that the summary would end on, if all the room were filled at this rate.
        times = extract.room / extract.costs
        best = extract.best((hits + gains * times) / np.maximum(length + sizes[:size] * times, 1))
        if best is None:
            return
        extract.add(best)
        hits, length = hits + gains[best], length + sizes[best]
        own = holders == best
        wanted[units[own]] = np.maximum(wanted[units[own]] - counts[own, None], 0)
