"""Checks on a method's parameters, with messages that name the parameter."""

import math
from numbers import Integral, Real

from anygist.errors import InputError, InputTypeError


def check_number(name: str, value: object, least: float, most: float = math.inf) -> None:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise InputTypeError(f"{name} must be a number, not {value!r}")
    if not least <= float(value) <= most or math.isinf(value):
        bounds = f"at least {least}" if most == math.inf else f"from {least} to {most}"
        raise InputError(f"{name} must be {bounds}, not {value}")


def check_count(name: str, value: object, least: int, most: int = 1_000_000) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise InputTypeError(f"{name} must be a whole number, not {value!r}")
    check_number(name, value, least, most)


def check_choice(name: str, value: object, *choices: object) -> None:
    if value not in choices:
        raise InputError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}")
