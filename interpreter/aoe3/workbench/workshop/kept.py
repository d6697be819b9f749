"""Results that a page fetches in a second request, such as a picture or a frame."""

import secrets
import threading
from typing import Generic, TypeVar

T = TypeVar("T")


class Kept(Generic[T]):
    """The latest `most` of them. An equal one keeps its id, so that a browser need not fetch it again."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._items: dict[str, T] = {}
        self._lock = threading.Lock()

    def add(self, item: T) -> str:
        with self._lock:
            id_ = next((id_ for id_, each in self._items.items() if each == item), secrets.token_hex(8))
            others = [each for each in self._items.items() if each[0] != id_]
            self._items = dict([*others, (id_, item)][-self._most :])
            return id_

    def get(self, id_: str) -> T | None:
        return self._items.get(id_)
