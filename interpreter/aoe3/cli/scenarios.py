"""`aoe3 test` and `aoe3 steps`: run scenarios, and list the words that they can use."""

import textwrap
from collections import Counter
from collections.abc import Callable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from aoe3.cli.console import complain
from aoe3.cli.options import PluginOption, RuleFlags, RulesOption, SetOption, VariantOption
from aoe3.cli.watch import rerun_on_save
from aoe3.language.faults import RulesError, fault, suggest
from aoe3.language.folders import shipped

if TYPE_CHECKING:
    from aoe3.engine.probes import Probes
    from aoe3.scenarios.features import Scenario
    from aoe3.scenarios.patterns import Definition
    from aoe3.scenarios.run import Setting
    from aoe3.scenarios.suite import Outcome


class Language(StrEnum):
    en = "en"
    de = "de"


def test(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH]...", help="Feature files or folders. Without any, the shipped scenarios."),
    ] = None,
    rules: RulesOption = None,
    variant: VariantOption = None,
    plugin: PluginOption = None,
    setting: SetOption = None,
    tag: Annotated[list[str] | None, typer.Option(help="Run only scenarios with this tag. Repeatable.")] = None,
    name: Annotated[str, typer.Option(metavar="TEXT", help="Run only scenarios with this in their name.")] = "",
    explain: Annotated[bool, typer.Option("--explain", help="Show the rules behind passing steps too.")] = False,
    coverage: Annotated[
        bool, typer.Option("--coverage", help="Report which lines and branches of the rule files ran.")
    ] = False,
    require_coverage: Annotated[
        bool, typer.Option("--require-coverage", help="As --coverage, and fail unless every line ran.")
    ] = False,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the results as JUnit XML.")] = None,
    seed: Annotated[int, typer.Option(help="Deal differently, to find scenarios that depend on chance.")] = 1,
    watch: Annotated[bool, typer.Option("--watch", help="Run again whenever a file is saved.")] = False,
) -> None:
    """Run Gherkin scenarios, and show the rule behind each one that fails.

    With --variant and no path, the failures are the rulings that the variant changes.

    Example: aoe3 test dispute.feature --explain
    """
    flags = RuleFlags.of(rules, variant, plugin, setting)

    def run() -> None:
        from aoe3.engine.probes import Probes
        from aoe3.scenarios.premises import Ground
        from aoe3.scenarios.run import Setting
        from aoe3.scenarios.suite import find_files

        probes = Probes() if coverage or require_coverage else None
        files = find_files(paths or [shipped("features")])
        ground = Ground(flags.rules, flags.variants, flags.plugins, flags.settings, probes)
        unsettable = ground.check()
        outcomes = _run(files, Setting(ground.rules, seed=seed, explain=explain), tag or [], name, junit)
        if unsettable and all("--set:" in outcome.report for outcome in outcomes):
            raise unsettable
        _show(outcomes, explain, changed=not paths and flags != RuleFlags())
        is_covered = probes is None or _show_coverage(probes, everything=not paths and flags == RuleFlags())
        counts = Counter(outcome.status for outcome in outcomes)
        print(f"{counts['passed']} passed, {counts['failed']} failed")
        if counts["failed"] or not counts["passed"] or (require_coverage and not is_covered):
            raise typer.Exit(1)

    if watch:
        named = map(Path, (*flags.variants, *flags.plugins))
        rerun_on_save([*(paths or [shipped("features")]), flags.rules or shipped("rules"), *named], run)
    else:
        run()


def _run(files: list[Path], setting: "Setting", tags: list[str], name: str, junit: Path | None) -> list["Outcome"]:
    from aoe3.scenarios.suite import run_suite

    wanted = {tag.lstrip("@").casefold() for tag in tags}
    known_tags: set[str] = set()
    known_names: set[str] = set()

    def is_wanted(scenario: "Scenario") -> bool:
        own = {tag.casefold() for tag in scenario.tags}
        known_tags.update(own)
        known_names.add(scenario.name)
        return name.casefold() in scenario.name.casefold() and (not wanted or bool(wanted & own))

    outcomes = run_suite(files, setting, is_wanted, junit)
    if known_names and (unknown := sorted(wanted - known_tags)):
        raise fault(None, f"no scenario has the tag `{unknown[0]}`", suggest(unknown[0], known_tags) or "None has any.")
    if not outcomes:
        hint = suggest(name, known_names, "Try fewer words.")
        raise fault(None, f"no scenario {'with that tag ' * bool(tags)}has `{name}` in its name", hint)
    return outcomes


