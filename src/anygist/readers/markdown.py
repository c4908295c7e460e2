"""Markdown, by way of HTML, so that the tags people mix into it are read too."""

import re
from collections.abc import Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token

from anygist.errors import InputError
from anygist.readers.apparatus import prose
from anygist.readers.blocks import assemble
from anygist.readers.markup import blocks_of, check_length, tree_of
from anygist.text.document import Document

MAX_NESTING = 100

_MARKDOWN = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).enable(["table", "strikethrough"])
_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+) *\n(?=[\w-]+ *[:=])((?:.*\n){1,200}?)(?:\1|\.\.\.) *\n"
)
_TITLE = re.compile(r"(?m)^title *[:=](.*)")
# CommonMark lacks footnotes, display formulas, check boxes and alerts, and would show them as text.
_EXTENSIONS = re.compile(
    r"(?m)^\[\^[^\]\s]{1,50}\]:.*(?:\n+(?: {4}|\t).*)*|\[\^[^\]\s]{1,50}\]|^\$\$[^$]+\$\$"
    # Converters of web pages leave note marks and edit links like these.
    r"|\\\[\[[^\[\]\n]{1,20}\](?:\\\]\([^()\n]*\)|\([^\n]{1,400}?\)\\\])"
    r"|\[(?<=[-*+] \[)[ xX]\] |\[(?<=> \[)![A-Z]+\]"
)


_INLINE_TAG = re.compile(
    r"(?i)<(?:!--|/?(?:a|abbr|b|br|cite|code|del|div|em|font|i|img|ins|kbd|li|mark|p|picture|r[pt]"
    r"|ruby|small|source|span|strong|su[bp]|summary|details|u|[ou]l)\b)"
).match


def _inline_html(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    """A tag that a sentence only mentions, as in List<T> or <script>, is part of its text."""
    tag = tokens[index].content
    return tag if _INLINE_TAG(tag) else escape(tag)


_MARKDOWN.add_render_rule("html_inline", _inline_html)


def parse(text: str) -> Document:
    check_length(text)
    text, title = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", ""), None
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        title = next((line.strip(" \"'") for line in _TITLE.findall(front[2])), None)
    tokens = _MARKDOWN.parse(_EXTENSIONS.sub("", text))
    if any(token.level >= MAX_NESTING - 1 for token in tokens):
        raise InputError(f"its lists or quotations nest deeper than the limit of {MAX_NESTING}")
    rendered = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    page = tree_of("<body>" + rendered)
    heading = page.find(".//h1")
    return assemble(
        prose(blocks_of(page)), title or (None if heading is None else heading.text_content())
    )
