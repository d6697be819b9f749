"""Lowers the formulas that ask about a tile's own rules: whether it acts, at what, and whether its condition holds."""

from collections.abc import Callable
from functools import cache

from aoe3.engine.compile.listener_order import ListenerOrder
from aoe3.engine.runtime.cells import Cells, Compute, Frame
from aoe3.engine.runtime.components import Components
from aoe3.engine.runtime.things import Thing
from aoe3.language.terms import ActsAt, ActsFor, Term, WhileActing
from aoe3.ruleset.checked_rules import CheckedRules

TileQuery = ActsAt | ActsFor | WhileActing


def lower_tile_query(
    checked: CheckedRules,
    components: Components,
    order: ListenerOrder,
    lower: Callable[[Term], Compute],
    term: TileQuery,
) -> Compute:
    tile = lower(term.tile)
    if isinstance(term, ActsAt):
        routine = checked.routines[term.name]
        triggers = (each for timing in ("on", "before", "after") for each in routine.listeners.get(timing, ()))
        listening = {components.things[trigger.entry] for trigger in triggers}
        return lambda c, v: tile(c, v) in listening
    player = lower(term.player)
    if isinstance(term, ActsFor):
        copies_of = cache(lambda tile: order.copies_acting(tile, for_anyone=False))
        return lambda c, v: bool(copies_of(tile(c, v))(c, player(c, v)))
    thing: Thing = tile([], [])
    copies, body, slot = order.copies_acting(thing, term.for_anyone), lower(term.body), term.slot

    def holds(c: Cells, v: Frame) -> bool:
        # The copy that refuses stays in the frame, for the reason to name.
        for _, owner, copy in copies(c, player(c, v)):
            v[slot], v[slot + 1] = owner, copy
            if not body(c, v):
                return False
        return True

    return holds
