"""The pytest plugin that runs `.feature` files through pytest-bdd, with no Python beside them.

pytest-bdd's own reader passes over some broken scenarios, so it is handed those that `features.py` has
read. One step definition takes every step, since the vocabulary depends on each scenario's rules.
"""

import sys
from collections import OrderedDict
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest
import pytest_bdd
from pytest_bdd import feature as bdd_cache
from pytest_bdd import parser as bdd

from aoe3.language.faults import RulesError
from aoe3.language.folders import shipped
from aoe3.ruleset.files import read_source
from aoe3.scenarios.features import Scenario, read_scenarios
from aoe3.scenarios.premises import Excluded, Ground, plugins_named
from aoe3.scenarios.run import Run, Setting

SETTING = pytest.StashKey[Setting]()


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
            file = read_source(self.path, name)
            scenarios = read_scenarios(replace(file, path=Path(name)) if Path(name).absolute() == self.path else file)
        except RulesError as error:
            yield BrokenFile.from_parent(self, name="the file", error=error)
            return
        if SETTING not in self.config.stash:
            self.config.stash[SETTING] = Setting(Ground().rules)
        setting = replace(self.config.stash[SETTING], on_request=plugins_named(scenarios))
        feature = bdd.Feature(OrderedDict(), str(self.path), name, "en", "Feature", name, set(), None, 1, "")
        bdd_cache.features[feature.filename] = feature
        for scenario in scenarios:
            item = ScenarioItem.from_parent(self, name=_item_name(scenario), callobj=_bind(feature, scenario))
            item.scenario, item.setting = scenario, setting
            item.extra_keyword_matches.update(scenario.tags)
            yield item


def _item_name(scenario: Scenario) -> str:
    """pytest puts the name into the environment, which takes only what the locale can spell."""
    encoding = sys.getfilesystemencoding()
    return scenario.name.encode(encoding, "backslashreplace").decode(encoding) or "unnamed"


def _bind(feature: bdd.Feature, scenario: Scenario) -> Callable[..., Any]:
    template = bdd.ScenarioTemplate(feature, "Scenario", scenario.name, scenario.location.line, False, "")
    for step in scenario.steps:
        template.add_step(bdd.Step(step.text, step.keyword, 0, step.location.line, step.written))
    feature.scenarios[scenario.name] = template
    return pytest_bdd.scenario(feature.filename, scenario.name, features_base_dir="")(lambda: None)


class _Plain(pytest.Item):
    """Reports a fault in a designer's words, with no traceback."""

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> str:
        if isinstance(excinfo.value, RulesError):
            return str(excinfo.value)
        where = excinfo.traceback[-1]
        place = f"{Path(where.path).name}:{where.lineno + 1}"
        return f"aoe3 itself has failed here, which is a bug: {excinfo.exconly()} ({place})"


class BrokenFile(_Plain):
    def __init__(self, *, error: RulesError, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.error = error

    def runtest(self) -> None:
        raise self.error


class ScenarioItem(_Plain, pytest.Function):
    scenario: Scenario
    setting: Setting
    run: Run | None = None
    explanation: list[str]

    def runtest(self) -> None:
        try:
            self.run = Run(self.scenario, self.setting)
        except Excluded as excluded:
            pytest.skip(str(excluded))
        self.explanation = self.run.explanation
        try:
            super().runtest()
        finally:
            self.run = None

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.scenario.location.line - 1, self.name


@pytest_bdd.step(pytest_bdd.parsers.re(r"(?s).*"))
def _any_step(request: pytest.FixtureRequest) -> None:
    request.node.run.advance()
