"""Lowers `… where …`.

Most filters begin by looking at one cell for each item, as `regions where any(figures of player in it)` does.
The loop reads that cell itself, so an item that fails there costs no call. If a filter of a fixed list looks at
nothing else, its result is kept until one of those cells changes.
"""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

from aoe3.engine.compile.cell_tests import CellTest, CellTests, Split
from aoe3.engine.compile.operands import offset_of
from aoe3.engine.runtime.cells import Cells, Compute, Frame
from aoe3.engine.runtime.components import Components
from aoe3.language import types as t
from aoe3.language.terms import Attribute, BuiltInCall, Compare, Constant, Local, Logic, Loop, Select, Term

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
        self._components = components
        self._lower, self._lower_test, self._parts_of = lower, test, parts_of
        self._cell_tests = CellTests(components, lower)

    def split(self, test: Term, item: int) -> Split:
        return self._cell_tests.split(self._parts_of(test), item)

    def all_that_pass(self, loop: Loop, source: Compute) -> Compute:
        cell, other_than, rest = self.split(loop.body, loop.slot)
        if not cell:
            return self._by_comparing(loop, source) or _all_that_pass(source, self._all_hold(rest), loop.slot)
        where = _all_by_cell(source, cell, other_than, self._all_hold(rest) if rest else None, loop.slot)
        cells = self._deciding_cells(loop)
        return _kept_while_unchanged(where, cells, loop.slot) if cells else where

    def any_passes(self, loop: Loop, source: Compute) -> Compute:
        if self.is_kept(loop):
            return self.all_that_pass(loop, source)
        cell, other_than, rest = self.split(loop.body, loop.slot)
        if not cell:
            return _any_has_figures(loop, source) or _any_passes(source, self._all_hold(rest), loop.slot)
        return _any_by_cell(source, cell, other_than, self._all_hold(rest) if rest else None, loop.slot)

    def is_kept(self, loop: Loop) -> bool:
        """Whether its result is kept until a cell changes. If so, it reads no variable and cannot fail."""
        return bool(self._deciding_cells(loop))

    def _all_hold(self, tests: list[Term]) -> Compute:
        return self._lower_test(Logic(t.TRUTH, "and", tuple(tests)) if len(tests) > 1 else tests[0])

    def _deciding_cells(self, loop: Loop) -> list[int]:
        """The cells from which the result follows, whatever the variables hold. Empty if there are no such."""
        tests = [self._cell_tests.split([part], loop.slot).cell for part in self._parts_of(loop.body)]
        fixed = [test for test in tests if test and test.start is None]
        if len(fixed) < len(tests) or not isinstance(loop.source, Constant) or len(loop.source.value) > SHORT_LIST:
            return []
        return [test.offsets[item] for item in self._lower(loop.source)([], []) for test in fixed]

    def _by_comparing(self, loop: Loop, source: Compute) -> Compute | None:
        """For `it == good`, `it.age == age` and `chooser.money >= price(it)`."""
        match loop.body:
            case Compare(sign=">=", left=left, right=price) if purse := offset_of(self._components, left):
                return None if purse[0] == loop.slot else _affordable(source, *purse, self._lower(price), loop.slot)
            case Compare(sign="==", right=Local() | Constant() as other, left=left) if not _is_slot(other, loop.slot):
                wanted_of = self._lower(other)
                if _is_slot(left, loop.slot):
                    return _with_value(source, None, wanted_of)
                if isinstance(left, Attribute) and _is_slot(left.subject, loop.slot):
                    return _with_value(source, left.name, wanted_of)
        return None


def _kept_while_unchanged(compute: Compute, cells: Sequence[int], slot: int) -> Compute:
    """The item's `slot` is in a frame of its own, so the variables do not show whether the result was kept."""
    read = itemgetter(*cells)
    kept: tuple[object, Any] = (object(), None)  # in one tuple, since games in other threads share it

    def recall(c: Cells, v: Frame) -> Any:
        nonlocal kept
        now, last = read(c), kept
        if now != last[0]:
            last = kept = now, compute(c, [None] * (slot + 1))
        return last[1]

    return recall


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


def _with_value(source: Compute, field: str | None, wanted_of: Compute) -> Compute:
    def where(c: Cells, v: Frame) -> Any:
        items, wanted = source(c, v), wanted_of(c, v)
        if field == "age":  # the usual one, and twice as quick without `getattr`
            return tuple([item for item in items if item.age == wanted])
        return tuple([item for item in items if (getattr(item, field) if field else item) == wanted])

    return where


def _affordable(source: Compute, holder: int, offset: int, price: Compute, slot: int) -> Compute:
    def where(c: Cells, v: Frame) -> Any:
        kept, funds = [], c[v[holder].base + offset]
        for item in source(c, v):
            v[slot] = item
            if funds >= price(c, v):
                kept.append(item)
        return tuple(kept)

    return where


def _any_has_figures(loop: Loop, source: Compute) -> Compute | None:
    """For `count(figures of it in region) >= 3`."""
    match loop.body:
        case Compare(
            left=BuiltInCall(name="count", args=[Select(kind=None, owner=Local(slot=player), pool=Local() as pool)]),
            sign=">=",
            right=Constant(value=fewest),
        ) if player == loop.slot and pool.type is t.REGION:
            region, slot = pool.slot, loop.slot

            def any_passes(c: Cells, v: Frame) -> bool:
                first = v[region].slot
                for item in source(c, v):
                    v[slot] = item
                    if len(c[first + item.index]) >= fewest:
                        return True
                return False

            return any_passes
    return None


def _is_slot(term: Term, slot: int) -> bool:
    return isinstance(term, Local) and term.slot == slot


def loop_depth(term: Term) -> int:
    if isinstance(term, Loop):
        return max(loop_depth(term.source), loop_depth(term.body) + 1)
    return max(map(loop_depth, term.terms()), default=0)
