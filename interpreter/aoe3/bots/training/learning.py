"""Turns experience into better weights, by natural policy gradient.

Each option's score should come to its worth in points, divided by CURIOSITY. A step is a ridge regression:
it explains how far the results beat the forecast by the features in which the options taken differed from
the others. So a rare building is learnt as fast as a common box, and weights with little evidence move little.

Sums avoid BLAS, whose threads would let the last bits depend on the machine's load and cores.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aoe3.bots.forecast import Prospects
from aoe3.bots.training.practice import CURIOSITY, Experience
from aoe3.bots.training.tally import Tally, Vector
from aoe3.bots.weights import ALWAYS, Weights, WeightTable

# A weight for one moment needs this many times the evidence of one for ALWAYS.
MOMENT_CAUTION = 4
# Weight decay: in each step, every weight is pulled towards 0 with the evidence of this many choices.
_FORGETTING = 0.5
_SOLVER_ROUNDS = 20
_OUTLOOK_CAUTION = 200
_DIGITS = 3


class Lesson:
    """Games that were all played with the same weights. `columns` has the key and moment of each weight they used."""

    def __init__(self, weights: Weights, experiences: Sequence[Experience]) -> None:
        self._weights = weights
        columns: dict[tuple[str, str], int] = {}
        numbers: dict[object, int] = {}
        # Flat arrays of small integers: as Python lists, these would take hundreds of megabytes.
        parts, sizes = array("i"), array("i")
        terms = []
        for experience in experiences:
            for keys, moments in (each for each in experience.sums if each not in numbers):
                numbers[keys, moments] = len(sizes)
                parts.extend(columns.setdefault((key, moment), len(columns)) for key in keys for moment in moments)
                sizes.append(len(keys) * len(moments))
            terms.append(np.array([numbers[each] for each in experience.sums], np.int32)[np.asarray(experience.terms)])
        self.columns = list(columns)

        def joined(name: str) -> NDArray[Any]:
            return np.concatenate([np.array(getattr(experience, name)) for experience in experiences])

        # Two sparse matrices, options by sums and sums by weights. Their product would take far more memory.
        self._options = Tally.of(np.concatenate(terms), joined("lengths"), len(sizes))
        self._sums = Tally.of(parts, sizes, len(columns))
        widths = joined("widths")
        self._choice = np.repeat(np.arange(len(widths)), widths)
        self._starts = np.cumsum(widths) - widths
        self._surprises, self._first_surprises = joined("surprises"), joined("first_surprises")
        self._old = np.array([weights.options.get(key, {}).get(moment, 0.0) for key, moment in columns])
        scores = joined("scores") if experiences[0].scores else self._options @ (self._sums @ self._old)
        if experiences[0].chances:
            odds = joined("chances")
        else:
            behind = scores - np.maximum.reduceat(scores, self._starts)[self._choice]
            odds = np.exp(behind / joined("temperatures")[self._choice])
        self._chances = odds / np.add.reduceat(odds, self._starts)[self._choice]
        self._taken = self._starts + joined("taken")
        self._credit = self._credit_for(self._surprises) - CURIOSITY * self._spread(scores)

    def step(
        self, rate: float, limit: float, caution: Callable[[str], float], moment_caution: float = MOMENT_CAUTION
    ) -> Weights:
        """Move each weight by `limit` at most.

        `caution` is a key's ridge penalty: with this many choices as evidence, it moves half way. Infinity freezes it.
        """
        ridge = np.array([caution(key) * (1 if when == ALWAYS else moment_caution) for key, when in self.columns])
        free = np.isfinite(ridge)
        if not free.any():
            return self._weights
        columns, sums = [column for column, yes in zip(self.columns, free, strict=True) if yes], self._sums.only(free)
        ridge = ridge[free]

        def back(by_option: Vector) -> Vector:
            return sums.transposed @ (self._options.transposed @ by_option)

        def curvature(direction: Vector) -> Vector:
            return np.asarray(back(self._spread(self._options @ (sums @ direction))) + ridge * direction)

        gradient = back(self._credit) - CURIOSITY * _FORGETTING * self._old[free]
        change = rate * _solve(curvature, gradient, ridge + back(self._chances * (1 - self._chances)))
        new = self._old[free] + np.clip(change, -limit, limit)
        options = {key: dict(row) for key, row in self._weights.options.items()}
        for (key, moment), weight in zip(columns, new.tolist(), strict=True):
            options.setdefault(key, {})[moment] = round(weight, _DIGITS)
        return replace(self._weights, options=options)

    def misjudgements(self, keys: Iterable[str], by_next_round: bool = False) -> Iterator[tuple[float, float]]:
        """For each key with evidence: by how many points its options beat their rating, and the standard error.

        The next round's forecast shows a prompt gain with far less noise than the result does.
        """
        columns = {column: index for index, column in enumerate(self.columns)}
        surprises = self._first_surprises if by_next_round else self._surprises
        by_option = self._credit + self._credit_for(surprises - self._surprises)
        for key in keys:
            active = self._options @ (self._sums @ np.eye(1, len(columns), columns[key, ALWAYS])[0])
            evidence = float(np.sum(active * self._spread(active)))
            credit = np.add.reduceat(active * by_option, self._starts)
            if evidence > 1e-6:
                # The observed variance is too small if a rare option was never taken, the expected one if it was.
                variance = max(float(np.sum(credit**2)), evidence * float(np.mean(surprises**2)))
                yield float(np.sum(credit)) / evidence, variance**0.5 / evidence

    def _credit_for(self, surprises: Vector) -> Vector:
        slope = -self._chances  # of the logarithm of the chance of the option taken, by each option's score
        slope[self._taken] += 1
        return np.asarray(slope * surprises[self._choice])

    def _spread(self, by_option: Vector) -> Vector:
        """Each option's distance from the expected value of its choice, times its chance."""
        expected = np.add.reduceat(self._chances * by_option, self._starts)
        return np.asarray(self._chances * (by_option - expected[self._choice]))


