"""Hands seeds to the workers, and their games to whoever sums them up.

Games are summed one by one in the order of their seeds. So neither the number of workers nor the size of
their batches can change a result.
"""

import re
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from aoe3.bots.registry import uses_weights
from aoe3.bots.tuning import adapted_weights, retuned_weights
from aoe3.bots.weights import Weights
from aoe3.engine.chance import digest
from aoe3.engine.rules import Rules
from aoe3.lab.facts import Facts
from aoe3.lab.games import Batch, Failure, Side, play_batch
from aoe3.lab.workers import Workers, on_ctrl_c
from aoe3.language.faults import Fault, RulesError

# The seeds of a run lie this far apart, so that `--seed 2` shares no game with `--seed 1`. Being prime, it
# also takes them through all tunings and recipients in turn.
STRIDE = 1_000_003
FAILED_GAMES = Path("failed-games")
_KEPT_FAILURES = 20
_DEATHS = 3
_BATCH_SECONDS = 0.25
_LARGEST_BATCH = 200

Outcomes = list[list[Facts | Failure]]
# What is being done, and how many of how many games are finished.
Progress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class FailedGame:
    side: str
    seed: int
    fault: Fault
    command: str
    saved: str | None

    def as_json(self) -> dict[str, Any]:
        where = {key: value for key, value in self.fault.as_json().items() if key != "severity"}
        return {"side": self.side, "seed": self.seed, **where, "saved": self.saved, "command": self.command}


@dataclass
class Run:
    """One experiment: what is asked for, and how it went. `command` spells the call that replays one seed."""

    bots: tuple[str, ...]
    games: int
    seed: int = 1
    workers: Workers = field(default_factory=Workers)
    progress: Progress = lambda task, done, total: None
    command: Callable[[int], str] = lambda seed: ""
    failed: int = 0
    failures: list[FailedGame] = field(default_factory=list)
    interrupted: bool = False
    _deaths: int = 0

    @property
    def players(self) -> int:
        return len(self.bots)

    @property
    def learns(self) -> bool:
        return any(map(uses_weights, self.bots))

    @property
    def cut_short(self) -> bool:
        return self.interrupted or self._deaths >= _DEATHS

    def adapted(self, name: str, rules: Rules, like: Side | None = None) -> Side:
        """A side whose bots have learned what is new to them, and otherwise play as those of `like` do."""
        if not self.learns:
            return Side(name, rules)
        start = like.weights[0] if like else None
        return Side(name, rules, (adapted_weights(rules, start, **self._tuning(f"Bots learn {name}")),))

    def retuned(self, name: str, rules: Rules, tunings: int, side: int) -> Side:
        """A side whose bots have relearned everything several times, each time from a seed of its own."""

        def weights(number: int) -> Weights:
            seed = digest(f"{self.seed % STRIDE}/{side}/{number}") % 10**9
            return retuned_weights(rules, seed, **self._tuning(f"Bots relearn {name}", number, tunings))

        return Side(name, rules, tuple(map(weights, range(tunings))))

    def play(self, sides: Sequence[Side], take: Callable[[int, list[Facts | None]], None]) -> None:
        """Give `take` each seed with its game on each side, or None for one that failed. Ctrl-C ends it early."""
        seeds = range(self.seed, self.seed + self.games * STRIDE, STRIDE)
        done, began = 0, time.monotonic()

        def batches() -> Iterator[Batch]:
            sent = 0
            while sent < self.games:
                pace = int(done * _BATCH_SECONDS / (time.monotonic() - began + 1e-3))
                size = max(1, min(pace, _LARGEST_BATCH // len(sides), (self.games - sent) // 4))
                yield Batch(tuple(sides), self.bots, seeds[sent : sent + size])
                sent += size

        try:
            self.progress("Playing", 0, self.games * len(sides))
            for outcomes in self.workers.map(play_batch, batches(), self._isolate):
                # A game that is half summed would spoil the report.
                with on_ctrl_c(self._interrupt):
                    for games in outcomes:
                        take(seeds[done], [self._facts(game) for game in games])
                        done += 1
                self.progress("Playing", done * len(sides), self.games * len(sides))
                if self.cut_short:
                    break
        except KeyboardInterrupt:
            self.interrupted = True
        finally:
            # Their memory is free again before statistics and charts are loaded.
            with on_ctrl_c(signal.SIG_IGN):
                self.workers.close()

    def _interrupt(self, *_: object) -> None:
        self.interrupted = True

    def _tuning(self, task: str, number: int = 0, of: int = 1) -> dict[str, Any]:
        def progress(done: int, total: int) -> None:
            self.progress(task, number * total + done, of * total)

        return {"run": self.workers.map, "progress": progress}

    def _isolate(self, batch: Batch) -> Outcomes:
        """Play a batch that kills its worker one game at a time, to find the game that does it."""
        if len(batch.seeds) == len(batch.sides) == 1:
            self._deaths += 1
            hint = "Look for a plugin that ends its process, or a machine that is short of memory."
            fault = Fault(None, "this game ended its worker process each time that it was played", hint)
            return [[Failure(batch.sides[0].name, batch.seeds[0], fault)]]
        outcomes: Outcomes = []
        for seed in batch.seeds:
            if self._deaths < _DEATHS:
                singles = (replace(batch, sides=(side,), seeds=range(seed, seed + 1)) for side in batch.sides)
                outcomes.append([each[0][0] for each in self.workers.map(play_batch, singles, self._isolate)])
        return outcomes

    def _facts(self, outcome: Facts | Failure) -> Facts | None:
        if isinstance(outcome, Failure):
            self._note(outcome)
            return None
        return outcome

    def _note(self, failure: Failure) -> None:
        """Count a failure. Keep the first few, and after those the first at each further line."""
        self.failed += 1
        places = {str(each.fault.location) for each in self.failures}
        if len(self.failures) < _KEPT_FAILURES or str(failure.fault.location) not in places:
            command = self.command(failure.seed)
            self.failures.append(FailedGame(failure.side, failure.seed, failure.fault, command, _save(failure)))


def _save(failure: Failure) -> str | None:
    name = re.sub(r"[^\w-]+", "-", failure.side).strip("-")[:60]
    path = FAILED_GAMES / f"{name}-seed-{failure.seed}.json"
    if failure.game is None:
        return None
    try:
        failure.game.write(path)
    except RulesError:  # a folder that cannot be written must not cost the report
        return None
    return path.as_posix()
