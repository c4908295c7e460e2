"""Choosing the sentences that cover the most, where a term counts for less each time."""

from dataclasses import dataclass

import numpy as np

from anygist.arrays import Bools, Floats, Ints
from anygist.methods.coverage.sections import LONG_TEXT, zones
from anygist.selection.extract import Extract
from anygist.text.analysis import Analysis

KEPT = 0.3  # of a term's weight, once it is covered
LEANING = 0.75  # of a sentence's value, while the sentence that it leans on is missing
_FREE_PICKS = 8  # at most; they go to the best sentences, whatever their zone
_FEWEST_PICKS = 3  # for zones to be worth having
_MOST_PICKS = 64  # from several sources without zones, which keep the time linear


@dataclass(slots=True)
class Cover:
    """A Search. A sentence's value is its `scale` times the weights of its terms."""

    text: Analysis
    terms: Ints  # two for each token: the index in `weights` of that term's first use
    weights: Floats
    scale: Floats
    leaning: Bools
    prose: Bools

    def __call__(self, extract: Extract, values: Floats) -> None:
        span = extract.span
        low = 2 * self.text.first_tokens.item(span.start)
        high = 2 * self.text.last_tokens.item(span.stop - 1) + 2
        state = _State(
            extract,
            self.terms[low:high] - low,
            self.weights[:, low // 2 : high // 2].T.flatten(),
            2 * self.text.first_tokens[span] - low,
            self.scale[span] * extract.allowed,
            ~self.leaning[span],
        )
        if high - low > 2 * LONG_TEXT:
            self._visit_zones(state, values)
        state.fill(slice(0, len(values)), extract.room)

    def _visit_zones(self, state: "_State", values: Floats) -> None:
        """Give each zone a sentence, and its part of whatever room the free picks leave."""
        extract = state.extract
        typical = extract.costs[extract.allowed].mean()
        picks = int(extract.room / typical)
        sources = self.text.sentence_sources[extract.span]
        if picks < (_FEWEST_PICKS if sources[0] == sources[-1] else _MOST_PICKS):
            return
        parts = zones(self.text, extract.span, self.prose, picks)
        if len(parts) == 1:
            return
        parts.sort(key=lambda zone: -values[zone].max())
        sizes = [extract.costs[zone].sum() for zone in parts]
        remaining = sum(sizes)
        free = min(extract.room / 2, _FREE_PICKS * typical)
        for left, zone, size in zip(range(len(parts), 0, -1), parts, sizes, strict=True):
            # A long sentence here must not take the room of the zones still to come.
            most = max(extract.room - (left - 1) * typical, extract.room / left)
            state.fill(zone, max(1, (extract.room - free) * size / remaining - typical / 2), most)
            remaining -= size


@dataclass(slots=True)
class _State:
    extract: Extract
    terms: Ints
    weights: Floats
    bounds: Ints
    scale: Floats  # 0 for a sentence that cannot be chosen
    standing: Bools  # leaning on no missing sentence

    def fill(self, zone: slice, quota: float, most: float = np.inf) -> None:
        """Add the zone's best sentences, each costing at most `most`, until `quota` is spent."""
        extract, weights = self.extract, self.weights
        low = self.bounds.item(zone.start)
        high = self.bounds.item(zone.stop) if zone.stop < len(self.bounds) else len(self.terms)
        terms, bounds, costs = self.terms[low:high], self.bounds[zone] - low, extract.costs[zone]
        scale, last, cheapest = self.scale[zone], len(costs) - 1, costs.item(costs.argmin())
        standing = self.standing[zone]
        while quota > 0 and cheapest <= (limit := min(most, extract.most)):
            values = np.add.reduceat(weights.take(terms), bounds)
            values *= scale
            best = int(values.argmax())
            if costs.item(best) > limit:
                values *= costs <= limit
                if extract.chosen:  # leftover room is not worth a sentence that dangles
                    values *= standing
                best = int(values.argmax())
            if not values.item(best):
                return
            extract.add(zone.start + best)
            quota -= costs.item(best)
            scale[best] = 0
            if best < last and not standing.item(best + 1):
                standing[best + 1] = True
                scale[best + 1] /= LEANING
            end = bounds.item(best + 1) if best < last else None
            weights[terms[bounds.item(best) : end]] *= KEPT
