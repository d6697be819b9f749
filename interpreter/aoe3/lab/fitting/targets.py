"""What a fit aims at: some figures of a game, each with the mean that it should have."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import ClassVar

from aoe3.common.faults import nearest
from aoe3.engine.game import Rules
from aoe3.engine.inspect import Thing, inspect
from aoe3.lab import metrics
from aoe3.lab.fairness import owner_style
from aoe3.lab.fairness.gift_sides import is_held, peer_sides, peers_of, score_key
from aoe3.lab.fairness.judgement import LEAST_LEEWAY
from aoe3.lab.fairness.owner_style import OwnerStyle
from aoe3.lab.lookup import find_metric, find_tile
from aoe3.lab.metrics import Measurements, Metric
from aoe3.lab.options import OptionError
from aoe3.lab.reports.number_format import number
from aoe3.lab.runs import Run
from aoe3.lab.sides import Side
from aoe3.lab.statistics import RISK, Sums

EVEN_SEATS = "even-seats"
_SHARE_TOLERANCE = 0.05
# Any other metric may miss by this part of its goal, or of its spread between games if that is more.
_OF_THE_GOAL, _OF_THE_SPREAD = 1 / 50, 1 / 5
_NUMBER = re.compile(r"([-+]?(?:[0-9]{1,12}(?:[.,][0-9]{1,12})?|[.,][0-9]{1,12}))\s*(%?)")
# A thousand in English, and one in German.
_AMBIGUOUS = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")


@dataclass(frozen=True)
class Goal:
    """One figure. If it does not `steer`, it is too noisy to search by, but a clear miss still counts.

    One that `is_minor` is reported only where it matters.
    """

    key: str
    name: str
    value: float
    within: float | None
    share: bool = False
    steers: bool = True
    is_minor: bool = False

    def tolerance(self, sums: Sums) -> float:
        if self.within is not None:
            return self.within
        spread = math.sqrt(sums.variance(self.key)) if sums.games > 1 else 0
        return max(_OF_THE_GOAL * abs(self.value), _OF_THE_SPREAD * spread, 0.01)

    def shown(self, value: float, signed: bool = False) -> str:
        """A lead or gap, whose goal is 0, has a sign and one place."""
        is_gap = self.key.endswith((".lead", ".gap"))
        return number(value, self.share, signed or is_gap, like=10 if is_gap else self.value)


@dataclass(frozen=True)
class Target:
    """A metric. `words` complete the sentence "It is reached if …". `owner` is the style that did best with a tile."""

    # Whether it is met through what the bots make of a number, so that they must learn each value's worth.
    rests_on_choices: ClassVar[bool] = True
    sides_a_seed: ClassVar[int] = 1

    words: str
    goals: tuple[Goal, ...]
    owner: OwnerStyle | None = field(default=None, kw_only=True)

    @property
    def builder(self) -> str | None:
        """The style in whose hands the tile is measured."""
        return self.owner.style if self.owner and self.owner.builds_on_it else None

    def for_another_table(self) -> "Target":
        """There the builder owns the peers too, or the gap would be one between two styles."""
        if not (self.builder and self.owner and self.owner.sides):
            return self
        own = self.owner.sides[1]
        return replace(self, owner=replace(self.owner, sides=(own, own)))

    def owner_styles(self, run: Run, rules: Rules) -> list[str]:
        """Those that may make more of it than the run's bots."""
        return []

    def in_best_hands(self, run: Run, side: Side, seeds: int) -> "Target":
        return self

    def sides(self, run: Run, side: Side) -> Sequence[Side]:
        """Those that one seed is played on."""
        return [side]

    def read(self, games: Sequence[Measurements]) -> Measurements:
        """The goals' figures, from one seed's games."""
        return {goal.key: games[0].get(goal.key, 0) for goal in self.goals}


@dataclass(frozen=True)
class _EvenSeats(Target):
    rests_on_choices = False

    seats: tuple[str, ...]
    players: int

    def read(self, games: Sequence[Measurements]) -> Measurements:
        [game], found = games, {}
        for seat in self.seats:
            above_all = game[metrics.mean_vp(seat)] - game[metrics.MEAN_VP]
            found[f"{seat}.lead"] = above_all * self.players / (self.players - 1)
            found[metrics.win_rate(seat)] = game[metrics.win_rate(seat)]
        return found


