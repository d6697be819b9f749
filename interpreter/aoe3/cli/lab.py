"""The balance lab: `aoe3 simulate`, `compare`, `sweep` and `worth`."""

from dataclasses import replace
from typing import Annotated

import typer

from aoe3.cli.lab_call import Call, wrong_call
from aoe3.cli.lab_options import (
    BotOption,
    CsvOption,
    GamesOption,
    HtmlOption,
    JobsOption,
    PlayersOption,
    RetuneOption,
    SchedulerOption,
    SeedOption,
    TuningsOption,
)
from aoe3.cli.lab_output import Output
from aoe3.cli.options import JsonOption, PluginOption, RuleFlags, RulesOption, SetOption, VariantOption

_TUNINGS = 8


def simulate(
    games: GamesOption = 200,
    players: PlayersOption = 4,
    seed: SeedOption = 1,
    bot: BotOption = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    rules: RulesOption = None,
    variant: VariantOption = None,
    plugin: PluginOption = None,
    setting: SetOption = None,
    as_json: JsonOption = False,
    csv: CsvOption = None,
    html: HtmlOption = None,
) -> None:
    """Play many games, and report who wins, where the VP come from, and what is used.

    Example: aoe3 simulate --games 500 --variant short-game --html report.html
    """
    from aoe3.lab.simulation import simulate

    flags, output = RuleFlags.of(rules, variant, plugin, setting), Output(as_json, csv, html)
    call, loaded = Call(["simulate"], flags, games, players, seed, bot, jobs, scheduler), flags.load()
    call.carry_out([loaded], output, lambda run: simulate(run, loaded))


def compare(
    changes: Annotated[
        list[str],
        typer.Argument(metavar="VARIANT…", help="Variants by name or path, stacked. A .py file is taken as a plugin."),
    ],
    games: GamesOption = 1000,
    players: PlayersOption = 4,
    seed: SeedOption = 1,
    bot: BotOption = None,
    retune: RetuneOption = False,
    tunings: TuningsOption = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    rules: RulesOption = None,
    variant: VariantOption = None,
    plugin: PluginOption = None,
    setting: SetOption = None,
    as_json: JsonOption = False,
    csv: CsvOption = None,
    html: HtmlOption = None,
) -> None:
    """Play the rules with and without a variant on the same seeds, and say what changes.

    The rule options apply to both sides.

    Example: aoe3 compare tournament --html tournament.html
    """
    from aoe3.lab.compare import compare
    from aoe3.ruleset.recipe import variant_id

    flags, output = RuleFlags.of(rules, variant, plugin, setting), Output(as_json, csv, html)
    plugins = tuple(name for name in changes if name.lower().endswith(".py"))
    variants = tuple(name for name in changes if name not in plugins)
    base = flags.load()
    changed = replace(flags, variants=flags.variants + variants, plugins=flags.plugins + plugins).load()
    name, count = " + ".join(map(variant_id, changes)), _tunings(retune, tunings)
    call = Call(["compare", *changes], flags, games, players, seed, bot, jobs, scheduler, count)
    call.carry_out([base, changed], output, lambda run: compare(run, base, name, changed, count))


def sweep(
    values: Annotated[
        str,
        typer.Argument(metavar="PATH=VALUES", help="A --set path, and values like 5,10,20 or 0..4 or 0..20:5."),
    ],
    games: GamesOption = 500,
    players: PlayersOption = 4,
    seed: SeedOption = 1,
    bot: BotOption = None,
    retune: RetuneOption = False,
    tunings: TuningsOption = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    rules: RulesOption = None,
    variant: VariantOption = None,
    plugin: PluginOption = None,
    setting: SetOption = None,
    as_json: JsonOption = False,
    csv: CsvOption = None,
    html: HtmlOption = None,
) -> None:
    """Compare each of several values of one setting with the rules as they are.

    Example: aoe3 sweep settings.starting_money=5..20:5
    """
    from aoe3.lab.sweep import read_sweep, sweep

    flags, output = RuleFlags.of(rules, variant, plugin, setting), Output(as_json, csv, html)
    with wrong_call("PATH=VALUES"):
        path, steps = read_sweep(values)
    base, count = flags.load(), _tunings(retune, tunings)
    swept = {step: replace(flags, settings=(*flags.settings, f"{path}={step}")).load() for step in steps}
    call = Call(["sweep", values], flags, games, players, seed, bot, jobs, scheduler, count)
    call.carry_out([base, *swept.values()], output, lambda run: sweep(run, base, path, swept, count))


def worth(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[BUILDING…]", help="Only these buildings, by id or name.")
    ] = None,
    games: GamesOption = 200,
    players: PlayersOption = 4,
    seed: SeedOption = 1,
    bot: BotOption = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    rules: RulesOption = None,
    variant: VariantOption = None,
    plugin: PluginOption = None,
    setting: SetOption = None,
    as_json: JsonOption = False,
    csv: CsvOption = None,
    html: HtmlOption = None,
) -> None:
    """Measure what each building is worth, by giving it to a player in one of two games on the same seed.

    Example: aoe3 worth navy factory --games 1000
    """
    from aoe3.lab.worth import find_buildings, worth

    flags, output = RuleFlags.of(rules, variant, plugin, setting), Output(as_json, csv, html)
    loaded = flags.load()
    with wrong_call("BUILDING"):
        buildings = find_buildings(loaded, names or [])
    call = Call(["worth", *(names or [])], flags, games, players, seed, bot, jobs, scheduler)
    call.carry_out([loaded], output, lambda run: worth(run, loaded, buildings, rules))


def _tunings(retune: bool, tunings: int | None) -> int:
    if tunings and not retune:
        raise typer.BadParameter("it counts only together with --retune", param_hint="--tunings")
    return (tunings or _TUNINGS) if retune else 0
