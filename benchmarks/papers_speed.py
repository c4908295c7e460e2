"""TxLASM and BLMSumm beside lede, the searches on a book, and TxLASM's caseless shapes.

python benchmarks/papers_speed.py [speed] [searches] [caseless]
"""

import argparse
import sys
from functools import partial

from inputs import DATA, corpus
from methods_speed import megabytes, seconds

from anygist import Summarizer, summarize
from anygist.methods.blmsumm import BLMSumm
from anygist.methods.txlasm import TxLASM, keyphrases

METHODS = {"txlasm": TxLASM(), "blmsumm": BLMSumm()}


def english(words):
    """News, and then papers, up to this many words."""
    texts = []
    for text in corpus("cnndm-en") + corpus("pmc-rct-en") + corpus("scisummnet-en"):
        texts.append(text)
        if (words := words - len(text.split())) <= 0:
            break
    return "\n\n".join(texts)


def milliseconds(run, repeats):
    return 1000 * seconds(run, repeats)


def speed():
    import lede

    for words in (600, 10_000, 100_000, 1_000_000):
        text, repeats = english(words), min(200, max(2, 400_000 // words))
        theirs = milliseconds(partial(lede.summarize, text), repeats)
        print(f"{len(text.split()):,} words: lede {theirs:.2f} ms")
        runs = {name: partial(summarize, text, method=one) for name, one in METHODS.items()}
        for name, run in (runs | {"keyphrases": partial(keyphrases, text)}).items():
            ours = milliseconds(run, repeats)
            print(f"  {name:11}{ours:9.2f} ms{theirs / ours:6.1f}x{megabytes(run):7.1f} MB")
    news = corpus("cnndm-en")
    theirs = milliseconds(lambda: list(map(lede.summarize, news)), 3) / len(news)
    print(f"each of {len(news)} news articles: lede {theirs:.2f} ms")
    for name, method in METHODS.items():
        each = Summarizer(method).each
        ours = milliseconds(lambda each=each: list(each(news)), 3) / len(news)
        print(f"  {name:11}{ours:9.2f} ms{theirs / ours:6.1f}x")


def searches():
    book = english(200_000)
    cases = [(english(600), {"words": 100}), (book, {"words": 250})]
    for text, budget in [*cases, (book, {"ratio": 0.5}), (book, {"chars": 500_000})]:
        print(f"{len(text.split()):,} words, {budget}")
        best = None
        for search in ("exact", "annealing", "greedy"):
            run = partial(summarize, text, method=BLMSumm(), search=search, **budget)
            value = sum(sentence.score for sentence in run().sentences)
            best = best or value
            cost = f"{milliseconds(run, 3):9.2f} ms{megabytes(run):7.1f} MB"
            print(f"  {search:11}{cost}{value / best:8.1%} of the optimum")


def caseless():
    sys.path.append(str(DATA.parent))
    from judge import score_corpus

    def system(method, texts, _language, chars):
        sentences = summarize(texts[0], method=method, chars=chars, fit="reach").sentences
        return " ".join(one.text for one in sorted(sentences, key=lambda one: one.rank))

    print("ROUGE-1 / ROUGE-2 F1: caseless shapes, without them, random sentences")
    for name in ("easc-ar", "bnlpc-bn", "nctb-bn", "kyotowiki-ja", "vcsum-zh"):
        path = DATA / "train" / f"{name}.jsonl"
        methods = TxLASM(), TxLASM(caseless=False), "random"
        rows = [score_corpus(path, partial(system, method)) for method in methods]
        print(f"{name:14}", *(f"{one:6.1f} / {two:4.1f}" for one, two in rows))


if __name__ == "__main__":
    tasks = {task.__name__: task for task in (speed, searches, caseless)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", help=f"any of {', '.join(tasks)}; by default, all")
    for task in parser.parse_args().tasks or tasks:
        tasks[task]()
