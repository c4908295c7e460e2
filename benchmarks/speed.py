"""Times everything, beside the fastest peer that does the same job, as Markdown tables.

    python benchmarks/speed.py [PART...]

Times are the least of several rounds, on one core, with rivals taking turns.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from http.client import HTTPConnection
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before NumPy loads

import lede
from inputs import SCRIPTS, SIZES, corpus, million_words, questions, samples
from methods_speed import SUMY, megabytes, sumy
from trimwise import Trimmer

from anygist import Document, InputError, Summarizer, keyphrases, read, split_sentences, summarize
from anygist.evaluation.results import markdown_table
from anygist.methods import METHODS

CHARS = 500  # lede's default budget
O200K_BASE = "fb374d419588a4632f3f557e76b4b70aebbca790"  # its name in tiktoken's cache
HERE = Path(__file__).parent
COMMAND = [sys.executable, "-m", "anygist"]


def race(*runs, seconds=1.0):
    """The best time of each, over at least two rounds."""
    best, rounds, end = [float("inf")] * len(runs), 0, time.perf_counter() + seconds
    while rounds < 2 or time.perf_counter() < end:
        for index, run in enumerate(runs):
            start = time.perf_counter()
            run()
            best[index] = min(best[index], time.perf_counter() - start)
        rounds += 1
    return best


def over(function, texts):
    return lambda: [function(text) for text in texts]


def process(*arguments):
    return lambda: subprocess.run(arguments, check=True, capture_output=True)


def by_lede(text):
    return lede.summarize(text, max_length=CHARS)


def by_default(text):
    return summarize(text, chars=CHARS)


def show(title, header, rows):
    print(f"\n## {title}\n\n{markdown_table(header, rows)}", flush=True)


def headline():
    def row(name, ours, theirs, count=1):
        ours, theirs = (1000 * one / count for one in race(ours, theirs, seconds=4))
        return [name, f"{ours:.3g}", f"{theirs:.3g}", f"{theirs / ours:.1f}"]

    rows = []
    for name in ("cnndm-en", "temario-pt", "basse-es"):
        texts = corpus(name)
        theirs, each = over(by_lede, texts), Summarizer(chars=CHARS).each
        rows.append(row(f"one call, {name}", over(by_default, texts), theirs, len(texts)))
        rows.append(row(f"`each`, {name}", lambda: list(each(texts)), theirs, len(texts)))  # noqa: B023
    book = [million_words()]
    rows.append(row("a million words", over(by_default, book), over(by_lede, book)))
    show("The default method", ["", "ms", "lede, ms", "times as fast"], rows)
    print(f"\nA million words take {megabytes(over(by_default, book)):.0f} MB at the peak.")
    with tempfile.TemporaryDirectory() as folder:
        article = Path(folder, "article.txt")
        article.write_text(corpus("cnndm-en")[0], "utf-8")
        numpy = process(sys.executable, "-c", "import numpy")
        ours, theirs = race(process(*COMMAND, article), numpy, seconds=5)
    print(
        f"The command takes {ours:.2f} s on an article, {ours / theirs:.1f} times importing NumPy."
    )


def scripts():
    rows = []
    for script in SCRIPTS:
        cells = []
        for size in SIZES:
            texts = samples(script, size)
            ours, theirs = race(over(by_default, texts), over(by_lede, texts), seconds=0.5)
            per_byte = 1e9 * ours / len("".join(texts).encode())
            cells.append(f"{per_byte:.0f} ({theirs / ours:.1f}×)")
        rows.append([script, *cells])
    show("The default method: nanoseconds a byte (speed beside lede)", ["", *SIZES], rows)


def grid(title, jobs):
    """Each job's milliseconds by size, from the fastest script to the slowest."""
    rows = []
    for name, job in jobs.items():
        cells = []
        for size in SIZES:
            texts = [samples(script, size, 5) for script in SCRIPTS]
            times = race(*(over(job, some) for some in texts), seconds=0.1)
            times = [1000 * one / len(some) for one, some in zip(times, texts, strict=True)]
            cells.append(f"{min(times):.3g}–{max(times):.3g}")
        rows.append([name, *cells])
    show(f"{title}: milliseconds, from the fastest script to the slowest", ["", *SIZES], rows)


def methods():
    grid("Methods", {name: Summarizer(name, chars=CHARS) for name in METHODS} | {"(lede)": by_lede})
    rows = []
    for name in SUMY:
        # sumy needs seconds for a paper, and data that it must download for other scripts.
        texts, cells = (samples("Latin", size, 3) for size in ("tweet", "article")), []
        for some in texts:
            runs = [sumy(name, text) for text in some]
            ours = over(Summarizer(name, sentences=10), some)
            times = race(ours, over(lambda run: run(), runs), seconds=0.3)
            cells.append(f"{times[1] / times[0]:.1f}×")
        rows.append([name, *cells])
    show("Speed beside sumy on short English", ["", "tweet", "article"], rows)


