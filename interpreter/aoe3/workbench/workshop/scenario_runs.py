"""Runs the folder's scenarios, and notes which lines of its rule files they reach."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from aoe3.common.faults import RulesError
from aoe3.common.files import read_source
from aoe3.common.source import SourceFile
from aoe3.engine.game import build_rules
from aoe3.engine.inspect import Probes
from aoe3.scenarios.coverage import Coverage
from aoe3.scenarios.gherkin.feature_files import Scenario, read_scenarios
from aoe3.scenarios.rulings.ruling import ruling_of
from aoe3.scenarios.run_options import Excluded, RunOptions
from aoe3.scenarios.runner import ScenarioRunner
from aoe3.scenarios.suite import ScenarioResult
from aoe3.workbench.workshop.workshop import Workshop


@dataclass(frozen=True)
class Outcome:
    """`scenario` is None for a file that cannot be read."""

    file: str
    scenario: Scenario | None
    result: ScenarioResult


@dataclass(frozen=True)
class Gap:
    """A line that never ran, or with a `branch`, one way on from it that was never taken."""

    line: int
    text: str
    branch: str = ""


@dataclass(frozen=True)
class FileCoverage:
    file: str
    lines: int
    gaps: list[Gap]


def run_scenarios(workshop: Workshop, names: Sequence[str], variant: str) -> tuple[list[Outcome], list[FileCoverage]]:
    """As `aoe3 test --coverage` would. The lines of `variant` count even if no scenario names it."""
    probes = Probes()
    options = RunOptions(workshop.beneath, probes=probes, rulings=True)
    outcomes = [outcome for name in names for outcome in _run_file(workshop, name, options)]
    with suppress(RulesError):
        build_rules(workshop.selection_for(variant).recipe(), probes)
    return outcomes, list(_own_coverage(workshop, Coverage(probes)))


def scenarios_in(workshop: Workshop, name: str) -> SourceFile:
    return read_source(workshop.folder.path_of(name), name)


def _run_file(workshop: Workshop, name: str, options: RunOptions) -> Iterator[Outcome]:
    try:
        scenarios = read_scenarios(scenarios_in(workshop, name))
        options = options.for_file(scenarios)
    except RulesError as error:
        yield Outcome(name, None, ScenarioResult(name, "failed", str(error), faults=error.faults))
        return
    yield from (Outcome(name, scenario, _run(scenario, options)) for scenario in scenarios)


def _run(scenario: Scenario, options: RunOptions) -> ScenarioResult:
    """Without pytest, which changes the state of the whole process, and so cannot run beside a server's threads."""
    runner = None
    try:
        runner = ScenarioRunner(scenario, options)
        runner.finish()
    except Excluded as excluded:
        return ScenarioResult(scenario.name, "skipped", str(excluded))
    except RulesError as error:
        ruling = ruling_of(runner) if runner else None
        return ScenarioResult(scenario.name, "failed", str(error), faults=error.faults, ruling=ruling)
    return ScenarioResult(scenario.name, "passed", warnings=runner.warnings, ruling=ruling_of(runner))


def _own_coverage(workshop: Workshop, coverage: Coverage) -> Iterator[FileCoverage]:
    for file in dict.fromkeys(file for file, _ in sorted(coverage.lines)):
        if (name := workshop.folder.name_of(Path(file))) and Path(file).exists():
            source = read_source(Path(file))
            missed = [(line, "") for each, line in coverage.lines_not_run if each == file]
            missed += [(at.line, branch) for at, branch in coverage.branches_not_taken() if at.file.name == file]
            gaps = [Gap(line, source.line(line).strip(), branch) for line, branch in sorted(set(missed))]
            yield FileCoverage(name, sum(each == file for each, _ in coverage.lines), gaps)
