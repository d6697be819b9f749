"""A finished game as one row for each player, for `--games-csv`."""

from collections import Counter
from collections.abc import Sequence

from aoe3.api import Game
from aoe3.common.json_data import Json
from aoe3.engine import history
from aoe3.engine.game import position_of
from aoe3.engine.inspect import Balance, Pile, Placing, Thing, inspect
from aoe3.lab import metrics
from aoe3.lab.measuring import events_since, results
from aoe3.lab.metrics import Measurements


class ListedGame(dict[str, float]):
    """A game's measurements, together with its players' rows."""

    def __init__(self, found: Measurements, rows: list[Json]) -> None:
        super().__init__(found)
        self.rows = rows


def player_rows(game: Game, bots: Sequence[str], begun: Game | None = None) -> list[Json]:
    """Sources and placements count from `begun`, if the game started there. Where one is missing, it is 0."""
    inspector, position = inspect(game.rules), position_of(game)
    order = position_of(begun).turn_order if begun else position.seats
    has_begun = begun is not None
    counts: dict[Thing, Counter[str]] = {player: Counter() for player in position.seats}
    for event in events_since(game, begun):
        if isinstance(event, history.AmountChanged):
            if event.resource is inspector.score_resource and event.player in counts:
                counts[event.player][metrics.source(event.site.key)] += event.by
        elif isinstance(event, history.MoveMade) and isinstance(event.answer, Placing):
            counts[event.player][metrics.placed(event.answer[1].box)] += 1
        elif isinstance(event, history.TurnOrderSet) and not has_begun:
            order = event.players
        elif isinstance(event, history.StageBegan):
            has_begun = has_begun or event.stage in inspector.round_stages
    of_the_game = {metric.key: position.metric(metric) for metric in inspector.things("metrics")}
    rows = []
    for (player, (score, win)), bot in zip(results(game).items(), bots, strict=True):
        row: Json = {"player": player.name(), "bot": bot, "position": order.index(player) + 1, "vp": score, "win": win}
        for holding in (each for each in position.holdings() if each.holder is player):
            if isinstance(holding, Balance) and holding.thing is not inspector.score_resource:
                row[holding.thing.key] = position[holding]
            elif isinstance(holding, Pile):
                row[holding.thing.key] = " ".join(tile.id for tile in position[holding])
        rows.append(row | counts[player] | of_the_game)
    return rows
