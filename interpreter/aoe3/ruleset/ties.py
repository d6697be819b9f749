"""Ties between entries that no name in their code shows: who sets off a phrase, and who is a guest where."""

from collections.abc import Iterator
from typing import NamedTuple

from aoe3.language import statements as s
from aoe3.language import types as t
from aoe3.language.terms import Constant, Term
from aoe3.ruleset.checked_rules import ENTERED, CheckedRules, Routine
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.happenings import Happening

_RESOURCE_VERBS = {"gains": "gained", "pays": "paid", "loses": "lost"}


class Visit(NamedTuple):
    """`guest` sets a condition or changes a line in `host`, or is a free action that is offered there."""

    guest: Entry
    host: Entry


def all_lines(rules: CheckedRules) -> Iterator[tuple[Entry, s.Statement]]:
    """Each line of each effect, with the entry that it stands in."""
    return (each for routine in rules.all_routines for each in _lines_of(routine))


def _lines_of(routine: Routine) -> Iterator[tuple[Entry, s.Statement]]:
    for entry, body in ((routine.entry, routine.body), *((e.entry, e.body) for e in routine.all_listeners)):
        yield from ((entry, line) for line in s.walk(body))


def all_choices(rules: CheckedRules) -> Iterator[tuple[Entry, s.Question]]:
    return ((entry, line.question) for entry, line in all_lines(rules) if isinstance(line, s.Choose))


def guest_rules(rules: CheckedRules) -> list[Visit]:
    held = [(host, each) for host, (conditions, _) in rules.conditions.items() for each in conditions]
    held += [(host, each) for host, question in all_choices(rules) for each in question.conditions]
    by_key = {entry.key: entry for entry in rules.entries}
    visits = [Visit(by_key[each.rule], host) for host, each in held if each.rule]
    return list(dict.fromkeys(visits + [Visit(each.entry, each.host) for each in rules.changed_lines]))


def offered_actions(rules: CheckedRules) -> list[Visit]:
    offers = ((name, host) for host, question in all_choices(rules) for name in question.allows)
    return list(dict.fromkeys(Visit(rules.actions[name].entry, host) for name, host in offers))


def causes_of(rules: CheckedRules, happening: Happening) -> set[Entry]:
    """The entries with a line that may set a phrase off. Placing a figure and emptying a box are not counted."""
    lines = _lines_during(rules, happening.during.entry) if happening.during else all_lines(rules)
    return {entry for entry, line in lines if may_cause(line, happening)}


def _lines_during(rules: CheckedRules, rule: Entry) -> Iterator[tuple[Entry, s.Statement]]:
    """The lines of a rule and its triggers, and of all that those may set off."""
    return (each for routine in _running_during(rules, rule) for each in _lines_of(routine))


def is_set_off(rules: CheckedRules, happening: Happening) -> bool:
    """As `causes_of`, but emptying a box counts."""
    running = _running_during(rules, happening.during.entry) if happening.during else rules.all_routines
    return bool(causes_of(rules, happening)) or any(_empties(each, happening) for each in running)


def _empties(routine: Routine, happening: Happening | None) -> bool:
    return routine.signature.kind == "box" and happening is not None and happening.verb == "removed"


def _running_during(rules: CheckedRules, rule: Entry) -> list[Routine]:
    reached = [each for each in rules.all_routines if each.entry is rule]
    for routine in reached:
        called = [each for _, line in _lines_of(routine) for each in _set_off_by(rules, line)]
        called += [each for name, each in rules.routines.items() if name.startswith(f"{routine.entry.id}.")]
        called += [each for each in rules.routines.values() if _empties(routine, each.happening)]
        reached += [each for each in dict.fromkeys(called) if each not in reached]
    return reached


def _set_off_by(rules: CheckedRules, line: s.Statement) -> Iterator[Routine]:
    if isinstance(line, s.RunRoutine | s.AnnounceTo):
        yield rules.routines[line.name]
    if isinstance(line, s.Choose):
        yield from (rules.actions[name] for name in line.question.allows)
    for each in rules.routines.values():
        if may_cause(line, each.happening) if each.happening else each.entry.id == ENTERED and s.may_enter_region(line):
            yield each


def may_cause(line: s.Statement, happening: Happening) -> bool:
    subject, verb = happening.subject, happening.verb
    match line, happening.family:
        case s.Transfer() as transfer, "resource":
            is_heard = verb == _RESOURCE_VERBS[transfer.verb] or (verb == "gained" and transfer.payee.type == t.PLAYER)
            is_its_own = subject is not None and transfer.resource.id == subject.id
            return is_heard and is_its_own and _may_be_for(transfer.subject, happening.cause)
        case s.AddFigures(kind=kind), "figure":
            return verb == "gained" and _may_be(kind, subject)
        case s.ReplaceFigures(kind=kind), "figure":
            return verb in ("lost", "removed") or (verb == "gained" and _may_be(kind, subject))
        case s.RemoveFigures(), "figure":
            return verb in ("lost", "removed")
        case s.MoveFigures(), "figure":
            return verb == "moved"
        case (s.MoveTiles() | s.DrawTiles()) as move, "tile":
            return _may_move(move, happening)
    return False


def _may_move(line: s.MoveTiles | s.DrawTiles, happening: Happening) -> bool:
    source, destination, kind = line.source.store, line.destination.store, happening.tile_kind
    ends = ((happening.source, source), (happening.destination, destination))
    if kind is None or source.type.item != kind.tile_type or any(pile and pile.id != end.id for pile, end in ends):
        return False
    return {
        "gained": destination.of == t.PLAYER,
        "lost": source.of == t.PLAYER,
        "drawn": isinstance(line, s.DrawTiles),
        "moved": True,
    }.get(happening.verb, False)


def _may_be_for(named: Term, cause: Entry | t.Type | None) -> bool:
    if cause is None or named.type is t.NOTHING:
        return cause is None
    if isinstance(cause, Entry):
        return cause.type.fits(named.type) and _may_be(named, cause)
    return named.type.fits(cause) or cause.fits(named.type)


def _may_be(kind: Term, figure: Entry | None) -> bool:
    return figure is None or not isinstance(kind, Constant) or kind.value is figure
