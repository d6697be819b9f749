"""The pytest plugin that runs `.feature` files through pytest-bdd, with no Python beside them.

pytest-bdd's own reader passes over some broken scenarios, so it is handed a clean copy of those that
`read_scenarios` has read. One step definition takes every step, since the vocabulary depends on each
scenario's rules.
"""

import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

import pytest
import pytest_bdd

from aoe3.common.faults import Fault, RulesError
from aoe3.common.folders import shipped
from aoe3.ruleset.bundle import read_file
from aoe3.scenarios.gherkin.feature_files import Scenario, read_scenarios
from aoe3.scenarios.rulings.ruling import Ruling, ruling_of
from aoe3.scenarios.run_options import Excluded, RunOptions
from aoe3.scenarios.runner import ScenarioRunner

OPTIONS = pytest.StashKey[RunOptions]()


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    return FeatureFile.from_parent(parent, path=file_path) if file_path.suffix.lower() == ".feature" else None


def shown_name(path: Path) -> str:
    """Shipped files go by the same name wherever the package is installed."""
    for folder in (Path.cwd(), shipped("features").parent):
        if path.is_relative_to(folder):
            return path.relative_to(folder).as_posix()
    return str(path)


class FeatureFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        name = shown_name(self.path)
        try:
            file = read_file(self.path, name)
            scenarios = read_scenarios(replace(file, path=Path(name)) if Path(name).absolute() == self.path else file)
        except RulesError as error:
            broken = BrokenFile.from_parent(self, name="the file")
            broken.error = error
            yield broken
            return
        options = self.config.stash.setdefault(OPTIONS, RunOptions()).for_file(scenarios)
        for scenario, test in zip(scenarios, _bdd_tests(name, scenarios), strict=True):
            item = ScenarioItem.from_parent(self, name=_item_name(scenario), callobj=test)
            item.scenario, item.options = scenario, options
            item.extra_keyword_matches.update(scenario.tags)
            yield item


def _item_name(scenario: Scenario) -> str:
    """pytest puts the name into the environment, which takes only what the locale can spell."""
    encoding = sys.getfilesystemencoding()
    return scenario.name.encode(encoding, "backslashreplace").decode(encoding) or "unnamed"


def _bdd_tests(feature: str, scenarios: Sequence[Scenario]) -> list[Callable[..., None]]:
    """A test function for each scenario. The copy numbers them, as two rows of an outline can have one name."""
    titles = [_one_line(f"{number}. {scenario.name}") for number, scenario in enumerate(scenarios, 1)]
    lines = [_one_line(f"Feature: {feature}")]
    for title, scenario in zip(titles, scenarios, strict=True):
        lines.append(f"Scenario: {title}")
        lines += [_one_line(f"{step.keyword.title()} {step.text.strip() or '?'}") for step in scenario.steps]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "copy.feature").write_text("\n".join(lines), encoding="utf-8", errors="replace")
        return [pytest_bdd.scenario("copy.feature", title, features_base_dir=folder)(lambda: None) for title in titles]


def _one_line(text: str) -> str:
    return " ".join(text.split())


class _PlainItem(pytest.Item):
    """Reports a fault in a designer's words, with no traceback."""

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: object = None) -> str:
        if isinstance(excinfo.value, RulesError):
            return str(excinfo.value)
        where = excinfo.traceback[-1]
        place = f"{Path(where.path).name}:{where.lineno + 1}"
        return f"aoe3 itself has failed here, which is a bug: {excinfo.exconly()} ({place})"


class BrokenFile(_PlainItem):
    error: RulesError
    funcargs: ClassVar[dict[str, object]] = {}  # some of pytest's plugins fail on an item without

    def runtest(self) -> None:
        raise self.error


class ScenarioItem(_PlainItem, pytest.Function):
    scenario: Scenario
    options: RunOptions
    runner: ScenarioRunner | None = None
    explanation: Sequence[str] = ()
    warnings: Sequence[Fault] = ()
    ruling: Ruling | None = None

    def runtest(self) -> None:
        try:
            self.runner = ScenarioRunner(self.scenario, self.options)
        except Excluded as excluded:
            pytest.skip(str(excluded))
        self.explanation, self.warnings = self.runner.explanation, self.runner.warnings
        try:
            super().runtest()
        finally:
            self.ruling = ruling_of(self.runner) if self.options.rulings else None
            self.runner = None
        for each in self.warnings:
            if each.severity == "warning":
                self.warn(UserWarning(str(each)))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.scenario.location.line - 1, self.name


@pytest_bdd.step(pytest_bdd.parsers.re(r"(?s).*"))
def _any_step(request: pytest.FixtureRequest) -> None:
    request.node.runner.advance()
