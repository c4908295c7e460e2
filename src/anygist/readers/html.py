"""Web pages: trafilatura finds the article among the menus."""

import warnings

from lxml import etree
from lxml.html import HtmlElement

from anygist.readers.apparatus import prose
from anygist.readers.blocks import assemble
from anygist.readers.markup import blocks_of, check_length, tree_of
from anygist.text.document import Document

with warnings.catch_warnings():
    # Its downloader, which we never use, warns about a missing proxy library.
    warnings.filterwarnings("ignore", "SOCKS support")
    from trafilatura import bare_extraction

_SITE_PARTS = etree.XPath(
    "//body//*[@hidden or @role='doc-bibliography' or @role='doc-endnotes']"
    "|//span[@class='mw-editsection']|//ol[contains(@class, 'references')]"
)
_ENDING_IN_LINKS = etree.XPath(
    "//p[*[last()][descendant-or-self::a/@href][not(following-sibling::text()[normalize-space()])]]"
)
# Below about this length trafilatura gives up on structure and returns the page as one lump.
_SHORTEST_ARTICLE = 300


def parse(text: str) -> Document:
    check_length(text)
    page = tree_of(text)
    titles = page.xpath("(//meta[@property='og:title']/@content)[1]") or page.xpath("//h1[1]")
    title = next((one if isinstance(one, str) else one.text_content() for one in titles), "")
    title = title.strip() or page.findtext("head/title")
    for part in _SITE_PARTS(page) + _teasers(page):
        part.tag = "del"
    etree.strip_elements(page, "title", "del", with_tail=False)
    # A page with hardly a link is a document, not a site. Unless it is marked as an article,
    # trafilatura keeps its paragraphs alone and drops its headings and lists.
    body = page.find("body")
    if body is not None and not body.xpath("(.//article|.//main)[1]") and _has_few_links(body):
        body.tag = "article"
        etree.SubElement(page, "body").append(body)
    article = bare_extraction(page, fast=True, include_formatting=True, include_comments=False)
    blocks = blocks_of(article.body) if article and not isinstance(article, dict) else []
    if sum(len(block.text) for block in blocks) < _SHORTEST_ARTICLE:
        etree.strip_elements(page, "head", "footer", "aside", "button", "noscript", with_tail=False)
        blocks = blocks_of(page)
    return assemble(prose(blocks), title)


def _teasers(page: HtmlElement) -> list[HtmlElement]:
    """Paragraphs that only lead elsewhere, as "Read more: …" does, unless the page is of those."""
    found = []
    for paragraph in _ENDING_IN_LINKS(page):
        label = paragraph.text_content().rpartition(paragraph[-1].text_content() or "\0")[0].strip()
        if not label or (len(label) < 25 and label[-1] in ":：|"):
            found.append(paragraph)
    return found if 2 * len(found) < page.xpath("count(//p)") else []


def _has_few_links(body: HtmlElement) -> bool:
    linked = sum([len(link.text_content()) for link in body.iter("a")])
    return linked < 0.05 * len(body.text_content())
