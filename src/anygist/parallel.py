"""Work spread over processes, in order and in bounded memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_AHEAD = 3  # per worker


def ordered_map(
    function: Callable[[Task], Result], tasks: Iterable[Task], workers: int
) -> Iterator[Result]:
    """A lazy `map`. One worker means this process."""
    if workers == 1:
        yield from map(function, tasks)
        return
    # Unlike the standard pool, loky neither forks nor needs a `__main__` guard, and takes lambdas.
    from loky import ProcessPoolExecutor

    with ProcessPoolExecutor(workers, env={"OPENBLAS_NUM_THREADS": "1"}) as pool:
        pending: deque[Future[Result]] = deque()
        for task in tasks:
            pending.append(pool.submit(function, task))
            if len(pending) > _TASKS_AHEAD * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
