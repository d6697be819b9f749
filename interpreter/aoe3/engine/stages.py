"""Lowers the order of play: the opening stages once, then the round's stages until a rule ends the game."""

from typing import TYPE_CHECKING

from aoe3.engine import journal
from aoe3.engine.cells import ENDING, JOURNAL, KEEP_STAGES, OVER, STAGE, STOP_AFTER, Cells, Frame
from aoe3.engine.machine import HALT
from aoe3.engine.things import Site, Thing
from aoe3.language.checked import constant

if TYPE_CHECKING:
    from aoe3.engine.program import Program


class Stages:
    """`first` starts a game. `entries` starts play at a stage, whatever its `only_if` says."""

    def __init__(self, program: "Program") -> None:
        self._program, things = program, program.components.things
        self.start = [things[entry] for entry in program.checked.start]
        self.round = [things[entry] for entry in program.checked.round]
        self.entries: dict[Thing, int] = {}
        machine, sequence = program.machine, program.checked.layers.root.mapping("sequence")
        self.site = Site(None, sequence.keys["round"])
        then = again = machine.reserve()
        for stage in reversed(self.round):
            then = self._lower(stage, then)
        top = then
        machine.emit(lambda c, v: top, self.site, again)
        for stage in reversed(self.start):
            then = self._lower(stage, then)
        self.first = then

    def _lower(self, stage: Thing, then: int) -> int:
        program, machine, round_slot = self._program, self._program.machine, self._program.components.round

        def leave(c: Cells, v: Frame) -> int:
            c[OVER] = c[ENDING]
            return HALT if c[OVER] or c[STOP_AFTER] is stage else then

        args = [constant(stage.entry, stage.type)] if stage.entry.section == "boxes" else []
        call = program.routines.call(stage.id, args, machine.emit(leave))

        def enter(c: Cells, v: Frame) -> int:
            c[STAGE] = stage
            c[JOURNAL] = (c[JOURNAL], journal.STAGE, stage, c[round_slot], c[:] if c[KEEP_STAGES] else None)
            return call(c, v)

        entry = self.entries[stage] = machine.emit(enter)
        only_if = program.field(stage.entry, "only_if")
        if only_if is None:
            return entry
        return machine.emit(lambda c, v: entry if only_if(c) else HALT if c[STOP_AFTER] is stage else then)
