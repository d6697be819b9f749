"""Finds the changed tiles that the expert takes to its cost.

No gradient sees past a choice that is certain. So a game is played on twice from such a choice, with the same luck:
once with the tile, and once with the next best option.
"""

from collections import defaultdict
from collections.abc import Iterable, Set
from contextlib import suppress
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import NamedTuple

from aoe3.api import Game, View
from aoe3.bots.expert import ExpertBot, judge_for
from aoe3.bots.forecast import scores_in
from aoe3.bots.policy import key_of
from aoe3.bots.skills import Skills
from aoe3.bots.training.practice import CURIOSITY, practice_game
from aoe3.common.faults import RulesError
from aoe3.engine.game import Rules, open_choice, position_of, take
from aoe3.engine.inspect import Thing

_PAIRS_A_GAME = 2
_FEWEST_PAIRS = 8
# The expert's first choice usually gains on its second, so this much evidence of a loss seldom comes by chance.
_STANDARD_ERRORS = 1.5


@dataclass(frozen=True)
class Review:
    """A few games among experts, in which the taking of the `tiles` is put in doubt."""

    rules: Rules
    skills: Skills
    tiles: Set[str]
    series: str
    games: range


class Pair(NamedTuple):
    """By how much the tile beat the next best option: in its score, and in points at the end. `key` is its weight's."""

    key: str
    rated: float
    gained: float


def review(task: Review) -> list[Pair]:
    pairs = []
    for number in task.games:
        # The user's own games will run into the same fault, and those can be saved.
        with suppress(RulesError):
            pairs += _pairs_of_game(task, number)
    return pairs


def corrections(pairs: Iterable[Pair]) -> dict[str, float]:
    """What to add to the weight of each tile that clearly loses points, so that it is rated as it proved to be."""
    by_key = defaultdict(list)
    for pair in pairs:
        by_key[pair.key].append(pair)
    found = {}
    for key, own in by_key.items():
        gains = [pair.gained for pair in own]
        if len(own) >= _FEWEST_PAIRS and fmean(gains) < -_STANDARD_ERRORS * stdev(gains) / len(own) ** 0.5:
            found[key] = fmean(gains) / CURIOSITY - fmean(pair.rated for pair in own)
    return found


def _pairs_of_game(task: Review, number: int) -> list[Pair]:
    game, chance = practice_game(task.rules, task.series, number)
    expert, judge = ExpertBot(task.rules, chance.getrandbits(48), task.skills), judge_for(task.rules, task.skills)
    forks = []
    while choice := open_choice(game):
        view = View(before := game.clone(), choice.player)
        assert view.decision is not None
        option = expert.choose(view)
        game.choose(option)
        options = view.decision.options
        tile = choice.options[options.index(option)] if option in options else None
        if isinstance(tile, Thing) and tile.key in task.tiles and set(choice.options) != {tile}:
            forks.append((before, choice, tile))
    pairs = []
    for other, choice, tile in chance.sample(forks, min(len(forks), _PAIRS_A_GAME)):
        scores = dict(zip(choice.options, judge.scores(choice), strict=True))
        own, second = scores.pop(tile), max(scores, key=scores.__getitem__)
        take(other, second)
        while asked := open_choice(other):
            other.choose(expert.choose(View(other.clone(), asked.player)))
        gained = _margin(game, choice.player) - _margin(other, choice.player)
        pairs.append(Pair(f"{key_of(choice.point)} {tile.key}", own - scores[second], gained))
    return pairs


def _margin(game: Game, player: Thing) -> float:
    position = position_of(game)
    scores = scores_in(position)
    return scores[position.seats.index(player)] - fmean(scores)
