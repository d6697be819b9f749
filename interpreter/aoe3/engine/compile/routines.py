"""Lowers boxes, phases, tables, procedures, events and actions, each with its triggers and hooks."""

from aoe3.engine.compile.context import CompileContext
from aoe3.engine.compile.effects import Effects
from aoe3.engine.compile.listener_order import Found, Gather
from aoe3.engine.runtime import mutations
from aoe3.engine.runtime.cells import DEPTH, RUNNING, Cells, Frame, Instruction
from aoe3.engine.runtime.held_figures import follow, gone
from aoe3.engine.runtime.things import Site, Thing
from aoe3.ruleset.checked_rules import Listener, Routine


class Routines:
    def __init__(self, context: CompileContext) -> None:
        self._context = context
        self._machine = context.machine
        self.entries = context.entries
        self._lowered: dict[tuple[Routine, str], list[tuple[Listener, int]]] = {}
        for routine, entry in self.entries.items():
            first = self._lower(routine)
            self._machine.emit(self._machine.code[first], self._machine.sites[first], entry)
        for routine, entry in context.watchers.replacements.items():
            done = self._note_end()
            first = self._noted(routine, self._instead(routine, done, done))
            self._machine.emit(self._machine.code[first], at=entry)
        for routine, entry in context.tile_entries.items():
            self._machine.emit(self._for_one_tile(routine), at=entry)

    def _lower(self, routine: Routine) -> int:
        if routine.entry in self._context.watchers.asked_about:
            return self._noted(routine, self._with_triggers(routine, self._note_end()))
        return self._with_triggers(routine, self._machine.leave)

    def _noted(self, routine: Routine, then: int) -> int:
        """Notes that the rule is running: for phrases with `during`, and so that no trigger replaces its own loss."""
        count = len(routine.signature.parameters)

        def begin(c: Cells, v: Frame) -> int:
            c[RUNNING] = ((routine.entry, v[:count]), *c[RUNNING])
            return then

        return self._machine.emit(begin)

    def _note_end(self) -> int:
        def end(c: Cells, v: Frame) -> int:
            c[RUNNING] = c[RUNNING][1:]
            return self._machine.leave

        return self._machine.emit(end)

    def _with_triggers(self, routine: Routine, done: int) -> int:
        hooks, kind = self._context.hooks, routine.signature.kind
        if kind == "event":
            then = done if routine.is_implied else hooks.moment("event", routine, done)
            return self._tally(routine, self._triggers(routine, "on", then))
        if kind == "action":
            after = self._triggers(routine, "after", done)
            body = Effects(self._context, routine.entry, after).block(routine.body, after)
            return self._triggers(routine, "before", self._instead(routine, body, after))
        if kind == "box" and not routine.entry.node.flag("keeps_figures"):
            done = self._clear(routine, done)
        after = self._triggers(routine, "after", hooks.moment("after", routine, done))
        body = Effects(self._context, routine.entry, after).block(routine.body, after)
        instead = hooks.moment("instead", routine, self._instead(routine, body, after), handled=after)
        return self._tally(routine, self._triggers(routine, "before", hooks.moment("before", routine, instead)))

    def _lower_triggers(self, routine: Routine, timing: str, then: int) -> Gather[int]:
        triggers = sorted(routine.listeners[timing], key=lambda each: each.is_last)
        lowered = [(each, Effects(self._context, each.entry, then).block(each.body, then)) for each in triggers]
        self._lowered[routine, timing] = lowered
        return self._context.values.order.gatherer(routine, lowered)

    def _triggers(self, routine: Routine, timing: str, then: int) -> int:
        if timing not in routine.listeners:
            return then
        again, owner = self._machine.reserve(), len(routine.signature.parameters)
        gather, waiting, this = self._lower_triggers(routine, timing, again), owner + 1, owner + 2
        if routine in self._context.openers:
            self._context.openers[routine].append(gather)

        def begin(c: Cells, v: Frame) -> int:
            triggers = v[waiting] = gather(c, v)
            return advance(c, v) if triggers else then

        def advance(c: Cells, v: Frame) -> int:
            triggers: Found[int] = v[waiting]
            if not triggers:
                return then
            trigger, v[owner], v[this] = triggers[0]
            v[waiting] = triggers[1:]
            return trigger

        self._machine.emit(advance, at=again)
        self._machine.origins[begin] = routine, timing
        return self._machine.emit(begin)

    def _for_one_tile(self, routine: Routine) -> Instruction:
        """Runs the triggers of the tile that the frame has as `this`, wherever it lies, unless it is switched off."""
        triggers: dict[Thing, list[int]] = {}
        for timing in ("on", "before", "after"):
            for trigger, first in self._lowered.get((routine, timing), ()):
                triggers.setdefault(self._context.components.things[trigger.entry], []).append(first)
        slot, leave, is_on = len(routine.signature.parameters), self._machine.leave, self._context.values.order.is_on

        def begin(c: Cells, v: Frame) -> int:
            owner, tile = v[slot], v[slot + 2]
            if tile not in triggers or not is_on(c, owner, tile):
                return leave
            # Each trigger goes on to the next one waiting. The last of those leaves, so nothing else runs.
            first, *rest = [*triggers[tile], leave]
            v[slot + 1] = [(each, owner, tile) for each in rest]
            return first

        return begin

    def _instead(self, routine: Routine, body: int, after: int) -> int:
        """Of the `instead of` triggers that apply, the last one runs."""
        if "instead" not in routine.listeners:
            return body
        gather, owner = self._lower_triggers(routine, "instead", after), len(routine.signature.parameters)

        def replace(c: Cells, v: Frame) -> int:
            trigger, v[owner], v[owner + 2] = [(body, None, None), *gather(c, v)][-1]
            return trigger

        self._machine.origins[replace] = routine, "instead"
        return self._machine.emit(replace)

    def _clear(self, box: Routine, then: int) -> int:
        site = Site(box.entry, box.entry.location)

        def clear(c: Cells, v: Frame) -> int:
            figures = mutations.empty_box(c, site, v[0])
            if v[DEPTH] > 1:
                follow(c, v, figures, gone(figures))
            return then

        watchers = self._context.watchers
        return self._machine.emit(
            watchers.announcing(clear, site) if watchers.hear("figure", "removed") else clear, site
        )

    def _tally(self, routine: Routine, then: int) -> int:
        slot = self._context.components.tallies.get(routine.entry.id)
        if slot is None:
            return then

        def tally(c: Cells, v: Frame) -> int:
            c[slot] += 1
            return then

        return self._machine.emit(tally)
