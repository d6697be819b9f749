"""Sorts the loaded rules into chapters. Whatever no chapter takes goes into the glossary, so nothing is left out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from aoe3.engine.rules import Rules, program_of
from aoe3.rulebook.book import Block, Book, Chapter, Heading, Paragraph, Rule, RuleList, Table
from aoe3.rulebook.changes_chapter import Changes
from aoe3.rulebook.phrases import MARKS, phrase
from aoe3.rulebook.prose import capitalised, details_of, explained_parts, full_name
from aoe3.rulebook.reach import reach
from aoe3.rulebook.spaces import numbered_spaces
from aoe3.ruleset.checked_rules import ROUND
from aoe3.ruleset.entries import TILE_SECTIONS, Entry
from aoe3.ruleset.nodes import WHOLE_NUMBER, leaves

_EFFECTS = ("points", "when", "changes", "only_if", "resolve", "do", "is", "by", "conditions", "numbers")


def compose(rules: Rules, language: str) -> Book:
    return _Author(rules, language).book()


class _Author:
    def __init__(self, rules: Rules, language: str) -> None:
        self._rules, self._language, self._program = rules, language, program_of(rules)
        checked = self._checked = self._program.checked
        self._sections = checked.sections
        self._changes = Changes(self._program, language)
        self._told = dict.fromkeys(checked.sections["metrics"])
        self._spaces = {count: numbered_spaces(self._program, count) for count in rules.player_counts}
        stages = (*checked.start, *checked.round)
        self._reached = {stage: [each.entry for each in reach(checked, stage).routines] for stage in stages}
        self._uses = Counter(entry for reached in self._reached.values() for entry in reached)
        self._last_user = {entry: stage for stage, reached in self._reached.items() for entry in reached}

    def book(self) -> Book:
        contents = {
            "set-up": self._set_up,
            "sequence": self._sequence,
            "boxes": self._boxes,
            "figures": lambda: [RuleList("rows", self._all("figures", "actions"))],
            "rules": lambda: [RuleList("rows", self._all("rules", "resources"))],
            "tables": self._tables,
            "winning": lambda: [RuleList("steps", self._all("ranking"))],
            "regions": self._regions,
            "discoveries": self._discoveries,
            "buildings": self._buildings,
            "assumptions": self._assumptions,
            "glossary": self._glossary,
        }
        chapters = [Chapter(key, self._say(key), _filled(write())) for key, write in contents.items()]
        chapters.insert(0, Chapter("changes", self._say("changes"), _filled(self._changes.blocks(self._told))))
        counts, layers = self._rules.player_counts, [layer.name for layer in self._changes.layers() if layer.facts]
        subtitle = " · ".join([self._say("subtitle", counts[0], counts[-1]), *layers])
        legend = ", ".join(f"{mark}\N{NO-BREAK SPACE}{self._say(source)}" for source, mark in MARKS.items())
        preface = [self._say("unofficial", self._rules.fingerprint[:8]), self._say("legend", legend)]
        return Book(self._language, self._say("title"), subtitle, preface, [each for each in chapters if each.blocks])

    # Chapters

    def _set_up(self) -> Iterator[Block]:
        yield RuleList("rows", self._merged(self._sections["players"]))
        for stage in map(self._stage, self._checked.start):
            steps, stage.parts = stage.parts, []
            yield RuleList("rows", [stage])
            yield RuleList("steps", steps)

    def _sequence(self) -> Iterator[Block]:
        steps = []
        for are_boxes, stages in groupby(self._checked.round, key=lambda stage: stage.section == "boxes"):
            if are_boxes:
                order = self._say("boxes.step", ", ".join(box.name(self._language) for box in stages))
                steps.append(Rule(self._say("boxes"), order))
            else:
                steps += map(self._stage, stages)
        length = [marker for marker in self._sections["markers"] if marker.id == ROUND]
        yield RuleList("rows", [*map(self._rule, length), *self._all("ages")])
        yield RuleList("steps", steps)

    def _boxes(self) -> Iterator[Block]:
        yield Paragraph(self._say("boxes.intro"))
        yield RuleList("panels", [self._stage(stage) for stage in self._checked.round if stage.section == "boxes"])

    def _tables(self) -> Iterator[Block]:
        for table in self._sections["tables"]:
            rule = self._rule(table)
            rows, rule.parts = rule.parts, []
            yield RuleList("panels", [rule])
            yield RuleList("rows", rows)

    def _regions(self) -> Iterator[Block]:
        yield RuleList("rows", self._all("regions"))
        yield Heading(self._say("goods"))
        yield RuleList("rows", self._merged(self._sections["goods"]))

    def _discoveries(self) -> Iterator[Block]:
        for section in ("counters", "cards"):
            yield Heading(self._say(section))
            tiles = sorted(self._sections[section], key=lambda tile: tile.name(self._language))
            yield RuleList("rows", list(map(self._rule, tiles)))

    def _buildings(self) -> Iterator[Block]:
        for age in self._sections["ages"]:
            own = (each for each in self._sections["buildings"] if each.node.number("age") == age.node.number("number"))
            if cards := sorted(map(self._rule, own), key=lambda card: card.name):
                yield Heading(age.name(self._language))
                yield Paragraph(self._program.text(age, self._language))
                yield RuleList("cards", cards)

    def _assumptions(self) -> Iterator[Block]:
        rows = []
        for entry in self._checked.entries:
            name, source = full_name(entry, self._language), entry.node.scalar("source")
            name = f"{self._say('winning')}: {name}" if entry.section == "ranking" else name
            if source and entry.node.text("source") == "assumption":
                rows.append([name, self._program.text(entry, self._language), str(source.location)])
            details = details_of(self._program, entry, self._language)
            rows += [[name, each.text, str(each.location)] for each in details if each.source == "assumption"]
        if rows:
            yield Paragraph(self._say("assumptions.intro"))
            yield Table([self._say(key) for key in ("rule", "assumed", "line")], rows)

    def _glossary(self) -> Iterator[Block]:
        rules = [self._rule(entry) for entry in self._checked.entries if entry not in self._told]
        yield RuleList("terms", sorted((each for each in rules if each.text or each.code), key=lambda each: each.name))

    # Single rules

    def _say(self, key: str, *values: object) -> str:
        return phrase(self._language, key, *values)

    def _all(self, *sections: str) -> list[Rule]:
        return [self._rule(entry) for section in sections for entry in self._sections[section]]

    def _merged(self, entries: Iterable[Entry]) -> list[Rule]:
        """Neighbours that say the same share a row."""
        merged = []
        for _, group in groupby(
            map(self._rule, entries), lambda r: (r.text, r.mark, r.details, r.code, r.novelty, r.facts)
        ):
            first, *others = group
            first.name = ", ".join(rule.name for rule in (first, *others))
            merged.append(first)
        return merged

    def _stage(self, stage: Entry) -> Rule:
        """With the procedures that no later stage calls, and the values that no other reads."""
        rule = self._rule(stage)
        for entry in self._reached[stage]:
            if entry.section == "tables":
                rule.facts.append(self._say("see", entry.name(self._language)))
            elif entry.section == "procedures" and self._last_user[entry] is stage:
                rule.parts.append(self._rule(entry))
        own_values = (each for each in self._reached[stage] if each.section == "values" and self._uses[each] == 1)
        rule.parts += map(self._rule, own_values)
        return rule

    def _rule(self, entry: Entry) -> Rule:
        self._told.setdefault(entry)
        node, language = entry.node, self._language
        rule = Rule(capitalised(entry.name(language)), self._program.text(entry, language))
        rule.mark, rule.novelty = MARKS.get(node.text("source"), ""), self._changes.novelty(entry)
        rule.details = [(each.text, MARKS.get(each.source, "")) for each in details_of(self._program, entry, language)]
        rule.parts = list(map(self._rule, entry.parts))
        if not rule.text:
            rule.code = list(_effects(entry))
            if WHOLE_NUMBER.fullmatch(node.text("points")):
                rule.text = self._say("points", node.number("points"))
        if entry.section in TILE_SECTIONS and node.number("copies", 1) != 1:
            rule.facts.append(self._say("copies", node.number("copies")))
        if entry.section == "boxes":
            rule.facts += self._box_facts(entry)
        return rule

    def _box_facts(self, box: Entry) -> Iterator[str]:
        counts = [spaces.get(box.key) for spaces in self._spaces.values()]
        if len(set(counts)) > 1:
            yield self._say("spaces.varying", *(" / ".join(map(str, each)) for each in (self._spaces, counts)))
        elif counts[0] != 0:
            yield self._say("spaces", counts[0] or self._say("unlimited"))
        if box.node.flag("keeps_figures"):
            yield self._say("keeps_figures")


def _effects(entry: Entry) -> Iterator[str]:
    """The effect language reads well enough to stand in for a missing text."""
    explained = {path for path, _ in explained_parts(entry)}
    for key in (key for key in _EFFECTS if key in entry.node):
        for path, scalar in sorted(leaves(entry.node.values[key], (key,)), key=lambda leaf: leaf[0]):
            is_plain_points = key == "points" and WHOLE_NUMBER.fullmatch(scalar.text)
            if path[:2] not in explained and "reason" not in path and not is_plain_points:
                code = scalar.text.strip()
                yield f"{' '.join(path)}:" + (f"\n{code}".replace("\n", "\n  ") if "\n" in code else f" {code}")


def _filled(blocks: Iterable[Block]) -> list[Block]:
    """Without empty lists and tables, and without the headings of those."""
    kept: list[Block] = []
    for block in blocks:
        match block:
            case RuleList(rules=[]) | Table(rows=[]) | Paragraph(text=""):
                if kept and isinstance(kept[-1], Heading) and not isinstance(block, Paragraph):
                    kept.pop()
            case _:
                kept.append(block)
    return kept
