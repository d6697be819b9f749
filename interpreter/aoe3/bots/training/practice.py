"""Games that the bots play among themselves to learn from. This is the part of tuning that workers run."""

import random
from array import array
from collections.abc import Sequence, Set
from dataclasses import dataclass, field

from aoe3.api import Game
from aoe3.bots.advice import advice_for
from aoe3.bots.forecast import Prospects, prospects_in
from aoe3.bots.policy import Policy
from aoe3.bots.standard import draw, odds
from aoe3.bots.weights import Weights
from aoe3.common.faults import Fault, RulesError
from aoe3.engine.game import Rules, open_choice, position_of, take
from aoe3.engine.inspect import digest, inspect

# Some keys, and the moments at which their weights were added up.
Sum = tuple[tuple[str, ...], tuple[str, ...]]

# In practice, an option that is worse by this many points is tried e times less often.
CURIOSITY = 0.4
_TEMPERATURE_IN_DOUBT = 4


@dataclass(frozen=True)
class Exercise:
    """A few games to play. A choice is judged by the forecasts of later rounds, discounted by `foresight` a round.

    Where one of the `doubted` things is an option, bots choose more at random. Otherwise they would always
    take an old favourite, and never learn that a variant has made it worse than the alternatives. Only weights
    that concern those things can then move.
    """

    rules: Rules
    weights: Weights
    series: str
    games: range
    foresight: float
    doubted: Set[str] = frozenset()


@dataclass
class Experience:
    """What was on offer, what was taken, and how it turned out. The arrays are flat, to be cheap to send."""

    sums: list[Sum] = field(default_factory=list)
    # For each option: the indexes of the sums in its score, and the count of those indexes.
    terms: "array[int]" = field(default_factory=lambda: array("i"))
    lengths: "array[int]" = field(default_factory=lambda: array("i"))
    # For each choice: its count of options, the temperature, the index taken, and the result minus the forecast.
    widths: "array[int]" = field(default_factory=lambda: array("i"))
    temperatures: "array[float]" = field(default_factory=lambda: array("d"))
    taken: "array[int]" = field(default_factory=lambda: array("i"))
    surprises: "array[float]" = field(default_factory=lambda: array("d"))
    # Where things are in doubt, also the next round's forecast minus this one's.
    first_surprises: "array[float]" = field(default_factory=lambda: array("d"))
    # For each option, where its terms alone do not tell: the score that is to be put right, and the chance.
    scores: "array[float]" = field(default_factory=lambda: array("d"))
    chances: "array[float]" = field(default_factory=lambda: array("d"))
    # For each round: how the players stood, and the margins that came of it.
    rounds: list[tuple[Prospects, list[float]]] = field(default_factory=list)
    # The faults of the last game that failed. Failed games are left out of all the above.
    faults: Sequence[Fault] = ()

    def note(self, options: Sequence[Sequence[int]], taken: int, surprise: float) -> None:
        """One choice, with the terms of each option."""
        self.terms.extend([term for terms in options for term in terms])
        self.lengths.extend(map(len, options))
        self.widths.append(len(options))
        self.taken.append(taken)
        self.surprises.append(surprise)


