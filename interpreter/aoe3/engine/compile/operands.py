"""Tells where an operand lies, if it is plain enough that its user can fetch it without a call."""

from collections.abc import Sequence

from aoe3.engine.runtime.components import Components
from aoe3.engine.runtime.places import Queue
from aoe3.language.terms import Computed, Constant, Local, Stored, Term


def variable_of(term: Term | None) -> int | None:
    return term.slot if isinstance(term, Local) else None


def variables_of(terms: Sequence[Term]) -> list[int] | None:
    """None unless all are variables."""
    slots = [term.slot for term in terms if isinstance(term, Local)]
    return slots if len(slots) == len(terms) else None


def cell_of(components: Components, term: Term) -> int | None:
    """For what is kept only once, such as `players`, and for the figures of a plain box."""
    match term:
        case Stored(holder=None, store=store) if not store.can_be_blank:
            return components.offsets[store]
        case Computed(name="figures", subject=Constant(value=entry)):
            box = components.things.get(entry)
            return box.slot if isinstance(box, Queue) and not box.named else None
    return None


def offset_of(components: Components, term: Term) -> tuple[int, int] | None:
    """For `player.money` and the like: the holder's variable, and the offset from its first cell."""
    match term:
        case Stored(holder=Local(slot=holder), store=store) if not store.can_be_blank and not store.each_copy:
            return holder, components.offsets[store]
    return None
