import os
from itertools import count, islice

from anygist.parallel import Processes, ordered_map


def test_maps_an_endless_stream_in_order():
    squares = ordered_map(lambda number: number * number, count(), workers=2)
    assert list(islice(squares, 20)) == [number * number for number in range(20)]
    squares.close()


def test_a_task_whose_worker_died_is_recovered():
    with Processes(1) as pool:
        done = pool.map(lambda n: os._exit(1) if n == 2 else n, range(9), recover=lambda n: -n)
        results = list(done)
    assert list(map(abs, results)) == list(range(9))
    assert (results[2], results[8]) == (-2, 8)
