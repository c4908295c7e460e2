"""The text on each page, with its place and style.

pdf-inspector gives styles and keeps Arabic and Thai in order. PDFium knows more fonts and mends
more files, so it reads the pages that pdf-inspector cannot.
"""

import math
import re
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from dataclasses import dataclass

import pdf_inspector
import pypdfium2
from pypdfium2 import raw

from anygist.errors import InputError

MAX_PAGES = 20_000
MAX_STREAM = 250_000_000

_PDFIUM = threading.Lock()  # it is not thread-safe, even across documents
_UNMAPPED = re.compile("[\0-\x08\x0e-\x1f\u2700-\u27bf\ue000-\uf8ff\ufffd]")
_PDFIUM_LINE = re.compile(r"\S[^\r\n\ufffe]*\ufffe?")
_LARGEST_PAGE = 14_400.0  # points, by the PDF specification


@dataclass(slots=True)
class Run:
    text: str
    left: float
    right: float
    y: float  # the baseline, growing upward
    size: float
    bold: bool = False
    italic: bool = False
    raised: bool = False
    fixed_pitch: bool = False
    ink: int = 0  # a bit for each stretch of the page's width that the run covers


def runs_of(data: bytes) -> list[list[Run]]:
    with _PDFIUM, closing(_open(data)) as pdf:
        count = len(pdf)
    if count > MAX_PAGES:
        raise InputError(f"it has {count:,} pages; the limit is {MAX_PAGES:,}")
    pages, pictured = _inspect(data, count)
    if doubtful := [number for number, runs in enumerate(pages) if _legibility(runs) < 0.98]:
        _check_expansion(data)
        with _PDFIUM, closing(_open(data)) as pdf:
            for number in doubtful:
                pages[number] = max(pages[number], _pdfium_runs(pdf, number), key=_legibility)
    # A scan may come with a typed cover, or a stamp on each page.
    scans = sum(sum(len(run.text) for run in pages[number]) < 20 for number in pictured)
    if scans > 0.8 * count:
        raise InputError("it is a scan: its pages are pictures; run OCR on it first")
    if doubtful and 0 < _legibility([run for runs in pages for run in runs]) < 0.5:
        raise InputError("its fonts do not say which letters they draw; run OCR on it first")
    return pages


def _open(data: bytes) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError("it is encrypted; save a copy without its password") from error
        raise InputError("it is a damaged or incomplete PDF") from error


def _inspect(data: bytes, count: int) -> tuple[list[list[Run]], set[int]]:
    """Each page's upright runs, and the pages that have pictures."""
    pages: list[list[Run]] = [[] for _ in range(count)]
    pictured = set()
    try:
        items = pdf_inspector.extract_text_with_positions_bytes(data)
    except ValueError:
        items = []
    for item in items:
        if (page := item.page - 1) >= count:
            continue
        if item.item_type != "text":
            if item.item_type == "image":
                pictured.add(page)
            continue
        text, left, shift, size = item.text, item.x, item.baseline_shift, item.font_size
        right, y = left + item.width, item.y - shift
        upright = not 10 < item.rotation < 350
        if upright and text.strip() and size > 0 and abs(left) + abs(right) + abs(y) + size < 1e5:
            style = item.is_bold, item.is_italic, shift > 0, item.fixed_pitch is True
            pages[page].append(Run(text, left, right, y, size, *style))
    return pages, pictured


def _legibility(runs: list[Run]) -> float:
    """The share of characters that their fonts give a meaning."""
    text = "".join([run.text for run in runs])
    return 1 - len(_UNMAPPED.findall(text)) / len(text) if text else 0


def _pdfium_runs(pdf: pypdfium2.PdfDocument, number: int) -> list[Run]:
    try:
        with closing(pdf[number]) as page, closing(page.get_textpage()) as text:
            return list(_pdfium_lines(text))
    except pypdfium2.PdfiumError as error:
        raise InputError(f"it is a damaged PDF: page {number + 1} cannot be read") from error


def _pdfium_lines(text: pypdfium2.PdfTextPage) -> Iterator[Run]:
    x, y, matrix = c_double(), c_double(), raw.FS_MATRIX()
    for line in _PDFIUM_LINE.finditer(text.get_text_range()):
        first, last = (
            max(raw.FPDFText_GetCharIndexFromTextIndex(text, index), 0)
            for index in (line.start(), line.start() + len(line[0].rstrip()) - 1)
        )
        raw.FPDFText_GetCharOrigin(text, first, x, y)
        raw.FPDFText_GetMatrix(text, first, matrix)
        size = raw.FPDFText_GetFontSize(text, first) * math.hypot(matrix.c, matrix.d)
        edges = text.get_charbox(first)[::2] + text.get_charbox(last)[::2]
        if all(abs(value) < _LARGEST_PAGE for value in (*edges, y.value, size)):
            # Bitmap fonts come in a size of about 1, whatever they look like.
            size = size if size > 3 else 10
            yield Run(line[0].replace("\ufffe", "-"), min(edges), max(edges), y.value, size)


def _check_expansion(data: bytes) -> None:
    """pdf-inspector skips a stream that expands too far, but PDFium would inflate it whole."""
    view, position = memoryview(data), 0
    opening = re.compile(rb"stream\r?\n(?=[\x08-\x78])")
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
