"""What the built-in functions do."""

from collections.abc import Callable, Sequence
from typing import Any

from aoe3.common import limits
from aoe3.engine.runtime import chance, mutations
from aoe3.engine.runtime.cells import ACTING, UNSHUFFLED, WORK, Cells, Trouble
from aoe3.engine.runtime.groups import groups
from aoe3.engine.runtime.set_solver import best_sets
from aoe3.engine.runtime.things import Standing, Thing
from aoe3.language import types as t


def charge(c: Cells, items: int, weight: int = 1) -> None:
    """Count work on a long list, so that nested formulas cannot run for ever."""
    c[WORK] += items * weight
    if items > limits.LIST_ITEMS:
        raise Trouble(f"a list has grown past {limits.LIST_ITEMS:,} items", "Make it smaller.")
    if c[WORK] > limits.ITEMS_BETWEEN_CHOICES:
        message = f"the rules have gone through {limits.ITEMS_BETWEEN_CHOICES:,} list items without a choice"
        raise Trouble(message, "Look for long lists inside one another.")


def divide(number: int, divisor: int) -> int:
    if divisor == 0:
        raise Trouble("this divides by zero", "Test the divisor first, or use max(1, …).")
    return number // divisor


def ranked(players: Sequence[Thing], scores: list[int]) -> tuple[Standing, ...]:
    """Best first. Players who are level keep their order."""
    waiting: list[int | None] = [*scores]
    standings = []
    best_first = sorted(scores, reverse=True)
    for score in best_first:
        index = waiting.index(score)
        waiting[index] = None
        # Twice as fast as calling the class.
        standings.append(tuple.__new__(Standing, (players[index], best_first.index(score) + 1, scores.count(score))))
    return tuple(standings)


def distinct(items: tuple[Any, ...]) -> tuple[Any, ...]:
    seen: dict[Any, None] = {}
    for item in items:  # for a short list, quicker than `dict.fromkeys`
        seen[item] = None
    return items if len(seen) == len(items) else tuple(seen)


def _filled(items: Sequence[Any]) -> Sequence[Any]:
    if not items:
        raise Trouble("this needs an item of a list that is empty", "Test the list with any(…) first.")
    return items


def _range(c: Cells, lowest: int, highest: int) -> tuple[int, ...]:
    charge(c, max(0, highest + 1 - lowest))
    return tuple(range(lowest, highest + 1))


def _connected(regions: Sequence[Thing]) -> tuple[tuple[Thing, ...], ...]:
    left, areas = list(dict.fromkeys(regions)), []
    while left:
        area = [left.pop(0)]
        for region in area:
            area += [each for each in left if each in region.borders]
            left = [each for each in left if each not in area]
        areas.append(tuple(area))
    return tuple(areas)


def _shuffled(c: Cells, items: Sequence[Any]) -> tuple[Any, ...]:
    mixed = chance.shuffled(c, items)
    return tuple(items) if c[UNSHUFFLED] and items and getattr(items[0], "type", None) == t.PLAYER else mixed


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "all": all,
    "first": lambda items, count=None: _filled(items)[0] if count is None else items[: max(count, 0)],
    "last": lambda items, count=None: _filled(items)[-1] if count is None else items[max(len(items) - count, 0) :],
    "distinct": distinct,
    "reversed": lambda items: items[::-1],
    "sum": sum,
    "min": lambda first, *more: min(first, *more) if more else min(_filled(first)),
    "max": lambda first, *more: max(first, *more) if more else max(_filled(first)),
    "remainder": lambda number, divisor: number - divide(number, divisor) * divisor,
    "groups": groups,
    "connected": _connected,
    "best_sets": best_sets,
}
FUNCTIONS_OF_THE_CELLS: dict[str, Callable[..., Any]] = {
    "range": _range,
    "roll": lambda c, sides: mutations.roll(c, c[ACTING], sides),
    "shuffled": _shuffled,
}
