"""What a worker does with a part of the input, and what is done when that kills it."""

import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from anygist.batch.outcomes import Outcome, Row, RowSummarizer
from anygist.batch.progress import Tally
from anygist.batch.tables.base import Piece, Writer
from anygist.parallel import Pool, packed

_DEATHS_TO_BLAME = 2  # once may be a coincidence
_FRUITLESS_TRIES = 3
_KILLER = "summarizing this row killed the worker"
_ERROR_SHOWN = 200  # characters


class Part(NamedTuple):
    number: int
    pieces: list[Piece]


Done = tuple[Path, Tally]  # a file of output rows, and their count


@dataclass(frozen=True)
class Job:
    summarize: RowSummarizer
    column: str
    query_column: str | None
    writer: Writer
    scratch: Path

    def __call__(self, part: Part, careful: bool = False) -> Done:
        """Read, summarize and write. Only a file name and counts go back to the parent."""
        # Dask may run a task twice at once, if it has lost sight of a worker.
        path, tally = self.scratch / f"part-{uuid.uuid4().hex}", Tally()
        with path.open("wb") as file:
            for rows in (rows for piece in part.pieces for rows in piece.read()):
                texts = rows.column(self.column)
                queries = (
                    repeat(None) if self.query_column is None else rows.column(self.query_column)
                )
                asked = list(map(Row, texts, queries, self.writer.faults(rows)))
                if careful:
                    outcomes = list(self._one_by_one(asked, part.number, tally.rows))
                else:
                    outcomes = self.summarize(asked)
                file.write(self.writer.encode(rows, outcomes))
                tally = tally.then(self._tally(outcomes, part.pieces[-1].reached))
        return path, tally

    def recover(self, pool: Pool, part: Part) -> Done:
        """Run a part alone; if that kills a worker too, row by row until the killers are known."""
        job, careful, fruitless = packed(self), False, 0
        while fruitless < _FRUITLESS_TRIES:
            known = self._deaths(part.number)
            try:
                return pool.submit(job, part, careful).result()
            except pool.died:
                careful = True
                fruitless = 0 if self._deaths(part.number) > known else fruitless + 1
        raise ChildProcessError("workers keep dying at no row in particular, perhaps out of memory")

    def _one_by_one(self, rows: list[Row], part: int, first: int) -> Iterator[Outcome]:
        """Leave a mark before each row, which only a dead worker fails to remove."""
        for number, row in enumerate(rows, first):
            mark = self.scratch / f"mark-{part}-{number}"
            with mark.open("ab") as file:
                if file.tell() >= _DEATHS_TO_BLAME:
                    yield Outcome(error=_KILLER)
                    continue
                file.write(b"x")
            (outcome,) = self.summarize([row])
            mark.unlink()
            yield outcome

    def _deaths(self, part: int) -> int:
        return sum(mark.stat().st_size for mark in self.scratch.glob(f"mark-{part}-*"))

    def _tally(self, outcomes: list[Outcome], share: float) -> Tally:
        errors = [
            (done.error[:_ERROR_SHOWN], row) for row, done in enumerate(outcomes, 1) if done.error
        ]
        error, row = errors[0] if errors else (None, None)
        return Tally(len(outcomes), len(errors), error, row, share, tuple(self.writer.added))
