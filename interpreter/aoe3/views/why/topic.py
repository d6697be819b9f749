"""What a question is about, and what a step of the rules is about."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from aoe3.common.faults import suggest
from aoe3.engine.game import Rules
from aoe3.engine.history import LineStep, RoutineStep, Step, TriggerStep
from aoe3.engine.inspect import Figure, Place, Thing, Value, inspect, names_of
from aoe3.language import statements as s
from aoe3.language import types as t
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.lookup import tokens

# The words that make a sentence of the names, as in `why did Red not get a ship?`.
_FILLER = re.compile(
    r"s|t|the|an?|in|on|at|of|for|from|and|why|not?|(did|does|is|was|has|had)n?|do|are|were|have|can(not)?|could"
    r"|gets?|got|gain(ed)?|scored?|take|buy|act|any"
    r"|de[rnms]|die|das|ein(e[nmr]?)?|kein(e[nmr]?)?|im|auf|aus|bei|von|f(ü|ue?)r|und|warum|wieso|nichts?"
    r"|hat|ist|wird|wurde|kann|bekommt|bekam|bekommen|erhalten|erh(ä|ae?)lt|gewertet"
)


@dataclass(frozen=True)
class Topic:
    """An answer must touch one entry of each group. A group has several if they share a name."""

    groups: tuple[frozenset[Entry], ...]

    @classmethod
    def named(cls, rules: Rules, text: str) -> "Topic":
        """From names in either language, such as `Red's sugar`, or a path. Raises `ValueError` for any other word."""
        inspector = inspect(rules)
        if thing := inspector.thing(text.strip()):
            return cls((frozenset([thing.entry]),))
        things = [thing for thing in inspector.things() if thing.entry.section != "metrics"]
        names, words, groups, start = names_of(things), tokens(text), [], 0
        while start < len(words):
            end, _ = next(names.at(words, start), (start + 1, None))
            meant = names.all(" ".join(words[start:end]))
            if not meant and not _FILLER.fullmatch(words[start]):
                hint = suggest(words[start], map(str, things), "Name a region, building, box, good, player or rule.")
                raise ValueError(f"this game has no `{words[start]}`. {hint}")
            groups += [frozenset(each.entry for each in meant)] if meant else []
            start = end
        if not groups:
            raise ValueError("the question names nothing. Name a region, building, box, good, player or rule.")
        return cls(tuple(groups))

    @property
    def entries(self) -> list[Entry]:
        return [entry for group in self.groups for entry in sorted(group, key=lambda entry: entry.key)]

    @property
    def is_only_players(self) -> bool:
        return all(entry.type == t.PLAYER for entry in self.entries)

    def names(self, entry: Entry) -> bool:
        return any(entry in group for group in self.groups)

    def fits(self, entries: Iterable[Entry]) -> bool:
        touched = {each for entry in entries for each in (entry, entry.parent, entry.is_tile and entry.tile_kind)}
        return all(not group.isdisjoint(touched) for group in self.groups)


def entries_in(value: Value) -> Iterator[Entry]:
    """The things in a value. A figure counts as its owner, its kind and its place."""
    if isinstance(value, Figure):
        yield from (value.owner.entry, value.kind.entry, value.place.box.entry)
    elif isinstance(value, Thing):
        yield (value.box if isinstance(value, Place) and not value.entry.parent else value).entry
    elif isinstance(value, tuple | list):
        for item in value:
            yield from entries_in(item)


def at_hand(step: Step) -> list[Value]:
    """What the running rule takes, its `owner`, and the items and answers of the loops and choices around the line."""
    if isinstance(step, RoutineStep | TriggerStep):
        return [step.variable(slot) for slot in range(len(step.routine.signature.parameters))]
    if not isinstance(step, LineStep):
        return []
    line = step.line
    slots = list(range(len(line.routine.signature.parameters) + (line.trigger is not None)))
    inner = line.statement
    loops = []
    for outer in line.within:
        if isinstance(outer, s.For):
            loops.append(outer.slot)
        elif isinstance(outer, s.Choose) and inner in outer.body:
            loops.append(outer.question.slot + 1)
        inner = outer
    return [value for value in map(step.variable, [*slots, *reversed(loops)]) if value is not None]


def touched_by(step: Step) -> set[Entry]:
    found = {step.rule, *entries_in(at_hand(step)), *entries_in(step.stage)}
    return found | {step.line.routine.entry} if isinstance(step, LineStep) else found
