"""A cache for what bots look up at every choice."""

from collections.abc import Callable
from typing import TypeVar

from aoe3.engine.inspect import Value

T = TypeVar("T")


class Memo(dict[Value, T]):
    """Works out what it lacks. It is cleared when full, so that memory stays flat."""

    __slots__ = ("_make", "_size")

    def __init__(self, make: Callable[[Value], T], size: int = 128) -> None:
        self._make, self._size = make, size

    def __missing__(self, key: Value) -> T:
        if len(self) >= self._size:
            self.clear()
        made = self[key] = self._make(key)
        return made
