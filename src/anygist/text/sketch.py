r"""A text with each character replaced by a sign for its kind: "Dr. Li, 42" is "Aa. Aa, 00".

Patterns over this small alphabet hold for every script, and the standard `re` runs them fast.

    A  capital               .  any stop             (  opening bracket, ¿ and ¡
    a  small letter          ,  comma or semicolon   )  closing bracket
    c  letter without case   :  colon                <  quote that tends to open
    W  Han or kana           -  dash                 >  quote that tends to close
    t  Thai or Lao letter    *  bullet               "  straight quote
    m  mark                  /  part of an address   #  any other symbol
    0  digit                 ^  raised digit         _  space of no width

A space stands for any space, and \n for any line break.
"""

import re
from collections.abc import Callable

import numpy as np
import regex

from anygist.arrays import Ints
from anygist.text.characters import KINDS, LOWER, MARK, STOP, UPPER, WIDE, WORD, CharacterTable

Cuts = dict[int, int]  # from where a unit starts to where the one before it ends

BLANKS = " \n_"
CLOSERS = ' )>"^m'  # what may follow a sentence's stop

_LISTED = {
    character: sign
    for sign, characters in {
        "\n": "\n\v\f\x1c\x1d\x1e\x85\u2028\u2029",
        "_": "\ufeff",
        ".": "។៕༎",
        ",": ",;\u037e،؛、，；､၊፣፤·\u0387՝․",
        ":": ":：፥፦៖",
        "(": "¿¡„‚",
        "<": "“‘«‹「『",
        ">": "”’»›」』",
        '"': "\"'＂",
        "*": "*•◦▪▫■□●○‣⁃►▶➢➤✓✔・#\uf0b7\uf0a7",
        "/": "/\\@=_",
        "^": "⁰¹²³⁴⁵⁶⁷⁸⁹†‡",
        # These signs are settled by their neighbours, in `sketch_of`.
        "\r": "\r",
        "|": "|৷",
        "e": "፡",
    }.items()
    for character in characters
}
_PROPERTY = regex.compile(
    r"(\p{Ps})|(\p{Pe})|(\p{Pd})|(\p{Nd})|(?=\p{L})(?:([\p{Thai}\p{Lao}])|(\p{Georgian}))"
    r"|(?=\p{Ll})(?:(\p{Greek})|(\p{Armenian}))"
)
_PROPERTY_SIGNS = "()-0tcgh"
_KIND_SIGNS = {STOP: ".", WIDE | WORD: "W", UPPER: "A", LOWER: "a", WORD: "c"}


def _sign(character: str) -> str:
    if character in _LISTED:
        return _LISTED[character]
    if character.isspace():
        return " "
    kind = int(KINDS[np.array([ord(character)])][0])
    if kind & MARK:
        return "m"
    if found := _PROPERTY.match(character):
        return _PROPERTY_SIGNS[(found.lastindex or 0) - 1]
    return next((sign for flags, sign in _KIND_SIGNS.items() if kind & flags == flags), "#")


_SIGNS = CharacterTable(lambda character: ord(_sign(character)), np.uint8)
_GREEK_QUESTION = re.compile(r",(?:(?<=g,)|(?<=gm,))(?=[>\")]*+\s)")
_ARMENIAN_STOP = re.compile(r":(?:(?<=h:)|(?<=h.:)|(?<=h..:)|(?=\s++[-<]?\s?Ah))(?!0)")
_ARMENIAN_DOT = re.compile(r"\.(?<=h\.)(?!\.)")
_TYPED_DANDA = re.compile(r"\|(?:(?<=[cm]\|)|(?<=[cm] \|))(?!\S)")


def sketch_of(text: str, codes: Ints) -> str:
    """One sign for each character. Look-alikes that people type for a stop become stops."""
    sketch = _SIGNS[codes].tobytes().decode()
    if "\r" in sketch:
        sketch = sketch.replace("\r\n", "\n_").replace("\r", "\n")
    if "g" in sketch:
        sketch = _GREEK_QUESTION.sub(_retyped(text, ";\u037e", "."), sketch).replace("g", "a")
    if "h" in sketch:
        if "։" in text or "h:" in sketch:  # then a dot is the Armenian colon
            sketch = _ARMENIAN_DOT.sub(_retyped(text, ".", ","), sketch)
        sketch = _ARMENIAN_STOP.sub(".", sketch).replace("h", "a")
    if "e" in sketch:
        sketch = sketch.replace("ee", "..").replace("e", ",")
    if "c" in sketch:
        sketch = sketch.replace("c::", "c..")
    if "|" in sketch:
        sketch = _TYPED_DANDA.sub(".", sketch).replace("|", "#")
    return sketch


def _retyped(text: str, characters: str, sign: str) -> Callable[[re.Match[str]], str]:
    """A replacement that gives the sign only where the text has one of the characters."""
    return lambda found: sign if text[found.start()] in characters else found[0]
