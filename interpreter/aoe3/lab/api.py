"""The lab's commands as functions. docs/python-api.md describes them."""

import os
from collections.abc import Iterable
from typing import Unpack

from aoe3.bots.registry import learning_bots
from aoe3.common.files import PathLike
from aoe3.engine.game import Rules
from aoe3.engine.inspect import inspect
from aoe3.lab.cost import affordable_seeds
from aoe3.lab.experiments import setting_sweep, simulation, tile_worth, variant_comparison
from aoe3.lab.launch import checked_rules, launch, new_run, rules_and_start, warn
from aoe3.lab.layering import laid_over, recipe_over
from aoe3.lab.lookup import find_metric
from aoe3.lab.metrics import Metric, MetricGroup
from aoe3.lab.options import LabOptions, OptionError
from aoe3.lab.result import LabResult
from aoe3.lab.rows import ComparisonRow, SimulationRow, SweepRow, WorthRow
from aoe3.lab.runs import Run, added_name
from aoe3.ruleset.overruled import cancellations
from aoe3.ruleset.recipe import variant_id

# How many seeds each plays unless it is told. The last two play fewer where that would take long.
GAMES = {"simulate": 200, "compare": 1000, "sweep": 500, "worth": 200}
TUNINGS = range(3, 101)


def simulate(rules: Rules | None = None, **options: Unpack[LabOptions]) -> LabResult[SimulationRow]:
    """How these rules play: who wins, where the VP come from, and what is used."""
    base, start = rules_and_start(rules, options)
    run = new_run(options, GAMES["simulate"], [base], start)
    return launch(run, options, lambda: simulation.simulate(run, base))


def compare(
    variant: Rules | PathLike | Iterable[PathLike],
    rules: Rules | None = None,
    *,
    metrics: str | Iterable[str] = (),
    tunings: int = 0,
    **options: Unpack[LabOptions],
) -> LabResult[ComparisonRow]:
    """What changes if variants or plugins are laid over `rules`. `variant` may also be whole rules."""
    base, start = rules_and_start(rules, options)
    cancelled = []
    if isinstance(variant, Rules):
        changed, name = variant, added_name(base, variant)
    else:
        changes = _several(variant)
        if not changes:
            raise OptionError("variant", "name at least one variant")
        changed, name = laid_over(base, changes), " + ".join(map(variant_id, changes))
        cancelled = [
            f"{variant_id(each)} is already on both sides, through --variant, --plugin or a variant that requires it."
            for each in changes
            if recipe_over(base, [each]) == inspect(base).source.recipe
        ]
        cancelled += cancellations(inspect(base).source.layers, inspect(changed).source.layers)
    run = new_run(options, GAMES["compare"], [base, changed], start)
    _check_tunings(run, base, tunings)
    picked = _picked(metrics, run, [base, changed])
    for each in cancelled:
        warn(options, f"Warning: {each}")
    return launch(
        run, options, lambda: variant_comparison.compare(run, base, name, changed, tunings, cancelled, picked)
    )


def sweep(
    path: str,
    values: Iterable[int | bool | str] | None = None,
    rules: Rules | None = None,
    *,
    metrics: str | Iterable[str] = (),
    tunings: int = 0,
    **options: Unpack[LabOptions],
) -> LabResult[SweepRow]:
    """What each value of one `--set` path does. Without `values`, `path` reads as in the command: `a.b=0..20:5`."""
    base, start = rules_and_start(rules, options)
    try:
        path, steps = setting_sweep.read_sweep(path) if values is None else (path, setting_sweep.spelled(values))
    except ValueError as error:
        raise OptionError("values", str(error)) from None
    swept = {step: laid_over(base, settings=[f"{path}={step}"]) for step in steps}
    run = new_run(options, GAMES["sweep"], [base, *swept.values()], start)
    run.games = options.get("games") or affordable_seeds(run, base, 1 + len(swept))
    _check_tunings(run, base, tunings)
    picked = _picked(metrics, run, [base, *swept.values()])
    return launch(run, options, lambda: setting_sweep.sweep(run, base, path, swept, tunings, picked))


def worth(
    tiles: str | Iterable[str] = (), rules: Rules | None = None, **options: Unpack[LabOptions]
) -> LabResult[WorthRow]:
    """Whether buildings or other tiles are fair beside their peers. A kind's name stands for all its tiles."""
    base = checked_rules(rules)
    asked = tile_worth.find_tiles(base, _several(tiles))
    run = new_run(options, GAMES["worth"], [base])
    run.games = options.get("games") or affordable_seeds(run, base, tile_worth.games_a_seed(run, base, asked))
    return launch(run, options, lambda: tile_worth.worth(run, base, asked))


def _several(names: PathLike | Iterable[PathLike]) -> list[str]:
    return [os.fspath(names)] if isinstance(names, str | os.PathLike) else [os.fspath(name) for name in names]


def _picked(names: str | Iterable[str], run: Run, all_rules: list[Rules]) -> list[Metric]:
    found = list(dict.fromkeys(find_metric(all_rules, run.players, name) for name in _several(names)))
    for metric in found:
        if metric.group is MetricGroup.COUNTS and not all(inspect(each).thing(metric.key) for each in all_rules):
            raise OptionError("metric", f"only one side has `{metric.key}`. --variant gives a metric to both sides")
    return found


def _check_tunings(run: Run, rules: Rules, tunings: int) -> None:
    if tunings and tunings not in TUNINGS:
        raise OptionError("tunings", f"take {TUNINGS[0]} to {TUNINGS[-1]} tunings, or 0 for none")
    if tunings and not learning_bots(rules, run.bots):
        raise OptionError("tunings", "these bots have nothing to learn")
    if tunings and not run.adapts:
        raise OptionError("tunings", "bots cannot relearn everything and skip adapting")
