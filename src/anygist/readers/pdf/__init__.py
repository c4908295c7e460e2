"""PDF: runs of glyphs become rows, columns, lines and at last paragraphs."""

from collections import Counter

from anygist.errors import InputError
from anygist.readers.apparatus import prose
from anygist.readers.blocks import assemble
from anygist.readers.pdf.columns import columns_of
from anygist.readers.pdf.lines import lines_of, rows_of
from anygist.readers.pdf.margins import without_margins
from anygist.readers.pdf.pages import pages_of
from anygist.readers.pdf.paragraphs import paragraphs_of
from anygist.readers.pdf.scripts import is_right_to_left
from anygist.text.document import Document


def parse(data: bytes) -> Document:
    pages = pages_of(data)
    sizes: Counter[float] = Counter()
    for runs in pages:
        for run in runs[::3]:
            sizes[run.size] += len(run.text)
    em = max(sizes, key=sizes.__getitem__, default=10.0)
    columns = []
    for page, rows in enumerate(without_margins([rows_of(runs, em) for runs in pages], em), 1):
        leftward = is_right_to_left("".join([run.text for row in rows for run in row]))
        for column in columns_of(rows, em, leftward):
            columns.append(lines_of(column, page, leftward))  # noqa: PERF401
    blocks, title = paragraphs_of(columns, em, len(pages))
    document = assemble(prose(blocks), title)
    if not document.text:
        raise InputError("it has no text; if it is a scan, run OCR on it first")
    return document
