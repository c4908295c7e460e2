"""The methods, each a small frozen object that carries its parameters."""

from anygist.errors import InputError, InputTypeError
from anygist.methods.base import Method, Scores, WeightedTerms
from anygist.methods.baselines import Lead, Random
from anygist.methods.coverage import Coverage

__all__ = ["METHODS", "Coverage", "Lead", "Method", "Random", "Scores", "WeightedTerms", "resolve"]

METHODS: dict[str, type[Method]] = {
    "coverage": Coverage,
    "lead": Lead,
    "random": Random,
}


def resolve(method: str | Method) -> Method:
    """The method with this name and its default parameters, or the method itself."""
    if isinstance(method, Method):
        return method
    if not isinstance(method, str):
        raise InputTypeError(f"method must be a name or a Method object, not {method!r}")
    if method not in METHODS:
        raise InputError(f"unknown method {method!r}; choose from {', '.join(METHODS)}")
    return METHODS[method]()
