"""Which rules a user has chosen, by name or path, and finding their files."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from aoe3.common.faults import fault, nearest, suggest
from aoe3.common.files import yaml_files
from aoe3.common.folders import shipped
from aoe3.common.source import Location, SourceFile
from aoe3.ruleset.bundle import file_in, is_bundled, is_copy, read_file
from aoe3.ruleset.plugin_code.discovery import PluginSource, find_named_plugin, find_plugin, plugin_name
from aoe3.ruleset.reading.documents import read_document
from aoe3.ruleset.reading.nodes import Scalar
from aoe3.ruleset.recipe import Recipe, variant_id

# These have always come before a user's file of the same name. Any variant shipped since gives way to such a file.
_FIRST_SHIPPED = frozenset(
    {"builder", "safe-harbour", "ships-pile-up", "short-game", "six-players", "start-auction", "tournament"}
)


@dataclass(frozen=True)
class Selection:
    """What --rules, --variant, --plugin and --set say. Commands, scenarios, the page and Python all use it.

    A variant or plugin is a name, a path, or its text. `offered` are further variant files that go by name.
    A file in the folder `within`, which a page may have written, can name no other outside it unless that is offered.
    """

    folder: Path | None = None
    variants: tuple[str | SourceFile, ...] = ()
    plugins: tuple[str | PluginSource, ...] = ()
    settings: tuple[str, ...] = ()
    offered: tuple[Path, ...] = ()
    within: Path | None = None

    def plus(
        self,
        variants: Iterable[str | SourceFile] = (),
        plugins: Iterable[str | PluginSource] = (),
        settings: Iterable[str] = (),
    ) -> Self:
        """This selection with more laid on top."""
        return replace(
            self,
            variants=(*self.variants, *variants),
            plugins=(*self.plugins, *plugins),
            settings=(*self.settings, *settings),
        )

    def recipe(self) -> Recipe:
        """Read all that is named, as it is on the disk now, and whatever the variants require."""
        folder = self.folder or shipped("rules")
        base = _read_base(folder)
        variants: list[SourceFile] = []
        for variant in self.variants:
            self._stack(variant if isinstance(variant, SourceFile) else self.find_variant(variant), variants)
        self._check_exclusions(variants)
        return Recipe(base, tuple(variants), self.settings, self._plugins_with(variants), folder.absolute())

    def named_variants(self) -> dict[str, Path]:
        """The variants that need no path: those on offer, those beside the rules in use, and the shipped ones."""
        folders = [shipped("rules"), *([self.folder] if self.folder else [])]
        in_folders = {path.stem: path for folder in folders for path in yaml_files(folder / "variants")}
        offered = {variant_id(path): path for path in self.offered}
        return offered | {name: path for name, path in in_folders.items() if name not in offered}

    def plus_named(self, names: Iterable[str]) -> Self:
        """This selection with variants from `named_variants` on top, whatever files lie in the current folder."""
        named, names = self.named_variants(), tuple(names)
        pinned = (named[name] for name in names if self._gives_way(name))
        return replace(self.plus(names), offered=(*self.offered, *pinned))

    def stands_for(self, file: SourceFile) -> bool:
        """Whether a saved game's variant is the one that goes by its id here, and not a namesake of a shipped one."""
        name, named = variant_id(file.name), self.named_variants()
        return name in named and (not self._gives_way(name) or file.name == _shipped_name(named[name]))

    def own_file(self, name: str, instead_of: str, at: Location | None) -> Path | None:
        """The user's file called `name`, if the variant `instead_of` gives way to it."""
        return self._file_called(name, at) if self._gives_way(instead_of) else None

    def find_variant(self, name: str, at: Location | None = None) -> SourceFile:
        """A variant by name or path. `at` is where a file names it, and a path then counts from that file.

        Text that has no path, as it came from a page or a saved game, can never make a file be read by its path.
        """
        named = self.named_variants()
        if name in named:
            return _read(self.own_file(name, name, at) or named[name])
        if at and at.file.path is None:
            if variant_id(name) in map(variant_id, self.offered):
                return _read(named[variant_id(name)])
            remedy = "Text from a page or a saved game cannot name a file. If it is one, give it with --variant."
            hint = f"{suggest(name, named)}\n{remedy}"
            raise fault(at, f"there is no variant `{name}` on offer", hint)
        if path := self._file_called(name, at):
            return _read(path)
        if self._is_barred(_folder_of(at) / name, at):
            hint = "Copy it into the folder, or name it with --variant when you start aoe3."
            raise fault(at, f"`{name}` lies outside the workshop's folder", hint)
        known = [*named, *(path.name for path in yaml_files(_folder_of(at)))]
        file = "a file beside this one" if at else "a file"
        raise fault(at, f"there is no variant `{name}`, neither shipped nor as {file}", suggest(name, known))

    def plugin_sources(self) -> list[PluginSource]:
        return [each if isinstance(each, PluginSource) else find_plugin(each) for each in self.plugins]

    def plugins_named_by(self, variant: SourceFile) -> list[Scalar]:
        """Those that a variant turns on."""
        return read_document(variant, "variant").root.scalars("plugins")

    def reaches(self, path: Path) -> bool:
        """Whether a file in `within` may have this one read."""
        real = Path(os.path.realpath(path))
        return self.within is None or real.is_relative_to(self.within) or real in map(Path.resolve, self.offered)

    def _is_barred(self, path: Path, at: Location | None) -> bool:
        if not (self.within and at and at.file.path):
            return False
        return at.file.path.resolve().is_relative_to(self.within) and not self.reaches(path)

    def _file_called(self, name: str, at: Location | None) -> Path | None:
        path = _file_called(name, at)
        return None if path is None or self._is_barred(path, at) else path

    def _gives_way(self, name: str) -> bool:
        path = self.named_variants().get(name)
        if path is None or name in _FIRST_SHIPPED or path in self.offered:
            return False
        return path.resolve().parent == (shipped("rules") / "variants").resolve()

    def _stack(self, file: SourceFile, stack: list[SourceFile], waiting: tuple[SourceFile, ...] = ()) -> None:
        """Put a variant on the stack once, after those that it requires."""
        if _identity(file) in map(_identity, stack) or any(is_copy(file, each) for each in stack):
            return
        waiting = (*waiting, file)
        for name in read_document(file, "variant").root.scalars("requires"):
            # A saved game brings the text of what it required, under the same id.
            if file.path is None and variant_id(name.text) in (variant_id(each.name) for each in (*stack, file)):
                continue
            # The document may be cached from a saved game's copy of this text, which has no path.
            required = self.find_variant(name.text, replace(name.location, file=file))
            if _identity(required) in map(_identity, waiting):
                circle = " → ".join(variant_id(each.name) for each in (*waiting, required))
                message = f"these variants require each other in a circle: {circle}"
                raise fault(name.location, message, "Take one of the `requires` out.")
            self._stack(required, stack, waiting)
        stack.append(file)

    def _check_exclusions(self, variants: list[SourceFile]) -> None:
        in_use = {variant_id(file.name) for file in variants}
        for file in variants:
            for name in read_document(file, "variant").root.scalars("excludes"):
                if variant_id(name.text) in in_use:
                    message = f"`{variant_id(file.name)}` cannot be played together with `{name.text}`"
                    raise fault(name.location, message, "Leave one of the two out.")
                # A misspelt name is a fault. Only a saved game's text may exclude a file that is not here.
                if file.path or nearest(name.text, self.named_variants()):
                    self.find_variant(name.text, replace(name.location, file=file))

    def _plugins_with(self, variants: list[SourceFile]) -> tuple[PluginSource, ...]:
        sources: dict[str, PluginSource] = {}
        for source in self.plugin_sources():
            if sources.setdefault(source.name, source).text != source.text:
                raise fault(None, f"two different plugins are called `{source.name}`", "Rename one of the files.")
        for file in variants:
            for name in self.plugins_named_by(file):
                if plugin_name(name.text) not in sources:
                    source = find_named_plugin(name.text, name.location)
                    sources[source.name] = source
        return tuple(sources.values())


