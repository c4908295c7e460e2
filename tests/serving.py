"""A real `anygist serve` on a free loopback port."""

import re
import subprocess
import sys
from contextlib import contextmanager

ARTICLE = (
    "The dam above the town held during the worst storm in forty years. "
    "Engineers had raised the dam by two metres last spring. "
    "A baker said that she slept through the storm.\n\n"
    "The repair cost nine million pounds, which the county paid. "
    "Two roads stayed closed until Tuesday. "
    "The town will inspect the dam again in May."
)


def book(sentences):
    lines = (
        f"Traveller {n} reached village {n * 7 % 991} on day {n % 365}." for n in range(sentences)
    )
    return "".join(line + ("\n\n" if n % 6 == 5 else " ") for n, line in enumerate(lines))


@contextmanager
def serving(*options, **popen):
    """The server's address."""
    command = [sys.executable, "-P", "-m", "anygist", "serve", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **popen) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
