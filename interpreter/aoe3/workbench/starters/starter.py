"""Makes the files of a starter, so that they fit the rules in force. Writing them is left to the caller."""

import os
import re
import sys
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Literal, get_args

from aoe3.common.faults import fault, suggest
from aoe3.common.files import read_source
from aoe3.common.folders import shipped
from aoe3.engine.game import build_rules
from aoe3.engine.inspect import Inspector, inspect, names_of
from aoe3.language.parser import word_tokens
from aoe3.ruleset.binding.tile_kinds import kinds_by_name
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.lookup import Names, spellings
from aoe3.ruleset.reading.nodes import TRUTHS
from aoe3.ruleset.selection import Selection
from aoe3.ruleset.table_size import nearest_count
from aoe3.workbench.starters.tiles import TileStarter, free_id, kind_blanks, quoted

# Spells out an `aoe3` command from its words, for a hint.
Command = Callable[..., str]
StarterKind = Literal["variant", "building", "plugin", "scenario", "rules", "kind", "tile"]

_FIXED: dict[str, StarterKind] = {kind: kind for kind in get_args(StarterKind) if kind != "tile"}
_SCENARIO_PLAYERS = 3
_YAML = (".yaml", ".yml")
# A name that has none of its kind's suffixes gets the first.
_SUFFIXES = {"plugin": (".py",), "scenario": (".feature",), "rules": ("",)}
_BARRED_ON_WINDOWS = re.compile(r'[<>:"|?*\\]+')
_DEVICE_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)
_SCHEMAS = "aoe3-schemas"
_SCHEMA_POINTER = re.compile(r"(?<=^# yaml-language-server: \$schema=)\S*?([\w-]+\.schema\.json)")


class BadRequest(ValueError):
    """No starter can be made of this kind, or under this name. `argument` says which."""

    def __init__(self, argument: Literal["KIND", "NAME"], message: str) -> None:
        super().__init__(message)
        self.argument = argument


@dataclass(frozen=True)
class Starter:
    """`path` is the file to edit, or for `rules` the folder. `files` hold it and its `scenarios`, and none exists yet.

    `schemas` are those that the folder lacks. Only other editors need them.
    """

    kind: StarterKind
    path: Path
    scenarios: Path | None
    files: dict[Path, bytes]
    schemas: dict[Path, bytes]


def _plain_command(*words: str) -> str:
    return " ".join(["aoe3", *words])


def make_starter(
    what: str,
    name: str,
    selection: Selection,
    folder: Path = Path(),
    command: Command = _plain_command,
    with_scenarios: bool = False,
    language: str = "en",
) -> Starter:
    """`what` is a kind of starter or of tile. `name` may have a folder in front, so `path` can lie outside `folder`.

    A tile and a kind of tile always come with scenarios, and a building does `with_scenarios`.
    Raises `BadRequest`, or `RulesError` if the file or the tile exists or the rules are faulty.
    """
    rules = inspect(build_rules(selection.recipe()))  # a typo in them must not reach the command that is printed
    kind, tile_kind = _starter_kind(what, rules)
    title, path = _title_and_path(kind, name)
    path = folder / path
    has_scenarios = kind in ("kind", "tile") or (with_scenarios and kind == "building")
    scenarios = path.with_suffix(".feature") if has_scenarios else None
    if existing := next((each for each in (path, scenarios) if each and os.path.lexists(each)), None):
        raise fault(None, f"{existing} exists already, and was left as it is", "Choose another name.")
    if kind == "rules":
        files = _copy_of_rules(selection.folder or shipped("rules"), path)
    else:
        files = _starters(kind, tile_kind, title, path, scenarios, selection, rules, command, language)
    schemas = {} if kind in ("plugin", "scenario") else _missing_schemas(path if kind == "rules" else path.parent)
    return Starter(kind, path, scenarios, files, schemas)


def _title_and_path(kind: StarterKind, name: str) -> tuple[str, Path]:
    """The name as players will read it, and a file name that every system accepts."""
    if not all(letter.isprintable() or letter.isspace() for letter in name):
        raise BadRequest("NAME", "this holds a character that cannot be printed")
    typed = Path(unicodedata.normalize("NFC", name).strip())
    suffixes = _SUFFIXES.get(kind, _YAML)
    has_suffix = typed.suffix.lower() in suffixes
    title = " ".join((typed.stem if has_suffix else typed.name).split())
    if not any(letter.isalnum() for letter in title):
        raise BadRequest("NAME", "a name needs a letter or a digit, as in my-idea")
    stem = _BARRED_ON_WINDOWS.sub("", title).strip(". ")
    hides_module = kind == "plugin" and stem.lower() in {"aoe3", *sys.stdlib_module_names}
    if hides_module or _DEVICE_ON_WINDOWS.fullmatch(stem):
        stem += f"-{kind}"
    folder = typed.parent.expanduser() if typed.parts[0] == "~" else typed.parent
    return title, folder / (stem + (typed.suffix.lower() if has_suffix else suffixes[0]))


