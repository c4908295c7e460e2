"""Writing to a terminal that must not obey what a text says."""

import re
import sys

# Control characters but tab and line feed, and the overrides that reorder what follows them.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202d\u202e]")


def printable(text: str) -> str:
    return _CONTROLS.sub(lambda control: " " if control[0].isspace() else "", text)


def complain(message: str) -> None:
    print(f"anygist: {printable(message)}", file=sys.stderr)
