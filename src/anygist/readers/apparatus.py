"""What surrounds a document's own prose: reference lists, note marks, captions, licences."""

import re
from collections.abc import Sequence

from anygist.readers.blocks import BOLD, ITALIC, MARKS, PLACE, Block, ends_sentence, unmarked

_REFERENCE_TITLES = """
    references, reference list, references and notes, notes and references, bibliography, notes,
    works cited, literature cited, sources, citations, further reading, external links, footnotes,
    referências, referências bibliográficas, bibliografia, referencias, bibliografía, notas,
    referencias bibliográficas, références, références bibliographiques, notes et références,
    bibliographie, riferimenti bibliografici, note, literatur, literaturverzeichnis, quellen,
    einzelnachweise, referenties, literatuur, bronnen, referenser, referanser, referencer, lähteet,
    literatura, piśmiennictwo, przypisy, bibliografie, irodalom, kaynakça, kaynaklar, referensi,
    daftar pustaka, tài liệu tham khảo, литература, список литературы, библиография, примечания,
    література, список літератури, βιβλιογραφία, παραπομπές, المراجع, مراجع, المصادر, قائمة المراجع,
    المصادر والمراجع, منابع, حوالہ جات, کتابیات, ביבליוגרפיה, מקורות, רשימת מקורות, הערות שוליים,
    संदर्भ, सन्दर्भ, তথ্যসূত্র, บรรณานุกรม, เอกสารอ้างอิง, อ้างอิง, 参考文献, 參考文獻, 参考资料, 參考資料,
    引用文献, 脚注, 참고문헌, 각주
"""
_TITLES = frozenset("".join(_REFERENCE_TITLES.split()).split(","))
_NUMBERING = re.compile(r"^(?:[\d.]+|[ivx]+\.)|[:：]$")
_SOURCE = re.compile(r"(?<!\d)[12１]\d{3}(?!\d)|[١۱۲٢๒]\d{3}|https?:|www\.|doi|^[\^↑]")
_CITATION_SIGNS = re.compile(r"[\d.,:;()\[\]/\"“”^↑،]")
# Citations are about a sixth digits and punctuation; prose, even with dates, a twentieth.
_CITATION_DENSITY = 0.08
_LONGEST_INTERLUDE = 600
_CAPTION = re.compile(
    f"[{MARKS}]*+"
    r"(?i:fig(?:ure|ura|uur|ur)?|tab(?:le|ela|la|leau|elle|ella|el)?|quadro|cuadro|gráfico|chart"
    r"|abb(?:ildung)?|rys(?:unek)?|рис(?:унок)?|таблица|şekil|tablo|(?:ال)?شكل|(?:ال)?جدول|איור"
    r"|טבלה|चित्र|รูปที่|ภาพที่|ตารางที่|그림|표|[图圖図表])\.? ?\(?\d+(?:[-.–]\d+)*+\)?"
    rf"[{MARKS}]*(?: ?[.:：|–—-]|$| [A-ZÀ-Þ\u4e00-\u9fff])"
).match
_NOTE_MARK = re.compile(r"[\[(]\s*(?:\w{1,2}|(?:\w+ )?\d+)\s*[\])]|\d{1,3}|[*†‡#¶§↩↑^\ufe0e]+")
_BRACKETS = re.compile(
    rf"\[(?<=[^\s\da-zA-Z_\]{BOLD}{ITALIC}{PLACE}]\[)\d{{1,3}}(?:(?:[,–-] ?|\]\[)\d{{1,3}})*+\]"
)
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISE = str.maketrans("0123456789-−+", _RAISED + "⁻⁻⁺")
# Powers follow a number, a symbol or a unit; note marks follow punctuation, a word or a year.
_RAISED_NOTE = re.compile(
    rf"[{_RAISED}](?:(?<=[.,;:!?\"'”’»%،؛؟۔\u0590-\u1fff\u3000-\u9fff\uff00-\uff1f{MARKS}].)"
    rf"|(?<=[^\W\d{_RAISED}]{{4}}.)|(?<=[12]\d\d\d.)|(?<=[^\W\d{_RAISED}]{{2}}[^²³]))"
    rf"(?:[,˒–-]?[{_RAISED}])*+"
)
GUTENBERG = re.compile(r"\*\*\* ?(START|END) OF TH\w+ PROJECT GUTENBERG.*")
_SMALL_PRINT = re.compile(
    r"(?i)^\W*(?:©|copyright\W{1,5}(?:c\) )?\d{4})|all rights reserved"
    r"|(?:available|licensed) under (?:a|the) creative commons"
).search
_BY_TRANSCRIBER = re.compile(r"(?i)transcriber['’]?s['’]? note|\bthis e-?text\b").search
_LONGEST_NOTICE = 400
_EDGE = 15  # blocks at each end of a document, where notices stand