def _starter_kind(word: str, rules: Inspector) -> tuple[StarterKind, Entry | None]:
    """Any other word than those of the fixed starters names a kind of tile."""
    if word in _FIXED:
        return _FIXED[word], None
    kinds = rules.source.sections["tile_kinds"]
    names = {name: kind for kind in kinds for name in spellings(kind)} | kinds_by_name(kinds)
    if tile_kind := Names((kind, [name]) for name, kind in names.items()).get(word):
        return "building" if tile_kind.id == "buildings" else "tile", tile_kind
    known = ", ".join(dict.fromkeys([*_FIXED, *(kind.id for kind in kinds if kind.id != "buildings")]))
    hint = suggest(word, [*_FIXED, *names], "For a kind of tile that a variant defines, add --variant.")
    raise BadRequest("KIND", f"`{word}` is not one of {known}. {hint}")


def _starters(
    kind: StarterKind,
    tile_kind: Entry | None,
    title: str,
    path: Path,
    scenarios: Path | None,
    selection: Selection,
    rules: Inspector,
    command: Command,
    language: str,
) -> dict[Path, bytes]:
    """The starter, and its scenarios if they have a path."""
    players = nearest_count(rules.source.player_counts, _SCENARIO_PLAYERS)
    blanks = {
        "name": title,
        "quoted": quoted(title),
        "schema": f"{_SCHEMAS}/variant.schema.json",
        "file": path.name,
        "players": str(players),
    }
    if kind == "building":
        blanks["id"] = _tile_id(title, "buildings", rules, command)
        blanks["building"] = title if title.lower().split() == blanks["id"].split("_") else blanks["id"]
    elif kind == "kind":
        blanks |= _kind_blanks(title, rules, command, language)
    elif tile_kind:
        tile = TileStarter(rules, tile_kind, _tile_id(title, tile_kind.id, rules, command), title, language)
        blanks |= {"kind": tile_kind.id, "tile": tile.variant(), "scenarios": tile.scenarios(players)}
        blanks["requires"] = _requires(selection, path.parent)
    files = {path: _filled(kind, blanks, language).encode()}
    if scenarios:
        files[scenarios] = _filled(f"{kind}_scenario", blanks, language).encode()
    return files


def _filled(starter: str, blanks: dict[str, str], language: str) -> str:
    """A starter that has no translation is in English."""
    templates, name = resources.files("aoe3.workbench.starters") / "templates", f"{starter}.txt"
    translated = templates / language / name
    template = (translated if translated.is_file() else templates / name).read_text(encoding="utf-8")
    return re.sub(r"<<(\w+)>>", lambda blank: blanks[blank[1]], template)


def _tile_id(title: str, kind: str, rules: Inspector, command: Command) -> str:
    if tile := names_of(rules.tiles(kind)).get(title):
        hint = f"Choose another name, or see how to change that one: {command('show', tile.id)}"
        raise fault(None, f"there is a {(tile.entry.tile_kind or tile.entry).name()} called {title} already", hint)
    id_ = free_id(rules, title, kind.removesuffix("s"))
    # A scenario names the tile in a formula. A building has none, and keeps the id that is nearest to its name.
    return id_ if kind == "buildings" or _is_a_name(id_) else free_id(rules, f"my_{id_}", "")


def _kind_blanks(title: str, rules: Inspector, command: Command, language: str) -> dict[str, str]:
    if known := names_of(rules.things("tile_kinds")).get(title):
        hint = f"Choose another name, or add a tile to it: {command('new', known.id, 'NAME')}"
        raise fault(None, f"there is a kind of tile called {title} already", hint)
    id_ = free_id(rules, title, "my_tile")
    blanks = kind_blanks(rules, title, id_, language)
    is_usable = _is_a_name(blanks["id"]) and _is_a_name(blanks["pile"])
    return blanks if is_usable else kind_blanks(rules, title, free_id(rules, f"my_{id_}", ""), language)


def _is_a_name(id_: str) -> bool:
    """False for the words of the effect language, such as `gains`, and for those that YAML takes for yes or no."""
    return id_ not in TRUTHS and all(token.type == "NAME" for token in word_tokens(id_))


def _requires(selection: Selection, folder: Path) -> str:
    """The variants that were named, so that the file loads alone. A path counts from the file's folder."""
    typed = (each for each in selection.variants if isinstance(each, str))
    names = [
        name if name in selection.named_variants() else Path(os.path.relpath(name, folder)).as_posix() for name in typed
    ]
    return f"requires: [{', '.join(map(quoted, names))}]\n" if names else ""


def _copy_of_rules(source: Path, target: Path) -> dict[Path, bytes]:
    files = {}
    for path in sorted(source.rglob("*")):
        inside = path.relative_to(source)
        is_left_out = any(part.startswith(".") or part == _SCHEMAS for part in inside.parts)
        if path.suffix.lower() in (*_YAML, ".json") and not is_left_out:
            schemas = "../" * (len(inside.parts) - 1) + _SCHEMAS
            files[target / inside] = _SCHEMA_POINTER.sub(rf"{schemas}/\1", read_source(path).text).encode()
    return files


def _missing_schemas(folder: Path) -> dict[Path, bytes]:
    """Copies for the editor. Unlike a path into this installation, they travel with the folder to another machine."""
    schemas = {folder / _SCHEMAS / path.name: path for path in shipped("schemas").glob("[!.]*.schema.json")}
    return {copy: path.read_bytes() for copy, path in schemas.items() if not os.path.lexists(copy)}
