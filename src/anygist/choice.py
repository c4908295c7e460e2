"""From scores to a Summary, the same way for every method."""

from bisect import bisect_right
from dataclasses import dataclass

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
        while True:
            summary = self._within(span, room, sources)
            excess = 0 if self.reach else self.budget.excess(summary.text)
            if not excess:
                return summary
            room -= excess

    @lazy
    def _originals(self) -> Bools:
        return originals(self.text, self.scores.values)

    def _within(self, span: slice, room: int, sources: tuple[Source, ...]) -> Summary:
        # One text seldom repeats itself, so repeats are sought only if the picks may hold one.
        extract = self._search(span, room, self._originals if len(sources) > 1 else None)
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
        allowed = np.ones(span.stop - span.start, np.bool_) if eligible is None else eligible[span]
        preferred = self.scores.preferred
        first = allowed.copy() if preferred is None else allowed & preferred[span]
        first_room = self.budget.first_room(room)
        extract = Extract(span, self.costs[span], first, room, first_room, reach=self.reach)
        if _any(first):
            self.search(extract, self.scores.values[span])
        if preferred is not None and not _any(first) and _any(rest := allowed > preferred[span]):
            extract.allowed = rest
            self.search(extract, self.scores.values[span])
        return extract

    def _join(self, picks: list[int], sources: tuple[Source, ...]) -> Summary:
        starts, ends, openers = self.text.starts, self.text.ends, self.text.openers
        pieces: list[str] = []
        sentences, previous = [], None
        for index, rank in sorted(zip(picks, range(len(picks)), strict=True)):
            sentence = self._sentence(index, starts.item(index), ends.item(index), rank, sources)
            paragraph = bisect_right(openers, index)
            pieces += (" " if paragraph == previous else "\n", sentence.text)
            sentences.append(sentence)
            previous = paragraph
        return Summary("".join(pieces[1:]), tuple(sentences), sources, self.query_matched)

    def _cut(self, index: int, room: float, sources: tuple[Source, ...]) -> Summary:
        start, end = cut(
            self.text, index, lambda piece: self.budget.cost_of(piece) <= room, self.scores.focus
        )
        part = self._sentence(index, start, end, 0, sources)._replace(cut=True)
        # Nothing is left only if one character is more tokens than the whole budget.
        return Summary(part.text, (part,) if part.text else (), sources, self.query_matched)

    def _sentence(
        self, index: int, start: int, end: int, rank: int, sources: tuple[Source, ...]
    ) -> Sentence:
        number = bisect_right(self.text.source_starts, start) - 1
        source, origin = self.text.sources[number], self.text.source_starts[number]
        piece, start, end = self.text.text[start:end], start - origin, end - origin
        score, number = self.scores.values.item(index), number if len(sources) > 1 else 0
        if isinstance(source, Document):
            page, time = source.page_at(start), source.time_at(start)
            return Sentence(piece, start, end, score, rank, number, page=page, time=time)
        return Sentence(piece, start, end, score, rank, number)


def _any(flags: Bools) -> bool:
    return flags.item(flags.argmax())  # on a short array, several times as fast as `any`
