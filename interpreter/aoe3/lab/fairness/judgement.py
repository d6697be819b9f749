"""From games in which each tile of a group was bought, to whether one of them is fair beside the others."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, variance

from aoe3.engine.inspect import Thing
from aoe3.lab.rows import Fairness
from aoe3.lab.statistics import Estimate, Pairs

# However alike its peers are, a tile within this many points of them is in line.
LEAST_LEEWAY = 2.0
_KEY = "score"


@dataclass(frozen=True)
class Judgement:
    """`gap` is what a tile brings beyond the mean of its peers. Within `leeway` of 0, that is usual among them."""

    gap: Estimate
    leeway: float
    games: int

    @property
    def fairness(self) -> Fairness:
        if abs(self.gap.mean) > self.leeway:
            if self._reach < self._reach_wanted:
                return "too strong" if self.gap.mean > 0 else "too weak"
        elif self._reach <= self._reach_wanted:
            return "in line"
        return "undecided"

    @property
    def is_finding(self) -> bool:
        return self.fairness in ("too strong", "too weak")

    @property
    def games_needed(self) -> int | None:
        """About how many would decide an open case, if the gap stays as it looks."""
        if self.fairness != "undecided" or not self.gap.ends:
            return None
        games = 1.5 * self.games * max(self._reach / self._reach_wanted, 1) ** 2
        step = 10 ** max(1, int(math.log10(games)) - 1)
        return int(math.ceil(games / step) * step)

    @property
    def _reach_wanted(self) -> float:
        """A finding must clear half the leeway, not just 0: a few games misjudge a tile that rarely pays much."""
        size = abs(self.gap.mean)
        return size - self.leeway / 2 if size > self.leeway else self.leeway

    @property
    def _reach(self) -> float:
        return max((abs(end - self.gap.mean) for end in self.gap.ends), default=math.inf)


class PeerGroup:
    """Sums, for each tile, its score less the mean of its peers' on the same seed.

    `shares` are for the tiles that are played in turns: on what part of the seeds.
    """

    def __init__(self, peers: Mapping[Thing, Sequence[Thing]], shares: Mapping[Thing, float]) -> None:
        self._peers, self._shares = peers, shares
        self._gaps = {tile: Pairs() for tile in peers}
        self._standings = {tile: Pairs() for tile in peers}

    def add(self, base: Mapping[Thing, float], scores: Mapping[Thing, float]) -> None:
        """One seed's scores without each tile and with it. A tile whose game failed or was not played has none."""
        for tile, score in scores.items():
            others = [peer for peer in self._peers[tile] if peer in scores]
            if others:
                # A peer whose turn it is stands in for those that wait.
                weights = [1 / self._shares.get(peer, 1) for peer in others]
                self._gaps[tile].add({_KEY: fmean([scores[peer] for peer in others], weights)}, {_KEY: score})
            # To be told apart, peers need one yardstick on all seeds: the games that every seed has.
            steady = [scores[each] for each in (tile, *others) if each not in self._shares]
            self._standings[tile].add({_KEY: fmean([base[tile], *steady])}, {_KEY: score})

    def judge(self, tile: Thing, risk: float) -> Judgement | None:
        """None if it has no peers, or no games."""
        pairs = self._gaps[tile]
        if not pairs.games:
            return None
        return Judgement(pairs.difference(_KEY, risk), max(LEAST_LEEWAY, self._spread(tile)), pairs.games)

    def _spread(self, tile: Thing) -> float:
        """The standard deviation of its peers' worth, less the part that the luck of these games explains."""
        peers = [self._standings[peer] for peer in self._peers[tile] if self._standings[peer].games > 1]
        if len(peers) < 2:
            return 0
        seen = variance(each.variant.mean(_KEY) - each.base.mean(_KEY) for each in peers)
        return math.sqrt(max(seen - fmean(each.squared_error(_KEY) for each in peers), 0))
