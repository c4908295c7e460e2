"""Choosing the sentences that cover the most, where a term counts for less each time."""

from dataclasses import dataclass

import numpy as np

from anygist.arrays import Bools, Floats, Ints
from anygist.methods.coverage.features import Evidence
from anygist.methods.coverage.sections import LONG_TEXT, zones
from anygist.selection.extract import Extract

KEPT = 0.3  # of a term's weight, once it is covered
KEPT_TOGETHER = 0.1  # several sources say the same things again
LEANING = 0.75  # of a sentence's value, while the sentence that it leans on is missing
_FREE_PICKS = 8  # at most; they go to the best sentences, whatever their zone
_FEWEST_PICKS = 3  # for zones to be worth having
_BOOK = 10_000  # sentences
_MOST_PICKS = 64  # from several sources without zones, which keep the time linear


@dataclass(slots=True)
class Cover:
    """A Search. A sentence's value is its `scale` times the weights of its terms."""

    evidence: Evidence
    weights: Floats  # for each use of a term
    scale: Floats

    def __call__(self, extract: Extract, values: Floats) -> None:
        span, evidence = extract.span, self.evidence
        low = evidence.first_terms.item(span.start)
        high = 2 * evidence.text.last_tokens.item(span.stop - 1) + 2
        terms, bounds = evidence.first_uses[low:high], evidence.first_terms[span]
        if low:
            terms, bounds = terms - low, bounds - low
        scale, standing = self.scale[span] * extract.allowed, ~evidence.leaning[span]
        weights = self.weights[low:high].copy()
        kept = KEPT_TOGETHER if evidence.text.is_together else KEPT
        state = _State(extract, kept, 0, terms, weights, bounds, extract.costs, scale, standing)
        if high - low > 2 * LONG_TEXT:
            self._visit_zones(state, values)
        state.fill(extract.room, known=None if extract.chosen else values * extract.allowed)

    def _visit_zones(self, state: "_State", values: Floats) -> None:
        """Give each zone a sentence, and its part of whatever room the free picks leave."""
        extract = state.extract
        typical = extract.costs[extract.allowed].mean()
        picks = int(extract.room / typical)
        sources = self.evidence.text.sentence_sources[extract.span]
        if picks < (_FEWEST_PICKS if sources[0] == sources[-1] else _MOST_PICKS):
            return
        parts = zones(self.evidence.text, extract.span, self.evidence.prose, picks)
        if len(parts) == 1:
            return
        parts.sort(key=lambda zone: -values[zone].max())
        sizes = [extract.costs[zone].sum() for zone in parts]
        remaining = sum(sizes)
        free = min(extract.room / 2, _FREE_PICKS * typical)
        for left, zone, size in zip(range(len(parts), 0, -1), parts, sizes, strict=True):
            # A long sentence here must not take the room of the zones still to come.
            most = max(extract.room - (left - 1) * typical, extract.room / left)
            state.zone(zone).fill(
                max(1, (extract.room - free) * size / remaining - typical / 2), most
            )
            remaining -= size
        if len(values) > _BOOK:  # where each free pick would cost a pass over everything
            state.zone(parts[0]).fill(extract.room)


@dataclass(slots=True)
class _State:
    """Some consecutive sentences of a topic, from `first` on, during a search."""

    extract: Extract
    kept: float
    first: int
    terms: Ints  # indexes into `weights`
    weights: Floats
    bounds: Ints  # where each sentence starts in `terms`
    costs: Ints
    scale: Floats  # 0 for a sentence that cannot be chosen
    standing: Bools  # leaning on no missing sentence

    def zone(self, zone: slice) -> "_State":
        """A view of a part."""
        low = self.bounds[zone.start]
        terms = self.terms[low : self.bounds[zone.stop] if zone.stop < len(self.bounds) else None]
        own = self.bounds[zone] - low, self.costs[zone], self.scale[zone], self.standing[zone]
        return _State(self.extract, self.kept, zone.start, terms, self.weights, *own)

    def fill(self, quota: float, most: float = np.inf, known: Floats | None = None) -> None:
        """Add the best sentences, each costing at most `most`, until `quota` is spent.

        The sentences' values may be `known` for the first choice.
        """
        extract, terms, weights, bounds = self.extract, self.terms, self.weights, self.bounds
        costs, scale, standing = self.costs, self.scale, self.standing
        last, cheapest = len(costs) - 1, costs.item(costs.argmin())
        while quota > 0 and cheapest <= (limit := most if most < extract.most else extract.most):
            values = (
                np.add.reduceat(weights.take(terms), bounds) * scale if known is None else known
            )
            known = None
            best = int(values.argmax())
            if costs.item(best) > limit:
                values *= costs <= limit
                if extract.chosen:  # leftover room is not worth a sentence that dangles
                    values *= standing
                best = int(values.argmax())
            if not values.item(best):
                return
            extract.add(self.first + best)
            quota -= costs.item(best)
            scale[best] = 0
            if best < last and not standing.item(best + 1):
                standing[best + 1] = True
                scale[best + 1] /= LEANING
            end = bounds.item(best + 1) if best < last else None
            weights[terms[bounds.item(best) : end]] *= self.kept
