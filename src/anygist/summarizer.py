"""From texts to summaries: analyse, score, choose."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import chain, pairwise
from typing import Any, Literal

import numpy as np

from anygist.arrays import Bools, Ints
from anygist.errors import InputError, InputTypeError
from anygist.methods import Method, Scores, resolve
from anygist.parallel import ordered_map
from anygist.selection.budget import Budget
from anygist.selection.cut import cut
from anygist.selection.extract import Extract
from anygist.summary import Sentence, Summary
from anygist.text.analysis import Analysis
from anygist.text.document import Document, Source, text_of

# A batch is large enough to spread NumPy's cost per call, and small enough to stay in the cache.
_BATCH_CHARS = 120_000
_BATCH_TEXTS = 500


@dataclass(frozen=True)
class Summarizer:
    """Settings for summarizing: a method and at most one budget. Picklable and thread-safe.

    With no budget, a summary is about a fifth of the text, from one sentence to 250 words.
    `fit="within"` never exceeds the budget; `fit="reach"` adds sentences until it is reached.
    """

    method: str | Method = "coverage"
    _: KW_ONLY
    words: int | None = None
    chars: int | None = None
    sentences: int | None = None
    ratio: float | None = None
    fit: Literal["within", "reach"] = "within"
    _method: Method = field(init=False, repr=False, compare=False)
    _budget: Budget = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.fit not in ("within", "reach"):
            raise InputError(f"fit must be 'within' or 'reach', not {self.fit!r}")
        budget = Budget.from_options(
            words=self.words, chars=self.chars, sentences=self.sentences, ratio=self.ratio
        )
        object.__setattr__(self, "_budget", budget)
        object.__setattr__(self, "_method", resolve(self.method))

    def __call__(self, text: Source) -> Summary:
        """The summary of one text."""
        return self._summaries(Analysis([text]))[0]

    def together(self, texts: Iterable[Source]) -> Summary:
        """One summary of several documents."""
        return self._summaries(Analysis(list(_several(texts))))[0]

    def each(self, texts: Iterable[Source], *, workers: int = 1) -> Iterator[Summary]:
        """A lazy stream of one summary per text, in order."""
        if not isinstance(workers, int) or workers < 1:
            raise InputError(f"workers must be a positive whole number, not {workers!r}")
        return chain.from_iterable(ordered_map(self._apart, _batches(_several(texts)), workers))

    def _apart(self, texts: Sequence[Source]) -> list[Summary]:
        if self._method.batches:
            return self._summaries(Analysis(texts, apart=True))
        return [self(text) for text in texts]

    def _summaries(self, text: Analysis) -> list[Summary]:
        """One summary for each topic."""
        spans = [slice(*bounds) for bounds in pairwise(text.topic_bounds.tolist())]
        sources = [tuple(text.sources)] if len(spans) == 1 else [(one,) for one in text.sources]
        if not len(text):
            return [Summary("", (), topic) for topic in sources]
        costs = self._budget.costs(text)
        totals = np.bincount(text.sentence_topics, costs, len(spans))
        rooms = [self._budget.room(int(total)) for total in totals.tolist()]
        scores = self._method.score(text, np.array(rooms) / np.maximum(totals, 1))
        return [
            self._summary(text, scores, self._choose(text, scores, costs, span, room), topic)
            if span.stop > span.start
            else Summary("", (), topic)
            for span, room, topic in zip(spans, rooms, sources, strict=True)
        ]

    def _choose(
        self, text: Analysis, scores: Scores, costs: Ints, span: slice, room: int
    ) -> Extract:
        """Search among the preferred sentences, then among the rest if those run out."""
        originals = text.originals[span]
        tiers: list[Bools] = [originals.copy()]
        if scores.preferred is not None:
            preferred = originals & scores.preferred[span]
            tiers = [preferred, originals ^ preferred]
        first_room = self._budget.first_room(room)
        extract = Extract(span, costs[span], tiers[0], room, first_room, reach=self.fit == "reach")
        for extract.allowed in tiers:
            if np.count_nonzero(extract.allowed):
                scores.search(extract, scores.values[span])
            if np.count_nonzero(extract.allowed):
                break
        return extract

    def _summary(
        self, text: Analysis, scores: Scores, extract: Extract, sources: tuple[Source, ...]
    ) -> Summary:
        first = extract.span.start
        picks = sorted((first + index, rank) for rank, index in enumerate(extract.chosen))
        is_cut = not picks
        if is_cut:
            values = np.where(extract.allowed, scores.values[extract.span], -np.inf)
            picks = [(first + int(values.argmax()), 0)]
        sentences, pieces, previous = [], [], None
        for index, rank in picks:
            start, end = text.starts.item(index), text.ends.item(index)
            if is_cut:
                start, end = cut(text, index, self._budget, int(extract.most))
            number, paragraph = text.sentence_sources.item(index), text.paragraphs.item(index)
            source, origin = text.sources[number], text.source_starts[number]
            piece, start, end = text.text[start:end], start - origin, end - origin
            place = (
                (source.page_at(start), source.time_at(start))
                if isinstance(source, Document)
                else (None, None)
            )
            number = number if len(sources) > 1 else 0
            score = scores.values.item(index)
            sentences.append(Sentence(piece, start, end, score, rank, number, is_cut, *place))
            pieces += [" " if paragraph == previous else "\n", piece]
            previous = paragraph
        return Summary("".join(pieces[1:]), tuple(sentences), sources)


def summarize(text: Source, **options: Any) -> Summary:
    """The summary of a str or Document. The options are those of `Summarizer`."""
    return Summarizer(**options)(text)


def _several(texts: Iterable[Source]) -> Iterable[Source]:
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        raise InputTypeError(f"texts must be a list or stream of texts, not {type(texts).__name__}")
    return texts


def _batches(texts: Iterable[Source]) -> Iterator[list[Source]]:
    batch: list[Source] = []
    size = 0
    for text in texts:
        length = len(text_of(text))
        if batch and (size + length > _BATCH_CHARS or len(batch) == _BATCH_TEXTS):
            yield batch
            batch, size = [], 0
        batch.append(text)
        size += length
    if batch:
        yield batch
