"""How one player fares against the rest of the table, and what they do differently."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from aoe3.api import Game
from aoe3.common.json_data import Json
from aoe3.engine import history
from aoe3.engine.game import Rules
from aoe3.engine.inspect import FreeAction, Placing, Thing, inspect
from aoe3.lab import metrics
from aoe3.lab.fairness.gift_sides import recipient
from aoe3.lab.lookup import kind_id
from aoe3.lab.measuring import events_since, lead_of, results
from aoe3.lab.metrics import Measurements
from aoe3.lab.sides import Side
from aoe3.lab.statistics import RISK, Estimate, Pairs

WIN, LEAD = "win", "lead"
# The report has four parts, and luck must seldom make a finding in any of them.
PART_RISK = RISK / 4
_OWN, _OTHERS = "own ", "others "


def result_of(game: Game, player: Thing) -> Measurements:
    """Their part of the win, and their points less the mean of the others'."""
    ends = results(game)
    return {WIN: ends[player][1], LEAD: lead_of(player, ends)}


class TrialSide(Side):
    """One player is under test. The seed picks that player."""

    def measure(self, game: Game) -> Measurements:
        return result_of(game, recipient(game))

    def rows(self, game: Game, bots: tuple[str, ...], begun: Game | None) -> list[Json]:
        return [row | {"tested": row["player"] == recipient(game).name()} for row in super().rows(game, bots, begun)]


@dataclass
class Record:
    """Of a player who takes each seat in turn. So with no edge, they lead by 0 and have an equal share of the wins."""

    _results: Pairs = field(default_factory=Pairs)

    def add(self, game: Measurements) -> None:
        self._results.add({}, {WIN: game.get(WIN, 0), LEAD: game.get(LEAD, 0)})

    @property
    def games(self) -> int:
        return self._results.games

    @property
    def win_rate(self) -> Estimate:
        return self._results.variant.share(WIN)

    @property
    def mean_lead(self) -> float:
        return self._results.variant.mean(LEAD)

    def lead(self, risk: float = RISK) -> Estimate:
        return self._results.difference(LEAD, risk)

    def has_edge(self, players: int) -> bool:
        """A plan that pays well but only now and then shows in its wins long before it does in its lead.

        Only a gain counts, so the two tests' lower ends share the part's risk.
        """
        lead, wins = self.lead(PART_RISK), self._results.variant.share(WIN, PART_RISK)
        return (lead.low or 0) > 0 or (wins.low or 0) > 1 / players

    def stands_out(self, among: int) -> bool:
        return self.lead(PART_RISK / among).excludes(0)

    def possible_loss(self, among: int) -> float | None:
        """The largest that these games leave open."""
        low = self.lead(PART_RISK / among).low
        return None if low is None else -low


def chosen_tiles(rules: Rules) -> list[Thing]:
    """Buildings, and a designer's tiles that act or are held."""
    kinds = ["buildings", *(kind.id for kind in metrics.reported_kinds(rules))]
    return [tile for kind in kinds for tile in inspect(rules).tiles(kind) if tile.entry.node.number("copies", 1) > 0]


def habit_names(rules: Rules) -> dict[str, str]:
    names = {metrics.placed(box): f"Figures placed in {box}" for box in metrics.open_boxes(rules)}
    for tile in chosen_tiles(rules):
        names[metrics.taken(tile)] = f"{'Purchases' if kind_id(tile) == 'buildings' else 'Choices'} of {tile}"
    return names | {each.key: each.name for each in metrics.action_metrics(rules)}


def habits(game: Game, weights: Mapping[Thing, float]) -> Measurements:
    """What some players chose and scored from, on average by their `weights`, and the same for all others."""
    seats, score = results(game), inspect(game.rules).score_resource
    counts: dict[Thing | None, Counter[str]] = {player: Counter() for player in seats}
    for event in events_since(game, None):
        if isinstance(event, history.AmountChanged) and event.resource is score and event.player in counts:
            counts[event.player][metrics.source(event.site.key)] += event.by
        elif isinstance(event, history.MoveMade):
            if isinstance(event.answer, Placing):
                counts[event.player][metrics.placed(event.answer.spot.box)] += 1
            elif isinstance(event.answer, FreeAction):
                counts[event.player][metrics.taken(event.answer.action)] += 1
            elif isinstance(event.answer, Thing):
                counts[event.player][metrics.taken(event.answer)] += 1
    found: Measurements = {}
    for player in seats:
        group, part = (_OWN, weights[player]) if player in weights else (_OTHERS, 1 / (len(seats) - len(weights)))
        for key, count in counts[player].items():
            found[group + key] = found.get(group + key, 0) + part * count
    return found


def add_habits(pairs: Pairs, game: Measurements) -> None:
    """The others count as the base."""
    others, own = ({k.removeprefix(g): v for k, v in game.items() if k.startswith(g)} for g in (_OTHERS, _OWN))
    if others:
        pairs.add(others, own)


@dataclass(frozen=True)
class Habit:
    """`difference` is `own` less `others`. Its interval holds for all habits at once."""

    key: str
    name: str
    own: float
    others: float
    difference: Estimate

    @property
    def is_clear(self) -> bool:
        return self.difference.excludes(0)


def compared_habits(pairs: Pairs, names: Mapping[str, str]) -> list[Habit]:
    """The clear ones first, and then by size."""
    found = [
        Habit(key, name, pairs.variant.mean(key), pairs.base.mean(key), pairs.difference(key, PART_RISK / len(names)))
        for key, name in (names.items() if pairs.games else ())
    ]
    return sorted(found, key=lambda each: (not each.is_clear, -abs(each.difference.mean)))