def _show(outcomes: Sequence["Outcome"], explain: bool, changed: bool) -> None:
    for outcome in outcomes:
        if outcome.status == "skipped":
            print(f"SKIPPED {outcome.title} ({outcome.report})")
        elif outcome.status == "failed" or explain:
            details = "\n".join([*outcome.explanation, outcome.report]).strip("\n")
            print(_printable(f"{outcome.status.upper()} {outcome.title}\n{textwrap.indent(details, '  ')}\n"))
    failed = [outcome.title for outcome in outcomes if outcome.status == "failed"]
    if len(failed) > 1 or (failed and changed):
        heading = "The rulings that change:" if changed else "Failed:"
        print(_printable("\n  ".join([heading, *failed])), end="\n\n")


def _printable(text: str) -> str:
    """A control character in a user's file must not steer the terminal."""
    return "".join(character if character.isprintable() or character == "\n" else " " for character in text)


def _show_coverage(probes: "Probes", everything: bool) -> bool:
    from aoe3.engine.rules import build_rules
    from aoe3.ruleset.recipe import gather, named_variants
    from aoe3.scenarios.coverage import measure, report

    # A shipped variant that no scenario names must count against the shipped scenarios.
    for variant in named_variants() if everything else ():
        build_rules(gather(variants=[variant]), probes)
    files = measure(probes)
    print(*report(files), sep="\n", end="\n\n")
    return not any(file.missed_lines for file in files)


def steps(
    search: Annotated[str, typer.Argument(metavar="[WORD]", help="List only the steps that hold this word.")] = "",
    language: Annotated[Language, typer.Option(help="The language of the steps.")] = Language.en,
    rules: RulesOption = None,
    variant: VariantOption = None,
    plugin: PluginOption = None,
    setting: SetOption = None,
) -> None:
    """List the steps that scenarios can use, with an example of each.

    Example: aoe3 steps offer --language de
    """
    from aoe3.scenarios.phrasebook import phrasebook
    from aoe3.scenarios.premises import GAME_STEPS, RULE_STEPS

    book = phrasebook(RuleFlags.of(rules, variant, plugin, setting).load())
    if faults := [each for each in book.faults() if each.severity == "fault"]:
        raise RulesError(*faults)
    unusable = [phrase.definition for phrase in book.phrases if phrase.faults]
    groups: dict[str, Callable[[Definition], bool]] = {
        "The rules in force (Given, in any order)": lambda step: step in GAME_STEPS or step in RULE_STEPS,
        "Facts (Given sets them, Then checks them)": lambda step: len(step.does) > 1,
        "Given only": lambda step: "given" in step.does,
        "Actions (When)": lambda step: "when" in step.does,
        "Checks (Then only)": lambda step: True,
    }
    listed: dict[str, list[str]] = {heading: [] for heading in groups}
    for step in book.matcher.definitions:
        words = " ".join([*step.patterns, *step.example.values(), step.text])
        if step not in unusable and search.casefold() in words.casefold():
            listed[next(heading for heading, fits in groups.items() if fits(step))].append(_entry(step, language.value))
    if not any(listed.values()):
        complain(f"No step holds `{search}`. Without a word, all are listed.")
        raise typer.Exit(1)
    for heading, entries in listed.items():
        if entries:
            print(_printable("\n\n".join([heading, *entries])), end="\n\n")
    print("{slots} take names and numbers, [these words] may be left out, and (one|other) is a choice.")


def _entry(step: "Definition", language: str) -> str:
    patterns = step.says.get(language) or step.patterns
    example = step.example.get(language) or next(iter(step.example.values()), patterns[0])
    lines = [*textwrap.wrap(step.text, 100), *(f"= {pattern}" for pattern in patterns if pattern != example)]
    return "\n      ".join([f"  {example}", *lines])