def is_note_mark(text: str) -> bool:
    """Whether a link's text only points to a note: 3, [a], †."""
    return bool(_NOTE_MARK.fullmatch(unmarked(text).strip()))


def raised(text: str) -> str:
    """A superscript, kept apart from the number before it: 10⁶, not 106."""
    return text.translate(_RAISE)


def without_note_marks(text: str) -> str:
    if "[" in text:
        text = _BRACKETS.sub("", text)
    return _RAISED_NOTE.sub("", text) if any(map(text.__contains__, _RAISED)) else text


def is_caption(text: str) -> bool:
    return bool(_CAPTION(text))


def is_menu(text: str, linked: int) -> bool:
    """Whether a block with so many characters in links is for getting around, not for reading."""
    return linked >= 0.9 * len(unmarked(text).strip()) and not ends_sentence(text)


def prose(blocks: Sequence[Block]) -> list[Block]:
    """The blocks without their apparatus, and with captions and notices set aside."""
    dropped = _references(blocks) | _licence(blocks)
    texts = without_note_marks("\n".join([block.text for block in blocks])).split("\n")
    kept: list[Block] = []
    places = ""
    for index, (block, text) in enumerate(zip(blocks, texts, strict=False)):
        if index in dropped or not text.strip(MARKS):
            places += PLACE * text.count(PLACE)
            continue
        if block.kind == "paragraph" and (is_caption(text) or _is_bracketed(text)):
            block = Block("aside", text)
        kept.append(Block(block.kind, places + text) if places or text != block.text else block)
        places = ""
    if kept and places:
        kept[-1] = Block(kept[-1].kind, kept[-1].text + places)
    for index in _notices(kept):
        kept[index] = Block("aside", kept[index].text)
    return kept


def _is_bracketed(text: str) -> bool:
    """As an editor's or a transcriber's remark is: [Image unavailable.]"""
    return text[0] == "[" and text.find("]") == len(text) - 1


def _notices(blocks: Sequence[Block]) -> set[int]:
    """Copyright lines and a transcriber's notes, at either end."""
    indexes = range(len(blocks))
    found = set()
    under_title = False
    for index in sorted({*indexes[:_EDGE], *indexes[-_EDGE:]}):
        kind, text = blocks[index]
        under_title &= kind != "heading" and (index - 1 in found) and len(text) < _LONGEST_NOTICE
        if len(text) < _LONGEST_NOTICE:
            transcribed = bool(_BY_TRANSCRIBER(text))
            if under_title or transcribed or _SMALL_PRINT(text):
                found.add(index)
            under_title |= transcribed and len(text) < 25 and unmarked(text)[0] in "Tt"
    return found


def _references(blocks: Sequence[Block]) -> set[int]:
    """Each title of a reference list, and its entries. Prose under such a title stays."""
    dropped: set[int] = set()
    start, interlude = None, 0
    for index, (kind, text) in enumerate(blocks):
        if len(text) < 45 and _is_reference_title(text):
            start, interlude = index, 0
        elif start is None:
            continue
        elif kind != "heading" and _is_citation(unmarked(text)):
            dropped.update(range(start, index + 1))
            start, interlude = index + 1, 0
        elif kind == "heading" or (interlude := interlude + len(text)) > _LONGEST_INTERLUDE:
            start = None
    # A file that holds nothing but a reference list is read as it is.
    return dropped if len(dropped) < len(blocks) else set()


def _is_reference_title(text: str) -> bool:
    return _NUMBERING.sub("", "".join(unmarked(text).lower().split())) in _TITLES


def _is_citation(text: str) -> bool:
    dense = len(_CITATION_SIGNS.findall(text)) >= _CITATION_DENSITY * len(text)
    return text.startswith(("^", "↑")) or (dense and bool(_SOURCE.search(text)))


def _licence(blocks: Sequence[Block]) -> set[int]:
    """What Project Gutenberg prints around a book."""
    fences = {
        fence[1]: index
        for index, (_, text) in enumerate(blocks)
        if "***" in text and (fence := GUTENBERG.search(text))
    }
    return {
        *range(fences.get("START", -1) + 1),
        *range(fences.get("END", len(blocks)), len(blocks)),
    }
