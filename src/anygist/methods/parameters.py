"""A method's typed parameters, set from strings as a command line or a form gives them."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from anygist.errors import InputError
from anygist.methods import Method, resolve

_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_hints = cache(get_type_hints)


def configure(name: str | Method, settings: Mapping[str, str]) -> Method:
    """The named method with these parameters. Nested ones go by their own names."""
    method = resolve(name)
    known = settable(method)
    settings = {key.replace("-", "_"): value for key, value in settings.items()}
    for key in settings:
        if key not in known:
            raise InputError(
                f"{name} has no parameter {key!r}; it has {', '.join(known) or 'none'}"
            )
    return _with(method, settings)


def parameters_of(settings: Any) -> dict[str, Any]:
    """Each parameter's name and present value."""
    return {name: getattr(owner, name) for owner, name in _leaves(settings)}


def settable(settings: Any) -> dict[str, Any]:
    """The type of each parameter that can be typed in, as a mapping or a function cannot."""
    hints = {name: _hints(owner.__class__)[name] for owner, name in _leaves(settings)}
    return {name: hint for name, hint in hints.items() if _can_be_typed(hint)}


def _can_be_typed(hint: Any) -> bool:
    if get_origin(hint) in (Union, UnionType, tuple):
        return any(map(_can_be_typed, get_args(hint)))
    return hint in (str, Path, int, float, bool) or get_origin(hint) is Literal


def _leaves(settings: Any) -> Iterator[tuple[Any, str]]:
    for name, is_nested in _own(settings).items():
        yield from _leaves(getattr(settings, name)) if is_nested else [(settings, name)]


def _own(settings: Any) -> dict[str, bool]:
    """For each field, whether it is a group of parameters. An optional object is not."""
    return {
        field.name: field.default is not None and is_dataclass(getattr(settings, field.name))
        for field in fields(settings)
        if field.init
    }


def _with(settings: Any, given: Mapping[str, str]) -> Any:
    hints = _hints(settings.__class__)
    changes = {}
    for name, is_nested in _own(settings).items():
        if is_nested:
            changes[name] = _with(getattr(settings, name), given)
        elif name in given:
            try:
                changes[name] = _parse(given[name], hints[name])
            except ValueError as error:
                raise InputError(f"{name} cannot be {given[name]!r}: expected {error}") from None
    return replace(settings, **changes)


def _parse(text: str, hint: Any) -> Any:
    """The value, or a ValueError that says what was expected."""
    origin, options = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return _parse_any(text, options)
    if origin is tuple:
        return tuple(_parse(part, options[0]) for part in text.split(","))
    if hint in (str, Path):
        return hint(text)
    if hint in (int, float):
        try:
            return hint(text)
        except ValueError:
            raise ValueError("a whole number" if hint is int else "a number") from None
    choices: Mapping[str, Any] = {bool: _TRUTHS, NoneType: {"none": None}}.get(hint, {})  # type: ignore[assignment]
    if origin is Literal:
        choices = {str(option).lower(): option for option in options}
    if text.lower() not in choices:
        raise ValueError("true or false" if hint is bool else " or ".join(choices))
    return choices[text.lower()]


def _parse_any(text: str, hints: tuple[Any, ...]) -> Any:
    expected = []
    # Any text is a str or a Path, so those come last.
    for hint in sorted(hints, key=lambda hint: hint in (str, Path)):
        try:
            return _parse(text, hint)
        except ValueError as error:
            expected.append(str(error))
    raise ValueError(" or ".join(filter(None, expected)))
