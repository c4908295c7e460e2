"""Scores that put the answer first, and keep the method's own order for the rest."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from anygist.arrays import Floats
from anygist.errors import InputError, InputTypeError
from anygist.lazy import lazy
from anygist.methods.base import Method, Scores, WeightedTerms
from anygist.query.index import Index
from anygist.query.relevance import relevance
from anygist.selection.extract import Extract, greedy
from anygist.text.analysis import Analysis
from anygist.text.document import Document, Source

MAX_QUERY_CHARS = 10_000

# Each part's weight, beside 1 for the query's words in the sentence itself.
_PARAGRAPH = 0.5
_PREVIOUS = 0.1
_GENERAL = 0.02
_NOT_PROSE = 0.6


class Searchable:
    """An analysed text that can be asked many questions."""

    def __init__(self, text: Analysis) -> None:
        self.text = text
        self._general: tuple[tuple[Method, float], Scores] | None = None

    @lazy
    def _index(self) -> Index:
        return Index(self.text)

    def score(self, method: Method, shares: Floats, query: str) -> Scores:
        """Scores for the query, which have a `focus`; or the method's own if nothing matches."""
        general = self._general
        if general is None or general[0] != (method, shares[0]):
            general = self._general = (method, shares[0]), method.score(self.text, shares)
        asked = Analysis([query])
        found = len(asked) and relevance(self.text, asked, self._index.find(asked))
        if not found:
            return general[1]
        values, prose = general[1].values, general[1].preferred
        scale = (1 if prose is None else np.where(prose, 1, _NOT_PROSE)) / found.own.max()
        parts = {
            "query": scale * found.own,
            "query in paragraph": scale * _PARAGRAPH * found.paragraph,
            "query in previous sentence": scale * _PREVIOUS * found.previous,
            "general": _GENERAL * (values - values.min()) / (np.ptp(values) or 1),
        }
        if prose is not None:
            parts["general"] *= prose
        terms = WeightedTerms(self.text.token_starts, self.text.token_ends, found.tokens)
        return Scores(
            np.sum(list(parts.values()), 0), parts, terms, _best_first, focus=found.tokens
        )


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


def _best_first(extract: Extract, values: Floats) -> None:
    """Choose nothing if the best sentence does not fit, so that it is cut instead."""
    if extract.costs[np.where(extract.allowed, values, -np.inf).argmax()] <= extract.most:
        greedy(extract, values)
