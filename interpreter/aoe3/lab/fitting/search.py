"""Chooses which values to play next, and says which look best. It knows nothing of games.

It scans the whole ranges, then plays ever closer around the best point so far, and last that point alone. All points
of a step share their seeds, and each step has new ones. After each, the response curves are fitted anew.
"""

import random
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import product

import numpy as np

from aoe3.lab.fitting.ranges import NumberRange, Point
from aoe3.lab.fitting.response import Array, Response, Trials

_SCAN_SHARE = 0.3
# Fewer seeds could not show even the plainest effect.
_LEAST_SCAN = 10
_SCANNED_VALUES, _INNER_POINTS = 7, 3
# How far around the best point a step plays, as a part of each range, and its share of the budget.
_STEPS = ((1 / 6, 0.15), (1 / 16, 0.15), *[(0, 0.05)] * 8)
# Of points that do alike, this prefers the one nearest to the rules as they are.
_INERTIA = 0.02
# A point is ruled out if it misses by so many standard errors more than the tolerance.
_ERRORS = 2.5
STEPS = 1 + len(_STEPS)

# A point, by the positions of its values in their ranges.
_Indexes = tuple[int, ...]


class Search:
    """`goals` are what the figures should be. `tolerances` put their misses on one scale."""

    def __init__(self, ranges: Sequence[NumberRange], goals: Sequence[float]) -> None:
        self._ranges, self._goals = ranges, goals
        self.tolerances: Sequence[float] = [1] * len(goals)
        self._trials: list[Trials] = []
        self._tried: dict[Point, None] = {}
        self._responses: list[Response] = []
        self._home = tuple(e.values[len(e.values) // 2] if e.present is None else e.present for e in ranges)

    def steps(self, budget: int) -> Iterator[tuple[list[Point], Trials, int]]:
        """The points of each step, the sums to fill, and for how many seeds. `budget` counts seeds times points."""
        for number, (radius, share) in enumerate([(1.0, _SCAN_SHARE), *_STEPS]):
            points = list(dict.fromkeys(self._around(self.best(), radius, number) if number else self._scan()))
            trials = self.new_trials(points)
            yield points, trials, max(round(budget * share / len(points)), 1 if number else _LEAST_SCAN)
            if not trials.seeds:
                return

    def new_trials(self, points: Sequence[Point]) -> Trials:
        """To be filled before the search is asked anything more."""
        self._trials.append(Trials(self.places(points), len(self._goals)))
        self._tried |= dict.fromkeys(points)
        self._responses = []
        return self._trials[-1]

    def best(self) -> Point:
        return self._lowest(self._losses)

    def rules_out_all(self) -> bool:
        """Whether every point clearly misses a goal, however the luck of the trials went."""
        return bool(self._least_misses([self._lowest(self._least_misses)])[0] > 1)

    def misses(self, points: Sequence[Point]) -> Array:
        """For each point and figure, by how many tolerances it is expected to miss."""
        played = [each for each in self._trials if each.seeds]
        self._responses = self._responses or [Response(played, figure) for figure in range(len(self._goals))]
        expected = np.stack([each.at(self.places(points)) for each in self._responses], axis=1)
        return np.asarray((expected - self._goals) / self.tolerances)

    def places(self, points: Sequence[Point]) -> Array:
        low, high = (np.array([each.values[end] for each in self._ranges]) for end in (0, -1))
        return np.asarray((np.array(points) - low) / (high - low))

    def _losses(self, points: Sequence[Point]) -> Array:
        distances = (self.places(points) - self.places([self._home]).clip(0, 1)) ** 2
        return np.asarray((self.misses(points) ** 2).sum(1) + _INERTIA * distances.sum(1))

    def _least_misses(self, points: Sequence[Point]) -> Array:
        """Of each point's worst figure, in tolerances, with the benefit of the doubt."""
        misses = abs(self.misses(points))
        errors = np.stack([each.error(self.places(points)) for each in self._responses], axis=1) / self.tolerances
        return np.asarray((misses - _ERRORS * errors).max(1))

    def _lowest(self, losses: Callable[[Sequence[Point]], Array]) -> Point:
        """A pattern search on the response curves, from the best point that was played."""

        def least(candidates: Sequence[_Indexes]) -> _Indexes:
            return candidates[int(losses([self._point(each) for each in candidates]).round(7).argmin())]

        here = least([self._indexes(point) for point in self._tried])
        sizes = [len(each.values) for each in self._ranges]
        for halvings in range(1, max(sizes).bit_length() + 1):
            strides = [max(size >> halvings, 1) for size in sizes]
            while (better := least([here, *self._neighbours(here, strides)])) != here:
                here = better
        return self._point(here)

    def _scan(self) -> Iterator[Point]:
        """Even steps for one number. For more, the middle, some corners, and a Latin hypercube between them."""
        count = len(self._ranges)
        if count == 1:
            shares = [[step / (_SCANNED_VALUES - 1)] for step in range(_SCANNED_VALUES)]
        else:
            chance, inner = random.Random(count), [(step + 0.5) / (_INNER_POINTS + 1) for step in (0, 1, 3)]
            columns = [chance.sample(inner, _INNER_POINTS) for _ in self._ranges]
            corners = ([(sign + 1) / 2 for sign in signs] for signs in _signs(count))
            shares = [[0.5] * count, *corners, *map(list, zip(*columns, strict=True))]
        for row in shares:
            yield self._point([round(share * (len(e.values) - 1)) for share, e in zip(row, self._ranges, strict=True)])

    def _around(self, centre: Point, radius: float, turn: int) -> Iterator[Point]:
        yield centre
        strides = [max(round(radius * len(each.values)), 1) for each in self._ranges]
        for signs in _signs(len(centre)) if radius else ():
            yield self._point(self._moved(self._indexes(centre), strides, [sign * (-1) ** turn for sign in signs]))

    def _neighbours(self, here: _Indexes, strides: Sequence[int]) -> Iterator[_Indexes]:
        return (self._moved(here, strides, signs) for signs in product((-1, 0, 1), repeat=len(here)))

    def _moved(self, here: _Indexes, strides: Sequence[int], signs: Sequence[int]) -> _Indexes:
        moves = zip(here, strides, signs, self._ranges, strict=True)
        return tuple(min(max(index + stride * sign, 0), len(each.values) - 1) for index, stride, sign, each in moves)

    def _point(self, indexes: Sequence[int]) -> Point:
        return tuple(each.values[index] for each, index in zip(self._ranges, indexes, strict=True))

    def _indexes(self, point: Point) -> _Indexes:
        return tuple(bisect_left(each.values, value) for each, value in zip(self._ranges, point, strict=True))


def _signs(count: int) -> list[list[int]]:
    """The fewest corners in which each number is low and high equally often, whatever another is (Hadamard)."""
    columns = (1, 2, 4, 7, 3) if count > 3 else (1, 2, 3)
    return [
        [(-1) ** (row & column).bit_count() for column in columns[:count]] for row in range(1 << count.bit_length())
    ]
