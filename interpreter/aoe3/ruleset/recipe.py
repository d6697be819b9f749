"""Finds the files that a user names, and keeps their text: all it takes to build the same rules elsewhere."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from aoe3.language.faults import fault, suggest
from aoe3.language.folders import shipped
from aoe3.language.source import Location, SourceFile
from aoe3.ruleset.documents import read_document
from aoe3.ruleset.files import read_source, yaml_files
from aoe3.ruleset.plugin_sources import PluginSource, find_named_plugin, find_plugin

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class Recipe:
    """The layers of a game. They apply in the order base, plugins, variants, settings."""

    base: tuple[SourceFile, ...]
    variants: tuple[SourceFile, ...] = ()
    settings: tuple[str, ...] = ()
    plugins: tuple[PluginSource, ...] = ()


def variant_id(name: PathLike) -> str:
    """What `excludes` and reports call a variant: its file's name without the ending."""
    path = Path(name)
    return path.stem if path.suffix.lower() in (".yaml", ".yml") else path.name


def named_variants(rules: PathLike | None = None) -> dict[str, Path]:
    """The variants that can be named without a path: those beside the rules in use, and the shipped ones."""
    folders = [shipped("rules"), *([Path(rules)] if rules else [])]
    return {path.stem: path for folder in folders for path in yaml_files(folder / "variants")}


def gather(
    rules: PathLike | None = None,
    variants: Iterable[PathLike | SourceFile] = (),
    plugins: Iterable[PathLike | PluginSource] = (),
    settings: Iterable[str] = (),
) -> Recipe:
    """Read everything that is named, and whatever the variants require."""
    base = _read_base(Path(rules) if rules else shipped("rules"))
    stack = _Stack(named_variants(rules))
    for variant in variants:
        stack.add(variant if isinstance(variant, SourceFile) else stack.find(os.fspath(variant), Path()))
    stack.check_exclusions()
    sources: dict[str, PluginSource] = {}
    for plugin in plugins:
        source = plugin if isinstance(plugin, PluginSource) else find_plugin(os.fspath(plugin))
        if sources.setdefault(source.name, source).text != source.text:
            raise fault(None, f"two different plugins are called `{source.name}`", "Rename one of the files.")
    for file in stack.files:
        for name in read_document(file, "variant").root.scalars("plugins"):
            if name.text.replace("_", "-") not in sources:
                source = find_named_plugin(name.text, name.location)
                sources[source.name] = source
    return Recipe(base, tuple(stack.files), tuple(settings), tuple(sources.values()))


def _read_base(folder: Path) -> tuple[SourceFile, ...]:
    paths = yaml_files(folder)
    if not paths:
        hint = "`aoe3 new rules NAME` makes such a folder. For a single file of changes, use --variant."
        raise fault(None, f"{folder} is not a folder with rule files", hint)
    return tuple(map(_read, paths))


def _read(path: Path) -> SourceFile:
    """Shipped files go by the same name wherever the package is installed."""
    rules = shipped("rules")
    return read_source(path, path.relative_to(rules.parent).as_posix() if path.is_relative_to(rules) else None)


class _Stack:
    """Variants in the order in which they apply: each once, and after those that it requires."""

    def __init__(self, named: dict[str, Path]) -> None:
        self.named = named
        self.files: list[SourceFile] = []

    def find(self, name: str, folder: Path, at: Location | None = None) -> SourceFile:
        if name in self.named:
            return _read(self.named[name])
        for path in (folder / name, folder / f"{name}.yaml", folder / f"{name}.yml"):
            if os.path.isfile(path):  # noqa: PTH113 - unlike Path.is_file, it accepts an overlong name
                return _read(path)
        known = [*self.named, *(path.name for path in folder.glob("*") if ".y" in path.name.lower())]
        raise fault(at, f"there is no variant `{name}`, neither shipped nor as a file", suggest(name, known))

    def add(self, file: SourceFile, waiting: tuple[SourceFile, ...] = ()) -> None:
        if _identity(file) in map(_identity, self.files):
            return
        waiting = (*waiting, file)
        folder = file.path.parent if file.path else Path()
        for name in read_document(file, "variant").root.scalars("requires"):
            required = self.find(name.text, folder, name.location)
            if _identity(required) in map(_identity, waiting):
                circle = " → ".join(variant_id(each.name) for each in (*waiting, required))
                message = f"these variants require each other in a circle: {circle}"
                raise fault(name.location, message, "Take one of the `requires` out.")
            self.add(required, waiting)
        self.files.append(file)

    def check_exclusions(self) -> None:
        in_use = {variant_id(file.name) for file in self.files}
        for file in self.files:
            for name in read_document(file, "variant").root.scalars("excludes"):
                if variant_id(name.text) in in_use:
                    message = f"`{variant_id(file.name)}` cannot be played together with `{name.text}`"
                    raise fault(name.location, message, "Leave one of the two out.")
                self.find(name.text, file.path.parent if file.path else Path(), name.location)


def _identity(file: SourceFile) -> tuple[object, str]:
    return file.path.resolve() if file.path else file.name, file.text
