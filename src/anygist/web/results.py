"""The shapes of the answers, for the OpenAPI description. Offsets count code points."""

from typing import Any

from pydantic import BaseModel, Field

from anygist.web.schemas import DocumentData


class Place(BaseModel):
    source: int = Field(description="Which text or document, counted from 0.")
    start: int = Field(description="In code points, not in JavaScript's UTF-16 units.")
    end: int
    score: float


class Sentence(Place):
    text: str
    rank: int = Field(description="0 was chosen first.")
    cut: bool = Field(description="Only a part of the sentence, since the whole did not fit.")
    page: int | None
    time: float | None = Field(description="In seconds, for subtitles.")


class Summary(BaseModel):
    text: str
    sentences: list[Sentence]
    query_matched: bool | None
    words: int | None = Field(None, description="With `count_words`.")
    source_words: int | None = Field(None, description="With `count_words`.")


class Documents(BaseModel):
    documents: list[DocumentData]


class UploadSummary(Documents, Summary):
    """A summary, and the documents that its offsets point into."""


class Explanation(Place):
    rank: int | None = Field(description="Null if the sentence was not chosen.")
    parts: dict[str, float]
    terms: list[tuple[str, float]] = Field(description="The heaviest terms, with their weights.")


class Explanations(BaseModel):
    sentences: list[Explanation]


class Keyphrase(Place):
    text: str
    entity: bool = Field(description="Written as a name.")


class Keyphrases(BaseModel):
    keyphrases: list[Keyphrase]


class Method(BaseModel):
    name: str
    description: str
    parameters: dict[str, Any] = Field(description="Those a request may set, with their defaults.")


class Methods(BaseModel):
    methods: list[Method]


class Health(BaseModel):
    status: str
    max_body_bytes: int


class Refusal(BaseModel):
    detail: str = Field(description="The cause.")
