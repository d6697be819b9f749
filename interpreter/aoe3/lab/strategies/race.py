"""Successive halving: all entrants play the same seeds, the worse half drops out, and the rest play on."""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

Entrant = TypeVar("Entrant", bound=Hashable)


def race(
    entrants: Sequence[Entrant],
    budget: int,
    play: Callable[[Sequence[Entrant], int], None],
    score: Callable[[Entrant], float],
) -> list[Entrant]:
    """The entrants, best first. `play` gives each a number of seeds, and `score` is the mean of all so far.

    Each heat takes an equal part of the budget of games, but at least one seed.
    """
    ranked, left = list(entrants), len(entrants)
    heats = max(math.ceil(math.log2(left)) - 1, 1) if left else 0
    for _ in range(heats):
        play(ranked[:left], max(budget // heats // left, 1))
        ranked[:left] = sorted(ranked[:left], key=lambda each: -score(each))
        left = math.ceil(left / 2)
    return ranked
