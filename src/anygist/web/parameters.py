"""The method parameters that a request may set: those that cannot hold a path."""

from collections.abc import Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from anygist.errors import InputError
from anygist.methods import Method, resolve
from anygist.methods.parameters import configure, parameters_of, settable

_WORD_LISTS = ("stop_words",)


@cache
def open_parameters(name: str) -> Mapping[str, Any]:
    """Each one's default. Going by type keeps a new parameter closed unless it is harmless."""
    method = resolve(name)
    opened = {key for key, hint in settable(method).items() if _is_plain(hint)} | {*_WORD_LISTS}
    return {key: value for key, value in parameters_of(method).items() if key in opened}


def method_from(name: str, given: Mapping[str, Any]) -> Method:
    allowed = open_parameters(name)
    for key in given:
        if key not in allowed:
            raise InputError(
                f"a request cannot set {key!r} of {name}; it can set {', '.join(allowed) or 'none'}"
            )
    if not given:
        return resolve(name)
    return configure(name, {key: _as_typed(key, value) for key, value in given.items()})


def _as_typed(key: str, value: Any) -> str:
    """A JSON value as it would be typed after --set."""
    parts = value if isinstance(value, list) else [value]
    if any(isinstance(part, list | dict) for part in parts):
        raise InputError(f"{key} must be a number, a word, true, false, null or a list of them")
    return ",".join(map(str, parts))


def _is_plain(hint: Any) -> bool:
    if get_origin(hint) in (Union, UnionType, tuple):
        return all(map(_is_plain, get_args(hint)))
    return hint in (int, float, bool, NoneType, ...) or get_origin(hint) is Literal
