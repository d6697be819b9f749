"""Finds a plugin by shipped name, installed name or path. Nothing is run here."""

import hashlib
from dataclasses import dataclass, field
from importlib import metadata, util
from pathlib import Path
from typing import Literal

from aoe3.common.faults import fault, suggest
from aoe3.common.files import read_source
from aoe3.common.folders import shipped
from aoe3.common.plugin_flag import run_as_plugin
from aoe3.common.source import Location, SourceFile

ENTRY_POINT_GROUP = "aoe3.plugins"


@dataclass(frozen=True)
class PluginSource:
    """A plugin's code as text, so that worker processes need no access to its file."""

    name: str
    origin: Literal["shipped", "installed", "path"]
    file_name: str
    text: str = field(repr=False)
    path: Path | None = field(default=None, compare=False)

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:16]

    @property
    def file(self) -> SourceFile:
        return SourceFile(self.file_name, self.text, self.name, self.path)


def shipped_plugins() -> dict[str, Path]:
    return {plugin_name(path.stem): path for path in sorted(shipped("plugins").glob("*.py"))}


def installed_plugins() -> dict[str, metadata.EntryPoint]:
    return {plugin_name(point.name): point for point in metadata.entry_points(group=ENTRY_POINT_GROUP)}


def find_plugin(name: str) -> PluginSource:
    """What the user names on the command line or in Python. Only here may a name be a path."""
    path = Path(name)
    if path.suffix.lower() != ".py" and len(path.parts) <= 1:
        return find_named_plugin(name)
    file = read_source(path)
    return PluginSource(plugin_name(path.stem), "path", file.name, file.text, path)


def find_named_plugin(name: str, at: Location | None = None) -> PluginSource:
    """What a rule file, scenario or saved game names: a shipped or installed plugin, never a path."""
    spelling = plugin_name(name)
    if path := shipped_plugins().get(spelling):
        return PluginSource(spelling, "shipped", f"plugins/{path.name}", read_source(path).text, path)
    if point := installed_plugins().get(spelling):
        return _installed(spelling, point, at)
    hint = suggest(name, [*shipped_plugins(), *installed_plugins()])
    hint += "\nA plugin in a file of your own is loaded only when you give its path with --plugin."
    raise fault(at, f"no plugin called `{name}` is shipped or installed", hint)


def _installed(name: str, point: metadata.EntryPoint, at: Location | None) -> PluginSource:
    try:
        spec = run_as_plugin(util.find_spec, point.module)
    except Exception as error:  # finding a submodule runs its package
        raise fault(at, f"the installed plugin `{name}` cannot be imported: {error}", "Install it again.") from error
    if spec is None or not spec.origin:
        raise fault(at, f"the installed plugin `{name}` has lost its module `{point.module}`", "Install it again.")
    path = Path(spec.origin)
    return PluginSource(name, "installed", point.module.replace(".", "/") + ".py", read_source(path).text, path)


def plugin_name(name: str) -> str:
    """A plugin goes by its file's name, with `-` for `_`."""
    return name.replace("_", "-")
