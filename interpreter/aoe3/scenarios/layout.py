"""The text of a scenario that the package writes."""

import re
from collections.abc import Iterable
from itertools import pairwise

from aoe3.language.source import SourceFile
from aoe3.ruleset.documents import read_document
from aoe3.ruleset.recipe import Recipe, gather, named_variants, variant_id


class Script:
    """Steps in order. A repeated keyword becomes `And`, and a heading shows only if a step follows it."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        self._lines: list[str] = []
        self._keyword = self._heading = ""

    def __len__(self) -> int:
        return len(self._lines)

    def heading(self, text: str) -> None:
        self._heading = text

    def add(self, keyword: str, text: str, doc_string: str = "") -> None:
        if self._heading and keyword == "Given":
            self._lines += ["", f"# {self._heading}"]
        elif self._keyword not in ("", keyword):
            self._lines.append("")
        self._lines.append(f"{'And' if keyword == self._keyword else keyword} {text}")
        self._keyword, self._heading = keyword, ""
        if doc_string:
            body = doc_string.replace('"""', r"\"\"\"").strip("\n").split("\n")
            self._lines += [f"  {line}" for line in ('"""', *body, '"""')]

    def extend(self, keyword: str, texts: Iterable[str]) -> None:
        for text in texts:
            self.add(keyword, text)

    def text(self, feature: str, scenario: str) -> str:
        lines = [*(f"# {note}" for note in self.notes), f"Feature: {feature}", "", f"  Scenario: {scenario}"]
        return "\n".join(line.rstrip() for line in [*lines, *(f"    {line}" for line in self._lines)]) + "\n"


def rules_in_force(recipe: Recipe, script: Script) -> None:
    """A variant that is not shipped is written out, so that the scenario needs no other file."""
    if [file.text for file in recipe.base] != [file.text for file in gather().base]:
        script.notes.append("This game's base rules are not the shipped ones. Name their folder with --rules.")
    for plugin in recipe.plugins:
        script.add("Given", f"the plugin {plugin.name}")
        if plugin.origin == "path":
            script.notes.append(f"The plugin {plugin.name} came from a file. Name it with --plugin.")
    for file in recipe.variants:
        name = variant_id(file.name)
        if name in named_variants() and gather(variants=[name]).variants[-1].text == file.text:
            script.add("Given", f"the variant {name}")
        else:
            script.add("Given", "these house rules:", _without_neighbours(file))
    for setting in recipe.settings:
        path, _, value = setting.partition("=")
        script.add("Given", f"the setting {path.strip().removeprefix('settings.')} is {' '.join(value.split())}")


def _without_neighbours(file: SourceFile) -> str:
    """The variants that it requires are in force already, and their files may be gone."""
    keys = read_document(file, "variant").root.keys
    starts = sorted({at.line for at in keys.values()} | {len(file.lines) + 1})
    dropped = {keys[key].line for key in ("requires", "excludes") if key in keys}
    gone = {n for first, end in pairwise(starts) if first in dropped for n in range(first, end)}
    kept = [line for n, line in enumerate(file.lines, 1) if n not in gone and not re.match("# yaml-language", line)]
    return "\n".join(kept if len(starts) > len(dropped) + 1 else [*kept, "format: 1"])
