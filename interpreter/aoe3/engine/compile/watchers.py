"""Lets rules hear each change to the position, and alter its amount. A change that nothing listens to costs nothing.

A statement that may be heard runs as ever. Then the journal says what it did, and the events follow from that.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from aoe3.engine.compile.listener_order import WorkOut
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
from aoe3.ruleset.happenings import Family, Happening

# An event about a figure takes it after the player.
_FIGURE = 1


class _Call(NamedTuple):
    """One event to announce. `begins_figure` marks the first of those about one figure."""

    routine: Routine
    args: list[Any]
    begins_figure: bool = False


class _Watcher(NamedTuple):
    happening: Happening
    routine: Routine

    def fits(self, thing: Thing | None, source: Pile | None = None, destination: Pile | None = None) -> bool:
        """`thing` is a resource, a kind of figure or a tile. None is a tile that has not been drawn yet."""
        wanted = self.happening
        if thing and wanted.subject not in (None, thing.entry, thing.entry.tile_kind):
            return False
        if source is None or destination is None:
            return True
        if source.thing.entry.tile_kind is not wanted.tile_kind:
            return False
        return wanted.source in (None, source.thing.entry) and wanted.destination in (None, destination.thing.entry)

    def is_for(self, cause: Value) -> bool:
        """`cause` is what a line names after `for`, if anything."""
        wanted = self.happening.cause
        if wanted is None or not isinstance(cause, Thing):
            return wanted is None
        return cause.type.fits(wanted) if isinstance(wanted, Type) else cause.entry is wanted

    def player(self, source: Pile, destination: Pile) -> list[Thing | None]:
        """The first argument, if the phrase names a player's pile."""
        named = ((self.happening.destination, destination), (self.happening.source, source))
        return [pile.holder for entry, pile in named if entry and _player_of(pile)][:1]


