"""`anygist batch IN OUT`"""

import logging
import sys
import time
from argparse import ArgumentParser
from contextlib import closing
from typing import Any

from anygist.batch import Tally, summarize_file
from anygist.batch.outcomes import MAX_INPUT_CHARS
from anygist.cli.console import complain
from anygist.cli.options import add_summarizer_options, summarizer_from

_LOG_SECONDS = 30


def main(arguments: list[str]) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    summarizer = summarizer_from(options, parser)
    # Dask logs a traceback for a lost scheduler, which we report ourselves.
    logging.getLogger("distributed.client").disabled = True
    started = time.monotonic()
    try:
        with closing(_Bar()) as bar:
            tally = summarize_file(
                options.source,
                options.out,
                summarizer,
                column=options.column,
                query_column=options.query_column,
                into=options.into,
                max_input_chars=options.max_input_chars,
                workers=options.workers,
                scheduler=options.scheduler,
                resume=options.resume,
                overwrite=options.overwrite,
                report=bar.show,
            )
    except KeyboardInterrupt:
        complain("stopped; to go on, run the same command with --resume")
        raise
    if tally.errors:
        complain(f"the first error is in row {tally.first_error_row:,}: {tally.first_error}")
    complain(
        f"wrote {_counted(tally)} to {options.out} in {time.monotonic() - started:.1f} s; "
        f"added {', '.join(tally.columns)}"
    )
    return 0


class _Bar:
    """Progress from where the run starts or resumes. A log file gets it only now and then."""

    _bar: Any = None

    def show(self, tally: Tally) -> None:
        from tqdm import tqdm

        if self._bar is None:
            pause = 0.2 if sys.stderr.isatty() else _LOG_SECONDS
            form = "{percentage:3.0f}%|{bar}| {desc} [{elapsed}<{remaining}]"
            self._bar = tqdm(
                total=1,
                initial=tally.share,
                bar_format=form,
                mininterval=pause,
                delay=pause,
                leave=False,
                miniters=0,
            )
        self._bar.set_description_str(_counted(tally), refresh=False)
        self._bar.update(tally.share - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def _counted(tally: Tally) -> str:
    rows, errors = tally.rows, tally.errors
    return f"{rows:,} row{'s' * (rows != 1)} ({errors:,} error{'s' * (errors != 1)})"


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="anygist batch",
        description="Copy a table, adding each row's summary, its offsets and any error.",
    )
    add = parser.add_argument
    add("source", metavar="IN", help="a .jsonl, .csv or .parquet file, or a folder of documents")
    add("out", metavar="OUT", help="a .jsonl, .csv or .parquet file")
    add("--column", default="text", metavar="NAME", help="the column of texts (default: text)")
    add("--query-column", metavar="NAME", help="a column with each row's query")
    add("--into", metavar="NAME", help="add NAME, NAME_offsets and NAME_error (default: summary)")
    add(
        "--max-input-chars",
        type=int,
        default=MAX_INPUT_CHARS,
        metavar="N",
        help=f"a longer text gets an error (default: {MAX_INPUT_CHARS:,})",
    )
    add("--resume", action="store_true", help="go on with a run that was stopped")
    add("--overwrite", action="store_true", help="replace OUT once the new one is complete")
    where = parser.add_mutually_exclusive_group().add_argument
    where("--workers", type=int, metavar="N", help="processes to use (default: one per core)")
    where("--scheduler", metavar="ADDRESS", help="run on a Dask cluster that shares IN and OUT")
    add_summarizer_options(parser)
    return parser
