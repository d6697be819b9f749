"""Finds the buildings, and the pairs of them, that are worth a plan.

Two given buildings seldom meet in play, and there are hundreds of pairs. So one player is handed a random half of all
buildings, which tests a quarter of the pairs in every game. This only nominates: a plan must then earn its buildings.
"""

from dataclasses import dataclass

import numpy as np

from aoe3.api import Game
from aoe3.bots.skills import skills_beside
from aoe3.bots.styles import RANDOM, STANDARD
from aoe3.common.faults import RulesError
from aoe3.engine.game import arrange, position_of, start
from aoe3.engine.inspect import Thing, digest, inspect
from aoe3.lab.fairness.gift_rules import OLD_GIFT_PILE, gift_marker, gift_pile, with_gifts
from aoe3.lab.fairness.gift_sides import recipient
from aoe3.lab.lookup import kind_id
from aoe3.lab.metrics import Measurements
from aoe3.lab.sides import Side
from aoe3.lab.strategies.results import LEAD, TrialSide, chosen_tiles
from aoe3.lab.strategies.stages import Stages

_MOST_GIFTS = 18
# Each game is kept as a row of a table, so this bounds the memory.
_MOST_GAMES = 4000
_SINGLES, _PAIRS = 4, 5


@dataclass(frozen=True)
class _ShoweredSide(TrialSide):
    buildings: tuple[str, ...] = ()

    def gifts(self, seed: int) -> list[bool]:
        percent = min(50, 100 * _MOST_GIFTS // len(self.buildings)) or 1
        return [digest(f"gift/{seed}/{key}") % 100 < percent for key in self.buildings]

    def set_up(self, game: Game) -> None:
        inspector, draft, player = inspect(self.rules), position_of(game).draft(), recipient(game)
        keys = {key for key, is_given in zip(self.buildings, self.gifts(game.seed), strict=True) if is_given}
        given = [tile for tile in inspector.tiles("buildings") if tile.key in keys]
        if pile := inspector.thing(f"piles.{gift_pile('buildings')}"):
            draft[inspector.holding(pile)] = given
        elif pile := inspector.thing(f"piles.{OLD_GIFT_PILE}"):
            draft[inspector.holding(pile, player)] = given
        if marker := inspector.thing(f"markers.{gift_marker('buildings')}"):
            draft[inspector.holding(marker, player)] = True
        arrange(game, draft)
        start(game)


def promising_buildings(stages: Stages, side: Side, games: int) -> list[tuple[Thing, ...]] | None:
    """Single ones and pairs. None if these rules cannot hand a building over."""
    buildings = [tile for tile in chosen_tiles(side.rules) if kind_id(tile) == "buildings"]
    if not buildings:
        return []
    try:
        rules = with_gifts(side.rules, {"buildings"})
    except RulesError:
        return None
    weights = (side.weights[0] or skills_beside(side.rules),)
    showered = _ShoweredSide("gifts", rules, weights, tuple(tile.key for tile in buildings))
    gifts, leads = [], []

    def take(number: int, seed: int, game: Measurements) -> None:
        gifts.append(bytes(showered.gifts(seed)))
        leads.append(game[LEAD])

    # The fast bot will do, as the gifts are not its choice.
    bot = RANDOM if RANDOM in stages.run.bots else STANDARD
    stages.play("Trying buildings together", min(games, _MOST_GAMES), [showered], take, bot)
    return [tuple(buildings[number] for number in each) for each in strongest(gifts, leads)] if leads else []


def strongest(gifts: list[bytes], leads: list[float]) -> list[tuple[int, ...]]:
    """The numbers of the buildings that add most to a lead, and of the pairs that add most beyond their parts."""
    given = np.array([list(each) for each in gifts], dtype=float)
    given -= given.mean(0)
    above = np.array(leads) - np.mean(leads)
    # A little ridge keeps this solvable with fewer games than buildings.
    alone = np.linalg.solve(given.T @ given + np.eye(given.shape[1]), given.T @ above)
    together = (given.T * (above - given @ alone)) @ given
    first, second = np.triu_indices(len(alone), 1)
    pairs = np.argsort(-together[first, second].round(6), kind="stable")[:_PAIRS]
    singles = np.argsort(-alone.round(6), kind="stable")[:_SINGLES]
    return [*((int(first[each]), int(second[each])) for each in pairs), *((int(each),) for each in singles)]
