"""The folder that a designer works in. It holds the only files that a page may read or write."""

import hashlib
import os
import re
import threading
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path, PureWindowsPath

from aoe3.common import limits
from aoe3.common.faults import RulesError, fault
from aoe3.common.files import cannot_write, decode_source, read_bytes, write_atomically
from aoe3.common.folders import shipped

RULES_ENDINGS = (".yaml", ".yml")
SCENARIOS_ENDING = ".feature"
# The version of a file that is not there.
ABSENT = ""

# How many folders may lie between the designer's and a file that is listed.
DEEPEST = 3

_MOST_FOLDERS = 200
_PART_OF_A_NAME = re.compile(r'[^.\x00-\x1f\x7f\\:*?"<>|\ud800-\udfff][^\x00-\x1f\x7f\\:*?"<>|\ud800-\udfff]{0,120}')
# Notepad and TextEdit add .txt, which the system then hides.
_MEANT_FOR_US = re.compile(r"[^.].*\.(ya?ml|feature)(?P<added>\.txt)?", re.IGNORECASE)
_OF_PROGRAMS = ("node_modules", "site-packages", "__pycache__")


class ChangedOutside(Exception):
    """The file is no longer the one that a text was based on."""


@dataclass(frozen=True)
class StoredFile:
    """`version` stands for the bytes on the disk."""

    name: str
    text: str
    version: str


