"""Faults in what the user gave us. Every interface shows them as a message, not a traceback."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """A text, file or setting that cannot be used; the message names the cause."""


class InputTypeError(InputError, TypeError):
    """An argument of the wrong type."""


class SkippedPagesWarning(UserWarning):
    """A file was read, but for pages that hold only pictures."""


class MissingExtraError(ImportError):
    """A feature whose libraries are not installed; the message names the command."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the imports that an optional extra provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{error.name} is not installed. To add anygist[{extra}], run: {_installer(extra)}"
        ) from error


def _installer(extra: str) -> str:
    """A command for this environment. It names the libraries, since anygist may have come from
    a folder, a wheel or a repository."""
    from importlib.metadata import distributions
    from importlib.util import find_spec

    marked = [
        line.partition(";") for one in distributions(name="anygist") for line in one.requires or ()
    ]
    libraries = {name.strip(): None for name, _, marker in marked if f"'{extra}'" in marker}
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    # Only uv makes environments without pip.
    command = f"{python} -m pip install" if find_spec("pip") else f"uv pip install -p {python}"
    return " ".join([command, *[f'"{name}"' for name in libraries or [f".[{extra}]"]]])
