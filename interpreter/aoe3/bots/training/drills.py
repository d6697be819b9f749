"""Games from which the expert learns its leanings. This is the part that workers run."""

import gc
from collections.abc import Callable, Set
from dataclasses import dataclass
from typing import NamedTuple

from aoe3.api import Game, View
from aoe3.bots.expert import Judge
from aoe3.bots.forecast import scores_in
from aoe3.bots.protocol import Bot
from aoe3.bots.skills import Skills
from aoe3.bots.standard import draw, odds
from aoe3.bots.training.practice import Experience, Terms, practice_game
from aoe3.common.faults import RulesError
from aoe3.engine.game import Rules, open_choice, position_of, take
from aoe3.engine.inspect import OpenChoice

# Makes the bot for a seat, from the rules and a seed. None stands for the learner.
Seat = Callable[[Rules, int], Bot] | None

# Placements are many, and one spot is among the options of most, so fewer of them are daring.
_DARING_IN_PLACEMENTS = 1 / 4
# The network's scores spread this many times as far as those of `standard`, for the same difference in points.
# So SPREAD / CURIOSITY of them make a point.
SPREAD = 2.4


@dataclass(frozen=True)
class Drill:
    """A few games, in which the leanings of `bot` are tried. Without a `table`, it plays every seat.

    A choice is judged by the values at the chooser's later ones, discounted by `foresight` each.
    A gradient cannot see past a choice that is certain, so the share `daring` of the choices is made at random.

    If some things are `free`, only the leanings that concern them can move. They then make up only the difference
    between the network's score and the result. To learn the whole result would count what the network knows twice.
    """

    rules: Rules
    skills: Skills
    bot: str
    series: str
    games: range
    foresight: float
    daring: float
    table: tuple[Seat, ...] = ()
    free: Set[str] = frozenset()


class _Choice(NamedTuple):
    """`expected` is the chooser's margin at the end, as it looked before the choice.

    `scores` are those of the network and the leanings together, on the scale of `standard`.
    """

    seat: int
    expected: float
    terms: list[tuple[int, ...]]
    scores: list[float]
    chances: list[float]
    taken: int


def run_drill(drill: Drill) -> Experience:
    gc.collect()  # the last drill's tables are as large as this one's, and lie in cycles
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
        self._judge = Judge(drill.rules, drill.skills, drill.bot)
        self._terms = Terms(drill.rules, drill.skills.leanings[drill.bot], drill.free, self.experience)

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
                terms, scores = self._terms.of(choice), judge.considered(view, choice, seed)
                chances, seat = self._chances(choice, terms, scores), seats.index(choice.player)
                taken = draw(chances, chance.random())
                expected = self._margins(game)[seat] + judge.values(position_of(game), choice.player)[seat]
                scaled = [score / SPREAD for score in scores]
                choices.append(_Choice(seat, expected, terms, scaled, chances, taken))
                take(game, choice.options[taken])
        self._look_back(choices, self._margins(game))

    def _look_back(self, choices: list[_Choice], results: list[float]) -> None:
        """Each result is a TD(λ) return."""
        for choice in reversed(choices):
            surprise = results[choice.seat] - choice.expected
            results[choice.seat] -= (1 - self._drill.foresight) * surprise
            if any(choice.terms) and self._terms.note(choice.terms, choice.taken, surprise, choice.scores):
                self.experience.chances.extend(choice.chances)

    def _margins(self, game: Game) -> list[float]:
        points = scores_in(position_of(game))
        return [each - sum(points) / len(points) for each in points]

    def _chances(self, choice: OpenChoice, terms: list[tuple[int, ...]], scores: list[float]) -> list[float]:
        """A daring choice falls alike on any option about which something can be learnt."""
        usual, tried = odds(scores, 1), list(map(self._terms.can_move, terms))
        total, count = sum(usual), sum(tried)
        if not count:
            return [own / total for own in usual]
        share = self._drill.daring * (_DARING_IN_PLACEMENTS if choice.point.is_placement else 1)
        return [own / total + share * (yes / count - own / total) for own, yes in zip(usual, tried, strict=True)]
