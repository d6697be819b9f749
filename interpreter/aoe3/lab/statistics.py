"""Running sums over games, and the intervals that follow from them. docs/balance.md gives the method."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from aoe3.lab.facts import Facts

RISK = 0.05


@dataclass(frozen=True)
class Estimate:
    """A mean and its interval. Too few games give no interval."""

    mean: float
    low: float | None = None
    high: float | None = None

    def excludes(self, value: float) -> bool:
        return self.low is not None and self.high is not None and not self.low <= value <= self.high


@dataclass(slots=True)
class _Sum:
    total: float = 0
    squares: float = 0
    least: float = 0
    games_with: int = 0


class Sums:
    """Takes the same memory however many games it has seen."""

    def __init__(self) -> None:
        self.games = 0
        self._sums: dict[str, _Sum] = {}

    def add(self, facts: Facts) -> None:
        self.games += 1
        for key, value in facts.items():
            found = self._sums.get(key) or self._sums.setdefault(key, _Sum())
            found.total += value
            found.squares += value * value
            found.least = min(found.least, value)
            found.games_with += value != 0

    @property
    def keys(self) -> Iterable[str]:
        return self._sums.keys()

    def total(self, key: str) -> float:
        return self._sums.get(key, _Sum()).total

    def is_ever_negative(self, key: str) -> bool:
        return self._sums.get(key, _Sum()).least < 0

    def games_with(self, key: str) -> int:
        """How many games gave something other than 0."""
        return self._sums.get(key, _Sum()).games_with

    def mean(self, key: str) -> float:
        return self.total(key) / self.games

    def estimate(self, key: str, risk: float = RISK) -> Estimate:
        """Student's interval."""
        mean = self.mean(key)
        if self.games < 2:
            return Estimate(mean)
        squares = self._sums.get(key, _Sum()).squares
        variance = max(squares - self.games * mean**2, 0) / (self.games - 1)
        reach = _quantile(risk, self.games - 1) * math.sqrt(variance / self.games)
        return Estimate(mean, mean - reach, mean + reach)

    def share(self, key: str, risk: float = RISK) -> Estimate:
        return share(self.total(key), self.games, risk)


def share(hits: float, tries: float, risk: float = RISK) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    if not tries:
        return Estimate(0)
    z, part = _quantile(risk, math.inf), hits / tries
    centre = (hits + z * z / 2) / (tries + z * z)
    reach = z * math.sqrt(max(hits * (1 - part), 0) + z * z / 4) / (tries + z * z)
    return Estimate(part, max(0, min(centre - reach, part)), min(1, max(centre + reach, part)))


class Pairs:
    """Games of a base and a variant, two on each seed. Each pair belongs to one tuning of the bots."""

    def __init__(self, tunings: int = 1) -> None:
        self.base, self.variant, self._differences = Sums(), Sums(), Sums()
        self._by_tuning = [Sums() for _ in range(tunings)] if tunings > 1 else []
        self.alike = 0

    @property
    def games(self) -> int:
        return self._differences.games

    def add(self, base: Facts, variant: Facts, tuning: int = 0) -> None:
        gaps = {key: gap for key in base | variant if (gap := variant.get(key, 0) - base.get(key, 0))}
        self.alike += not gaps
        self.base.add(base)
        self.variant.add(variant)
        for sums in (self._differences, *self._by_tuning[tuning : tuning + 1]):
            sums.add(gaps)

    def difference(self, key: str, risk: float = RISK, is_share: bool = False) -> Estimate:
        """Variant less base. The interval is never narrower than the spread between tunings allows."""
        found = self._differences.estimate(key, risk)
        mean, low, high = found.mean, found.low, found.high
        if low is None or high is None:
            return found
        differing = self._differences.games_with(key)
        if is_share and not differing:
            unseen = 1 - risk ** (1 / self.games)  # anything more common would hardly have gone unseen
            return Estimate(0, -unseen, unseen)
        if self._by_tuning:
            across = Sums()
            for sums in self._by_tuning:
                if sums.games:
                    across.add({key: sums.mean(key)})
            spread = across.estimate(key, risk)
            if spread.high is None:
                return Estimate(mean)
            reach = spread.high - spread.mean
            low, high = min(low, mean - reach), max(high, mean + reach)
        # A few pairs can all differ the same way by chance, and Student's interval then shrinks to nothing.
        if 2 * 0.5**differing > risk:
            low, high = min(low, 0), max(high, 0)
        return Estimate(mean, low, high)


def _quantile(risk: float, freedom: float) -> float:
    # Imported here, so that workers never load it.
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 1 - risk / 2))
