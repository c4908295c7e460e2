"""Undirected graphs of sentences, and random walks on them.

A graph is given as a function that multiplies its matrix of weights by a vector.
"""

from collections.abc import Callable

import numpy as np

from anygist.arrays import Bools, Floats
from anygist.methods.matrix import Matrix, Similarities, settled

Multiply = Callable[[Floats], Floats]

MAX_DAMPING = 0.99
_TOLERANCE = 1e-11


class CosineGraph:
    """Links each sentence to itself, and to those whose cosine with it exceeds a threshold."""

    def __init__(self, counts: Matrix, threshold: float) -> None:
        self._cosines = Similarities(counts.unit_tf_idf())
        self._threshold = threshold + _TOLERANCE  # a cosine equal to it is never rounded above
        self._blocks: list[Multiply] = []
        degrees = []
        for first, cosines in self._cosines.blocks():
            links = cosines > self._threshold
            np.fill_diagonal(links[:, first:], True)
            self._blocks.append(_compressed(links))
            degrees.append(self._blocks[-1](np.ones(counts.height)))
        self.degrees: Floats = np.concatenate(degrees)

    def __call__(self, vector: Floats) -> Floats:
        return np.concatenate([block(vector) for block in self._blocks])

    def neighbours(self, sentence: int) -> Bools:
        return self._cosines.of(sentence, sentence + 1)[0] > self._threshold


def _compressed(links: Bools) -> Multiply:
    """Rows of links as a list or, where a long text links most of its sentences, as bits."""
    height, width = links.shape
    if np.count_nonzero(links) > height * max(width / 16, 500):
        bits = np.packbits(links, axis=1)
        return lambda vector: np.unpackbits(bits, axis=1, count=width) @ vector
    cells = np.flatnonzero(links)
    firsts = cells.searchsorted(np.arange(height) * width)
    columns = (cells % width).astype(np.min_scalar_type(width))
    return lambda vector: np.add.reduceat(vector.take(columns), firsts)


def visits(graph: Multiply, degrees: Floats, damping: float, starts: Floats) -> Floats:
    """How often walks from `starts` visit each sentence, if each goes on with chance `damping`.

    That is x in x = starts + damping * W D⁻¹ x. Since W is symmetric, conjugate gradients solve
    it in a fraction of the steps of the power method.
    """
    roots = np.sqrt(np.where(degrees > 0, degrees, 1))
    solution = np.zeros(len(starts))
    residual = direction = starts / roots
    error = residual @ residual
    goal = error * _TOLERANCE**2
    while error > goal:
        image = direction - damping * graph(direction / roots) / roots
        step = error / (direction @ image)
        solution += step * direction
        residual = residual - step * image
        error, previous = residual @ residual, error
        direction = residual + error / previous * direction
    return solution * roots


def pagerank(graph: Multiply, degrees: Floats, damping: float) -> Floats:
    """The stationary distribution of a walk that jumps anywhere with chance 1 - `damping`."""
    ranks = visits(graph, degrees, damping, np.ones(len(degrees)))
    return settled(ranks / ranks.sum())
