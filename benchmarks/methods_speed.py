"""The graph methods and comparators: speed beside sumy and summa, and cost on long text.

    OPENBLAS_NUM_THREADS=1 python benchmarks/methods_speed.py peers
    OPENBLAS_NUM_THREADS=1 python benchmarks/methods_speed.py long

Times are processor time, from a str to its summary. sumy gets its English stemmer and stop
words, and a pattern for a tokenizer, which is faster than NLTK's and needs no download.
"""

import argparse
import random
import re
import time
import timeit
import tracemalloc
from functools import partial
from importlib import import_module

from inputs import corpus

from anygist import count_words, split_sentences, summarize
from anygist.methods import METHODS, TermMethod

SUMY = {
    "lexrank": ("lex_rank", "LexRankSummarizer"),
    "textrank": ("text_rank", "TextRankSummarizer"),
    "lsa": ("lsa", "LsaSummarizer"),
    "luhn": ("luhn", "LuhnSummarizer"),
    "sumbasic": ("sum_basic", "SumBasicSummarizer"),
    "kl": ("kl", "KLSummarizer"),
}
SENTENCES = 10


class Tokenizer:
    language = "english"
    to_sentences = re.compile(r"(?<=[.!?])\s+(?=[A-Z])").split
    to_words = re.compile(r"[^\W\d_][\w'-]*").findall


def sumy(name, text):
    from sumy.nlp.stemmers import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.utils import get_stop_words

    module, kind = SUMY[name]
    summarizer = getattr(import_module(f"sumy.summarizers.{module}"), kind)(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    return lambda: summarizer(PlaintextParser.from_string(text, Tokenizer()).document, SENTENCES)


def seconds(run, repeat):
    return min(timeit.repeat(run, timer=time.process_time, number=1, repeat=repeat))


def prose(name, words):
    """The opening of a corpus's texts, up to the sentence that reaches this many words."""
    text = "\n\n".join(corpus(name))[: 10 * words]
    for sentence in split_sentences(text):
        words -= count_words(sentence.text)
        if words <= 0:
            return text[: sentence.end]
    return text


def peers():
    from summa.summarizer import summarize as summa

    text = prose("pmc-rct-en", 10_000)
    theirs = {name: seconds(sumy(name, text), 2) for name in SUMY}
    by_summa = seconds(partial(summa, text, words=250), 2)
    print(f"10,000 words, {len(split_sentences(text))} sentences; summa {by_summa * 1000:.0f} ms")
    print(f"{'':20}{'ms':>7}{'sumy ms':>9}{'× sumy':>8}{'× summa':>9}")
    graphs = {"degree": "lexrank", "continuous-lexrank": "lexrank"}
    for name, peer in (graphs | {name: name for name in SUMY}).items():
        ours = seconds(partial(summarize, text, method=name, sentences=SENTENCES), 30)
        row = f"{name:20}{ours * 1000:7.1f}{theirs[peer] * 1000:9.0f}{theirs[peer] / ours:8.0f}"
        print(row + (f"{by_summa / ours:9.0f}" if peer.endswith("rank") else ""))


def long():
    lot = random.Random(0)
    vocabulary = [f"w{number:03}" for number in range(40)]
    texts = {
        "English": prose("pmc-rct-en", 100_000),
        "Chinese": prose("vcsum-zh", 100_000),
        "all alike": "\n\n".join(" ".join(lot.sample(vocabulary, 10)) + "." for _ in range(10_000)),
    }
    print(f"{'100,000 words, 20%':20}" + "".join(f"{name:>18}" for name in texts))
    for name, kind in METHODS.items():
        if issubclass(kind, TermMethod):
            runs = (partial(summarize, text, method=name, ratio=0.2) for text in texts.values())
            costs = (f"{seconds(run, 1):8.2f} s{megabytes(run):5.0f} MB" for run in runs)
            print(f"{name:20}" + "".join(costs), flush=True)


def megabytes(run):
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("task", choices=["peers", "long"])
    {"peers": peers, "long": long}[parser.parse_args().task]()
