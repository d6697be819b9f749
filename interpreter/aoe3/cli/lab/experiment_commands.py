"""`aoe3 simulate`, `compare`, `sweep` and `worth`."""

from functools import partial
from typing import Annotated

import typer

from aoe3.cli.lab.experiment_options import ExperimentOptions, StartOptions, lab_options
from aoe3.cli.lab.report_output import ReportOutput
from aoe3.engine.game import build_rules
from aoe3.lab import api
from aoe3.ruleset.selection import Selection

_MetricOption = Annotated[
    list[str] | None, typer.Option(metavar="KEY", help="Lead with this metric, such as metrics.wars. Repeatable.")
]


@lab_options(games=api.GAMES["simulate"])
def simulate(options: ExperimentOptions, start: StartOptions, selection: Selection, output: ReportOutput) -> None:
    """Play many games, and report who wins, where the VP come from, and what is used.

    Example: aoe3 simulate --games 500 --variant short-game --html report.html
    """
    rules = build_rules(selection.recipe())
    options.run(["simulate", *start.words], selection, output, partial(api.simulate, rules, **vars(start)))


@lab_options(games=api.GAMES["compare"])
def compare(
    changes: Annotated[
        list[str],
        typer.Argument(metavar="VARIANT…", help="Variants by name or path, stacked. A .py file is taken as a plugin."),
    ],
    metric: _MetricOption = None,
    *,
    options: ExperimentOptions,
    tunings: int,
    start: StartOptions,
    selection: Selection,
    output: ReportOutput,
) -> None:
    """Play the rules with and without a variant on the same seeds, and say what changes.

    The rule options apply to both sides.

    Example: aoe3 compare tournament --html tournament.html
    """
    experiment = partial(
        api.compare, changes, build_rules(selection.recipe()), metrics=metric or [], tunings=tunings, **vars(start)
    )
    options.run(["compare", *changes, *_own_flags(metric, tunings), *start.words], selection, output, experiment)


@lab_options(games=None)
def sweep(
    values: Annotated[
        str, typer.Argument(metavar="PATH=VALUES", help="A --set path, and values like 5,10,20 or 0..4 or 0..20:5.")
    ],
    metric: _MetricOption = None,
    *,
    options: ExperimentOptions,
    tunings: int,
    start: StartOptions,
    selection: Selection,
    output: ReportOutput,
) -> None:
    """Compare each of several values of one setting with the rules as they are.

    It plays 500 games a value unless told, or fewer if slow bots have many values to play.

    Example: aoe3 sweep settings.starting_money=5..20:5
    """
    experiment = partial(
        api.sweep, values, rules=build_rules(selection.recipe()), metrics=metric or [], tunings=tunings, **vars(start)
    )
    options.run(["sweep", values, *_own_flags(metric, tunings), *start.words], selection, output, experiment)


@lab_options(games=None)
def worth(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[TILE…]", help="Buildings or other tiles by id or name, or a kind of tile. All buildings if none."
        ),
    ] = None,
    *,
    options: ExperimentOptions,
    selection: Selection,
    output: ReportOutput,
) -> None:
    """Say whether a building or other tile is too strong, in line or too weak beside its peers.

    It plays 200 seeds unless told, or fewer if slow bots have many tiles to play.

    Example: aoe3 worth navy factory --games 1000
    """
    rules = build_rules(selection.recipe())
    options.run(["worth", *(names or [])], selection, output, partial(api.worth, names or [], rules))


def _own_flags(metrics: list[str] | None, tunings: int) -> list[object]:
    picked = [word for metric in metrics or [] for word in ("--metric", metric)]
    return [*picked, *(["--retune", "--tunings", tunings] if tunings else [])]
