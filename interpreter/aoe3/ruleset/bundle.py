"""A bundle: one ZIP file with a variant, the variants that it needs, and its scenarios. See docs/sharing.md.

It is read in memory. A file in it has the path `harbour.aoe3/harbour.yaml`, as if the bundle were a folder.
"""

import io
import json
import os
import re
import zipfile
import zlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PureWindowsPath

from aoe3.common import limits
from aoe3.common.faults import RulesError, fault, suggest
from aoe3.common.files import cannot_write, decode_source, read_bytes, read_source
from aoe3.common.outputs import write_new
from aoe3.common.source import SourceFile

ENDING = ".aoe3"
FORMAT = 1

# It comes first in the file, which is how common/outputs.py knows a bundle.
_MANIFEST = "aoe3-bundle.json"
_ZIP_START = b"PK\x03\x04"
_UNFIT_FOR_A_NAME = r'\x00-\x1f\x7f/\\:*?"<>|'
_FILE_NAME = re.compile(rf"[^.{_UNFIT_FOR_A_NAME}][^{_UNFIT_FOR_A_NAME}]{{0,99}}\.(ya?ml|feature)", re.IGNORECASE)
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


@dataclass(frozen=True)
class Bundle:
    """`files` holds each text under a plain file name. `variant` is the one that `--variant` lays on."""

    variant: str
    files: dict[str, str]

    @property
    def scenarios(self) -> list[str]:
        return [name for name in self.files if name.lower().endswith(".feature")]

    def to_bytes(self) -> bytes:
        """The same files always give the same bytes."""
        manifest = json.dumps({"format": FORMAT, "variant": self.variant, "files": list(self.files)}) + "\n"
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w") as archive:
            for name, text in {_MANIFEST: manifest, **self.files}.items():
                member = zipfile.ZipInfo(name)
                member.external_attr = 0o100644 << 16
                archive.writestr(member, text, zipfile.ZIP_DEFLATED)
        return stream.getvalue()

    def unpack(self, folder: Path) -> list[Path]:
        """Write the files into the folder. If one of their names is taken by something else, nothing is written."""
        paths = {folder / name: text for name, text in self.files.items()}
        try:
            if taken := [path.name for path, text in paths.items() if _is_taken(path, text)]:
                message = f"{folder} already has a different {', '.join(taken)}, so nothing was unpacked"
                raise fault(None, message, "Name another folder.")
            return [path if path.exists() else write_new(path, text) for path, text in paths.items()]
        except OSError as error:
            raise cannot_write(folder, error) from None


@lru_cache(maxsize=4)
def open_bundle(data: bytes, name: str) -> Bundle:
    """Raises `RulesError`, which calls the file `name`, unless it is whole and holds only rules and scenarios."""
    if len(data) > limits.BUNDLE_BYTES:
        raise _too_large(name, f"is larger than {limits.BUNDLE_BYTES // 1_000_000} MB")
    if not data.startswith(_ZIP_START):
        raise _not_a_bundle(name)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_members(archive.infolist(), name)
            contents = {member.filename: _content(archive, member) for member in archive.infolist()}
        manifest = json.loads(contents.pop(_MANIFEST))
    except _ZIP_ERRORS:
        raise _damaged(name, "it is cut short, or was changed on its way") from None
    if not isinstance(manifest, dict) or type(manifest.get("format")) is not int:
        raise _damaged(name, f"its {_MANIFEST} gives no format")
    if manifest["format"] > FORMAT:
        message = f"the bundle {name} has format {manifest['format']}, newer than the {FORMAT} that this aoe3 reads"
        raise fault(None, message, "Update aoe3.")
    if manifest.get("files") != list(contents):
        raise _damaged(name, f"its files are not those that its {_MANIFEST} lists")
    files = {member: decode_source(content, f"{name}/{member}").text for member, content in contents.items()}
    bundle = Bundle(str(manifest.get("variant")), files)
    if bundle.variant not in files or bundle.variant in bundle.scenarios:
        raise _damaged(name, "its variant is missing")
    return bundle


def read_bundle(path: Path) -> Bundle:
    return open_bundle(read_bytes(path, str(path), limits.BUNDLE_BYTES + 1), str(path))


