"""The one place where users' files are read and written, whatever editor saved them."""

import errno
import os
import re
import shutil
import unicodedata
from codecs import BOM_UTF8
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import charset_normalizer

from aoe3.common import limits
from aoe3.common.faults import RulesError, fault, suggest
from aoe3.common.source import Location, SourceFile

PathLike = str | os.PathLike[str]

# Where the bytes are valid in several of these, the first is meant. UTF-16 and UTF-32 need their byte-order mark.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# Rule files are full of signs, which the library would otherwise take for a wrong encoding.
_ANY_MESS = 100
# Windows-1252 that is valid UTF-8 by chance: a letter and closing marks, as in „Groß“. With Â, Ã or â it is UTF-8.
_LETTER_AND_MARKS = re.compile("[^ÂÃâ][“”‘’«»‹›…–—²³\xa0]+")
# If that is all a file has, it even passes for UTF-8 as a whole, with letters of the N'Ko script.
_ONLY_SHARP_S = re.compile(rb"[^\x80-\xff]*+(?:\xdf[\x85\x91-\x97\xa0\xab\xbb][^\x80-\xff]*+)+")
_NOT_UTF_8 = re.compile("[\udc80-\udcff]")
_ERRORS_OF_A_HELD_FILE = (errno.EACCES, errno.EPERM, errno.EBUSY, None)


def read_source(path: Path, name: str | None = None, limit: int = limits.FILE_BYTES) -> SourceFile:
    """Read a text file. Messages call it `name`, or else by the path as it was given."""
    name = name or str(path)
    data = read_bytes(path, name, limit + 1)
    if len(data) > limit:
        start = Location(SourceFile(name, ""))
        raise fault(start, f"this file is larger than {limit // 1_000_000} MB", "Split it, or check the path.")
    return (_decode_again if limit <= limits.FILE_BYTES else decode_source)(data, name, path)


def read_bytes(path: Path, name: str, most: int) -> bytes:
    """The start of a file that messages call `name`."""
    start = Location(SourceFile(name, ""))
    try:
        with path.open("rb") as stream:
            return stream.read(most)
    except FileNotFoundError:
        beside = [other.name for other in path.parent.glob(f"*{path.suffix}")]
        raise fault(start, "there is no such file", suggest(path.name, beside) or "Check the path.") from None
    except OSError as error:
        raise fault(start, f"this cannot be read: {error.strerror}", "Name a file that you can open.") from None


def decode_source(data: bytes, name: str, path: Path | None = None) -> SourceFile:
    """The text of a file, with one spelling for line ends and umlauts."""
    data = data.removeprefix(BOM_UTF8)
    encodings = ["cp1252"] if _ONLY_SHARP_S.fullmatch(data) else _ENCODINGS
    readings = charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=_ANY_MESS)
    reading = min(readings, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if (reading is None or reading.encoding == "cp1252") and b"\0" not in data:
        _refuse_mixed(data, name)
    if reading is None or "\0" in str(reading):
        hint = "Save it as plain text, best as UTF-8. As UTF-16, it needs a byte-order mark (BOM)."
        raise fault(Location(SourceFile(name, "")), "this is not a text file", hint)
    return SourceFile(name, tidy(str(reading)), path=path)


def _refuse_mixed(data: bytes, name: str) -> None:
    """One stray byte makes a UTF-8 file pass for Windows-1252, in which each of its umlauts would be two signs."""
    text = tidy(data.decode("utf-8", "surrogateescape"))
    in_utf_8 = {sign for sign in set(text) if not sign.isascii() and not _NOT_UTF_8.match(sign)}
    is_meant = any(not _LETTER_AND_MARKS.fullmatch(sign.encode().decode("cp1252", "replace")) for sign in in_utf_8)
    if is_meant and (stray := _NOT_UTF_8.search(text)):
        at = SourceFile(name, _NOT_UTF_8.sub("\ufffd", text)).at(stray.start())
        hint = "It may have been pasted from another file. Type it anew, and save the file as UTF-8."
        raise fault(at, "this character is not in UTF-8, though others in the file are", hint)


# Each variant that is checked, and each poll of the page, reads the same base files. Saved games are too large to keep.
_decode_again = lru_cache(maxsize=64)(decode_source)


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))


def write_atomically(path: Path, text: str | bytes) -> None:
    """Write bytes or UTF-8 text so that a crash leaves the old file or the new one, never half of either.

    A symbolic link stays a link to the file, and the file keeps its mode.
    """
    data = text.encode("utf-8") if isinstance(text, str) else text
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device, such as /dev/stdout, must not be replaced by a file.
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise cannot_write(path, error) from None


def cannot_write(path: Path, error: OSError) -> RulesError:
    hint = "Name another file."
    if error.errno in _ERRORS_OF_A_HELD_FILE and os.path.lexists(path):
        hint = "If it is open in another program, such as Excel, close it. Or name another file."
    return fault(None, f"{path} cannot be written: {error.strerror}", hint)


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".aoe3-{os.urandom(4).hex()}.tmp")
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with draft.open("wb") as stream:
            # Not every file has an earlier self, and not every disk has modes.
            with suppress(OSError):
                shutil.copymode(target, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def yaml_files(folder: Path) -> list[Path]:
    """The rule files directly in a folder. Hidden ones are editors' backups."""
    found = (path for path in folder.glob("*") if path.suffix.lower() in (".yaml", ".yml"))
    return sorted((path for path in found if not path.name.startswith(".")), key=lambda path: path.name)
