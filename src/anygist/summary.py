"""The results."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from anygist.render import html, markdown
from anygist.text.document import Source


class Sentence(NamedTuple):
    """A chosen sentence: `text` is `[start:end]` of document number `source`."""

    text: str
    start: int
    end: int
    score: float
    rank: int  # 0 was chosen first
    source: int = 0
    cut: bool = False  # only a part of the sentence, since the whole did not fit
    page: int | None = None
    time: float | None = None  # in seconds


@dataclass(frozen=True, slots=True)
class Summary:
    """Sentences in source order. `text` parts them by a space, or a line break by paragraph."""

    text: str
    sentences: tuple[Sentence, ...]
    sources: tuple[Source, ...] = field(default=(), repr=False, compare=False)
    query_matched: bool | None = None  # None without a query

    def __str__(self) -> str:
        return self.text

    def to_html(self, *, highlight: bool = False) -> str:
        """An HTML fragment: the sentences, or with `highlight` the whole text with them marked."""
        return html(self.sources, self.sentences, highlight=highlight)

    def to_markdown(self, *, highlight: bool = False) -> str:
        return markdown(self.sources, self.sentences, highlight=highlight)

    def _repr_html_(self) -> str:
        return self.to_html(highlight=True)

    def to_dict(self) -> dict[str, Any]:
        """The form that JSON output takes."""
        return {
            "text": self.text,
            "sentences": [sentence._asdict() for sentence in self.sentences],
            "query_matched": self.query_matched,
        }
