"""Writing to a terminal that must not obey what a text says."""

import re
import sys

# Colour codes, control characters but tab and line feed, and overrides of the text's direction.
_CONTROLS = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202d\u202e]")


def printable(text: str) -> str:
    lines = text.replace("\r\n", "\n").replace("\r", "\n")
    return _CONTROLS.sub(lambda control: " " if control[0].isspace() else "", lines)


def complain(message: str) -> None:
    print(f"anygist: {printable(message)}", file=sys.stderr)
