"""A folder of documents, as a table with one column: each file's name."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import repeat
from pathlib import Path
from typing import Any

from anygist.batch.fingerprint import file_digest
from anygist.batch.tables.base import PIECE_BYTES, Piece, Rows, Table, gathered
from anygist.errors import InputError
from anygist.readers import files_in
from anygist.readers.skipped import read_noting

_LEAST_BYTES = 4096  # opening a file costs as much as this much text


@dataclass
class Files(Rows):
    folder: Path

    def column(self, name: str) -> list[Any]:
        # Read later, one by one, so that a file that crashes a reader is blamed alone.
        return [partial(read_noting, self.folder / file, file) for file in super().column("file")]


class Folder(Table):
    def _open(self, wanted: list[str], every_column: bool) -> dict[str, type]:
        if len(wanted) > 1:
            raise InputError("a folder has no column of queries; give one query for every file")
        self._names = [path.relative_to(self.path).as_posix() for path in files_in(self.path)]
        if not self._names:
            raise InputError(f"{self.path} holds no documents; for tables, give one file at a time")
        return {"file": str}

    def pieces(self) -> Iterator[Piece]:
        done = 0
        sized = ((name, self._size(name)) for name in self._names)
        for names in gathered(sized, repeat(PIECE_BYTES)):
            done += len(names)
            yield Piece(partial(_files, self.path, names), PIECE_BYTES, done / len(self._names))

    def digest(self) -> str:
        whole = hashlib.sha256()
        for name in self._names:
            whole.update(os.fsencode(name) + b"\0")
            with suppress(OSError):  # its row will have the error
                whole.update(file_digest(self.path / name).encode())
        return whole.hexdigest()

    def _size(self, name: str) -> int:
        with suppress(OSError):
            return max((self.path / name).stat().st_size, _LEAST_BYTES)
        return _LEAST_BYTES

    def _stamped(self) -> None:
        """Each file is read whole, once, so a change during the run cannot tear a row."""

    def _find(self, name: str) -> str:
        return "file"


def _files(folder: Path, names: list[str]) -> Iterator[Rows]:
    yield Files([{"file": name} for name in names], [None] * len(names), folder)
