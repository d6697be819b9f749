"""Lowers reading a resource, pile or marker."""

from collections.abc import Callable
from typing import Any

from aoe3.engine.runtime.cells import UNUSED, Cells, Compute, Frame, Trouble
from aoe3.engine.runtime.components import Components
from aoe3.language import types as t
from aoe3.language.terms import Local, Stored, Term

Lower = Callable[[Term], Compute]


def lower_store(components: Components, lower: Lower, term: Stored, may_be_blank: bool = False) -> Compute:
    read, store = _cell(components.offsets[term.store], lower, term.holder), term.store
    if not store.each_copy and (may_be_blank or not store.can_be_blank):
        return read
    holder = lower(term.holder) if term.holder else lambda c, v: None

    def marker(c: Cells, v: Frame) -> Any:
        value = read(c, v)
        if value is UNUSED:
            message = f"each copy of {holder(c, v)} has its own `{store.id}`, and it is not clear which is meant"
            raise Trouble(message, "Take the tile from a pile, or write `this` in its own rules.")
        if value is None and not may_be_blank:
            blank = "nobody" if store.type is t.PLAYER else "nothing"
            raise Trouble(f"`{store.id}` holds no {store.type.name} now", f"Test `… != {blank}` first.")
        return value

    return marker


def _cell(offset: int, lower: Lower, holder: Term | None) -> Compute:
    if holder is None:
        return lambda c, v: c[offset]
    if isinstance(holder, Local):
        slot = holder.slot
        return lambda c, v: c[v[slot].base + offset]
    thing = lower(holder)
    return lambda c, v: c[thing(c, v).base + offset]
