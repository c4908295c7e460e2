"""From an Arrow batch to an Arrow batch."""

from collections.abc import Sequence, Sized
from itertools import accumulate
from typing import Any

import numpy as np

from anygist.batch.columns import Added, find_column
from anygist.batch.outcomes import MAX_INPUT_CHARS, Outcome, Row, RowSummarizer, utf8
from anygist.errors import InputTypeError, needs_extra
from anygist.summarizer import Summarizer

Batch = Any  # a pyarrow RecordBatch or Table

_ROWS_AT_ONCE = 1024  # as Python strings


def summarize_batch(
    batch: Batch,
    summarizer: Summarizer | None = None,
    *,
    column: str = "text",
    query_column: str | None = None,
    into: str | None = None,
    max_input_chars: int = MAX_INPUT_CHARS,
) -> Batch:
    """A pyarrow RecordBatch or Table, with each row's summary, offsets and error added."""
    with needs_extra("tables"):
        import pyarrow as pa
    if not isinstance(batch, pa.RecordBatch | pa.Table):
        raise InputTypeError(f"expected a pyarrow RecordBatch or Table, not {type(batch).__name__}")
    names = batch.schema.names
    added = Added.beside(names, into)
    wanted = [find_column(name, names) for name in (column, query_column) if name is not None]
    summarize = RowSummarizer(summarizer or Summarizer(), max_input_chars)
    outcomes = []
    for start in range(0, len(batch), _ROWS_AT_ONCE):
        cells = [cells_of(batch[name].slice(start, _ROWS_AT_ONCE)) for name in wanted]
        outcomes += summarize(list(map(Row, *cells)))
    return extended(batch, added, outcomes)


def cells_of(column: Any) -> list[Any]:
    try:
        return column.to_pylist()
    except UnicodeDecodeError:  # as bytes, so that only the row at fault fails
        return column.cast("large_binary").to_pylist()


def extended(batch: Batch, added: Added, outcomes: Sequence[Outcome]) -> Batch:
    return (
        batch.append_column(added.summary, strings([outcome.summary for outcome in outcomes]))
        .append_column(added.offsets, _pairs([outcome.offsets for outcome in outcomes]))
        .append_column(added.error, strings([outcome.error for outcome in outcomes]))
    )


# These build arrays from buffers because pyarrow.array imports pandas, at a second per worker.


def strings(texts: Sequence[str | None]) -> Any:
    import pyarrow as pa

    encoded = [None if text is None else utf8(text) for text in texts]
    data = pa.py_buffer(b"".join(filter(None, encoded)))
    return pa.Array.from_buffers(pa.string(), len(texts), [*_layout(encoded), data])


def _pairs(rows: Sequence[list[list[int]] | None]) -> Any:
    import pyarrow as pa

    pairs = [pair for row in rows for pair in row or ()]
    numbers = pa.py_buffer(np.array(pairs, np.int64).tobytes())
    array = pa.Array.from_buffers(pa.int64(), 2 * len(pairs), [None, numbers])
    for lists in pairs, rows:
        array = pa.Array.from_buffers(
            pa.list_(array.type), len(lists), _layout(lists), children=[array]
        )
    return array


def _layout(values: Sequence[Sized | None]) -> list[Any]:
    """Arrow's buffers for which values are present, and where each starts."""
    import pyarrow as pa

    present = np.packbits(
        np.array([value is not None for value in values], bool), bitorder="little"
    )
    starts = np.array([0, *accumulate(len(value or ()) for value in values)], np.int32)
    return [pa.py_buffer(present), pa.py_buffer(starts)]
