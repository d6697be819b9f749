"""Games from which the expert learns its leanings. This is the part that workers run."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from aoe3.api import Game, View
from aoe3.bots.expert import Judge, Verdict
from aoe3.bots.forecast import scores_in
from aoe3.bots.network.layers import POINTS
from aoe3.bots.network.model import OPTION_SIGN
from aoe3.bots.protocol import Bot
from aoe3.bots.skills import Skills
from aoe3.bots.standard import draw, odds
from aoe3.bots.styles import EXPERT
from aoe3.bots.training.practice import Experience, Sum, practice_game
from aoe3.common.faults import RulesError
from aoe3.engine.game import Rules, open_choice, position_of, take
from aoe3.engine.inspect import OpenChoice

# Makes the bot for a seat, from the rules and a seed. None stands for the learner.
Seat = Callable[[Rules, int], Bot] | None
# The points that each seat has earned so far, in the order of `game.players`.
Reward = Callable[[Game], Sequence[float]]

# Placements are many, and one spot is among the options of most, so fewer of them are daring.
_DARING_IN_PLACEMENTS = 1 / 4


@dataclass(frozen=True)
class Drill:
    """A few games, in which the leanings of `bot` are tried. Without a `table`, it plays every seat.

    A choice is judged by the values at the chooser's later ones, discounted by `foresight` each.
    A gradient cannot see past a choice that is certain, so the share `daring` of the choices is made at random.
    """

    rules: Rules
    skills: Skills
    bot: str
    series: str
    games: range
    foresight: float
    daring: float
    table: tuple[Seat, ...] = ()
    reward: Reward | None = None


class _Choice(NamedTuple):
    """`expected` is the chooser's margin at the end, as it looked before the choice."""

    seat: int
    expected: float
    terms: list[list[int]]
    chances: list[float]
    taken: int


def run_drill(drill: Drill) -> Experience:
    games = _Games(drill)
    for number in drill.games:
        try:
            games.play(number)
        except RulesError as error:
            games.experience.faults = error.faults
    return games.experience


class _Games:
    def __init__(self, drill: Drill) -> None:
        self._drill, self.experience = drill, Experience()
        self._leanings = [each for bot, each in drill.skills.leanings.items() if bot in (EXPERT, drill.bot)]
        self._beyond = len(drill.skills.network.option_signs)
        self._numbers: dict[Sum, int] = {}
        self._judge = Judge(drill.rules, drill.skills, self._lean)

    def _lean(self, keys: Sequence[str], moments: tuple[str, ...]) -> Iterator[tuple[int, float]]:
        """Any number beyond the network's own signs counts alike, so the number can tell which sum this is."""
        if keys:
            if (wanted := (tuple(keys), moments)) not in self._numbers:
                self._numbers[wanted] = len(self.experience.sums)
                self.experience.sums.append(wanted)
            yield self._beyond + 1 + self._numbers[wanted], sum(each.total(keys, moments) for each in self._leanings)

    def play(self, number: int) -> None:
        drill, judge, choices = self._drill, self._judge, []
        game, chance = practice_game(drill.rules, drill.series, number, len(drill.table))
        seats = position_of(game).seats
        makers = zip(seats, drill.table, strict=False)
        rivals = {seat: make(drill.rules, chance.getrandbits(48)) for seat, make in makers if make}
        while choice := open_choice(game):
            view, seed = View(game.clone(), choice.player), chance.getrandbits(48)
            if choice.player in rivals:
                game.choose(rivals[choice.player].choose(view))
            elif (action := judge.free_action(view, choice, seed)) is not None:
                take(game, choice.free_actions()[action])
            elif len(choice.options) == 1:
                take(game, choice.options[0])
            else:
                verdict, seat = judge.considered(view, choice, seed), seats.index(choice.player)
                chances = self._chances(choice, verdict.scores)
                taken = draw(chances, chance.random())
                expected = self._margins(game)[seat] + POINTS * float(verdict.start.values()[seat])
                choices.append(_Choice(seat, expected, self._terms(verdict), chances, taken))
                take(game, choice.options[taken])
        self._look_back(choices, self._margins(game))

    def _look_back(self, choices: list[_Choice], results: list[float]) -> None:
        """Each result is a TD(λ) return."""
        for choice in reversed(choices):
            surprise = results[choice.seat] - choice.expected
            results[choice.seat] -= (1 - self._drill.foresight) * surprise
            if any(choice.terms):
                self.experience.note(choice.terms, choice.taken, surprise)
                self.experience.chances.extend(choice.chances)

    def _margins(self, game: Game) -> list[float]:
        points = self._drill.reward(game) if self._drill.reward else scores_in(position_of(game))
        return [each - sum(points) / len(points) for each in points]

    def _terms(self, verdict: Verdict) -> list[list[int]]:
        options = verdict.reading.options
        numbers = np.frombuffer(b"".join(options), OPTION_SIGN)["number"] - (self._beyond + 1)
        noted, terms = np.flatnonzero(numbers >= 0), numbers[numbers >= 0].tolist()
        if not terms:
            return []
        ends = noted.searchsorted(np.cumsum([len(option) // OPTION_SIGN.itemsize for option in options])).tolist()
        return [terms[start:end] for start, end in zip([0, *ends], ends, strict=False)]

    def _chances(self, choice: OpenChoice, scores: list[float]) -> list[float]:
        """A daring choice falls on any option alike."""
        usual = odds(scores, 1)
        total, share = sum(usual), self._drill.daring * (_DARING_IN_PLACEMENTS if choice.point.is_placement else 1)
        return [own / total + share * (1 / len(scores) - own / total) for own in usual]