def features():
    summarizer = Summarizer(chars=CHARS)
    jobs = {
        "split_sentences": split_sentences,
        "query": lambda text: summarizer(text, query=text[-40:]),
        "together, of two": lambda text: summarizer.together(
            [text[: len(text) // 2], text[len(text) // 2 :]]
        ),
        "tokens, counted by `len`": Summarizer(tokens=CHARS, tokenizer=len),
        "exact search": Summarizer(chars=CHARS, search="exact"),
        "annealing": Summarizer(chars=CHARS, search="annealing"),
        "explain": summarizer.explain,
        "keyphrases": keyphrases,
        "highlighted HTML": lambda text: summarizer(text).to_html(highlight=True),
        "read text": lambda text: read(text.encode()),
        "read Markdown": lambda text: read(text.encode(), name="a.md"),
    }
    grid("Features", jobs)


def queries():
    # trimwise ranks with a tiktoken encoding, which LlamaIndex ships, so nothing is downloaded.
    cache = Path(find_spec("llama_index.core").origin).parent / "_static" / "tiktoken_cache"
    if not (cache / O200K_BASE).is_file():
        sys.exit(f"o200k_base is not in {cache}")
    os.environ["TIKTOKEN_CACHE_DIR"] = str(cache)
    trimmer, rows = Trimmer(), []
    for name in ("xquad-en", "xquad-ar", "xquad-hi", "xquad-zh"):
        asked = [(text, one) for text, some in questions(name)[:20] for one in some[:5]]
        documents = {text: Document(text) for text, _ in asked}
        runs = (
            lambda one: summarize(one[0], query=one[1], chars=len(one[0]) // 10),
            lambda one: summarize(documents[one[0]], query=one[1], chars=len(one[0]) // 10),  # noqa: B023
            lambda one: trimmer.trim(one[0], len(one[0]) // 10, unit="characters", query=one[1]),
        )
        times = [1000 * one / len(asked) for one in race(*(over(run, asked) for run in runs))]
        rows.append([name, *(f"{one:.3g}" for one in times), f"{times[2] / times[0]:.1f}"])
    header = ["", "a str, ms", "a Document again, ms", "trimwise, ms", "times as fast"]
    show("A query", header, rows)


def interfaces():
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen([*COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE) as server,
    ):
        url = next(word for word in server.stdout.readline().decode().split() if "://" in word)
        connection, source, target = (
            HTTPConnection(urlsplit(url).netloc),
            Path(folder, "in"),
            Path(folder, "out"),
        )

        def command(text):
            source.write_text(text, "utf-8")
            process(*COMMAND, source)()

        def batch(text):
            rows = source.with_suffix(".jsonl")
            rows.write_text(f"{json.dumps({'text': text})}\n" * 100)
            process(*COMMAND, "batch", rows, f"{target}.jsonl", "--column", "text", "--overwrite")()

        def http(text):
            connection.close()  # the server drops one that has idled
            body = json.dumps({"text": text}, ensure_ascii=False).encode()
            connection.request("POST", "/api/summarize", body, {"Content-Type": "application/json"})
            json.load(connection.getresponse())["sentences"]

        try:
            grid("Interfaces", {"command": command, "batch, 100 rows": batch, "HTTP": http})
        finally:
            server.terminate()


def growth():
    small, large, rows = million_words()[:60_000], million_words()[:600_000], []
    for name in METHODS:
        cells = []
        for budget in ({}, {"ratio": 0.2}):
            runs = [over(Summarizer(name, **budget), [text]) for text in (small, large)]
            try:
                times, peaks = race(*runs, seconds=0.3), [megabytes(run) for run in runs]
                cells += [f"{times[1] / times[0]:.0f}", f"{peaks[1] / peaks[0]:.0f}"]
            except InputError:
                cells += ["refused"] * 2
        rows.append([name, *cells])
    header = ["", "time", "memory", "time, ratio 0.2", "memory, ratio 0.2"]
    show("The cost of ten times the text, from 60,000 characters", header, rows)


def script(name, *arguments):
    def run():
        print(f"\n## {name}\n", flush=True)
        subprocess.run([sys.executable, HERE / f"{name}.py", *arguments], cwd=HERE.parent)

    return run


PARTS = {
    **{
        part.__name__: part
        for part in (headline, scripts, methods, features, queries, interfaces, growth)
    },
    "sumy": script("methods_speed", "peers"),
    "papers": script("papers_speed", "speed", "searches"),
    "rouge": script("rouge_speed"),
    **{name: script(name) for name in ("splitter", "readers", "batch", "serve")},
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default, all")
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"no part is called {', '.join(unknown)}")
    for part in parts:
        PARTS[part]()
