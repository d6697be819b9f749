"""Lowers `… where …`.

Most filters begin by looking at one cell for each item, as `regions where any(figures of player in it)` does.
The loop reads that cell itself, so an item that fails there costs no call. Of a fixed list, all are read at once.
"""

from collections.abc import Callable, Sequence
from itertools import compress, repeat
from operator import attrgetter, eq, itemgetter, not_
from typing import Any, NamedTuple

from aoe3.engine.runtime.cells import Cells, Compute, Frame
from aoe3.engine.runtime.components import Components
from aoe3.engine.runtime.places import Pool
from aoe3.language import types as t
from aoe3.language.terms import (
    Attribute,
    BuiltInCall,
    Compare,
    Constant,
    Local,
    Logic,
    Loop,
    Select,
    Stored,
    Term,
    TheHand,
)

SHORT_LIST = 16  # a longer one counts against the work budget


class CellTest(NamedTuple):
    """An item's cell is its offset plus any `start`. The item passes if the cell `is_empty`, or else if it is not."""

    offsets: dict[Any, int]
    start: Compute | None = None
    is_empty: bool = False


class Filters:
    def __init__(
        self, components: Components, lower: Callable[[Term], Compute], test: Callable[[Term], Compute]
    ) -> None:
        self._components, self._lower, self._lower_test = components, lower, test

    def all_that_pass(self, loop: Loop, source: Compute) -> Compute:
        (cell, rest), slot = self.split(loop.body, loop.slot), loop.slot
        if cell is None:
            return self._with_field(loop, source) or _all_that_pass(source, self._lower_test(loop.body), slot)
        test = self._lower_test(rest) if rest else None
        if candidates := self._at_once(loop, cell):
            return _all_that_pass(candidates, test, slot) if test else lambda c, v: tuple(candidates(c, v))
        offsets, start, is_empty = cell

        def where(c: Cells, v: Frame) -> Any:
            kept, first = [], start(c, v) if start else 0
            for item in source(c, v):
                if (not c[first + offsets[item]]) is is_empty:
                    v[slot] = item
                    if test is None or test(c, v):
                        kept.append(item)
            return tuple(kept)

        return where

    def any_passes(self, loop: Loop, source: Compute) -> Compute:
        (cell, rest), slot = self.split(loop.body, loop.slot), loop.slot
        if cell is None:
            return _any_passes(source, self._lower_test(loop.body), slot)
        test = self._lower_test(rest) if rest else None
        if candidates := self._at_once(loop, cell):
            return _any_passes(candidates, test, slot) if test else lambda c, v: any(candidates(c, v))
        offsets, start, is_empty = cell

        def any_passes(c: Cells, v: Frame) -> bool:
            first = start(c, v) if start else 0
            for item in source(c, v):
                if (not c[first + offsets[item]]) is is_empty:
                    v[slot] = item
                    if test is None or test(c, v):
                        return True
            return False

        return any_passes

    def split(self, test: Term, item: int) -> tuple[CellTest | None, Term | None]:
        """The cell that the test begins with, and what it goes on to ask."""
        tests = test.operands if isinstance(test, Logic) and test.word == "and" else (test,)
        # Comparing two variables can neither fail nor roll, so it may as well come second.
        first = next((each for each in tests if not _compares_variables(each)), test)
        rest = tuple(each for each in tests if each is not first)
        return self._cell_tested(first, item), Logic(t.TRUTH, "and", rest) if len(rest) > 1 else next(iter(rest), None)

    def _at_once(self, loop: Loop, test: CellTest) -> Compute | None:
        """The items of a fixed list whose cell passes, as an iterator."""
        if not isinstance(loop.source, Constant) or not 1 < len(loop.source.value) <= SHORT_LIST:
            return None
        if loop_depth(loop.body) > 1:
            return None  # its items must be charged for
        items, start = self._lower(loop.source)([], []), test.start
        offsets = [test.offsets[item] for item in items]
        if start is None:
            cells = itemgetter(*offsets)
            if test.is_empty:
                return lambda c, v: compress(items, map(not_, cells(c)))
            return lambda c, v: compress(items, cells(c))
        by_start = _Getters(offsets)
        return None if test.is_empty else lambda c, v: compress(items, by_start[start(c, v)](c))

    def _with_field(self, loop: Loop, source: Compute) -> Compute | None:
        """For `it == good` and `it.age == age`."""
        match loop.body:
            case Compare(sign="==", right=Local() | Constant() as other, left=left) if not _is_slot(other, loop.slot):
                wanted_of = self._lower(other)
                if _is_slot(left, loop.slot):
                    return _with_value(source, None, wanted_of)
                if isinstance(left, Attribute) and _is_slot(left.subject, loop.slot):
                    return _with_value(source, attrgetter(left.name), wanted_of)
        return None

    def _cell_tested(self, test: Term, item: int) -> CellTest | None:
        components = self._components
        match test:
            case Logic(word="not", operands=[inner]):
                cell = self._cell_tested(inner, item)
                return cell and cell._replace(is_empty=not cell.is_empty)
            case BuiltInCall(name="any", args=[Select() | Stored() as inner]):
                return self._cell_tested(inner, item)
            case Stored(holder=Local(slot=holder), store=store) if holder == item and store.of in (t.PLAYER, t.REGION):
                return CellTest(dict(zip(components.holders(store), components.slots(store), strict=True)))
            case Select(kind=None, owner=Local(slot=player), pool=Local(slot=region, type=t.REGION)):
                if region == item:
                    slots = {place: place.slot for place in components.places if place.type is t.REGION}
                    return CellTest(slots, lambda c, v: v[player].index)
                if player == item:
                    return CellTest({each: each.index for each in components.players}, lambda c, v: v[region].slot)
            case Select(kind=None, owner=Local(slot=player), pool=Constant() | TheHand() as pool) if player == item:
                place = self._lower(pool)([], [])
                if isinstance(place, Pool) and not place.named:
                    return CellTest({each: place.slot_of(each) for each in components.players})
        return None


