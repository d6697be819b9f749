"""Whose marker a step means. Where that is a tile, only the position can say which of its copies."""

from typing import NamedTuple

from aoe3.common.faults import fault
from aoe3.common.translation import quantity
from aoe3.engine.inspect import Holding, Position, Thing, TileCopy, inspect


class Holder(NamedTuple):
    """`Peru`, `Mill`, `Red's Mills`, or with an `ordinal` from 1 up, `Red's second Mill`."""

    thing: Thing
    owner: Thing | None = None
    ordinal: int = 0

    def find(self, position: Position) -> tuple[Thing, ...]:
        """A tile's name stands for all its copies, or for all that the owner has."""
        if self.owner is None:
            return self.thing.copies or (self.thing,)
        piles = (pile for pile in inspect(position.rules).piles if pile.holder is self.owner)
        owned = tuple(tile for pile in piles for tile in position[pile] if tile == self.thing)
        if len(owned) < max(self.ordinal, 1):
            has = f"only {quantity(len(owned), 'tile')} called" if owned else "no"
            raise fault(None, f"{self.owner} has {has} {self.thing}", "Say what the player has in an earlier step.")
        return owned[self.ordinal - 1 : self.ordinal] if self.ordinal else owned


class NamedMarker(NamedTuple):
    marker: Thing
    holder: Holder | None = None

    def find(self, position: Position) -> list[Holding]:
        """One for each copy that is meant, if the copies have their own."""
        inspector, holder = inspect(position.rules), self.holder
        if holder is None:
            return [inspector.holding(self.marker)]
        if holder.ordinal or isinstance(holder.thing, TileCopy):
            self.require_each_copy(position)
        return list(dict.fromkeys(inspector.holding(self.marker, each) for each in holder.find(position)))

    def require_each_copy(self, position: Position) -> None:
        if not inspect(position.rules).source.stores[self.marker.entry].each_copy:
            hint = f"For one on each copy, give `{self.marker.key}` the field `each_copy: yes`."
            raise fault(None, f"all copies of a tile share the marker {self.marker}", hint)
