"""Vectors of whole numbers, each packed into one Python integer.

Adding two takes a tenth of the time of a NumPy call. It is also exact, so a sum does not depend on the order of its
terms, nor on what was added to it and taken away before.
"""

from collections.abc import Iterable

import numpy as np

from aoe3.bots.network.layers import Array

# The packed number for 1. Sums up to ±32,768 fit.
ONE = 2**16
_BYTES = 4
_MIDDLE = np.array(2**31, np.uint32)


class Packing:
    def __init__(self, width: int) -> None:
        self._width, self._size = width, width * _BYTES
        # With this added, no item is negative, so none borrows from the next.
        self._middles = int.from_bytes(np.full(width, _MIDDLE, "<u4").tobytes(), "little")
        self._mask = (1 << 8 * self._size) - 1

    def pack(self, vector: Array) -> int:
        items = (np.rint(vector.astype(np.float64) * ONE).astype(np.int64) + 2**31).astype("<u4")
        return int.from_bytes(items.tobytes(), "little") - self._middles

    def unpack(self, vectors: Iterable[int]) -> Array:
        """A row for each, in units of 1 / ONE."""
        middles, mask, size = self._middles, self._mask, self._size
        data = b"".join([(vector + middles & mask).to_bytes(size, "little") for vector in vectors])
        items: Array = (np.frombuffer(data, "<u4") - _MIDDLE).view(np.int32).astype(np.float32)
        return items.reshape(-1, self._width)
