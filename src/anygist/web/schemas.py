"""What requests may say. Nothing here can name a file or an address."""

from dataclasses import fields
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, FiniteFloat, model_validator

from anygist.errors import InputError
from anygist.methods import METHODS
from anygist.selection.searches import SEARCHES
from anygist.text.document import MAX_CHARS, Document, Source, Span

MAX_SOURCES = 1_000
_SPAN_FIELDS = ("headings", "bullet_items", "numbered_items", "asides", "bold", "italic")
_MOST_NESTED_SPANS = 20

Offset = Annotated[int, Field(ge=0, le=MAX_CHARS)]
Offsets = Annotated[list[tuple[Offset, Offset]], Field(fail_fast=True)]


def _not_a_truth(value: object) -> object:
    if isinstance(value, bool):
        raise InputError("expected a number")
    return value


Amount = Annotated[int, Field(le=10**15), BeforeValidator(_not_a_truth)]
Share = Annotated[float, BeforeValidator(_not_a_truth)]


class _Closed(BaseModel):
    # A misspelt option is an error, not a default.
    model_config = ConfigDict(extra="forbid")


class DocumentData(_Closed):
    """A file's text and layout. Spans are [start, end] in code points."""

    text: str
    title: str | None = None
    name: str | None = None
    skipped: str | None = Field(None, description="Pages of the file that gave no text.")
    headings: Offsets = []
    bullet_items: Offsets = []
    numbered_items: Offsets = []
    asides: Offsets = []
    bold: Offsets = []
    italic: Offsets = []
    pages: list[Offset] = Field([], fail_fast=True)
    times: list[tuple[Offset, FiniteFloat]] = Field([], fail_fast=True)

    def document(self) -> Document:
        spans: dict[str, Any] = {name: self._spans(name) for name in _SPAN_FIELDS}
        pages, times = tuple(sorted(self.pages)), tuple(sorted(self.times))
        return Document(self.text, self.title, self.name, pages=pages, times=times, **spans)

    def _spans(self, name: str) -> tuple[Span, ...]:
        offsets, size = getattr(self, name), len(self.text)
        if not all(start <= end <= size for start, end in offsets):
            raise InputError(f"{name}: each span must be [start, end] within the text")
        # Each span holds a copy of its text.
        if sum(end - start for start, end in offsets) > _MOST_NESTED_SPANS * size:
            raise InputError(f"{name}: the spans overlap over {_MOST_NESTED_SPANS} times")
        return tuple(Span(self.text[start:end], start, end) for start, end in sorted(offsets))


def document_data(document: Document, skipped: str | None) -> dict[str, Any]:
    """The JSON form of a Document, which `DocumentData` reads back."""
    data: dict[str, Any] = {field.name: getattr(document, field.name) for field in fields(document)}
    data["skipped"] = skipped
    return data | {name: [(span.start, span.end) for span in data[name]] for name in _SPAN_FIELDS}


class Texts(_Closed):
    text: str | None = None
    texts: list[str] | None = Field(
        None, max_length=MAX_SOURCES, description="Several texts, taken together."
    )
    documents: list[DocumentData] | None = Field(
        None, max_length=MAX_SOURCES, description="From /api/read, taken together."
    )

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if sum(given is not None for given in (self.text, self.texts, self.documents)) != 1:
            raise InputError("give exactly one of text, texts and documents")
        return self

    def sources(self) -> list[Source]:
        if self.documents is not None:
            return [data.document() for data in self.documents]
        return [self.text] if self.text is not None else list(self.texts or ())


class Options(_Closed):
    words: Amount | None = Field(None, description="At most this many words.")
    chars: Amount | None = Field(None, description="At most this many characters.")
    sentences: Amount | None = Field(None, description="At most this many sentences.")
    ratio: Share | None = Field(None, description="The share of words to keep.")
    tokens: Amount | None = Field(
        None, description="At most this many tokens of the server's --tokenizer."
    )
    fit: Literal["within", "reach"] = "within"
    query: str | None = Field(None, description="Keep what answers this question.")
    method: str = Field("coverage", json_schema_extra={"enum": [*METHODS]})
    parameters: dict[str, Any] = Field({}, description="The method's own; see /api/methods.")
    search: str | None = Field(None, description=f"One of {', '.join(SEARCHES)}.")


class ExplainRequest(Options, Texts):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {"text": "The dam held. The dam was built in 1932. Rain fell.", "words": 8}
            ]
        }
    )


class SummarizeRequest(ExplainRequest):
    count_words: bool = Field(False, description="Add `words` and `source_words` to the answer.")


class KeyphrasesRequest(Texts):
    count: int = Field(10, ge=1, le=1_000)
