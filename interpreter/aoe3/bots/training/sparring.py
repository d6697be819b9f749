"""Games from which the network learns. This is the part of its training that workers run."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from aoe3.bots.forecast import scores_in
from aoe3.bots.network.layers import POINTS, Array
from aoe3.bots.network.model import Network
from aoe3.bots.standard import draw, odds, pick, policy_for
from aoe3.bots.training.batch import Batch, one_thread
from aoe3.bots.training.practice import practice_game
from aoe3.bots.training.readings import Reading, SignLister, scores_of
from aoe3.bots.weights import Weights
from aoe3.engine.game import Rules, open_choice, position_of, take
from aoe3.engine.inspect import OpenChoice

# In this share of games, `standard` plays some seats. Self-play alone drifts into habits that only it rewards.
_MIXED_GAMES = 0.4


@dataclass(frozen=True)
class Bout:
    """A few games to play. A choice is judged by the values of later ones, discounted by `foresight` a turn.

    If there is an `elder`, it takes the place of `standard` as a rival.
    """

    rules: Rules
    weights: Weights
    network: Network
    series: str
    games: range
    foresight: float
    elder: Network | None = None


class Sample(NamedTuple):
    """One choice. `results` are what the values should have been, and `gain` the chooser's points above its own."""

    reading: Reading
    weaker: Array
    taken: int
    chance: float
    results: Array
    gain: float


def spar(bout: Bout) -> list[Sample]:
    with one_thread():
        return _spar(bout)


def _spar(bout: Bout) -> list[Sample]:
    reader = _reader(bout.rules, bout.weights, bout.network.table_signs, bout.network.option_signs)
    playing = games = [_Sparring(bout, reader, number) for number in bout.games]
    while asking := [(game, reading) for game in playing if (reading := game.play_on())]:
        playing = [game for game, _ in asking]
        batch = Batch(bout.network.layers, [reading for _, reading in asking], [game.weaker for game in playing])
        chances, values = np.exp(batch.logs).tolist(), batch.values
        for (game, reading), first, seat in zip(asking, batch.firsts.tolist(), batch.first_seats.tolist(), strict=True):
            game.choose(reading, chances[first : first + len(reading.options)], values[seat : seat + len(game.weaker)])
    return [sample for game in games for sample in game.samples(bout.foresight)]


@lru_cache(maxsize=1)
def _reader(rules: Rules, weights: Weights, table_signs: tuple[str, ...], option_signs: tuple[str, ...]) -> SignLister:
    table, options = ({sign: number for number, sign in enumerate(signs)} for signs in (table_signs, option_signs))
    return SignLister(rules, weights, table.get, options.get)


class _Sparring:
    """One game. It halts at each of the network's choices, so that many games can be judged in one batch."""

    def __init__(self, bout: Bout, reader: SignLister, number: int) -> None:
        self._game, self._chance = _, chance = practice_game(bout.rules, bout.series, number)
        self._reader, self._standard = reader, policy_for(bout.rules, bout.weights)
        seats = position_of(self._game).seats
        self._rivals = chance.sample(seats, chance.randrange(len(seats))) if chance.random() < _MIXED_GAMES else []
        self.weaker = np.array([[seat in self._rivals] for seat in seats], np.float32)
        self._elder, self._learners = bout.elder, len(seats) - len(self._rivals)
        if bout.elder:
            self.weaker[:] = 0
        self._choices: list[tuple[Reading, int, float, Array]] = []
        self._scores: list[list[int]] = []

    def play_on(self) -> Reading | None:
        """None at the end of the game."""
        while (choice := open_choice(self._game)) and (choice.player in self._rivals or len(choice.options) == 1):
            take(self._game, choice.options[self._rival_picks(choice) if len(choice.options) > 1 else 0])
        position = position_of(self._game)
        self._scores.append(scores_in(position))
        return self._reader.read(position, choice) if choice else None

    def _rival_picks(self, choice: OpenChoice) -> int:
        if not self._elder:
            return pick(self._standard, choice, self._chance.random())
        scores = scores_of(self._elder.layers, self._reader.read(position_of(self._game), choice))
        return draw(odds(scores, 1), self._chance.random())

    def choose(self, reading: Reading, chances: list[float], values: Array) -> None:
        choice, index = open_choice(self._game), draw(chances, self._chance.random())
        assert choice is not None
        self._choices.append((reading, index, chances[index], values))
        take(self._game, choice.options[index])

    def samples(self, foresight: float) -> list[Sample]:
        """Each result is a TD(λ) return."""
        points = np.array(self._scores, np.float32) / POINTS
        points -= points.mean(axis=1, keepdims=True)
        kept = foresight ** (1 / self._learners)
        samples, later = [], points[-1]
        for (reading, index, chance, values), so_far in zip(self._choices[::-1], points[-2::-1], strict=True):
            results = later - so_far
            surprises = results - values
            samples.append(
                Sample(reading, self.weaker, index, chance, results, POINTS * float(surprises[reading.seat]))
            )
            later = later - (1 - kept) * surprises
        return samples
