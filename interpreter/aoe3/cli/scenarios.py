"""`aoe3 test` and `aoe3 steps`: run scenarios, and list the words that they can use."""

import re
import sys
import textwrap
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Annotated, Literal

import typer

from aoe3.cli.console import complain
from aoe3.cli.options import rule_options
from aoe3.cli.watch import rerun_on_save
from aoe3.common.faults import RulesError, fault, suggest
from aoe3.common.folders import shipped
from aoe3.common.outputs import check_output, write_result
from aoe3.engine.game import build_rules
from aoe3.engine.inspect import Probes
from aoe3.ruleset.selection import Selection
from aoe3.scenarios.bundled import bundled_scenarios
from aoe3.scenarios.coverage import Coverage
from aoe3.scenarios.gherkin.feature_files import Scenario
from aoe3.scenarios.matching.matcher import StepDefinition
from aoe3.scenarios.run_options import RunOptions
from aoe3.scenarios.step_checks import check_steps
from aoe3.scenarios.steps.phrasebook import phrasebook
from aoe3.scenarios.steps.set_up_steps import GAME_STEPS, RULE_STEPS
from aoe3.scenarios.suite import ScenarioResult, find_files, run_suite


@rule_options
def test(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PATH]...", help="Feature files, folders or bundles. Without any, the shipped scenarios."
        ),
    ] = None,
    *,
    selection: Selection,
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
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the rulings as one page, to hand over.")
    ] = None,
    seed: Annotated[int, typer.Option(help="Deal differently, to find scenarios that depend on chance.")] = 1,
    watch: Annotated[bool, typer.Option("--watch", help="Run again whenever a file is saved.")] = False,
    mutate: Annotated[
        bool, typer.Option("--mutate", help="Change the rules bit by bit, and list what no scenario notices.")
    ] = False,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Processes for --mutate.", show_default="all cores")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="With --mutate, print one JSON object.")] = False,
) -> None:
    """Run Gherkin scenarios, and show the rule behind each one that fails.

    With --variant and no path, the failures are the rulings that the variant changes. A bundle runs its own
    scenarios.

    Example: aoe3 test dispute.feature --explain
    """

    if not mutate and (json or jobs):
        raise typer.BadParameter("it works only with --mutate", param_hint="--json" if json else "--jobs")
    if mutate and (explain or coverage or require_coverage or junit or html):
        raise typer.BadParameter("it has a report of its own, so ask for no other", param_hint="--mutate")
    if html and junit and html.resolve() == junit.resolve():
        raise typer.BadParameter("--junit writes to that file, so name another", param_hint="--html")
    for output in filter(None, (junit, html)):
        check_output(output)
    paths = paths or bundled_scenarios(selection)

    def run_mutants() -> None:
        # The lab, whose workers it uses, takes longer to import than most runs take.
        from aoe3.cli.mutation import mutate_and_report, refuse_failures

        build_rules(selection.recipe())
        options, choice = RunOptions(selection, seed), _Choice(tag or [], name)
        with redirect_stdout(sys.stderr):
            results = _run(find_files(paths or [shipped("features")]), options, choice, None)
        refuse_failures(results, is_shipped=not paths and selection != Selection())
        mutate_and_report(choice.with_options(options), selection, jobs, json)

    def run() -> None:
        probes = Probes() if coverage or require_coverage else None
        files = find_files(paths or [shipped("features")])
        unsettable = _fault_in_settings(selection, probes)
        options = RunOptions(selection, seed, explain, probes, rulings=bool(html))
        results = _run(files, options, _Choice(tag or [], name), junit)
        if unsettable and all(set(unsettable.faults) & set(result.faults) for result in results):
            raise unsettable
        _show(results, explain, changed=not paths and selection != Selection())
        is_covered = probes is None or _show_coverage(probes, everything=not paths and selection == Selection())
        if html:
            _write_page(html, results)
        counts = Counter(result.status for result in results)
        print(f"{counts['passed']} passed, {counts['failed']} failed")
        if counts["failed"] or not counts["passed"] or (require_coverage and not is_covered):
            raise typer.Exit(1)

    if watch:
        rerun_on_save(selection, run_mutants if mutate else run, paths or [shipped("features")])
    elif mutate:
        run_mutants()
    else:
        run()


def _fault_in_settings(selection: Selection, probes: Probes | None) -> RulesError | None:
    """Raises any other fault in the rules. One in --set is only returned, as a scenario's variant may mend it."""
    try:
        build_rules(selection.recipe(), probes)
    except RulesError as error:
        build_rules(replace(selection, settings=()).recipe())
        return error
    return None


