"""Measure `anygist batch` end to end on news articles: python benchmarks/batch.py [--rows N]"""

import csv
import json
import resource
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import psutil
from inputs import corpus

from anygist import Summarizer

LEDE_ROWS = 10_000  # a loop's rate does not depend on its length


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_bytes: int  # of the command and its workers together


def articles(rows):
    texts = corpus("cnndm-en")
    # The number keeps Parquet from storing a repeated article once.
    return ({"id": n, "text": f"{text} ({n})"} for n, text in enumerate(islice(cycle(texts), rows)))


def write_table(path, rows):
    if path.suffix == ".parquet":
        import pyarrow as pa
        import pyarrow.parquet as pq

        pq.write_table(pa.Table.from_pylist(list(articles(rows))), path)  # as one row group
        return path
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            writer = csv.DictWriter(file, ["id", "text"])
            writer.writeheader()
            writer.writerows(articles(rows))
        else:
            file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in articles(rows))
    return path


def lede_rate(source, rows):
    """Rows a second of the loop that a user would write, not counting its start."""
    from lede import summarize

    started = time.perf_counter()
    with (
        source.open(encoding="utf-8") as lines,
        tempfile.TemporaryFile("w", encoding="utf-8") as out,
    ):
        for row in map(json.loads, islice(lines, rows)):
            row["summary"] = str(summarize(row["text"]))
            out.write(json.dumps(row) + "\n")
    return rows / (time.perf_counter() - started)


def each_rate(rows):
    """Rows a second of CPU for summarizing alone, which bounds a worker's rate."""
    texts = [row["text"] for row in articles(rows)]
    started = time.thread_time()
    count = sum(1 for _ in Summarizer().each(texts))
    return count / (time.thread_time() - started)


def batch(source, *flags):
    out = source.with_stem("out")
    before, started, peak = children_cpu(), time.perf_counter(), 0
    command = [sys.executable, "-m", "anygist", "batch", source, out, *flags]
    run = subprocess.Popen(command, stderr=subprocess.PIPE)
    parent = psutil.Process(run.pid)
    while run.poll() is None:
        with suppress(psutil.Error):
            peak = max(
                peak, sum(process.memory_info().rss for process in [parent, *parent.children()])
            )
        with suppress(subprocess.TimeoutExpired):
            run.wait(0.2)
    seconds = time.perf_counter() - started
    if run.returncode:
        sys.exit(run.stderr.read().decode())
    out.unlink()
    return Run(seconds, children_cpu() - before, peak)


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def on_dask(source, small):
    """On a cluster that is already up and has imported anygist, as a standing one has."""
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        batch(small, "--scheduler", cluster.scheduler_address)
        return batch(source, "--scheduler", cluster.scheduler_address)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--formats", default="jsonl,parquet", help="any of jsonl,csv,parquet")
    options = parser.parse_args()
    rows, sample = options.rows, min(options.rows, LEDE_ROWS)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        lede = lede_rate(write_table(folder / "lede.jsonl", sample), sample)
        print(f"a loop over lede: {lede:,.0f} rows/s")
        print(f"Summarizer.each alone: {each_rate(sample):,.0f} rows/s of CPU")
        for suffix in options.formats.split(","):
            source = write_table(folder / f"large.{suffix}", rows)
            small = write_table(folder / f"small.{suffix}", rows // 10)
            tenth = batch(small, "--workers", "2")
            one, two = batch(source, "--workers", "1"), batch(source, "--workers", "2")
            dask = on_dask(source, small)
            print(
                f"{suffix}, {rows:,} rows",
                f"two workers: {rows / two.seconds:,.0f} rows/s",
                f"with every process's start: {rows / two.cpu_seconds:,.0f} rows/s of CPU",
                f"against lede: {rows / two.seconds / lede:.2f} times (target 8)",
                f"against one worker: {one.seconds / two.seconds:.2f} times (target 1.7)",
                f"peak memory: {two.peak_bytes / 1e6:.0f} MB",
                f"against a tenth the rows: {two.peak_bytes / tenth.peak_bytes:.2f} (limit 1.25)",
                f"Dask against local: {two.seconds / dask.seconds:.0%} (target 80%)",
                sep="\n  ",
            )


if __name__ == "__main__":
    main()