class _Getters(dict[int, Callable[[Cells], Any]]):
    """For each start, what picks the cells at these offsets from it."""

    def __init__(self, offsets: Sequence[int]) -> None:
        self._offsets = offsets

    def __missing__(self, start: int) -> Callable[[Cells], Any]:
        return self.setdefault(start, itemgetter(*(start + offset for offset in self._offsets)))


def _all_that_pass(source: Compute, test: Compute, slot: int) -> Compute:
    def where(c: Cells, v: Frame) -> Any:
        kept = []
        for item in source(c, v):
            v[slot] = item
            if test(c, v):
                kept.append(item)
        return tuple(kept)

    return where


def _any_passes(source: Compute, test: Compute, slot: int) -> Compute:
    def any_passes(c: Cells, v: Frame) -> bool:
        for item in source(c, v):
            v[slot] = item
            if test(c, v):
                return True
        return False

    return any_passes


def _with_value(source: Compute, field: Callable[[Any], Any] | None, wanted_of: Compute) -> Compute:
    def where(c: Cells, v: Frame) -> Any:
        items, wanted = source(c, v), repeat(wanted_of(c, v))
        return tuple(compress(items, map(eq, map(field, items) if field else items, wanted)))

    return where


def _is_slot(term: Term, slot: int) -> bool:
    return isinstance(term, Local) and term.slot == slot


def _compares_variables(test: Term) -> bool:
    return isinstance(test, Compare) and isinstance(test.left, Local) and isinstance(test.right, Local)


def loop_depth(term: Term) -> int:
    if isinstance(term, Loop):
        return max(loop_depth(term.source), loop_depth(term.body) + 1)
    return max(map(loop_depth, term.terms()), default=0)
