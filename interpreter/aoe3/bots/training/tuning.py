"""Fits the weights of `standard` to rules: only to what has changed, or all over again."""

from collections.abc import Set
from dataclasses import replace
from functools import partial

from aoe3.bots.changes import changed_since, digests
from aoe3.bots.training.adapting import ADAPTING_GAMES, adapt
from aoe3.bots.training.practice import Exercise, Experience, practise
from aoe3.bots.training.trainer import LESSON_GAMES, Progress, Run, Trainer, lessons
from aoe3.bots.weights import Weights, weights_beside
from aoe3.engine.game import Rules

RETUNING_GAMES = 15 * LESSON_GAMES
# The learning rates of the first lesson and of the last.
_TRAINING_RATES = 0.8, 0.06
_RETUNING_RATES = 0.3, 0.06


def adapted_weights(
    rules: Rules, start: Weights | None = None, *, seed: int = 0, run: Run = map, progress: Progress | None = None
) -> Weights:
    """`start`, or the base game's weights, with those relearnt that concern new and changed things."""
    start = start or weights_beside(rules)
    if not changed_since(start.fitted_to, rules):
        return start
    trainer = Trainer(f"adapt/{seed}", ADAPTING_GAMES, run, progress)
    return trainer.cached(rules, start.digest, lambda: _adapt(rules, start, trainer))


def retuned_weights(
    rules: Rules, seed: int, *, games: int = RETUNING_GAMES, run: Run = map, progress: Progress | None = None
) -> Weights:
    """The adapted weights, after all of them have gone on learning under these rules."""
    start = weights_beside(rules)
    adapting = ADAPTING_GAMES if changed_since(start.fitted_to, rules) else 0
    trainer = Trainer(f"retune/{seed}", adapting + games, run, progress)

    def retune() -> Weights:
        return _train(rules, _adapt(rules, start, trainer) if adapting else start, trainer, games, _RETUNING_RATES)

    return trainer.cached(rules, start.digest, retune)


def trained_weights(rules: Rules, games: int, seed: int, run: Run = map, progress: Progress | None = None) -> Weights:
    """Weights learnt from nothing, as the shipped ones are. Raises `RulesError` if a game fails."""
    trainer = Trainer(f"train/{seed}", games, run, progress, is_fatal=lambda fault: True)
    return _train(rules, Weights(), trainer, games, _TRAINING_RATES)


def _train(rules: Rules, weights: Weights, trainer: Trainer, games: int, rates: tuple[float, float]) -> Weights:
    from aoe3.bots.training.learning import Lesson, OutlookFit  # NumPy is slow to import

    outlook = OutlookFit(weights.outlook)
    for size, rate in lessons(games, *rates):
        # Until there is an outlook, only the end of the game can say how a choice turned out.
        exercise = partial(Exercise, rules, weights, trainer.series, foresight=0.65 if weights.outlook else 1)
        if experiences := trainer.play(practise, exercise, size):
            weights = Lesson(weights, experiences).step(rate, limit=1, caution=lambda key: 40)
            outlook.add((each for experience in experiences for each in experience.rounds), fading=1 - rate / 5)
            weights = replace(weights, outlook=outlook.table())
    return replace(weights, fitted_to=digests(rules))


def _adapt(rules: Rules, start: Weights, trainer: Trainer) -> Weights:
    def play(weights: Weights, games: int, doubted: Set[str]) -> list[Experience]:
        # The outlook knows nothing of what is new, so choices are judged mostly by the end of the game.
        exercise = partial(Exercise, rules, weights, trainer.series, foresight=0.9, doubted=doubted)
        return trainer.play(practise, exercise, games)

    return adapt(rules, start, play)
