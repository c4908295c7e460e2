"""The folder beside OUT that holds an unfinished run."""

import json
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import BinaryIO

from anygist.errors import InputError

FORMAT = 1
_COPY_BYTES = 1 << 20
_START_OVER = "use --overwrite without --resume to start over"


@dataclass(frozen=True)
class Tally:
    """What a run has done."""

    rows: int = 0
    errors: int = 0
    first_error: str | None = None
    first_error_row: int | None = None  # counted from 1
    share: float = 0.0  # of the input
    columns: tuple[str, ...] = ()  # the added ones

    def then(self, later: "Tally") -> "Tally":
        error, row = self.first_error, self.first_error_row
        if row is None and later.first_error_row is not None:
            error, row = later.first_error, self.rows + later.first_error_row
        rows, errors = self.rows + later.rows, self.errors + later.errors
        return Tally(rows, errors, error, row, later.share, later.columns)


class Progress:
    """A log of finished parts, and a record of how much of it is safely on the disk."""

    def __init__(self, out: Path, *, resume: bool, overwrite: bool) -> None:
        self.out, self._resume, self._overwrite = out, resume, overwrite
        self.folder = out.with_name(f"{out.name}.anygist-partial")
        self.log = self.folder / "log"
        # A name of its own, since workers of a killed run may still be writing to theirs.
        self.scratch = self.folder / f"scratch-{uuid.uuid4().hex}"
        self._record = self.folder / "progress.json"
        self._fingerprint: dict[str, str] = {}
        self.parts = self.length = 0
        self.tally = Tally()
        self._inode: int | None = None  # of the result, once it is whole

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Keep other runs out. On leaving, keep only what a later run can resume from."""
        from filelock import FileLock, Timeout

        self.folder.mkdir(exist_ok=True)
        try:
            lock = FileLock(self.folder / "lock").acquire(blocking=False)
        except Timeout:
            raise InputError(f"another run is writing {self.out}") from None
        with lock:
            try:
                self._prepare()
                yield
            finally:
                shutil.rmtree(self.scratch, ignore_errors=True)
                if not self._record.exists():
                    shutil.rmtree(self.folder, ignore_errors=True)

    def _prepare(self) -> None:
        if self._record.exists() and not (self._resume or self._overwrite):
            raise InputError(
                f"{self.folder} holds an unfinished run: go on with --resume, or {_START_OVER}"
            )
        if self._resume and self._record.exists():
            self._load()
        if not self.published:
            self._check_free()
        for stale in self.folder.glob("scratch-*"):
            shutil.rmtree(stale, ignore_errors=True)
        self.scratch.mkdir()

    @property
    def published(self) -> bool:
        """Whether an earlier run was stopped after it put OUT in place."""
        return self.out.exists() and self.out.stat().st_ino == self._inode

    def begin(self, fingerprint: dict[str, str], head: bytes) -> None:
        """Go on from the last recorded part if nothing has changed since, or start the log."""
        if not self.parts:
            self._record.unlink(missing_ok=True)
            self._fingerprint, self.length = fingerprint, self.log.write_bytes(head)
        elif changed := [
            key for key in fingerprint if fingerprint[key] != self._fingerprint.get(key)
        ]:
            raise InputError(f"cannot resume: {', '.join(changed)} changed; {_START_OVER}")
        elif not self.published:
            if not self.log.exists() or self.log.stat().st_size < self.length:
                raise InputError(f"cannot resume: {self.log} is damaged; {_START_OVER}")
            os.truncate(self.log, self.length)

    def add(self, part: Path, tally: Tally) -> None:
        with part.open("rb") as source, self.log.open("ab") as log:
            shutil.copyfileobj(source, log, _COPY_BYTES)
            _sync(log)
            self.length = log.tell()
        self.parts += 1
        self.tally = self.tally.then(tally)
        self._save()
        part.unlink()

    def publish(self, result: Path) -> None:
        """Give the result its name in one step."""
        with result.open("ab") as file:
            _sync(file)
        self._save(result.stat().st_ino)
        self._check_free()
        with suppress(FileNotFoundError):
            shutil.copymode(self.out, result)
        result.replace(self.out)

    def discard(self) -> None:
        self._record.unlink()

    def _check_free(self) -> None:
        if self.out.exists() and not self._overwrite:
            raise InputError(f"{self.out} already exists; add --overwrite to replace it")

    def _save(self, inode: int | None = None) -> None:
        record = {
            "format": FORMAT,
            "fingerprint": self._fingerprint,
            "parts": self.parts,
            "length": self.length,
            "tally": asdict(self.tally),
            "result_inode": inode,
        }
        draft = self.scratch / self._record.name
        with draft.open("wb") as file:
            file.write(json.dumps(record, indent=1).encode())
            _sync(file)
        draft.replace(self._record)

    def _load(self) -> None:
        try:
            record = json.loads(self._record.read_bytes())
            if (version := record["format"]) == FORMAT:
                self._fingerprint, self._inode = dict(record["fingerprint"]), record["result_inode"]
                self.parts, self.length = int(record["parts"]), int(record["length"])
                self.tally = Tally(**record["tally"])
        except (ValueError, KeyError, TypeError):
            raise InputError(f"cannot resume: {self._record} is damaged; {_START_OVER}") from None
        if version != FORMAT:
            raise InputError(
                f"cannot resume: {self._record} has format {version}, and this version of anygist "
                f"reads format {FORMAT}; {_START_OVER}"
            )


def _sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())