class DesignerFolder:
    """A file goes by its `name`: the path from this folder, with forward slashes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.root = path.resolve()
        self.lock = threading.RLock()
        self._own_files = (shipped("rules"), shipped("features"), Path(__file__).resolve().parents[1])

    def path_of(self, name: str) -> Path:
        """Raises `RulesError` unless it is a rule file or scenario of the designer's, wherever links lead."""
        if not _is_fit(name):
            hint = 'It ends in .yaml or .feature. No part of it starts with a dot, or holds any of \\ : * ? " < > |'
            raise fault(None, f"{name[:200]!r} is no name for a file of the workshop", hint)
        path = self.path / name
        real = Path(os.path.realpath(path))
        if not (real.is_relative_to(self.root) and _is_fit(real.relative_to(self.root).as_posix())):
            raise fault(None, f"{name} is a link to a file that is not the workshop's", "Copy it into the folder.")
        if any(real.is_relative_to(own.resolve()) for own in self._own_files):
            raise fault(None, f"{name} would be part of aoe3 itself", "Start `aoe3 serve` in a folder of your own.")
        if os.path.lexists(real) and not os.path.isfile(real):  # noqa: PTH113 - this accepts an overlong name
            raise fault(None, f"{name} is not a plain file", "Choose another name.")
        return path

    def name_of(self, path: Path) -> str | None:
        """None for a file that is not one of the folder's."""
        with suppress(ValueError, RulesError):
            name = Path(os.path.realpath(path)).relative_to(self.root).as_posix()
            self.path_of(name)
            return name
        return None

    def names(self, deep: bool = True) -> list[str]:
        """The files that are there. Links to folders are not followed."""
        found = []
        for folder, files in islice(self._walk(), _MOST_FOLDERS if deep else 1):
            for file in sorted(files, key=str.casefold):
                with suppress(RulesError):
                    if self.path_of(name := (folder / file).as_posix()).exists():
                        found.append(name)
        return found

    def misnamed(self) -> dict[str, str]:
        """The files that look like rules or scenarios but are not listed for their names, each with the reason."""
        found = {}
        for folder, files in islice(self._walk(), _MOST_FOLDERS):
            for meant in filter(None, map(_MEANT_FOR_US.fullmatch, sorted(files, key=str.casefold))):
                if not _is_fit(name := (folder / meant[0]).as_posix()):
                    why = (
                        "ends in .txt" if meant["added"] else 'has a name that not every system takes, as with : ? * "'
                    )
                    found[name.encode(errors="replace").decode()] = why
        return found

    def read(self, name: str) -> StoredFile:
        data = self._bytes(name)
        if data is None:
            raise fault(None, f"there is no file {name}", "It may have been moved or deleted.")
        if len(data) > limits.FILE_BYTES:
            raise _too_large(name)
        return StoredFile(name, decode_source(data, name).text, _version(data))

    def version(self, name: str) -> str:
        return _version(self._bytes(name))

    def save(self, name: str, text: str, version: str) -> StoredFile:
        """Write UTF-8, with the line ends that the file had. Raises `ChangedOutside` unless it is still `version`.

        A file that has gone is written anew, as that overwrites nothing.
        """
        with self.lock:
            old = self._bytes(name)
            data = _encoded(name, text, old or b"")
            if data != old:
                if old is not None and _version(old) != version:
                    raise ChangedOutside(name)
                if old is not None:
                    self.check_writable(name)
                write_atomically(self.path_of(name), data)
            return StoredFile(name, decode_source(data, name).text, _version(data))

    def check_writable(self, name: str) -> None:
        if not os.access(self.path_of(name), os.W_OK):
            raise fault(None, f"{name} is write-protected", "Allow writing to it, or start another file.")

    def move(self, names: Mapping[str, str], to: "DesignerFolder") -> None:
        """Each file gets its new name there. Either all move or none, and none replaces another."""
        with self.lock:
            paths = {self.path_of(old): to.path_of(new) for old, new in names.items()}
            for (old, new), (source, target) in zip(names.items(), paths.items(), strict=True):
                if source.is_symlink() or not source.exists():
                    raise fault(None, f"{old} is only a link, or is no longer there", "Look at it outside the page.")
                # On Windows and macOS, `Idea.yaml` is there already while `idea.yaml` is.
                is_itself = to is self and old.casefold() == new.casefold() and new not in self.names()
                if os.path.lexists(target) and not (is_itself and target.exists() and target.samefile(source)):
                    raise fault(None, f"{new} exists already, and was left as it is", "Rename one of the two.")
            moved: list[Path] = []
            for source, target in paths.items():
                try:
                    target.parent.mkdir(parents=True, exist_ok=True)
                    source.rename(target)
                except OSError as error:
                    for each in moved:
                        paths[each].rename(each)
                    raise cannot_write(target, error) from None
                moved.append(source)

    def save_as_new(self, name: str, text: str) -> StoredFile:
        """Under the first of `a.yaml`, `a-2.yaml` and so on that is free."""
        with self.lock:
            return self.save(self.free_name(name), text, ABSENT)

    def free_name(self, name: str) -> str:
        path, numbers = Path(name), count(2)
        while os.path.lexists(self.path_of(name)):
            name = path.with_stem(f"{path.stem}-{next(numbers)}").as_posix()
        return name

    def _bytes(self, name: str) -> bytes | None:
        path = self.path_of(name)
        return read_bytes(path, name, limits.FILE_BYTES + 1) if os.path.exists(path) else None  # noqa: PTH110

    def _walk(self) -> Iterator[tuple[Path, list[str]]]:
        waiting = [Path()]
        for folder in waiting:
            _, folders, files = next(os.walk(self.root / folder), ("", [], []))
            yield folder, files
            if len(folder.parts) < DEEPEST:
                inside = (folder / each for each in sorted(folders) if each[0] != "." and each not in _OF_PROGRAMS)
                waiting += [each for each in inside if not (self.root / each).is_symlink()]


def is_scenarios(name: str) -> bool:
    return name.lower().endswith(SCENARIOS_ENDING)


def _is_fit(name: str) -> bool:
    parts = name.split("/")
    return name.lower().endswith((*RULES_ENDINGS, SCENARIOS_ENDING)) and all(
        _PART_OF_A_NAME.fullmatch(part) and part not in _OF_PROGRAMS and not PureWindowsPath(part).is_reserved()
        for part in parts
    )


def _version(data: bytes | None) -> str:
    return ABSENT if data is None else hashlib.sha256(data).hexdigest()[:24]


def _encoded(name: str, text: str, old: bytes) -> bytes:
    if unfit := re.search("[\0\ud800-\udfff]", text):
        line = text.count("\n", 0, unfit.start()) + 1
        raise fault(None, f"line {line} of {name} holds a character that no text file can", "Type that line anew.")
    ending = "\r\n" if b"\r\n" in old.replace(b"\0", b"") else "\n"
    data = (BOM_UTF8 if old.startswith(BOM_UTF8) else b"") + re.sub(r"\r?\n", ending, text).encode()
    if len(data) > limits.FILE_BYTES:
        raise _too_large(name)
    return data


def _too_large(name: str) -> RulesError:
    return fault(None, f"{name} is larger than {limits.FILE_BYTES // 1_000_000} MB", "Split it.")
