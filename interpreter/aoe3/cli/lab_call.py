"""Takes a call of a lab command from its options to its exit status."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from typing import TYPE_CHECKING

import typer

from aoe3.cli.console import complain
from aoe3.cli.lab_output import Output, progress_bar, tell_failures
from aoe3.cli.options import RuleFlags
from aoe3.language.faults import suggest

if TYPE_CHECKING:
    from aoe3.engine.rules import Rules
    from aoe3.lab.report import Report
    from aoe3.lab.running import Run
    from aoe3.lab.workers import Workers

INTERRUPTED = 130


@contextmanager
def wrong_call(option: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint=option) from None


@dataclass(frozen=True)
class Call:
    """`words` are the command and its arguments."""

    words: Sequence[str]
    flags: RuleFlags
    games: int
    players: int
    seed: int
    bot: str | None
    jobs: int | None
    scheduler: str | None
    tunings: int = 0

    def carry_out(
        self, all_rules: Sequence["Rules"], output: Output, experiment: Callable[["Run"], "Report | None"]
    ) -> None:
        from aoe3.lab.running import Run

        run, report = Run(self._bots(all_rules), self.games, self.seed, command=lambda seed: self._line(1, seed)), None
        if self.tunings and not run.learns:
            raise typer.BadParameter("these bots have nothing to learn", param_hint="--retune")
        try:
            # What a plugin prints must not land in the middle of a report.
            with self._workers() as run.workers, progress_bar() as run.progress, redirect_stdout(sys.stderr):
                report = experiment(run)
        except KeyboardInterrupt:
            run.interrupted = True
        if report:
            output.show(report, self._line(self.games, self.seed))
        else:
            complain("Too few games were finished for a report.")
            output.show_nothing(run)
        tell_failures(run)
        if run.interrupted or run.failed:
            raise typer.Exit(INTERRUPTED if run.interrupted else 1)

    def _line(self, games: int, seed: int) -> str:
        options = ["--games", games, "--players", self.players, "--seed", seed]
        options += ["--bot", self.bot] if self.bot else []
        options += ["--retune", "--tunings", self.tunings] if self.tunings else []
        return self.flags.command(*self.words, *options)

    def _bots(self, all_rules: Sequence["Rules"]) -> tuple[str, ...]:
        from aoe3.bots.registry import DEFAULT_BOT, bot_names

        names = tuple(name.strip() for name in (DEFAULT_BOT if self.bot is None else self.bot).split(","))
        for rules in all_rules:
            counts, known = rules.player_counts, bot_names(rules)
            if self.players not in counts:
                message = f"these rules are for {counts.start} to {counts.stop - 1} players, not {self.players}"
                raise typer.BadParameter(message, param_hint="--players")
            for name in names:
                if name not in known:
                    raise typer.BadParameter(f"there is no bot `{name}`. {suggest(name, known)}", param_hint="--bot")
        if len(names) not in (1, self.players):
            message = f"name one bot for all, or one for each of the {self.players} players, not {len(names)}"
            raise typer.BadParameter(message, param_hint="--bot")
        return names * (self.players // len(names))

    def _workers(self) -> "Workers":
        from aoe3.lab.cluster import Cluster
        from aoe3.lab.workers import Processes, Workers

        if self.scheduler is None:
            return Workers() if self.jobs == 1 else Processes(self.jobs)
        if self.jobs:
            raise typer.BadParameter("with --scheduler, the cluster's own workers play", param_hint="--jobs")
        return Cluster(self.scheduler)
