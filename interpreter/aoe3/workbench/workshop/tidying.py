"""Renames and deletes the designer's files. Nothing is overwritten, and what is deleted can be brought back."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path, PurePosixPath

from aoe3.common.faults import RulesError, fault
from aoe3.common.source import SourceFile
from aoe3.ruleset.reading.documents import read_document
from aoe3.ruleset.reading.nodes import Scalar
from aoe3.ruleset.selection import Selection
from aoe3.scenarios.bundled import variants_named
from aoe3.scenarios.gherkin.feature_files import read_scenarios
from aoe3.scenarios.run_options import RunOptions
from aoe3.workbench.bundling.renaming import with_names, with_variants
from aoe3.workbench.designer_folder import (
    RULES_ENDINGS,
    SCENARIOS_ENDING,
    DesignerFolder,
    StoredFile,
    is_scenarios,
)
from aoe3.workbench.workshop.workshop import Workshop

# Hidden, so that no command takes what lies in it for rules or scenarios.
_BIN = ".deleted"
_LOT_TIME = "%Y%m%d-%H%M%S-%f"
_LOT = re.compile(r"[0-9]{8}-[0-9]{6}-[0-9]{6}")


@dataclass(frozen=True)
class Lot:
    """Files that were deleted together."""

    id: str
    names: list[str]
    deleted: float


def rename(workshop: Workshop, name: str, title: str) -> dict[str, str]:
    """Returns each old name with its new one. The files that name a variant get its new name too."""
    folder, stem = workshop.folder, " ".join(title.split())
    if stem.lower().endswith((*RULES_ENDINGS, SCENARIOS_ENDING)):
        stem = stem.rpartition(".")[0]
    if not stem or re.search(r"[/\\]", stem):
        raise fault(None, "a name cannot be empty or hold a slash", "Choose another name.")
    moves = {each: str(PurePosixPath(each).with_stem(stem)) for each in _with_scenarios(workshop, name)}
    if moves[name] == name:
        return moves
    with folder.lock:
        rewritten = list(_rewritten(workshop, folder.path_of(name), Path(moves[name]).name))
        for file in rewritten:
            folder.check_writable(file.name)
        folder.move(moves, folder)
        for file in rewritten:
            folder.save(moves.get(file.name, file.name), file.text, file.version)
    return moves


def delete(workshop: Workshop, name: str) -> list[str]:
    """Returns the names of the files that have gone."""
    folder, names = workshop.folder, _with_scenarios(workshop, name)
    folder.move({each: each for each in names}, _lot_folder(folder, datetime.now().strftime(_LOT_TIME)))
    return names


def deleted(folder: DesignerFolder) -> Iterator[Lot]:
    """The latest first."""
    for path in sorted((folder.path / _BIN).glob("*"), reverse=True):
        with suppress(RulesError, ValueError):
            if names := sorted(_lot_folder(folder, path.name).names(), key=is_scenarios):
                yield Lot(path.name, names, datetime.strptime(path.name, _LOT_TIME).timestamp())


def bring_back(folder: DesignerFolder, lot_id: str) -> list[str]:
    lot = _lot_folder(folder, lot_id)
    if not (names := sorted(lot.names(), key=is_scenarios)):
        raise fault(None, "these files are no longer among the deleted ones", "They may have been brought back.")
    with folder.lock:
        lot.move({each: each for each in names}, folder)
    with suppress(OSError):
        lot.path.rmdir()
        lot.path.parent.rmdir()
    return names


def _lot_folder(folder: DesignerFolder, lot_id: str) -> DesignerFolder:
    if not _LOT.fullmatch(lot_id):
        raise fault(None, f"no deleted files go by {lot_id[:40]!r}")
    if Path(os.path.realpath(path := folder.path / _BIN / lot_id)) != folder.root / _BIN / lot_id:
        raise fault(None, f"{_BIN} holds or is a link to another folder", "Remove that link.")
    return DesignerFolder(path)


def _with_scenarios(workshop: Workshop, name: str) -> list[str]:
    """A variant goes together with the scenarios that are called like it."""
    folder = workshop.folder
    if folder.path_of(name).resolve() in (path.resolve() for path in workshop.beneath.offered):
        raise fault(None, f"{name} lies beneath every game here", "Start `aoe3 serve` again without naming it.")
    namesake = str(PurePosixPath(name).with_suffix(SCENARIOS_ENDING))
    return list(dict.fromkeys([name, *([namesake] if namesake in folder.names() else [])]))


def _rewritten(workshop: Workshop, old: Path, new: str) -> Iterator[StoredFile]:
    """The files that name `old`, as they will be. One that cannot be read is left, and its fault will say so."""
    folder = workshop.folder
    for name in folder.names():
        with suppress(RulesError):
            stored = folder.read(name)
            file = SourceFile(name, stored.text, path=folder.path_of(name))
            if old.stem.casefold() in file.text.casefold():
                text = _naming(file, old, new, workshop.beneath)
                if text != stored.text:
                    yield StoredFile(name, text, stored.version)


def _naming(file: SourceFile, old: Path, new: str, selection: Selection) -> str:
    def renamed(written: Scalar) -> str:
        with suppress(RulesError):
            at, options = file.whole_line(written.location.line), RunOptions(selection)
            found = (options.variant if is_scenarios(file.name) else selection.find_variant)(written.text, at)
            if found.path and found.path.resolve() == old.resolve():
                is_id = written.text in selection.named_variants() and old.parent.name == "variants"
                return Path(new).stem if is_id else re.sub(r"[^/\\]*$", lambda _: new, written.text, count=1)
        return written.text

    if is_scenarios(file.name):
        named = ((each, renamed(each)) for each in variants_named(read_scenarios(file, need_then=False)))
        return with_variants(file, [(each, name) for each, name in named if name != each.text])
    text, root = file.text, read_document(file, "variant").root
    for key in ("requires", "excludes"):
        if (names := list(map(renamed, root.scalars(key)))) != [each.text for each in root.scalars(key)]:
            text = with_names(text, key, names)
    return text
