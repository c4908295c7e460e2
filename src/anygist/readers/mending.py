"""Files, edited before anydoc reads them.

It takes superscripts, ruby, hidden text and a book's notes for plain text: 10⁶ would become 106.
"""

import io
import re
import zipfile
import zlib
from functools import cache
from typing import Any

from anygist.readers.apparatus import raised

_MOST_BYTES = 256 << 20  # of markup; anydoc judges larger archives
_MOST_TAGS = 4_000_000  # in a part; anydoc refuses more
_MEDIA = re.compile(r"(?i)\.(?:jpe?g|png|gif|bmp|tiff?|[ew]mf|mp[34]|[ot]tf|woff2?)$").search
_BODY = re.compile(r"(?i)\.x?html?$|^word/document|^content\.xml|^ppt/slides/slide").search
# A part is parsed only if it has one of these.
_SIGNS = re.compile(
    rb"""<(?:sup|rt|w:rt|w:vanish|w:vertAlign\ w:val="super|text:ruby-text
        |a:rPr[^<>]*\ baseline="[1-9]|style:text-properties[^<>]*text-position="(?:super|[1-9]))""",
    re.VERBOSE,
).search
_NOTE_SIGNS = re.compile(rb"note(?<=[dtrs]note)s?[ \"']").search
_NOTES = ("footnote", "endnote", "rearnote", "transnote", "tnote", "doc-footnote", "doc-endnote")
_NAMESPACES = {
    "h": "http://www.w3.org/1999/xhtml",
    "epub": "http://www.idpf.org/2007/ops",
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "a": "http://schemas.openxmlformats.org/drawingml/2006/main",
    "text": "urn:oasis:names:tc:opendocument:xmlns:text:1.0",
    "style": "urn:oasis:names:tc:opendocument:xmlns:style:1.0",
}
_UNREAD = (
    "//h:rt | //h:rp | //w:rt | //text:ruby-text"
    "| //w:r[w:rPr/w:vanish[not(@w:val='0' or @w:val='false')]]"
)
_NOTE_LABELS = "//h:body//*/@*[name()='class' or name()='role' or name()='epub:type']"
_RAISED = (
    "//h:sup[not(ancestor::h:a)] | //h:sup/h:span | //a:r[a:rPr/@baseline > 0]/a:t"
    "| //w:r[w:rPr/w:vertAlign/@w:val='superscript']/w:t"
)
_RAISED_STYLES = (
    "//style:style[style:text-properties/@style:text-position"
    "[starts-with(., 'super') or substring-before(., '%') > 0]]/@style:name"
)
_RAISED_IN_RTF = re.compile(
    rb"(\\super(?![a-z])(?:\s*+\\(?!nosupersub|plain)[a-z]++-?\d*+){0,30}+\s*+)(\d++)"
)


def mended(data: bytes) -> bytes:
    """The file as it should be read. One that is damaged is left for anydoc to judge."""
    if data.startswith(b"{\\rtf"):
        return _RAISED_IN_RTF.sub(_raised_in_rtf, data)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {
                part.filename: part for part in archive.infolist() if not _MEDIA(part.filename)
            }
            if sum(part.file_size for part in parts.values()) > _MOST_BYTES:
                return data

            def content(name: str) -> bytes:
                return archive.open(name).read(parts[name].file_size)

            edits = {name: new for name in filter(_BODY, parts) if (new := _edited(content(name)))}
            if not edits:
                return data
            copy = io.BytesIO()
            with zipfile.ZipFile(copy, "w") as written:
                for name in parts:
                    written.writestr(name, edits.get(name) or content(name))
            return copy.getvalue()
    except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError, OSError):
        return data


def _raised_in_rtf(found: re.Match[bytes]) -> bytes:
    digits = b"".join(b"\\u%d?" % ord(digit) for digit in raised(found[2].decode()))
    return found[1] + b"{\\uc1" + digits + b"}"


def _edited(part: bytes) -> bytes | None:
    if not (_SIGNS(part) or _NOTE_SIGNS(part)) or part.count(b"<") > _MOST_TAGS:
        return None
    from lxml import etree

    try:
        tree = etree.parse(io.BytesIO(part), etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError:
        return None
    styles = set(_xpath(_RAISED_STYLES)(tree))
    spans = [
        name.getparent() for name in _xpath("//text:span/@text:style-name")(tree) if name in styles
    ]
    powers = [
        one for one in _xpath(_RAISED)(tree) + spans if raised(text := one.text or "") != text
    ]
    notes = [label.getparent() for label in _xpath(_NOTE_LABELS)(tree) if _names_note(label)]
    unread = _xpath(_UNREAD)(tree) + notes
    for element in powers:
        element.text = raised(element.text)
    for element in unread:
        element.clear(keep_tail=True)
    return etree.tostring(tree, encoding="utf-8") if powers or unread else None


def _names_note(label: str) -> bool:
    return any(word.removesuffix("s") in _NOTES for word in label.lower().split())


@cache
def _xpath(path: str) -> Any:
    from lxml import etree

    return etree.XPath(path, namespaces=_NAMESPACES)
