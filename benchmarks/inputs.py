"""Texts of four sizes in four scripts, from corpora that no constant was fitted on."""

import json
from functools import cache
from pathlib import Path

from anygist import split_sentences

DATA = Path(__file__).parents[2] / "shared" / "data"
SIZES = {"tweet": 280, "article": 4_000, "paper": 40_000, "book": 400_000}  # bytes of UTF-8
SCRIPTS = {
    "Latin": "cnndm-en",
    "Arabic": "xlsum-ar",
    "Devanagari": "xquad-hi",
    "Chinese": "xlsum-zh",
}


@cache
def corpus(name):
    if name.startswith("xquad"):
        return [text for text, _ in questions(name)]
    (path,) = DATA.glob(f"t*/{name}.jsonl")
    return [json.loads(line)["text"] for line in path.read_bytes().splitlines()]


def questions(name):
    """Each article with the questions on it."""
    articles = json.loads((DATA / "queries" / f"{name}.json").read_bytes())["data"]
    return [
        (
            "\n\n".join(part["context"] for part in article["paragraphs"]),
            [one["question"] for part in article["paragraphs"] for one in part["qas"]],
        )
        for article in articles
    ]


@cache
def samples(script, size, most=20):
    """Different texts of about this size, each ending with a sentence."""
    whole = "\n\n".join(corpus(SCRIPTS[script]))
    chars = SIZES[size] * len(whole) // len(whole.encode())
    texts, start = [], 0
    for sentence in split_sentences(whole):
        if sentence.end - start >= chars:
            texts.append(whole[start : sentence.end].strip())
            start = sentence.end
    return texts[:most]


def million_words():
    """The test corpora are too small for this one."""
    papers = "\n\n".join(corpus("pmc-rct-en"))
    return papers[: len(papers) - len(papers.split(None, 1_000_000)[-1])]
