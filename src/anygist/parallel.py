"""Work spread over processes, in order and in bounded memory."""

import os
import signal
import sys
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from functools import lru_cache, partial
from typing import Any, Self, TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_AHEAD = 3  # per worker
_WORKER_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1"}
_M_TOP_PAD, _M_MMAP_THRESHOLD = -2, -3  # from glibc's malloc.h
_SPARE_BYTES = 8 << 20


class Pool(ABC):
    """Workers that are replaced when they die."""

    died: type[Exception]  # what a future raises if its worker died

    @property
    @abstractmethod
    def size(self) -> int:
        """How many tasks can run at once."""

    @abstractmethod
    def submit(self, function: Callable[..., Result], *arguments: Any) -> Future[Result]: ...

    @abstractmethod
    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None: ...

    def __enter__(self) -> Self:
        return self

    def map(
        self,
        function: Callable[[Task], Result],
        tasks: Iterable[Task],
        recover: Callable[[Task], Result] | None = None,
    ) -> Iterator[Result]:
        """A lazy `map`. A task whose worker died goes to `recover`, once nothing else runs."""
        function = packed(function)
        pending: deque[tuple[Task, Future[Result]]] = deque()

        def oldest() -> Result:
            task, future = pending.popleft()
            try:
                return future.result()
            except self.died:
                if recover is None:
                    raise
            for _, other in pending:
                other.exception()
            return recover(task)

        for task in tasks:
            pending.append((task, self.submit(function, task)))
            if len(pending) > _TASKS_AHEAD * self.size:
                yield oldest()
        while pending:
            yield oldest()


class Processes(Pool):
    """Processes on this machine."""

    died = BrokenExecutor

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._start()

    def _start(self) -> None:
        # Unlike the standard pool, loky neither forks nor needs a `__main__` guard.
        from loky import ProcessPoolExecutor

        self._executor = ProcessPoolExecutor(
            self._workers, initializer=_follow, initargs=[os.getpid()], env=_WORKER_ENVIRONMENT
        )
        self._executor.submit(int)  # so that the workers start while the first task is prepared

    @property
    def size(self) -> int:
        return self._workers

    def submit(self, function: Callable[..., Result], *arguments: Any) -> Future[Result]:
        try:
            return self._executor.submit(function, *arguments)
        except BrokenExecutor:
            self._executor.shutdown()
            self._start()
            return self._executor.submit(function, *arguments)

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self._executor.shutdown(kill_workers=failure is not None)


def ordered_map(
    function: Callable[[Task], Result], tasks: Iterable[Task], workers: int
) -> Iterator[Result]:
    """A lazy `map`. One worker means this process."""
    if workers == 1:
        yield from map(function, tasks)
        return
    with Processes(workers) as pool:
        yield from pool.map(function, tasks)


def packed(function: Callable[..., Result]) -> Callable[..., Result]:
    """The function, pickled once and unpickled once in each worker: it may hold a tokenizer."""
    import cloudpickle

    return partial(_call, cloudpickle.dumps(function))


def _call(pickled: bytes, *arguments: Any) -> Any:
    return _unpickled(pickled)(*arguments)


@lru_cache(maxsize=1)
def _unpickled(pickled: bytes) -> Callable[..., Any]:
    import cloudpickle

    _keep_spare_memory()
    return cloudpickle.loads(pickled)


def _keep_spare_memory() -> None:
    """Or glibc returns each batch's arrays to the system, and a fifth of the time is faults."""
    from ctypes import CDLL

    if sys.platform == "linux" and (mallopt := getattr(CDLL(None), "mallopt", None)):
        mallopt(_M_TOP_PAD, _SPARE_BYTES)
        mallopt(_M_MMAP_THRESHOLD, _SPARE_BYTES)


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # elsewhere an orphan keeps its parent's id
        threading.Thread(target=watch, daemon=True).start()
