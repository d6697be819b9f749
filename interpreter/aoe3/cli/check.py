"""`aoe3 check`: every fault in the rules, in one run."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from aoe3.cli.console import complain, print_json
from aoe3.cli.options import JsonOption, PluginOption, RuleFlags, RulesOption, SetOption, VariantOption
from aoe3.cli.watch import rerun_on_save
from aoe3.language.faults import Fault, RulesError
from aoe3.language.folders import shipped

if TYPE_CHECKING:
    from aoe3.engine.rules import Rules


@dataclass
class _Outcome:
    flags: RuleFlags
    findings: list[Fault]
    games: int = 0

    @property
    def name(self) -> str:
        return " + ".join([str(self.flags.rules or "base game"), *self.flags.plugins, *self.flags.variants])

    @property
    def is_fine(self) -> bool:
        return all(finding.severity != "fault" for finding in self.findings)


def check(
    files: Annotated[list[str] | None, typer.Argument(metavar="[VARIANT]", help="Short for --variant.")] = None,
    rules: RulesOption = None,
    variant: VariantOption = None,
    plugin: PluginOption = None,
    setting: SetOption = None,
    games: Annotated[int, typer.Option(min=0, help="Random games to play, with each number of players in turn.")] = 4,
    watch: Annotated[bool, typer.Option("--watch", help="Check again whenever a file is saved.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Load the rules, list every fault, and play a few random games.

    With no rule options, each shipped variant is checked too.

    Example: aoe3 check --variant short-game
    """
    flags = RuleFlags.of(rules, [*(variant or ()), *(files or ())], plugin, setting)

    def run() -> None:
        outcomes = [_check(flags, games)]
        if outcomes[0].is_fine:
            others = (replace(flags, variants=(name,)) for name in _other_variants(flags))
            outcomes += [_check_unless_unchanged(other, min(games, 1)) for other in others]
        _report(outcomes, as_json)

    if watch:
        rerun_on_save(_watched(flags), run)
    else:
        run()


def _other_variants(flags: RuleFlags) -> list[str]:
    """The variants that belong to the base game in use. A user's own changes need not suit them."""
    from aoe3.ruleset.files import yaml_files

    if flags.variants or flags.plugins or flags.settings:
        return []
    return [path.stem for path in yaml_files((flags.rules or shipped("rules")) / "variants")]


def _watched(flags: RuleFlags) -> Iterator[Path]:
    yield flags.rules or shipped("rules")
    for name in (*flags.variants, *flags.plugins):
        yield Path(name)


def _check(flags: RuleFlags, games: int, extras: bool = True) -> _Outcome:
    outcome = _Outcome(flags, [])
    try:
        rules = flags.load()
        outcome.findings += [*rules.warnings, *(_check_extras(rules) if extras else ())]
    except RulesError as error:
        outcome.findings += error.faults
    while outcome.is_fine and outcome.games < games:
        outcome.games += 1
        outcome.findings += _play(flags, rules, outcome.games)
    return outcome


def _check_unless_unchanged(flags: RuleFlags, games: int) -> _Outcome:
    """The same files give the same findings and games, so a clean pass holds until one of them changes."""
    from aoe3.ruleset.verdicts import Verdict

    try:
        recipe = flags.recipe()
    except RulesError as error:
        return _Outcome(flags, list(error.faults))
    verdict = Verdict(f"{games} games", *(each.text for part in (recipe.base, recipe.variants) for each in part))
    if verdict.passed_before:
        return _Outcome(flags, [], games)
    outcome = _check(flags, games, extras=False)
    if not (outcome.findings or recipe.plugins):
        verdict.passes()
    return outcome


def _check_extras(rules: "Rules") -> list[Fault]:
    """What the rule files tell scenarios, bots and the board."""
    from aoe3.bots.advice import check_advice
    from aoe3.engine.rules import program_of
    from aoe3.scenarios.phrases import check_steps
    from aoe3.web.hints import check_hints

    program_of(rules).render_all_texts()
    return [*check_steps(rules), *check_advice(rules), *check_hints(rules)]


def _play(flags: RuleFlags, rules: "Rules", number: int) -> list[Fault]:
    """Game `number` is always the same, so the command that played it also reproduces it."""
    from aoe3.engine.game import Game
    from aoe3.engine.staging import play_randomly

    players = rules.player_counts[-number % len(rules.player_counts)]
    try:
        play_randomly(Game(rules, players, seed=number), number)
    except RulesError as error:
        command = flags.command("check", "--games", number)
        how = f"This happened in a random game for {players} players. To see it again: {command}"
        return [replace(fault, hint=f"{fault.hint}\n{how}") for fault in error.faults]
    return []


def _report(outcomes: list[_Outcome], as_json: bool) -> None:
    findings = list(dict.fromkeys(finding for outcome in outcomes for finding in outcome.findings))
    is_fine = all(outcome.is_fine for outcome in outcomes)
    if as_json:
        checked = [{"rules": each.name, "ok": each.is_fine, "games": each.games} for each in outcomes]
        print_json({"ok": is_fine, "checked": checked, "faults": [finding.as_json() for finding in findings]})
    else:
        for finding in findings:
            complain(f"{finding}\n")
        for outcome in outcomes:
            print(f"{outcome.name}: {_summary(outcome)}")
    if not is_fine:
        raise typer.Exit(1)


def _summary(outcome: _Outcome) -> str:
    severities = [finding.severity for finding in outcome.findings]
    counts = {word: severities.count(word) for word in ("fault", "warning", "note")}
    counts["random game"] = outcome.games * outcome.is_fine
    parts = [f"{count} {word}{'s' * (count > 1)}" for word, count in counts.items() if count]
    return ", ".join(["no faults"] * outcome.is_fine + parts) + " played" * bool(counts["random game"])
