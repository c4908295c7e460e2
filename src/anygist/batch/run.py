"""From a table in a file, or a folder of documents, to a table with summaries."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from dataclasses import replace
from functools import partial
from itertools import islice, starmap
from pathlib import Path

from anygist.batch.cluster import Cluster
from anygist.batch.columns import Added
from anygist.batch.fingerprint import digest, file_digest, settings_of
from anygist.batch.outcomes import MAX_INPUT_CHARS, RowSummarizer
from anygist.batch.progress import Progress, Tally
from anygist.batch.tables import open_table, writer_class
from anygist.batch.tables.base import Table, gathered, part_sizes
from anygist.batch.work import Job, Part
from anygist.errors import InputError
from anygist.methods import resolve
from anygist.methods.checks import check_count
from anygist.methods.coverage.model import SHIPPED
from anygist.parallel import Pool, Processes
from anygist.summarizer import Summarizer


def summarize_file(
    source: str | os.PathLike[str],
    out: str | os.PathLike[str],
    summarizer: Summarizer | None = None,
    *,
    column: str = "text",
    query_column: str | None = None,
    into: str | None = None,
    max_input_chars: int = MAX_INPUT_CHARS,
    workers: int | None = None,
    scheduler: str | None = None,
    resume: bool = False,
    overwrite: bool = False,
    report: Callable[[Tally], object] = lambda tally: None,
) -> Tally:
    """What `anygist batch` does. `report` is called at the start and after each saved part."""
    source, out = Path(source).absolute(), Path(out).absolute()
    writing = writer_class(out)
    _check_paths(source, out)
    summarize = RowSummarizer(summarizer or Summarizer(), max_input_chars)
    progress = Progress(out.resolve(), resume=resume, overwrite=overwrite)
    with progress.claimed(), _pool(workers, scheduler) as pool:
        if isinstance(pool, Cluster):
            pool.check_workers(source, progress.scratch)
        table = open_table(source, column, query_column, every_column=writing.fixed_columns)
        writer = writing(table, Added.beside(table.columns, into), out)
        job = Job(summarize, table.column, table.query_column, writer, progress.scratch)
        progress.begin(_fingerprint(job, table), writer.head)
        if not progress.published:
            try:
                lengths = _logged(job, table, pool, progress, report)
                result = writer.assemble(progress.log, lengths, progress.scratch)
                table.check_unchanged()
                progress.publish(result)
            except (OSError, CancelledError) as error:
                raise OSError(
                    f"stopped after {progress.tally.rows:,} rows: {str(error).rstrip('.')}. "
                    "Once that is put right, run the same command with --resume"
                ) from error
        progress.discard()
    return replace(progress.tally, share=1.0, columns=tuple(writer.added))


def _logged(
    job: Job, table: Table, pool: Pool, progress: Progress, report: Callable[[Tally], object]
) -> Iterator[int]:
    """Do the parts that remain, giving the log's length at the start and after each."""
    groups = gathered(((piece, piece.size) for piece in table.pieces()), part_sizes())
    parts = islice(starmap(Part, enumerate(groups)), progress.parts, None)
    report(progress.tally)
    yield progress.length
    for path, tally in pool.map(job, parts, partial(job.recover, pool)):
        progress.add(path, tally)
        report(progress.tally)
        yield progress.length


def _pool(workers: int | None, scheduler: str | None) -> Pool:
    if scheduler is not None:
        if workers is not None:
            raise InputError("give workers or a scheduler, not both")
        return Cluster(scheduler)
    if workers is None:
        from loky import cpu_count

        return Processes(cpu_count())
    check_count("workers", workers, 1)
    # Even one worker is a process of its own, so that no row can kill the run.
    return Processes(workers)


def _check_paths(source: Path, out: Path) -> None:
    if not source.exists():
        raise InputError(f"there is no file or folder {source}")
    if not (source.is_file() or source.is_dir()):
        raise InputError(
            f"{source} is a pipe or device; save it as a file, which workers can share"
        )
    if not out.parent.is_dir():
        raise InputError(f"there is no folder {out.parent}")
    if out.exists() and out.samefile(source):
        raise InputError(f"{out} is the input; write to another file")
    if out.exists() and not out.is_file():
        raise InputError(f"{out} is not a regular file; write to another")


def _fingerprint(job: Job, table: Table) -> dict[str, str]:
    from importlib.metadata import version

    summarizer = job.summarize.summarizer
    settings = settings_of(summarizer) | {
        "method": resolve(summarizer.method),
        "column": job.column,
        "query_column": job.query_column,
        "into": job.writer.added,
        "max_input_chars": job.summarize.max_input_chars,
    }
    return {
        "the input": table.digest(),
        "anygist's version": version("anygist"),
        "anygist's weights": file_digest(SHIPPED),
        **{f"--{name.replace('_', '-')}": digest(value) for name, value in settings.items()},
    }
