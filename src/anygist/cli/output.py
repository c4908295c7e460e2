"""Summaries on standard output, in each format."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from anygist import render
from anygist.cli.console import printable
from anygist.explanation import Explanation
from anygist.methods.txlasm import Keyphrase
from anygist.summary import Sentence, Summary
from anygist.text.document import Document

_TERMS_SHOWN = 5
# What JSON leaves raw, but a terminal would obey, or UTF-8 or a reader of lines would trip over.
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029\u202d\u202e\ud800-\udfff]")


class Report(NamedTuple):
    summary: Summary
    documents: list[Document]
    explanations: Sequence[Explanation] | None
    keyphrases: Sequence[Sequence[Keyphrase]] | None  # for each document


def write(reports: Iterable[Report], form: str, *, highlight: bool, named: bool) -> None:
    if form == "html":
        parts = [report.summary.to_html(highlight=highlight) for report in reports]
        if parts:
            print(printable(render.page("\n".join(parts))))
        return
    for number, report in enumerate(reports):
        if form == "json":
            print(_json(report), flush=True)
            continue
        if form == "markdown":
            text = report.summary.to_markdown(highlight=highlight)
        else:
            text = "\n".join(_lines(report, named=named))
        print(("\n" if number else "") + printable(text), flush=True)


def _json(report: Report) -> str:
    record = {**report.summary.to_dict(), "sources": [one.name for one in report.documents]}
    if report.explanations is not None:
        record["explanations"] = [one._asdict() for one in report.explanations]
    if report.keyphrases is not None:
        record["keyphrases"] = [
            {**phrase._asdict(), "source": source}
            for source, phrases in enumerate(report.keyphrases)
            for phrase in phrases
        ]
    # An older console's own escapes would not be JSON.
    line = json.dumps(record, ensure_ascii=(sys.stdout.encoding or "utf-8").lower() != "utf-8")
    return _UNSAFE_IN_JSON.sub(lambda unsafe: f"\\u{ord(unsafe[0]):04x}", line)


def _lines(report: Report, *, named: bool) -> Iterator[str]:
    documents = report.documents
    if named and len(documents) == 1:
        yield f"==> {_one_line(documents[0].name or '-')} <=="
    if report.explanations is None:
        yield from (_cited(sentence, documents) for sentence in report.summary.sentences)
    for one in report.explanations or ():
        yield f"{' ' if one.rank is None else '*'} {one.score:<8.4g} {_one_line(one.text)}"
        for evidence in (one.parts.items(), one.terms[:_TERMS_SHOWN]):
            if evidence:
                yield " " * 11 + ", ".join(f"{name} {value:.3g}" for name, value in evidence)
    for phrases in report.keyphrases or ():
        yield "\nKey phrases: " + "; ".join(_one_line(phrase.text) for phrase in phrases)


def _cited(sentence: Sentence, documents: list[Document]) -> str:
    """A sentence on one line; of several documents, with the place that it came from."""
    line = _one_line(sentence.text)
    if len(documents) == 1:
        return line
    place = _one_line(documents[sentence.source].name or "-")
    return f"{line} [{place}{f', p. {sentence.page}' if sentence.page else ''}]"


def _one_line(text: str) -> str:
    return " ".join(text.split())
