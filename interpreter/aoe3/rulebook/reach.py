"""What a rule leads to: the procedures that it calls, and their events, values and choices."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from aoe3.language import types as t
from aoe3.language.checked import Question, Step, Term
from aoe3.ruleset.checked_rules import ENTERED, CheckedRules, Listener, Routine
from aoe3.ruleset.entries import Entry


@dataclass
class Reach:
    """All in the order of first mention. A choice is the entry that asks it, and the step that does."""

    routines: list[Routine] = field(default_factory=list)
    choices: list[tuple[Entry, Step]] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)


def all_routines(rules: CheckedRules) -> list[Routine]:
    return [*rules.routines.values(), *rules.values.values(), *rules.actions.values()]


def listeners_of(routine: Routine) -> Iterator[tuple[str, Listener]]:
    for timing, listeners in routine.listeners.items():
        for listener in listeners:
            yield timing, listener


def reach(rules: CheckedRules, entry: Entry, follow: bool = True) -> Reach:
    """Starts from all the code of an entry and its parts. Other rules' triggers are not followed."""
    walk, own = _Walk(rules, follow), (entry, *entry.parts)
    for routine in all_routines(rules):
        if routine.entry is entry:
            walk.enter(routine)
        for _, listener in listeners_of(routine):
            if listener.entry in own:
                walk.steps(listener.entry, listener.steps)
                walk.terms([listener.term] if listener.term else [])
    walk.terms(formula.term for (holder, _), formula in rules.formulas.items() if holder in own)
    walk.terms(each.test for holder in own for each in rules.admissions.get(holder, ([], 0))[0])
    return walk.found


def _may_be_region(place: Term) -> bool:
    return t.REGION.fits(place.type) and place.op != "hand"


class _Walk:
    def __init__(self, rules: CheckedRules, follow: bool) -> None:
        self.rules, self.follow, self.found = rules, follow, Reach()

    def enter(self, routine: Routine) -> None:
        self.found.routines.append(routine)
        self.steps(routine.entry, routine.steps)
        self.terms([routine.formula.term] if routine.formula else [])

    def steps(self, entry: Entry, steps: Iterable[Step]) -> None:
        for step in (each for outer in steps for each in outer.walk()):
            self.terms(step.args)
            if step.op == "call":
                self._meet(self.rules.routines[step.detail])
            elif isinstance(step.detail, Question):
                self.found.choices.append((entry, step))
                self.terms(condition.test for condition in step.detail.conditions)
            elif step.op in ("add", "move_figures") and _may_be_region(step.args[-1]):
                self._meet(self.rules.routines[ENTERED])

    def terms(self, terms: Iterable[Term]) -> None:
        for term in (each for outer in terms for each in outer.walk()):
            self.found.terms.append(term)
            if term.op == "value":
                self._meet(self.rules.values[term.detail])

    def _meet(self, routine: Routine) -> None:
        if routine in self.found.routines:
            return
        if self.follow:
            self.enter(routine)
        else:
            self.found.routines.append(routine)
