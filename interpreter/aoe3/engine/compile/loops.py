"""Lowers `for` to two instructions: one that begins the loop, and one that its last line goes back to.

The item is in the loop's slot, the list in the next, and the position in the list after that.
The list comes from `source`, unless it lies in a `cell`.
"""

from aoe3.engine.compile.cell_tests import CellTest
from aoe3.engine.runtime.cells import Cells, Compute, Frame, Instruction

Loop = tuple[Instruction, Instruction]


def over_items(source: Compute, cell: int | None, item: int, body: int, then: int) -> Loop:
    items, position = item + 1, item + 2

    def begin(c: Cells, v: Frame) -> int:
        found = v[items] = c[cell] if cell else source(c, v)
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


def over_those_that_pass(source: Compute, cell: int | None, item: int, test: CellTest, body: int, then: int) -> Loop:
    """A short cut for a loop whose one line is an `if`. Each item is tested when its turn comes."""
    items, position = item + 1, item + 2
    offsets, start, variable, is_empty = test

    def begin(c: Cells, v: Frame) -> int:
        v[items], v[position] = c[cell] if cell else source(c, v), 0
        return advance(c, v)

    def advance(c: Cells, v: Frame) -> int:
        index, found, first = v[position], v[items], start(v[variable]) if start else 0
        while index < len(found):
            each, index = found[index], index + 1
            if (not c[first + offsets[each]]) is is_empty:
                v[item], v[position] = each, index
                return body
        return then

    return begin, advance


def over_figures(source: Compute, cell: int | None, item: int, body: int, then: int) -> Loop:
    """It keeps the figures still to come, so that one which is removed meanwhile can drop out."""
    waiting = item + 1

    def begin(c: Cells, v: Frame) -> int:
        figures = c[cell] if cell else source(c, v)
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
