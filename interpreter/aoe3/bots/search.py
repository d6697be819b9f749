"""A bot that tries the expert's best ideas on samples of the game, and takes what turns out best.

An idea is a line: one option, and those that follow while the same player is asked again in the same box,
as from an attack to its region, enemy and victims. Each line is played on to the next round by experts,
and rated by the network's values there. All lines meet the same samples and the same luck, and after each
heat the worse half drops out, so that most playouts go to the close calls.
"""

import heapq
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from math import ceil, log, log2

from aoe3.api import Game, View
from aoe3.bots.expert import TEMPERATURE, ExpertBot
from aoe3.bots.skills import Skills
from aoe3.bots.standard import draw, odds
from aoe3.engine.game import Rules, open_choice, position_of, take
from aoe3.engine.inspect import Answer, OpenChoice, Thing

PLAYOUTS = 24
# Placements are many, and far from the end of the round, so few of them are tried.
_PLACEMENTS = 4
# Nor is one that the expert rates this far below its favourite.
_MOST_DOUBT = 4
_LINES = 8
_LINES_AT_THE_END = 48
_LONGEST_LINE = 6
_LONGEST_PLAYOUT = 400
# In points: what winning adds to a margin, and how much the expert's opinion counts after one playout.
_WIN = 10
_TRUST = 4.0


@dataclass
class _Line:
    """`doubt` is minus the logarithm of the chance that the expert, in practice, plays this line."""

    options: tuple[Answer, ...]
    doubt: float
    total: float = 0
    playouts: int = 0

    def promise(self) -> float:
        return (self.total - _TRUST * self.doubt) / self.playouts


class SearchBot(ExpertBot):
    """`playouts` is its budget for one choice. Near the end of the game it spends more, to try every line once."""

    def __init__(self, rules: Rules, seed: int, skills: Skills, playouts: int = PLAYOUTS) -> None:
        super().__init__(rules, seed, skills)
        self._playouts = playouts

    def _pick(self, view: View, choice: OpenChoice, seed: int) -> int:
        chance = random.Random(seed)
        ideas = self._ideas(view.sample(chance.getrandbits(32)), choice.options)
        return choice.options.index(self._best(view, choice.player, ideas, chance).options[0])

    def _ideas(self, sample: Game, offered: Sequence[Answer]) -> list[_Line]:
        choice = open_choice(sample)
        if not choice or choice.options != offered:
            # Rules may make the options depend on a hidden tile. Then the sample is no guide to them.
            return [_Line((option,), 0) for option in offered[:_LINES]]
        lines = self._lines(sample, choice.player)
        if choice.point.is_placement:
            ideas = list(islice(lines, _PLACEMENTS))
            return [idea for idea in ideas if idea.doubt <= ideas[0].doubt + _MOST_DOUBT]
        ideas = list(islice(lines, _LINES))
        ends = self._play_on(sample, ideas[0].options, 0).over
        return ideas + list(islice(lines, _LINES_AT_THE_END - _LINES)) if ends else ideas

    def _lines(self, sample: Game, player: Thing) -> Iterator[_Line]:
        """All lines, the likeliest first."""
        order = count()
        waiting: list[tuple[float, int, tuple[Answer, ...], Game]] = [(0, next(order), (), sample)]
        while waiting:
            doubt, _, options, game = heapq.heappop(waiting)
            if options:
                take(game := game.clone(), options[-1])
            choice = open_choice(game)
            goes_on = choice and choice.player is player and game.stage == sample.stage
            if not choice or (options and (not goes_on or choice.point.is_placement or len(options) == _LONGEST_LINE)):
                yield _Line(options, doubt)
                continue
            scores = self._judge.considered(View(game, player), choice, 0)
            ceiling = max(scores) + log(sum(odds(scores, 1)))
            for option, score in zip(choice.options, scores, strict=True):
                heapq.heappush(waiting, (doubt + ceiling - score, next(order), (*options, option), game))

    def _best(self, view: View, player: Thing, lines: list[_Line], chance: random.Random) -> _Line:
        share = self._playouts // max(2, ceil(log2(len(lines))))
        while len({line.options[0] for line in lines}) > 1:
            for _ in range(max(1, share // len(lines))):
                seed = chance.getrandbits(32)
                sample = view.sample(seed)
                for line in lines:
                    line.total += self._rate(self._play_on(sample, line.options, seed), player)
                    line.playouts += 1
            lines = sorted(lines, key=_Line.promise, reverse=True)[: (len(lines) + 1) // 2]
        return lines[0]

    def _play_on(self, sample: Game, line: tuple[Answer, ...], seed: int) -> Game:
        """Follow a line as far as this sample allows, and go on to the next round."""
        game, start = sample.clone(), position_of(sample)
        lots = {seat: random.Random(seed + seat.index).random for seat in start.seats}
        for option in line:
            if not (choice := open_choice(game)) or option not in choice.options:
                break
            take(game, option)
        for _ in range(_LONGEST_PLAYOUT):
            if not (choice := open_choice(game)) or game.round != start.round:
                break
            chances = odds(self._judge.scores(choice), TEMPERATURE) if len(choice.options) > 1 else [1.0]
            take(game, choice.options[draw(chances, lots[choice.player]())])
        return game

    def _rate(self, game: Game, player: Thing) -> float:
        position = position_of(game)
        margins = self._judge.margins(game, player)
        own = margins.pop(position.seats.index(player))
        winners = game.winners
        bonus = _WIN / len(winners) if player.name() in winners else 0
        # Beating the leader matters as much as beating the field.
        return own - max(margins, default=0) / 3 + bonus
