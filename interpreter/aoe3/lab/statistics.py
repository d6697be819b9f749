"""Running sums over games, and the intervals that follow from them. docs/balance.md gives the method."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from statistics import NormalDist

from aoe3.lab.metrics import Measurements

RISK = 0.05


@dataclass(frozen=True)
class Estimate:
    """A mean and its interval. Too few games give no interval."""

    mean: float
    low: float | None = None
    high: float | None = None

    @property
    def ends(self) -> list[float]:
        """Low and high, or nothing."""
        return [] if self.low is None or self.high is None else [self.low, self.high]

    def excludes(self, value: float) -> bool:
        return self.low is not None and self.high is not None and not self.low <= value <= self.high


@dataclass(slots=True)
class MetricSum:
    """`games_with` counts the games that gave something other than 0."""

    total: float = 0
    squares: float = 0
    least: float = 0
    games_with: int = 0

    def usual_size(self, guess: float) -> float:
        """The root mean square of the values other than 0, among which the guess counts as one more."""
        return math.sqrt((self.squares + guess**2) / (self.games_with + 1))


class Sums:
    """Takes the same memory however many games it has seen."""

    def __init__(self) -> None:
        self.games = 0
        self._sums: dict[str, MetricSum] = {}

    def add(self, game: Measurements) -> None:
        self.games += 1
        for key, value in game.items():
            found = self._sums.get(key) or self._sums.setdefault(key, MetricSum())
            found.total += value
            found.squares += value * value
            found.least = min(found.least, value)
            found.games_with += value != 0

    @property
    def keys(self) -> Iterable[str]:
        return self._sums.keys()

    def __getitem__(self, key: str) -> MetricSum:
        return self._sums.get(key, MetricSum())

    def mean(self, key: str) -> float:
        return self[key].total / self.games

    def variance(self, key: str) -> float:
        return max(self[key].squares - self.games * self.mean(key) ** 2, 0) / (self.games - 1)

    def estimate(self, key: str, risk: float = RISK, jump: float = 0) -> Estimate:
        """Student's interval, widened to allow for games unseen so far that lie `jump` away from the mean."""
        mean = self.mean(key)
        if self.games < 2:
            return Estimate(mean)
        variance = self.variance(key)
        reach = _quantile(risk, self.games - 1) * math.sqrt(variance / self.games)
        if jump:
            reach = max(reach, _wilson_reach(variance, jump, self.games, risk))
        return Estimate(mean, mean - reach, mean + reach)

    def count(self, key: str, risk: float = RISK) -> Estimate:
        """For a number that may be 0 in most games. If it never is, this is Student's interval."""
        zeros = 1 - self[key].games_with / self.games
        return self.estimate(key, risk, zeros * self[key].usual_size(guess=1))

    def figure(self, key: str, is_share: bool) -> Estimate:
        """A share or a count. The interval of a count that was never below 0 does not reach there."""
        found = self.share(key) if is_share else self.count(key)
        return replace(found, low=0) if found.low is not None and found.low < 0 <= self[key].least else found

    def share(self, key: str, risk: float = RISK) -> Estimate:
        return share(self[key].total, self.games, risk)


def share(hits: float, tries: float, risk: float = RISK) -> Estimate:
    """Wilson's interval, which holds near 0 and 1 too."""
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

    def add(self, base: Measurements, variant: Measurements, tuning: int = 0) -> None:
        gaps = {key: gap for key in base | variant if (gap := variant.get(key, 0) - base.get(key, 0))}
        self.alike += not gaps
        self.base.add(base)
        self.variant.add(variant)
        self._differences.add(gaps)
        if self._by_tuning:
            self._by_tuning[tuning].add(gaps)

    def squared_error(self, key: str) -> float:
        """The variance of the mean difference. It takes two pairs."""
        return self._differences.variance(key) / self.games

    def difference(self, key: str, risk: float = RISK) -> Estimate:
        """Variant less base. The interval is never narrower than the spread between tunings allows."""
        if self.games < 2:
            return Estimate(self._differences.mean(key))
        # Where few pairs differ, they cannot tell how far the next might. Once the two games of a pair have parted,
        # they differ about as unrelated games do, and a count by 1 at least.
        unrelated = math.sqrt(self.base.variance(key) + self.variant.variance(key))
        found = self._differences.estimate(key, risk, self._differences[key].usual_size(guess=max(unrelated, 1)))
        mean, (low, high) = found.mean, found.ends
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
        # A few pairs can all differ the same way by chance, so a change must pass a sign test too.
        if 2 * 0.5 ** self._differences[key].games_with > risk:
            low, high = min(low, 0), max(high, 0)
        return Estimate(mean, low, high)


def _wilson_reach(variance: float, jump: float, games: int, risk: float) -> float:
    """Wilson's idea for a mean: judge each possible mean by the variance that it would have, not by the one seen.

    If a part p of all games lay `jump` away, the mean would move by d = p * jump, and the variance would be
    (1 - p) * variance + p * (1 - p) * jump². This solves d² = z² * that variance / games for d.
    """
    z2 = _quantile(risk, math.inf) ** 2
    half = z2 * (jump - variance / jump) / 2
    return (half + math.sqrt(half**2 + (games + z2) * z2 * variance)) / (games + z2)


def _quantile(risk: float, freedom: float) -> float:
    if freedom == math.inf:
        return NormalDist().inv_cdf(1 - risk / 2)
    from scipy.special import stdtrit  # large, so it is loaded as late as can be

    return float(stdtrit(freedom, 1 - risk / 2))
