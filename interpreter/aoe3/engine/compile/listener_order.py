"""Finds the triggers, changes and conditions that apply, in their fixed order.

First come those that always apply, then those of the things that the arguments name, then those of tiles that
act: first from the piles that are no player's, then players in turn order, each pile from its top.
Those that say `last` follow all the others, in the same order.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any, Generic, TypeVar

from aoe3.engine.runtime.cells import ACTING, TURN_ORDER, WEIGHING, Cells, Frame
from aoe3.engine.runtime.components import Components
from aoe3.engine.runtime.places import Place
from aoe3.engine.runtime.things import Thing
from aoe3.language import types as t
from aoe3.language.terms import Store
from aoe3.ruleset.checked_rules import CheckedRules, Listener, Routine
from aoe3.ruleset.entries import Entry

Lowered = TypeVar("Lowered")
# A lowered listener that applies, with its `owner` and, for a tile, the copy that is `this`.
Found = list[tuple[Lowered, Thing | None, Thing | None]]
Gather = Callable[[Cells, Frame], Found[Lowered]]
# Gives an implied value as a function of the cells and its arguments.
WorkOut = Callable[[Routine], Callable[..., Any]]


@dataclass
class _OfTiles(Generic[Lowered]):
    """What each tile contributes for the player concerned, and for any other. `once` is for nobody in particular."""

    own: dict[Thing, list[Lowered]] = field(default_factory=dict)
    others: dict[Thing, list[Lowered]] = field(default_factory=dict)
    once: list[Lowered] = field(default_factory=list)

    def add(self, tile: Thing, item: Lowered, for_anyone: bool, names_owner: bool = True) -> None:
        self.own.setdefault(tile, []).append(item)
        if for_anyone:
            self.others.setdefault(tile, []).append(item)
            if not names_owner:
                self.once.append(item)


def switches(checked: CheckedRules) -> Iterator[tuple[Routine, Entry]]:
    """Each value that says whether a tile acts, with that tile."""
    for value in checked.values.values():
        if value.happening and value.happening.subject and value.happening.verb == "acts":
            yield from ((value, tile) for tile in value.happening.subject.tiles or [value.happening.subject])


class ListenerOrder:
    def __init__(self, checked: CheckedRules, components: Components, work_out: WorkOut) -> None:
        self._checked = checked
        self._components = components
        self._switches: dict[Thing, list[Callable[..., Any]]] = {}
        # For some tiles, their piles as last seen and whether these lacked them all. A tile may listen at many moments.
        self._last_looks: dict[frozenset[Thing], list[tuple[object, bool]]] = {}
        for value, tile in switches(checked):
            self._switches.setdefault(components.things[tile], []).append(work_out(value))

    def gatherer(self, routine: Routine, lowered: Sequence[tuple[Listener, Lowered]]) -> Gather[Lowered]:
        usual = self._gatherer(routine, [each for each in lowered if not each[0].is_last])
        if not any(listener.is_last for listener, _ in lowered):
            return usual
        last = self._gatherer(routine, [each for each in lowered if each[0].is_last])
        return lambda c, v: usual(c, v) + last(c, v)

    def _gatherer(self, routine: Routine, lowered: Sequence[tuple[Listener, Lowered]]) -> Gather[Lowered]:
        types = [type_ for _, type_ in routine.signature.parameters]
        always: Found[Lowered] = [(item, None, None) for listener, item in lowered if listener.applies == "always"]
        named: dict[int, dict[Thing, list[Lowered]]] = {}
        tiles = _OfTiles[Lowered]()
        for listener, item in lowered:
            thing = self._components.things[listener.entry]
            if listener.applies == "named":
                # What happens on a box's named space happens in that box.
                for each in (thing, *(thing.named if isinstance(thing, Place) else ())):
                    named.setdefault(listener.parameter, {}).setdefault(each, []).append(item)
            elif listener.applies != "always":
                tiles.add(thing, item, listener.applies == "anyone", listener.names_owner)
        lookups = [(index, types[index] == t.FIGURE, named[index]) for index in sorted(named)]
        concerned, add_acting = routine.concerned, self._acting(tiles) if tiles.own else None
        by_figure = concerned is not None and types[concerned] == t.FIGURE

        def gather(c: Cells, v: Frame) -> Found[Lowered]:
            found = [*always]
            player: Any = None
            if concerned is not None:
                player = v[concerned].owner if by_figure else v[concerned]
            for index, is_figure, table in lookups:
                for item in table.get(v[index].kind if is_figure else v[index], ()):
                    found.append((item, player, v[index]))
            if add_acting:
                add_acting(c, player, found)
            return found

        if not lookups and not add_acting and not self._switches:
            return lambda c, v: always
        if not always and not add_acting and len(lookups) == 1 and by_figure and lookups[0][:2] == (concerned, True):
            return _by_kind(concerned or 0, lookups[0][2])
        if not any(self._components.things[listener.entry] in self._switches for listener, _ in lowered):
            if not always and not add_acting and len(lookups) == 1 and concerned is not None and not by_figure:
                return gather if lookups[0][1] else _by_thing(lookups[0][0], concerned, lookups[0][2])
            if not always and not lookups and not tiles.others and concerned is not None and not by_figure:
                return self._in_own_pile(tiles, concerned) or gather
            return self._if_in_play(tiles, gather) if tiles.others and not (always or lookups) else gather
        # With no player concerned, a rule asks about the tile itself, such as its price. That is never switched off.
        about_itself = [item for listener, item in lowered if listener.applies == "named" and concerned is None]
        return lambda c, v: [each for each in gather(c, v) if each[0] in about_itself or self.is_on(c, *each[1:])]

    def copies_acting(self, tile: Thing, for_anyone: bool) -> Callable[[Cells, Thing], Found[None]]:
        """The copies of a tile that act when this player is concerned."""
        tiles = _OfTiles[None]()
        tiles.add(tile, None, for_anyone)
        add_acting = self._acting(tiles)

        def copies(c: Cells, player: Thing) -> Found[None]:
            found: Found[None] = []
            add_acting(c, player, found)
            return [each for each in found if self.is_on(c, *each[1:])]

        return copies

    def is_on(self, c: Cells, owner: Thing | None, tile: Thing | None) -> bool:
        """False while a rule switches the tile off. While that is being worked out, the tile itself counts as on."""
        if tile is None or tile not in self._switches or tile in c[WEIGHING]:
            return True
        weighing, acting = c[WEIGHING], c[ACTING]
        c[WEIGHING], c[ACTING] = (*weighing, tile), None
        is_on = all(acts(c, owner or c[TURN_ORDER][0], tile) for acts in self._switches[tile])
        c[WEIGHING], c[ACTING] = weighing, acting
        return is_on

    def _acting_piles(self, tiles: Iterable[Thing]) -> list[Store]:
        entries = dict.fromkeys(pile for tile in tiles for pile in self._checked.acting_piles(tile.entry))
        return [self._checked.stores[pile] for pile in sorted(entries, key=lambda pile: (pile.layer, pile.id))]

    def _if_in_play(self, tiles: _OfTiles[Lowered], gather: Gather[Lowered]) -> Gather[Lowered]:
        """Mostly nobody has any of the tiles, and one look at all the piles is quicker than going round the table."""
        slots = [slot for store in self._acting_piles(tiles.own) for slot in self._components.slots(store)]
        if len(slots) < 2:
            return gather
        piles, lacks_all = itemgetter(*slots), frozenset(tiles.own).isdisjoint
        last_look = self._last_looks.setdefault(frozenset(tiles.own), [((), False)])

        def if_in_play(c: Cells, v: Frame) -> Found[Lowered]:
            now, (before, is_idle) = piles(c), last_look[0]
            if now != before:
                is_idle = lacks_all(sum(now, ()))
                last_look[0] = now, is_idle
            return [] if is_idle else gather(c, v)

        return if_in_play

    def _in_own_pile(self, tiles: _OfTiles[Lowered], concerned: int) -> Gather[Lowered] | None:
        """For the usual case, in which only the buildings of the player concerned listen."""
        own, stores = tiles.own, self._acting_piles(tiles.own)
        if len(stores) != 1 or stores[0].of is not t.PLAYER:
            return None
        offset = self._components.offsets[stores[0]]

        def gather(c: Cells, v: Frame) -> Found[Lowered]:
            found: Found[Lowered] = []
            owner = v[concerned]
            for tile in c[owner.base + offset]:
                if tile in own:
                    for item in own[tile]:
                        found.append((item, owner, tile))
            return found

        return gather

    def _acting(self, tiles: _OfTiles[Lowered]) -> Callable[[Cells, Any, Found[Lowered]], None]:
        own, others, once = tiles.own, tiles.others, tiles.once
        stores = self._acting_piles(own)
        offsets = [self._components.offsets[store] for store in stores if store.of is t.PLAYER]
        shared = [slot for store in stores if store.of is not t.PLAYER for slot in self._components.slots(store)]

        def add_acting(c: Cells, player: Any, found: Found[Lowered]) -> None:
            for slot in shared:
                for tile in c[slot]:
                    for item in own.get(tile, ()):
                        if item in once:
                            found.append((item, None, tile))
                        else:
                            owners = c[TURN_ORDER] if item in others.get(tile, ()) else (player,)
                            found += [(item, owner, tile) for owner in owners]
            for owner in c[TURN_ORDER] if others else (player,):
                table = own if owner is player else others
                for offset in offsets:
                    for tile in c[owner.base + offset]:
                        if tile in table:
                            for item in table[tile]:
                                found.append((item, owner, tile))

        return add_acting


def _by_kind(slot: int, table: dict[Thing, list[Lowered]]) -> Gather[Lowered]:
    """The commonest case, where only kinds of figure listen."""

    def gather(c: Cells, v: Frame) -> Found[Lowered]:
        figure = v[slot]
        found: Found[Lowered] = []
        for item in table.get(figure.kind, ()):
            found.append((item, figure.owner, figure))
        return found

    return gather


def _by_thing(slot: int, concerned: int, table: dict[Thing, list[Lowered]]) -> Gather[Lowered]:
    """Only the thing that the rule is about listens."""

    def gather(c: Cells, v: Frame) -> Found[Lowered]:
        found: Found[Lowered] = []
        for item in table.get(v[slot], ()):
            found.append((item, v[concerned], v[slot]))
        return found

    return gather
