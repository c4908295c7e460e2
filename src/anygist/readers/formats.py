"""Which module reads a file: its content tells, and where that is silent, its suffix."""

import re

from anygist.errors import InputError

SUFFIXES = {
    f".{suffix}": module
    for module, suffixes in {
        "plain": "txt text",
        "markdown": "md markdown mdown mkd",
        "html": "html htm xhtml",
        "subtitles": "srt vtt",
        "mail": "eml mht mhtml",
        "pdf": "pdf",
        "office": "docx docm doc odt rtf epub pptx ppt odp",
    }.items()
    for suffix in suffixes.split()
}
_OFFICE = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")
_PDF = re.compile(rb"%PDF-\d\.\d\s*(?:%|\d+\s+\d+\s+obj)")
_MAIL = re.compile(rb"(?i)(?:[\w-]++:.*+\n(?:[ \t].*+\n)*+)*?MIME-Version:")
_SUBTITLES = r"\s*(?:WEBVTT\b|(?:\d+\s+)?\d+:\d\d[\d:,.]*[ \t]*-->)"
_PAGE = r"(?is)\s*(?:(?><\?.*?>|<!--.*?-->)\s*)*+<(?:!doctype\s+html|html|head|body)[\s>]"
_FRAGMENT = r"(?i)\s*<(?:p|div|h[1-6]|article|main|section|meta|title|table|ul|ol)[\s>]"
# A heading, fence, link or strong emphasis. Plain text has dashes and underlined titles too.
_MARKDOWN = r"(?m)^#{1,6} +\w.*+\s*\n\r?$|^##+ \w|^```|\]\([^\s()]*[./#]|(?<!\S)\*\*\w[^*\n]*\*\*"
_SAMPLE = 20_000


def binary_format(data: bytes, suffix: str) -> str | None:
    if data.startswith(_OFFICE):
        return "office"
    if data.startswith(b"%PDF-") or _PDF.search(data, 0, 1024):
        return "pdf"
    if SUFFIXES.get(suffix) == "mail" or (suffix != ".txt" and _MAIL.match(data, 0, _SAMPLE)):
        return "mail"
    # Programs export web pages and plain text as .doc, and Word opens them.
    if SUFFIXES.get(suffix) in ("pdf", "office") and suffix != ".doc":
        raise InputError(f"it is damaged or not a {suffix} file" if data else "it is empty")
    return None


def text_format(text: str, suffix: str) -> str:
    sample = text[:_SAMPLE]
    if re.match(_SUBTITLES, sample):
        return "subtitles"
    if re.match(_PAGE, sample):
        return "html"
    if suffix in SUFFIXES and suffix != ".doc":
        return SUFFIXES[suffix]
    if re.search(_MARKDOWN, sample):
        return "markdown"
    return "html" if re.match(_FRAGMENT, sample) else "plain"
