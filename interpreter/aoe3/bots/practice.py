"""Games that the bots play among themselves to learn from. This is the part of tuning that workers run."""

import random
from array import array
from collections.abc import Sequence, Set
from dataclasses import dataclass, field

from aoe3.bots.advice import advice_for
from aoe3.bots.outlook import Outlook, Survey
from aoe3.bots.policy import Policy
from aoe3.bots.standard import draw, odds
from aoe3.bots.weights import Weights
from aoe3.engine.cells import OPEN, SEATS
from aoe3.engine.chance import digest
from aoe3.engine.game import Game, cells_of, take
from aoe3.engine.rules import Rules, program_of
from aoe3.language.faults import Fault, RulesError

# Some keys, and the moments at which their weights were added up.
Sum = tuple[tuple[str, ...], tuple[str, ...]]

_IN_DOUBT = 4


@dataclass(frozen=True)
class Exercise:
    """A few games. A choice is judged by the outlook at each later round, less by `foresight` each time.

    Where one of the `doubted` things is an option, bots choose more freely. Otherwise they would never
    find out that a favourite has been ruined, since nobody would ever leave it.
    """

    rules: Rules
    weights: Weights
    series: str
    games: range
    foresight: float
    doubted: Set[str]


@dataclass
class Experience:
    """What was on offer, what was taken, and how it turned out. The arrays are flat, to be cheap to send."""

    sums: list[Sum] = field(default_factory=list)
    # For each option: which of the sums made its score, and how many these are.
    terms: "array[int]" = field(default_factory=lambda: array("i"))
    lengths: "array[int]" = field(default_factory=lambda: array("i"))
    # For each choice: its number of options, how freely and which was taken, and how far the result beat the outlook.
    widths: "array[int]" = field(default_factory=lambda: array("i"))
    temperatures: "array[float]" = field(default_factory=lambda: array("d"))
    taken: "array[int]" = field(default_factory=lambda: array("i"))
    surprises: "array[float]" = field(default_factory=lambda: array("d"))
    # For each round: how the players stood, and the margins that came of it.
    rounds: list[tuple[Survey, list[float]]] = field(default_factory=list)
    # Why the last game that failed did so. Such a game teaches nothing.
    faults: Sequence[Fault] = ()


def practise(exercise: Exercise) -> Experience:
    table = _PracticeTable(exercise)
    for number in exercise.games:
        try:
            table.play(number)
        except RulesError as error:
            table.experience.faults = error.faults
    return table.experience


class _PracticeTable:
    def __init__(self, exercise: Exercise) -> None:
        self._exercise, self.experience = exercise, Experience()
        self._policy, self._outlook = Policy(exercise.rules, self._note), Outlook(exercise.rules)
        self._numbers: dict[Sum, int] = {}
        self._totals: list[float] = []
        things = program_of(exercise.rules).components.by_key
        self._doubted = {things[key] for key in exercise.doubted if key in things}

    def _note(self, keys: Sequence[str], moments: tuple[str, ...]) -> tuple[int, ...]:
        if not keys:
            return ()
        if (wanted := (tuple(keys), moments)) not in self._numbers:
            self._numbers[wanted] = len(self._totals)
            self._totals.append(self._exercise.weights.total(keys, moments))
            self.experience.sums.append(wanted)
        return (self._numbers[wanted],)

    def play(self, number: int) -> None:
        rules, seed = self._exercise.rules, digest(f"practice/{self._exercise.series}/{number}")
        sizes, round_slot = advice_for(rules).table_sizes, program_of(rules).components.round
        game, lot = Game(rules, sizes[number % len(sizes)], seed), random.Random(seed).random
        total, round_ = self._totals.__getitem__, None
        surveys: list[Survey] = []
        choices = []
        while asked := (c := cells_of(game))[OPEN]:
            if c[round_slot] != round_:
                round_ = c[round_slot]
                surveys.append(self._outlook.survey(c))
            index = 0
            if len(asked[2]) > 1:
                options = self._policy.scores(c)
                temperature = 1 if self._doubted.isdisjoint(asked[2]) else _IN_DOUBT
                index = draw(odds([sum(map(total, terms)) for terms in options], temperature), lot())
                choices.append((options, temperature, index, len(surveys) - 1, c[SEATS].index(asked[1])))
            take(game, asked[2][index])

        surprises, experience = self._look_back(surveys, self._outlook.survey(c)), self.experience
        for options, temperature, index, when, seat in choices:
            experience.terms.extend([term for terms in options for term in terms])
            experience.lengths.extend(map(len, options))
            experience.widths.append(len(options))
            experience.temperatures.append(temperature)
            experience.taken.append(index)
            experience.surprises.append(surprises[when][seat])

    def _look_back(self, surveys: list[Survey], end: Survey) -> list[list[float]]:
        """For each round and seat, how much better things went than the outlook had it."""
        weights, foresight = self._exercise.weights.outlook, self._exercise.foresight
        results, surprises = end.margins(weights), []
        for survey in reversed(surveys):
            pairs = list(zip(results, survey.margins(weights), strict=True))
            self.experience.rounds.append((survey, results))
            surprises.append([result - expected for result, expected in pairs])
            results = [foresight * result + (1 - foresight) * expected for result, expected in pairs]
        return surprises[::-1]
