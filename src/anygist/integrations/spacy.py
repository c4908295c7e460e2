"""A spaCy component: `nlp.add_pipe("anygist", config={"words": 50})`."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from anygist.errors import InputError, needs_extra
from anygist.integrations.options import Options
from anygist.summary import Sentence, Summary

with needs_extra("spacy"):
    from spacy.language import Language
    from spacy.tokens import Doc, SpanGroup

_FORMAT = 1


@Language.factory("anygist", assigns=["doc.spans", "doc._.anygist"])
@dataclass(eq=False)
class AnygistComponent(Options):
    """Puts the chosen sentences in `doc.spans[name]`, and their Summary in `doc._.<name>`.

    Takes the options of `Summarizer`; `tokens` counts spaCy's tokens by default.
    """

    nlp: Language
    name: str

    def __post_init__(self) -> None:
        self.summarizer = self._summarizer(self.nlp.make_doc)
        _add_extension(self.name)

    def __call__(self, doc: Doc, *, query: str | None = None) -> Doc:
        summary = self.summarizer(doc.text, query=query)
        spans: list[Any] = [
            doc.char_span(sentence.start, sentence.end, alignment_mode="expand")
            for sentence in summary.sentences
        ]
        # A span group's attributes are saved with the Doc, even by a DocBin without user data.
        saved = {"format": _FORMAT, **summary.to_dict()}
        doc.spans[self.name] = SpanGroup(doc, name=self.name, spans=spans, attrs=saved)
        _add_extension(self.name)  # an unpickled component has not yet done so
        return doc


def _add_extension(name: str) -> None:
    if not Doc.has_extension(name):
        Doc.set_extension(name, getter=partial(_summary, name))


def _summary(name: str, doc: Doc) -> Summary | None:
    if name not in doc.spans or not (saved := doc.spans[name].attrs):
        return None
    if saved.get("format") != _FORMAT:
        raise InputError(f"doc.spans[{name!r}] was not saved by this version of anygist")
    sentences = tuple(Sentence(**sentence) for sentence in saved["sentences"])
    return Summary(saved["text"], sentences, (doc.text,), saved["query_matched"])


_add_extension("anygist")  # for Docs that are loaded without their pipeline
