"""An open rule file, with the rules that it is part of."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path

from aoe3.common.faults import Fault, RulesError
from aoe3.common.files import read_source, yaml_files
from aoe3.common.folders import shipped
from aoe3.common.source import Location, SourceFile
from aoe3.language.parser import parse
from aoe3.ruleset.reading.documents import read_document
from aoe3.ruleset.reading.nodes import leaves
from aoe3.ruleset.recipe import Recipe
from aoe3.workbench.editing.descriptions import Describer
from aoe3.workbench.editing.overlay import Overlay, doubted, lies_in, withheld_note
from aoe3.workbench.editing.rule_files.analysis import Analysis, Meanings, analysis_of
from aoe3.workbench.editing.rule_files.fields import code_in
from aoe3.workbench.editing.rule_files.outline import Outline, outline_of
from aoe3.workbench.editing.rule_files.schema_paths import Place, place_of


@dataclass(frozen=True)
class RuleFile:
    """A variant is laid on top of `under`. A file of a base game is one of those that `under` reads."""

    source: SourceFile
    under: Overlay
    is_base: bool = False
    language: str = "en"

    @classmethod
    def open(cls, source: SourceFile, under: Overlay, language: str) -> "RuleFile":
        folder = Path(source.name).parent
        if folder == (under.folder or shipped("rules")).resolve():
            return cls(source, under, True, language)
        if _is_base_game(folder, under.holding(source)):
            return cls(source, replace(under, folder=folder), True, language)
        if folder.name == "variants" and _is_base_game(folder.parent, under):
            under = replace(under, folder=folder.parent)
        return cls(source, under, False, language)

    @property
    def schema(self) -> str:
        return "rules" if self.is_base else "variant"

    @property
    def outline(self) -> Outline:
        return outline_of(self.source.text)

    def place(self, path: tuple[str, ...]) -> Place:
        return place_of(self.schema, path)

    def is_itself(self, file: SourceFile) -> bool:
        """The house rules of one feature file share its path, and differ in their text."""
        return file.text == self.source.text and lies_in(Location(file), self.source)

    def with_text(self, text: str) -> "RuleFile":
        return replace(self, source=replace(self.source, text=text))

    @cached_property
    def recipe(self) -> Recipe:
        """Raises `RulesError`."""
        selection = self.under.holding(self.source)
        return (selection if self.is_base else selection.plus([self.source])).recipe()

    @cached_property
    def analysis(self) -> tuple[Analysis, Meanings]:
        try:
            files = (*self.recipe.base, *self.recipe.variants)
        except RulesError as error:
            return Analysis([*read_document(self.source, self.schema).faults, *error.faults]), Meanings("")
        return analysis_of(self.recipe, next(each.name for each in files if self.is_itself(each)))

    @cached_property
    def describer(self) -> Describer | None:
        """If the file cannot be loaded at all, the rules beneath it still have names to offer."""
        analysis = self.analysis[0]
        if analysis.checked is None:
            try:
                analysis = analysis_of(replace(self.under, unsaved=()).recipe(), "")[0]
            except RulesError:
                return None
        return Describer(analysis.checked, analysis.rules, self.language) if analysis.checked else None

    def faults(self) -> list[Fault]:
        analysis = self.analysis[0]
        withheld = self.under.withheld_from(self.recipe) if analysis.checked else []
        if not withheld:
            return analysis.faults
        sure = [*read_document(self.source, self.schema).faults, *self._faults_of_grammar()]
        said = {(each.message, each.location and each.location.line) for each in sure}
        others = (each for each in analysis.faults if (each.message, each.location and each.location.line) not in said)
        notes = [
            withheld_note(each.text, each.location if lies_in(each.location, self.source) else None)
            for each in withheld
        ]
        return [*sure, *notes, *(doubted(each) for each in others if each.severity == "fault")]

    def _faults_of_grammar(self) -> list[Fault]:
        """No plugin can mend these."""
        faults: list[Fault] = []
        for path, scalar in leaves(read_document(self.source, self.schema).root):
            code = code_in(self.place(path))
            if code == "effect" or code == "formula":
                try:
                    parse(scalar.snippet, code)
                except RulesError as error:
                    faults += error.faults
        return faults


def _is_base_game(folder: Path, overlay: Overlay) -> bool:
    """Whether its files together have every section that a game needs, and none is a variant."""
    if not all(map(overlay.reaches, [*yaml_files(folder), *yaml_files(folder / "variants")])):
        return False
    typed = {file.path: file.text for file in overlay.unsaved}
    keys: set[str] = set()
    for path in yaml_files(folder):
        try:
            keys |= _sections_in(typed[path] if path in typed else read_source(path).text)
        except RulesError:
            continue
    only_in_variants = set(place_of("variant", ()).keys) - set(place_of("rules", ()).keys)
    return keys >= set(place_of("complete", ()).required) and keys.isdisjoint(only_in_variants)


@lru_cache(maxsize=256)
def _sections_in(text: str) -> frozenset[str]:
    root = outline_of(text).root
    return frozenset(root.pairs() if root else ())
