"""A bot that tries the standard bot's best ideas on samples of the game, and takes what turns out best.

An idea is a line: one option, and those that follow while the same player is asked again in the same box,
as from an attack to its region, enemy and victims. Each line is played on to the next round by standard
bots, and rated by the outlook there. All lines meet the same samples and the same luck, and after each
heat the worse half drops out, so that most playouts go to the close calls.
"""

import heapq
import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from math import ceil, log, log2
from typing import Any

from aoe3.bots.outlook import Outlook
from aoe3.bots.standard import odds, pick, policy_for
from aoe3.bots.weights import Weights
from aoe3.engine.cells import OPEN, SEATS, STAGE
from aoe3.engine.choices import Placement
from aoe3.engine.decision import Option
from aoe3.engine.game import Game, View, cells_of, take
from aoe3.engine.rules import Rules, program_of
from aoe3.engine.things import Thing

PLAYOUTS = 24
# Placements are many, and far from the end of the round, so few of them are tried.
_PLACEMENTS = 4
_LINES = 8
_LINES_AT_THE_END = 48
_LONGEST_LINE = 6
_LONGEST_PLAYOUT = 400
# In points: what winning adds to a margin, and how much the standard bot's opinion counts after one playout.
_WIN = 10
_TRUST = 4.0


@dataclass
class _Line:
    """`doubt` is minus the logarithm of the chance that the standard bot, in practice, plays this line."""

    options: tuple[Any, ...]
    doubt: float
    total: float = 0
    playouts: int = 0

    def promise(self) -> float:
        return (self.total - _TRUST * self.doubt) / self.playouts


class SearchBot:
    """`playouts` is its budget for one choice. Only where the game is about to end, it tries every line once."""

    def __init__(self, rules: Rules, seed: int, weights: Weights, playouts: int = PLAYOUTS) -> None:
        self._policy, self._outlook, self._weights = policy_for(rules, weights), Outlook(rules), weights
        self._round = program_of(rules).components.round
        self._chance, self._playouts = random.Random(seed), playouts

    def choose(self, view: View) -> Option:
        decision = view.decision
        assert decision is not None
        if len(decision.options) == 1:
            return decision.options[0]
        sample = view.sample(self._chance.getrandbits(32))
        offered = cells_of(view._game)[OPEN][2]
        index: int = offered.index(self._best(view, self._ideas(sample, offered)).options[0])
        return decision.options[index]

    def _ideas(self, sample: Game, offered: list[Any]) -> list[_Line]:
        asked = cells_of(sample)[OPEN]
        if not asked or asked[2] != offered:
            # Rules may make the options depend on a hidden tile. Then the sample is no guide to them.
            return [_Line((option,), 0) for option in offered[:_LINES]]
        lines = self._lines(sample)
        if isinstance(asked[0], Placement):
            return list(islice(lines, _PLACEMENTS))
        ideas = list(islice(lines, _LINES))
        ends = self._play_on(sample, ideas[0].options, 0).over
        return ideas + list(islice(lines, _LINES_AT_THE_END - _LINES)) if ends else ideas

    def _lines(self, sample: Game) -> Iterator[_Line]:
        """All lines, the likeliest first."""
        start, order = cells_of(sample), count()
        waiting: list[tuple[float, int, tuple[Any, ...], Game]] = [(0, next(order), (), sample)]
        while waiting:
            doubt, _, options, game = heapq.heappop(waiting)
            if options:
                take(game := game.clone(), options[-1])
            c = cells_of(game)
            goes_on = c[OPEN] and c[OPEN][1] is start[OPEN][1] and c[STAGE] is start[STAGE]
            if options and (not goes_on or isinstance(c[OPEN][0], Placement) or len(options) == _LONGEST_LINE):
                yield _Line(options, doubt)
                continue
            scores = self._policy.scores(c)
            ceiling = max(scores) + log(sum(odds(scores, 1)))
            for option, score in zip(c[OPEN][2], scores, strict=True):
                heapq.heappush(waiting, (doubt + ceiling - score, next(order), (*options, option), game))

    def _best(self, view: View, lines: list[_Line]) -> _Line:
        share = self._playouts // max(2, ceil(log2(len(lines))))
        while len({line.options[0] for line in lines}) > 1:
            for _ in range(max(1, share // len(lines))):
                seed = self._chance.getrandbits(32)
                sample = view.sample(seed)
                for line in lines:
                    line.total += self._rate(self._play_on(sample, line.options, seed), view._viewer)
                    line.playouts += 1
            lines = sorted(lines, key=_Line.promise, reverse=True)[: (len(lines) + 1) // 2]
        return lines[0]

    def _play_on(self, sample: Game, line: tuple[Any, ...], seed: int) -> Game:
        """Follow a line as far as this sample allows, and go on to the next round."""
        game, c = sample.clone(), cells_of(sample)
        round_, lots = c[self._round], {seat: random.Random(seed + seat.index).random for seat in c[SEATS]}
        for option in line:
            if not c[OPEN] or option not in c[OPEN][2]:
                break
            take(game, option)
            c = cells_of(game)
        for _ in range(_LONGEST_PLAYOUT):
            if not c[OPEN] or c[self._round] != round_:
                break
            take(game, c[OPEN][2][pick(self._policy, c, lots[c[OPEN][1]]())])
            c = cells_of(game)
        return game

    def _rate(self, game: Game, player: Thing | None) -> float:
        assert player is not None
        c = cells_of(game)
        margins = self._outlook.survey(c).margins(self._weights.outlook)
        own = margins.pop(c[SEATS].index(player))
        winners = game.winners
        bonus = _WIN / len(winners) if player.name() in winners else 0
        # Beating the leader matters as much as beating the field.
        return own - max(margins, default=0) / 3 + bonus
