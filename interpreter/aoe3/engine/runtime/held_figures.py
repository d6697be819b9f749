"""Keeps the figures in the variables of running rules true, when a line moves or removes them.

Figures that are alike are one object, so which of them a variable means is known only for the variable that the
line names, and for those of its callers that were passed on to it. Any other variable loses a figure only once too
few alike are left.

A variable holds several figures as a tuple. The figures that a loop has still to visit are a Python list, which is
never changed in place. One of those that leaves its box or region meanwhile is passed over.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from aoe3.engine.runtime import journal
from aoe3.engine.runtime.cells import CALLER, DEPTH, JOURNAL, RETURN_TO, Cells, Frame
from aoe3.engine.runtime.machine import ReturnPoint
from aoe3.engine.runtime.places import Figure, Figures, GoneFigure


def follow(
    c: Cells,
    v: Frame,
    old: Figures,
    new: Figures,
    slot: int | None = None,
    named: Figures = (),
    held: Sequence[int] | None = None,
) -> None:
    """`old` have become `new`. If a variable named them, `slot` is that one and `named` is what it now holds.

    `held` are the slots to look at, if not all. A move changes only the loops' lists, and `move_one` in
    `compile/figure_effects.py` does without this call where it can tell that none has the figure.
    """
    kinds = _ANY_HOLDER if new and type(new[0]) is GoneFigure else _LOOPS
    while True:
        for index in range(len(v) + DEPTH) if held is None else held:
            if index != slot and type(value := v[index]) in kinds and value:
                if type(value) is list and len(old) == 1 and old[0] not in value:
                    continue  # the usual case: a loop that waits for other figures
                v[index] = _revised(c, value, old, new)
        if slot is not None:
            v[slot] = named[0] if isinstance(v[slot], Figure) else named
        if v[DEPTH] <= 1:
            return
        point = v[RETURN_TO]
        slot, held = (point.passed.get(slot), point.held) if type(point) is ReturnPoint else (None, None)
        # A caller's frame is shared with earlier positions, so it is copied to change.
        v[CALLER] = v[CALLER].copy()
        v = v[CALLER]


def catch_up(c: Cells, v: Frame, before: Any, arguments: int) -> None:
    """After a plugin's hook, which was given the first `arguments` slots. `before` is the journal as it was."""
    for entry in journal.entries(c[JOURNAL], before):
        if entry[1] == journal.REMOVED:
            removed = entry[3]
            slot = next((index for index in range(arguments) if v[index] in (removed, removed[0])), None)
            follow(c, v, removed, gone(removed), slot, gone(removed))


def gone(figures: Iterable[Figure]) -> Figures:
    found = []
    for figure in figures:
        found.append(figure.gone)
    return tuple(found)


def still_there(figures: Figures) -> Figures:
    """Without those that are gone, which is seldom any."""
    for figure in figures:
        if type(figure) is GoneFigure:
            return tuple(each for each in figures if type(each) is Figure)
    return figures


def _revised(c: Cells, held: Any, old: Figures, new: Figures) -> Any:
    figures = (held,) if type(held) is Figure else held
    if not isinstance(figures[0], Figure) or (old[0] not in figures if len(old) == 1 else set(old).isdisjoint(figures)):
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
            if type(held) is not list or (after.place.box is figure.place.box and after is not figure.gone):
                revised.append(after)
    return revised[0] if type(held) is Figure else type(held)(revised)


_LOOPS = frozenset([list])
_ANY_HOLDER = frozenset([list, Figure, tuple])
