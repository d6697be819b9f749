"""The one place where users' files are read and written, whatever editor saved them."""

import codecs
import os
import unicodedata
from pathlib import Path

from aoe3.language import limits
from aoe3.language.faults import fault, suggest
from aoe3.language.source import Location, SourceFile

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_source(path: Path, name: str | None = None, limit: int = limits.FILE_BYTES) -> SourceFile:
    """Read a text file. Messages call it `name`, or else by the path as it was given."""
    name = name or str(path)
    start = Location(SourceFile(name, ""))
    try:
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except FileNotFoundError:
        beside = [other.name for other in path.parent.glob(f"*{path.suffix}")]
        raise fault(start, "there is no such file", suggest(path.name, beside) or "Check the path.") from None
    except OSError as error:
        raise fault(start, f"this cannot be read: {error.strerror}", "Name a file that you can open.") from None
    if len(data) > limit:
        raise fault(start, f"this file is larger than {limit // 1_000_000} MB", "Split it, or check the path.")
    try:
        text = _decode(data)
    except UnicodeDecodeError:
        raise fault(start, "this is not a text file", "Save it as plain text, best as UTF-8.") from None
    return SourceFile(name, tidy(text), path=path)


def tidy(text: str) -> str:
    """One spelling for line ends and umlauts, and no byte-order mark."""
    return unicodedata.normalize("NFC", text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    # UTF-16 without its mark shows itself by the zero byte beside each plain letter.
    for start, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if data[start::2].count(0) > len(data) / 4:
            return data.decode(encoding)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252")


def write_atomically(path: Path, text: str) -> None:
    """Write UTF-8 text so that a crash leaves the old file or the new one, never half of either."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("w", encoding="utf-8", newline="") as stream:
                stream.write(text)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise fault(None, f"{path} cannot be written: {error.strerror}", "Name another file.") from None


def yaml_files(folder: Path) -> list[Path]:
    """The rule files directly in a folder. Hidden ones are editors' backups."""
    found = (path for path in folder.glob("*") if path.suffix.lower() in (".yaml", ".yml"))
    return sorted((path for path in found if not path.name.startswith(".")), key=lambda path: path.name)
