"""PDF: runs of glyphs become rows, columns, lines and at last paragraphs."""

from collections import Counter

from anygist.errors import InputError
from anygist.readers.apparatus import prose
from anygist.readers.blocks import assemble
from anygist.readers.pdf.columns import columns_of
from anygist.readers.pdf.lines import Row, lines_of, rows_of
from anygist.readers.pdf.margins import without_margins
from anygist.readers.pdf.pages import pages_of
from anygist.readers.pdf.paragraphs import paragraphs_of
from anygist.readers.pdf.scripts import is_right_to_left
from anygist.text.document import Document

_FEWEST_CHARS = 20  # on a typed page, within its margins
_LONGEST_STAMP = 200


def parse(data: bytes) -> tuple[Document, list[int]]:
    """The Document, and the numbers of the pages that seem to be scans."""
    pages, pictured = pages_of(data)
    sizes: Counter[float] = Counter()
    for runs in pages:
        for run in runs[::3]:
            sizes[run.size] += len(run.text)
    em = max(sizes, key=sizes.__getitem__, default=10.0)
    whole = [rows_of(runs, em) for runs in pages]
    bodies = without_margins(whole, em)
    scans = [
        index + 1
        for index in sorted(pictured)
        if _length(bodies[index]) < _FEWEST_CHARS and _length(whole[index]) < _LONGEST_STAMP
    ]
    # A scan may come with a typed cover.
    if len(scans) > 0.8 * len(pages):
        raise InputError("it is a scan: its pages are pictures; run OCR on it first")
    columns = []
    # Pages that are all alike are copies, and have no margins to tell apart.
    for page, rows in enumerate(bodies if any(bodies) else whole, 1):
        leftward = is_right_to_left("".join([run.text for row in rows for run in row]))
        for column in columns_of(rows, em, leftward):
            columns.append(lines_of(column, page, leftward))  # noqa: PERF401
    blocks, title = paragraphs_of(columns, em, len(pages))
    document = assemble(prose(blocks), title)
    if not document.text:
        raise InputError("it has no text; if it is a scan, run OCR on it first")
    return document, scans


def _length(rows: list[Row]) -> int:
    return sum([len(run.text) for row in rows for run in row])
