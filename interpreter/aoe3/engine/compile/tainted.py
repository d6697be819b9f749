"""Finds the variables that may hold something hidden, following it through calls, so that the log never says it."""

from collections import defaultdict
from collections.abc import Iterable

from aoe3.engine.compile.secrecy import Secrecy
from aoe3.language import statements as s
from aoe3.language.terms import Local, Term
from aoe3.ruleset.checked_rules import CheckedRules, Routine


class TaintedVariables:
    """It errs towards too many: a slot that may hold a secret anywhere in an effect counts so in all of it."""

    def __init__(self, checked: CheckedRules, secrecy: Secrecy) -> None:
        self._checked = checked
        self._secrecy = secrecy
        self._arguments: dict[Routine, set[int]] = defaultdict(set)
        self._slots: dict[s.Statement, set[int]] = {}
        effects: list[tuple[Routine, s.Statements, set[int]]] = []
        for routine in checked.all_routines:
            self._arguments[routine] |= self._given_by_the_engine(routine)
            bodies = [routine.body, *(each.body for each in routine.all_listeners)]
            effects += [(routine, body, set()) for body in bodies]
        found = None
        while found != (found := sum(map(len, (*self._arguments.values(), *(slots for _, _, slots in effects))))):
            for routine, body, slots in effects:
                slots |= self._arguments[routine] | self._borrowed(routine)
                self._follow(body, slots, False)

    def at(self, line: s.Statement) -> set[int]:
        return self._slots[line]

    def _given_by_the_engine(self, routine: Routine) -> set[int]:
        """What a free action is done with, and the tile whose move a trigger hears."""
        if routine.signature.kind == "action":
            return {1} if routine.entry.id in self._secrecy.private_actions else set()
        hidden = {store.type.item for store in self._secrecy.stores if store.kind == "pile"}
        types = enumerate(type_ for _, type_ in routine.signature.parameters)
        return {slot for slot, type_ in types if routine.is_implied and type_ in hidden}

    def _borrowed(self, routine: Routine) -> set[int]:
        """The secrets that a phrase takes over from the rule that it is heard during."""
        happening = routine.happening
        if happening is None or happening.during is None:
            return set()
        secret = next(slots for each, slots in self._arguments.items() if each.entry is happening.during.entry)
        borrowed = enumerate(happening.borrowed(is_value=False), len(happening.own_parameters(is_value=False)))
        return {slot for slot, index in borrowed if index in secret}

    def _follow(self, block: s.Statements, slots: set[int], is_under_secret: bool) -> None:
        for line in block:
            self._slots[line] = slots
            is_secret = self._reads_secret(line.terms(), slots)
            match line:
                case s.Assign(target=Local(slot=slot)) if is_secret or is_under_secret:
                    slots.add(slot)
                case s.For() if is_secret:
                    slots.add(line.slot)
                case s.Choose(question=question):
                    tests = [condition.test for condition in question.conditions]
                    is_secret = is_secret or question.secret or self._reads_secret(tests, slots)
                    slots |= {question.slot + 1} if is_secret else set()
                case s.RunRoutine() | s.AnnounceTo() if line.name in self._checked.routines:
                    secret = (slot for slot, arg in enumerate(line.args) if self._reads_secret([arg], slots))
                    self._arguments[self._checked.routines[line.name]].update(secret)
            if isinstance(line, s.If | s.While | s.For | s.Choose):
                self._follow(line.body, slots, is_under_secret or is_secret)
            if isinstance(line, s.If | s.Choose):
                self._follow(line.otherwise, slots, is_under_secret or is_secret)

    def _reads_secret(self, terms: Iterable[Term], slots: set[int]) -> bool:
        return any(self._secrecy.sources(term) or not slots.isdisjoint(variables_in(term)) for term in terms)


def variables_in(term: Term) -> set[int]:
    """The slots that a formula reads from its rule. The items of its own loops are not among them."""
    parts = list(term.walk())
    own = {part.slot for part in parts if hasattr(part, "slot") and not isinstance(part, Local)}
    return {part.slot for part in parts if isinstance(part, Local)} - own
