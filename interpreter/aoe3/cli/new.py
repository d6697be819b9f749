"""`aoe3 new`: writes a starter that works as it is, and never overwrites anything."""

import json
import os
import re
import sys
import unicodedata
from dataclasses import replace
from enum import StrEnum
from importlib import resources
from pathlib import Path
from typing import Annotated

import typer

from aoe3.cli.options import PluginOption, RuleFlags, RulesOption, SetOption, VariantOption
from aoe3.language.faults import fault
from aoe3.language.folders import shipped


class Kind(StrEnum):
    VARIANT = "variant"
    BUILDING = "building"
    PLUGIN = "plugin"
    SCENARIO = "scenario"
    RULES = "rules"


# The first is given to a name that has none of them.
_SUFFIXES = {
    Kind.VARIANT: (".yaml", ".yml"),
    Kind.BUILDING: (".yaml", ".yml"),
    Kind.PLUGIN: (".py",),
    Kind.SCENARIO: (".feature",),
    Kind.RULES: ("",),
}
_BARRED_ON_WINDOWS = re.compile(r'[<>:"|?*\\]+')
_DEVICE_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)
_SCHEMA_POINTER = re.compile(r"(?<=^# yaml-language-server: \$schema=)\S*?([\w-]+\.schema\.json)")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def new(
    kind: Annotated[Kind, typer.Argument(metavar="KIND", help="variant, building, plugin, scenario or rules.")],
    name: Annotated[str, typer.Argument(metavar="NAME", help="What to call it. A folder in front says where it goes.")],
    rules: RulesOption = None,
    variant: VariantOption = None,
    plugin: PluginOption = None,
    settings: SetOption = None,
) -> None:
    """Write a small starter file that works as it is, or for `rules` an editable copy of the base game.

    Example: aoe3 new building "Toll Gate"
    """
    flags = RuleFlags.of(rules, variant, plugin, settings)
    if flags != RuleFlags():
        flags.load()  # a typo in them must not reach the command that is printed
    title, path = _title_and_path(kind, name)
    if os.path.lexists(path):
        raise fault(None, f"{path} exists already, and was left as it is", "Choose another name.")
    if kind is Kind.RULES:
        files = _copy_of_rules(flags.rules or shipped("rules"), path)
    else:
        files = {path: _starter(kind, title, flags).encode()}
    for target, content in files.items():
        _create(target, content)
    print(f"Wrote {path}. Edit it, then run:\n\n  {_next_command(kind, path, flags)}")


def _title_and_path(kind: Kind, name: str) -> tuple[str, Path]:
    """The name as players will read it, and a file name that every system accepts."""
    if not all(letter.isprintable() or letter.isspace() for letter in name):
        raise typer.BadParameter("this holds a character that cannot be printed", param_hint="NAME")
    typed = Path(unicodedata.normalize("NFC", name).strip())
    suffixes = _SUFFIXES[kind]
    has_suffix = typed.suffix.lower() in suffixes
    title = " ".join((typed.stem if has_suffix else typed.name).split())
    if not any(letter.isalnum() for letter in title):
        raise typer.BadParameter("a name needs a letter or a digit, as in my-idea", param_hint="NAME")
    stem = _BARRED_ON_WINDOWS.sub("", title).strip(". ")
    hides_module = kind is Kind.PLUGIN and stem.lower() in {"aoe3", *sys.stdlib_module_names}
    if hides_module or _DEVICE_ON_WINDOWS.fullmatch(stem):
        stem += f"-{kind}"
    folder = typed.parent.expanduser() if typed.parts[0] == "~" else typed.parent
    return title, folder / (stem + (typed.suffix.lower() if has_suffix else suffixes[0]))


def _starter(kind: Kind, title: str, flags: RuleFlags) -> str:
    template = resources.files("aoe3.cli").joinpath("starters", f"{kind}.txt").read_text(encoding="utf-8")
    blanks = {"name": title, "quoted": json.dumps(title, ensure_ascii=False), "schema": _schema("variant.schema.json")}
    if kind is Kind.BUILDING:
        blanks["id"] = _building_id(title, flags)
    return re.sub(r"<<(\w+)>>", lambda blank: blanks[blank[1]], template)


def _building_id(title: str, flags: RuleFlags) -> str:
    """An id that nothing else has: one that is taken would change that building and add none."""
    from aoe3.engine.rules import program_of
    from aoe3.engine.wording import spellings, tokens

    components = program_of(flags.load()).components
    for building in components.sections["buildings"]:
        if tokens(title) in map(tokens, spellings(building)):
            hint = f"Choose another name, or see how to change that one: {flags.command('show', building.id)}"
            raise fault(None, f"there is a building called {title} already", hint)
    plain = unicodedata.normalize("NFKD", title.casefold().translate(_UMLAUTS)).encode("ascii", "ignore").decode()
    found = "_".join(re.findall(r"[a-z0-9]+", plain)) or "building"
    taken = {thing.id for thing in components.by_key.values()}
    while found in taken or not found[0].isalpha():
        found = f"my_{found}"
    return found


def _copy_of_rules(source: Path, target: Path) -> dict[Path, bytes]:
    from aoe3.ruleset.files import read_source

    files = {}
    for path in sorted(source.rglob("*")):
        inside = path.relative_to(source)
        if path.suffix.lower() in (".yaml", ".yml", ".json") and not any(p.startswith(".") for p in inside.parts):
            files[target / inside] = _SCHEMA_POINTER.sub(lambda old: _schema(old[1]), read_source(path).text).encode()
    return files


def _schema(name: str) -> str:
    """A full address, as the new file lies anywhere and the schemas lie in the installed package."""
    return (shipped("schemas") / name).as_uri()


def _create(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as stream:
            stream.write(content)
    except OSError as error:
        raise fault(None, f"{path} cannot be written: {error.strerror}", "Choose another name or folder.") from None


def _next_command(kind: Kind, path: Path, flags: RuleFlags) -> str:
    if kind is Kind.SCENARIO:
        return flags.command("test", f"./{path}" if str(path).startswith("-") else path)
    added = {
        Kind.RULES: replace(flags, rules=path),
        Kind.PLUGIN: replace(flags, plugins=(*flags.plugins, str(path))),
    }
    return added.get(kind, replace(flags, variants=(*flags.variants, str(path)))).command("check")
