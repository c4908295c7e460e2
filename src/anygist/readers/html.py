"""Web pages: trafilatura finds the article among the menus."""

import warnings

from lxml import etree

from anygist.readers.apparatus import prose
from anygist.readers.blocks import assemble
from anygist.readers.markup import blocks_of, check_length, tree_of
from anygist.text.document import Document

with warnings.catch_warnings():
    # Its downloader, which we never use, warns about a missing proxy library.
    warnings.filterwarnings("ignore", "SOCKS support")
    from trafilatura import bare_extraction

_SITE_PARTS = etree.XPath(
    "//*[@hidden or @role='doc-bibliography' or @role='doc-endnotes']"
    "|//span[@class='mw-editsection']|//ol[contains(@class, 'references')]"
)
# Below about this length trafilatura gives up on structure and returns the page as one lump.
_SHORTEST_ARTICLE = 300


def parse(text: str) -> Document:
    check_length(text)
    page = tree_of(text)
    titles = page.xpath("(//meta[@property='og:title']/@content)[1]") or page.xpath("//h1[1]")
    title = next((one if isinstance(one, str) else one.text_content() for one in titles), "")
    title = title.strip() or page.findtext("head/title")
    etree.strip_elements(page, "title", with_tail=False)
    for part in _SITE_PARTS(page):
        if part.getparent() is not None:
            part.drop_tree()
    article = bare_extraction(page, fast=True, include_formatting=True, include_comments=False)
    blocks = blocks_of(article.body) if article and not isinstance(article, dict) else []
    if sum(len(block.text) for block in blocks) < _SHORTEST_ARTICLE:
        etree.strip_elements(page, "head", "footer", "aside", "button", "noscript", with_tail=False)
        blocks = blocks_of(page)
    return assemble(prose(blocks), title)
