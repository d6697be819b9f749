"""Sorts the loaded rules into chapters. Whatever no chapter takes goes into the glossary."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import filterfalse, groupby

from aoe3.common.translation import translate
from aoe3.engine.game import Rules
from aoe3.engine.inspect import Inspector, Queue, inspect, say
from aoe3.rulebook.book import Block, Book, Chapter, Heading, Layout, Paragraph, Rule, RuleList, TextTable
from aoe3.rulebook.call_graph import CallGraph
from aoe3.rulebook.changes_chapter import ChangesChapter
from aoe3.rulebook.facts import changed_by_fact, condition_sentences, offer_fact, pile_facts, printed_facts, secrets
from aoe3.rulebook.prose import capitalised, details_of, full_name, is_bookkeeping, number_fact, points_fact, price_fact
from aoe3.ruleset.checked_rules import ROUND
from aoe3.ruleset.entries import BUILT_IN_KINDS, TILE_SECTIONS, Entry
from aoe3.ruleset.reading.nodes import WHOLE_NUMBER, leaves

_MARKS = {"short-rules": "S", "rulebook": "R", "assumption": "A", "house-rule": "H"}
_EFFECTS = ("points", "when", "changes", "only_if", "resolve", "do", "is", "by", "conditions", "numbers")


def compose(rules: Rules, language: str) -> Book:
    return _Composer(inspect(rules), language).book()


class _Composer:
    def __init__(self, rules: Inspector, language: str) -> None:
        self._rules = rules
        self._language = language
        self._source = source = rules.source
        self._sections = source.sections
        self._changes = ChangesChapter(rules, language)
        # The entries that are in the book so far, in order. Metrics and bookkeeping are no rules, and count as done.
        self._written = dict.fromkeys([*source.sections["metrics"], *filter(is_bookkeeping, source.entries)])
        self._empty_tables = {count: rules.empty_table(rules.players[:count]) for count in rules.rules.player_counts}
        stages = (*source.start, *source.round)
        self._reached = {
            stage: [x.entry for x in CallGraph(source, stage).routines if not x.is_implied] for stage in stages
        }
        self._uses = Counter(entry for reached in self._reached.values() for entry in reached)
        self._last_user = {entry: stage for stage, reached in self._reached.items() for entry in reached}

    def book(self) -> Book:
        language = self._language
        chapters = [
            _chapter("set-up", translate(language, "Set-up"), self._set_up()),
            _chapter("sequence", translate(language, "Sequence of play"), self._sequence()),
            _chapter("boxes", translate(language, "Event boxes"), self._boxes()),
            _chapter("figures", translate(language, "Figures"), [self._list("rows", "figures")]),
            _chapter("actions", translate(language, "Free actions"), [self._list("rows", "actions")]),
            _chapter("rules", translate(language, "Further rules"), [self._list("rows", "rules", "resources")]),
            _chapter("tables", translate(language, "Tables"), self._tables()),
            _chapter("winning", translate(language, "Who wins"), [self._list("steps", "ranking")]),
            _chapter("regions", translate(language, "Regions and goods"), self._regions()),
            _chapter("discoveries", translate(language, "Counters and cards"), self._discoveries()),
            _chapter("buildings", translate(language, "Buildings"), self._buildings()),
            *(self._kind(kind) for kind in self._sections["tile_kinds"] if kind.id not in BUILT_IN_KINDS),
            _chapter("secrets", translate(language, "Secrets"), self._secrets()),
            _chapter("assumptions", translate(language, "Assumptions"), self._assumptions()),
            _chapter("glossary", translate(language, "Glossary"), self._glossary()),
        ]
        # This chapter comes first, but lists its rules in the order of the others.
        changes = _chapter("changes", translate(language, "What is different"), self._changes.blocks(self._written))
        chapters = [each for each in (changes, *chapters) if each.blocks]
        counts = self._rules.rules.player_counts
        players = translate(language, "Rules for {fewest} to {most} players", fewest=counts[0], most=counts[-1])
        if len(counts) == 1:
            players = translate(language, "Rules for {count} players", count=counts[0])
        subtitle = " · ".join([players, *(layer.name for layer in self._changes.layers)])
        title = translate(language, "Age of Empires III: The Age of Discovery")
        return Book(language, title, subtitle, list(self._preface()), chapters)

    def _preface(self) -> Iterator[str]:
        language, edition = self._language, self._rules.rules.fingerprint[:8]
        yield translate(
            language, "An unofficial rulebook, written from the rule files. Edition {edition}.", edition=edition
        )
        sources = {
            "S": translate(language, "short rules"),
            "R": translate(language, "rulebook"),
            "A": translate(language, "assumption"),
            "H": translate(language, "house rule"),
        }
        letters = ", ".join(f"{mark}\N{NO-BREAK SPACE}{source}" for mark, source in sources.items())
        yield translate(language, "A letter gives each rule's source: {letters}.", letters=letters)

    # Chapters

    def _set_up(self) -> Iterator[Block]:
        yield RuleList("rows", self._merged(self._sections["players"]))
        for stage in map(self._stage, self._source.start):
            steps, stage.parts = stage.parts, []
            yield RuleList("rows", [stage])
            yield RuleList("steps", steps)

    def _sequence(self) -> Iterator[Block]:
        steps = []
        for are_boxes, stages in groupby(self._source.round, key=lambda stage: stage.section == "boxes"):
            if are_boxes:
                boxes = ", ".join(box.name(self._language) for box in stages)
                order = translate(self._language, "They resolve in this order: {boxes}.", boxes=boxes)
                steps.append(Rule(translate(self._language, "Event boxes"), order))
            else:
                steps += map(self._stage, stages)
        length = [marker for marker in self._sections["markers"] if marker.id == ROUND]
        yield RuleList("rows", [self._rule(entry) for entry in (*length, *self._sections["ages"])])
        yield RuleList("steps", steps)

    def _boxes(self) -> Iterator[Block]:
        intro = translate(
            self._language,
            "Numbered spaces fill from the left. "
            "Unless a box says otherwise, its figures go back to the supply once it has resolved.",
        )
        yield Paragraph(intro)
        yield RuleList("panels", [self._stage(stage) for stage in self._source.round if stage.section == "boxes"])

    def _tables(self) -> Iterator[Block]:
        for table in self._sections["tables"]:
            rule = self._rule(table)
            ordered = sorted(table.parts, key=lambda row: row.node.flag("otherwise"))
            rows, rule.parts = list(map(self._rule, ordered)), []
            yield RuleList("panels", [rule])
            yield RuleList("rows", rows)

    def _regions(self) -> Iterator[Block]:
        yield self._list("rows", "regions")
        yield Heading(translate(self._language, "Goods"))
        yield RuleList("rows", self._merged(self._sections["goods"]))

    def _discoveries(self) -> Iterator[Block]:
        headings = {"counters": translate(self._language, "Counters"), "cards": translate(self._language, "Cards")}
        for section, heading in headings.items():
            yield Heading(heading)
            tiles = sorted(self._sections[section], key=lambda tile: tile.name(self._language))
            yield RuleList("rows", list(map(self._rule, tiles)))

    def _buildings(self) -> Iterator[Block]:
        for age in self._sections["ages"]:
            own = (each for each in self._sections["buildings"] if each.node.number("age") == age.node.number("number"))
            if cards := sorted(map(self._rule, own), key=lambda card: card.name):
                yield Heading(age.name(self._language))
                yield Paragraph(self._rules.text(age, self._language))
                yield RuleList("cards", cards)

    def _kind(self, kind: Entry) -> Chapter:
        """A kind of tile that a designer has defined: its own rules, its piles, and its tiles."""
        piles = (pile for pile in self._sections["piles"] if pile.tile_kind is kind and not is_bookkeeping(pile))
        own = self._rule(kind)
        blocks: list[Block] = [
            RuleList("rows", [own] if own.text or own.code or own.details else []),
            RuleList("cards", list(map(self._rule, kind.tiles))),
            Heading(translate(self._language, "Piles")),
            RuleList("rows", list(map(self._rule, piles))),
        ]
        return _chapter(f"kind-{kind.id}", capitalised(kind.plural(self._language)), blocks)

    def _secrets(self) -> Iterator[Block]:
        yield RuleList("rows", [Rule(name, who) for name, who in secrets(self._source, self._language)])

    def _assumptions(self) -> Iterator[Block]:
        language = self._language
        rows = []
        for entry in filterfalse(is_bookkeeping, self._source.entries):
            name = full_name(entry, language)
            if entry.section == "ranking":
                name = translate(language, "Who wins") + f": {name}"
            if entry.node.text("source") == "assumption":
                rows.append([name, self._rules.text(entry, language), str(entry.node.values["source"].location)])
            details = details_of(self._rules, entry, language)
            rows += [[name, each.text, str(each.location)] for each in details if each.source == "assumption"]
        if rows:
            intro = translate(
                language,
                "No rules text settles these points. To play one differently, edit the rule at the line given.",
            )
            yield Paragraph(intro)
            headers = [translate(language, "Rule"), translate(language, "Assumed"), translate(language, "Line")]
            yield TextTable(headers, rows)

    def _glossary(self) -> Iterator[Block]:
        rules = [self._rule(entry) for entry in self._source.entries if entry not in self._written]
        yield RuleList("terms", sorted((each for each in rules if each.text or each.code), key=lambda each: each.name))

    # Single rules

    def _list(self, layout: Layout, *sections: str) -> RuleList:
        return RuleList(layout, [self._rule(entry) for section in sections for entry in self._sections[section]])

    def _merged(self, entries: Iterable[Entry]) -> list[Rule]:
        """Neighbours that differ only in name share a row."""
        groups = groupby(map(self._rule, entries), key=lambda rule: replace(rule, name=""))
        return [replace(shared, name=", ".join(rule.name for rule in group)) for shared, group in groups]

    def _stage(self, stage: Entry) -> Rule:
        """A phase or box. Its parts are the procedures that it is the last to call, and the values only it reads."""
        rule = self._rule(stage)
        for entry in self._reached[stage]:
            if entry.section == "tables":
                table = entry.name(self._language)
                rule.facts.append(translate(self._language, "See the table “{table}”", table=table))
            elif entry.section == "procedures" and self._last_user[entry] is stage:
                rule.parts.append(self._rule(entry))
        own_values = (each for each in self._reached[stage] if each.section == "values" and self._uses[each] == 1)
        rule.parts += map(self._rule, own_values)
        return rule

    def _rule(self, entry: Entry) -> Rule:
        self._written.setdefault(entry)
        node, language = entry.node, self._language
        rule = Rule(capitalised(entry.name(language)), self._rules.text(entry, language))
        rule.mark = _MARKS.get(node.text("source"), "")
        rule.novelty = self._changes.novelty(entry)
        rule.details = [(each.text, _MARKS.get(each.source, "")) for each in details_of(self._rules, entry, language)]
        rule.parts = list(map(self._rule, entry.parts))
        points = points_fact(self._rules, entry, language)
        if not rule.text:
            rule.code = list(effect_lines(entry))
            if all(line.startswith("numbers ") for line in rule.code):
                numbers, rule.code = entry.numbers.items() if rule.code else (), []
                rule.facts += (f"{name.replace('_', ' ')}: {say(each, language)}" for name, each in numbers)
            if WHOLE_NUMBER.fullmatch(node.text("points")) and not points:
                rule.text = number_fact(self._rules, "points", node.number("points"), language)
        rule.facts += filter(None, [price_fact(self._rules, entry, language), points])
        if entry.section in TILE_SECTIONS and node.number("copies", 1) != 1:
            rule.facts.append(number_fact(self._rules, "copies", node.number("copies"), language))
        rule.facts += filter(None, [changed_by_fact(self._source, entry, language)])
        if entry.is_tile:
            rule.facts += printed_facts(self._rules, entry, language)
        elif entry.section == "boxes":
            rule.facts += self._box_facts(entry)
        elif entry.section == "piles":
            rule.facts += pile_facts(entry, language)
        elif entry.section == "actions":
            rule.facts += filter(None, [offer_fact(self._source, entry, language)])
            rule.details += [(each, "") for each in condition_sentences(self._rules, entry, language)]
        elif entry.section == "rows" and node.flag("otherwise"):
            rule.facts.append(translate(language, "If no other row fits"))
        return rule

    def _box_facts(self, entry: Entry) -> Iterator[str]:
        language, box = self._language, self._rules.thing(entry.key)
        counts = [translate(language, "unlimited")]
        if isinstance(box, Queue):
            counts = [str(len(table.numbered_spaces(box))) for table in self._empty_tables.values()]
        if len(set(counts)) > 1:
            players, spaces = (" / ".join(map(str, each)) for each in (self._empty_tables, counts))
            yield translate(language, "Spaces for {players} players: {counts}", players=players, counts=spaces)
        elif counts[0] != "0":
            yield translate(language, "Spaces: {count}", count=counts[0])
        if entry.node.flag("keeps_figures"):
            yield translate(language, "Figures stay")


def effect_lines(entry: Entry) -> Iterator[str]:
    """The effect language reads well enough to stand in for a missing text."""
    explained = {(field, key) for field, key, _ in entry.explained_parts()}
    for key in (key for key in _EFFECTS if key in entry.node):
        for path, scalar in sorted(leaves(entry.node.values[key], (key,)), key=lambda leaf: leaf[0]):
            is_plain_points = key == "points" and WHOLE_NUMBER.fullmatch(scalar.text)
            if path[:2] not in explained and "reason" not in path and not is_plain_points:
                code = scalar.text.strip()
                separator = "\n" if "\n" in code else " "
                yield f"{' '.join(path)}:{separator}{code}".replace("\n", "\n  ")


def _chapter(anchor: str, title: str, blocks: Iterable[Block]) -> Chapter:
    """Leaves out empty blocks, and the heading of an empty list or table."""
    kept: list[Block] = []
    for block in blocks:
        match block:
            case RuleList(rules=[]) | TextTable(rows=[]) if kept and isinstance(kept[-1], Heading):
                kept.pop()
            case RuleList(rules=[]) | TextTable(rows=[]) | Paragraph(text=""):
                pass
            case _:
                kept.append(block)
    return Chapter(anchor, title, kept)
