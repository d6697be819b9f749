"""One run of an experiment: it hands seeds to the workers, passes their games on, and notes the failures.

Games are summed one by one in the order of their seeds. So neither the number of workers nor the size of
their batches can change a result.
"""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Event

from aoe3.bots.registry import learning_bots, prepared, retuned
from aoe3.bots.skills import Skills
from aoe3.bots.training.trainer import Progress
from aoe3.common.faults import Fault, RulesError
from aoe3.common.json_data import Json
from aoe3.common.outputs import write_new
from aoe3.common.translation import listed, quantity
from aoe3.engine.game import Rules, position_of
from aoe3.engine.inspect import Thing, digest, inspect
from aoe3.lab.metrics import Measurements
from aoe3.lab.player_rows import ListedGame
from aoe3.lab.reports.games_csv import GamesCsv
from aoe3.lab.sides import Batch, FailedGame, Side, play_batch
from aoe3.lab.start import Start
from aoe3.lab.statistics import Pairs
from aoe3.lab.workers import DEAD_WORKER_HINT, Workers

# The seeds of a run lie this far apart, so that `--seed 2` shares no game with `--seed 1`. Being prime, it
# also takes them through all tunings and recipients in turn.
STRIDE = 1_000_003
FAILED_GAMES = Path("failed-games")
_KEPT_FAILURES = 20
_DEATHS = 3
_BATCH_SECONDS = 0.25
_LARGEST_BATCH = 200

Outcomes = list[list[Measurements | FailedGame]]
# What is being done, and how many of how many games are finished.
RunProgress = Callable[[str, int, int], None]


def rules_name(rules: Rules) -> str:
    return " + ".join(["base game", *_layer_names(rules)])


def added_name(base: Rules, variant: Rules) -> str:
    """What the variant has beyond the base."""
    return " + ".join(name for name in _layer_names(variant) if name not in _layer_names(base)) or "the variant"


def _layer_names(rules: Rules) -> list[str]:
    return [*rules.plugins, *rules.variants, *inspect(rules).source.recipe.settings]


@dataclass(frozen=True)
class Part:
    """Some of a run's games. It leaves out the first `skip` seeds, and may seat other bots than the run's own."""

    games: int
    task: str = "Playing"
    skip: int = 0
    bots: tuple[str, ...] = ()
    is_last: bool = False
    ends_workers: bool = False  # whatever follows needs their memory more than what they have worked out
    is_listed: bool = True  # in the file of all games
    may_fail: bool = False  # its positions cannot arise in play, so a fault in them is none of the rules


