"""Finds the tests of a loop that only look at one cell for each item, so that the loop can read it without a call."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from aoe3.engine.runtime.cells import Compute
from aoe3.engine.runtime.components import Components
from aoe3.engine.runtime.places import Pool
from aoe3.language import types as t
from aoe3.language.terms import BuiltInCall, Compare, Constant, Local, Logic, Select, Stored, Term, TheHand

_INDEX, _SLOT = attrgetter("index"), attrgetter("slot")


class CellTest(NamedTuple):
    """An item passes if its cell `is_empty`, or else if it is not.

    That cell is the item's offset, plus what `start` gives for the thing in `variable`.
    """

    offsets: dict[Any, int]
    start: Callable[[Any], int] | None = None
    variable: int = 0
    is_empty: bool = False


class Split(NamedTuple):
    """The parts of an `and`: the cell that it begins with, a player's variable that the item must not be, the rest."""

    cell: CellTest | None
    other_than: int | None
    rest: list[Term]


class CellTests:
    def __init__(self, components: Components, lower: Callable[[Term], Compute]) -> None:
        self._components, self._lower = components, lower

    def split(self, tests: Sequence[Term], item: int) -> Split:
        """A look at a cell and `it != player` can neither fail nor roll, so either may go first, and once is enough."""
        cell, other_than, rest = None, None, list[Term]()
        for test in tests:
            own_cell, other = self._cell(test, item), _other_player(test, item)
            if not rest:
                cell = cell or own_cell
                other_than = other if other_than is None else other_than
            if not (own_cell and own_cell == cell) and (other is None or other != other_than):
                rest.append(test)
        return Split(cell, other_than, rest) if cell else Split(None, None, [*tests])

    def _cell(self, test: Term, item: int) -> CellTest | None:
        components = self._components
        match test:
            case Logic(word="not", operands=[inner]):
                cell = self._cell(inner, item)
                return cell and cell._replace(is_empty=not cell.is_empty)
            case BuiltInCall(name="any", args=[Select() | Stored() as inner]):
                return self._cell(inner, item)
            case Stored(holder=Local(slot=holder), store=store) if holder == item and store.of in (t.PLAYER, t.REGION):
                return CellTest(dict(zip(components.holders(store), components.slots(store), strict=True)))
            case Select(kind=None, owner=Local(slot=player), pool=Local(slot=region, type=t.REGION)):
                if region == item:
                    slots = {place: place.slot for place in components.places if place.type is t.REGION}
                    return CellTest(slots, _INDEX, player)
                if player == item:
                    return CellTest({each: each.index for each in components.players}, _SLOT, region)
            case Select(kind=None, owner=Local(slot=player), pool=Constant() | TheHand() as pool) if player == item:
                place = self._lower(pool)([], [])
                if isinstance(place, Pool) and not place.named:
                    return CellTest({each: place.slot_of(each) for each in components.players})
        return None


def _other_player(test: Term, item: int) -> int | None:
    """The variable of `it != attacker`."""
    match test:
        case Compare(left=Local(slot=one, type=t.PLAYER), sign="!=", right=Local(slot=other, type=t.PLAYER)):
            return other if one == item != other else one if other == item != one else None
    return None
