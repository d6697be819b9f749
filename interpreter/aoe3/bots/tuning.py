"""Fits the bots' weights to rules: only to what has changed, or all over again.

Tuning is budgeted in games. Its result follows from the rules, the weights it starts with and the seed,
whoever plays the games and however many at a time, so it is kept in the cache.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import suppress
from dataclasses import replace
from functools import cache
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from aoe3.bots.changes import changed_since, digests, procedures_of
from aoe3.bots.practice import Exercise, Experience, practise
from aoe3.bots.weights import Weights, weights_beside
from aoe3.engine.rules import Rules
from aoe3.language.faults import RulesError
from aoe3.language.folders import cache_folder
from aoe3.ruleset.files import write_atomically

# Learning needs NumPy and SciPy, which playing must not wait for.
if TYPE_CHECKING:
    from aoe3.bots.learning import Lesson

# An ordered map, which may hand the work to other processes, and a report of games done and games in all.
Run = Callable[[Callable[[Exercise], Experience], list[Exercise]], Iterable[Experience]]
Progress = Callable[[int, int], None]

LESSON_GAMES = 64
ADAPTING_GAMES = 9 * LESSON_GAMES
RETUNING_GAMES = 15 * LESSON_GAMES
_TRIAL_GAMES = 3 * LESSON_GAMES
_EXERCISE_GAMES = 16

# The size of the first and of the last step.
_TRAINING_RATES = 0.8, 0.06
_RETUNING_RATES = 0.3, 0.06
_ADAPTING_RATES = 1.6, 0.4

# A changed thing is relearnt only if the trial shows it to be misjudged by this many points, beyond doubt.
_WORTH_MENDING = 0.5
_STANDARD_ERRORS = 3

_KEPT_IN_MEMORY = 32
_in_memory: dict[str, Weights] = {}


def adapted_weights(
    rules: Rules, start: Weights | None = None, *, seed: int = 0, run: Run = map, progress: Progress | None = None
) -> Weights:
    """`start`, or the base game's weights, with those relearnt that concern new and changed things."""
    start = start or weights_beside(rules)
    if not changed_since(start.fitted_to, rules):
        return start
    school = _School(rules, f"adapt/{seed}", ADAPTING_GAMES, run, progress)
    return _cached(rules, start, school, lambda: _adapt(rules, start, school))


def retuned_weights(
    rules: Rules, seed: int, *, games: int = RETUNING_GAMES, run: Run = map, progress: Progress | None = None
) -> Weights:
    """The adapted weights, after all of them have gone on learning under these rules."""
    school = _School(rules, f"retune/{seed}", ADAPTING_GAMES + games, run, progress)

    def retune() -> Weights:
        if not changed_since(start.fitted_to, rules):
            school.budget = games
            return _train(rules, start, school, games, _RETUNING_RATES)
        return _train(rules, _adapt(rules, start, school), school, games, _RETUNING_RATES)

    start = weights_beside(rules)
    return _cached(rules, start, school, retune)


def trained_weights(rules: Rules, games: int, seed: int, run: Run = map, progress: Progress | None = None) -> Weights:
    """Weights learnt from nothing, as the shipped ones are. Raises `RulesError` if a game fails."""
    school = _School(rules, f"train/{seed}", games, run, progress, strict=True)
    return _train(rules, Weights(), school, games, _TRAINING_RATES)


class _School:
    """Has games played, each with a seed of its own, and counts them.

    Unless it is `strict`, it passes over a game that fails: the games that the tuning is for will meet the
    fault too, and can be saved.
    """

    def __init__(
        self, rules: Rules, series: str, budget: int, run: Run, progress: Progress | None, strict: bool = False
    ) -> None:
        self._rules, self._run, self._progress, self._strict = rules, run, progress, strict
        self.series, self.budget, self.played = series, budget, 0

    def play(self, weights: Weights, games: int, foresight: float, doubted: Set[str] = frozenset()) -> list[Experience]:
        numbers = range(self.played, self.played + games)
        shares = [numbers[first : first + _EXERCISE_GAMES] for first in range(0, games, _EXERCISE_GAMES)]
        exercises = [Exercise(self._rules, weights, self.series, share, foresight, doubted) for share in shares]
        experiences = []
        for experience, share in zip(self._run(practise, exercises), shares, strict=True):
            if self._strict and experience.faults:
                raise RulesError(*experience.faults)
            experiences += [experience] if experience.widths else []
            self._count(len(share))
        return experiences

    def close(self) -> None:
        if self.played < self.budget:
            self._count(self.budget - self.played)

    def _count(self, games: int) -> None:
        self.played += games
        if self._progress:
            self._progress(self.played, self.budget)


