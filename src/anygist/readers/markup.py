"""An element tree into blocks. It takes HTML's tags, and those that trafilatura turns them into."""

from lxml import etree, html

from anygist.errors import InputError
from anygist.readers.apparatus import is_menu, is_note_mark, raised
from anygist.readers.blocks import BREAK, Block, Kind, paragraphs, styled, table_row

MAX_MARKUP = 30_000_000
MAX_DEPTH = 256  # libxml2's own limit

_HEADINGS = frozenset(["h1", "h2", "h3", "h4", "h5", "h6", "head"])
_BLOCKS = _HEADINGS | {
    *("p", "div", "blockquote", "quote", "ul", "ol", "list", "li", "item", "dl", "dt", "dd", "hr"),
    *("table", "caption", "figure", "figcaption", "section", "article", "main", "header", "footer"),
    *("aside", "address", "center", "details", "summary", "body", "td", "th", "cell"),
}
_UNREAD = ("script", "style", "pre", "svg", "template", "rt", "rp", "del", "s", "nav", "annotation")
_BOLD = frozenset(["b", "strong", "#b"])
_ITALIC = frozenset(["i", "em", "#i"])


def check_length(text: str) -> None:
    if len(text) > MAX_MARKUP:
        raise InputError(f"it has {len(text):,} characters of markup; the limit is {MAX_MARKUP:,}")


def tree_of(markup: str) -> html.HtmlElement:
    """The page without code, scripts, ruby or note marks."""
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    tree = etree.fromstring(markup.encode("utf-8", "replace") or b" ", parser)
    for error in parser.error_log.filter_from_fatals():
        if "depth" in error.message:
            raise InputError(f"its tags nest deeper than the limit of {MAX_DEPTH}")
        if error.type_name == "ERR_RESOURCE_LIMIT":
            raise InputError("it has a paragraph or tag longer than the limit of 10 MB")
    if tree is None:
        return html.Element("html")
    for element in list(tree.iter("a", "sup")):
        if _is_pointer(element):
            element.tag = "del"
        elif element.tag == "sup" and element.text:
            element.text = raised(element.text)
    etree.strip_elements(tree, *_UNREAD, with_tail=False)
    return tree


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
