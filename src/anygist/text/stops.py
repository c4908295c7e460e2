"""Which stops end a sentence."""

import re
from functools import lru_cache

from anygist.lazy import lazy
from anygist.text import usage
from anygist.text.abbreviations import AFTER_ORDINALS, BEFORE_ORDINALS, OPENERS, Word, last_word
from anygist.text.sketch import Cuts

_SPEAKER = r"(?:[Aacm.]{1,20}+[ \n]_?){1,2}[acm]{2,20}+[.,]|[Wm]{2,7}+\."  # Ann Lee asked.
# Most stops are settled by this pattern alone, and most others by the word before them.
_CANDIDATE = re.compile(
    rf"""
    \. (?:
        (?: (?<=aaaaa\.) (?<!Aaaaaa\.) (?: [>"] (?![ \n](?:{_SPEAKER})) )? (?=[ \n]["<]?A)
          | (?<=W\.) (?=[ ]?[W0A])
          | (?<=cccc\.) (?=[ ]"?c)
        ) (?P<sure> [ \n]? )
    |   (?<=[aAcm0]\.) (?: (?<=aa\.) [>"] (?![ \n](?:{_SPEAKER})) )?
        (?P<likely> [ \n] ) (?=["<]?[Ac])
    |   (?! [>"]?\n_?\n ) (?! (?<=[aA0]\.)a | (?<=0\.)0 )  # not a paragraph's end, nor in a word
        (?! (?<=[ ]A\.)A\. | (?<=\.A\.)[ ]a )  # nor in "U.S. forces"
        (?<!\.\.) (?<!\.[ \n]\.) (?<!\.[ \n]_\.)  # the first of a run
    )
    """,
    re.VERBOSE,
)
_SURE, _LIKELY = _CANDIDATE.groupindex["sure"], _CANDIDATE.groupindex["likely"]
_STOP = re.compile(
    r"""
    \.  (?P<run> (?: \.++ | [ \n]_?\.(?![Aa0]) )*+ )  # more stops: ?! and . . .
        (?P<closers> (?: [)>m] | [<"]++(?![AacWt0(]) | [ \n]_?(?:[>)]|"")(?![AacWt0]) )*+ )
        (?: [\^m]  # footnote marks: ², 12, [3] and [citation needed]
          | (?<![0 ]\.) 0{1,3} (?:[-,]0{1,3}){0,9} (?=[ \n]_?A)
          | [ ]? \( 0{1,3} (?:[-,][ ]?0{1,3}){0,9} \) (?![ ]a)
          | \( a[a0m ]{0,24}+ \)
        )*+ (?<! \^(?=[Aac0]) )
        (?P<gap> [ \n_]*+ )
        (?= (?:,,)? [-(<>"*\#m \n_]{0,8}+ (?P<next>.?) )  # the next letter
    """,
    re.VERBOSE,
)
_DOTS = ".．﹒"
_WEAK = "!?;:\u037e"  # these also stand inside sentences and addresses
_SHORTENED = re.compile(r"A[Aa]{0,2}\.")  # the next word is cut short too: v. Chr.
_LETTERED = re.compile(r"A[0.,)]|AA{1,3}[.,)]")  # Fig. S1, vol. II, a. C.
_CODE = re.compile(r"(?:A{1,8}+[-/]?){1,3}0")  # No. FAA-2020
_UNIT = re.compile(r"0[ \n]_?(?:a{1,3}|#A)$|0#[ ]?A$|a\. [Aa]$")  # 12 km, 2 °C, a. C
_PHRASE = 24  # characters; fewer are hardly a sentence
_ADDRESS = re.compile(r"/|\.[Aa]|[aA]\(|am?A")  # signs of a link, a file or code
_ENDS_ADDRESS = re.compile(rf"[^ \n]{{0,30}}?(?:{_ADDRESS.pattern})")
_IS_SPEAKER = re.compile(_SPEAKER).match
# Japanese and Korean tie a quote to its sentence with these.
_QUOTATIVES = ("と", "って", "など", "の", "を", "라고", "이라고", "고 ", "하고 ", "며 ")
_THAI_INITIALS = re.compile(r"(?:[ก-ฮກ-ຮ]{2}|(?:^|[\s.]).{1,3})$")


