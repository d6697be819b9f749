"""Traces what a line of the rules rests on, back to the lines that variants, settings and plugins have written."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from aoe3.common.source import Location
from aoe3.language import statements as s
from aoe3.language.terms import Constant, Local, NumberOf, Store, Stored, Term, ValueCall
from aoe3.ruleset.checked_rules import CheckedRules, Routine
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.nodes import Scalar


class Contribution(NamedTuple):
    """A user's line, and a sentence on the part that it played."""

    location: Location
    part: str


class Line(NamedTuple):
    """A statement and the effect that it stands in."""

    statement: s.Statement
    effect: s.Statements
    routine: Routine


class Code:
    """The statements and formulas of a set of rules, by where they stand."""

    def __init__(self, checked: CheckedRules) -> None:
        self.checked = checked

    def is_users(self, location: Location) -> bool:
        return bool(self.checked.layers.layer_of(location) or location.file.plugin)

    @cached_property
    def lines(self) -> dict[Location, Line]:
        return {
            statement.location: Line(statement, effect, routine)
            for routine in self.checked.all_routines
            for effect in (routine.body, *(listener.body for listener in routine.all_listeners))
            for statement in s.walk(effect)
        }

    @cached_property
    def endings(self) -> list[Entry]:
        """The boxes, phases and procedures with a line that ends the game."""
        lines = self.lines.values()
        return [
            each.routine.entry
            for each in lines
            if isinstance(each.statement, s.Keyword) and each.statement.word == "end"
        ]

    @cached_property
    def formulas(self) -> dict[Location, Term]:
        values = self.checked.values.values()
        written = [*self.checked.formulas.values(), *self.checked.texts.values(), *(each.formula for each in values)]
        changes = (listener for value in values for listener in value.all_listeners)
        return {each.location: each.term for each in (*written, *changes) if each and each.term}


class Trace:
    """Follows formulas outwards from a fault, nearest first.

    `at_hand` are the things that the failing rules held, and `changed` the changes that had altered a value.
    """

    def __init__(self, code: Code, at_hand: set[Entry], changed: set[Location]) -> None:
        self._code = code
        self._checked = code.checked
        self._at_hand = at_hand
        self._changed = changed
        self._waiting: deque[tuple[Term, Line | None]] = deque()
        self._followed: set[Location] = set()
        self.stores: set[Store] = set()
        self.values: set[str] = set()

    def back_from(self, locations: Iterable[Location]) -> list[Contribution]:
        """What these lines read. A line that an earlier call has followed is not followed again."""
        found = [each for location in locations for each in self._follow(location)]
        while self._waiting:
            outer, line = self._waiting.popleft()
            for term in outer.walk():
                found += self._read(term, line)
        # A number below 1 is the likeliest to have broken a rule.
        return sorted(found, key=lambda each: not _is_below_one(each.location))

    def _follow(self, location: Location) -> Iterator[Contribution]:
        if location in self._followed:
            return
        self._followed.add(location)
        if term := self._code.formulas.get(location):
            self._waiting.append((term, None))
        if line := self._code.lines.get(location):
            statement = line.statement
            self._waiting += [(term, line) for term in statement.terms()]
            # A loop may run for ever because of any line in it.
            lines = s.walk([statement]) if isinstance(statement, s.While) else [statement]
            for change in (change for each in lines for change in self._checked.changes_in(each)):
                yield Contribution(change.location, f"This changes `{change.name}`.")
            if isinstance(statement, s.Transfer):
                self.stores.add(statement.resource)
            if isinstance(statement, s.Choose):
                yield from self._question(statement, line)

    def _question(self, choose: s.Choose, line: Line) -> Iterator[Contribution]:
        question = choose.question
        self._waiting += [(term, line) for term in (*question.prompt.values(), *question.missing.values())]
        of_spots = [] if choose.options else self._conditions_of_spots()
        for box in () if choose.options else self._checked.sections["boxes"]:
            yield from self._spaces(box)
        for condition in (*question.conditions, *of_spots):
            scope = None if condition in of_spots else line
            self._waiting += [(term, scope) for term in (condition.test, *condition.reason.values())]
            if self._code.is_users(condition.location):
                yield Contribution(condition.location, "This condition decides what can be chosen.")

    def _conditions_of_spots(self) -> list[s.Condition]:
        conditions = self._checked.conditions
        return [each for entry, (own, _) in conditions.items() if entry.section != "actions" for each in own]

    def _read(self, term: Term, line: Line | None) -> Iterator[Contribution]:
        match term:
            case Constant():
                if term.symbol and isinstance(term.symbol.holder, tuple):
                    yield from self._number((*term.symbol.holder, term.symbol.name))
                if isinstance(term.value, Entry) and line and isinstance(line.statement, s.OnFigures):
                    yield from self._spaces(term.value)
                for item in term.value if isinstance(term.value, tuple) else ():
                    if isinstance(item, Entry) and item.section == "rows":
                        yield from self._row(item)
            case NumberOf():
                alike = [entry for entry in self._checked.entries if entry.type.fits(term.subject.type)]
                for entry in [entry for entry in alike if entry in self._at_hand] or alike:
                    symbol = entry.number_symbol(term.name)
                    if isinstance(symbol.holder, tuple):
                        yield from self._number((*symbol.holder, symbol.name))
                    if term.name not in entry.numbers and entry.layer:
                        yield Contribution(entry.location, f"This has no number `{term.name}`.")
            case Stored():
                self.stores.add(term.store)
                yield from self._number((f"{term.store.kind}s", term.store.id, "starts"))
            case ValueCall():
                yield from self._value(self._checked.values[term.name])
            case Local() if line:
                for statement in s.walk(line.effect):
                    if _fills(statement, term.slot):
                        yield from self._follow(statement.location)

    def _value(self, value: Routine) -> Iterator[Contribution]:
        self.values.add(value.entry.id)
        if value.formula:
            if self._code.is_users(value.formula.location):
                yield Contribution(value.formula.location, f"This formula gives `{value.entry.id}`.")
            yield from self._follow(value.formula.location)
        for change in value.all_listeners:
            if change.location in self._changed:
                yield from self._follow(change.location)

    def _spaces(self, box: Entry) -> Iterator[Contribution]:
        if formula := self._checked.formulas.get((box, "spaces")):
            yield from self._follow(formula.location)
            if self._code.is_users(formula.location):
                yield Contribution(formula.location, f"This gives `{box.id}` its spaces.")

    def _number(self, path: tuple[str, ...]) -> Iterator[Contribution]:
        node = self._checked.layers.root.find(path)
        if isinstance(node, Scalar) and self._code.is_users(node.location):
            yield Contribution(node.location, f"This sets `{'.'.join(path)}` to {node.text.strip()}.")

    def _row(self, row: Entry) -> Iterator[Contribution]:
        for name in row.numbers:
            symbol = row.number_symbol(name)
            if isinstance(symbol.holder, tuple):
                yield from self._number((*symbol.holder, name))


def _fills(statement: s.Statement, slot: int) -> bool:
    """Whether the statement gives the variable in this slot a value."""
    match statement:
        case s.Assign(target=Local(slot=target)) | s.For(slot=target):
            return target == slot
        case s.Choose():
            return statement.question.slot + 1 == slot
    return False


def _is_below_one(at: Location) -> bool:
    written = at.file.line(at.line)[at.column - 1 :][: at.width].strip()
    return written == "0" or (written[:1] == "-" and written[1:].isdigit())
