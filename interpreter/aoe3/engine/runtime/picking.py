"""Picks several items from a tuple in one call."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

Pick = Callable[[tuple[Any, ...]], tuple[Any, ...]]


def picking(indexes: Sequence[int]) -> Pick:
    """As `itemgetter`, but it gives a tuple for any number of indexes."""
    if len(indexes) > 1:
        return itemgetter(*indexes)
    return itemgetter(slice(indexes[0], indexes[0] + 1) if indexes else slice(0))