class Terms:
    """Gives each option as the terms of its score: the indexes of some of the `experience`'s sums.

    If some things are `free`, only the weights that concern them can move. Only those are then noted, which saves
    most of the memory.
    """

    def __init__(self, rules: Rules, weights: Weights, free: Set[str], experience: Experience) -> None:
        self._weights, self._free, self._experience = weights, free, experience
        self.of = Policy(rules, self._term).scores
        self._numbers: dict[Sum, int] = {}
        self._totals: list[float] = []
        self._noted: set[int] = set()

    def scores(self, options: Sequence[Sequence[int]]) -> list[float]:
        return [sum(map(self._totals.__getitem__, terms)) for terms in options]

    def can_move(self, option: Sequence[int]) -> bool:
        return not self._free or not self._noted.isdisjoint(option)

    def note(self, options: Sequence[Sequence[int]], taken: int, surprise: float, scores: Sequence[float] = ()) -> bool:
        """False if there is nothing to learn from this choice. Give `scores` if the terms are only part of them."""
        if self._free:
            whole, options = options, [[term for term in terms if term in self._noted] for terms in options]
            if not any(options):
                return False
            self._experience.scores.extend(scores or self.scores(whole))
        self._experience.note(options, taken, surprise)
        return True

    def _term(self, keys: Sequence[str], moments: tuple[str, ...]) -> tuple[int, ...]:
        """Stands in for `Weights.total`, and returns the index of the sum instead of its value."""
        if not keys:
            return ()
        if (wanted := (tuple(keys), moments)) not in self._numbers:
            if noted := tuple(key for key in keys if not self._free or concerns(self._free, key)):
                self._noted.add(len(self._totals))
            self._numbers[wanted] = len(self._totals)
            self._totals.append(self._weights.total(keys, moments))
            self._experience.sums.append((noted, moments))
        return (self._numbers[wanted],)


def practice_game(rules: Rules, series: str, number: int, players: int = 0) -> tuple[Game, random.Random]:
    """A game, and the chance for its bots. Unless `players` says otherwise, the advice's table sizes take turns."""
    seed, sizes = digest(f"practice/{series}/{number}"), advice_for(rules).table_sizes
    return Game(rules, players or sizes[number % len(sizes)], seed), random.Random(seed)


def concerns(things: Set[str], key: str) -> bool:
    """Whether the key of a weight names one of the things."""
    return not things.isdisjoint(key.split())


def practise(exercise: Exercise) -> Experience:
    practice = _Practice(exercise)
    for number in exercise.games:
        try:
            practice.play(number)
        except RulesError as error:
            practice.experience.faults = error.faults
    return practice.experience


class _Practice:
    def __init__(self, exercise: Exercise) -> None:
        self._exercise, self.experience = exercise, Experience()
        self._terms = Terms(exercise.rules, exercise.weights, exercise.doubted, self.experience)
        self._doubted = set(filter(None, map(inspect(exercise.rules).thing, exercise.doubted)))

    def play(self, number: int) -> None:
        game, chance = practice_game(self._exercise.rules, self._exercise.series, number)
        seats, round_ = position_of(game).seats, None
        rounds: list[Prospects] = []
        choices = []
        while choice := open_choice(game):
            if game.round != round_:
                round_ = game.round
                rounds.append(prospects_in(position_of(game)))
            index = 0
            if len(choice.options) > 1:
                options = self._terms.of(choice)
                temperature = 1 if self._doubted.isdisjoint(choice.options) else _TEMPERATURE_IN_DOUBT
                index = draw(odds(self._terms.scores(options), temperature), chance.random())
                choices.append((options, temperature, index, len(rounds) - 1, seats.index(choice.player)))
            take(game, choice.options[index])

        end = prospects_in(position_of(game))
        surprises = self._look_back(rounds, end, self._exercise.foresight)
        first_surprises = self._look_back(rounds, end, 0) if self._exercise.doubted else None
        for options, temperature, index, when, seat in choices:
            if self._terms.note(options, index, surprises[when][seat]):
                self.experience.temperatures.append(temperature)
                if first_surprises:
                    self.experience.first_surprises.append(first_surprises[when][seat])

    def _look_back(self, rounds: list[Prospects], end: Prospects, foresight: float) -> list[list[float]]:
        """For each round and seat, the result minus the forecast. The result is a TD(λ) return, with λ `foresight`."""
        weights = self._exercise.weights.outlook
        results, surprises = end.margins(weights), []
        for prospects in reversed(rounds):
            pairs = list(zip(results, prospects.margins(weights), strict=True))
            if not self._exercise.doubted:
                self.experience.rounds.append((prospects, results))
            surprises.append([result - expected for result, expected in pairs])
            results = [foresight * result + (1 - foresight) * expected for result, expected in pairs]
        return surprises[::-1]
