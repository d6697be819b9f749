"""The lab's commands that search, as functions. docs/python-api.md describes them."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Unpack

from aoe3.common.faults import suggest
from aoe3.common.files import PathLike
from aoe3.common.outputs import check_output
from aoe3.engine.game import Rules
from aoe3.lab.experiments import number_fit, strategy_review
from aoe3.lab.fitting.answer_variant import variant_path
from aoe3.lab.fitting.fit_report import FitRow
from aoe3.lab.fitting.ranges import read_ranges, rules_at_ends
from aoe3.lab.fitting.targets import read_target
from aoe3.lab.launch import checked_rules, launch, new_run
from aoe3.lab.options import LabOptions, OptionError
from aoe3.lab.result import LabResult
from aoe3.lab.runs import Run
from aoe3.lab.strategies.strategy_report import StrategyRow

# What `games` is unless it is told. All other parts of the run grow with it. A fit by slow bots takes fewer.
GAMES = {"fit": 400, "strategies": 100}
# The search for an exploit plays this many times `games`.
BUDGET = 12
PARTS = "exploit", "without", "styles", "winners"


def fit(
    ranges: str | Iterable[str] | Mapping[str, Iterable[int] | str],
    target: str,
    rules: Rules | None = None,
    *,
    within: float | None = None,
    write: PathLike | None = None,
    **options: Unpack[LabOptions],
) -> LabResult[FitRow]:
    """Which values of up to five numbers reach a target. `ranges` is like `{"a.b": range(21)}`, or `"a.b=0..20"`."""
    base = checked_rules(rules)
    numbers = read_ranges(ranges, base)
    run = _searching_run(options, GAMES["fit"], [base, *rules_at_ends(base, numbers)])
    aim, path = read_target(target, within, run, base), None if write is None else variant_path(write)
    is_told = options.get("games") is not None
    return launch(run, options, lambda: number_fit.fit(run, base, numbers, aim, target, path, is_told))


def strategies(
    rules: Rules | None = None,
    *,
    only: str | Iterable[str] = (),
    budget: int | None = None,
    save: PathLike | None = None,
    **options: Unpack[LabOptions],
) -> LabResult[StrategyRow]:
    """Whether some way of playing is broken. `budget` is the games of the search for an exploit, `save` its game."""
    base = checked_rules(rules)
    run = _searching_run(options, GAMES["strategies"], [base])
    parts = {part.strip() for part in (only.split(",") if isinstance(only, str) else only)} or set(PARTS)
    for part in sorted(parts.difference(PARTS)):
        raise OptionError("only", f"there is no part `{part}`. {suggest(part, PARTS)}")
    if budget is not None and not (isinstance(budget, int) and budget > 0):
        raise OptionError("budget", f"`budget` takes a number of games, not {budget!r}")
    if budget and "exploit" not in parts:
        raise OptionError("budget", "it counts only for the part `exploit`")
    if run.colours_differ:
        raise OptionError("bot", "name one bot, as each way of playing is measured against a table of equals")
    if run.players < 2:
        raise OptionError("players", "it takes two players to compare ways of playing")
    path = None if save is None else Path(save)
    if path and path.suffix.lower() != ".json":
        raise OptionError("save", f"name a file that ends in .json, not `{path}`")
    if path and "exploit" in parts and not path.exists():  # a name that is taken gets a number
        check_output(path)
    games = budget or BUDGET * run.games
    return launch(run, options, lambda: strategy_review.strategies(run, base, parts, games, path))


def _searching_run(options: LabOptions, games: int, all_rules: list[Rules]) -> Run:
    """Its command is always that of the whole run. It names no games unless it was told, as that changes a fit."""
    run = new_run(options, games, all_rules)
    run.is_search = True
    if line := options.get("command"):
        told = f" --games {run.games}" if options.get("games") else ""
        run.command = lambda games, seed: f"{line}{told} --players {run.players} --seed {run.seed}"
    return run
