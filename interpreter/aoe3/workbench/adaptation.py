"""Bots adapt to new rules in other processes, so that neither a front end nor Ctrl-C has to wait for them."""

import threading
from concurrent.futures import Future
from functools import lru_cache

from aoe3.bots.registry import prepared
from aoe3.bots.skills import Skills
from aoe3.engine.game import Rules
from aoe3.lab.workers import Processes

_PATIENCE_SECONDS = 0.5


class Adaptation:
    """`has_practised` stays false if the rules need no practice games, or if the cache has their result."""

    def __init__(self, rules: Rules, bot: str, start: Skills) -> None:
        self.percent = 0
        self.has_practised = False
        self._weights: Future[Skills] = Future()
        threading.Thread(target=self._adapt, args=[rules, bot, start], daemon=True).start()

    def weights(self) -> Skills | None:
        """None if they are not ready within a moment. Raises what a rule has raised in a practice game."""
        try:
            return self._weights.result(_PATIENCE_SECONDS)
        except TimeoutError:
            return None

    def _adapt(self, rules: Rules, bot: str, start: Skills) -> None:
        try:
            with Processes() as workers:
                self._weights.set_result(prepared(rules, [bot], start, run=workers.map, progress=self._note))
        except Exception as error:
            self._weights.set_exception(error)

    def _note(self, done: int, total: int) -> None:
        self.percent = 100 * done // total
        self.has_practised = True


@lru_cache(maxsize=32)
def adaptation_to(rules: Rules, bot: str, start: Skills) -> Adaptation:
    return Adaptation(rules, bot, start)
