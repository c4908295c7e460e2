"""Time `read` beside the library calls underneath it: python benchmarks/readers.py [FILE...]"""

import sys
import time
from pathlib import Path

import anydoc
import chardet
import pdf_inspector
import pypdfium2
import trafilatura
from markdown_it import MarkdownIt

from anygist import read
from anygist.readers import files_in

FILES = Path(__file__).parents[2] / "shared" / "data" / "files"
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def text(data):
    found = chardet.detect(data, max_bytes=len(data), prefer_superset=True)
    return data.decode(found["encoding"])


def page(data):
    return trafilatura.bare_extraction(
        text(data), fast=True, include_formatting=True, include_comments=False
    )


def pdf(data):
    pypdfium2.PdfDocument(data).close()
    return pdf_inspector.extract_text_with_positions_bytes(data)


LIBRARIES = {
    ".txt": text,
    ".md": lambda data: MARKDOWN.render(text(data)),
    ".html": page,
    ".pdf": pdf,
    **dict.fromkeys([".docx", ".odt", ".epub"], anydoc.to_document),
}


def milliseconds(call, *arguments, **options):
    start = time.process_time()
    call(*arguments, **options)
    return 1000 * (time.process_time() - start)


def main():
    print(f"{'file':28}{'library ms':>12}{'read ms':>10}{'ratio':>8}")
    for path in map(Path, sys.argv[1:] or files_in(FILES)):
        data, library = path.read_bytes(), LIBRARIES[path.suffix]
        rounds = [
            (milliseconds(library, data), milliseconds(read, data, name=path.name))
            for _ in range(9)
        ]
        theirs, ours = map(min, zip(*rounds, strict=True))
        print(f"{path.name:28}{theirs:12.2f}{ours:10.2f}{ours / theirs:8.2f}")


if __name__ == "__main__":
    main()
