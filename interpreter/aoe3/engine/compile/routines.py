"""Lowers boxes, phases, tables, procedures, events and actions, each with its triggers and hooks."""

from collections.abc import Callable
from functools import cache, partial
from itertools import chain

from aoe3.engine.compile.context import CompileContext
from aoe3.engine.compile.effects import Effects
from aoe3.engine.compile.listener_order import Found, Gather
from aoe3.engine.compile.losses import Replacement
from aoe3.engine.runtime import mutations
from aoe3.engine.runtime.cells import DEPTH, FRAME, RETURN_TO, RUNNING, Cells, Frame, Instruction
from aoe3.engine.runtime.held_figures import follow, gone
from aoe3.engine.runtime.machine import new_frame, return_point
from aoe3.engine.runtime.things import Site, Thing
from aoe3.language import statements as s
from aoe3.language import types as t
from aoe3.language.statements import goes_on_as_usual
from aoe3.language.terms import Local
from aoe3.ruleset.checked_rules import Listener, Routine
from aoe3.ruleset.entries import Entry


class Routines:
    def __init__(self, context: CompileContext) -> None:
        self._context = context
        self._machine = context.machine
        self.entries = context.entries
        self._held = cache(partial(_slots_with_figures, has_replacements=bool(context.losses.replacements)))
        self._lowered: dict[tuple[Routine, str], list[tuple[Listener, int]]] = {}
        for routine, entry in self.entries.items():
            first = self._noted(routine, self._lower)
            self._machine.emit(self._machine.code[first], self._machine.sites[first], entry)
        for each in context.losses.replacements:
            self._machine.emit(self._in_place_of_a_loss(each), at=each.first)
        for routine, entry in context.tile_entries.items():
            self._machine.emit(self._machine.code[self._noted(routine, self._for_one_tile)], at=entry)

    def _noted(self, routine: Routine, lower: Callable[[Routine, int], int]) -> int:
        """A rule's first instruction. One that a phrase names after `during` notes while it runs."""
        leave, count = self._machine.leave, len(routine.signature.parameters)
        if routine.entry not in self._context.watchers.asked_about:
            return lower(routine, leave)

        def end(c: Cells, v: Frame) -> int:
            c[RUNNING] = c[RUNNING][1:]
            return leave

        first = lower(routine, self._machine.emit(end))

        def begin(c: Cells, v: Frame) -> int:
            c[RUNNING] = ((routine.entry, v[:count]), *c[RUNNING])
            return first

        return self._machine.emit(begin)

    def _lower(self, routine: Routine, done: int) -> int:
        hooks, kind = self._context.hooks, routine.signature.kind
        if kind == "event":
            then = done if routine.is_implied else hooks.moment("event", routine, done)
            return self._tally(routine, self._triggers(routine, "on", then))
        if kind == "action":
            after = self._triggers(routine, "after", done)
            return self._triggers(routine, "before", self._body_or_instead(routine, after))
        if kind == "box" and not routine.entry.node.flag("keeps_figures"):
            done = self._clear(routine, done)
        after = self._triggers(routine, "after", hooks.moment("after", routine, done))
        instead = hooks.moment("instead", routine, self._body_or_instead(routine, after), handled=after)
        return self._tally(routine, self._triggers(routine, "before", hooks.moment("before", routine, instead)))

    def _effects(
        self, routine: Routine, rule: Entry, done: int, as_usual: Callable[[Site, int], Instruction] | None = None
    ) -> Effects:
        return Effects(self._context, rule, done, as_usual=as_usual, held=self._held(routine))

    def _lower_triggers(
        self, routine: Routine, timing: str, then: int, as_usual: Callable[[Site, int], Instruction] | None = None
    ) -> Gather[int]:
        triggers = sorted(routine.listeners[timing], key=lambda each: each.is_last)
        lowered = [
            (each, self._effects(routine, each.entry, then, as_usual).block(each.body, then)) for each in triggers
        ]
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
            triggers = gather(c, v)
            if not triggers:
                v[waiting] = triggers
                return then
            (trigger, v[owner], v[this]), v[waiting] = triggers[0], triggers[1:]
            return trigger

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

    def _for_one_tile(self, routine: Routine, leave: int) -> int:
        """Runs the triggers of the tile that the frame has as `this`, wherever it lies, unless it is switched off."""
        triggers: dict[Thing, list[int]] = {}
        for timing in ("on", "before", "after"):
            for trigger, first in self._lowered.get((routine, timing), ()):
                triggers.setdefault(self._context.components.things[trigger.entry], []).append(first)
        slot, is_on = len(routine.signature.parameters), self._context.values.order.is_on

        def begin(c: Cells, v: Frame) -> int:
            owner, tile = v[slot], v[slot + 2]
            if tile not in triggers or not is_on(c, owner, tile):
                return leave
            # Each trigger goes on to the next one waiting. The last of those leaves, so nothing else runs.
            first, *rest = [*triggers[tile], leave]
            v[slot + 1] = [(each, owner, tile) for each in rest]
            return first

        return self._machine.emit(begin)

    def _body_or_instead(self, routine: Routine, after: int) -> int:
        """Of the `instead of` triggers that apply, the last one runs. Its `as usual` runs the one before it."""
        triggers, machine = routine.listeners.get("instead", ()), self._machine
        done = self._back_if_usual(after) if any(goes_on_as_usual(each.body) for each in triggers) else after
        body = self._effects(routine, routine.entry, done).block(routine.body, done)
        if not triggers:
            return body
        owner = len(routine.signature.parameters)
        waiting, this = owner + 1, owner + 2

        def take_last(c: Cells, v: Frame) -> int:
            first, v[owner], v[this] = v[waiting][-1]
            v[waiting] = v[waiting][:-1]
            return int(first)

        jump = ~machine.emit(take_last)

        def as_usual(site: Site, then: int) -> Instruction:
            back = return_point(then, site, {slot: slot for slot in range(owner)})
            back.is_usual = True

            def go_on(c: Cells, v: Frame) -> int:
                c[FRAME] = new_frame(v[:this], routine.size, v, back)
                return jump

            return go_on

        gather = self._lower_triggers(routine, "instead", done, as_usual)

        def replace(c: Cells, v: Frame) -> int:
            v[waiting] = [(body, None, None), *gather(c, v)]
            return take_last(c, v)

        machine.origins[replace] = routine, "instead"
        return machine.emit(replace)

    def _back_if_usual(self, after: int) -> int:
        """The triggers `after` a rule run only once, when the outermost `instead of` is done."""
        leave = self._machine.leave
        return self._machine.emit(lambda c, v: leave if getattr(v[RETURN_TO], "is_usual", False) else after)

    def _in_place_of_a_loss(self, replacement: Replacement) -> Instruction:
        leave, trigger = self._machine.leave, replacement.trigger
        first = Effects(self._context, trigger.entry, leave).block(trigger.body, leave)
        return lambda c, v: first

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


def _slots_with_figures(routine: Routine, has_replacements: bool) -> tuple[int, ...]:
    """Those of its frame that may hold one, in its own effect or in a trigger."""
    typed = [(slot, type_) for slot, (_, type_) in enumerate(routine.signature.parameters)]
    for line in s.walk(chain(routine.body, *(each.body for each in routine.all_listeners))):
        match line:
            case s.Assign(target=Local(slot=slot), value=value):
                typed.append((slot, value.type))
            case s.For():
                typed += [(line.slot, line.source.type), (line.slot + 1, line.source.type)]
            case s.Choose():
                typed.append((line.question.slot + 1, line.options.type if line.options else t.FIGURE))
            case s.AddFigures() | s.MoveFigures():
                typed.append((line.slot, t.FIGURES))
            case s.RemoveFigures() if has_replacements:
                typed += [(line.slot + each, t.FIGURES) for each in range(3)]
    return tuple(sorted({slot for slot, type_ in typed if type_ in (t.FIGURE, t.FIGURES, t.list_of(t.FIGURES))}))
