"""What each route does, from a request's bytes to its answer. Any may run in another process."""

from bisect import bisect_right
from dataclasses import dataclass
from inspect import getdoc
from itertools import accumulate
from typing import Any

from anygist import methods
from anygist.errors import InputError
from anygist.readers.skipped import Reading, read_noting
from anygist.summarizer import Summarizer
from anygist.text.document import MAX_CHARS, text_of
from anygist.text.words import count_words
from anygist.web.bodies import Body, Form, parse_form, parse_json
from anygist.web.parameters import method_from, open_parameters
from anygist.web.schemas import (
    ExplainRequest,
    KeyphrasesRequest,
    Options,
    SummarizeRequest,
    document_data,
)

Answer = dict[str, Any]

_TERMS_SHOWN = 8


@dataclass(frozen=True)
class Jobs:
    """Holds the settings that name files, which only whoever starts the server may give."""

    tokenizer: Any = None
    model: str | None = None

    def summarize(self, body: Body) -> Answer:
        request = parse_json(body, SummarizeRequest)
        summary = self._summarizer(request).together(request.sources())
        answer = summary.to_dict()
        if request.count_words:
            answer["words"] = count_words(summary.text)
            answer["source_words"] = sum(count_words(text_of(one)) for one in summary.sources)
        return answer

    def upload(self, body: Body) -> Answer:
        form = parse_form(body)
        summarizer, readings = self._summarizer(form.options()), _readings(form)
        return summarizer.together(one.document for one in readings).to_dict() | _listed(readings)

    def read(self, body: Body) -> Answer:
        return _listed(_readings(parse_form(body)))

    def explain(self, body: Body) -> Answer:
        request = parse_json(body, ExplainRequest)
        sentences = []
        for explanation in self._summarizer(request).explain(request.sources()):
            sentence = explanation._asdict() | {"terms": explanation.terms[:_TERMS_SHOWN]}
            del sentence["text"]  # the client has it, and it would be the whole book
            sentences.append(sentence)
        return {"sentences": sentences}

    def keyphrases(self, body: Body) -> Answer:
        request = parse_json(body, KeyphrasesRequest)
        sources = request.sources()
        texts = [text_of(source) for source in sources]
        origins = list(accumulate((len(text) + 2 for text in texts), initial=0))
        whole = sources[0] if len(sources) == 1 else "\n\n".join(texts)
        found = []
        for phrase in methods.keyphrases(whole, request.count):
            source = bisect_right(origins, phrase.start) - 1
            start, end = phrase.start - origins[source], phrase.end - origins[source]
            found.append(phrase._asdict() | {"start": start, "end": end, "source": source})
        return {"keyphrases": found}

    def _summarizer(self, options: Options) -> Summarizer:
        if options.tokens is not None and self.tokenizer is None:
            raise InputError("tokens needs a server that was started with --tokenizer")
        return Summarizer(
            method_from(options.method, options.parameters),
            tokenizer=None if options.tokens is None else self.tokenizer,
            model=self.model if options.method == "coverage" else None,
            **{name: getattr(options, name) for name in _PASSED_ON},
        )


_PASSED_ON = Options.model_fields.keys() - {"method", "parameters"}


def list_methods() -> Answer:
    return {
        "methods": [
            {
                "name": name,
                "description": " ".join((getdoc(method) or "").partition("\n\n")[0].split()),
                "parameters": open_parameters(name),
            }
            for name, method in methods.METHODS.items()
        ]
    }


def _readings(form: Form) -> list[Reading]:
    readings, size = [], 0
    for name, content in form.files:
        readings.append(read_noting(content, name))
        if (size := size + len(readings[-1].document.text)) > MAX_CHARS:
            raise InputError(f"the files hold more than the limit of {MAX_CHARS:,} characters")
    return readings


def _listed(readings: list[Reading]) -> Answer:
    return {"documents": [document_data(*reading) for reading in readings]}
