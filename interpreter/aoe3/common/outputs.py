"""Where a command's output goes: checked before the work starts, and kept elsewhere if it cannot go there after."""

import os
import re
import tempfile
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from aoe3.common.faults import RulesError, fault
from aoe3.common.files import cannot_write, read_bytes, write_atomically

WEIGHTS = "the bots' weights"
BUNDLE = "a bundle"
# In the notes of each picture that aoe3 makes.
PICTURE_MARK = "aoe3 cards"
_SAVED_GAME = "a saved game"

_KINDS_BY_ENDING = {".yaml": "rules", ".yml": "rules", ".feature": "scenarios", ".py": "a plugin"}
# These open under any name, so it is their first lines that tell.
_KINDS_BY_START = {
    _SAVED_GAME: re.compile(rb'\A\W*\{(?=.*"(format|written_by)"\s*:)(?=.*"(moves|lines)"\s*:)', re.DOTALL),
    WEIGHTS: re.compile(rb'\A\W*\{\s*"(fitted_to|options|outlook)"\s*:'),
    BUNDLE: re.compile(rb"\APK\x03\x04.{,26}aoe3-bundle\.json", re.DOTALL),
    "scenarios": re.compile(rb"\A[\s\x80-\xff]*([#@].*\n\s*)*(Feature|Funktion[^\s:]*):"),
}
_BYTES_READ = 1_000_000


def check_output(path: Path, may_replace: str = "") -> None:
    """Raises `RulesError` if it cannot be written, or holds rules, scenarios, a plugin, weights, a bundle or a game.

    `may_replace` is the one of these kinds that the command is meant to write.
    """
    try:
        if path.is_dir():
            raise fault(None, f"{path} is a folder", "Name a file.")
        kind = _kind_of(path) if path.is_file() else None
        if kind and kind != may_replace:
            raise fault(None, f"{path} holds {kind}, and was left as it is", "Name another file for the output.")
        if not path.exists():
            _check_folder(path)
    except OSError as error:
        raise cannot_write(path, error) from None


def write_result(path: Path, text: str) -> None:
    """Write what took long to make. If that fails, the `RulesError` says under which other name it was kept."""
    try:
        write_atomically(path, text)
    except RulesError as error:
        [found] = error.faults
        for folder in (path.parent, Path(tempfile.gettempdir())):
            with suppress(OSError):
                kept = write_new(folder / path.name, text)
                found = replace(found, hint=f"Nothing is lost: it was written to {kept} instead.\n{found.hint}")
                break
        raise RulesError(found) from None


def write_output(named: Path | None, default: str, data: bytes) -> Path:
    """Write to the file that the user named, once it has passed `check_output`. A default name replaces nothing."""
    if named:
        write_atomically(named, data)
        return named
    return _write_under_free_name(Path(default), data)


def write_beside(named: Path, stem: str, picture: bytes) -> Path:
    """A further picture, whose name the user did not give. It replaces only one that aoe3 has made."""
    path = named.with_stem(stem)
    if path.is_file() and PICTURE_MARK.encode() in read_bytes(path, str(path), 100):
        write_atomically(path, picture)
        return path
    return _write_under_free_name(path, picture)


def _write_under_free_name(path: Path, data: bytes) -> Path:
    try:
        return write_new(path, data)
    except OSError as error:
        raise cannot_write(path, error) from None


def is_saved_game(path: Path) -> bool:
    """By its first lines, or else by its ending, so that a damaged one is reported as what it is."""
    if not os.path.isfile(path):  # noqa: PTH113 - this accepts an overlong name
        return False
    start = read_bytes(path, str(path), _BYTES_READ).replace(b"\0", b"")
    return path.suffix.lower() == ".json" or bool(_KINDS_BY_START[_SAVED_GAME].match(start))


def write_new(path: Path, text: str | bytes) -> Path:
    """Write to the first of `a.csv`, `a-2.csv` and so on that is free or already holds this text. Raises `OSError`."""
    data = text.encode("utf-8") if isinstance(text, str) else text
    path.parent.mkdir(parents=True, exist_ok=True)
    numbers, name = count(2), path
    while not (_create(name, data) or _holds(name, data)):
        name = path.with_stem(f"{path.stem}-{next(numbers)}")
    return name


def _create(path: Path, data: bytes) -> bool:
    """False if the name is taken, even by a run that is writing at this moment."""
    if os.path.lexists(path):
        return False
    try:
        with path.open("xb") as stream:
            stream.write(data)
    except FileExistsError:
        return False
    except OSError:
        path.unlink(missing_ok=True)
        raise
    return True


def _holds(path: Path, data: bytes) -> bool:
    with suppress(OSError):
        return path.is_file() and path.read_bytes() == data
    return False


def _check_folder(path: Path) -> None:
    folder = next(filter(Path.exists, Path(os.path.realpath(path)).parents), None)
    if not (folder and folder.is_dir() and os.access(folder, os.W_OK)):
        raise fault(None, f"{path} cannot be written: no file can be made in {path.parent}", "Name another file.")


def _kind_of(path: Path) -> str | None:
    for name in (path.resolve(), path):
        if kind := _KINDS_BY_ENDING.get(name.suffix.lower()):
            return kind
    # Opening it for writing too shows at once if Excel holds it.
    with path.open("r+b") as stream:
        # Without its zeros, UTF-16 reads like the other encodings.
        start = stream.read(_BYTES_READ).replace(b"\0", b"")
    return next((kind for kind, pattern in _KINDS_BY_START.items() if pattern.match(start)), None)