def _read_base(folder: Path) -> tuple[SourceFile, ...]:
    paths = yaml_files(folder)
    if not paths:
        hint = "`aoe3 new rules NAME` makes such a folder. For a single file of changes, use --variant."
        raise fault(None, f"{folder} is not a folder with rule files", hint)
    return tuple(map(_read, paths))


def _folder_of(at: Location | None) -> Path:
    return at.file.path.parent if at and at.file.path else Path()


def _file_called(name: str, at: Location | None) -> Path | None:
    if at and at.file.path is None:
        return None
    if at and is_bundled(at.file.path):
        return file_in(_folder_of(at), name)
    paths = (_folder_of(at) / f"{name}{ending}" for ending in ("", ".yaml", ".yml"))
    # Unlike Path.is_file, this accepts an overlong name.
    return next(filter(os.path.isfile, paths), None)


def _read(path: Path) -> SourceFile:
    return read_file(path, _shipped_name(path))


def _shipped_name(path: Path) -> str | None:
    """Shipped files go by the same name wherever the package is installed."""
    rules = shipped("rules")
    return path.relative_to(rules.parent).as_posix() if path.is_relative_to(rules) else None


def _identity(file: SourceFile) -> tuple[object, str]:
    return file.path.resolve() if file.path else file.name, file.text
