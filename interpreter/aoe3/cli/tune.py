"""`aoe3 tune`: the bots' weights, learnt from nothing."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from aoe3.cli.console import console
from aoe3.cli.options import PluginOption, RuleFlags, RulesOption, SetOption, VariantOption

SHIPPED_GAMES = 19_200


def tune(
    file: Annotated[Path, typer.Argument(help="Where to write the weights.", dir_okay=False, show_default=False)],
    games: Annotated[int, typer.Option(min=1, help="How many games to learn from.")] = SHIPPED_GAMES,
    seed: Annotated[int, typer.Option(help="The same seed gives the same weights.")] = 0,
    jobs: Annotated[int | None, typer.Option(min=1, help="Worker processes.", show_default="all cores")] = None,
    keep: Annotated[
        bool,
        typer.Option("--keep", help="Learn nothing: keep the weights in use, and mark them as fit for these rules."),
    ] = False,
    rules: RulesOption = None,
    variant: VariantOption = None,
    plugin: PluginOption = None,
    settings: SetOption = None,
) -> None:
    """Teach the bots the whole game from nothing, as the shipped weights were made.

    A variant does not need this: the bots adapt to it by themselves.

    They start from the file weights/standard.json in the folder of the rules.

    Example: aoe3 tune my-rules/weights/standard.json --rules my-rules
    """
    from rich.progress import Progress

    from aoe3.bots.changes import digests
    from aoe3.bots.tuning import trained_weights
    from aoe3.bots.weights import weights_beside
    from aoe3.lab.workers import Processes, Workers
    from aoe3.ruleset.files import write_atomically

    loaded = RuleFlags.of(rules, variant, plugin, settings).load()
    _check_target(file)
    if keep:
        weights = replace(weights_beside(loaded), fitted_to=digests(loaded))
    else:
        errors = console(errors=True)
        bar = Progress(console=errors, transient=True, disable=not errors.is_terminal)
        with bar, Workers() if jobs == 1 else Processes(jobs) as workers:
            task = bar.add_task("Learning", total=games)
            weights = trained_weights(
                loaded, games, seed, workers.map, lambda done, _: bar.update(task, completed=done)
            )
    write_atomically(file, weights.text())
    print(f"{file}: weights {'kept as they were' if keep else f'learnt from {games:,} games'}")


def _check_target(file: Path) -> None:
    """Finds out before the work, and not after it, that the file is something else or cannot be written."""
    from aoe3.bots.weights import HEADING
    from aoe3.ruleset.files import read_source, write_atomically

    if file.exists() and (text := read_source(file).text).strip() and HEADING not in text:
        raise typer.BadParameter(f"{file} exists and holds no weights. Name another file.", param_hint="FILE")
    write_atomically(trial := file.with_name(f".{file.name}.trial"), "")
    trial.unlink()