def _lessons(games: int, first_rate: float, last_rate: float) -> Iterator[tuple[int, float]]:
    """The games and the rate of each step. Falling rates let the noise of single steps average out."""
    for done in range(0, games, LESSON_GAMES):
        yield min(LESSON_GAMES, games - done), first_rate * (last_rate / first_rate) ** (done / games)


def _train(rules: Rules, weights: Weights, school: _School, games: int, rates: tuple[float, float]) -> Weights:
    from aoe3.bots.learning import Lesson, OutlookFit

    outlook = OutlookFit(weights.outlook)
    for size, rate in _lessons(games, *rates):
        # Until there is an outlook, only the end of the game can say how a choice turned out.
        if experiences := school.play(weights, size, foresight=0.65 if weights.outlook else 1):
            weights = Lesson(weights, experiences).step(rate, limit=1, caution=lambda key: 40)
            outlook.add((each for experience in experiences for each in experience.rounds), fading=1 - rate / 5)
            weights = replace(weights, outlook=outlook.table())
    return replace(weights, fitted_to=digests(rules))


def _adapt(rules: Rules, start: Weights, school: _School) -> Weights:
    from aoe3.bots.learning import Lesson

    # The outlook knows nothing of what is new, so choices are judged mostly by the end of the game.
    foresight = 0.9
    weights, changed = replace(start, fitted_to=digests(rules)), changed_since(start.fitted_to, rules)
    if not (experiences := school.play(start, _TRIAL_GAMES, foresight, set(changed))):
        return weights
    trial, free = Lesson(weights, experiences), set()
    for key in changed:
        concerned = {key} if key.startswith("figures.") else {key, *procedures_of(rules, key)}
        if key not in start.fitted_to:
            free |= {key, *(part for part in concerned if part not in start.fitted_to)}
        elif _is_misjudged(trial, concerned):
            free |= concerned

    def caution(key: str) -> float:
        """A few hundred games can tell what an option is worth, but only roughly what that depends on."""
        return inf if free.isdisjoint(key.split()) else 3 if _is_an_option(key) else 100

    if all(caution(key) == inf for key, _ in trial.columns):
        return weights
    weights = trial.step(_ADAPTING_RATES[0], limit=4, caution=caution)
    del trial  # by far the largest thing in memory
    for size, rate in _lessons(ADAPTING_GAMES - _TRIAL_GAMES, *_ADAPTING_RATES):
        if experiences := school.play(weights, size, foresight, free):
            weights = Lesson(weights, experiences).step(rate, limit=2, caution=caution)
    return weights


def _is_an_option(key: str) -> bool:
    """Whether a weight is for an option itself: its key names the rule, the choice, and no feature."""
    return len(key.split()) == 3


def _is_misjudged(trial: "Lesson", concerned: set[str]) -> bool:
    """Whether some option that is one of these things, or is offered by one, is clearly rated wrong."""
    options = {key for key, _ in trial.columns if _is_an_option(key) and not concerned.isdisjoint(key.split())}
    found = trial.misjudgements(options).values()
    return any(abs(points) > _WORTH_MENDING + _STANDARD_ERRORS * error for points, error in found)


def _cached(rules: Rules, start: Weights, school: _School, tune: Callable[[], Weights]) -> Weights:
    """A cache that is missing, damaged or closed to writing only costs the time to tune again."""
    recipe = f"{_method()} {start.digest} {school.series} {school.budget}"
    name = f"{rules.fingerprint}-{hashlib.sha256(recipe.encode()).hexdigest()[:16]}"
    if name not in _in_memory:
        folder = cache_folder()
        path = folder / "weights" / f"{name}.txt" if folder else None
        if (weights := _read(path) if path else None) is None:
            weights = tune()
            school.close()
            if path:
                with suppress(RulesError):
                    write_atomically(path, f"{weights.digest}\n{weights.text()}")
        if len(_in_memory) >= _KEPT_IN_MEMORY:
            _in_memory.clear()
        _in_memory[name] = weights
    return _in_memory[name]


def _read(path: Path) -> Weights | None:
    with suppress(OSError, ValueError):
        digest, _, text = path.read_text(encoding="utf-8").partition("\n")
        if (weights := Weights.parse(text)).digest == digest:
            return weights
    return None


@cache
def _method() -> str:
    """A digest of this package's code, since another way to tune gives other weights."""
    code = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    return hashlib.sha256(code).hexdigest()
