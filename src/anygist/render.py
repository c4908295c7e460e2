"""A summary as HTML or Markdown, alone or highlighted in its sources. Users' text stays text."""

import re
from collections.abc import Callable, Iterator, Sequence
from html import escape
from typing import Protocol

from anygist.text.document import Document, Source, text_of

_LINES = re.compile(r"[^\r\n]+")
_LINE_END = re.compile(r"\r\n?")
_BLANK_LINES = re.compile(r"(?<![ \t])(?:[ \t]*+\n){2,}")
_MARKDOWN_SYNTAX = re.compile(
    r"[\\`*_\[\]<>&#|~$]|^[-+=:]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|(?<=\d{3})[.)](?= |$)"
)
_STYLE = (
    ":root{color-scheme:light dark}"
    "body{font:1.1rem/1.6 system-ui,sans-serif;max-width:44rem;margin:2rem auto;padding:0 1rem}"
    "h2{font-size:1rem;opacity:.7}"
)
_MARK = '<mark style="background:#ffe58a;color:#1b1b1b">'


class Pick(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def source(self) -> int: ...


def html(sources: Sequence[Source], picks: Sequence[Pick], *, highlight: bool) -> str:
    """A fragment: the picks, or the whole text with the picks marked."""
    parts = []
    for name, paragraphs in _sections(sources, picks, highlight, escape, _MARK):
        parts += [f'<h2 dir="auto">{escape(name)}</h2>'] if name else []
        parts += [f'<p dir="auto" style="white-space:pre-line">{one}</p>' for one in paragraphs]
    return "\n".join(parts)


def page(body: str) -> str:
    return (
        '<!doctype html>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width,initial-scale=1">\n'
        f"<title>Summary</title>\n<style>{_STYLE}</style>\n{body}"
    )


def markdown(sources: Sequence[Source], picks: Sequence[Pick], *, highlight: bool) -> str:
    """As `html`. Markdown has no highlight of its own, and its bold fails beside CJK stops."""
    parts = []
    for name, paragraphs in _sections(sources, picks, highlight, _escape_markdown, "<mark>"):
        parts += [f"## {_escape_markdown(' '.join(name.split()))}"] if name else []
        parts += ["\n".join(line.strip() for line in one.splitlines()) for one in paragraphs]
    return "\n\n".join(parts)


def _escape_markdown(text: str) -> str:
    def escape_line(line: re.Match[str]) -> str:
        words = line[0].lstrip()
        return line[0].removesuffix(words) + _MARKDOWN_SYNTAX.sub(r"\\\g<0>", words)

    return _LINES.sub(escape_line, text)


def _sections(
    sources: Sequence[Source],
    picks: Sequence[Pick],
    highlight: bool,
    escaped: Callable[[str], str],
    mark: str,
) -> Iterator[tuple[str | None, list[str]]]:
    """Each source's name, and its escaped paragraphs."""
    spans: list[list[tuple[int, int]]] = [[] for _ in sources]
    for pick in picks:
        spans[pick.source].append((pick.start, pick.end))
    for number, (source, own) in enumerate(zip(sources, spans, strict=True), 1):
        text = text_of(source)
        name = source.name if isinstance(source, Document) else None
        name = name or (f"Source {number}" if len(sources) > 1 else None)
        if highlight:
            pieces, done = [], 0
            for start, end in own:
                pieces += [escaped(text[done:start]), mark, escaped(text[start:end]), "</mark>"]
                done = end
            marked = _LINE_END.sub("\n", "".join([*pieces, escaped(text[done:])]))
            yield name, _BLANK_LINES.split(marked.strip())
        elif own:
            yield name, [escaped(" ".join(text[start:end].split())) for start, end in own]
