"""Cutting a text to a length before it is scored."""

from anygist.text.characters import KINDS, code_points
from anygist.text.words import word_starts


def first_words(text: str, count: int) -> str:
    """The text up to its `count`th word, as a `words` budget counts them."""
    starts = word_starts(KINDS[code_points(text)])
    return text[: starts[count]].rstrip() if count < len(starts) else text


def word_limited(text: str, count: int) -> str:
    """As under ROUGE-1.5.5's -l, for which a line's indent is a word."""
    lines = (f". {line}" if line[:1].isspace() and line.strip() else line for line in _lines(text))
    return first_words("\n".join(lines), count)


def byte_limited(text: str, count: int, *, running: bool = True) -> str:
    """As under ROUGE-1.5.5's -b, for which line breaks are free.

    When it looks for subsequences the script keeps no running total, and so stops only at a line
    that reaches the limit by itself.
    """
    kept = []
    for line in _lines(text):
        data = line.encode(errors="replace")
        kept.append(data[:count].decode(errors="ignore"))
        if len(data) >= count:
            break
        if running:
            count -= len(data)
    return "\n".join(kept)


def _lines(text: str) -> list[str]:
    return text.split("\n")  # splitlines knows more breaks than the script
