"""Steinberger and Ježek, "Using Latent Semantic Analysis in Text Summarization and Summary
Evaluation" (2004).
"""

from dataclasses import dataclass

import numpy as np

from anygist.arrays import Floats
from anygist.methods.base import Scores
from anygist.methods.checks import check_count, check_number
from anygist.methods.matrix import Matrix, Similarities
from anygist.methods.preprocessing import Preprocessing
from anygist.methods.term_method import CONTENT_STEMS, TermMethod
from anygist.methods.terms import Terms

_MAX_DIMENSIONS = 100
_SMALL = 64  # sentences, up to which decomposing their whole matrix is the faster way
_TOLERANCE = 1e-7


@dataclass(frozen=True)
class LSA(TermMethod):
    """The longest sentence vectors in the space of the text's main topics.

    Of the first `dimensions` topics, those count whose singular value reaches `cutoff` times the
    largest.
    """

    dimensions: int = 3
    cutoff: float = 0.5
    preprocessing: Preprocessing = CONTENT_STEMS

    def __post_init__(self) -> None:
        super().__post_init__()
        check_count("dimensions", self.dimensions, 1, _MAX_DIMENSIONS)
        check_number("cutoff", self.cutoff, 0, 1)

    def score_terms(self, terms: Terms, share: float) -> Scores:
        counts = Matrix.of(terms)
        if counts.height <= _SMALL:
            squares, vectors = np.linalg.eigh(Similarities(counts).of(0, counts.height))
        else:
            squares, vectors = _lanczos(counts, self.dimensions)
        sigmas = np.sqrt(np.maximum(squares[::-1][: self.dimensions], 0))
        sigmas = sigmas[sigmas >= self.cutoff * sigmas[0]]
        topics = np.abs(vectors.T[::-1][: len(sigmas)] * sigmas[:, None]).round(9)
        parts = {f"topic {number}": topic for number, topic in enumerate(topics, 1)}
        return Scores(np.linalg.norm(topics, axis=0), parts)


def _lanczos(counts: Matrix, wanted: int) -> tuple[Floats, Floats]:
    """Eigenvalues of XXᵀ, ascending, and their vectors. The last `wanted` have converged."""
    most = min(counts.height, 100 + 4 * wanted)
    basis, projected = np.empty((most, counts.height)), np.zeros((most, most))
    vector = 2 + np.sin(np.arange(counts.height) ** 2.0)  # fixed, and like no text's pattern
    for size in range(1, most + 1):
        basis[size - 1] = vector / np.sqrt(vector @ vector)
        vector = counts.gram_times(basis[size - 1])
        known = basis[:size]
        projected[size - 1, :size] = overlaps = known @ vector
        vector -= overlaps @ known
        vector -= known @ vector @ known  # once more, for what rounding left
        rest = np.sqrt(vector @ vector)
        goal = _TOLERANCE * projected[0, 0]
        if rest <= goal or size == most or (size > 2 * wanted and size % 8 == 0):
            squares, mixes = np.linalg.eigh(projected[:size, :size])
            if rest * np.abs(mixes[-1, -wanted:]).max() <= goal:
                break
    return squares, known.T @ mixes
