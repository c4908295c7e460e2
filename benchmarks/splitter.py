"""Time the sentence splitter on ordinary texts, and look for inputs that make it slow.

python benchmarks/splitter.py [--data ../shared/data] [--repeats]
"""

import argparse
import itertools
import json
import re
import textwrap
import time
import timeit
from pathlib import Path

from anygist.text.characters import code_points
from anygist.text.sentences import find_sentences

ARTICLE = 3400
CORPORA = {
    "English": "test/cnndm-en",
    "French": "train/orangesum-fr",
    "Polish": "train/psc-pl",
    "English papers": "train/pmc-rct-en",
    "Arabic": "test/xlsum-ar",
    "Bengali": "train/bnlpc-bn",
    "Chinese": "test/xlsum-zh",
}
ATOMS = [*'.!。,"”([ \n\ufeff\u0301中กA1-', "a", "Dr. ", ". ", "word ", "\r\n"]


def seconds(texts, rounds=7):
    """Processor time for one of the texts, at best."""
    inputs = [(text, code_points(text)) for text in texts]
    times = timeit.repeat(
        lambda: [find_sentences(*each) for each in inputs],
        timer=time.process_time,
        number=1,
        repeat=rounds,
    )
    return min(times) / len(texts)


def articles(path):
    with path.open(encoding="utf-8") as lines:
        text = "\n\n".join(json.loads(line)["text"] for line in lines)
    return [text[start : start + ARTICLE] for start in range(0, 40 * ARTICLE, ARTICLE)]


def wrapped(text):
    return "\n\n".join(textwrap.fill(paragraph, 72) for paragraph in text.split("\n\n"))


def ordinary(data):
    cases = {name: articles(data / f"{path}.jsonl") for name, path in CORPORA.items()}
    english = cases["English"]
    cases["Polish, by the line"] = [text.replace("\n\n", "\n") for text in cases["Polish"]]
    cases["English, wrapped"] = [wrapped(text) for text in english]
    cases["Arabic, wrapped"] = [wrapped(text) for text in cases["Arabic"]]
    cases["English, no stops"] = [" ".join(re.findall(r"\w+", t.lower())) for t in english]
    cases["English tweet"] = [text[:140] for text in english]
    cases["English book"] = ["\n\n".join(english * 48)]
    print(f"{'':20}{'characters':>12}{'µs':>10}{'ns a byte':>11}")
    for name, texts in cases.items():
        took = seconds(texts)
        size = sum(len(text.encode()) for text in texts) / len(texts)
        print(f"{name:20}{len(texts[0]):12,}{took * 1e6:10.1f}{took * 1e9 / size:11.1f}")


def repeats():
    """Repeat every pair of atoms. In linear time, ten times the text takes ten times as long."""
    rows = []
    for pair in itertools.combinations_with_replacement(ATOMS, 2):
        unit = "".join(pair)
        small, large = (
            seconds([f"A b\nc.{unit * (size // len(unit))}d\nE"], rounds=2)
            for size in (2_000, 20_000)
        )
        rows.append((large / small, large / 20_000 * 1e9, unit))
    for title, column in (("worst growth", 0), ("slowest", 1)):
        growth, cost, unit = max(rows, key=lambda row: row[column])
        print(f"{title}: {unit!r} takes {growth:.0f} times as long, {cost:.0f} ns a character")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--repeats", action="store_true", help="time pathological inputs")
    options = parser.parse_args()
    repeats() if options.repeats else ordinary(options.data)
