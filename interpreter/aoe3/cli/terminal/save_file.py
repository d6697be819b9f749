"""Writes a sitting's saved games, and never over a file that the sitting does not know."""

import os
from itertools import count
from pathlib import Path

from aoe3.language.faults import fault
from aoe3.records.saved import SavedGame


class SaveFiles:
    """A file may be replaced only while it is as this sitting last read or wrote it."""

    def __init__(self) -> None:
        self._known: dict[str, bytes] = {}

    def adopt(self, path: Path) -> None:
        self._known[os.path.realpath(path)] = path.read_bytes()

    def may_write(self, path: Path) -> bool:
        try:
            return not os.path.lexists(path) or (
                os.path.realpath(path) in self._known and self._known[os.path.realpath(path)] == path.read_bytes()
            )
        except OSError:
            return False

    def write(self, path: Path, saved: SavedGame) -> None:
        if not self.may_write(path):
            raise fault(None, f"{path} exists, and is not this game's file", "Name another.")
        saved.write(path)
        self._known[os.path.realpath(path)] = saved.text().encode()


def unused_name(like: Path) -> Path:
    """`game.json`, or else `game-2.json` and so on."""
    names = (like.with_stem(f"{like.stem}-{number}") if number > 1 else like for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
