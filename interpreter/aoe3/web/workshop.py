"""The rule files that the server may read, as they are on the disk now.

The page only ever picks among the variants on offer, by id. Every path comes from the command line.
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from aoe3.engine.rules import Rules, build_rules, program_of
from aoe3.language.faults import Fault, RulesError, fault, suggest
from aoe3.language.source import SourceFile
from aoe3.ruleset.plugin_sources import PluginSource, find_named_plugin, find_plugin
from aoe3.ruleset.recipe import Recipe, gather, named_variants, variant_id
from aoe3.web.hints import check_hints


@dataclass(frozen=True)
class Selection:
    """Which layers a game has. A variant is the id of one on offer, or the text that a saved game brought."""

    variants: tuple[str | SourceFile, ...] = ()
    plugins: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reading:
    """The last good rules of a selection, and what is to be said about its files as they are now."""

    rules: Rules | None = None
    findings: tuple[Fault, ...] = ()
    recipe: Recipe | None = None


class Workshop:
    """Takes the four rule options of the command line, and raises `RulesError` if they name nothing."""

    def __init__(
        self,
        rules: Path | None = None,
        variants: Sequence[str] = (),
        plugins: Sequence[str] = (),
        settings: Sequence[str] = (),
    ) -> None:
        self.folder = rules
        self._given_variants = {variant_id(file.name): file.path for file in gather(rules, variants).variants}
        self._given_plugins = {find_plugin(name).name: name for name in plugins}
        self.default = Selection(tuple(map(variant_id, variants)), tuple(self._given_plugins), tuple(settings))
        self._readings: dict[Selection, Reading] = {}
        self._lock = threading.Lock()

    def on_offer(self) -> dict[str, Path]:
        given = {name: path for name, path in self._given_variants.items() if path}
        return given | {name: path for name, path in named_variants(self.folder).items() if name not in given}

    def select(self, variants: Sequence[str]) -> Selection:
        offer = self.on_offer()
        for name in variants:
            if name not in offer:
                raise fault(None, f"the variant `{name}` is not on offer", suggest(name, offer))
        return replace(self.default, variants=tuple(variants))

    def selection_of(self, rules: Rules) -> Selection:
        """The files on the disk that these rules were once made of, as far as there are any."""
        recipe, offer = program_of(rules).checked.recipe, self.on_offer()
        variants = (variant_id(file.name) if variant_id(file.name) in offer else file for file in recipe.variants)
        return Selection(tuple(variants), tuple(plugin.name for plugin in recipe.plugins), recipe.settings)

    def given_plugins(self, names: Sequence[str]) -> list[PluginSource]:
        """Those of the named plugins that the command line has named too."""
        return [find_plugin(self._given_plugins[name]) for name in names if name in self._given_plugins]

    def read(self, selection: Selection) -> Reading:
        """Reading the files takes milliseconds, and notices any change however an editor saves."""
        with self._lock:
            last, recipe = self._readings.get(selection, Reading()), None
            try:
                recipe = self._gather(selection)
                if recipe != last.recipe:
                    rules = build_rules(recipe)
                    program_of(rules).render_all_texts()
                    warnings = [each for each in (*rules.warnings, *check_hints(rules)) if each.severity != "note"]
                    last = Reading(rules, tuple(warnings), recipe)
            except RulesError as error:
                last = Reading(last.rules, error.faults, recipe)
            self._readings[selection] = last
            return last

    def _gather(self, selection: Selection) -> Recipe:
        offer, given = self.on_offer(), self._given_plugins
        paths = [offer.get(name, name) for name in selection.variants if isinstance(name, str)]
        plugins = [given.get(name) or find_named_plugin(name) for name in selection.plugins]
        recipe = gather(self.folder, paths, plugins, selection.settings)
        # A text from a saved game is not gathered, as its `requires` could name any file.
        variants, gathered = list(recipe.variants), {variant_id(file.name) for file in recipe.variants}
        for index, file in enumerate(selection.variants):
            if isinstance(file, SourceFile) and variant_id(file.name) not in gathered:
                variants.insert(index, file)
        return replace(recipe, variants=tuple(variants))
