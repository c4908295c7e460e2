"""From texts to summaries: analyse, score, choose."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import chain, pairwise, repeat
from os import PathLike
from typing import Any, Literal

import numpy as np

from anygist.choice import Choice
from anygist.errors import InputError, InputTypeError
from anygist.explanation import Explanation, explanations
from anygist.methods import Coverage, Method, Scores, resolve
from anygist.parallel import ordered_map
from anygist.query.focus import Searchable, checked_query, searchable
from anygist.selection.budget import Budget, budget_from
from anygist.selection.extract import Search
from anygist.selection.searches import SEARCHES
from anygist.summary import Summary
from anygist.text.analysis import Analysis
from anygist.text.document import Source, text_of

# A batch is large enough to spread NumPy's cost per call, and small enough to stay in the cache.
_BATCH_CHARS = 135_000
_BATCH_TEXTS = 500

Request = tuple[Source, str | None]  # a text and its query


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
    tokens: int | None = None
    tokenizer: Any = None
    fit: Literal["within", "reach"] = "within"
    query: str | None = None
    search: str | Search | None = None  # in place of the method's own
    model: str | PathLike[str] | None = None  # a file from `anygist train`
    _method: Method = field(init=False, repr=False, compare=False)
    _budget: Budget = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.fit not in ("within", "reach"):
            raise InputError(f"fit must be 'within' or 'reach', not {self.fit!r}")
        if not (callable(self.search) or self.search in (None, *SEARCHES)):
            raise InputError(f"unknown search {self.search!r}; choose from {', '.join(SEARCHES)}")
        checked_query(self.query)
        method = resolve(self.method)
        if self.model is not None:
            if not isinstance(method, Coverage):
                raise InputError("a model is only used by the coverage method")
            method = replace(method, model=self.model)
        budget = budget_from(
            self.tokenizer,
            words=self.words,
            chars=self.chars,
            sentences=self.sentences,
            ratio=self.ratio,
            tokens=self.tokens,
        )
        object.__setattr__(self, "_budget", budget)
        object.__setattr__(self, "_method", method)

    def __call__(self, text: Source, *, query: str | None = None) -> Summary:
        """The summary of one text."""
        return self._run([text], query)[2][0]

    def together(self, texts: Iterable[Source], *, query: str | None = None) -> Summary:
        """One summary of several documents."""
        return self._run(list(_several(texts)), query)[2][0]

    def each(
        self,
        texts: Iterable[Source],
        *,
        queries: Iterable[str | None] | None = None,
        workers: int = 1,
    ) -> Iterator[Summary]:
        """A lazy stream of one summary per text, in order. `queries` has one for each text."""
        if not isinstance(workers, int) or workers < 1:
            raise InputError(f"workers must be a positive whole number, not {workers!r}")
        asked = repeat(None) if queries is None else _several(queries)
        requests = zip(_several(texts), asked, strict=queries is not None)
        return chain.from_iterable(ordered_map(self._apart, _batches(requests), workers))

    def explain(
        self, text: Source | list[Source], *, query: str | None = None
    ) -> tuple[Explanation, ...]:
        """Every sentence's score and the evidence for it. A list is taken `together`."""
        analysis, scores, (summary,) = self._run(text if isinstance(text, list) else [text], query)
        return explanations(analysis, scores, summary)

    def _apart(self, requests: list[Request]) -> list[Summary]:
        texts, queries = zip(*requests, strict=True)
        if self._method.batches and self.query is None and not any(queries):
            return self._run(list(texts), None, apart=True)[2]
        return [self(text, query=query) for text, query in requests]

    def _run(
        self, sources: list[Source], query: str | None, *, apart: bool = False
    ) -> tuple[Analysis, Scores, list[Summary]]:
        """The analysis, its scores, and a summary of each topic."""
        query = checked_query(query) or checked_query(self.query)
        if query and len(sources) == 1:
            asked = searchable(sources[0])
        else:
            asked = Searchable(Analysis(sources, apart=apart))
        text = asked.text
        topics = [(source,) for source in sources] if apart else [tuple(sources)]
        if not len(text):
            nothing = [Summary("", (), topic, False if query else None) for topic in topics]
            return text, Scores(np.zeros(0)), nothing
        costs = self._budget.costs(text)
        totals = np.bincount(text.sentence_topics, costs, len(topics)).tolist()
        rooms = [min(self._budget.room(int(total)), int(total)) for total in totals]
        shares = np.array([room / (total or 1) for room, total in zip(rooms, totals, strict=True)])
        scores = (
            asked.score(self._method, shares, query) if query else self._method.score(text, shares)
        )
        search = SEARCHES[self.search] if isinstance(self.search, str) else self.search
        matched = scores.focus is not None if query else None
        choice = Choice(
            text, scores, self._budget, costs, search or scores.search, self.fit == "reach", matched
        )
        spans = [slice(*bounds) for bounds in pairwise(text.topic_bounds.tolist())]
        return text, scores, list(map(choice.summary, spans, rooms, topics))


def summarize(text: Source, **options: Any) -> Summary:
    """The summary of a str or Document. The options are those of `Summarizer`."""
    return Summarizer(**options)(text)


def _several(texts: Iterable[Any]) -> Iterable[Any]:
    if isinstance(texts, str | bytes | Mapping) or not isinstance(texts, Iterable):
        raise InputTypeError(f"expected a list or stream of texts, not {type(texts).__name__}")
    return texts


def _batches(requests: Iterable[Request]) -> Iterator[list[Request]]:
    batch: list[Request] = []
    size = 0
    for request in requests:
        length = len(text_of(request[0]))
        if batch and (size + length > _BATCH_CHARS or len(batch) == _BATCH_TEXTS):
            yield batch
            batch, size = [], 0
        batch.append(request)
        size += length
    if batch:
        yield batch
