"""Digests of a run's input and settings that are the same in every process."""

import hashlib
from collections.abc import Iterable, Mapping, Set
from dataclasses import fields, is_dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

_DEEPEST = 12  # a user's own objects may refer to themselves


def file_digest(path: str | PathLike[str]) -> str:
    with Path(path).expanduser().open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest(value: Any) -> str:
    """Unlike a pickle or a repr, this depends on no address and on no order of a set."""
    return hashlib.sha256(ascii(_described(value, _DEEPEST)).encode()).hexdigest()


def settings_of(settings: Any) -> dict[str, Any]:
    """A dataclass's arguments, with each file as a Path, since its content is what counts."""
    given = {field.name: getattr(settings, field.name) for field in fields(settings) if field.init}
    for name, value in given.items():
        if isinstance(value, str) and name.endswith(("model", "_file")):
            given[name] = Path(value)
    return given


def _described(value: Any, depth: int) -> Any:
    if value is None or isinstance(value, str | bytes | int | float):
        return value
    if isinstance(value, PathLike):
        return file_digest(value) if Path(value).expanduser().is_file() else str(value)
    if isinstance(value, type | ModuleType):
        return value.__name__
    parts = [_described(part, depth - 1) for part in _parts(value)] if depth else []
    if isinstance(value, Set | Mapping):
        parts.sort(key=ascii)
    return type(value).__name__, parts


def _parts(value: Any) -> Iterable[Any]:
    match value:
        case Mapping():
            return value.items()
        case list() | tuple() | Set():
            return value
        case np.ndarray() | np.generic():
            return [value.tolist()]
        case FunctionType():
            cells = [cell.cell_contents for cell in value.__closure__ or ()]
            return value.__code__, value.__defaults__, cells
        case CodeType():
            return value.co_code, value.co_consts, value.co_names
        case MethodType():
            return value.__func__, value.__self__
        case partial():
            return value.func, value.args, value.keywords
    if is_dataclass(value):
        return settings_of(value).items()
    return [getattr(value, "__qualname__", None), _state(value)]


def _state(value: Any) -> Any:
    """What pickle would keep: for a tokenizer, its definition or its registered name."""
    try:
        return value.__reduce_ex__(2)[1:3]
    except TypeError:
        return None
