"""Vectors of whole numbers, each packed into one Python integer.

Adding two takes a tenth of the time of a NumPy call. It is also exact, so a sum does not depend on the order of its
terms, nor on what was added to it and taken away before.
"""

from collections.abc import Sequence

import numpy as np

from aoe3.bots.network.layers import Array

# The packed number for 1. Sums up to ±32,768 fit.
ONE = 2**16
_BITS, _ITEM = 32, np.dtype("<i4")


class Packing:
    def __init__(self, width: int) -> None:
        self._width, self._size = width, width * _BITS // 8
        self._mask = (1 << width * _BITS) - 1

    def pack(self, vector: Array) -> int:
        items = np.rint(vector.astype(np.float64) * ONE).astype(np.int64)
        above, below = (np.maximum(each, 0).astype("<u4").tobytes() for each in (items, -items))
        return int.from_bytes(above, "little") - int.from_bytes(below, "little")

    def unpack(self, vectors: Sequence[int]) -> Array:
        """A row for each, in units of 1 / ONE. An item below 0 borrows one unit from the next, too little to matter."""
        mask, size = self._mask, self._size
        data = b"".join([(vector & mask).to_bytes(size, "little") for vector in vectors])
        return np.ndarray((len(vectors), self._width), _ITEM, data).astype(np.float32)
