"""Keeps the figures in the variables of running rules true, when a line moves or removes them.

Figures that are alike are one object, so which of them a variable means is known only for the variable that the
line names, and for those of its callers that were passed on to it. Any other variable loses a figure only once too
few alike are left.
"""

from collections.abc import Iterable
from typing import Any

from aoe3.engine.runtime import journal
from aoe3.engine.runtime.cells import CALLER, DEPTH, JOURNAL, RETURN_TO, Cells, Frame
from aoe3.engine.runtime.machine import ReturnPoint
from aoe3.engine.runtime.places import Figure, Figures, GoneFigure


class Waiting(tuple[Figure, ...]):
    """The figures that a loop has still to visit. One that leaves its box or region meanwhile is passed over."""

    __slots__ = ()


def follow(c: Cells, v: Frame, old: Figures, new: Figures, slot: int | None = None, named: Figures = ()) -> None:
    """`old` have become `new`. If a variable named them, `slot` is that one and `named` is what it now holds."""
    kinds = _ANY_HOLDER if new and type(new[0]) is GoneFigure else _LOOPS
    _follow_in(c, v, v, old, new, slot, named, kinds)


def _follow_in(
    c: Cells, top: Frame, v: Frame, old: Figures, new: Figures, slot: int | None, named: Figures, kinds: frozenset[type]
) -> Frame:
    """The frame as it should be. Those of callers are shared with earlier positions, so they are copied to change."""
    changes: dict[int, object] = {}
    for index, held in enumerate(v):
        if type(held) in kinds and index != slot and (revised := _revised(c, held, old, new)) is not held:
            changes[index] = revised
    if slot is not None:
        changes[slot] = named[0] if isinstance(v[slot], Figure) else named
    if v[DEPTH] > 1:
        point = v[RETURN_TO]
        passed = point.passed.get(slot) if slot is not None and type(point) is ReturnPoint else None
        caller = _follow_in(c, top, v[CALLER], old, new, passed, named, kinds)
        if caller is not v[CALLER]:
            changes[CALLER] = caller
    frame = v[:] if changes and v is not top else v
    for index, value in changes.items():
        frame[index] = value
    return frame


def catch_up(c: Cells, v: Frame, before: Any, arguments: int) -> None:
    """After a plugin's hook, which was given the first `arguments` slots. `before` is the journal as it was."""
    for entry in journal.entries(c[JOURNAL], before):
        if entry[1] == journal.REMOVED:
            removed = entry[3]
            slot = next((index for index in range(arguments) if v[index] in (removed, removed[0])), None)
            follow(c, v, removed, gone(removed), slot, gone(removed))


def gone(figures: Iterable[Figure]) -> Figures:
    return tuple([figure.gone for figure in figures])


def _revised(c: Cells, held: Any, old: Figures, new: Figures) -> Any:
    figures = (held,) if type(held) is Figure else held
    if not figures or not isinstance(figures[0], Figure) or set(old).isdisjoint(figures):
        return held
    became: dict[Figure, list[Figure]] = {}
    for before, after in zip(old, new, strict=True):
        became.setdefault(before, []).append(after)
    revised, left = [], {figure: c[figure.slot].count(figure) - new.count(figure) for figure in became}
    for figure in figures:
        if not became.get(figure):
            revised.append(figure)
        elif left[figure] > 0:
            left[figure] -= 1
            revised.append(figure)
        else:
            after = became[figure].pop()
            if type(held) is not Waiting or (after.place.box is figure.place.box and after is not figure.gone):
                revised.append(after)
    return revised[0] if type(held) is Figure else type(held)(revised)


_LOOPS = frozenset([Waiting])
_ANY_HOLDER = frozenset([Waiting, Figure, tuple])
