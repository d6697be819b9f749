"""What a rule leads to: the procedures that it calls, and their events, values and choices."""

from collections.abc import Iterable

from aoe3.language.statements import Choose, RunRoutine, Statement, Statements, may_enter_region, walk
from aoe3.language.terms import Term, ValueCall
from aoe3.ruleset.checked_rules import ENTERED, CheckedRules, Routine
from aoe3.ruleset.entries import Entry


class CallGraph:
    """Starts from all the code of an entry and its parts. Other rules' triggers are not followed.

    `routines`, `choices` and `lines` are in the order of first mention. A choice is the entry that asks it, and the
    statement that does. Without `follow`, the routines that the entry calls are listed, but not looked into.
    """

    def __init__(self, rules: CheckedRules, entry: Entry, follow: bool = True) -> None:
        self._rules = rules
        self._follow = follow
        self.routines: list[Routine] = []
        self.choices: list[tuple[Entry, Choose]] = []
        self.lines: list[Statement] = []
        own = (entry, *entry.parts)
        for routine in rules.all_routines:
            if routine.entry is entry:
                self.routines.append(routine)
                self._enter(routine)
            for listener in routine.all_listeners:
                if listener.entry in own:
                    self._statements(listener.entry, listener.body)
                    self._terms([listener.term] if listener.term else [])
        self._terms(formula.term for (holder, _), formula in rules.formulas.items() if holder in own)
        self._terms(each.test for holder in own for each in rules.conditions.get(holder, ([], 0))[0])

    def _enter(self, routine: Routine) -> None:
        self._statements(routine.entry, routine.body)
        self._terms([routine.formula.term] if routine.formula else [])

    def _statements(self, entry: Entry, block: Statements) -> None:
        for statement in walk(block):
            self.lines.append(statement)
            self._terms(statement.terms())
            if isinstance(statement, RunRoutine):
                self._meet(self._rules.routines[statement.name])
            elif isinstance(statement, Choose):
                self.choices.append((entry, statement))
                self._terms(condition.test for condition in statement.question.conditions)
            elif may_enter_region(statement):
                self._meet(self._rules.routines[ENTERED])

    def _terms(self, terms: Iterable[Term]) -> None:
        for term in (each for outer in terms for each in outer.walk()):
            if isinstance(term, ValueCall):
                self._meet(self._rules.values[term.name])

    def _meet(self, routine: Routine) -> None:
        if routine not in self.routines:
            self.routines.append(routine)
            if self._follow:
                self._enter(routine)