@dataclass(frozen=True)
class _FairTile(Target):
    rests_on_choices = False
    sides_a_seed = 2

    tile: Thing
    score: str

    def owner_styles(self, run: Run, rules: Rules) -> list[str]:
        return owner_style.styles_to_try(run, rules, [self.tile]) if is_held(rules, self.tile) else []

    def in_best_hands(self, run: Run, side: Side, seeds: int) -> Target:
        styles = self.owner_styles(run, side.rules)
        return replace(self, owner=owner_style.best_owner(run, styles, *peer_sides(side, self.tile), RISK, seeds))

    def sides(self, run: Run, side: Side) -> Sequence[Side]:
        tile = inspect(side.rules).thing(self.tile.key)
        assert tile is not None
        sides = [replace(each, name=f"{side.name}, {each.name}") for each in peer_sides(side, tile)]
        if not (self.builder and self.owner and self.owner.sides):
            return sides
        pairs = zip(sides, self.owner.sides, strict=True)
        return [owner_style.owned_by(run, each, like.owner) if like.owner else each for each, like in pairs]

    def read(self, games: Sequence[Measurements]) -> Measurements:
        return {self.goals[0].key: games[1][self.score] - games[0][self.score]}


def read_target(text: str, within: float | None, run: Run, rules: Rules) -> Target:
    """Raises `OptionError` for one that names nothing."""
    if within is not None and not 0 < within < math.inf:
        raise OptionError("within", f"give a number above 0, not {within}")
    text = text.strip()
    kind, colon, name = (part.strip() for part in text.partition(":"))
    if text.lower().replace("_", "-").replace(" ", "-") == EVEN_SEATS:
        return _even_seats(within or LEAST_LEEWAY, run, rules)
    if colon and kind.lower() == "fair":
        return _fair(find_tile(rules, name, "target"), within or LEAST_LEEWAY, rules)
    key, equals, value = (part.strip() for part in text.rpartition("="))
    if equals:
        return _metric(find_metric([rules], run.players, key, "target"), value, within)
    match = nearest(text, [EVEN_SEATS, f"fair:{name or text}"] if colon else [EVEN_SEATS])
    with suppress(OptionError):
        match = match or f"fair:{find_tile(rules, text).id}"
    with suppress(OptionError):
        match = match or f"{find_metric([rules], run.players, text).key}=VALUE"
    hint = f"Did you mean `{match}`?" if match else f"Write {EVEN_SEATS}, fair:ID or KEY=VALUE."
    raise OptionError("target", f"there is no target `{text}`. {hint}")


def _even_seats(within: float, run: Run, rules: Rules) -> Target:
    if run.players < 2:
        raise OptionError("target", "it takes two players for seats to be uneven")
    seats = {metrics.position(n): f"the {metrics.ordinal(n)} position" for n in range(1, run.players + 1)}
    # A rule can favour a colour too. But where the colours have different bots, their results are about the bots.
    colours = {} if run.colours_differ else {player.key: player.name() for player in run.seats(rules)}
    unit, goals = metrics.score_unit(rules), []
    for seat, name in (seats | colours).items():
        is_minor, wins = seat in colours, metrics.win_rate(seat)
        goals += [
            Goal(f"{seat}.lead", f"Lead of {name} in {unit}", 0, within, is_minor=is_minor),
            Goal(wins, f"Win rate of {name}", 1 / run.players, _SHARE_TOLERANCE, True, False, is_minor),
        ]
    goals.sort(key=lambda goal: (goal.is_minor, goal.share))
    return _EvenSeats("the seats are even", tuple(goals), (*seats, *colours), run.players)


def _fair(tile: Thing, within: float, rules: Rules) -> Target:
    if not peers_of(rules, tile):
        raise OptionError("target", f"{tile} has no peers to be measured against")
    goal = Goal(f"{tile.key}.gap", f"Lead of {tile} over its peers in {metrics.score_unit(rules)}", 0, within)
    return _FairTile(f"{tile} is in line with its peers", (goal,), tile, score_key(rules, tile))


def _metric(metric: Metric, written: str, within: float | None) -> Target:
    found = _NUMBER.fullmatch(written)
    if not found or (found[2] and not metric.share):
        example = "40% or 0.4" if metric.share else "3 or 2.5"
        raise OptionError("target", f"`{metric.key}` takes a number such as {example}, not `{written}`")
    if _AMBIGUOUS.fullmatch(found[1]):
        raise OptionError("target", f"write `{written}` as {written.replace(',', '')} or {written.replace(',', '.')}")
    value = float(found[1].replace(",", ".")) / (100 if found[2] else 1)
    if metric.share and not 0 <= value <= 1:
        raise OptionError("target", f"`{metric.key}` is a share of the games. Write it like 40% or 0.4")
    if metric.share and within and within >= 1:
        raise OptionError("within", f"`{metric.key}` is a share of the games. For 3 percentage points, write 0.03")
    goal = Goal(metric.key, metric.name, value, within or (_SHARE_TOLERANCE if metric.share else None), metric.share)
    return Target(f"“{metric.name}” is {goal.shown(value)}", (goal,))
