"""Lowers the order of play: the opening stages once, then the round's stages until a rule ends the game."""

from collections.abc import Callable

from aoe3.common.limits import ITEMS_BETWEEN_CHOICES
from aoe3.engine.compile.context import CompileContext
from aoe3.engine.runtime import journal
from aoe3.engine.runtime.cells import (
    ENDING,
    FRAME,
    JOURNAL,
    KEEP_STAGES,
    OVER,
    STAGE,
    STOP_AFTER,
    WORK,
    Cells,
    Frame,
    Instruction,
)
from aoe3.engine.runtime.machine import HALT, new_frame, outermost_frame
from aoe3.engine.runtime.things import Site, Thing

_ROUNDS_KEPT = 100


class Stages:
    """`first` starts a game. `entries` starts play at a stage, whatever its `only_if` says."""

    def __init__(self, context: CompileContext) -> None:
        self._context = context
        things = context.components.things
        self.start = [things[entry] for entry in context.checked.start]
        self.round = [things[entry] for entry in context.checked.round]
        self.entries: dict[Thing, int] = {}
        self._entering: dict[int, Callable[[Thing, Instruction], Instruction]] = {}
        machine, sequence = context.machine, context.checked.layers.root.mapping("sequence")
        site = Site(None, sequence.keys["round"])
        then = again = machine.reserve()
        for stage in reversed(self.round):
            then = self._lower(stage, then)
        top = then
        machine.emit(lambda c, v: top, site, again)
        for stage in reversed(self.start):
            then = self._lower(stage, then)
        self.first = then

    def _lower(self, stage: Thing, then: int) -> int:
        context, machine = self._context, self._context.machine
        round_slot = context.components.round

        def leave(c: Cells, v: Frame) -> int:
            c[OVER] = c[ENDING]
            return HALT if c[OVER] or c[STOP_AFTER] is stage else then

        routine = context.checked.routines[stage.id]
        arguments: list[object] = [stage] if stage.entry.section == "boxes" else []
        frame = new_frame(arguments, routine.size, outermost_frame(), machine.emit(leave))
        if following := self._entering.get(then):
            machine.short_cuts[leave] = following(stage, leave)
        jump = ~context.entries[routine]

        def entering(after: Thing | None = None, leave_it: Instruction | None = None) -> Instruction:
            """Given the stage that it comes `after`, it also tests whether play ends there. If so, `leave_it` halts."""

            def enter(c: Cells, v: Frame) -> int:
                if leave_it and (c[ENDING] or c[STOP_AFTER] is after):
                    return leave_it(c, v)
                c[STAGE] = stage
                c[JOURNAL] = (c[JOURNAL], journal.STAGE, stage, c[round_slot], c[:] if c[KEEP_STAGES] else None)
                c[FRAME] = frame.copy()
                return jump

            return enter

        entry = self.entries[stage] = machine.emit(entering())
        self._entering[entry] = entering
        formula = context.checked.formulas.get((stage.entry, "only_if"))
        if formula is None:
            return entry
        only_if = context.standalone(formula)
        if not context.probes and context.values.goes_by_the_round(formula.term):
            only_if = _kept_by_round(only_if, round_slot)

        def enter_or_skip(c: Cells, v: Frame) -> int:
            if only_if(c):
                return entry
            return HALT if c[STOP_AFTER] is stage else then

        machine.origins[enter_or_skip] = stage
        return machine.emit(enter_or_skip)


def _kept_by_round(test: Callable[[Cells], bool], round_slot: int) -> Callable[[Cells], bool]:
    """A kept result draws as much on the work budget as it did at first. Beyond that, `test` finds the fault."""
    results: dict[int, tuple[bool, int]] = {}

    def recall(c: Cells) -> bool:
        if (kept := results.get(c[round_slot])) and c[WORK] + kept[1] <= ITEMS_BETWEEN_CHOICES:
            c[WORK] += kept[1]
            return kept[0]
        before, result = c[WORK], test(c)
        if len(results) < _ROUNDS_KEPT:
            results[c[round_slot]] = result, c[WORK] - before
        return result

    return recall