def _solve(apply: Callable[[Vector], Vector], target: Vector, scale: Vector) -> Vector:
    """Conjugate gradients."""
    result, rest = np.zeros_like(target), target
    direction = rest / scale
    size = np.sum(rest * direction)
    for _ in range(_SOLVER_ROUNDS):
        if size < 1e-12:
            break
        image = apply(direction)
        length = size / np.sum(direction * image)
        result, rest = result + length * direction, rest - length * image
        size, before = np.sum(rest * rest / scale), size
        direction = rest / scale + size / before * direction
    return result


class OutlookFit:
    """Fits the outlook by ridge regression on all rounds so far, with older ones counting less.

    A weight is pulled towards its starting value or, if it has none, towards its fit over all moments.
    """

    def __init__(self, start: WeightTable) -> None:
        self._start = start
        self._keys = {key: index for index, key in enumerate(sorted(start))}
        # By moment: the products of the features, with the result in the last row and column.
        self._products: dict[str, Vector] = {}

    def add(self, rounds: Iterable[tuple[Prospects, list[float]]], fading: float) -> None:
        by_moment = defaultdict(list)
        for prospects, results in rounds:
            by_moment[prospects.moment].append((prospects, results))
            for key in (key for features in prospects.features for key in features):
                self._keys.setdefault(key, len(self._keys))
        size = len(self._keys) + 1
        for moment, old in self._products.items():
            added = [len(old) - 1] * (size - len(old))
            self._products[moment] = fading * np.insert(np.insert(old, added, 0, axis=0), added, 0, axis=1)
        for moment, seen in by_moment.items():
            rows = np.concatenate([self._rows(prospects, results) for prospects, results in seen])
            self._products[moment] = self._products.get(moment, 0) + np.einsum("ni,nj->ij", rows, rows)

    def table(self) -> WeightTable:
        if not self._products:
            return self._start
        whole = sum(self._products.values(), np.zeros(()))
        fitted = {ALWAYS: self._fit(whole, ALWAYS, np.zeros(len(self._keys)))}
        fitted |= {moment: self._fit(each, moment, fitted[ALWAYS]) for moment, each in self._products.items()}
        return {
            key: {moment: round(float(weights[index]), _DIGITS) for moment, weights in fitted.items()}
            for key, index in self._keys.items()
        }

    def _rows(self, prospects: Prospects, results: list[float]) -> Vector:
        rows = np.zeros((len(results), len(self._keys) + 1))
        for row, features, score, result in zip(rows, prospects.features, prospects.scores, results, strict=True):
            row[[self._keys[key] for key in features]] = list(features.values())
            row[-1] = result - score
        return np.asarray(rows - rows.mean(axis=0))

    def _fit(self, products: Vector, moment: str, fallback: Vector) -> Vector:
        prior = np.array([self._start.get(key, {}).get(moment, fallback[index]) for key, index in self._keys.items()])
        caution = _OUTLOOK_CAUTION if self._start else _OUTLOOK_CAUTION / 20
        matrix = products[:-1, :-1] + caution * np.eye(len(prior))
        return np.asarray(np.linalg.solve(matrix, products[:-1, -1] + caution * prior))
