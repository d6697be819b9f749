"""Bots adapt to new rules in other processes, so that neither the page nor Ctrl-C has to wait for them."""

import threading
from concurrent.futures import Future
from functools import lru_cache

from aoe3.bots.tuning import adapted_weights
from aoe3.bots.weights import Weights
from aoe3.engine.rules import Rules
from aoe3.lab.workers import Processes

_PATIENCE_SECONDS = 0.5


class Adaptation:
    def __init__(self, rules: Rules) -> None:
        self.percent = 0
        self._weights: Future[Weights] = Future()
        threading.Thread(target=self._adapt, args=[rules], daemon=True).start()

    def weights(self) -> Weights | None:
        """None if they take longer than a moment more. Raises what a rule has raised in a practice game."""
        try:
            return self._weights.result(_PATIENCE_SECONDS)
        except TimeoutError:
            return None

    def _adapt(self, rules: Rules) -> None:
        try:
            with Processes() as workers:
                self._weights.set_result(adapted_weights(rules, run=workers.map, progress=self._note))
        except Exception as error:
            self._weights.set_exception(error)

    def _note(self, done: int, total: int) -> None:
        self.percent = 100 * done // total


@lru_cache(maxsize=32)
def adaptation_to(rules: Rules) -> Adaptation:
    return Adaptation(rules)
