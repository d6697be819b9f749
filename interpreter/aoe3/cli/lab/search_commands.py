"""`aoe3 fit` and `strategies`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from aoe3.cli.lab.experiment_options import ExperimentOptions, lab_options
from aoe3.cli.lab.report_output import ReportOutput
from aoe3.engine.game import build_rules
from aoe3.lab import search_api
from aoe3.ruleset.selection import Selection


@lab_options(games=None)
def fit(
    ranges: Annotated[
        list[str],
        typer.Argument(metavar="PATH=RANGE…", help="Up to five --set paths, with ranges like 0..20 or 0..20:5."),
    ],
    target: Annotated[str, typer.Option(metavar="GOAL", help="even-seats, fair:ID for a tile, or KEY=VALUE.")],
    within: Annotated[
        float | None,
        typer.Option(metavar="N", help="How far off still counts as reached.", show_default="2 VP, or by the metric"),
    ] = None,
    write: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the answer as a variant.", rich_help_panel="Output")
    ] = None,
    *,
    options: ExperimentOptions,
    selection: Selection,
    output: ReportOutput,
) -> None:
    """Find the numbers that make the seats even, a tile fair, or a metric what you want.

    --games is the number of fresh games that check the answer: 400, or fewer with slow bots. The search grows with it.

    Example: aoe3 fit buildings.navy.numbers.per_ship=1..8 --target fair:navy --write fair-navy.yaml
    """
    experiment = partial(search_api.fit, ranges, target, build_rules(selection.recipe()), within=within, write=write)
    options.run(
        ["fit", *ranges, "--target", target, *(["--within", within] if within else [])], selection, output, experiment
    )


@lab_options(games=search_api.GAMES["strategies"])
def strategies(
    only: Annotated[
        list[str] | None, typer.Option(metavar="PART", help="exploit, without, styles or winners. Repeatable.")
    ] = None,
    budget: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            help="Games to search for an exploit in.",
            show_default=f"{search_api.BUDGET} times --games",
        ),
    ] = None,
    save: Annotated[
        Path, typer.Option(metavar="FILE", help="The best plan's game. No file is replaced.", rich_help_panel="Output")
    ] = Path("exploit.json"),
    *,
    options: ExperimentOptions,
    selection: Selection,
    output: ReportOutput,
) -> None:
    """Look for what is broken: an exploit, a box that nobody can do without, a style that wins.

    --games is the number of games without each box. The other parts grow with it.

    Example: aoe3 strategies --variant curious-buildings --html strategies.html
    """
    parts = ",".join(only or search_api.PARTS)
    experiment = partial(search_api.strategies, build_rules(selection.recipe()), only=parts, budget=budget, save=save)
    words = ["strategies", *(["--only", parts] if only else []), *(["--budget", budget] if budget else [])]
    options.run(words, selection, output, experiment)
