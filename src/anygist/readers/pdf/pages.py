"""The runs on each page. pdf-inspector gives styles, and keeps Arabic and Thai in order."""

import re

import pdf_inspector

from anygist.errors import InputError
from anygist.readers.pdf import pdfium
from anygist.readers.pdf.glyphs import reset
from anygist.readers.pdf.runs import Run, on_the_page

MAX_PAGES = 20_000

_UNMAPPED = re.compile("[\0-\x08\x0e-\x1f\u2700-\u27bf\ue000-\uf8ff\ufffd]")
_WIDE = re.compile("[\u3041-\u30ff\u4e00-\u9fff]")
_SHAPED_SCRIPT = re.compile("[\u0590-\u06ff\u0e00-\u0eff]")


def pages_of(data: bytes) -> tuple[list[list[Run]], set[int]]:
    """Each page's runs, and the indexes of the pages that have pictures."""
    with pdfium.opened(data) as pdf:
        count, producer = len(pdf), pdf.get_metadata_value("Producer")
    if count > MAX_PAGES:
        raise InputError(f"it has {count:,} pages; the limit is {MAX_PAGES:,}")
    pages, pictured = _inspect(data, count)
    illegible = {number for number, runs in enumerate(pages) if _legibility(runs) < 0.98}
    # LibreOffice draws marks, and signs from a second font, after the rest of their line.
    scatters = "LibreOffice" in producer or "OpenOffice" in producer
    scattered = {n for n in range(count * scatters) if _SHAPED_SCRIPT.search(_text(pages[n]))}
    vertical = _is_vertical(data, pages)
    if doubtful := range(count) if vertical else sorted(scattered | illegible):
        pdfium.check_expansion(data)
        with pdfium.opened(data) as pdf:
            for number in doubtful:
                with pdfium.text_page(pdf, number) as text:
                    if number in scattered:
                        pages[number] = reset(on_the_page([*pdfium.glyphs_in(text)]), pages[number])
                        continue
                    lines = on_the_page([*pdfium.lines_in(text)])
                    if vertical or _legibility(lines) > _legibility(pages[number]):
                        pages[number] = lines
    if illegible and any(pages) and _legibility([run for runs in pages for run in runs]) < 0.5:
        raise InputError("its fonts do not say which letters they draw; run OCR on it first")
    return pages, pictured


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
        if (kind := item.item_type) == "image":
            pictured.add(page)
        elif kind == "text" and not 10 < item.rotation < 350 and (text := item.text).strip():
            left, size, fixed = item.x, item.font_size, item.fixed_pitch is True
            pages[page].append(
                Run(
                    text, left, left + item.width, item.y, size, item.is_bold, item.is_italic, fixed
                )
            )
    return [on_the_page(runs) for runs in pages], pictured


def _is_vertical(data: bytes, pages: list[list[Run]]) -> bool:
    """Whether the fullest page is Chinese or Japanese in columns, which pdf-inspector jumbles."""
    number = max(range(len(pages)), key=lambda number: len(pages[number]), default=None)
    if number is None or len(_WIDE.findall(_text(pages[number]), 0, 200)) < 20:
        return False
    with pdfium.opened(data) as pdf, pdfium.text_page(pdf, number) as text:
        return pdfium.is_vertical(text)


def _text(runs: list[Run]) -> str:
    return "".join([run.text for run in runs])


def _legibility(runs: list[Run]) -> float:
    """The share of characters that their fonts give a meaning."""
    text = _text(runs)
    return 1 - len(_UNMAPPED.findall(text)) / len(text) if text else 0