class _Choice:
    """The scenarios that --tag and --name pick. `seen` holds all that it was asked about."""

    def __init__(self, tags: list[str], name: str) -> None:
        self.tags = {tag.lstrip("@").casefold() for tag in tags}
        self.name = name
        self.seen: list[Scenario] = []

    def consider(self, scenario: Scenario) -> bool:
        self.seen.append(scenario)
        return self._picks(scenario)

    def _picks(self, scenario: Scenario) -> bool:
        is_tagged = not self.tags or any(tag.casefold() in self.tags for tag in scenario.tags)
        return is_tagged and self.name.casefold() in scenario.name.casefold()

    def with_options(self, options: RunOptions) -> Iterator[tuple[Scenario, RunOptions]]:
        """Each scenario that was picked, with the options of its file."""
        for _, group in groupby(self.seen, lambda scenario: scenario.location.file):
            scenarios = list(group)
            own = options.for_file(scenarios)
            yield from ((scenario, own) for scenario in scenarios if self._picks(scenario))


def _run(files: list[Path], options: RunOptions, choice: _Choice, junit: Path | None) -> list[ScenarioResult]:
    results = run_suite(files, options, choice.consider, junit)
    known_tags = {tag.casefold() for scenario in choice.seen for tag in scenario.tags}
    if choice.seen and (unknown := sorted(choice.tags - known_tags)):
        raise fault(None, f"no scenario has the tag `{unknown[0]}`", suggest(unknown[0], known_tags) or "None has any.")
    if not results:
        hint = suggest(choice.name, {scenario.name for scenario in choice.seen}, "Try fewer words.")
        which = "scenario with that tag" if choice.tags else "scenario"
        raise fault(None, f"no {which} has `{choice.name}` in its name", hint)
    return results


def _show(results: Sequence[ScenarioResult], explain: bool, changed: bool) -> None:
    # The rows of an outline, and the scenarios under one background, share their warnings.
    for warning in dict.fromkeys(each for result in results for each in result.warnings):
        is_note = warning.severity == "note"
        print(_printable(f"{warning.location}: note: {warning.message}" if is_note else f"{warning}\n"))
    first_with: dict[str, ScenarioResult] = {}
    for result in results:
        if result.status == "skipped":
            print(f"SKIPPED {result.title} ({result.report})")
        elif result.status == "failed" or explain:
            details = "\n".join([*result.explanation, result.report]).strip("\n")
            # Rules that do not load fail each of their scenarios in the same words.
            same = first_with.setdefault(re.sub(r"This happened at .*", "", details), result)
            if same is not result and result.status == "failed":
                details = f"The same as {same.title}"
            print(_printable(f"{result.status.upper()} {result.title}\n{textwrap.indent(details, '  ')}\n"))
    failed = [result.title for result in results if result.status == "failed"]
    if len(failed) > 1 or (failed and changed):
        heading = "The rulings that change:" if changed else "Failed:"
        print(_printable("\n  ".join([heading, *failed])), end="\n\n")


def _write_page(path: Path, results: Sequence[ScenarioResult]) -> None:
    from aoe3.scenarios.ruling_page import rulings_page  # Jinja is slow to import, and most runs need none

    write_result(path, rulings_page(results))
    print(f"Wrote {path}")


def _printable(text: str) -> str:
    """A control character in a user's file must not steer the terminal."""
    return "".join(character if character.isprintable() or character == "\n" else " " for character in text)


def _show_coverage(probes: Probes, everything: bool) -> bool:
    # A shipped variant that no scenario names must count against the shipped scenarios.
    for variant in Selection().named_variants() if everything else ():
        build_rules(Selection().plus_named([variant]).recipe(), probes)
    coverage = Coverage(probes)
    print(*coverage.report(), sep="\n", end="\n\n")
    return not coverage.lines_not_run


@rule_options
def steps(
    search: Annotated[str, typer.Argument(metavar="[WORD]", help="List only the steps that hold this word.")] = "",
    language: Annotated[Literal["en", "de"], typer.Option(help="The language of the steps.")] = "en",
    *,
    selection: Selection,
) -> None:
    """List the steps that scenarios can use, with an example of each.

    Example: aoe3 steps offer --language de
    """
    rules = build_rules(selection.recipe())
    book = phrasebook(rules)
    if faults := [each for each in check_steps(rules) if each.severity == "fault"]:
        raise RulesError(*faults)
    unusable = [step.definition for step in book.from_rule_files if step.faults]
    groups: dict[str, Callable[[StepDefinition], bool]] = {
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
            listed[next(heading for heading, fits in groups.items() if fits(step))].append(_entry(step, language))
    if not any(listed.values()):
        complain(f"No step holds `{search}`. Without a word, all are listed.")
        raise typer.Exit(1)
    for heading, entries in listed.items():
        if entries:
            print(_printable("\n\n".join([heading, *entries])), end="\n\n")
    print("{slots} take names and numbers, [these words] may be left out, and (one|other) is a choice.")


def _entry(step: StepDefinition, language: str) -> str:
    patterns = step.says.get(language) or step.patterns
    example = step.example.get(language) or next(iter(step.example.values()), patterns[0])
    lines = [*textwrap.wrap(step.text, 100), *(f"= {pattern}" for pattern in patterns if pattern != example)]
    return "\n      ".join([f"  {example}", *lines])
