"""From an Arrow batch to an Arrow batch."""

from collections.abc import Sequence
from typing import Any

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
    import pyarrow as pa

    offsets = pa.array([outcome.offsets for outcome in outcomes], pa.list_(pa.list_(pa.int64())))
    return (
        batch.append_column(added.summary, strings([outcome.summary for outcome in outcomes]))
        .append_column(added.offsets, offsets)
        .append_column(added.error, strings([outcome.error for outcome in outcomes]))
    )


def strings(texts: Sequence[str | None]) -> Any:
    import pyarrow as pa

    return pa.array([text and utf8(text) for text in texts], pa.string())
