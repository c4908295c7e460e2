"""Markdown, by way of HTML, so that the tags people mix into it are read too."""

import re

from markdown_it import MarkdownIt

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


def parse(text: str) -> Document:
    check_length(text)
    text, title = text.replace("\r\n", "\n").replace("\r", "\n"), None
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
