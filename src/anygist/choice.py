"""From scores to a Summary, the same way for every method."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import count

import numpy as np

from anygist.arrays import Bools, Ints
from anygist.lazy import lazy
from anygist.methods.base import Scores
from anygist.selection.budget import Budget
from anygist.selection.cut import cut
from anygist.selection.duplicates import may_repeat, originals
from anygist.selection.extract import Extract, Search
from anygist.summary import Sentence, Summary
from anygist.text.analysis import Analysis
from anygist.text.document import Document, Source

_NEAR_ENOUGH = 50  # to within a fiftieth of the budget


@dataclass
class Choice:
    """A scored text, from each of whose topics sentences can be chosen."""

    text: Analysis
    scores: Scores
    budget: Budget
    costs: Ints
    search: Search
    reach: bool
    query_matched: bool | None

    def summary(self, span: slice, room: int, sources: tuple[Source, ...]) -> Summary:
        """The summary of the topic that has these sentences and sources."""
        if span.start == span.stop:
            return Summary("", (), sources, self.query_matched)
        summary = self._within(span, room, sources)
        if self.reach or not (excess := self.budget.excess(summary.text)):
            return summary
        # Tokens need not add up. Bisect for a room that holds, starting from the likeliest.
        summary, holds, fails = Summary("", (), sources, self.query_matched), 0, room
        room = max(room - excess, room // 2)
        while holds < room and (not summary.text or fails - holds > fails // _NEAR_ENOUGH):
            tried = self._within(span, room, sources)
            if self.budget.excess(tried.text):
                fails = room
            else:
                summary, holds = tried, room
            room = (holds + fails) // 2
        return summary

    @lazy
    def _originals(self) -> Bools:
        return originals(self.text, self.scores.values)

    @lazy
    def _preferred(self) -> Bools:
        preferred = self.scores.preferred
        return np.ones(len(self.text), np.bool_) if preferred is None else preferred

    def _within(self, span: slice, room: int, sources: tuple[Source, ...]) -> Summary:
        # One text seldom repeats itself, so repeats are sought only if the picks may hold one.
        extract = self._search(span, room, self._originals if self.text.is_together else None)
        picks = [span.start + index for index in extract.chosen]
        if may_repeat(self.text, picks) and not self._originals[picks].all():
            extract = self._search(span, room, self._originals)
            picks = [span.start + index for index in extract.chosen]
        if picks:
            return self._join(picks, sources)
        best = np.where(extract.allowed, self.scores.values[span], -np.inf).argmax()
        return self._cut(span.start + int(best), extract.most, sources)

    def _search(self, span: slice, room: int, eligible: Bools | None) -> Extract:
        """Search among the preferred sentences, then among the rest if those run out."""
        first = (
            self._preferred[span].copy()
            if eligible is None
            else self._preferred[span] & eligible[span]
        )
        first_room = self.budget.first_room(room)
        extract = Extract(span, self.costs[span], first, room, first_room, reach=self.reach)
        if _any(first):
            self.search(extract, self.scores.values[span])
        if not _any(first):
            rest = ~self._preferred[span]
            extract.allowed = rest if eligible is None else rest & eligible[span]
            if _any(extract.allowed):
                self.search(extract, self.scores.values[span])
        return extract

    def _join(self, picks: list[int], sources: tuple[Source, ...]) -> Summary:
        text, score_of = self.text, self.scores.values.item
        pieces: list[str] = []
        sentences, previous = [], None
        for index, rank in sorted(zip(picks, count())):
            start, end = text.starts.item(index), text.ends.item(index)
            sentence = self._sentence(start, end, score_of(index), rank)
            paragraph = bisect_right(text.openers, index)
            pieces += (" " if paragraph == previous else "\n", sentence.text)
            sentences.append(sentence)
            previous = paragraph
        return Summary("".join(pieces[1:]), tuple(sentences), sources, self.query_matched)

    def _cut(self, index: int, room: float, sources: tuple[Source, ...]) -> Summary:
        start, end = cut(
            self.text, index, lambda piece: self.budget.cost_of(piece) <= room, self.scores.focus
        )
        part = self._sentence(start, end, self.scores.values.item(index), 0)
        # Nothing is left only if one character is more tokens than the whole budget.
        parts = (part._replace(cut=True),) if part.text else ()
        return Summary(part.text, parts, sources, self.query_matched)

    def _sentence(self, start: int, end: int, score: float, rank: int) -> Sentence:
        text = self.text
        number = bisect_right(text.source_starts, start) - 1
        source, origin = text.sources[number], text.source_starts[number]
        piece, start, end = text.text[start:end], start - origin, end - origin
        page = time = None
        if isinstance(source, Document):
            page, time = source.page_at(start), source.time_at(start)
        return Sentence(
            piece, start, end, score, rank, number * text.is_together, False, page, time
        )


def _any(flags: Bools) -> bool:
    return flags.item(flags.argmax())  # on a short array, several times as fast as `any`
