"""Lists the checked trees of all rules, for the audits that look at every effect or formula."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from aoe3.common.source import Location
from aoe3.language.statements import Assign, Choose, Condition, Statements, walk
from aoe3.language.terms import Local, Term
from aoe3.ruleset.checked_rules import CheckedRules, Routine


class Written(NamedTuple):
    """A whole formula. `lets` gives, by slot, the value of each variable in its effect that is set only once."""

    term: Term
    lets: dict[int, Term]


def effects(rules: CheckedRules) -> Iterator[Statements]:
    for routine in rules.all_routines:
        yield routine.body
        yield from (listener.body for listener in routine.all_listeners)


def formulas(rules: CheckedRules) -> Iterator[Written]:
    alone = [formula.term for formula in (*rules.formulas.values(), *rules.texts.values())]
    for value in rules.values.values():
        alone += [each.term for each in (value.formula, *value.all_listeners) if each and each.term]
    for conditions, _ in rules.conditions.values():
        alone += _terms_of(conditions)
    yield from (Written(term, {}) for term in alone)
    for effect in effects(rules):
        lines = list(walk(effect))
        given = [(ln.target.slot, ln.value) for ln in lines if isinstance(ln, Assign) and isinstance(ln.target, Local)]
        times = Counter(slot for slot, _ in given)
        lets = {slot: value for slot, value in given if times[slot] == 1}
        for line in lines:
            terms = line.terms()
            if isinstance(line, Choose):
                asked = line.question
                terms += [*asked.prompt.values(), *asked.missing.values(), *asked.features.values()]
                terms += _terms_of(asked.conditions)
            yield from (Written(term, lets) for term in terms)


def _terms_of(conditions: list[Condition]) -> list[Term]:
    return [term for condition in conditions for term in (condition.test, *condition.reason.values())]


def quote(term: Term) -> str:
    """A term as its author wrote it."""
    return " ".join(term.span.snippet.text[term.span.start : term.span.end].split()) if term.span else "…"


def location_of(term: Term) -> Location | None:
    return term.span.location if term.span else None


def reads(term: Term, slot: int) -> bool:
    return any(isinstance(part, Local) and part.slot == slot for part in term.walk())


def slot_so_far(value: Routine) -> int:
    """Where a change finds `value`: after the arguments and `owner`."""
    return len(value.signature.parameters) + 1
