"""What a worker does: play a few seeds on each side of an experiment."""

import sys
from contextlib import redirect_stdout
from dataclasses import dataclass

from aoe3.bots.playing import play
from aoe3.bots.registry import make_bot
from aoe3.bots.weights import Weights
from aoe3.engine.cells import SEATS
from aoe3.engine.chance import digest
from aoe3.engine.game import arrange, cells_of
from aoe3.engine.rules import Rules, program_of
from aoe3.engine.staging import before_set_up, start
from aoe3.lab import metrics
from aoe3.lab.facts import Facts, read_facts, results
from aoe3.language.faults import Fault, RulesError
from aoe3.records.game import Game
from aoe3.records.saved import SavedGame

# The pile of rules/lab/gift.yaml, and the seat whose result a side with a gift reports.
GIFT, RECIPIENT = "gift", "recipient"


@dataclass(frozen=True)
class Side:
    """Rules, and the weights that bots play them with: one set for each tuning."""

    name: str
    rules: Rules
    weights: tuple[Weights | None, ...] = (None,)

    def tuning(self, seed: int) -> int:
        return seed % len(self.weights)

    def set_up(self, game: Game) -> None:
        start(game)

    def facts(self, game: Game) -> Facts:
        return read_facts(game)


@dataclass(frozen=True)
class GiftSide(Side):
    """The seed picks a player, who is given the building with this key. With None, nothing is given."""

    building: str | None = None

    def set_up(self, game: Game) -> None:
        if self.building:
            components, c = program_of(self.rules).components, cells_of(game)[:]
            recipient = c[SEATS][game.seed % len(c[SEATS])]
            pile = next(pile for pile in components.piles.values() if pile.key == f"{recipient.key}.{GIFT}")
            c[pile.slot] = (components.by_key[self.building],)
            arrange(game, c)
        start(game)

    def facts(self, game: Game) -> Facts:
        ends = list(results(game).values())
        score, win = ends[game.seed % len(ends)]
        return {metrics.mean_vp(RECIPIENT): score, metrics.win_rate(RECIPIENT): win}


@dataclass(frozen=True)
class Failure:
    """A game that did not reach its end. `game` stands at its last good choice, if it could be kept."""

    side: str
    seed: int
    fault: Fault
    game: SavedGame | None = None


@dataclass(frozen=True)
class Batch:
    """`bots` has a name for each player."""

    sides: tuple[Side, ...]
    bots: tuple[str, ...]
    seeds: range


def play_batch(batch: Batch) -> list[list[Facts | Failure]]:
    """For each seed, the outcome on each side."""
    # What a plugin prints must not land in the middle of a report.
    with redirect_stdout(sys.stderr):
        return [[play_game(side, batch.bots, seed) for side in batch.sides] for seed in batch.seeds]


def play_game(side: Side, bots: tuple[str, ...], seed: int) -> Facts | Failure:
    game, weights = None, side.weights[side.tuning(seed)]
    try:
        game = before_set_up(Game, side.rules, len(bots), seed)
        side.set_up(game)
        seats = enumerate(zip(game.players, bots, strict=True))
        play(game, {player: make_bot(bot, side.rules, digest(f"{seed}/{n}"), weights) for n, (player, bot) in seats})
        return side.facts(game)
    except RulesError as error:
        fault = error.faults[0]
    except Exception as error:
        hint = "No rule is to blame for this. Please report it, with the saved game."
        fault = Fault(None, f"{type(error).__name__}: {error}", hint)
    return Failure(side.name, seed, fault, _saved(game, bots) if game else None)


def _saved(game: Game, bots: tuple[str, ...]) -> SavedGame | None:
    try:
        return SavedGame.of(game, {"seats": dict(zip(game.players, bots, strict=True))})
    except RulesError:  # the fault may lie in the very formula that gives the scores
        return None
