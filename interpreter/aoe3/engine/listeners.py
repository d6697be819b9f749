"""Finds the triggers or changes that apply, in their fixed order.

First come those that always apply, then those of the things that the arguments name, then those of
buildings: players in turn order, and each player's buildings in the order bought.
"""

from collections.abc import Callable, Sequence
from typing import Any

from aoe3.engine.cells import TURN_ORDER, Cells, Frame
from aoe3.engine.components import Components
from aoe3.engine.places import Place
from aoe3.engine.things import Thing
from aoe3.language import types as t
from aoe3.ruleset.checked_rules import Listener, Routine

# Gives each lowered listener that applies, paired with its owner.
Gather = Callable[[Cells, Frame], list[tuple[Any, Thing | None]]]


def gatherer(components: Components, routine: Routine, lowered: Sequence[tuple[Listener, Any]]) -> Gather:
    types = [type_ for _, type_ in routine.signature.parameters]
    always = [(item, None) for listener, item in lowered if listener.applies == "always"]
    named: dict[int, dict[Thing, list[Any]]] = {}
    # What a building contributes for the player concerned, and for any other player.
    own: dict[Thing, list[Any]] = {}
    others: dict[Thing, list[Any]] = {}
    for listener, item in lowered:
        thing = components.things[listener.entry]
        if listener.applies == "named":
            # What happens on a box's named space happens in that box.
            for each in (thing, *(thing.named if isinstance(thing, Place) else ())):
                named.setdefault(listener.parameter, {}).setdefault(each, []).append(item)
        if listener.applies in ("own", "anyone"):
            own.setdefault(thing, []).append(item)
        if listener.applies == "anyone":
            others.setdefault(thing, []).append(item)
    lookups = [(index, types[index] == t.FIGURE, named[index]) for index in sorted(named)]
    concerned, owned = routine.concerned, components.owned_buildings
    by_figure = concerned is not None and types[concerned] == t.FIGURE

    def gather(c: Cells, v: Frame) -> list[tuple[Any, Thing | None]]:
        found: list[tuple[Any, Thing | None]] = [*always]
        player: Any = None if concerned is None else v[concerned].owner if by_figure else v[concerned]
        for index, is_figure, table in lookups:
            for item in table.get(v[index].kind if is_figure else v[index], ()):
                found.append((item, player))
        for owner in c[TURN_ORDER] if others else (player,) if own else ():
            table = own if owner is player else others
            for building in c[owner.base + owned]:
                if building in table:
                    found += [(item, owner) for item in table[building]]
        return found

    return gather
