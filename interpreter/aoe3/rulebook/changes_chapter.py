"""The chapter for a playtester who knows the base game: what the variants, plugins and settings change."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import replace

from aoe3.common.faults import RulesError
from aoe3.common.translation import LANGUAGES, translate
from aoe3.engine.game import build_rules
from aoe3.engine.inspect import Inspector, inspect
from aoe3.language.terms import Symbol
from aoe3.rulebook.book import Block, Heading, Paragraph, Rule, RuleList, TextTable
from aoe3.rulebook.differences import FOR_PLAYERS, FieldChange, RuleChange, differences
from aoe3.rulebook.facts import pile_facts
from aoe3.rulebook.finder import SETTINGS
from aoe3.rulebook.prose import capitalised, details_of, full_name, is_bookkeeping, number_fact, price_fact
from aoe3.ruleset.edits import is_narration
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.recipe import variant_id

# These serve the program, and mean nothing at a real table.
_UNPLAYED_SECTIONS = {"steps", "advice", "styles", "metrics"}
_UNPLAYED_FIELDS = {
    "display",
    "features",
    "source",
    "also_called",
    "plural",
    "order",
    "prompt",
    "missing",
    "reason",
    "each_copy",
}
# A change to one of these is listed even if the rule's text changes too, since texts seldom mention them.
_FACTS = {"name", "age", "copies", "spaces", "before", "after", "keeps_figures"}


class ChangesChapter:
    def __init__(self, rules: Inspector, language: str) -> None:
        self._rules = rules
        self._language = language
        try:
            self._base = inspect(build_rules(replace(rules.source.recipe, variants=(), settings=(), plugins=())))
        except RulesError:
            # A base game may need a plugin's functions, and then there is nothing to compare with.
            self._base = rules
        self._changes = {change.path: change for change in differences(self._base, rules) if _played_fields(change)}
        self._status_words = {
            "added": translate(language, "new"),
            "changed": translate(language, "changed"),
            "removed": translate(language, "removed"),
        }
        self.layers = list(self._plugins_and_variants())

    def novelty(self, entry: Entry) -> str:
        change = self._changes.get(entry.path)
        return self._status_words[change.status] if change else ""

    def blocks(self, order: Iterable[Entry]) -> Iterator[Block]:
        """The rules come in the given order, which is that of the book."""
        language = self._language
        layers = [*self.layers, *(Rule("--set", setting) for setting in self._rules.source.recipe.settings)]
        if not layers:
            return
        yield RuleList("rows", layers)
        yield Paragraph(translate(language, "The chapters that follow already include these changes."))
        rank = {entry: index for index, entry in enumerate(order)}
        changes = sorted(self._changes.values(), key=lambda change: rank[change.new] if change.new else -1)
        changes = [change for change in changes if not self._is_quoted_setting(change)]
        headers = [translate(language, "Rule"), translate(language, "Base game"), translate(language, "Now")]
        for status in ("changed", "added", "removed"):
            rows = [self._row(change) for change in changes if change.status == status]
            yield Heading(capitalised(self._status_words[status]))
            if status == "changed":
                yield TextTable(headers, rows)
            else:
                yield TextTable([], [[name, now or was] for name, was, now in rows])

    def _plugins_and_variants(self) -> Iterator[Rule]:
        source, language = self._rules.source, self._language
        headers = {
            each.file: Entry((variant_id(each.file.name),), each.root, each.root.location)
            for each in source.layers.later
        }
        for plugin in source.plugins:
            header = headers[plugin.rules] if plugin.rules else None
            name, text = (header.wording(key, language) if header else "" for key in ("name", "description"))
            summary = (ast.get_docstring(ast.parse(plugin.file.text)) or "").partition("\n\n")[0]
            caution = translate(language, "plugin: its code may do more than these pages say")
            yield Rule(name or plugin.name, text or " ".join(summary.split()), facts=[caution])
        for header in (headers[file] for file in source.recipe.variants):
            name = header.wording("name", language) or header.id
            yield Rule(name, header.wording("description", language), facts=[translate(language, "variant")])

    def _is_quoted_setting(self, change: RuleChange) -> bool:
        """Players do not know a setting's name, so it is left out if a changed rule's text gives its value."""
        if change.path[0] != SETTINGS:
            return False
        references = self._rules.source.index.references_to(Symbol((SETTINGS,), change.path[1]))
        return any(each.role == "text" and each.user.path in self._changes for each in references)

    def _row(self, change: RuleChange) -> list[str]:
        """The rule's name, what it said, and what it says now. Fields are listed where the sentences do not tell."""
        entry = change.new or change.old
        name = full_name(entry, self._language) if entry else capitalised(change.path[-1].replace("_", " "))
        if change.path == (FOR_PLAYERS,):
            name = translate(self._language, "Number of players")
        old, new = self._sentences(self._base, change.old), self._sentences(self._rules, change.new)
        was = [each for each in old if each not in new]
        now = [each for each in new if each not in old]
        fields = [each for each in _played_fields(change) if "text" not in each.path]
        if was or now:
            fields = [each for each in fields if each.path[0] in _FACTS and change.status != "removed"]
        for each in fields:
            path = each.path
            if path and path[-1] in LANGUAGES:
                if path[-1] != self._language or change.status != "changed":
                    continue
                path = path[:-1]
            was += [self._field(path, each.old)] if each.old else []
            now += [self._field(path, each.new)] if each.new else []
        old_price, new_price = self._price(self._base, change.old), self._price(self._rules, change.new)
        if new_price and new_price != old_price:
            was += filter(None, [old_price])
            now.append(new_price)
        return [name, "\n".join(was), "\n".join(now)]

    def _field(self, path: tuple[str, ...], value: str) -> str:
        is_number = len(path) == 1 and value.isdecimal()
        if is_number and (words := number_fact(self._rules, path[0], int(value), self._language)):
            return words
        return f"{' '.join(path).removeprefix('numbers ')}: {value}" if path else value

    def _price(self, rules: Inspector, entry: Entry | None) -> str:
        return price_fact(rules, entry, self._language) if entry else ""

    def _sentences(self, rules: Inspector, entry: Entry | None) -> list[str]:
        if entry is None:
            return []
        details = [detail.text for detail in details_of(rules, entry, self._language)]
        text = rules.text(entry, self._language)
        if entry.section == "piles" and not text:
            text = "; ".join(pile_facts(entry, self._language))
        return list(filter(None, [text, *details]))


def _played_fields(change: RuleChange) -> list[FieldChange]:
    entry = change.new or change.old
    if change.path[0] in _UNPLAYED_SECTIONS or (entry and is_bookkeeping(entry)):
        return []
    fields = (each for each in change.fields if not is_narration((*change.path, *each.path)))
    return [each for each in fields if _UNPLAYED_FIELDS.isdisjoint(each.path)]
