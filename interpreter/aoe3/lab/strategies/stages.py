"""Plays the many stages of one run, each on seeds of its own."""

from collections.abc import Callable, Sequence

from aoe3.lab.metrics import Measurements
from aoe3.lab.runs import Part, Run
from aoe3.lab.sides import Side

# In multiples of a run's games, the seeds that are kept for a second opinion.
_KEPT = 5


class Stages:
    def __init__(self, run: Run) -> None:
        self.run, self._used = run, _KEPT * run.games

    def play(
        self,
        task: str,
        seeds: int,
        sides: Sequence[Side],
        take: Callable[[int, int, Measurements], None],
        bot: str | None = None,
    ) -> None:
        """`take` gets the number of the side, the seed and the game. Another `bot` only screens, and may fail."""

        def each_ended(seed: int, games: list[Measurements | None]) -> None:
            for number, game in enumerate(games):
                if game is not None:
                    take(number, seed, game)

        bots = (bot,) * self.run.players if bot else ()
        if sides:
            self.run.play(
                sides, each_ended, Part(seeds, task, self._used, bots, is_listed=bot is None, may_fail=bot is not None)
            )
        self._used += seeds
