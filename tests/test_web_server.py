import os
import socket
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from select import select
from urllib.parse import urlsplit

import anyio
import httpx
import pytest
from fastapi import HTTPException, Request
from serving import ARTICLE, serving

from anygist.cli import main
from anygist.web.runner import SHORT_BYTES, Limits, Runner


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("downloads")
    (folder / "pickle.py").write_text("raise SystemExit('a stray module was imported')")
    with serving("--max-mb", "0.2", cwd=folder) as url:
        yield url


def started_post(url, **headers):
    connection = HTTPConnection(urlsplit(url).netloc, timeout=20)
    connection.putrequest("POST", "/api/summarize")
    for name, value in headers.items():
        connection.putheader(name.replace("_", "-"), value)
    connection.endheaders()
    return closing(connection)


def test_serves_on_loopback_from_any_folder(url):
    assert urlsplit(url).hostname == "127.0.0.1"
    assert httpx.get(f"{url}/api/health").json() == {"status": "ok", "max_body_bytes": 200_000}
    files = {"files": ("dam.txt", ARTICLE)}
    response = httpx.post(f"{url}/api/upload", files=files, data={"ratio": 1}, timeout=60)
    assert len(response.json()["sentences"]) == 6


def test_a_long_body_is_refused_before_it_is_sent(url):
    with started_post(url, Content_Length=200_001) as connection:
        response = connection.getresponse()
        assert response.status == 413
        assert b"200,000 bytes" in response.read()


def test_a_chunked_body_is_refused_before_it_ends(url):
    with started_post(url, Transfer_Encoding="chunked") as connection:
        connection.send((b"ffff\r\n" + b" " * 0xFFFF + b"\r\n") * 4)
        assert connection.getresponse().status == 413


def test_waiting_long_texts_are_bounded_and_let_short_ones_by(url):
    with ExitStack() as stack:
        waiting = [stack.enter_context(started_post(url, Content_Length=200_000)) for _ in range(5)]
        for connection in waiting:
            connection.send(b" " * 199_999)
        answered = select([connection.sock for connection in waiting], [], [], 20)[0]
        assert answered[0].recv(99).startswith(b"HTTP/1.1 429")
        assert httpx.post(f"{url}/api/summarize", json={"text": ARTICLE}).status_code == 200
    assert httpx.post(f"{url}/api/summarize", content=" " * 199_999, timeout=60).status_code == 422


def request_of(size, stays=600):
    messages = [{"type": "http.disconnect"}, {"type": "http.request", "body": bytes(size)}]

    async def receive():
        await anyio.sleep(stays if len(messages) == 1 else 0)
        return messages.pop()

    return Request({"type": "http", "headers": []}, receive)


def endless(body):
    time.sleep(600)


def crash(body):
    os._exit(1)


def interrupted(body):
    raise KeyboardInterrupt


def test_books_do_not_hold_up_shorter_requests():
    async def scene():
        run = Runner(Limits(seconds=60))
        async with anyio.create_task_group() as books:
            for _ in range(3):
                books.start_soon(run, endless, request_of(1_000_000))
            await anyio.wait_all_tasks_blocked()
            answers = [await run(bool, request_of(size)) for size in (9, SHORT_BYTES + 1)]
            books.cancel_scope.cancel()
        return [answer.body for answer in answers]

    assert anyio.run(scene) == [b"true", b"true"]


@pytest.mark.parametrize(
    ("job", "seconds", "cause"),
    [(endless, 1, "longer"), (crash, 60, "stopped"), (interrupted, 60, "stopping")],
)
def test_a_worker_that_hangs_or_dies_is_reported(job, seconds, cause):
    with pytest.raises(HTTPException, match=cause):
        anyio.run(Runner(Limits(seconds=seconds)), job, request_of(SHORT_BYTES + 1))


def test_work_ends_when_its_client_leaves():
    with pytest.raises(HTTPException, match="left"):
        anyio.run(Runner(Limits(seconds=20)), endless, request_of(SHORT_BYTES + 1, stays=0.2))


def test_a_busy_port(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--port", str(port)]) == 1
    assert f"port {port} is in use; choose another with --port" in capsys.readouterr().err


@pytest.mark.parametrize("option", [["--port", "70000"], ["--max-mb", "0"], ["--timeout", "nan"]])
def test_a_bad_option(capsys, option):
    with pytest.raises(SystemExit):
        main(["serve", *option])
    assert "must be" in capsys.readouterr().err
