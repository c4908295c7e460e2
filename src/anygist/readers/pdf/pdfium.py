"""PDFium knows more fonts than pdf-inspector, mends more files and says why one will not open."""

import math
import re
import sys
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from ctypes import c_double

import pypdfium2
from pypdfium2 import raw

from anygist.errors import InputError
from anygist.readers.pdf.runs import Run

MAX_STREAM = 250_000_000

_LOCK = threading.Lock()  # PDFium is not thread-safe, even across documents
_LINE = re.compile(r"\S[^\r\n\ufffe]*\ufffe?")


@contextmanager
def opened(data: bytes) -> Iterator[pypdfium2.PdfDocument]:
    try:
        with _LOCK, closing(pypdfium2.PdfDocument(data)) as pdf:
            yield pdf
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError("it is encrypted; save a copy without its password") from error
        raise InputError("it is a damaged or incomplete PDF") from error


@contextmanager
def text_page(pdf: pypdfium2.PdfDocument, number: int) -> Iterator[pypdfium2.PdfTextPage]:
    with closing(pdf[number]) as page, closing(page.get_textpage()) as text:
        yield text


def lines_in(page: pypdfium2.PdfTextPage) -> Iterator[Run]:
    """A run for each line, as PDFium orders it. A page of vertical writing is laid on its side."""
    vertical = is_vertical(page)
    for text, first, last in _lines(page):
        start, end = page.get_charbox(first), page.get_charbox(last)
        y, size = _baseline_and_size(page, first)
        if vertical:
            cell = page.get_charbox(first, loose=True)
            yield Run(text, -start[3], -end[1], (cell[0] + cell[2]) / 2, size)
        else:
            yield Run(text, min(start[0], end[0]), max(start[2], end[2]), y, size)


def is_vertical(page: pypdfium2.PdfTextPage) -> bool:
    down = across = 0.0
    for _, first, last in _lines(page):
        start, end = page.get_charbox(first), page.get_charbox(last)
        down += start[1] - end[1]
        across += abs(start[0] - end[0])
    return down > across


def _lines(page: pypdfium2.PdfTextPage) -> Iterator[tuple[str, int, int]]:
    """Each line's text, and the indexes of its first and last characters."""
    for line in _LINE.finditer(page.get_text_range()):
        first, last = (
            max(raw.FPDFText_GetCharIndexFromTextIndex(page, index), 0)
            for index in (line.start(), line.start() + len(line[0].rstrip()) - 1)
        )
        yield line[0].replace("\ufffe", "-"), first, last


def glyphs_in(page: pypdfium2.PdfTextPage) -> Iterator[Run]:
    """A run for each character that is drawn, in a file that does not scale its text."""
    handle, box, x, y = page.raw, raw.FS_RECTF(), c_double(), c_double()
    for index in range(page.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        if code > sys.maxunicode or (code <= 32 and raw.FPDFText_IsGenerated(handle, index)):
            continue
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        # 2 is a line-end hyphen; other controls are strokes that stretch a justified line.
        text = chr(code) if code >= 32 else "-" if code == 2 else ""
        yield Run(text, box.left, box.right, y.value, raw.FPDFText_GetFontSize(handle, index))


def _baseline_and_size(page: pypdfium2.PdfTextPage, index: int) -> tuple[float, float]:
    x, y, matrix = c_double(), c_double(), raw.FS_MATRIX()
    raw.FPDFText_GetCharOrigin(page, index, x, y)
    raw.FPDFText_GetMatrix(page, index, matrix)
    size = raw.FPDFText_GetFontSize(page, index) * math.hypot(matrix.c, matrix.d)
    # Bitmap fonts come in a size of about 1, whatever they look like.
    return y.value, size if size > 3 else 10


def check_expansion(data: bytes) -> None:
    """pdf-inspector skips a stream that expands too far, but PDFium would inflate it whole."""
    view, position = memoryview(data), 0
    opening = re.compile(rb"stream(?<!endstream)\r?\n")
    while found := opening.search(data, position):
        position = data.find(b"endstream", found.end()) % (len(data) + 1)
        # Deflate expands at most 1,032 times.
        if (position - found.end()) * 1032 > MAX_STREAM:
            inflater, size = zlib.decompressobj(), 0
            try:
                for start in range(found.end(), position, 1 << 14):
                    size += len(inflater.decompress(view[start : start + (1 << 14)]))
                    if size > MAX_STREAM:
                        raise InputError(
                            f"a part expands past the limit of {MAX_STREAM // 10**6} MB"
                        )
            except zlib.error:
                continue
