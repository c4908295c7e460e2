"""`anygist serve`"""

import errno
import math
import os
import socket
import webbrowser
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from ipaddress import ip_address

from anygist.cli.console import complain
from anygist.cli.options import load_tokenizer
from anygist.errors import InputError, needs_extra
from anygist.summarizer import Summarizer

_SECONDS_TO_FINISH = 2  # for requests under way at Ctrl+C


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    with needs_extra("serve"):
        import fastapi_offline  # noqa: F401 (its files are only found later)
        import uvicorn

        from anygist.web.app import create_app
        from anygist.web.jobs import Jobs
        from anygist.web.runner import Limits
    # A bad model is refused now, and the first request finds the tables loaded.
    Summarizer(model=options.model)("Ready.")
    jobs = Jobs(options.tokenizer and load_tokenizer(options.tokenizer), options.model)
    with _listen(options.host, options.port) as listener:
        host, port = listener.getsockname()[:2]
        address, hosts = ip_address(host), [options.host, *options.allow_host]
        if not address.is_loopback:
            hosts += [socket.gethostname(), f"{socket.gethostname()}.local"]
            complain(f"there is no login: anyone who can reach port {port} can use this server")
        app = create_app(jobs, Limits(round(options.max_mb * 1e6), options.timeout), hosts)
        config = uvicorn.Config(
            app, log_level="warning", ws="none", timeout_graceful_shutdown=_SECONDS_TO_FINISH
        )
        if address.is_unspecified:
            host = "::1" if address.version == 6 else "127.0.0.1"
        url = f"http://[{host}]:{port}" if address.version == 6 else f"http://{host}:{port}"
        print(f"anygist is at {url} (the API is described at /docs). Ctrl+C stops it.", flush=True)
        if options.open:
            webbrowser.open(url)
        # Worker processes must not import a stray module from the current folder.
        os.environ["PYTHONSAFEPATH"] = "1"
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
    return 0


def _parse(arguments: list[str]) -> Namespace:
    parser = ArgumentParser(prog="anygist serve", description="Start the page and the HTTP API.")
    add = parser.add_argument
    add("--port", type=int, default=8000, metavar="N", help="8000 by default; 0 takes a free one")
    add("--host", default="127.0.0.1", metavar="ADDRESS", help="0.0.0.0 lets other machines in")
    add("--allow-host", action="append", default=[], metavar="NAME", help="also answer to NAME")
    add("--open", action="store_true", help="open the page in a browser")
    add("--max-mb", type=float, default=64, metavar="N", help="the largest request; 64 by default")
    add(
        "--timeout",
        type=float,
        default=300,
        metavar="SECONDS",
        help="for a request; 300 by default",
    )
    add("--tokenizer", metavar="NAME", help="a tokenizer.json file, or a tiktoken encoding's name")
    add("--model", metavar="FILE", help="weights from 'anygist train'")
    options = parser.parse_args(arguments)
    if not 0 <= options.port <= 65535:
        parser.error(f"--port must be from 0 to 65535, not {options.port}")
    if not (0 < options.max_mb < math.inf and 0 < options.timeout < math.inf):
        parser.error("--max-mb and --timeout must be positive numbers")
    return options


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"port {port} is in use; choose another with --port N") from None
        raise InputError(f"cannot listen on {host}, port {port}: {error.strerror}") from None
    # asyncio sets this only on sockets of its own. Without it, answers wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
