"""A sparse matrix of ones in NumPy alone. SciPy has one too, but would add over 20 MB to each run that adapts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vector = NDArray[np.float64]
Indexes = NDArray[np.int32]


@dataclass(frozen=True)
class Tally:
    """Has a 1 for each pair of `rows` and `columns`. A pair may come more than once, and then adds up."""

    rows: Indexes
    columns: Indexes
    height: int
    width: int

    @classmethod
    def of(cls, columns: ArrayLike, lengths: ArrayLike, width: int) -> "Tally":
        """`lengths` says how many of the `columns` go to each row."""
        counts = np.asarray(lengths, np.int32)
        rows = np.arange(len(counts), dtype=np.int32).repeat(counts)
        return cls(rows, np.asarray(columns, np.int32), len(counts), width)

    @property
    def transposed(self) -> "Tally":
        return Tally(self.columns, self.rows, self.width, self.height)

    def only(self, kept: NDArray[np.bool_]) -> "Tally":
        """The columns that are marked."""
        stays, numbers = kept[self.columns], np.cumsum(kept, dtype=np.int32) - 1
        return Tally(self.rows[stays], numbers[self.columns[stays]], self.height, int(kept.sum()))

    def __matmul__(self, vector: Vector) -> Vector:
        return np.asarray(np.bincount(self.rows, vector[self.columns], self.height), np.float64)
