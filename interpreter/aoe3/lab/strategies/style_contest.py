"""The styles and the run's own bot at one table, seated by lot."""

from dataclasses import dataclass, field
from itertools import combinations, cycle, islice

from aoe3.api import Game
from aoe3.bots.registry import style_names
from aoe3.engine.game import position_of
from aoe3.engine.inspect import digest
from aoe3.lab.metrics import Measurements
from aoe3.lab.sides import Side
from aoe3.lab.statistics import Sums
from aoe3.lab.strategies.results import LEAD, WIN, Record, result_of
from aoe3.lab.strategies.stages import Stages

# In multiples of the run's games.
CONTEST_GAMES = 2


@dataclass(frozen=True)
class _MixedTable(Side):
    entrants: tuple[str, ...] = ()

    def bots_for(self, seed: int, bots: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(islice(cycle(sorted(self.entrants, key=lambda name: digest(f"{seed}/{name}"))), len(bots)))

    def measure(self, game: Game) -> Measurements:
        seats = enumerate(position_of(game).seats)
        return {f"{seat} {key}": value for seat, player in seats for key, value in result_of(game, player).items()}


@dataclass
class Contest:
    """`meetings` sum, for two bots at one table, whether the first had more points. A tie counts half."""

    records: dict[str, Record] = field(default_factory=dict)
    meetings: dict[tuple[str, str], Sums] = field(default_factory=dict)

    def add(self, bots: tuple[str, ...], game: Measurements) -> None:
        """Where there are more seats than bots, each counts once."""
        own = {bot: {key: game[f"{bots.index(bot)} {key}"] for key in (WIN, LEAD)} for bot in bots}
        for bot, result in own.items():
            self.records.setdefault(bot, Record()).add(result)
        for one, other in combinations(own, 2):
            ahead = ((own[one][LEAD] > own[other][LEAD]) + (own[one][LEAD] >= own[other][LEAD])) / 2
            self.meetings.setdefault((one, other), Sums()).add({WIN: ahead})
            self.meetings.setdefault((other, one), Sums()).add({WIN: 1 - ahead})

    @property
    def ranked(self) -> dict[str, Record]:
        return dict(sorted(self.records.items(), key=lambda each: (-each[1].win_rate.mean, each[0])))


def hold_contest(stages: Stages, side: Side) -> Contest:
    run, contest = stages.run, Contest()
    styles = style_names(side.rules)
    for style in styles:
        side = run.styled(side, style)
    table = _MixedTable("styles", side.rules, side.weights, tuple(dict.fromkeys([run.bots[0], *styles])))

    def take(number: int, seed: int, game: Measurements) -> None:
        contest.add(table.bots_for(seed, run.bots), game)

    if len(table.entrants) > 1:
        stages.play("The styles meet", CONTEST_GAMES * run.games, [table], take)
    return contest
