"""Lowers boxes, phases, tables, procedures, events and actions, each with its triggers and hooks."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from aoe3.engine import changes
from aoe3.engine.cells import FRAME, Cells, Compute, Frame, Instruction
from aoe3.engine.effects import Effects
from aoe3.engine.listeners import gatherer
from aoe3.engine.machine import new_frame
from aoe3.engine.things import Site
from aoe3.language.checked import Term
from aoe3.ruleset.checked_rules import Routine

if TYPE_CHECKING:
    from aoe3.engine.program import Program


class Routines:
    def __init__(self, program: "Program") -> None:
        self._program, self._machine = program, program.machine
        self._checked = program.checked.routines
        every = (*self._checked.values(), *program.checked.actions.values())
        self.entries = {routine: self._machine.reserve() for routine in every}

    def lower_all(self) -> None:
        for routine, entry in self.entries.items():
            first = self._lower(routine)
            self._machine.emit(self._machine.code[first], self._machine.sites[first], entry)

    def acts(self, name: str) -> bool:
        """False for an event that nothing listens to, which need not be announced."""
        routine = self._checked.get(name)
        if routine is None or routine.signature.kind != "event":
            return routine is not None
        return bool(routine.listeners or name in self._program.components.tallies or self._program.hooks.have("event"))

    def entrance(self, name: str) -> tuple[int, int]:
        """A routine's first instruction, and the size of its frame."""
        return self.entries[self._checked[name]], self._checked[name].size

    def call(self, name: str, args: Sequence[Term], then: int) -> Instruction:
        if not self.acts(name):
            return lambda c, v: then
        entry, size = self.entrance(name)
        frame = self._program.formulas.frame(args, size)

        def call(c: Cells, v: Frame) -> int:
            c[FRAME] = new_frame(frame(c, v), size, v, then)
            return ~entry

        return call

    def _lower(self, routine: Routine) -> int:
        hooks, kind, done = self._program.hooks, routine.signature.kind, self._machine.leave
        if kind == "event":
            return self._tally(routine, self._triggers(routine, "on", hooks.moment("event", routine, done)))
        if kind == "action":
            return Effects(self._program, routine.entry, done).block(routine.steps, done)
        if kind == "box" and not routine.entry.node.flag("keeps_figures"):
            done = self._clear(routine, done)
        after = self._triggers(routine, "after", hooks.moment("after", routine, done))
        body = Effects(self._program, routine.entry, after).block(routine.steps, after)
        instead = hooks.moment("instead", routine, self._instead(routine, body, after), handled=after)
        return self._tally(routine, self._triggers(routine, "before", hooks.moment("before", routine, instead)))

    def _lower_triggers(self, routine: Routine, timing: str, then: int) -> Compute:
        triggers = routine.listeners[timing]
        lowered = [(each, Effects(self._program, each.entry, then).block(each.steps, then)) for each in triggers]
        return gatherer(self._program.components, routine, lowered)

    def _triggers(self, routine: Routine, timing: str, then: int) -> int:
        if timing not in routine.listeners:
            return then
        again, owner = self._machine.reserve(), len(routine.signature.parameters)
        gather, waiting = self._lower_triggers(routine, timing, again), owner + 1

        def begin(c: Cells, v: Frame) -> int:
            triggers = v[waiting] = gather(c, v)
            return advance(c, v) if triggers else then

        def advance(c: Cells, v: Frame) -> int:
            triggers = v[waiting]
            if not triggers:
                return then
            trigger: int = triggers[0][0]
            v[owner], v[waiting] = triggers[0][1], triggers[1:]
            return trigger

        self._machine.emit(advance, at=again)
        return self._machine.emit(begin)

    def _instead(self, routine: Routine, body: int, after: int) -> int:
        """Of the `instead of` triggers that apply, the last one runs."""
        if "instead" not in routine.listeners:
            return body
        gather, owner = self._lower_triggers(routine, "instead", after), len(routine.signature.parameters)

        def replace(c: Cells, v: Frame) -> int:
            trigger: int
            trigger, v[owner] = [(body, None), *gather(c, v)][-1]
            return trigger

        return self._machine.emit(replace)

    def _clear(self, box: Routine, then: int) -> int:
        site = Site(box.entry, box.entry.location)

        def clear(c: Cells, v: Frame) -> int:
            changes.empty_box(c, site, v[0])
            return then

        return self._machine.emit(clear, site)

    def _tally(self, routine: Routine, then: int) -> int:
        slot = self._program.components.tallies.get(routine.entry.id)
        if slot is None:
            return then

        def tally(c: Cells, v: Frame) -> int:
            c[slot] += 1
            return then

        return self._machine.emit(tally)
