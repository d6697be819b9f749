"""Games with nothing changed. They show what winners do, and where tiles are to be had."""

from dataclasses import dataclass, field
from itertools import pairwise

from aoe3.api import Game
from aoe3.engine import history
from aoe3.engine.inspect import Thing
from aoe3.lab.measuring import events_since, results
from aoe3.lab.metrics import Measurements
from aoe3.lab.sides import Side
from aoe3.lab.statistics import Pairs
from aoe3.lab.strategies.plans import Market
from aoe3.lab.strategies.results import add_habits, habits
from aoe3.lab.strategies.stages import Stages

# In multiples of the run's games.
PLAIN_GAMES = 2
_MARKET = "market "


class _WatchedSide(Side):
    def measure(self, game: Game) -> Measurements:
        found = habits(game, {player: win for player, (_, win) in results(game).items() if win})
        steps = (each for each in events_since(game, None) if isinstance(each, history.MoveMade | history.TilesMoved))
        for move, moved in pairwise(steps):
            if isinstance(move, history.MoveMade) and isinstance(moved, history.TilesMoved):
                box = move.point.site.rule
                if box and box.section == "boxes" and isinstance(move.answer, Thing) and move.answer in moved.tiles:
                    found[f"{_MARKET}{box.key} {moved.source.thing.key}"] = 1
        return found


@dataclass
class PlainGames:
    """In `winners`, the other players count as the base."""

    winners: Pairs = field(default_factory=Pairs)
    markets: set[Market] = field(default_factory=set)


def play_plain_games(stages: Stages, side: Side) -> PlainGames:
    plain = PlainGames()

    def take(number: int, seed: int, game: Measurements) -> None:
        add_habits(plain.winners, game)
        plain.markets.update(Market(*key.split()[1:]) for key in game if key.startswith(_MARKET))

    stages.play("Watching the winners", PLAIN_GAMES * stages.run.games, [_WatchedSide(**vars(side))], take)
    return plain