@dataclass
class Run:
    """What is asked for, and how it went. `command` gives the command line for a number of games and a first seed."""

    bots: tuple[str, ...]
    games: int
    seed: int = 1
    workers: Workers = field(default_factory=Workers)
    progress: RunProgress = lambda task, done, total: None
    command: Callable[[int, int], str] = lambda games, seed: ""
    stop: Event = field(default_factory=Event)
    seeks_opinion: bool = False
    start: Start | None = None
    games_csv: GamesCsv | None = None
    has_listed_games: bool = False
    unwritten: Sequence[Fault] = ()
    adapts: bool = True
    # Each game of a search depends on those before it, so only the whole run can play a failed one again.
    is_search: bool = False
    # Is told what the run will cost, and of practice games before they are played.
    announce: Callable[[str], None] = lambda sentence: None
    played: int = 0  # on all sides, without practice
    failed: int = 0
    failures: list[FailedGame] = field(default_factory=list)
    interrupted: bool = False
    stopped_by: Sequence[Fault] = ()
    _deaths: int = 0
    _must_finish: bool = False
    _has_played: bool = False
    _has_practised: bool = False
    _is_over: bool = False

    @property
    def players(self) -> int:
        return len(self.bots)

    @property
    def bots_name(self) -> str:
        return f"the {self.bots[0]} bot" if len(set(self.bots)) == 1 else f"the bots {listed(self.bots)}"

    @property
    def colours_differ(self) -> bool:
        """Whether more than luck tells the colours apart."""
        return self.start is not None or len(set(self.bots)) > 1

    def seats(self, rules: Rules) -> list[Thing]:
        return list(position_of(self.start.game).seats if self.start else inspect(rules).players[: self.players])

    @property
    def cut_short(self) -> bool:
        return self.interrupted or bool(self.stopped_by) or self._deaths >= _DEATHS

    def adapted(self, name: str, rules: Rules, like: Side | None = None) -> Side:
        """A side whose bots have learned what is new to them, and otherwise play as those of `like` do."""
        if not learning_bots(rules, self.bots):
            return Side(name, rules)
        start, progress = like.weights[0] if like else None, self._learning(f"Bots learn {name}")
        skills = prepared(rules, self.bots, start, adapts=self.adapts, run=self.workers.map, progress=progress)
        return Side(name, rules, (skills,))

    def styled(self, side: Side, style: str) -> Side:
        """The side as a style can play it, with what the run's bots have learnt and no adapting of its own."""
        if self.cut_short:
            return side
        progress = self._learning(f"The {style} style learns")
        with suppress(KeyboardInterrupt):  # the run is then cut short, and plays no more
            skills = prepared(
                side.rules, [style], side.weights[0], adapts=False, run=self.workers.map, progress=progress
            )
            return replace(side, weights=(skills,))
        return side

    def retuned(self, name: str, rules: Rules, tunings: int, side: int) -> Side:
        """A side whose bots have relearned everything several times, each time from a seed of its own."""

        def skills(number: int) -> Skills:
            seed = digest(f"{self.seed % STRIDE}/{side}/{number}") % 10**9
            progress = self._learning(f"Bots relearn {name} ({number + 1} of {tunings})")
            return retuned(rules, self.bots, seed, self.workers.map, progress)

        return Side(name, rules, tuple(map(skills, range(tunings))))

    def play(
        self,
        sides: Sequence[Side],
        take: Callable[[int, list[Measurements | None]], None],
        part: Part | None = None,
    ) -> None:
        """Give `take` each seed with its game on each side, or None for one that failed. Ctrl-C ends it early.

        An experiment that plays several times names each `part`. Once the run is cut short, they play nothing.
        """
        part = part or Part(self.games, is_last=True)
        sides = [self._readied(side, part) for side in sides]
        first = self.seed + part.skip * STRIDE
        seeds = range(first, first + part.games * STRIDE, STRIDE)
        began = time.monotonic()
        done = 0

        def batches() -> Iterator[Batch]:
            sent = 0
            while sent < part.games:
                pace = int(done * _BATCH_SECONDS / (time.monotonic() - began + 1e-3))
                size = max(1, min(pace, _LARGEST_BATCH // len(sides), (part.games - sent) // 4))
                yield Batch(tuple(sides), part.bots or self.bots, seeds[sent : sent + size])
                sent += size

        if self.cut_short:
            return
        if self._has_practised:
            # Workers keep what they have worked out for the bots in practice, which no later game can use.
            self.workers.release()
            self._has_practised = False
        try:
            self.tell(part.task, 0, part.games * len(sides))
            for outcomes in self.workers.map(play_batch, batches(), self._isolate):
                self._must_finish = True
                for games in outcomes:
                    self._list(seeds[done], sides, games)
                    take(seeds[done], [self._note(game, part) for game in games])
                    done += 1
                    self.played += len(games)
                self._has_played = True
                self.tell(part.task, done * len(sides), part.games * len(sides))
                if self.cut_short:
                    break
            self._must_finish, self._is_over = True, part.is_last
        except KeyboardInterrupt:
            self.interrupted = True
        except RulesError as error:  # such as a cluster that has gone
            if not self._has_played:
                raise
            self.stopped_by, self._is_over = error.faults, True
        finally:
            if part.is_last or self.cut_short:
                self.finish()
            elif part.ends_workers:
                self.workers.release()

    def play_pairs(self, base: Side, variants: Sequence[Side], part: Part | None = None) -> list[Pairs]:
        """A pair counts only if both of its games end."""
        paired = [Pairs(len(base.weights)) for _ in variants]

        def take(seed: int, games: list[Measurements | None]) -> None:
            for pairs, game in zip(paired, games[1:], strict=True):
                if games[0] is not None and game is not None:
                    pairs.add(games[0], game, base.tuning(seed))

        self.play([base, *variants], take, part)
        return paired

    def finish(self) -> None:
        """No more games follow. This frees the workers' memory before statistics and charts are loaded."""
        self._is_over = True
        self.workers.release()

    def tell(self, task: str, done: int, total: int) -> None:
        """Report progress, at a point where the work can be dropped. Raises `KeyboardInterrupt` if it is to stop."""
        self._must_finish = False
        self.progress(task, done, total)
        if self.interrupted or self.stop.is_set():
            self.interrupted = True
            raise KeyboardInterrupt

    def interrupt(self, *_: object) -> None:
        """Handles Ctrl-C. Only the first counts, and only until the games are over, so none costs the report."""
        if not (self.interrupted or self._is_over):
            self.interrupted = True
            # Neither a game that is half summed nor the sums between two parts may be dropped. The next `tell` stops.
            if not self._must_finish:
                raise KeyboardInterrupt

    def describe(self, games: str) -> str:
        text = f"{games} for {quantity(self.players, 'player')}, played by {self.bots_name}, from seed {self.seed}."
        if start := self.start:
            text += f" Each starts from {start.name} in round {start.game.round}, with all that is hidden dealt afresh."
        return text

    def warnings(self, games: int) -> Iterator[str]:
        """What a reader must know before trusting any figure. `games` is how many were finished."""
        if self.cut_short and games == self.games:
            yield "Stopped early: all games asked for were played, but not the checks that follow them."
        elif self.cut_short:
            yield f"Stopped early: this covers {games:,} of the {quantity(self.games, 'game')} asked for."
        if self.failed:
            first = self.failures[0]
            where = f"{first.fault.location}: " if first.fault.location else ""
            yield (
                f"Left out of these figures: {quantity(self.failed, 'failed game')}. "
                f"The first has seed {first.seed} ({where}{first.fault.message})."
            )
        if not self.adapts:
            yield "The bots have not adapted, so they may misjudge whatever differs from the base game."
        if set(self.bots) == {"random"}:
            yield "Random play shows that the rules run, but says little about their balance."

    def command_for(self, failure: FailedGame) -> str:
        """The command that plays it again. Of two `--bot`, the later counts."""
        command = self.command(1, failure.seed)
        return (
            f"{command} --bot {','.join(failure.bots)}" if command and failure.bots and not self.is_search else command
        )

    def as_json(self, games: int) -> Json:
        failures = []
        for failure in self.failures:
            fault = {key: value for key, value in failure.fault.as_json().items() if key != "severity"}
            again = {"saved": failure.saved_as, "command": self.command_for(failure)}
            failures.append({"side": failure.side, "seed": failure.seed, **fault, **again})
        asked: Json = {"games": games, "seed": self.seed, "bots": list(self.bots)}
        asked |= {"from": self.start.name} if self.start else {}
        return asked | {"interrupted": self.interrupted, "failed": self.failed, "failures": failures}

    def _learning(self, task: str) -> Progress:
        def report(done: int, total: int) -> None:
            self._has_practised = True
            if not done:
                self.announce(f"{task} first, in up to {quantity(total, 'practice game')}.")
            self.tell(task, done, total)

        return report

    def _readied(self, side: Side, part: Part) -> Side:
        opening = self.start.opening(side.rules) if self.start else None
        return replace(side, opening=opening, lists_players=part.is_listed and self.games_csv is not None)

    def _list(self, seed: int, sides: Sequence[Side], games: Sequence[Measurements | FailedGame]) -> None:
        for side, game in zip(sides, games, strict=True):
            if self.games_csv and isinstance(game, ListedGame):
                self.games_csv.add(side.name, seed, game.rows)

    def _isolate(self, batch: Batch) -> Outcomes:
        """Play a batch that kills its worker one game at a time, to find the game that does it."""
        if len(batch.seeds) == len(batch.sides) == 1:
            self._deaths += 1
            fault = Fault(None, "this game ended its worker process each time that it was played", DEAD_WORKER_HINT)
            return [[FailedGame(batch.sides[0].name, batch.seeds[0], fault)]]
        outcomes: Outcomes = []
        for seed in batch.seeds:
            if self._deaths < _DEATHS:
                singles = (replace(batch, sides=(side,), seeds=range(seed, seed + 1)) for side in batch.sides)
                outcomes.append([each[0][0] for each in self.workers.map(play_batch, singles, self._isolate)])
        return outcomes

    def _note(self, outcome: Measurements | FailedGame, part: Part) -> Measurements | None:
        """A failed game is counted and gives None. The first few are kept, and after those the first at each line."""
        if not isinstance(outcome, FailedGame):
            return outcome
        if part.may_fail:
            return None
        self.failed += 1
        places = {str(each.fault.location) for each in self.failures}
        if len(self.failures) < _KEPT_FAILURES or str(outcome.fault.location) not in places:
            self.failures.append(replace(outcome, game=None, saved_as=_save(outcome), bots=part.bots))
        return None


def _save(failure: FailedGame) -> str | None:
    name = re.sub(r"[^\w-]+", "-", failure.side).strip("-")[:60]
    path = FAILED_GAMES / f"{name}-seed-{failure.seed}.json"
    if failure.game is None:
        return None
    try:
        return write_new(path, failure.game.text()).as_posix()
    except OSError:  # a folder that cannot be written must not cost the report
        return None
