"""The rule files as they are on the disk now, while a designer edits them during play.

A page only ever picks among the variants on offer, by name. Every path comes from the command line, or from
the designer's folder.
"""

import threading
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from aoe3.common.faults import Fault, RulesError, fault, suggest
from aoe3.common.files import read_source
from aoe3.common.source import SourceFile
from aoe3.engine.game import Rules, build_rules
from aoe3.engine.inspect import inspect
from aoe3.ruleset.reading.documents import read_document
from aoe3.ruleset.recipe import Recipe, variant_id
from aoe3.ruleset.selection import Selection
from aoe3.workbench.bundling.contents import is_shipped
from aoe3.workbench.checking import findings_in
from aoe3.workbench.designer_folder import DesignerFolder, is_scenarios


@dataclass(frozen=True)
class LoadResult:
    """The last rules of a selection that loaded, and the findings in its files as they are now."""

    rules: Rules | None = None
    findings: tuple[Fault, ...] = ()
    recipe: Recipe | None = None
    is_current: bool = False


class RuleFiles:
    """`default` is the selection that was given, with its variants by their names on offer.

    Raises `RulesError` if it names a file that is not there. A fault within a file is left for `load` to find.
    """

    def __init__(self, given: Selection, own: DesignerFolder | None = None) -> None:
        self.own = own
        by_id: dict[str, Path] = {}
        # Of several files with one id, the later ones go by their paths.
        self._namesakes: dict[str, Path] = {}
        variants: list[str | SourceFile] = []
        for each in given.variants:
            file = given.find_variant(each) if isinstance(each, str) else each
            if file.path is None:
                variants.append(file)
            elif by_id.setdefault(variant_id(file.name), file.path).resolve() == file.path.resolve():
                variants.append(variant_id(file.name))
            else:
                variants.append(str(file.path))
                self._namesakes[str(file.path)] = file.path
        with suppress(RulesError):
            by_id = {variant_id(file.name): file.path for file in given.recipe().variants if file.path} | by_id
        self.default = replace(given, variants=tuple(variants), offered=tuple(by_id.values()))
        if own:
            self.default = replace(self.default, within=own.root)
        self.plugins = {source.name: each for source, each in zip(given.plugin_sources(), given.plugins, strict=True)}
        self._results: dict[Selection, LoadResult] = {}
        self._lock = threading.Lock()

    def offer(self) -> dict[str, Path]:
        """The variants that a page may pick, with the given ones first."""
        named = self.default.named_variants() | self._namesakes
        given = {name: named[name] for name in self.default.variants if isinstance(name, str)}
        return given | self._own_variants(named) | named

    def put_on_offer(self, path: Path) -> str:
        """The name by which a variant in the designer's folder can be picked from now on."""
        if name := next((name for name, each in self.offer().items() if each.resolve() == path.resolve()), None):
            return name
        self._namesakes = self._namesakes | {str(path): path}
        return str(path)

    def select(self, variants: Sequence[str]) -> Selection:
        offer, selection = self.offer(), replace(self.default, variants=())
        named = self.default.named_variants()
        for name in variants:
            if name not in offer:
                raise fault(None, f"the variant `{name}` is not on offer", suggest(name, offer))
            selection = selection.plus_named([name]) if name in named else selection.plus([name])
        return selection

    def selection_of(self, rules: Rules, ticked: Collection[object] = ()) -> Selection:
        """The files that these rules were once made of. A variant that has no file here stays as its text.

        One that was not `ticked`, and came only because another required it, is left to that one's `requires`.
        """
        recipe = inspect(rules).source.recipe
        variants: list[str | SourceFile] = []
        required: set[str] = set()
        # What a variant requires lies right before it.
        for file in reversed(recipe.variants):
            name = self.name_of(file)
            is_brought = variant_id(file.name) in required and name not in ticked
            if not is_brought:
                variants.insert(0, name or replace(file, path=None))
                required = set()
            if name or is_brought:
                required |= {variant_id(each.text) for each in read_document(file, "variant").root.scalars("requires")}
        chosen = self.select([each for each in variants if isinstance(each, str)])
        # A file that one on offer requires by its path is read from there, and must not be laid on twice.
        with suppress(RulesError):
            read = {variant_id(file.name) for file in chosen.recipe().variants} - self.offer().keys()
            variants = [each for each in variants if isinstance(each, str) or variant_id(each.name) not in read]
        plugins = tuple(self.plugins.get(plugin.name, plugin.name) for plugin in recipe.plugins)
        return replace(chosen, variants=tuple(variants), plugins=plugins, settings=recipe.settings)

    def load(self, selection: Selection) -> LoadResult:
        """Reads the files each time. That takes milliseconds, and notices any change however an editor saves."""
        with self._lock:
            result, recipe = self._results.get(selection, LoadResult()), None
            try:
                recipe = selection.recipe()
                if recipe != result.recipe:
                    rules = build_rules(recipe)
                    findings = tuple(each for each in findings_in(rules) if each.severity != "note")
                    result = LoadResult(rules, findings, recipe, is_current=True)
            except RulesError as error:
                result = LoadResult(result.rules, error.faults, recipe)
            self._results[selection] = result
            return result

    def last_good(self, selection: Selection) -> Rules:
        """Raises `RulesError` if the selection has never loaded."""
        result = self.load(selection)
        if result.rules is None:
            raise RulesError(*result.findings)
        return result.rules

    def _own_variants(self, named: dict[str, Path]) -> dict[str, Path]:
        """Those at the top of the designer's folder, by their paths. Other programs' YAML says nothing that we know."""
        found: dict[str, Path] = {}
        if self.own is None or (self.default.folder and self.default.folder.resolve() == self.own.root):
            return found
        known = {path.resolve() for path in named.values()}
        for path in (self.own.path / name for name in self.own.names(deep=False) if not is_scenarios(name)):
            with suppress(RulesError):
                if path.resolve() not in known and read_document(read_source(path), "variant").root.values:
                    found[str(path)] = path
        return found

    def name_of(self, file: SourceFile) -> str | None:
        """The name under which a saved game's variant is on offer."""
        if file.name in self._namesakes:
            return file.name
        name = self.own.name_of(Path(file.name)) if self.own and not is_shipped(file) else None
        if self.own and name and (self.own.path / name).exists():
            return self.put_on_offer(self.own.path / name)
        return variant_id(file.name) if self.default.stands_for(file) else None
