"""Lowers `… where …`.

Most filters begin by looking at one cell for each item, as `regions where any(figures of player in it)` does.
The loop reads that cell itself, so an item that fails there costs no call.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, NamedTuple

from aoe3.engine.runtime.cells import Cells, Compute, Frame
from aoe3.engine.runtime.components import Components
from aoe3.language import types as t
from aoe3.language.terms import BuiltInCall, Compare, Local, Logic, Loop, Select, Stored, Term


class _Cell(NamedTuple):
    """An item's cell is `start(c, v) + offset(item)`. The item passes if the cell `is_empty`, or else if it is not."""

    start: Compute
    offset: Callable[[Any], int]
    is_empty: bool = False


class Filters:
    def __init__(self, components: Components, lower_test: Callable[[Term], Compute]) -> None:
        self._components, self._lower_test = components, lower_test

    def all_that_pass(self, loop: Loop, source: Compute) -> Compute:
        (cell, test), slot = self._split(loop), loop.slot
        if cell is None:
            return _all_that_pass(source, self._lower_test(loop.body), slot)
        start_of, offset, is_empty = cell

        def where(c: Cells, v: Frame) -> Any:
            kept, start = [], start_of(c, v)
            for item in source(c, v):
                if (not c[start + offset(item)]) is is_empty:
                    v[slot] = item
                    if test is None or test(c, v):
                        kept.append(item)
            return tuple(kept)

        return where

    def any_passes(self, loop: Loop, source: Compute) -> Compute:
        (cell, test), slot = self._split(loop), loop.slot
        if cell is None:
            return _any_passes(source, self._lower_test(loop.body), slot)
        start_of, offset, is_empty = cell

        def any_passes(c: Cells, v: Frame) -> bool:
            start = start_of(c, v)
            for item in source(c, v):
                if (not c[start + offset(item)]) is is_empty:
                    v[slot] = item
                    if test is None or test(c, v):
                        return True
            return False

        return any_passes

    def _split(self, loop: Loop) -> tuple[_Cell | None, Compute | None]:
        """The cell that the test begins with, and what it goes on to ask."""
        body = loop.body
        tests = body.operands if isinstance(body, Logic) and body.word == "and" else (body,)
        # Comparing two variables can neither fail nor roll, so it may as well come second.
        first = next((each for each in tests if not _compares_variables(each)), body)
        cell, rest = (
            _cell_tested(self._components, first, loop.slot),
            tuple(each for each in tests if each is not first),
        )
        if cell is None or not rest:
            return cell, None
        return cell, self._lower_test(Logic(t.TRUTH, "and", rest) if len(rest) > 1 else rest[0])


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


def _compares_variables(test: Term) -> bool:
    return isinstance(test, Compare) and isinstance(test.left, Local) and isinstance(test.right, Local)


def _cell_tested(components: Components, test: Term, item: int) -> _Cell | None:
    match test:
        case Logic(word="not", operands=[inner]):
            cell = _cell_tested(components, inner, item)
            return cell and cell._replace(is_empty=not cell.is_empty)
        case BuiltInCall(name="any", args=[Select() | Stored() as inner]):
            return _cell_tested(components, inner, item)
        case Stored(holder=Local(slot=holder), store=store) if holder == item and not store.each_copy:
            start = components.offsets[store]
            return _Cell(lambda c, v: start, attrgetter("base"))
        case Select(kind=None, owner=Local(slot=player), pool=Local(slot=region, type=t.REGION)):
            if region == item:
                return _Cell(lambda c, v: v[player].index, attrgetter("slot"))
            if player == item:
                return _Cell(lambda c, v: v[region].slot, attrgetter("index"))
    return None
