"""Which stops end a sentence."""

import re
import unicodedata
from functools import cached_property

from anygist.text.abbreviations import AFTER_ORDINALS, BEFORE_ORDINALS, OPENERS, Word, last_word

Cuts = dict[int, int]  # from where a sentence starts to where the one before it ends

_STOP = re.compile(
    r"""
    \. (?! >?\n_?\n )
    (?:
        # Most stops are settled here: after a long word and before a capital, or amid Han.
        (?: (?<=aaaaa\.) (?<!Aaaaaa\.) >? (?=[ \n]<?A) | (?<=W\.) (?=WW) )
        (?P<sure> [ \n]? )
    |
        (?P<run> (?: \.++ | [ \n]_?\.(?![Aa0]) )*+ )
        (?P<closers> (?: [)>m] | [<"]++(?![AacWt0(]) | [ \n]_?[>)](?![AacWt0]) )*+ )
        (?P<notes> (?: [\^m] | (?<![0 ]\.)0{1,3}(?:[-,]0{1,3}){0,9}(?=[ \n]_?A)
                     | [ ]?\(0{1,3}(?:[-,][ ]?0{1,3}){0,9}\)(?![ ]a) )*+ )
        (?<! \^(?=[Aac0]) )
        (?P<gap> [ \n_]*+ )
        (?= [-(<>"*\#m \n_]{0,8}+ (?P<next>.?) )
    )
    """,
    re.VERBOSE,
)
_SURE = _STOP.groupindex["sure"]
_DOTS = ".．﹒"
_TOKEN = 24  # no abbreviation is longer
_NEARBY = 2000  # how far to look for a word's other uses
_WORD = re.compile(r"[Aacm]{0,24}")
_CAPITALIZED = re.compile(r"\.[>\")]?[ \n_]+A")
_MID_SENTENCE_DOT = re.compile(r"\.(?<=[am]\.)(?:,|[ \n]_?a)")
_ITEM_PLACE = re.compile(r"[.:][>\")]?[ \n_]+$")
_ADDRESS = re.compile(r"/|\.[Aa]|[aA]\(|am*A")
_SPEAKER = re.compile(r"(?:[Aacm.]{1,20}[ \n]_?){1,2}[acm]{2,20}[.,]|[Wm]{2,7}\.")
_QUOTATIVES = ("と", "って", "など", "の", "を", "라고", "이라고", "고 ", "하고 ", "며 ")
_THAI_INITIALS = re.compile(r"(?:[ก-ฮກ-ຮ]{2}|(?:^|[\s.]).{1,3})$")


