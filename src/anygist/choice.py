"""From scores to a Summary, the same way for every method."""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from anygist.arrays import Bools, Ints
from anygist.methods.base import Scores
from anygist.selection.budget import Budget
from anygist.selection.cut import cut
from anygist.selection.extract import Extract, Search
from anygist.selection.near_duplicates import near_duplicates
from anygist.summary import Sentence, Summary
from anygist.text.analysis import Analysis
from anygist.text.document import Document, Source


@dataclass(slots=True)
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
        extract = self._search(span, room, several=len(sources) > 1)
        picks = [span.start + index for index in extract.chosen]
        if not picks:
            best = np.where(extract.allowed, self.scores.values[span], -np.inf).argmax()
            return self._cut(span.start + int(best), extract.most, sources)
        summary = self._join(picks, sources)
        if self.reach or self.budget.holds(summary.text):
            return summary
        kept = bisect_left(
            range(1, len(picks)),
            True,
            key=lambda count: not self.budget.holds(self._join(picks[:count], sources).text),
        )
        return self._join(picks[:kept], sources)

    def _search(self, span: slice, room: int, *, several: bool) -> Extract:
        """Search among the preferred sentences, then among the rest if those run out."""
        allowed = self.text.originals[span].copy()
        if several:
            allowed &= ~near_duplicates(self.text, self.scores.values)
        tiers: list[Bools] = [allowed]
        if self.scores.preferred is not None:
            preferred = allowed & self.scores.preferred[span]
            tiers = [preferred, allowed ^ preferred]
        first_room = self.budget.first_room(room)
        extract = Extract(span, self.costs[span], allowed, room, first_room, reach=self.reach)
        for tier in tiers:
            extract.allowed = tier
            if np.count_nonzero(tier):
                self.search(extract, self.scores.values[span])
            if np.count_nonzero(extract.allowed):
                break
        return extract

    def _join(self, picks: list[int], sources: tuple[Source, ...]) -> Summary:
        text = self.text
        sentences, pieces, previous = [], [], None
        for index, rank in sorted(zip(picks, range(len(picks)), strict=True)):
            start, end = text.starts.item(index), text.ends.item(index)
            sentence = self._sentence(index, start, end, rank, sources)
            paragraph = text.paragraphs.item(index)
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
        number = self.text.sentence_sources.item(index)
        source, origin = self.text.sources[number], self.text.source_starts[number]
        piece, start, end = self.text.text[start:end], start - origin, end - origin
        score, number = self.scores.values.item(index), number if len(sources) > 1 else 0
        if isinstance(source, Document):
            page, time = source.page_at(start), source.time_at(start)
            return Sentence(piece, start, end, score, rank, number, page=page, time=time)
        return Sentence(piece, start, end, score, rank, number)
