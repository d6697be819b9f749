"""The rules that an open file belongs to, with unsaved texts in place of the files, and no plugin run unasked."""

import os
from dataclasses import dataclass, replace
from typing import Self

from aoe3.common.faults import Fault
from aoe3.common.source import Location, SourceFile
from aoe3.ruleset.plugin_code.discovery import plugin_name
from aoe3.ruleset.reading.nodes import Scalar
from aoe3.ruleset.recipe import Recipe
from aoe3.ruleset.selection import Selection


@dataclass(frozen=True)
class Overlay(Selection):
    """Each of `unsaved` has its resolved path, and need not be on the disk yet.

    Opening a file must not run code, so only the selection's own plugins are on, whichever a file names.
    """

    unsaved: tuple[SourceFile, ...] = ()

    def holding(self, file: SourceFile) -> Self:
        return replace(self, unsaved=(*(each for each in self.unsaved if each.path != file.path), file))

    def recipe(self) -> Recipe:
        recipe = super().recipe()
        base = [self._as_typed(file) for file in recipe.base]
        if self.folder:
            here = [file for file in self.unsaved if file.path and file.path.parent == self.folder.resolve()]
            base += [file for file in here if not os.path.lexists(file.name) and not is_feature(file)]
        return replace(recipe, base=tuple(base))

    def find_variant(self, name: str, at: Location | None = None) -> SourceFile:
        if at and at.file.path and name not in self.named_variants():
            paths = [os.path.normpath(at.file.path.parent.resolve() / (name + end)) for end in ("", ".yaml", ".yml")]
            if typed := next((file for file in self.unsaved if file.name in paths), None):
                return typed
        return self._as_typed(super().find_variant(name, at))

    def plugins_named_by(self, variant: SourceFile) -> list[Scalar]:
        return []

    def runs(self, plugin: str) -> bool:
        return plugin_name(plugin.removesuffix(".py")).casefold() in (
            each.name.casefold() for each in self.plugin_sources()
        )

    def withheld_from(self, recipe: Recipe) -> list[Scalar]:
        """The plugins that the variants name, and that are not on."""
        named = (name for file in recipe.variants for name in Selection.plugins_named_by(self, file))
        return [name for name in named if not self.runs(name.text)]

    def _as_typed(self, file: SourceFile) -> SourceFile:
        path = file.path.resolve() if file.path else None
        return next((replace(file, text=each.text) for each in self.unsaved if each.path == path), file)


def is_feature(file: SourceFile) -> bool:
    return file.name.lower().endswith(".feature")


def lies_in(at: Location | None, file: SourceFile) -> bool:
    """A file can go by several names, such as a relative and an absolute one."""
    if at is None or at.file.path is None:
        return False
    return at.file.name == file.name or at.file.path.resolve() == file.path


def withheld_note(plugin: str, at: Location | None) -> Fault:
    hint = f"Opening a file never runs a plugin. If you trust this one, start aoe3 with `--plugin {plugin}`."
    return Fault(at, f"the plugin `{plugin}` is not running, so what it adds is unknown here", hint, "note")


def doubted(fault: Fault) -> Fault:
    """What is found while a plugin is withheld may be no fault at all."""
    hint = f"{fault.hint}\nA plugin that is not running may account for this.".lstrip()
    return replace(fault, hint=hint, severity="note")
