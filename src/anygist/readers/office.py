"""Word, OpenDocument, EPUB, RTF, slides and spreadsheets, from anydoc's tree."""

from collections.abc import Sequence

import anydoc

from anygist.errors import InputError
from anygist.readers.apparatus import is_menu, is_note_mark, prose
from anygist.readers.blocks import BREAK, Block, Kind, assemble, paragraphs, styled, table_row
from anygist.readers.mending import mended
from anygist.text.document import Document


def parse(data: bytes) -> Document:
    try:
        tree = anydoc.to_document(mended(data))
    except anydoc.EncryptedError as error:
        raise InputError("it is encrypted; save a copy without its password") from error
    except anydoc.ResourceLimitError as error:
        raise InputError(f"it expands or nests too far: {error}") from error
    except anydoc.UnsupportedError as error:
        raise InputError("it is damaged, or an archive that is not a document") from error
    except anydoc.ConvertError as error:
        raise InputError(f"it is damaged: {error}") from error
    nodes = tree.blocks
    if anydoc.format_from_bytes(data) in ("ppt", "pptx", "odp"):
        # The speaker's notes come as quotations.
        nodes = [node for node in nodes if node.kind != "block_quote"] or nodes
    blocks = _blocks(nodes, "paragraph")
    if not blocks and tree.assets:
        raise InputError("it holds pictures but no text; if they are scans, run OCR first")
    title = next((block.text for block in blocks if block.kind == "heading"), None)
    return assemble(prose(blocks), title)


def _blocks(nodes: Sequence[anydoc.Block], kind: Kind) -> list[Block]:
    """Code, formulas and the bodies of notes are left out."""
    blocks: list[Block] = []
    for node in nodes:
        if content := node.content:
            links: list[str] = []
            text = _text(content, links)
            if node.kind == "heading":
                blocks += paragraphs("heading", text)
            elif not (links and is_menu(text, sum(map(len, links)))):
                blocks += paragraphs(kind, text)
        elif items := node.list:
            item_kind: Kind = "bullet" if items.marker == "bullet" else "numbered"
            for item in items.items:
                blocks += _blocks(item.blocks, item_kind)
        elif table := node.table:
            for row in table.grid:
                cells = [_blocks(cell.blocks, kind) for slot in row if (cell := slot.cell)]
                blocks += table_row(cells)
        elif quoted := node.blocks:
            blocks += _blocks(quoted, kind)
    return blocks


def _text(inlines: Sequence[anydoc.Inline], links: list[str]) -> str:
    pieces = []
    for inline in inlines:
        if style := inline.style:
            if not style.strike:
                pieces.append(styled(inline.text or "", style.bold, style.italic))
        elif (kind := inline.kind) == "line_break":
            pieces.append(BREAK)
        elif kind == "math":
            pieces.append(inline.text or "")
        elif kind == "link":
            text = _text(inline.content or (), [])
            # Word's cross-references are links too, but they stand apart: "see Table 3".
            apart = text.isdigit() and pieces[-1:] and pieces[-1][-1:].isspace()
            if apart or not is_note_mark(text):
                links.append(text)
                pieces.append(text)
    return "".join(pieces)
