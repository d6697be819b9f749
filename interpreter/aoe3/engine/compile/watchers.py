"""Lets rules hear each change to the position, and alter its amount. A change that nothing listens to costs nothing.

A statement that may be heard runs as ever. Then the journal says what it did, and the events follow from that.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from aoe3.engine.compile.listener_order import WorkOut
from aoe3.engine.compile.losses import removal_verbs
from aoe3.engine.compile.phrase_matching import any_fits, by_verb, fitting, player_of, with_borrowed
from aoe3.engine.runtime import journal
from aoe3.engine.runtime.cells import FRAME, JOURNAL, RETURN_TO, Cells, Frame, Instruction, Trouble
from aoe3.engine.runtime.machine import Machine, new_frame, return_point
from aoe3.engine.runtime.places import Figure, Place
from aoe3.engine.runtime.things import Pile, Site, Thing, Value
from aoe3.language import statements as s
from aoe3.language import types as t
from aoe3.language.terms import Local
from aoe3.language.types import Type
from aoe3.ruleset.checked_rules import CheckedRules, Routine
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.happenings import FIGURE_SLOT, Family


class _Call(NamedTuple):
    """One event to announce. `begins_figure` marks the first of those about one figure."""

    routine: Routine
    args: list[Any]
    begins_figure: bool = False


class Watchers:
    """`asked_about` are the rules that follow a `during`."""

    def __init__(
        self,
        checked: CheckedRules,
        machine: Machine,
        entries: dict[Routine, int],
        work_out: WorkOut,
    ) -> None:
        self._entries = entries
        self._events = by_verb(checked.routines, "on")
        self._values = by_verb(checked.values, "change")
        phrases = (each.happening for each in (*checked.routines.values(), *checked.values.values()))
        self.asked_about = {each.during.entry for each in phrases if each and each.during}
        self._work_out = {each.routine: work_out(each.routine) for found in self._values.values() for each in found}
        self._leave = machine.leave
        self._announce = machine.emit(self._announce_next)

    # Events

    def hear(self, family: Family, *verbs: str, subject: Entry | Type | None = None) -> bool:
        """Whether a trigger may hear such a change to this resource, or to tiles of this type."""
        return any_fits(self._events, family, verbs, subject)

    def announcing(self, instruction: Instruction, site: Site, statement: s.Statement | None = None) -> Instruction:
        """An instruction that changes the position, followed by the events of all that it changed.

        The announcing frame holds the calls, the figure that they have come to, and the figures after it. As
        variables, these stay true when a trigger moves or removes them.
        """
        moved = statement.figures if isinstance(statement, s.MoveFigures) else None
        passed = {FIGURE_SLOT: moved.slot} if isinstance(moved, Local) and moved.type == t.FIGURE else {}

        def announcing(c: Cells, v: Frame) -> int:
            before = c[JOURNAL]
            following = instruction(c, v)
            calls = [call for entry in journal.entries(c[JOURNAL], before) for call in self._calls(c, entry, site.pays)]
            if not calls:
                return following
            figures = tuple(call.args[FIGURE_SLOT] for call in calls if call.begins_figure)
            c[FRAME] = new_frame([calls, None, figures], 3, v, return_point(following, site, passed))
            return ~self._announce

        return announcing

    def _announce_next(self, c: Cells, v: Frame) -> int:
        if not v[0]:
            return self._leave
        (routine, args, begins_figure), *v[0] = v[0]
        args, back = with_borrowed(c, routine, args), self._announce
        if begins_figure:
            v[FIGURE_SLOT], v[2] = v[2][0], v[2][1:]
        if routine.happening and routine.happening.family == "figure":
            args[FIGURE_SLOT], back = v[FIGURE_SLOT], return_point(back, v[RETURN_TO].site, {FIGURE_SLOT: FIGURE_SLOT})
        try:
            c[FRAME] = new_frame(args, routine.size, v, back)
        except Trouble as trouble:
            trouble.location = routine.all_listeners[0].location
            raise
        return ~self._entries[routine]

    def _calls(self, c: Cells, entry: tuple[Any, ...], is_payment: bool) -> Iterator[_Call]:
        match entry[1], entry[3:]:
            case journal.AMOUNT, (player, resource, by, cause, *_):
                verb = "gained" if by > 0 else "paid" if is_payment else "lost"
                for each in fitting(c, self._events.get(("resource", verb), ()), resource, cause):
                    yield _Call(each, [player, abs(by)])
            case journal.ADDED, (figures, *_):
                yield from (call for figure in figures for call in self._of_figure(c, ["gained"], figure))
            case journal.REMOVED | journal.EMPTIED, (figures, *_):
                for figure in figures:
                    yield from self._of_figure(c, removal_verbs(figure.place), figure.gone)
            case journal.MOVED, (before, after, *_):
                for old, new in zip(before, after, strict=True):
                    yield from self._of_figure(c, ["moved"], new, old.place.box)
            case journal.TILES | journal.DRAWN, (tiles, source, destination, *_):
                for tile in tiles:
                    yield from self._of_tile(c, tile, source, destination, entry[1] == journal.DRAWN)

    def _of_figure(self, c: Cells, verbs: Iterable[str], figure: Figure, *origin: Place) -> Iterator[_Call]:
        args = [figure.owner, figure, figure.place.box, *origin]
        routines = (each for verb in verbs for each in fitting(c, self._events.get(("figure", verb), ()), figure.kind))
        return (_Call(routine, args, index == 0) for index, routine in enumerate(routines))

    def _of_tile(self, c: Cells, tile: Thing, source: Pile, destination: Pile, is_drawn: bool) -> Iterator[_Call]:
        giver, taker = player_of(source), player_of(destination)
        verbs = {"drawn": is_drawn, "moved": True, "lost": giver and giver != taker, "gained": taker and taker != giver}
        for verb in (verb for verb, happens in verbs.items() if happens):
            for each in self._events.get(("tile", verb), ()):
                if each.fits(tile, source, destination) and each.is_listening(c):
                    player = {"lost": [giver], "gained": [taker]}.get(verb) or each.player(source, destination)
                    yield _Call(each.routine, [*player, tile])

    # Amounts

    def alter(self, family: Family, *verbs: str, subject: Entry | Type | None = None) -> bool:
        """Whether a rule may change the amount of such a change."""
        return any_fits(self._values, family, verbs, subject)

    def values_for(self, c: Cells, family: Family, verb: str, thing: Thing, cause: Value = None) -> list[Routine]:
        """The phrases whose changes apply to an amount, in their order."""
        return fitting(c, self._values.get((family, verb), ()), thing, cause)

    def amount(
        self, c: Cells, family: Family, verb: str, thing: Thing, amount: int, *args: Any, cause: Value = None
    ) -> int:
        """The amount after all changes to it. Nothing stays nothing, and no change takes it below that."""
        for value in self.values_for(c, family, verb, thing, cause):
            if amount > 0:
                amount = self._changed(c, value, [*args, amount])
        return amount

    def tiles_drawn(self, c: Cells, amount: int, source: Pile, destination: Pile) -> int:
        for each in self._values.get(("tile", "drawn"), ()):
            if amount > 0 and each.fits(None, source, destination) and each.is_listening(c):
                amount = self._changed(c, each.routine, [*each.player(source, destination), amount])
        return amount

    def _changed(self, c: Cells, value: Routine, args: list[Any]) -> int:
        return max(0, int(self._work_out[value](c, *with_borrowed(c, value, args))))