class Stops:
    """The stops of one text. A doubt is settled by how the text uses the same words elsewhere."""

    def __init__(self, text: str, sketch: str, cuts: Cuts) -> None:
        self.text = text
        self.sketch = sketch
        self.cuts = cuts

    def cut(self) -> None:
        """Add a cut after each stop that ends a sentence."""
        cuts = self.cuts
        for stop in _STOP.finditer(self.sketch):
            if stop.lastindex == _SURE:
                end, start = stop.span(_SURE)
                cuts[start] = end
            elif stop["next"]:
                end, start = stop.span("gap")
                if start not in cuts and self._ends(stop):
                    cuts[start] = end

    def _ends(self, stop: re.Match[str]) -> bool:
        at = stop.start()
        mark = self.text[at]
        run, closers, gap, following = stop.group("run", "closers", "gap", "next")
        if following in ",.:)" or (closers and self._is_inset(stop)):
            return False
        if run:
            mark = self.text[at : stop.end("run")].strip(". \xa0\r\n")[-1:] or "…"
        if mark in _DOTS:
            return self._dot_ends(stop, following) if gap else self._glued_dot_ends(stop)
        if mark == "…":
            return following == "A" and bool(gap) and self._next_word(stop) != "I"
        if mark not in "!?;:\u037e":
            return True
        if following == "a":
            return bool(gap) and not closers and self._is_uncapitalized
        return bool(gap) or following in "cWt" or (following == "A" and self._is_prose(stop))

    def _is_inset(self, stop: re.Match[str]) -> bool:
        """Whether the sentence goes on after a quote or bracket: "Why?" Ann asked."""
        at, start = stop.start(), stop.end()
        if self.sketch[at - 1 : at] == "(" or self.text.startswith(_QUOTATIVES, start):
            return True
        if self.text[at] not in "!?！？؟":
            return False
        if stop["closers"] == ")":
            return stop["next"] != "A"
        return bool(_SPEAKER.match(self.sketch, start)) and self._next_word(stop) not in OPENERS

    def _dot_ends(self, stop: re.Match[str], following: str) -> bool:
        at = stop.start()
        if following == "a" and (stop["closers"] or not self._is_uncapitalized):
            return False
        if self.sketch[at - 1] == "t":
            return not _THAI_INITIALS.search(self.text[max(at - 4, 0) : at])
        word, kind = self._word_before(at)
        if kind is Word.PLAIN:
            if following == "a" or word not in self._abbreviations:
                return True
        elif stop["closers"] and following == "A" and stop["closers"] != ")":
            return True
        elif kind is Word.NUMBER:
            return not self._is_ordinal(stop, word)
        elif kind is Word.NAME and not self._is_always_dotted(word, at):
            return True
        return self._abbreviation_ends(stop, word, kind)

    def _abbreviation_ends(self, stop: re.Match[str], word: str, kind: Word) -> bool:
        following = stop["next"]
        if kind is Word.TITLE or following == "0":
            return False
        if kind is Word.LABEL:
            return len(self._next_word(stop)) > 1 or self._next_word(stop) in ("A", "I")
        if following != "A":
            return False
        at = stop.start() - len(word)
        is_unit = word.islower() and "." not in word and "0" in self.sketch[max(at - 3, 0) : at]
        if kind is Word.FINAL or is_unit:
            return self.sketch[stop.end()] != "("
        return not self._opens_item(at) and self._next_is_opener(stop)

    def _glued_dot_ends(self, stop: re.Match[str]) -> bool:
        at, start = stop.start(), stop.end()
        before, following = self.sketch[at - 1 : at], self.sketch[start]
        if stop["next"] == "W":
            return before in "Wm)>" and at > 0
        if stop["next"] not in "Ac" or following in "-#" or not self._is_prose(stop):
            return False
        word, kind = self._word_before(at)
        after = self._next_word(stop)
        if following == "A" and after.isupper() and (len(after) > 1 or word.isupper()):
            return False  # ASP.NET, report.PDF
        return kind is Word.PLAIN and before != " " and len(after) > 2 * (following == "c")

    def _is_prose(self, stop: re.Match[str]) -> bool:
        """Whether a stop with no space after it is outside any address or code."""
        at, start = stop.start(), stop.end()
        before = self.sketch[max(at - 60, 0) : at].rpartition(" ")[2].rpartition("\n")[2]
        after = self.sketch[start : start + 30].partition(" ")[0].partition("\n")[0]
        return not (_ADDRESS.search(before.lstrip("_")) or _ADDRESS.search(after))

    def _is_ordinal(self, stop: re.Match[str], number: str) -> bool:
        at = stop.start() - len(number)
        if self._opens_item(at) or self.sketch.startswith(("0.", "00.", "0000"), stop.end()):
            return True
        after = self._next_word(stop)
        before = self._word_before(at)[0].lower()
        return after in AFTER_ORDINALS or (before in BEFORE_ORDINALS and after not in OPENERS)

    def _opens_item(self, at: int) -> bool:
        """Whether a sentence or a list's item could start here."""
        before = self.sketch[max(at - 8, 0) : at]
        if at in self.cuts or (at <= 8 and not before.strip(" \n_*-")):
            return True
        return at - 2 in self.cuts and before[-2:] in ("* ", "- ") or before.endswith(": ")

    def _word_before(self, end: int) -> tuple[str, Word]:
        tokens = self.text[end - _TOKEN if end > _TOKEN else 0 : end].rsplit(None, 1)
        return last_word(tokens[-1] if tokens else "")

    def _next_word(self, stop: re.Match[str]) -> str:
        return word_at(self.text, self.sketch, stop.start("next"))

    def _next_is_opener(self, stop: re.Match[str]) -> bool:
        return is_opener(self.text, self.sketch, stop.start("next"))

    def _is_always_dotted(self, word: str, at: int) -> bool:
        near = _around(self.text, at)
        return word in self._abbreviations or near.count(word) == near.count(word + ".") > 1

    @cached_property
    def _is_uncapitalized(self) -> bool:
        """Whether the writer starts sentences with small letters, as in chat."""
        if _CAPITALIZED.search(self.sketch) and self.sketch.lstrip(" \n_")[:1] != "a":
            return False
        return len(_CAPITALIZED.findall(self.sketch)) < self.sketch.count(". a") + 1

    @cached_property
    def _abbreviations(self) -> set[str]:
        """Short words whose dot is somewhere followed by a comma or a small letter."""
        dots = _MID_SENTENCE_DOT.finditer(self.sketch)
        words = {self._word_before(dot.start())[0] for dot in dots}
        return {word for word in words if len(word) < 5 and not self._is_uncapitalized}


def word_at(text: str, sketch: str, start: int) -> str:
    found = _WORD.match(sketch, start)
    return unicodedata.normalize("NFC", text[start : found.end() if found else start])


def is_opener(text: str, sketch: str, start: int) -> bool:
    """Whether the word here has its capital only because it opens a sentence."""
    word = word_at(text, sketch, start)
    if not word[:1].isupper() or sketch[start + len(word) : start + len(word) + 1] == ".":
        return False
    return word in OPENERS or f" {word.lower()} " in _around(text, start)


def _around(text: str, at: int) -> str:
    return text[max(at - _NEARBY, 0) : at + _NEARBY]
