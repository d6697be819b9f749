"""The sides of an experiment, and what a worker does with them: play a batch of seeds on each."""

import sys
from contextlib import redirect_stdout
from dataclasses import dataclass, field

from aoe3.api import Game
from aoe3.bots.playing import play, seat_bot
from aoe3.bots.protocol import Bot
from aoe3.bots.skills import Skills
from aoe3.common.faults import Fault, RulesError
from aoe3.common.json_data import Json
from aoe3.engine.game import Rules, before_set_up, start, without_log
from aoe3.lab.measuring import measure
from aoe3.lab.metrics import Measurements
from aoe3.lab.player_rows import ListedGame, player_rows
from aoe3.lab.start import Opening
from aoe3.records.saved_game import SavedGame


@dataclass(frozen=True)
class Side:
    """Rules, and the weights that bots play them with: one set for each tuning."""

    name: str
    rules: Rules
    weights: tuple[Skills | None, ...] = (None,)
    # The run sets these two. Games from an opening are neither set up nor measured by the methods below.
    opening: Opening | None = field(default=None, kw_only=True)
    lists_players: bool = field(default=False, kw_only=True)

    def tuning(self, seed: int) -> int:
        return seed % len(self.weights)

    def bots_for(self, seed: int, bots: tuple[str, ...]) -> tuple[str, ...]:
        """Who plays this seed, in place of the run's `bots`."""
        return bots

    def seated(self, game: Game, bots: tuple[str, ...], skills: Skills | None) -> dict[str, Bot]:
        return {player: seat_bot(game, player, bot, skills) for player, bot in zip(game.players, bots, strict=True)}

    def set_up(self, game: Game) -> None:
        start(game)

    def measure(self, game: Game) -> Measurements:
        return measure(game)

    def rows(self, game: Game, bots: tuple[str, ...], begun: Game | None) -> list[Json]:
        return player_rows(game, bots, begun)


@dataclass(frozen=True)
class FailedGame:
    """A game that did not reach its end. `game` stands at its last good choice, if it could be kept."""

    side: str
    seed: int
    fault: Fault
    game: SavedGame | None = None
    saved_as: str | None = None
    bots: tuple[str, ...] = ()  # if not the run's own


@dataclass(frozen=True)
class Batch:
    """`bots` has a name for each player."""

    sides: tuple[Side, ...]
    bots: tuple[str, ...]
    seeds: range


def play_batch(batch: Batch) -> list[list[Measurements | FailedGame]]:
    """For each seed, the outcome on each side."""
    # What a plugin prints must not land in the middle of a report.
    with redirect_stdout(sys.stderr):
        return [[play_game(side, batch.bots, seed) for side in batch.sides] for seed in batch.seeds]


def play_game(side: Side, bots: tuple[str, ...], seed: int) -> Measurements | FailedGame:
    weights, bots = side.weights[side.tuning(seed)], side.bots_for(seed, bots)
    game = begun = None
    try:
        if side.opening:
            begun = side.opening.dealt(side.rules, seed)
            game = begun.clone()
        else:
            game = before_set_up(Game, side.rules, len(bots), seed)
            without_log(game)
            side.set_up(game)
        play(game, side.seated(game, bots, weights))
        found = measure(game, begun) if begun else side.measure(game)
        return ListedGame(found, side.rows(game, bots, begun)) if side.lists_players else found
    except RulesError as error:
        fault = error.faults[0]
    except Exception as error:
        hint = "No rule is to blame for this. Please report it, with the saved game."
        fault = Fault(None, f"{type(error).__name__}: {error}", hint)
    return FailedGame(side.name, seed, fault, _saved(game, bots, weights) if game else None)


def _saved(game: Game, bots: tuple[str, ...], weights: Skills | None) -> SavedGame | None:
    table = {"seats": dict(zip(game.players, bots, strict=True))}
    try:
        return SavedGame.of(game, table | ({"weights": weights.packed} if weights else {}))
    except RulesError:  # the fault may lie in the very formula that gives the scores
        return None
