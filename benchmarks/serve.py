"""Latency, load and memory of `anygist serve`, which this starts on 127.0.0.1.

Exits with 1 if a target is missed. The texts are news articles from ../shared.
"""

import asyncio
import json
import re
import subprocess
import sys
import time
from argparse import ArgumentParser
from itertools import cycle, islice
from statistics import median

import aiohttp
import psutil
from inputs import corpus

CLIENTS = 32
BOOK_CHARS = 3_000_000
MOST_SECONDS = 300
MOST_EXTRA_MS = 3
MOST_GROWTH_MB = 2  # the allocator's noise
MOST_SHARE_OF_BOOK = 0.25  # a blocked request would wait for about the whole book


async def timed(session, body=None):
    """The milliseconds that a summary takes, or without a body the health route."""
    start = time.perf_counter()
    asking = session.post("/api/summarize", data=body) if body else session.get("/api/health")
    async with asking as response:
        await response.read()
        response.raise_for_status()
    return (time.perf_counter() - start) * 1000


async def latency(session, articles):
    pairs = [(await timed(session), await timed(session, body)) for body in islice(articles, 500)]
    health, article = map(median, zip(*pairs, strict=True))
    print(f"median: health {health:.2f} ms, article {article:.2f} ms, {article - health:.2f} more")
    return article - health <= MOST_EXTRA_MS


async def load(session, articles, count, server):
    async def errors_in(requests):
        bodies = islice(articles, requests)

        async def client():
            errors = 0
            for body in bodies:
                try:
                    await timed(session, body)
                except aiohttp.ClientError:
                    errors += 1
            return errors

        return sum(await asyncio.gather(*(client() for _ in range(CLIENTS))))

    # Memory is compared after the first fifth, once every thread has met the longest article.
    start, warm_up = time.perf_counter(), count // 5
    errors = await errors_in(warm_up)
    before = server.memory_info().rss / 1e6
    errors += await errors_in(count - warm_up)
    after, rate = server.memory_info().rss / 1e6, count / (time.perf_counter() - start)
    print(f"{count:,} requests from {CLIENTS} clients: {errors} errors, {rate:.0f} a second")
    print(f"memory: {before:.1f} MB after {warm_up:,} requests, {after:.1f} MB at the end")
    return not errors and after - before <= MOST_GROWTH_MB


async def beside_a_book(session, articles, book):
    await timed(session, book)  # starts the worker
    books, waits = [], []
    for _ in range(3):
        running = asyncio.create_task(timed(session, book))
        while not running.done():
            waits.append(await timed(session, next(articles)))
        books.append(running.result())
    print(
        f"beside a book of {BOOK_CHARS:,} characters ({median(books):.0f} ms): {len(waits)} "
        f"articles, median {median(waits):.2f} ms, slowest {max(waits):.0f} ms"
    )
    return max(waits) <= MOST_SHARE_OF_BOOK * median(books)


async def measure(url, server, options):
    texts = corpus("cnndm-en")
    articles = cycle([json.dumps({"text": text, "words": 100}).encode() for text in texts])
    whole = "\n\n".join(texts)
    book = json.dumps({"text": (whole * (BOOK_CHARS // len(whole) + 1))[:BOOK_CHARS]})
    print(f"{len(texts)} articles, median {median(map(len, texts)):,.0f} characters")
    async with asyncio.timeout(MOST_SECONDS), aiohttp.ClientSession(url) as session:
        return {
            "latency": await latency(session, articles),
            "load": await load(session, articles, options.requests, server),
            "book": await beside_a_book(session, articles, aiohttp.StringPayload(book)),
        }


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=10_000)
    options = parser.parse_args()
    command = [sys.executable, "-m", "anygist", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            met = asyncio.run(measure(url, psutil.Process(server.pid), options))
        finally:
            server.terminate()
    missed = [name for name in met if not met[name]]
    return f"missed: {', '.join(missed)}" if missed else 0


if __name__ == "__main__":
    sys.exit(main())
