"""What one player sees of the table, for bots that read all of it at each choice and so cannot afford a snapshot."""

from aoe3.engine.runtime.cells import FIRST_FREE, SEEN
from aoe3.engine.runtime.places import Place, Pool
from aoe3.engine.runtime.things import Holding, Pile, Thing, Value
from aoe3.engine.state.open_choice import OpenChoice
from aoe3.engine.state.position import Position
from aoe3.engine.state.rules import Rules

# A value that a move has left alone is the very same object in the next glance.
Glance = list[Value]

_NO_BOOKKEEPING = [None] * FIRST_FREE


def position_at(rules: Rules, choice: OpenChoice) -> Position:
    return Position(rules, choice._cells)


def glance(position: Position, viewer: Thing) -> Glance:
    """A pile that does not lie open to the viewer gives its number of tiles, and such a marker gives None."""
    seen, revealed = position._cells[:], position._cells[SEEN]
    seen[:FIRST_FREE] = _NO_BOOKKEEPING
    for holding in position._program.components.hidden:
        slot = holding.slot
        if not (holding.secret or slot in revealed) or not position.knows(viewer, holding):
            seen[slot] = len(seen[slot]) if type(holding) is Pile else None
    return seen


def index_in_glance(part: Holding | Place, owner: Thing | None = None) -> int:
    """Where a glance has a holding's value, or the figures in a place. Where `is_by_owner`, a place needs an owner."""
    return part.slot_of(owner) if owner and isinstance(part, Place) else part.slot


def is_by_owner(place: Place) -> bool:
    """Whether it holds any number of figures in no order, so that each player's are read apart."""
    return isinstance(place, Pool)
