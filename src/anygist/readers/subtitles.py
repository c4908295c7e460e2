"""SRT and WebVTT: cues are joined into running text, and each keeps its time."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from anygist.errors import InputError
from anygist.readers.blocks import PLACE, Block, assemble, ends_sentence, rejoin
from anygist.text.document import Document

_TIME = r"(?:(\d{1,4}):)?(\d\d?):(\d\d?)(?:[.,:](\d{1,3}))?"
_TIMING = re.compile(rf"(?m)^[ \t]*{_TIME}[ \t]*--?>[ \t]*{_TIME}.*")
_NOT_SPEECH = re.compile(
    r"<rt>[^<]*|</?[a-zA-Z\d][^<>\n]*>|\{\\[^{}\n]*\}|\[[^\[\]\n]{1,60}\]|[♪♫\u200e\u200f\u202a-\u202e]"
)
_NOTE = re.compile(r"\n\n(?:NOTE|STYLE|REGION)\b")
_TURN = re.compile(r"(?:[-–—](?!\d)|>>+)\s*")
_PAUSE = 2.0  # seconds of silence that open a paragraph after a finished sentence
_LONG_PAUSE = 6.0


class _Cue(NamedTuple):
    start: float
    end: float
    lines: list[str]


def parse(text: str) -> Document:
    cues = list(_cues(text.replace("\r\n", "\n").replace("\r", "\n")))
    if not cues and text.strip() and not text.lstrip().startswith("WEBVTT"):
        raise InputError("it has no subtitle times, such as 00:00:01,000 --> 00:00:04,000")
    paragraphs: list[list[str]] = []
    seconds: list[float] = []
    previous = _Cue(0, 0, [])
    for cue in filter(lambda cue: cue.lines, cues):
        pause = cue.start - previous.end
        lines = _fresh(previous.lines, cue.lines) if pause < 0.1 else cue.lines
        for number, line in enumerate(lines):
            turn = _TURN.match(line)
            if not (line := line[turn.end() :] if turn else line):
                continue
            finished = not paragraphs or ends_sentence(paragraphs[-1][-1])
            if (
                not paragraphs
                or turn
                or (not number and pause > (_PAUSE if finished else _LONG_PAUSE))
            ):
                paragraphs.append([])
            if seconds[-1:] != [cue.start]:
                seconds.append(cue.start)
                line = PLACE + line
            paragraphs[-1].append(line)
        previous = cue
    return assemble([Block("paragraph", rejoin(lines)) for lines in paragraphs], seconds=seconds)


def _cues(text: str) -> Iterator[_Cue]:
    parts = _TIMING.split(text)
    for index in range(1, len(parts), 9):
        body, *notes = _NOTE.split(parts[index + 8], maxsplit=1)
        lines = body.strip().split("\n")
        if not notes and index + 9 < len(parts) and _ends_in_label(body, lines):
            lines.pop()
        speech = unescape(_NOT_SPEECH.sub("", "\n".join(lines))).replace("\\N", "\n")
        yield _Cue(
            _seconds(*parts[index : index + 4]),
            _seconds(*parts[index + 4 : index + 8]),
            [" ".join(words) for line in speech.split("\n") if (words := line.split())],
        )


def _ends_in_label(body: str, lines: list[str]) -> bool:
    """Whether the last line before the next times is that cue's number or name."""
    numeric = lines[-1].strip().isdigit()
    apart = len(lines) > 1 and not lines[-2].strip()
    touches_times = body[len(body.rstrip()) :].count("\n") == 1
    return (numeric and apart) or (touches_times and (numeric or apart))


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    return round(
        int(hours or 0) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction or 0}"), 3
    )


def _fresh(shown: list[str], lines: list[str]) -> list[str]:
    """What a cue adds to the last: live captions roll lines upward, or grow word by word."""
    for count in range(min(len(shown), len(lines), 4), 0, -1):
        *whole, last = shown[-count:]
        line = lines[count - 1]
        grown = line.startswith(last + " ") and not ends_sentence(last)
        if lines[: count - 1] == whole and (line == last or grown):
            return [line[len(last) :].strip(), *lines[count:]]
    return lines