class Watchers:
    def __init__(
        self,
        checked: CheckedRules,
        machine: Machine,
        entries: dict[Routine, int],
        work_out: WorkOut,
    ) -> None:
        self._entries = entries
        self._events = _by_verb(checked.routines)
        self._values = _by_verb(checked.values)
        self._work_out = {each.routine: work_out(each.routine) for found in self._values.values() for each in found}
        self._leave = machine.leave
        self._announce = machine.emit(self._announce_next)

    # Events

    def hear(self, family: Family, *verbs: str, subject: Entry | Type | None = None) -> bool:
        """Whether a trigger may hear such a change to this resource, or to tiles of this type."""
        return _any_fits(self._events, family, verbs, subject)

    def announcing(self, instruction: Instruction, site: Site, statement: s.Statement | None = None) -> Instruction:
        """An instruction that changes the position, followed by the events of all that it changed.

        The announcing frame holds the calls, the figure that they have come to, and the figures after it. As
        variables, these stay true when a trigger moves or removes them.
        """
        moved = statement.figures if isinstance(statement, s.MoveFigures) else None
        passed = {_FIGURE: moved.slot} if isinstance(moved, Local) and moved.type == t.FIGURE else {}

        def announcing(c: Cells, v: Frame) -> int:
            before = c[JOURNAL]
            following = instruction(c, v)
            calls = [call for entry in journal.entries(c[JOURNAL], before) for call in self._calls(entry, site.pays)]
            if not calls:
                return following
            figures = tuple(call.args[_FIGURE] for call in calls if call.begins_figure)
            c[FRAME] = new_frame([calls, None, figures], 3, v, return_point(following, site, passed))
            return ~self._announce

        return announcing

    def _announce_next(self, c: Cells, v: Frame) -> int:
        if not v[0]:
            return self._leave
        (routine, args, begins_figure), *v[0] = v[0]
        args, back = [*args], self._announce
        if begins_figure:
            v[_FIGURE], v[2] = v[2][0], v[2][1:]
        if routine.happening and routine.happening.family == "figure":
            args[_FIGURE], back = v[_FIGURE], return_point(back, v[RETURN_TO].site, {_FIGURE: _FIGURE})
        try:
            c[FRAME] = new_frame(args, routine.size, v, back)
        except Trouble as trouble:
            trouble.location = routine.all_listeners[0].location
            raise
        return ~self._entries[routine]

    def _calls(self, entry: tuple[Any, ...], is_payment: bool) -> Iterator[_Call]:
        match entry[1], entry[3:]:
            case journal.AMOUNT, (player, resource, by, cause, *_):
                verb = "gained" if by > 0 else "paid" if is_payment else "lost"
                yield from (_Call(each, [player, abs(by)]) for each in self._fitting("resource", verb, resource, cause))
            case journal.ADDED, (figures, *_):
                yield from (call for figure in figures for call in self._of_figure(["gained"], figure))
            case journal.REMOVED | journal.EMPTIED, (figures, *_):
                for figure in figures:
                    yield from self._of_figure(removal_verbs(figure.place), figure.gone)
            case journal.MOVED, (before, after, *_):
                for old, new in zip(before, after, strict=True):
                    yield from self._of_figure(["moved"], new, old.place.box)
            case journal.TILES | journal.DRAWN, (tiles, source, destination, *_):
                for tile in tiles:
                    yield from self._of_tile(tile, source, destination, entry[1] == journal.DRAWN)

    def _fitting(self, family: Family, verb: str, thing: Thing, cause: Value = None) -> Iterator[Routine]:
        watchers = self._events.get((family, verb), ())
        return (each.routine for each in watchers if each.fits(thing) and each.is_for(cause))

    def _of_figure(self, verbs: Iterable[str], figure: Figure, *origin: Place) -> Iterator[_Call]:
        args = [figure.owner, figure, figure.place.box, *origin]
        routines = (each for verb in verbs for each in self._fitting("figure", verb, figure.kind))
        return (_Call(routine, args, index == 0) for index, routine in enumerate(routines))

    def _of_tile(self, tile: Thing, source: Pile, destination: Pile, is_drawn: bool) -> Iterator[_Call]:
        giver, taker = _player_of(source), _player_of(destination)
        verbs = {"drawn": is_drawn, "moved": True, "lost": giver and giver != taker, "gained": taker and taker != giver}
        for verb in (verb for verb, happens in verbs.items() if happens):
            for each in self._events.get(("tile", verb), ()):
                if each.fits(tile, source, destination):
                    player = {"lost": [giver], "gained": [taker]}.get(verb) or each.player(source, destination)
                    yield _Call(each.routine, [*player, tile])

    # Amounts

    def alter(self, family: Family, *verbs: str, subject: Entry | Type | None = None) -> bool:
        """Whether a rule may change the amount of such a change."""
        return _any_fits(self._values, family, verbs, subject)

    def values_for(self, family: Family, verb: str, thing: Thing, cause: Value = None) -> list[Routine]:
        """The phrases whose changes apply to an amount, in their order."""
        watchers = self._values.get((family, verb), ())
        return [each.routine for each in watchers if each.fits(thing) and each.is_for(cause)]

    def amount(
        self, c: Cells, family: Family, verb: str, thing: Thing, amount: int, *args: Any, cause: Value = None
    ) -> int:
        """The amount after all changes to it. Nothing stays nothing, and no change takes it below that."""
        for value in self.values_for(family, verb, thing, cause):
            if amount > 0:
                amount = max(0, self._work_out[value](c, *args, amount))
        return amount

    def tiles_drawn(self, c: Cells, amount: int, source: Pile, destination: Pile) -> int:
        for each in self._values.get(("tile", "drawn"), ()):
            if amount > 0 and each.fits(None, source, destination):
                amount = max(0, self._work_out[each.routine](c, *each.player(source, destination), amount))
        return amount


def removal_verbs(place: Place) -> tuple[str, ...]:
    """A figure that leaves a box has done its work, and is not lost."""
    return ("removed",) if place.box.type is t.BOX else ("removed", "lost")


def _by_verb(routines: dict[str, Routine]) -> dict[tuple[Family, str], list[_Watcher]]:
    watchers = [_Watcher(routine.happening, routine) for routine in routines.values() if routine.happening]
    found: dict[tuple[Family, str], list[_Watcher]] = {}
    for each in sorted(watchers, key=lambda each: (each.happening.detail, each.happening.id)):
        found.setdefault((each.happening.family, each.happening.verb), []).append(each)
    return found


def _any_fits(
    watchers: dict[tuple[Family, str], list[_Watcher]],
    family: Family,
    verbs: tuple[str, ...],
    subject: Entry | Type | None,
) -> bool:
    happenings = (each.happening for verb in verbs for each in watchers.get((family, verb), ()))
    return any(subject in (None, each.subject, each.tile_kind and each.tile_kind.tile_type) for each in happenings)


def _player_of(pile: Pile) -> Thing | None:
    return pile.holder if pile.holder and pile.holder.type is t.PLAYER else None
