"""Lowers `… where …`.

Most filters begin by looking at one cell for each item, as `regions where any(figures of player in it)` does.
The loop reads that cell itself, so an item that fails there costs no call. Of a fixed list, all are read at once.
"""

from collections.abc import Callable, Sequence
from itertools import compress, repeat
from operator import attrgetter, eq, itemgetter, not_
from typing import Any

from aoe3.engine.compile.cell_tests import CellTest, CellTests, Split
from aoe3.engine.runtime.cells import Cells, Compute, Frame
from aoe3.engine.runtime.components import Components
from aoe3.language import types as t
from aoe3.language.terms import Attribute, Compare, Constant, Local, Logic, Loop, Term

SHORT_LIST = 16  # a longer one counts against the work budget


class Filters:
    """`lower` and `test` lower a formula for its value and for its truth. `parts_of` takes an `and` apart."""

    def __init__(
        self,
        components: Components,
        lower: Callable[[Term], Compute],
        test: Callable[[Term], Compute],
        parts_of: Callable[[Term], list[Term]],
    ) -> None:
        self._lower, self._lower_test, self._parts_of = lower, test, parts_of
        self._cell_tests = CellTests(components, lower)

    def split(self, test: Term, item: int) -> Split:
        return self._cell_tests.split(self._parts_of(test), item)

    def all_that_pass(self, loop: Loop, source: Compute) -> Compute:
        items, split = self._candidates(loop, source)
        test = self._all_hold(split.rest)
        if split.cell:
            return _all_by_cell(items, split.cell, split.other_than, test, loop.slot)
        if test:
            return self._with_field(loop, source) or _all_that_pass(items, test, loop.slot)
        return lambda c, v: tuple(items(c, v))

    def any_passes(self, loop: Loop, source: Compute) -> Compute:
        items, split = self._candidates(loop, source)
        test = self._all_hold(split.rest)
        if split.cell:
            return _any_by_cell(items, split.cell, split.other_than, test, loop.slot)
        return _any_passes(items, test, loop.slot) if test else lambda c, v: any(items(c, v))

    def _candidates(self, loop: Loop, source: Compute) -> tuple[Compute, Split]:
        """The items to go through, and what is left to ask of each."""
        split = self.split(loop.body, loop.slot)
        if split.cell and split.other_than is None and (candidates := self._at_once(loop, split.cell)):
            return candidates, self._cell_tests.split(split.rest, loop.slot)
        return source, split

    def _all_hold(self, tests: list[Term]) -> Compute | None:
        if len(tests) > 1:
            return self._lower_test(Logic(t.TRUTH, "and", tuple(tests)))
        return self._lower_test(tests[0]) if tests else None

    def _at_once(self, loop: Loop, test: CellTest) -> Compute | None:
        """The items of a fixed list whose cell passes, as an iterator."""
        if not isinstance(loop.source, Constant) or not 1 < len(loop.source.value) <= SHORT_LIST:
            return None
        if loop_depth(loop.body) > 1:
            return None  # its items must be charged for
        items, start, variable = self._lower(loop.source)([], []), test.start, test.variable
        offsets = [test.offsets[item] for item in items]
        if start is None:
            cells = itemgetter(*offsets)
            if test.is_empty:
                return lambda c, v: compress(items, map(not_, cells(c)))
            return lambda c, v: compress(items, cells(c))
        getters = _Getters(offsets, start)
        return None if test.is_empty else lambda c, v: compress(items, getters[v[variable]](c))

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


class _Getters(dict[Any, Callable[[Cells], Any]]):
    """For each player or region, what picks the cells at these offsets from its start."""

    def __init__(self, offsets: Sequence[int], start: Callable[[Any], int]) -> None:
        self._offsets, self._start = offsets, start

    def __missing__(self, thing: Any) -> Callable[[Cells], Any]:
        return self.setdefault(thing, itemgetter(*(self._start(thing) + offset for offset in self._offsets)))


def _all_by_cell(source: Compute, cell: CellTest, other_than: int | None, test: Compute | None, slot: int) -> Compute:
    offsets, start, variable, is_empty = cell

    def where(c: Cells, v: Frame) -> Any:
        kept, first = [], start(v[variable]) if start else 0
        for item in source(c, v):
            if (not c[first + offsets[item]]) is is_empty and (other_than is None or item is not v[other_than]):
                v[slot] = item
                if test is None or test(c, v):
                    kept.append(item)
        return tuple(kept)

    return where


def _any_by_cell(source: Compute, cell: CellTest, other_than: int | None, test: Compute | None, slot: int) -> Compute:
    offsets, start, variable, is_empty = cell

    def any_passes(c: Cells, v: Frame) -> bool:
        first = start(v[variable]) if start else 0
        for item in source(c, v):
            if (not c[first + offsets[item]]) is is_empty and (other_than is None or item is not v[other_than]):
                v[slot] = item
                if test is None or test(c, v):
                    return True
        return False

    return any_passes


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


def loop_depth(term: Term) -> int:
    if isinstance(term, Loop):
        return max(loop_depth(term.source), loop_depth(term.body) + 1)
    return max(map(loop_depth, term.terms()), default=0)
