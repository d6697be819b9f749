"""The chapter for a playtester who knows the base game: what the variants, plugins and settings change."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from aoe3.engine.program import Program
from aoe3.engine.rules import build_rules, program_of
from aoe3.engine.wording import LANGUAGES
from aoe3.language.faults import RulesError
from aoe3.rulebook.book import Block, Paragraph, Rule, RuleList, Table
from aoe3.rulebook.differences import FieldChange, RuleChange, differences
from aoe3.rulebook.phrases import phrase
from aoe3.rulebook.prose import capitalised, details_of, full_name
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.recipe import variant_id

# What serves the program, and means nothing at a real table.
_UNPLAYED_SECTIONS = {"steps", "advice", "metrics"}
_UNPLAYED_FIELDS = {"display", "features", "source", "also_called", "plural", "order", "prompt", "missing", "reason"}
# What a text seldom repeats.
_FACTS = {"name", "age", "copies", "spaces", "before", "after", "keeps_figures"}


class Changes:
    def __init__(self, program: Program, language: str) -> None:
        self._program, self._language = program, language
        recipe = program.checked.recipe
        try:
            self._base = program_of(build_rules(replace(recipe, variants=(), settings=(), plugins=())))
        except RulesError:
            # A base game may lean on a plugin's functions, and then there is nothing to compare with.
            self._base = program
        found = (change for change in differences(self._base, program) if change.path[0] not in _UNPLAYED_SECTIONS)
        self._changes = {change.path: change for change in found if self._fields(change)}

    def novelty(self, entry: Entry) -> str:
        change = self._changes.get(entry.path)
        return phrase(self._language, change.status) if change else ""

    def layers(self) -> Iterator[Rule]:
        checked = self._program.checked
        headers = {
            each.file: Entry((variant_id(each.file.name),), each.root, each.root.location)
            for each in checked.layers.later
        }
        for plugin in checked.plugins:
            header = headers[plugin.rules] if plugin.rules else None
            name, text = (header.wording(key, self._language) if header else "" for key in ("name", "description"))
            summary = (ast.get_docstring(ast.parse(plugin.file.text)) or "").partition("\n\n")[0]
            yield Rule(name or plugin.name, text or " ".join(summary.split()), facts=[self._say("plugin")])
        for header in (headers[file] for file in checked.recipe.variants):
            text = header.wording("description", self._language)
            yield Rule(header.wording("name", self._language) or header.id, text, facts=[self._say("variant")])
        for setting in checked.recipe.settings:
            yield Rule("--set", setting)

    def blocks(self) -> list[Block]:
        layers = list(self.layers())
        table = Table(
            [self._say(key) for key in ("rule", "before", "now")], list(map(self._row, self._changes.values()))
        )
        return [RuleList("rows", layers), Paragraph(self._say("changes.intro")), table] if layers else []

    def _say(self, key: str) -> str:
        return phrase(self._language, key)

    def _fields(self, change: RuleChange) -> list[FieldChange]:
        return [each for each in change.fields if _UNPLAYED_FIELDS.isdisjoint(each.path)]

    def _row(self, change: RuleChange) -> list[str]:
        entry = change.new or change.old
        name = full_name(entry, self._language) if entry else capitalised(change.path[-1].replace("_", " "))
        old, new = self._sentences(self._base, change.old), self._sentences(self._program, change.new)
        was, now = [each for each in old if each not in new], [each for each in new if each not in old]
        # Where the sentences do not tell the change, the fields have to.
        is_told = bool(was or now)
        for each in self._fields(change):
            if "text" in each.path or (is_told and each.path[0] not in _FACTS):
                continue
            path = each.path
            if path and path[-1] in LANGUAGES:
                if path[-1] != self._language or change.status != "changed":
                    continue
                path = path[:-1]
            was += [self._field(path, each.old)] if each.old else []
            now += [self._field(path, each.new)] if each.new else []
        now = [self._say("removed")] if change.status == "removed" else now
        return [name, "\n".join(was) or "–", "\n".join(now) or (self._say("added") if not change.old else "–")]

    def _field(self, path: tuple[str, ...], value: str) -> str:
        if path in (("age",), ("copies",), ("points",), ("spaces",)) and value.isdecimal():
            return phrase(self._language, path[0], value)
        return f"{' '.join(path).removeprefix('numbers ')}: {value}" if path else value

    def _sentences(self, program: Program, entry: Entry | None) -> list[str]:
        if entry is None:
            return []
        details = [detail.text for detail in details_of(program, entry, self._language)]
        return list(filter(None, [program.text(entry, self._language), *details]))
