"""Which hyphens at line ends belong to the word. The document's own spelling decides."""

import re
from collections.abc import Sequence
from itertools import pairwise

from anygist.lazy import lazy
from anygist.readers.blocks import MARKS, rejoin

_HYPHENS = "-\u2010\xad"
_DASHES = tuple(_HYPHENS + "–—/־")
_WORD = re.compile(r"[^\W_]*")
_PUNCTUATION = ".,;:!?()[]\"'“”‘’«»"
# Pronouns that Portuguese hangs on a verb, after the endings that take them.
_ENCLITIC = re.compile(
    r".*[áêéíô]-l[oa]s?|.*[áêô]-se|.{3,}(?:ou|eu|iu|ei|am|em|ar|er|ir|ndo)-(?:se|lhes?)"
)


class Spelling:
    """The words of a document, given as its lines."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines

    @lazy
    def _words(self) -> set[str]:
        """Whole words, without the halves of those that a line end breaks."""
        text = "\n".join(self._lines).lower()
        for hyphen in _HYPHENS:
            text = text.replace(f"{hyphen}\n", "\0")
        return {word.strip(_PUNCTUATION) for word in set(text.split())}

    @lazy
    def _compound_parts(self) -> tuple[set[str], set[str]]:
        pairs = [pair for word in self._words if "-" in word for pair in pairwise(word.split("-"))]
        return {head for head, _ in pairs}, {tail for _, tail in pairs}

    @lazy
    def _hyphenates(self) -> bool:
        """Whether the typesetter broke words at all. Word processors mostly do not."""
        broken = [word.replace("\0", "") for word in self._words if "\0" in word]
        return len(broken) > 0.04 * len(self._lines) or not self._words.isdisjoint(broken)

    def _keeps_hyphen(self, head: str, tail: str) -> bool:
        if not (head[-1:].isalpha() and tail[:1].isalpha()) or "\u0590" <= tail < "\u0900":
            return True
        capital = tail[0].isupper() != head.isupper()
        head, tail, words = head.lower(), tail.lower(), self._words
        if head + tail in words:
            return False
        if capital or f"{head}-{tail}" in words or not self._hyphenates:
            return True
        heads, tails = self._compound_parts
        if min(len(head), len(tail)) < 3 or tail not in words:
            return bool(_ENCLITIC.fullmatch(f"{head}-{tail}")) or (tail in tails and head in words)
        return len(head) > 3 and (head in heads or (len(tail) > 3 and head in words))

    def join(self, lines: list[str]) -> str:
        """A paragraph's lines as one, with broken words mended."""
        wrapped: list[str] = []
        glued: list[str] = []
        for line, following in pairwise([*lines, ""]):
            bare = line.rstrip(MARKS)
            if not following or not bare.endswith(_DASHES) or bare[-2:-1].isspace():
                wrapped.append("".join([*glued, line]))
                glued = []
                continue
            if bare[-1] in _HYPHENS:
                head = _first_word(bare[-2:-40:-1].lstrip(MARKS))[::-1]
                rest = following.lstrip(MARKS)
                # Portuguese and Polish repeat a true hyphen on the next line.
                if rest[:1] == "-" or not self._keeps_hyphen(head, _first_word(rest)):
                    line = bare[:-1] + line[len(bare) :]
            glued.append(line)
        return rejoin(wrapped)


def _first_word(text: str) -> str:
    word = _WORD.match(text)
    return word[0] if word else ""
