"""Caches for what bots look up at every choice."""

from collections.abc import Callable
from typing import Generic, TypeVar

from aoe3.engine.inspect import Value

T = TypeVar("T")


class Memo(dict[Value, T]):
    """Works out what it lacks. It is cleared when full, so that memory stays flat."""

    __slots__ = ("_make", "_size")

    def __init__(self, make: Callable[[Value], T], size: int = 256) -> None:
        self._make, self._size = make, size

    def __missing__(self, key: Value) -> T:
        if len(self) >= self._size:
            self.clear()
        made = self[key] = self._make(key)
        return made


class Latest(Generic[T]):
    """Keeps one result while its argument stays equal. That spares hashing, since a move leaves most cells alone."""

    __slots__ = ("_kept", "_make")

    def __init__(self, make: Callable[[Value], T]) -> None:
        self._make = make
        self._kept: tuple[Value, T] | None = None

    def of(self, argument: Value) -> T:
        kept = self._kept
        if kept is None or kept[0] != argument:
            kept = self._kept = argument, self._make(argument)
        return kept[1]
