"""Faults in what the user gave us. Every interface shows them as a message, not a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """A text, file or setting that cannot be used; the message names the cause."""


class InputTypeError(InputError, TypeError):
    """An argument of the wrong type."""


class MissingExtraError(ImportError):
    """A feature whose libraries are not installed; the message names the command."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the imports that an optional extra provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{error.name} is not installed. In anygist's folder, run: pip install '.[{extra}]'"
        ) from error
