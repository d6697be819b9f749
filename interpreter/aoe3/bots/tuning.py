"""Fits the bots' weights to rules."""

from collections.abc import Callable, Iterable
from typing import Any

from aoe3.bots.weights import Weights, shipped_weights
from aoe3.engine.rules import Rules

RETUNING_GAMES = 960
Run = Callable[[Callable[[Any], Any], list[Any]], Iterable[Any]]
Progress = Callable[[int, int], None]


def adapted_weights(
    rules: Rules, start: Weights | None = None, *, seed: int = 0, run: Run = map, progress: Progress | None = None
) -> Weights:
    return start or shipped_weights()


def retuned_weights(
    rules: Rules, seed: int, *, games: int = RETUNING_GAMES, run: Run = map, progress: Progress | None = None
) -> Weights:
    return shipped_weights()
