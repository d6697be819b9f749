"""Lowers `for` to two instructions: one that begins the loop, and one that its last line goes back to.

The item is in the loop's slot. The list comes from `source`, unless it is `kept_in` a cell.
"""

from aoe3.engine.compile.cell_tests import CellTest
from aoe3.engine.runtime.cells import Cells, Compute, Frame, Instruction

Loop = tuple[Instruction, Instruction]


def own_slots(item: int) -> tuple[int, int]:
    """Those of the list and of the position in it."""
    return item + 1, item + 2


def over_items(source: Compute, kept_in: int | None, item: int, body: int, then: int) -> Loop:
    items, position = own_slots(item)

    def begin(c: Cells, v: Frame) -> int:
        found = v[items] = source(c, v) if kept_in is None else c[kept_in]
        if not found:
            return then
        v[item], v[position] = found[0], 1
        return body

    def advance(c: Cells, v: Frame) -> int:
        index, found = v[position], v[items]
        if index == len(found):
            return then
        v[item], v[position] = found[index], index + 1
        return body

    return begin, advance


def over_those_that_pass(source: Compute, kept_in: int | None, item: int, test: CellTest, body: int, then: int) -> Loop:
    """A short cut for a loop whose one line is an `if`. Each item is tested when its turn comes."""
    items, position = own_slots(item)
    offsets, start, variable, is_empty = test

    def begin(c: Cells, v: Frame) -> int:
        found = v[items] = source(c, v) if kept_in is None else c[kept_in]
        if not found:
            return then
        v[position] = 0
        return advance(c, v)

    def advance(c: Cells, v: Frame) -> int:
        index, found, first = v[position], v[items], start(v[variable]) if start else 0
        while index < len(found):
            each, index = found[index], index + 1
            v[item], v[position] = each, index
            if (not c[first + offsets[each]]) is is_empty:
                return body
        return then

    return begin, advance


def over_figures(source: Compute, kept_in: int | None, item: int, body: int, then: int) -> Loop:
    """It keeps the figures still to come, so that one which is removed meanwhile can drop out."""
    waiting = item + 1

    def begin(c: Cells, v: Frame) -> int:
        figures = source(c, v) if kept_in is None else c[kept_in]
        if not figures:
            return then
        v[item], v[waiting] = figures[0], [*figures[1:]]
        return body

    def advance(c: Cells, v: Frame) -> int:
        figures = v[waiting]
        if not figures:
            return then
        v[item], v[waiting] = figures[0], figures[1:]
        return body

    return begin, advance
