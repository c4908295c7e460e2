"""Taking requests in within limits, and running each where it cannot hold up a shorter one."""

import asyncio
from dataclasses import dataclass

from anyio import (
    BrokenWorkerProcess,
    CancelScope,
    CapacityLimiter,
    fail_after,
    to_process,
    to_thread,
)
from fastapi import HTTPException, Request, Response
from starlette.requests import ClientDisconnect

from anygist.web.bodies import Body, Job, answer_to

SHORT_BYTES = 64_000
_MEDIUM_BYTES = 256_000
_LANE_WIDTH = 2
_BODIES_HELD = 4  # how many of the largest bodies may be in memory at once


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 64_000_000
    seconds: float = 300  # for a request to arrive, wait its turn and be answered


class Runner:
    """Short texts run in threads. Long ones run in processes, since they would hold the GIL.

    So does every file, since a small one may unpack to a book, or crash its parser.
    """

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._short, self._medium, self._long = (CapacityLimiter(_LANE_WIDTH) for _ in range(3))
        self._held = 0

    async def __call__(self, job: Job, request: Request, *, files: bool = False) -> Response:
        data = bytearray()
        try:
            with fail_after(self._limits.seconds):
                await self._receive(request, data)
                body = Body(bytes(data), request.headers.get("content-type", ""))
                answer = await self._run(job, body, request, files)
                return Response(answer, media_type="application/json")
        except ClientDisconnect:
            raise HTTPException(400, "the client left") from None
        except TimeoutError:
            late = f"the request took longer than the limit of {self._limits.seconds:g} seconds"
            raise HTTPException(422, late) from None
        except (BrokenWorkerProcess, MemoryError):
            stopped = "the work stopped: the input is damaged, or too large for this machine"
            raise HTTPException(422, stopped) from None
        except KeyboardInterrupt:  # passed on by a worker, which Ctrl+C reaches too
            raise HTTPException(503, "the server is stopping") from None
        finally:
            self._held -= len(data)

    async def _receive(self, request: Request, data: bytearray) -> None:
        self._check_size(int(request.headers.get("content-length", 0)))
        async for chunk in request.stream():
            data += chunk
            self._held += len(chunk)
            self._check_size(len(data))
            if len(data) > SHORT_BYTES and self._held > _BODIES_HELD * self._limits.body_bytes:
                busy = "too many long texts are waiting; try again shortly"
                raise HTTPException(429, busy, {"Retry-After": "5"})

    def _check_size(self, size: int) -> None:
        if size > (most := self._limits.body_bytes):
            raise HTTPException(413, f"the body is over the limit of {most:,} bytes (--max-mb)")

    async def _run(self, job: Job, body: Body, request: Request, files: bool) -> bytes:
        if len(body.data) <= SHORT_BYTES and not files:
            return await to_thread.run_sync(answer_to, job, body, limiter=self._short)
        lane = self._medium if len(body.data) <= _MEDIUM_BYTES else self._long
        with CancelScope() as wanted:
            # After the body, the only message is that the client has left. That ends the worker.
            leaving = asyncio.ensure_future(request.receive())
            leaving.add_done_callback(lambda _: wanted.cancel())
            try:
                return await to_process.run_sync(
                    answer_to, job, body, cancellable=True, limiter=lane
                )
            finally:
                leaving.cancel()
        raise ClientDisconnect
