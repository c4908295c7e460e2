"""Retrieved passages cut down to one shared budget."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict

from anygist.integrations.options import Options
from anygist.summarizer import Summarizer
from anygist.summary import Summary

METADATA_KEY = "anygist"
_CITED = ("text", "start", "end", "score", "rank", "cut")


class Excerpt(NamedTuple):
    """What is kept of one passage."""

    text: str
    metadata: dict[str, Any]


class PassageCutter(BaseModel, Options):
    # A misspelt budget must not fall back to the default one.
    model_config = ConfigDict(arbitrary_types_allowed=True, extra="forbid")

    _built: tuple[list[Any], Summarizer] | None = None

    def model_post_init(self, context: Any) -> None:
        self._current()

    def _own_tokenizer(self) -> Any:
        return None

    def _current(self) -> Summarizer:
        """Built again only when a field has changed: preparing a tokenizer can take a second."""
        options = [getattr(self, name) for name in PassageCutter.model_fields]
        if self._built is None or self._built[0] != options:
            self._built = options, self._summarizer(self._own_tokenizer())
        return self._built[1]

    def _excerpts(self, texts: Iterable[str], query: str | None) -> dict[int, Excerpt]:
        """By the passage's index. A passage with no chosen sentence has none."""
        return _by_source(self._current().together(texts, query=query))


def _by_source(summary: Summary) -> dict[int, Excerpt]:
    texts: dict[int, str] = defaultdict(str)
    cited = defaultdict(list)
    end = 0
    for sentence in summary.sentences:
        # Sliced from the summary, so that the separators are those that the budget counted.
        start, end = end, summary.text.index(sentence.text, end) + len(sentence.text)
        texts[sentence.source] += summary.text[start:end]
        cited[sentence.source].append({name: getattr(sentence, name) for name in _CITED})
    return {
        source: Excerpt(
            texts[source].lstrip(),
            {METADATA_KEY: {"sentences": cited[source], "query_matched": summary.query_matched}},
        )
        for source in sorted(texts)
    }
