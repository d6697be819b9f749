"""What some lines of the rules could lead to, had they run. It links a skipped line to the VP that it withheld."""

from collections.abc import Iterator
from functools import cached_property

from aoe3.language import statements as s
from aoe3.language import types as t
from aoe3.language.terms import Constant, Store, Stored, ValueCall
from aoe3.ruleset.checked_rules import CheckedRules, Routine
from aoe3.ruleset.entries import Entry


class Reach:
    def __init__(self, checked: CheckedRules) -> None:
        self._checked = checked
        self._entries = {store: entry for entry, store in checked.stores.items()}
        self._lines: dict[s.Statements, list[s.Statement]] = {}

    def lines(self, block: s.Statements) -> list[s.Statement]:
        """The block's lines, and those of the rules that it calls, with the triggers that apply to everybody."""
        if block not in self._lines:
            found, called = list(s.walk(block)), set()
            for line in found:
                if isinstance(line, s.RunRoutine) and line.name not in called:
                    called.add(line.name)
                    routine = self._checked.routines[line.name]
                    found += s.walk(routine.body)
                    found += (
                        x for each in routine.all_listeners if each.applies == "always" for x in s.walk(each.body)
                    )
            self._lines[block] = found
        return self._lines[block]

    def routines(self, block: s.Statements) -> set[Routine]:
        """The rules that it runs, and the values that it asks for."""
        lines = self.lines(block)
        terms = (term for line in lines for outer in line.terms() for term in outer.walk())
        values = {self._checked.values[term.name] for term in terms if isinstance(term, ValueCall)}
        return values | {self._checked.routines[line.name] for line in lines if isinstance(line, s.RunRoutine)}

    def changed(self, block: s.Statements) -> set[Entry]:
        """The resources, markers, piles and figures that it changes, and what a changed marker is paid out in."""
        stores = {store for line in self.lines(block) for store in _written(line)}
        stores |= {paid for marker, paid in self._paid_out if marker in stores}
        figures = {each for line in self.lines(block) if isinstance(line, s.OnFigures) for each in self._named(line)}
        return figures | {self._entries[store] for store in stores if store in self._entries}

    def _named(self, line: s.Statement) -> Iterator[Entry]:
        """The kinds and places in a line about figures. A variable for a kind can be any."""
        for term in (term for outer in line.terms() for term in outer.walk()):
            if isinstance(term, Constant) and isinstance(term.value, Entry) and term.type != t.PLAYER:
                yield term.value
            elif term.type == t.KIND:
                yield from self._checked.sections["figures"]

    @cached_property
    def _paid_out(self) -> list[tuple[Store, Store]]:
        routines = self._checked.all_routines
        effects = [body for each in routines for body in (each.body, *(other.body for other in each.all_listeners))]
        return [
            (term.store, line.resource)
            for effect in effects
            for line in s.walk(effect)
            if isinstance(line, s.Transfer)
            for term in line.amount.walk()
            if isinstance(term, Stored) and term.store.kind == "marker"
        ]


def _written(line: s.Statement) -> Iterator[Store]:
    match line:
        case s.Transfer(resource=store) | s.Assign(target=Stored(store=store)):
            yield store
        case s.MoveTiles() | s.DrawTiles():
            yield from (line.source.store, line.destination.store)
