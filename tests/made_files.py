"""Small PDF, Word, OpenDocument and EPUB files, made in memory."""

import io
import zipfile
import zlib

_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"


def line(text, x=72, y=700, size=10, bold=False):
    """A line in which every character is 0.45 em wide."""
    return text, x, y, size, bold


def column(*texts, x=72, y=700, size=10):
    return [line(text, x, y - 1.2 * size * row, size) for row, text in enumerate(texts)]


def pdf(*pages, producer="", trailer="", padding=b""):
    """Each page is a list of lines, drawn in that order. None is a page that is one picture."""
    letters = sorted({letter for page in pages for text, *_ in page or () for letter in text})
    codes = {letter: code for code, letter in enumerate(letters, 33) if letter != " "} | {" ": 32}
    pairs = "".join(f"<{code:02x}> <{ord(letter):04x}>\n" for letter, code in codes.items())
    cmap = (
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n"
        "1 begincodespacerange <00> <ff> endcodespacerange\n"
        f"{len(codes)} beginbfchar\n{pairs}endbfchar endcmap end end"
    )
    font = "<</Type/Font/Subtype/Type1/BaseFont/{}/FirstChar 0/LastChar 255/Widths[{}]{}>>"
    kids = " ".join(f"{8 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        font.format("Helvetica", "450 " * 256, "/ToUnicode 5 0 R"),
        font.format("Helvetica-Bold", "450 " * 256, "/ToUnicode 5 0 R"),
        _stream(cmap.encode()),
        _stream(b"\0", "/Type/XObject/Subtype/Image/Width 1/Height 1/BitsPerComponent 8"),
        f"<</Producer({producer})>>",
    ]
    for page in pages:
        content = "600 0 0 800 0 0 cm /I Do" if page is None else ""
        for text, x, y, size, bold in page or ():
            glyphs = bytes(codes[letter] for letter in text).hex()
            content += f"BT /F{int(bold)} {size} Tf {x} {y} Td <{glyphs}> Tj ET\n"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {len(objects) + 2} 0 R"
            "/Resources<</Font<</F0 3 0 R/F1 4 0 R>>/XObject<</I 6 0 R>>>>>>",
            _stream(content.encode() + padding),
        ]
    body, index = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    return (
        f"{body}xref\n0 {size}\n{index}trailer\n<</Size {size}/Root 1 0 R/Info 7 0 R{trailer}>>\n"
        f"startxref\n{len(body)}\n%%EOF\n"
    ).encode("latin-1")


def _stream(data, entries=""):
    packed = zlib.compress(data).decode("latin-1")
    return f"<<{entries}/Filter/FlateDecode/Length {len(packed)}>>\nstream\n{packed}\nendstream"


def archive(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
        for name, content in files.items():
            zipped.writestr(name, content)
    return data.getvalue()


def docx(body):
    space = f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main"'
    content = f"<w:document {space}><w:body>{body}</w:body></w:document>"
    return _office("word/document.xml", {"word/document.xml": content})


def odt(body, styles=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "text", "style")
    )
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "content.xml": f"<office:document-content {spaces}><office:automatic-styles>{styles}"
            f"</office:automatic-styles><office:body><office:text>{body}"
            "</office:text></office:body></office:document-content>",
        }
    )


def epub(body):
    return archive(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:'
            'container"><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>',
            "book.opf": '<package xmlns="http://www.idpf.org/2007/opf"><manifest>'
            '<item id="a" href="a.xhtml" media-type="application/xhtml+xml"/></manifest>'
            '<spine><itemref idref="a"/></spine></package>',
            "a.xhtml": f'<html xmlns="http://www.w3.org/1999/xhtml"><body>{body}</body></html>',
        }
    )


def _office(main, parts):
    return archive({"_rels/.rels": _relations(officeDocument=main), **parts})


def _relations(**targets):
    links = "".join(
        f'<Relationship Id="{kind}" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'


def pptx(title, *points):
    def shape(kind, texts):
        lines = "".join(f"<a:p><a:r><a:t>{text}</a:t></a:r></a:p>" for text in texts)
        place = f'<p:nvSpPr><p:nvPr><p:ph type="{kind}"/></p:nvPr></p:nvSpPr>'
        return f"<p:sp>{place}<p:txBody>{lines}</p:txBody></p:sp>"

    spaces = (
        f'xmlns:p="{_SCHEMAS}/presentationml/2006/main" xmlns:r="{_RELATIONS}" '
        f'xmlns:a="{_SCHEMAS}/drawingml/2006/main"'
    )
    return _office(
        "ppt/presentation.xml",
        {
            "ppt/presentation.xml": f'<p:presentation {spaces}><p:sldIdLst><p:sldId id="256" '
            'r:id="slide"/></p:sldIdLst></p:presentation>',
            "ppt/_rels/presentation.xml.rels": _relations(slide="slides/slide1.xml"),
            "ppt/slides/slide1.xml": f"<p:sld {spaces}><p:cSld><p:spTree>{shape('title', [title])}"
            f"{shape('body', points)}</p:spTree></p:cSld></p:sld>",
        },
    )


def xlsx(*rows):
    cell = '<c t="inlineStr"><is><t>{}</t></is></c>'.format
    cells = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    spaces = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main" xmlns:r="{_RELATIONS}"'
    return _office(
        "xl/workbook.xml",
        {
            "xl/workbook.xml": f'<workbook {spaces}><sheets><sheet name="A" sheetId="1" '
            'r:id="worksheet"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": _relations(worksheet="a.xml"),
            "xl/a.xml": f"<worksheet {spaces}><sheetData>{cells}</sheetData></worksheet>",
        },
    )
