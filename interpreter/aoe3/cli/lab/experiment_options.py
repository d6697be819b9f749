"""The options that say how an experiment is played, and playing it as they say."""

import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Event
from typing import Annotated

import typer

from aoe3.bots.registry import DEFAULT_BOT
from aoe3.cli.console import complain
from aoe3.cli.lab.progress_bar import progress_bar
from aoe3.cli.lab.report_output import ReportOutput
from aoe3.cli.options import Command, command_line, option_groups, selection_options
from aoe3.common.faults import RulesError
from aoe3.lab.options import OptionError
from aoe3.lab.reports.report_parts import Row
from aoe3.lab.result import LabResult, TooFewGames, run_of
from aoe3.lab.workers import on_ctrl_c
from aoe3.ruleset.selection import Selection

_INTERRUPTED = 130
_TUNINGS = 8
# How the command line spells the arguments of the lab's functions that are no `--option` of the same name.
_FLAGS = {
    "tunings": "--retune",
    "values": "PATH=VALUES",
    "tiles": "TILE",
    "variant": "VARIANT",
    "start": "--from",
    "ranges": "PATH=RANGE",
}
_BOT_HELP = "expert, standard, search, random, a style or a plugin's: one for all, or one per colour."
_number = partial(typer.Option, metavar="N")
_starting = partial(typer.Option, rich_help_panel="From a position")
_running = partial(typer.Option, rich_help_panel="Running")


@dataclass(frozen=True)
class ExperimentOptions:
    games: Annotated[int | None, _number(min=1, help="How many seeds to play.")]
    players: Annotated[int | None, _number(help="The number of players.", show_default="4, or the nearest allowed")] = (
        None
    )
    seed: Annotated[int, _number(min=0, help="The same seed gives the same games.")] = 1
    bot: Annotated[str | None, typer.Option(metavar="NAME[,NAME…]", help=_BOT_HELP, show_default=DEFAULT_BOT)] = None
    adapt: Annotated[bool, typer.Option(help="Let the bots practise what has changed before they play.")] = True
    second_opinion: Annotated[
        bool, typer.Option(help="Check the leading finding with a bot of another style.", show_default=False)
    ] = True
    jobs: Annotated[
        int | None, _running(min=1, metavar="N", help="Processes to play in.", show_default="all cores")
    ] = None
    scheduler: Annotated[str | None, _running(metavar="ADDRESS", help="Play on this Dask cluster.")] = None

    def run(
        self,
        words: Sequence[object],
        selection: Selection,
        output: ReportOutput,
        experiment: Callable[..., LabResult[Row]],
    ) -> None:
        """Call a function of the lab while showing progress, show its result, and exit with a status that tells.

        `words` are the command and its own arguments.
        """
        stop = Event()
        command = command_line(selection, *words, *(["--bot", self.bot] if self.bot else []))
        command += "" if self.adapt else " --no-adapt"
        command += "" if self.second_opinion else " --no-second-opinion"
        result: LabResult[Row] | TooFewGames
        # The lab handles Ctrl-C while it plays. Afterwards, it must not cost the report.
        with on_ctrl_c(lambda *_: stop.set()):
            try:
                # What a plugin prints must not land in the middle of a report.
                with progress_bar() as progress, redirect_stdout(sys.stderr):
                    told = {"progress": progress, "warn": complain, "stop": stop, "command": command}
                    result = experiment(**vars(self), **told, games_csv=output.games_csv)
            except OptionError as error:
                flag = _FLAGS.get(error.option, f"--{error.option.replace('_', '-')}")
                raise typer.BadParameter(str(error), param_hint=flag) from None
            except TooFewGames as error:
                result = error
            unwritten = output.show(result)
        if faults := [*run_of(result).stopped_by, *run_of(result).unwritten, *unwritten]:
            raise RulesError(*faults)
        if result.interrupted or result.failed:
            raise typer.Exit(_INTERRUPTED if result.interrupted else 1)


@dataclass(frozen=True)
class StartOptions:
    start: Annotated[
        Path | None, _starting("--from", metavar="FILE", help="Start each game from this saved game or scenario.")
    ] = None
    scenario: Annotated[str | None, _starting(metavar="NAME", help="Which scenario, if there are several.")] = None
    at: Annotated[
        int | None, _starting(metavar="MOVE", min=0, help="Start after this move.", show_default="the last")
    ] = None

    @property
    def words(self) -> list[object]:
        flags = {"--from": self.start, "--scenario": self.scenario, "--at": self.at}
        return [word for flag, value in flags.items() if value is not None for word in (flag, value)]


def _tunings(
    retune: Annotated[
        bool, typer.Option("--retune", help="Let the bots relearn everything on each side, several times. Slow.")
    ] = False,
    tunings: Annotated[
        int | None, _number(min=3, max=100, help="How often they relearn with --retune.", show_default=str(_TUNINGS))
    ] = None,
) -> int:
    if tunings and not retune:
        raise typer.BadParameter("it counts only together with --retune", param_hint="--tunings")
    return (tunings or _TUNINGS) if retune else 0


def lab_options(games: int | None) -> Callable[[Command], Command]:
    """Gives a command its `options`, `selection`, `output` and maybe `tunings` and `start`.

    `games` is its default, or None to leave that to its function.
    """
    options = partial(ExperimentOptions, games=games)
    return option_groups(
        options=options, tunings=_tunings, start=StartOptions, selection=selection_options, output=ReportOutput
    )
