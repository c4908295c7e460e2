"""Keeping other sites' pages from using the server through the user's browser."""

from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        b"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


class Guard:
    """Refuses a request for an unknown host name or from another origin, before reading it."""

    def __init__(self, app: ASGIApp, hosts: Iterable[str]) -> None:
        self._app = app
        self._hosts = {"localhost", *map(_host_name, hosts)} - {""}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        fault = self._fault(scope["method"], Headers(scope=scope))
        app = JSONResponse({"detail": fault}, 403) if fault else self._app
        return await app(scope, receive, send_guarded)

    def _fault(self, method: str, headers: Headers) -> str | None:
        host = headers.get("host", "").lower()
        name = _host_name(host)
        # DNS rebinding needs a name, so a bare address is always safe.
        if name not in self._hosts and not _is_address(name):
            return f"the host {name!r} is not this server's; to use it, start with --allow-host"
        origin = headers.get("origin")
        foreign = origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}")
        foreign |= headers.get("sec-fetch-site") in ("cross-site", "same-site")
        follows_link = method == "GET" and headers.get("sec-fetch-dest") == "document"
        if foreign and not follows_link:
            return "another origin's pages cannot use this server"
        return None


def _host_name(host: str) -> str:
    try:
        return (urlsplit(f"//{host}").hostname or "").removesuffix(".")
    except ValueError:
        return ""


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
