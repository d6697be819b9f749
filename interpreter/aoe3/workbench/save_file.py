"""Keeps a game in a file, and never writes over a file that it does not know."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from itertools import count
from pathlib import Path

from filelock import FileLock

from aoe3.common.faults import RulesError, fault
from aoe3.common.files import decode_source, write_atomically
from aoe3.common.folders import cache_folder
from aoe3.common.source import SourceFile

_WAIT_SECONDS = 5


class SaveFile:
    """`path` is where the game belongs, and `written` where its latest state is, if anywhere.

    A file may be replaced only while it is as this object last read or wrote it.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.written: Path | None = None
        self.warning = ""
        self._why_renamed = ""
        self._known: dict[str, bytes] = {}

    def adopt(self, read: SourceFile) -> None:
        """Allow `path` to be replaced, unless it has changed since the game was read from it."""
        with suppress(OSError, RulesError):
            data = self.path.read_bytes()
            if decode_source(data, read.name).text == read.text:
                self._known[os.path.realpath(self.path)] = data

    def was_overtaken(self, path: Path) -> bool:
        """Whether this file held the game, and something else has written to it since."""
        return os.path.realpath(path) in self._known and not self.may_write(path)

    def may_write(self, path: Path) -> bool:
        try:
            return not os.path.lexists(path) or self._known.get(os.path.realpath(path)) == path.read_bytes()
        except OSError:
            return False

    def keep(self, text: str) -> None:
        """Write to `path`, or else elsewhere. A full disk must not end a game, so a failure only sets `warning`."""
        self.written = None
        try:
            while not self._write_if_free(self.path, text):
                taken, self.path = self.path, unused_name(self.path)
                self._why_renamed = f"Something else has written to {taken}, so this game goes on in {self.path}."
            self.written = self.path
            self.warning = self._why_renamed
        except RulesError as error:
            self._keep_elsewhere(text, error.faults[0].message)

    def write(self, path: Path, text: str) -> None:
        if not self._write_if_free(path, text):
            raise fault(None, f"{path} exists, and is not this game's file", "Name another.")

    def _write_if_free(self, path: Path, text: str) -> bool:
        with _one_at_a_time():
            if not self.may_write(path):
                return False
            write_atomically(path, text)
            self._known[os.path.realpath(path)] = text.encode()
            return True

    def _keep_elsewhere(self, text: str, reason: str) -> None:
        try:
            self.write(self._spare, text)
            self.written = self._spare
            self.warning = f"{reason}, so this game goes on in {self._spare}."
        except (OSError, RulesError):
            self.warning = f"{reason}, so this game goes on unsaved."

    @cached_property
    def _spare(self) -> Path:
        return Path(tempfile.mkdtemp(prefix="aoe3-"), "game.json")


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Without a lock, two programs could both find a file unchanged, and both replace it."""
    with ExitStack() as held:
        if folder := cache_folder():
            # A lock that cannot be had, as when its holder is suspended, must not leave a game unsaved.
            with suppress(OSError, NotImplementedError):
                held.enter_context(FileLock(folder / "saving.lock", timeout=_WAIT_SECONDS))
        yield


def unused_name(like: Path) -> Path:
    """`game.json`, or else `game-2.json` and so on."""
    names = (like.with_stem(f"{like.stem}-{number}") if number > 1 else like for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
