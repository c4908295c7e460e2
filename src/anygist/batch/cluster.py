"""Dask: a cluster as a pool of workers, and summaries for a DataFrame."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from time import monotonic
from typing import Any

from anygist.batch.arrow import strings, summarize_batch
from anygist.batch.columns import Added, find_column
from anygist.batch.tables.base import as_text
from anygist.errors import InputError, needs_extra
from anygist.parallel import Pool, Result
from anygist.summarizer import Summarizer

_RECOUNT_SECONDS = 5
_PATIENCE_SECONDS = 20


class Cluster(Pool):
    """The workers of a running Dask scheduler."""

    def __init__(self, address: str) -> None:
        with needs_extra("dask"):
            import distributed
        self.died = distributed.KilledWorker
        self._closed = distributed.client.ClosedClientError
        connect: Any = distributed.Client
        try:
            # A client that is given a malformed address hangs on its way out.
            distributed.comm.addressing.get_address_host(address)
            self._client = connect(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self._size, self._recount_at = 1, 0.0

    @property
    def size(self) -> int:
        if monotonic() >= self._recount_at:  # workers come and go
            self._size = max(1, sum(self._client.nthreads().values()))
            self._recount_at = monotonic() + _RECOUNT_SECONDS
        return self._size

    def submit(self, function: Callable[..., Result], *arguments: Any) -> Future[Result]:
        try:
            return self._client.submit(function, *arguments, pure=False)
        except self._closed:
            raise ConnectionError("the connection to the scheduler was lost") from None

    def check_workers(self, *paths: Path) -> None:
        """That there are some, with this version of anygist, and that they see these paths."""
        from importlib.metadata import version

        try:
            self._client.wait_for_workers(1, _PATIENCE_SECONDS)
        except TimeoutError:
            raise InputError("the scheduler has no workers") from None
        ours = version("anygist")
        for worker, theirs in self._client.run(version, "anygist", on_error="return").items():
            if theirs != ours:
                raise InputError(
                    f"the worker at {worker} needs anygist {ours}; it reports: {theirs}"
                )
        for path in paths:
            for worker, found in self._client.run(path.exists).items():
                if not found:
                    raise InputError(f"the worker at {worker} cannot see {path}: share its folder")

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self._client.close()


def summarize_dask(
    frame: Any,
    summarizer: Summarizer | None = None,
    *,
    column: str = "text",
    query_column: str | None = None,
    into: str | None = None,
    **options: Any,
) -> Any:
    """A Dask DataFrame with the columns that `summarize_batch` adds. The offsets are JSON text."""
    with needs_extra("dask"):
        import pandas as pd
        import pyarrow as pa
    names = [name for name in frame.columns if isinstance(name, str)]
    added = Added.beside(names, into)
    wanted = {find_column(name, names) for name in (column, query_column) if name is not None}
    options |= {"column": column, "query_column": query_column, "into": added.summary}

    def summarize_partition(partition: Any) -> Any:
        # The other columns never become Arrow, so they keep their types.
        table = pa.table({name: pa.array(partition[name]) for name in wanted})
        done = summarize_batch(table, summarizer, **options)
        columns = {name: done[name] for name in added}
        # pandas cannot read back a column of Arrow lists that it has saved as Parquet.
        columns[added.offsets] = strings(list(map(as_text, done[added.offsets].to_pylist())))
        text = pd.StringDtype("pyarrow")
        return partition.assign(**{name: pd.array(columns[name], text) for name in added})

    return frame.map_partitions(summarize_partition, meta=summarize_partition(frame._meta))
