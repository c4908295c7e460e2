"""Scores that put the answer first, and leave any other room to the method."""

from dataclasses import replace
from functools import reduce
from weakref import WeakKeyDictionary

import numpy as np

from anygist.arrays import Bools, Floats
from anygist.errors import InputError, InputTypeError
from anygist.lazy import lazy
from anygist.methods.base import Method, Scores, WeightedTerms
from anygist.methods.coverage.reading import prose_and_leaning
from anygist.query.index import Index
from anygist.query.relevance import relevance
from anygist.selection.extract import Extract
from anygist.text.analysis import Analysis
from anygist.text.document import Document, Source

MAX_QUERY_CHARS = 10_000

# Each part's weight, beside 1 for the query's words in the sentence itself.
_PARAGRAPH = 0.5
_PREVIOUS = 0.1
_NOT_PROSE = 0.6


class Searchable:
    """An analysed text that can be asked many questions."""

    def __init__(self, text: Analysis) -> None:
        self.text = text
        self._general: tuple[tuple[Method, float], Scores] | None = None

    @lazy
    def _index(self) -> Index:
        return Index(self.text)

    @lazy
    def _prose(self) -> Bools:
        return prose_and_leaning(self.text)[0]

    def _general_scores(self, method: Method, shares: Floats) -> Scores:
        general = self._general
        if general is None or general[0] != (method, shares[0]):
            general = self._general = (method, shares[0]), method.score(self.text, shares)
        return general[1]

    def score(self, method: Method, shares: Floats, query: str) -> Scores:
        """Scores for the query, which have a `focus`; or the method's own if nothing matches."""
        text, asked = self.text, Analysis([query])
        found = len(asked) and relevance(text, asked, self._index.find(asked))
        if not found:
            return self._general_scores(method, shares)
        scale = np.where(self._prose, 1, _NOT_PROSE) / found.own.max()
        parts = {
            "query": scale * found.own,
            "query in paragraph": scale * _PARAGRAPH * found.paragraph,
            "query in previous sentence": scale * _PREVIOUS * found.previous,
        }

        def search(extract: Extract, values: Floats) -> None:
            order = (-values).argsort(kind="stable")
            order = order[extract.allowed[order]]
            if extract.costs[order[0]] > extract.most:
                return  # with nothing chosen, the best sentence is cut
            extract.add_in_order(order[values[order] > 0])
            if (extract.open() & self._prose).any():
                general = self._general_scores(method, shares).values
                order = (-general).argsort(kind="stable")
                extract.add_in_order(order[self._prose[order]])

        def terms() -> WeightedTerms:
            return WeightedTerms(text.token_starts, text.token_ends, found.tokens)

        return Scores(reduce(np.add, parts.values()), parts, terms, search, focus=found.tokens)


_ASKED: WeakKeyDictionary[Document, Searchable] = WeakKeyDictionary()


def searchable(source: Source) -> Searchable:
    """A Document is analysed once, for as long as it lives."""
    if not isinstance(source, Document):
        return Searchable(Analysis([source]))
    if (known := _ASKED.get(source)) is None:
        # A copy, since a value that held its own key would keep it alive.
        known = _ASKED[source] = Searchable(Analysis([replace(source)]))
    return known


def checked_query(query: str | None) -> str | None:
    """The query, or None for a blank one."""
    if query is not None and not isinstance(query, str):
        raise InputTypeError(f"query must be a str, not {type(query).__name__}")
    if query and len(query) > MAX_QUERY_CHARS:
        raise InputError(
            f"the query has {len(query):,} characters; the limit is {MAX_QUERY_CHARS:,}"
        )
    return query if query and not query.isspace() else None
