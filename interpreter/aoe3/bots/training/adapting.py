"""Fits weights to what has changed in the rules, and leaves all others as they are."""

from collections.abc import Callable, Container, Iterable, Set
from dataclasses import replace
from itertools import chain
from math import inf

from aoe3.bots.changes import changed_since, digests, procedures_of
from aoe3.bots.training.practice import Experience, concerns
from aoe3.bots.training.trainer import LESSON_GAMES, lessons
from aoe3.bots.weights import Weights
from aoe3.engine.game import Rules

# Plays a number of games with some weights, in doubt about some things.
Practise = Callable[[Weights, int, Set[str]], list[Experience]]

ADAPTING_GAMES = 9 * LESSON_GAMES
_TRIAL_GAMES = 3 * LESSON_GAMES
# The expert's own games: to review changed tiles, and to rehearse altered things that the trial found misjudged.
REVIEW_GAMES, REHEARSAL_GAMES = 96, 192
# The learning rates of the first lesson and of the last.
_RATES = 1.6, 0.4
# The most that one lesson can move a weight. The trial can move it twice as far.
_STRIDE = 2
_FEATURE_CAUTION = 100
# A changed thing is relearnt only if the trial rates it wrong by this many points, plus this many standard errors.
_WORTH_MENDING = 0.5
_STANDARD_ERRORS = 3


def adapt(rules: Rules, start: Weights, practise: Practise) -> Weights:
    """Play a trial, then relearn only the weights of new things and of changed ones that the trial rates wrong."""
    from aoe3.bots.training.learning import Lesson  # NumPy is slow to import

    weights = replace(start, fitted_to=digests(rules))
    changed = {key: relearnt_with(rules, key) for key in changed_since(start.fitted_to, rules)}
    if not (experiences := practise(start, _TRIAL_GAMES, set().union(*changed.values()))):
        return weights
    trial, free = Lesson(weights, experiences), set()
    del experiences
    options = {key for key, _ in trial.columns if is_an_option(key)}
    for key, concerned in changed.items():
        if key not in start.fitted_to:
            free |= {key, *(part for part in concerned if part not in start.fitted_to)}
            continue
        # A spot that has changed itself is no reason to relearn all the others that its rule offers.
        others = {spot for spot in changed.keys() - concerned if spot.startswith("boxes.")}
        own = [option for option in options if concerns(concerned, option) and option_of(option) not in others]
        # A tile pays over many rounds, and the forecast knows its worth only roughly.
        prompt = [option for option in own if not tiles_among(option.split())]
        found = chain(trial.misjudgements(own), trial.misjudgements(prompt, by_next_round=True))
        if any(abs(points) > _WORTH_MENDING + _STANDARD_ERRORS * error for points, error in found):
            free |= concerned

    def caution(key: str) -> float:
        """A few hundred games settle an option's own weight, but are thin evidence for those of its features."""
        if not concerns(free, key):
            return inf
        return 3 if is_an_option(key) else _FEATURE_CAUTION

    if all(caution(key) == inf for key, _ in trial.columns):
        return weights
    weights = trial.step(_RATES[0], limit=2 * _STRIDE, caution=caution)
    del trial  # by far the largest thing in memory
    for size, rate in lessons(ADAPTING_GAMES - _TRIAL_GAMES, *_RATES):
        if experiences := practise(weights, size, free):
            weights = Lesson(weights, experiences).step(rate, limit=_STRIDE, caution=caution)
    return weights


def relearnt_with(rules: Rules, key: str) -> set[str]:
    """A thing and, unless it is a figure, the procedures that it runs."""
    return {key} if key.startswith("figures.") else {key, *procedures_of(rules, key)}


def tiles_among(changed: Iterable[str]) -> list[str]:
    """The buildings, and the tiles of a designer's own kinds, whose keys are like `tile_kinds.patron.tiles.banker`."""
    return [key for key in changed if key.startswith("buildings.") or key.split(".")[::2] == ["tile_kinds", "tiles"]]


def altered_among(changed: Iterable[str], known: Container[str]) -> list[str]:
    """What is neither new nor a tile: a box, a space, a figure or a question that now acts otherwise."""
    return [key for key in changed if key in known and not tiles_among([key])]


def is_an_option(key: str) -> bool:
    """Whether a weight is for an option itself: its key names the rule, the choice, and no feature."""
    return len(key.split()) == 3


def option_of(key: str) -> str | None:
    return key.split()[-1] if is_an_option(key) else None