class Stops:
    """The stops of one text. A doubt is settled by how the text uses the same words elsewhere."""

    def __init__(self, text: str, sketch: str, cuts: Cuts) -> None:
        self.text = text
        self.sketch = sketch
        self.cuts = cuts
        self.learned: set[str] = set()

    def cut(self) -> None:
        """Add a cut after each stop that ends a sentence."""
        text, sketch, cuts = self.text, self.sketch, self.cuts
        likely = []  # cuts that a word's later uses may yet undo
        for candidate in _CANDIDATE.finditer(sketch):
            if (rule := candidate.lastindex) == _SURE:
                end, start = candidate.span(_SURE)
                cuts[start] = end
                continue
            if rule == _LIKELY:
                end, start = candidate.span(_LIKELY)
                if start in cuts:
                    continue
                at = candidate.start() + 1
                token = text[at - usage.TOKEN if at > usage.TOKEN else 0 : at]
                if _is_plain(token.rsplit(None, 1)[-1]):
                    cuts[start] = end
                    likely.append(start)
                    continue
            if (stop := _STOP.match(sketch, candidate.start())) and stop["next"]:
                end, start = stop.span("gap")
                if start not in cuts and self._ends(stop):
                    cuts[start] = end
        if self.learned and not self._is_uncapitalized:
            self._rejoin(likely)

    def _rejoin(self, starts: list[int]) -> None:
        """Take back the cuts after words that turned out to be abbreviations."""
        for start in starts:
            word = usage.word_before(self.text, start - 2)[0]
            dotted = word in self.learned and self.text[start - 2] == "."
            if dotted and not usage.is_opener(self.text, self.sketch, start):
                del self.cuts[start]

    def _ends(self, stop: re.Match[str]) -> bool:
        at = stop.start()
        mark = self.text[at]
        run, closers, gap, following = stop.group("run", "closers", "gap", "next")
        if following in "a," and mark == "." and not (run or closers):
            word, kind = usage.word_before(self.text, at)
            if len(word) < 5 and kind in (Word.PLAIN, Word.NAME) and word.isalpha():
                self.learned.add(word)
        if following in ",.:)" or (closers and self._is_inset(stop)):
            return False
        if run:
            mark = self.text[at : stop.end("run")].strip(". \xa0\r\n")[-1:] or "…"
        if mark in _DOTS:
            return self._dot_ends(stop, following) if gap else self._glued_dot_ends(stop)
        if mark == "…":
            return following == "A" and bool(gap) and self._next_word(stop) != "I"
        if mark not in _WEAK:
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
        if self.sketch.startswith("c", start) and "\n" not in stop["gap"]:
            return True  # no capital can say otherwise, and the speaker mostly follows
        return bool(_IS_SPEAKER(self.sketch, start)) and self._next_word(stop) not in OPENERS

    def _dot_ends(self, stop: re.Match[str], following: str) -> bool:
        at = stop.start()
        if following == "a" and (stop["closers"] or not self._is_uncapitalized):
            return False
        if self.sketch[at - 1] == "t":
            return not _THAI_INITIALS.search(self.text[max(at - 4, 0) : at])
        word, kind = usage.word_before(self.text, at)
        if kind is not Word.TITLE and self.sketch[at - 1] == " " and not word.isupper():
            return True  # tokenized text; an abbreviation would have kept its dot
        if kind is Word.PLAIN:
            if word not in self.learned or self._is_uncapitalized:
                return True
        elif stop["closers"] and following == "A" and stop["closers"] != ")":
            return True
        elif kind is Word.NUMBER:
            return not self._is_ordinal(stop, word)
        elif kind is Word.NAME and not (
            word in self.learned or usage.is_always_dotted(self.text, word, at)
        ):
            return True
        return self._abbreviation_ends(stop, word, kind)

    def _abbreviation_ends(self, stop: re.Match[str], word: str, kind: Word) -> bool:
        following = stop["next"]
        at = stop.start() - len(word)
        if kind is Word.TITLE or following == "0" or (len(word) == 1 and self._opens_item(at)):
            return False
        if kind is Word.LABEL:
            names = word[0].isupper() and not self._opens_item(at)
            coded = names and _CODE.match(self.sketch, stop.end())
            return not (coded or _LETTERED.match(self.sketch, stop.end()))
        if following != "A" or _SHORTENED.match(self.sketch, stop.end()):
            return False
        before = self.sketch[max(at - 2 * _PHRASE, 0) : stop.start()].replace("m", "")
        if kind is Word.FINAL or (_UNIT.search(before) and not _is_leading_phrase(before)):
            return self.sketch[stop.end()] != "("
        return usage.is_opener(self.text, self.sketch, stop.start("next"))

    def _glued_dot_ends(self, stop: re.Match[str]) -> bool:
        at, start = stop.start(), stop.end()
        before, following = self.sketch[at - 1 : at], self.sketch[start]
        if stop["next"] == "W":
            return before in "Wm)>" and at > 0
        if stop["next"] not in "Ac" or following in "-#":
            return False
        word, kind = usage.word_before(self.text, at)
        after = self._next_word(stop)
        if following == "A" and after.isupper() and (len(after) > 1 or word.isupper()):
            return False  # ASP.NET, report.PDF
        whole = kind is Word.PLAIN and before != " " and len(after) > 2 * (following == "c")
        return whole and self._is_prose(stop)

    def _is_prose(self, stop: re.Match[str]) -> bool:
        """Whether a stop with no space after it is outside any address or code."""
        at, start = stop.start(), stop.end()
        sketch = self.sketch
        first = max(at - 60, 0)
        first = max(first, sketch.rfind(" ", first, at), sketch.rfind("\n", first, at))
        return not (_ADDRESS.search(sketch, first, at) or _ENDS_ADDRESS.match(sketch, start))

    def _is_ordinal(self, stop: re.Match[str], number: str) -> bool:
        at = stop.start() - len(number)
        if self._opens_item(at) or self.sketch.startswith(("0.", "00.", "0000"), stop.end()):
            return True
        after = self._next_word(stop)
        before = usage.word_before(self.text, at)[0].lower()
        return after in AFTER_ORDINALS or (before in BEFORE_ORDINALS and after not in OPENERS)

    def _opens_item(self, at: int) -> bool:
        """Whether a sentence or a list's item could start here."""
        before = self.sketch[max(at - 8, 0) : at]
        if at in self.cuts or (at <= 8 and not before.strip(" \n_*-")):
            return True
        return (at - 2 in self.cuts and before.endswith(("* ", "- "))) or before.endswith(": ")

    def _next_word(self, stop: re.Match[str]) -> str:
        return usage.word_at(self.text, self.sketch, stop.start("next"))

    @lazy
    def _is_uncapitalized(self) -> bool:
        return usage.is_uncapitalized(self.sketch)


@lru_cache(maxsize=4096)
def _is_plain(token: str) -> bool:
    """Whether a word and its stop, taken alone, show no sign of an abbreviation or ellipsis."""
    if token[-1] in _DOTS:
        return last_word(token[:-1])[1] is Word.PLAIN
    return token[-1] != "…"


def _is_leading_phrase(before: str) -> bool:
    """Whether a sentence has only just begun, as at the dot of "W 1492 r. Kolumb"."""
    return len(before) < _PHRASE or bool(usage.CAPITALIZED.search(before[-_PHRASE:]))
