"""A curve through noisy trials, which predicts a figure at values that were never played.

This is stochastic kriging: a Gaussian process that is told how noisy each trial is, and that trials on common seeds
share their luck. It is a plane plus bends. The likelihood decides how much of each there is, so a straight response
draws on all games, and a bent one on those nearby.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

# The sizes that are tried, as parts of the spread of the trials, and the widths of a bend, as parts of the ranges.
_SLOPES = 0, 0.3, 3
_BENDS = 0, 0.1, 0.3, 1
_WIDTHS = 0.04, 0.15, 0.6
# A bend must make the trials this much likelier, as a logarithm, so that luck seldom passes for one.
_DOUBT = 2


class Trials:
    """Running sums of some figures at some places, all on the same seeds. A place has coordinates from 0 to 1."""

    def __init__(self, places: Array, figures: int) -> None:
        self.places, self.seeds = places, 0
        self._sums = np.zeros((len(places), figures))
        self._squares, self._unshared_squares = np.zeros(figures), np.zeros(figures)

    def add(self, figures: Sequence[Sequence[float]]) -> None:
        """One seed's figures at each place."""
        found = np.array(figures, dtype=float)
        self.seeds += 1
        self._sums += found
        self._squares += (found**2).sum(0)
        self._unshared_squares += ((found - found.mean(0)) ** 2).sum(0)

    @property
    def means(self) -> Array:
        return self._sums / self.seeds

    def scatter(self, unshared: bool) -> tuple[Array, int]:
        """Each figure's sum of squared deviations, and their degrees of freedom. A seed's own luck can be left out."""
        means = self.means - self.means.mean(0) if unshared else self.means
        squares = (self._unshared_squares if unshared else self._squares) - self.seeds * (means**2).sum(0)
        return np.maximum(squares, 0), (self.seeds - 1) * (len(self.places) - unshared)


@dataclass(frozen=True)
class _Shape:
    slope: float
    bend: float
    width: float
    level: float = 3

    def covariance(self, these: Array, those: Array) -> Array:
        """A level, a plane, and Matérn's kernel of order 3/2."""
        distance = np.sqrt(((these[:, None] - those[None]) ** 2).mean(2)) / self.width
        bends = self.bend**2 * (1 + distance) * np.exp(-distance)
        return np.asarray(self.level**2 + self.slope**2 * (these - 0.5) @ (those - 0.5).T + bends)


class Response:
    """Of one of the figures."""

    def __init__(self, all_trials: Sequence[Trials], figure: int) -> None:
        self._places = np.concatenate([each.places for each in all_trials])
        means = np.concatenate([each.means[:, figure] for each in all_trials])
        self._level, self._spread = means.mean(), means.std() or 1
        means = (means - self._level) / self._spread
        noise = _noise(all_trials, figure) / self._spread**2 + 1e-6 * np.eye(len(means))

        def unlikelihood(shape: _Shape) -> float:
            covariance = shape.covariance(self._places, self._places) + noise
            misfit = means @ np.linalg.solve(covariance, means) + np.linalg.slogdet(covariance)[1]
            return round(float(misfit) / 2 + _DOUBT * bool(shape.bend), 6)

        self._shape = min((_Shape(*each) for each in product(_SLOPES, _BENDS, _WIDTHS)), key=unlikelihood)
        self._weights = np.linalg.solve(self._shape.covariance(self._places, self._places) + noise, means)
        self._noise = noise

    def at(self, places: Array) -> Array:
        return np.asarray(self._level + self._spread * self._shape.covariance(places, self._places) @ self._weights)

    def error(self, places: Array) -> Array:
        """The standard error of `at`. Trials that agree by luck must not rule out another level or slope."""
        vague = 10 * max(1, self._noise.max()) ** 0.5
        shape = replace(self._shape, level=vague, slope=vague)
        across = shape.covariance(places, self._places)
        known = across * np.linalg.solve(shape.covariance(self._places, self._places) + self._noise, across.T).T
        return np.asarray(self._spread * np.sqrt((shape.covariance(places, places).diagonal() - known.sum(1)).clip(0)))


def _noise(all_trials: Sequence[Trials], figure: int) -> Array:
    """The covariance of the trials' means."""

    def variance(unshared: bool) -> float:
        parts = [each.scatter(unshared) for each in all_trials]
        return float(sum(squares[figure] for squares, _ in parts)) / max(sum(freedom for _, freedom in parts), 1)

    whole = variance(unshared=False)
    own = min(variance(unshared=True), whole)
    batch = np.array([number for number, each in enumerate(all_trials) for _ in each.places])
    seeds = np.array([all_trials[number].seeds for number in batch])
    return np.asarray(((whole - own) * (batch[:, None] == batch) + own * np.eye(len(batch))) / seeds)
