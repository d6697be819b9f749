"""The chapter for a playtester who knows the base game: what the variants, plugins and settings change."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from aoe3.engine.program import Program
from aoe3.engine.rules import build_rules, program_of
from aoe3.engine.wording import LANGUAGES
from aoe3.language.faults import RulesError
from aoe3.rulebook.book import Block, Heading, Paragraph, Rule, RuleList, Table
from aoe3.rulebook.differences import FieldChange, RuleChange, differences
from aoe3.rulebook.lookup import SETTINGS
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

    def blocks(self, order: Iterable[Entry]) -> Iterator[Block]:
        """The rules come in the given order, which is that of the book."""
        layers = list(self.layers())
        if not layers:
            return
        yield RuleList("rows", layers)
        yield Paragraph(self._say("changes.intro"))
        rank = {entry: index for index, entry in enumerate(order)}
        changes = sorted(self._changes.values(), key=lambda change: rank[change.new] if change.new else -1)
        rows = [(change.status, *self._row(change)) for change in changes if not self._is_told_by_texts(change)]
        headers = [self._say(key) for key in ("rule", "before", "now")]
        yield Heading(capitalised(self._say("changed")))
        yield Table(headers, [row for status, *row in rows if status == "changed"])
        for wanted in ("added", "removed"):
            yield Heading(capitalised(self._say(wanted)))
            yield Table([], [[name, now or was] for status, name, was, now in rows if status == wanted])

    def _is_told_by_texts(self, change: RuleChange) -> bool:
        """A setting has no name that a player would know, so the rules that mention it speak for it."""
        entries = (other.new for other in self._changes.values() if other.new)
        texts = (text.text for entry in entries for text in entry.node.translations("text").values())
        return change.path[0] == SETTINGS and any(re.search(rf"\{{{change.path[1]}\b", text) for text in texts)

    def _say(self, key: str) -> str:
        return phrase(self._language, key)

    def _fields(self, change: RuleChange) -> list[FieldChange]:
        return [each for each in change.fields if _UNPLAYED_FIELDS.isdisjoint(each.path)]

    def _row(self, change: RuleChange) -> tuple[str, str, str]:
        entry = change.new or change.old
        name = full_name(entry, self._language) if entry else capitalised(change.path[-1].replace("_", " "))
        old, new = self._sentences(self._base, change.old), self._sentences(self._program, change.new)
        was, now = [each for each in old if each not in new], [each for each in new if each not in old]
        # Where the sentences do not tell the change, the fields have to.
        is_told = bool(was or now)
        for each in [] if is_told and change.status == "removed" else self._fields(change):
            if "text" in each.path or (is_told and each.path[0] not in _FACTS):
                continue
            path = each.path
            if path and path[-1] in LANGUAGES:
                if path[-1] != self._language or change.status != "changed":
                    continue
                path = path[:-1]
            was += [self._field(path, each.old)] if each.old else []
            now += [self._field(path, each.new)] if each.new else []
        return name, "\n".join(was), "\n".join(now)

    def _field(self, path: tuple[str, ...], value: str) -> str:
        if path in (("age",), ("copies",), ("points",), ("spaces",)) and value.isdecimal():
            return phrase(self._language, path[0], value)
        return f"{' '.join(path).removeprefix('numbers ')}: {value}" if path else value

    def _sentences(self, program: Program, entry: Entry | None) -> list[str]:
        if entry is None:
            return []
        details = [detail.text for detail in details_of(program, entry, self._language)]
        return list(filter(None, [program.text(entry, self._language), *details]))
