"""The different groups that can be taken from some figures."""

from functools import lru_cache
from operator import attrgetter

from aoe3.common import limits
from aoe3.engine.runtime.cells import Trouble
from aoe3.engine.runtime.picking import Pick, picking
from aoe3.engine.runtime.places import Figure, Figures

_RANK = attrgetter("rank")


@lru_cache(maxsize=2048)
def groups(figures: Figures, fewest: int | None = None, most: int | None = None) -> tuple[Figures, ...]:
    """Smallest first. With one size, they have that many, or else all the figures."""
    if fewest is None:
        fewest, most = 1, len(figures)
    elif most is None:
        fewest = most = min(fewest, len(figures))
    alike: dict[Figure, int] = {}
    for figure in sorted(figures, key=_RANK):
        alike[figure] = alike.get(figure, 0) + 1
    different = tuple(alike)
    return tuple([pick(different) for pick in _shapes(tuple(alike.values()), fewest, most)])


@lru_cache(maxsize=256)
def _shapes(counts: tuple[int, ...], fewest: int, most: int) -> list[Pick]:
    """What picks each group from one figure of each sort. Many owners and places have the same counts."""
    found: list[tuple[int, ...]] = [()]
    fewest, remaining = max(fewest, 1), sum(counts)
    for sort, count in enumerate(counts):
        remaining -= count
        found = [
            group + (sort,) * taken
            for group in found
            for taken in range(max(0, fewest - len(group) - remaining), min(count, most - len(group)) + 1)
        ]
        if len(found) > limits.OPTIONS:
            message = f"these figures form more than {limits.OPTIONS:,} different groups"
            raise Trouble(message, "Limit their size: groups(figures, 1, 8).")
    return [picking(group) for group in sorted(filter(None, found), key=len)]