def is_bundle(path: Path) -> bool:
    """By its ending or its first bytes, so it may have been renamed."""
    if not os.path.isfile(path):  # noqa: PTH113 - this accepts an overlong name
        return False
    return path.suffix.lower() == ENDING or read_bytes(path, str(path), len(_ZIP_START)) == _ZIP_START


def is_bundled(path: Path | None) -> bool:
    """Whether this is the path of a file in a bundle."""
    return path is not None and is_bundle(path.parent)


def read_file(path: Path, name: str | None = None) -> SourceFile:
    """As `read_source`, but also a file in a bundle. A bundle itself gives its variant."""
    if is_bundle(path):
        path, name = path / read_bundle(path).variant, None
    if not is_bundled(path):
        return read_source(path, name)
    files = read_bundle(path.parent).files
    if path.name not in files:
        raise fault(None, f"the bundle {path.parent} holds no {path.name}", suggest(path.name, files))
    return SourceFile(name or str(path), files[path.name], path=path)


def file_in(bundle: Path, name: str) -> Path | None:
    """The variant that a file in the bundle means by this name. It can never mean a file outside."""
    files = read_bundle(bundle).files
    return next((bundle / each for each in (name, f"{name}.yaml", f"{name}.yml") if each in files), None)


def scenarios_in(path: Path) -> list[Path]:
    """The feature files of a bundle. Any other file has none."""
    return [path / name for name in read_bundle(path).scenarios] if is_bundle(path) else []


def is_copy(one: SourceFile, other: SourceFile) -> bool:
    """Whether a bundle has brought a variant that is also in another bundle, or on the disk."""
    is_alike = one.text == other.text and Path(one.name).name == Path(other.name).name
    return is_alike and (is_bundled(one.path) or is_bundled(other.path))


def fit_name(stem: str) -> str:
    """A stem that every system takes for a file."""
    stem = re.sub(f"[{_UNFIT_FOR_A_NAME}]", "-", stem).strip(". ")[:60] or "variant"
    return f"my-{stem}" if PureWindowsPath(stem).is_reserved() else stem


def _check_members(members: list[zipfile.ZipInfo], name: str) -> None:
    names = [member.filename for member in members]
    if _MANIFEST not in names:
        raise _not_a_bundle(name)
    if len(names) > limits.BUNDLE_FILES + 1:
        raise _too_large(name, f"holds more than {limits.BUNDLE_FILES} files")
    if sum(member.file_size for member in members) > limits.BUNDLE_BYTES:
        raise _too_large(name, f"holds more than {limits.BUNDLE_BYTES // 1_000_000} MB of text")
    for member in members:
        file = member.filename
        if file != _MANIFEST and (not _FILE_NAME.fullmatch(file) or PureWindowsPath(file).is_reserved()):
            hint = "A bundle holds only .yaml and .feature files: no code, and no folders. Have it made anew."
            raise fault(None, f"the bundle {name} holds {file[:120]!r}, and was not opened", hint)
        if member.file_size > limits.FILE_BYTES:
            raise _too_large(name, f"holds {file}, which is larger than {limits.FILE_BYTES // 1_000_000} MB")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _damaged(name, f"{file} is packed in a way that aoe3 does not read")
    if len({each.casefold() for each in names}) < len(names):
        raise _damaged(name, "two of its files have one name")


def _content(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """With a bound, as a damaged file may misstate its size."""
    with archive.open(member) as stream:
        return stream.read(limits.FILE_BYTES + 1)


def _is_taken(path: Path, text: str) -> bool:
    return os.path.lexists(path) and not (path.is_file() and path.read_bytes() == text.encode())


def _not_a_bundle(name: str) -> RulesError:
    return fault(None, f"{name} is not a bundle", "A bundle is the file that `aoe3 bundle` writes.")


def _damaged(name: str, how: str) -> RulesError:
    return fault(None, f"the bundle {name} is damaged: {how}", "Copy or download the whole file again.")


def _too_large(name: str, how: str) -> RulesError:
    return fault(None, f"the bundle {name} {how}", "Check that it is the right file, or pack less into it.")
