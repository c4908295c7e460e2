"""An element tree into blocks. It takes HTML's tags, and those that trafilatura turns them into."""

import re

from lxml import etree, html

from anygist.errors import InputError
from anygist.readers.apparatus import is_menu, is_note_mark, raised
from anygist.readers.blocks import BREAK, Block, Kind, ends_sentence, paragraphs, styled, table_row

MAX_MARKUP = 30_000_000
MAX_DEPTH = 500

_HEADINGS = frozenset(["h1", "h2", "h3", "h4", "h5", "h6", "head"])
_BLOCKS = _HEADINGS | {
    *("p", "div", "blockquote", "quote", "ul", "ol", "list", "li", "item", "dl", "dt", "dd", "hr"),
    *("table", "caption", "figure", "figcaption", "section", "article", "main", "header", "footer"),
    *("aside", "address", "center", "details", "summary", "body", "td", "th", "cell"),
}
_UNREAD = ("pre", "svg", "template", "rt", "rp", "del", "s", "nav", "annotation")
_TOO_DEEP = "/*" * (MAX_DEPTH + 1)
# Characters that lxml parses, but refuses when text is moved.
_CONTROLS = re.compile(
    r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
    r"|&#(?:0*(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d)"
    r"|[xX]0*(?i:[1-8bcef]|1[\da-f]|fff[ef])(?![\da-fA-F]));?"
)
_BOLD = frozenset(["b", "strong", "#b"])
_ITALIC = frozenset(["i", "em", "#i"])


def check_length(text: str) -> None:
    if len(text) > MAX_MARKUP:
        raise InputError(f"it has {len(text):,} characters of markup; the limit is {MAX_MARKUP:,}")


def tree_of(markup: str) -> html.HtmlElement:
    """The page without code, scripts, ruby or note marks."""
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    markup = _CONTROLS.sub(" ", markup)
    tree = etree.fromstring(markup.encode("utf-8", "replace") or b" ", parser)
    if tree is None:
        return html.Element("html")
    if tree.xpath(_TOO_DEEP):
        raise InputError(f"its tags nest deeper than the limit of {MAX_DEPTH}")
    etree.strip_elements(tree, "script", "style", with_tail=False)
    _free_typed_prose(tree)
    for element in list(tree.iter("a", "sup")):
        if _is_pointer(element):
            element.tag = "del"
        elif element.tag == "sup" and element.text:
            element.text = raised(element.text)
    etree.strip_elements(tree, *_UNREAD, with_tail=False)
    return tree


def _free_typed_prose(tree: html.HtmlElement) -> None:
    """Mail archives, and people who indent their paragraphs, put prose where code belongs."""
    texts = {element: element.text_content() for element in tree.iter("pre")}
    typed = {element: text for element, text in texts.items() if _is_prose(text)}
    if typed and sum(map(len, typed.values())) > len(tree.text_content()) / 2:
        for element, text in typed.items():
            element.clear(keep_tail=True)
            element.tag = "div"
            for paragraph in re.split(r"\n\s*\n|\n(?=\t)", text):
                etree.SubElement(element, "p").text = paragraph


def _is_prose(text: str) -> bool:
    signs = sum(map(text.count, "=(){}[]<>;_$#"))
    return signs < 0.02 * len(text) and any(map(ends_sentence, text.splitlines()))


def _is_pointer(element: html.HtmlElement) -> bool:
    """A note mark, or the link that a site hangs on a heading."""
    if element.tag == "a" and "#" not in element.get("href", ""):
        return False
    text = "".join(element.itertext()).strip()
    if element.tag == "sup":
        return text.startswith("[") or (len(element) > 0 and element.find(".//a") is not None)
    previous = element.getprevious()
    before = (element.getparent().text if previous is None else previous.tail) or ""
    return is_note_mark(text) and not (text[-1].isdigit() and before[-1:].isspace())


def blocks_of(element: html.HtmlElement, kind: Kind = "paragraph") -> list[Block]:
    walk = _Walk()
    walk.enter(element, kind, bold=False, italic=False)
    walk.close(kind)
    return walk.blocks


class _Walk:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.pieces: list[str] = []
        self.linked = 0

    def close(self, kind: Kind) -> None:
        text = "".join(self.pieces)
        if text and (kind == "heading" or not (self.linked and is_menu(text, self.linked))):
            self.blocks += paragraphs(kind, text)
        self.pieces, self.linked = [], 0

    def enter(self, element: html.HtmlElement, kind: Kind, bold: bool, italic: bool) -> None:
        if text := element.text:
            self.pieces.append(styled(text, bold, italic))
        for child in element:
            tag = child.get("rend") if child.tag == "hi" else child.tag
            if tag in _BLOCKS:
                self.close(kind)
                inner = _kind_of(child, kind)
                self.enter(child, inner, bold, italic)
                self.close(inner)
            elif tag in ("tr", "row"):
                self.close(kind)
                self.blocks += table_row([blocks_of(cell) for cell in child])
            elif tag in ("br", "lb"):
                self.pieces.append(BREAK)
            else:
                if tag == "a":
                    self.linked += len("".join(child.itertext()))
                self.enter(child, kind, bold or tag in _BOLD, italic or tag in _ITALIC)
            if text := child.tail:
                self.pieces.append(styled(text, bold, italic))


def _kind_of(element: html.HtmlElement, outer: Kind) -> Kind:
    tag = element.get("rend", "ul") if element.tag == "list" else element.tag
    if tag in _HEADINGS:
        return "heading"
    return _KINDS.get(tag, outer)


_KINDS: dict[str, Kind] = {
    "ul": "bullet",
    "ol": "numbered",
    "caption": "aside",
    "figcaption": "aside",
}
