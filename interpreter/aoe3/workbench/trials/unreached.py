"""Names the designer's lines that no game has run, as nothing can be said for them."""

from collections.abc import Iterator
from typing import NamedTuple

from aoe3.common.faults import Fault
from aoe3.common.source import Location
from aoe3.common.translation import listed
from aoe3.engine.inspect import Point
from aoe3.language import statements as s
from aoe3.language.terms import Constant
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.nodes import leaves

_HINT = "It may still fail. Check that a game can get here, and try it in a scenario: see `aoe3 new scenario`."
_NOT_LOST = "Only a figure in a region or the hand can be `lost`. One that leaves a box is `removed`."


class Gap(NamedTuple):
    location: Location
    message: str = "this line never ran in any trial"
    hint: str = _HINT


def gaps_in(checked: CheckedRules, missed: set[Point]) -> dict[Entry, list[Gap]]:
    """For each entry, the places where something that never ran begins."""
    found: dict[Entry, list[Gap]] = {}
    for entry, gap in _gaps(checked, missed) if missed else ():
        found.setdefault(entry, []).append(gap)
    return found


def warnings_for(gaps: dict[Entry, list[Gap]], known: list[Fault]) -> Iterator[Fault]:
    """One for each entry, unless it has drawn a warning already. That one most likely gives the reason."""
    warned = {_line(each.location) for each in known if each.location and each.severity == "warning"}
    for entry, own in gaps.items():
        places = [entry.location, *(scalar.location for _, scalar in leaves(entry.node))]
        if warned.isdisjoint(map(_line, [*places, *(gap.location for gap in own)])):
            first, *others = sorted(own, key=lambda gap: _line(gap.location))
            lines = list(dict.fromkeys(str(gap.location) for gap in others if str(gap.location) != str(first.location)))
            hint = f"The same goes for {listed(lines)}.\n{first.hint}" if lines else first.hint
            yield Fault(first.location, first.message, hint, "warning")


def _gaps(checked: CheckedRules, missed: set[Point]) -> Iterator[tuple[Entry, Gap]]:
    for routine in checked.all_routines:
        effects = [(routine.entry, routine.body), *((each.entry, each.body) for each in routine.all_listeners)]
        is_of_a_loss = routine.happening and (routine.happening.family, routine.happening.verb) == ("figure", "lost")
        for entry, effect in effects:
            for gap in _in_block(effect, missed):
                is_unheard = is_of_a_loss and gap.location == effect[0].location
                yield entry, gap._replace(hint=f"{_NOT_LOST}\n{_HINT}") if is_unheard else gap
        formulas = [(each.entry, each.location) for each in routine.all_listeners if each.term]
        formulas += [(routine.entry, routine.formula.location)] if routine.formula else []
        yield from ((entry, gap) for entry, at in formulas for gap in _in_formula(at, missed))
    for (entry, _), formula in checked.formulas.items():
        yield from ((entry, gap) for gap in _in_formula(formula.location, missed))
    for entry, (conditions, _) in checked.conditions.items():
        yield from ((entry, gap) for condition in conditions for gap in _in_condition(condition, missed))


def _in_block(block: s.Statements, missed: set[Point]) -> Iterator[Gap]:
    for statement in block:
        if Point(statement.location) in missed:
            yield Gap(statement.location)
            return
        if isinstance(statement, s.Choose):
            for condition in statement.question.conditions:
                yield from _in_condition(condition, missed)
        if isinstance(statement, s.If | s.While | s.For | s.Choose):
            yield from _in_block(statement.body, missed)
        if isinstance(statement, s.If | s.Choose):
            yield from _in_block(statement.otherwise, missed)


def _in_formula(location: Location, missed: set[Point]) -> Iterator[Gap]:
    if Point(location) in missed:
        yield Gap(location, "this formula was never worked out in any trial")


def _in_condition(condition: s.Condition, missed: set[Point]) -> Iterator[Gap]:
    reason = [term for text in condition.reason.values() for term in text.terms()]
    if Point(condition.location) in missed:
        yield from _in_formula(condition.location, missed)
    elif Point(condition.location, "fails") in missed and not all(isinstance(term, Constant) for term in reason):
        yield Gap(condition.location, "this condition held in every trial, so its reason was never worked out")


def _line(at: Location) -> tuple[str, int]:
    return at.file.name, at.line
