"""The sparse sentence-term matrix. NumPy alone is faster on an article, and quicker to import."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from anygist.arrays import Floats, Ints, owners, ranges
from anygist.errors import InputError
from anygist.lazy import lazy
from anygist.methods.terms import Terms

MAX_COMPARISONS = 2_500_000_000
_BLOCK_CELLS = 1 << 19
_FEW = 8  # under one row in so many
# For a term in more than this share of the sentences, dense algebra beats listing its pairs.
_DENSE_SHARE = 1 / 12


@dataclass(frozen=True)
class Matrix:
    """A row for each sentence and a column for each term. Cells are in order of row."""

    rows: Ints
    columns: Ints
    values: Floats
    height: int
    width: int

    @classmethod
    def counting(cls, rows: Ints, columns: Ints, height: int, width: int) -> "Matrix":
        cells, counts = np.unique(rows * width + columns, return_counts=True)
        rows = cells // max(width, 1)
        return cls(rows, cells - rows * width, counts.astype(np.float64), height, width)

    @classmethod
    def of(cls, terms: Terms) -> "Matrix":
        """How often each sentence holds each term."""
        return cls.counting(terms.sentences, terms.ids, len(terms.words.text), len(terms.counts))

    def holders(self) -> Ints:
        """For each term, how many sentences hold it."""
        return np.bincount(self.columns, minlength=self.width)

    def idf(self) -> Floats:
        return np.log(self.height / self.holders())

    def row(self, index: int) -> slice:
        """Where a sentence's cells are."""
        return slice(self._bounds.item(index), self._bounds.item(index + 1))

    def of_rows(self, rows: Ints, measure: Callable[["Matrix"], Floats]) -> Floats:
        """What `measure` gives for these rows. They are picked out only if they are few."""
        if len(rows) * _FEW > self.height:
            return measure(self)[rows]
        firsts = self._bounds[rows]
        sizes = self._bounds[rows + 1] - firsts
        cells = ranges(firsts, sizes)
        columns, values = self.columns.take(cells), self.values.take(cells)
        return measure(Matrix(owners(sizes), columns, values, len(rows), self.width))

    def transposed(self) -> "Matrix":
        order = self.columns.argsort()
        cells = self.columns[order], self.rows[order], self.values[order]
        return Matrix(*cells, self.width, self.height)

    def row_sums(self, cells: Floats) -> Floats:
        """Given a number for each cell, each row's total; 0 for an empty row."""
        sums = np.zeros(self.height)
        filled, starts = self._filled
        sums[filled] = np.add.reduceat(cells, starts)
        return sums

    @lazy
    def _bounds(self) -> Ints:
        return self.rows.searchsorted(np.arange(self.height + 1))

    @lazy
    def _filled(self) -> tuple[Ints, Ints]:
        """The rows that have cells, and where those start."""
        rows = (self._bounds[1:] > self._bounds[:-1]).nonzero()[0]
        return rows, self._bounds[rows]

    def times(self, per_term: Floats) -> Floats:
        return self.row_sums(self.values * per_term.take(self.columns))

    def transposed_times(self, per_sentence: Floats) -> Floats:
        sums = np.bincount(self.columns, self.values * per_sentence[self.rows], self.width)
        return sums.astype(np.float64, copy=False)

    def gram_times(self, per_sentence: Floats) -> Floats:
        """XXᵀ times a vector, without forming XXᵀ."""
        return self.times(self.transposed_times(per_sentence))

    def normalized(self, power: int) -> "Matrix":
        """Each row scaled to length 1: by its sum if `power` is 1, as a vector if it is 2."""
        lengths = self.row_sums(self.values**power) ** (1 / power)
        return replace(self, values=self.values / np.where(lengths > 0, lengths, 1)[self.rows])

    def unit_tf_idf(self) -> "Matrix":
        """Rows whose dot products are Erkan and Radev's idf-modified cosines."""
        return replace(self, values=self.values * self.idf()[self.columns]).normalized(2)

    def only(self, kept: Ints) -> "Matrix":
        """The columns of these terms."""
        numbers = np.full(self.width, -1)
        numbers[kept] = np.arange(len(kept))
        columns = numbers[self.columns]
        cells = (columns >= 0).nonzero()[0]
        return Matrix(self.rows[cells], columns[cells], self.values[cells], self.height, len(kept))

    def dense(self) -> Floats:
        dense = np.zeros((self.height, self.width))
        dense[self.rows, self.columns] = self.values
        return dense


class Similarities:
    """For two rows, the sum over terms of `combine`. Only a few rows' results exist at a time."""

    def __init__(self, matrix: Matrix, combine: np.ufunc = np.multiply) -> None:
        holders = matrix.holders()
        is_dense = (holders > max(1, _DENSE_SHARE * matrix.height)) & (combine is np.multiply)
        self._combine = combine
        self._dense = matrix.only(is_dense.nonzero()[0]).dense()
        self._sparse = sparse = matrix.only((~is_dense).nonzero()[0])
        by_term = sparse.transposed()
        self._term_rows, self._term_values = by_term.columns, by_term.values
        holders = holders[~is_dense]
        self._partners = holders[sparse.columns]
        self._first_partners = (holders.cumsum() - holders)[sparse.columns]

    def of(self, first: int, last: int) -> Floats:
        """The similarity of each sentence in `first:last` to every sentence."""
        sparse = self._sparse
        cells = slice(*sparse.rows.searchsorted([first, last]))
        counts = self._partners[cells]
        partners = ranges(self._first_partners[cells], counts)
        places = ((sparse.rows[cells] - first) * sparse.height).repeat(counts)
        places += self._term_rows[partners]
        pairs = self._combine(sparse.values[cells].repeat(counts), self._term_values[partners])
        block = self._dense[first:last] @ self._dense.T
        np.add.at(block.reshape(-1), places, pairs)
        return block

    def blocks(self) -> Iterator[tuple[int, Floats]]:
        """Every sentence's similarities in blocks of rows, each with its first row's number."""
        height = self._sparse.height
        check_comparisons(height)
        pairs = np.bincount(self._sparse.rows, self._partners, height)
        step = max(8, _BLOCK_CELLS // max(height, int(pairs.max())))
        for first in range(0, height, step):
            yield first, self.of(first, first + step)


def check_comparisons(sentences: int, share: float = 1) -> None:
    """Refuse to compare `share` of the sentences with all of them, if that would take minutes."""
    if share * sentences**2 > MAX_COMPARISONS:
        raise InputError(
            f"this method would compare {share * sentences:,.0f} sentences with {sentences:,}; "
            f"the limit is {MAX_COMPARISONS:,} comparisons. The default method has no such limit"
        )


def settled(values: Floats) -> Floats:
    """Values to nine digits, so that rounding errors do not decide between equal sentences."""
    fractions, exponents = np.frexp(values)
    return np.ldexp(np.rint(fractions * 2.0**30), exponents - 30)
