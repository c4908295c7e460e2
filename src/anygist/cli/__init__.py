"""The `anygist` command. Each subcommand is a module with `main(arguments) -> exit code`."""

import gc
import io
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

from anygist.cli.console import complain
from anygist.errors import InputError, MissingExtraError, SkippedPagesWarning

_SUBCOMMANDS = ("evaluate", "train", "batch", "serve")
_INTERRUPTED = 130
_BROKEN_PIPE = 141


def run() -> int:
    """`main`, as a process of its own."""
    # Sweeping the libraries' objects, now and again on exit, would take a tenth of a short run.
    gc.freeze()
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # closed, as some schedulers leave it
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    warnings.showwarning = lambda message, *_, **__: complain(str(message))
    warnings.simplefilter("always", SkippedPagesWarning)
    try:
        return main()
    finally:
        gc.freeze()


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    command = arguments.pop(0) if arguments and arguments[0] in _SUBCOMMANDS else "summarize"
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Pipes and files get UTF-8. A console gets escapes for what it cannot show.
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        status: int = import_module(f"anygist.cli.{command}").main(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more on exit, which would print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    except (InputError, MissingExtraError, OSError) as error:
        complain(str(error))
        return 1
    except MemoryError:
        complain("there is not enough memory for this input")
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status
