"""Hands out practice games, counts them, and keeps what is learnt from them in the cache.

Learning is budgeted in games. Its result follows from the rules, what it starts with and the seed, whoever plays the
games and however many at a time.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Protocol, TypeVar

from aoe3.bots.styles import EXPERT
from aoe3.bots.training.practice import Experience
from aoe3.bots.weights import Weights, weights_file
from aoe3.common.faults import Fault, RulesError
from aoe3.common.files import write_atomically
from aoe3.common.folders import cache_folder
from aoe3.engine.game import Rules

Task = TypeVar("Task")
Result = TypeVar("Result")


class Run(Protocol):
    """Like `map`, though it may hand the work to other processes."""

    def __call__(self, work: Callable[[Task], Result], tasks: Iterable[Task], /) -> Iterable[Result]: ...


# Is told how many games are done, and how many there are in all.
Progress = Callable[[int, int], None]

LESSON_GAMES = 64
_TASK_GAMES = 16
_KEPT_IN_MEMORY = 32
# The parts of the package that decide how a practice game goes.
_PLAYING_CODE = ("bots", "engine", "language", "ruleset")
_in_memory: dict[str, Weights] = {}


class Trainer:
    """Runs practice games, each with a seed of its own, and reports the progress.

    It skips a game in which the rules fail, unless the fault `is_fatal`. The user's own games will then run into
    the same fault, and those can be saved.
    """

    def __init__(
        self,
        series: str,
        budget: int,
        run: Run,
        progress: Progress | None,
        is_fatal: Callable[[Fault], bool] = lambda fault: False,
    ) -> None:
        self._run, self._progress, self._is_fatal = run, progress, is_fatal
        self.series, self.budget, self.played = series, budget, 0

    def results(self, work: Callable[[Task], Result], task: Callable[[range], Task], games: int) -> Iterator[Result]:
        """`task` makes the task for the games with some numbers."""
        numbers = range(self.played, self.played + games)
        shares = [numbers[first : first + _TASK_GAMES] for first in range(0, games, _TASK_GAMES)]
        for result, share in zip(self._run(work, list(map(task, shares))), shares, strict=True):
            yield result
            self._count(len(share))

    def play(self, work: Callable[[Task], Experience], task: Callable[[range], Task], games: int) -> list[Experience]:
        """Those results that have something to learn from."""
        experiences = []
        for experience in self.results(work, task, games):
            if any(map(self._is_fatal, experience.faults)):
                raise RulesError(*experience.faults)
            experiences.append(experience)
        return [experience for experience in experiences if experience.widths]

    def cached(self, rules: Rules, start: str, learn: Callable[[], Weights]) -> Weights:
        """The result of `learn`, from memory or disk if possible. A damaged or read-only cache is no error.

        `start` is a digest of whatever else the result depends on.
        """
        recipe = f"{_method()} {start} {self.series} {self.budget}"
        name = f"{rules.fingerprint}-{hashlib.sha256(recipe.encode()).hexdigest()[:16]}"
        if name not in _in_memory:
            folder = cache_folder()
            path = folder / "weights" / f"{name}.txt" if folder else None
            if (weights := _read(path) if path else None) is None:
                self._count(0)
                weights = learn()
                if unused := self.budget - self.played:
                    self._count(unused)
                if path:
                    with suppress(RulesError):
                        write_atomically(path, f"{weights.digest}\n{weights.text()}")
            if len(_in_memory) >= _KEPT_IN_MEMORY:
                _in_memory.clear()
            _in_memory[name] = weights
        return _in_memory[name]

    def _count(self, games: int) -> None:
        self.played += games
        if self._progress:
            self._progress(self.played, self.budget)


def lessons(games: int, first_rate: float, last_rate: float, size: int = LESSON_GAMES) -> Iterator[tuple[int, float]]:
    """The games and the rate of each step. Falling rates let the noise of single steps average out."""
    for done in range(0, games, size):
        yield min(size, games - done), first_rate * (last_rate / first_rate) ** (done / games)


def _read(path: Path) -> Weights | None:
    with suppress(OSError, ValueError):
        digest, _, text = path.read_text(encoding="utf-8").partition("\n")
        if (weights := Weights.parse(text)).digest == digest:
            return weights
    return None


@cache
def _method() -> str:
    """A digest of the code that plays and of the shipped network, since with others the result is another."""
    code = (file for part in _PLAYING_CODE for file in sorted((Path(__file__).parents[2] / part).rglob("*.py")))
    files = [*code, weights_file(None, EXPERT)]
    return hashlib.sha256(b"".join(hashlib.sha256(path.read_bytes()).digest() for path in files)).hexdigest()
