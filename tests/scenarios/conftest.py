import textwrap
from dataclasses import replace

import pytest

from aoe3 import RulesError
from aoe3.common.files import read_source
from aoe3.common.source import SourceFile
from aoe3.ruleset.selection import Selection
from aoe3.scenarios.gherkin.feature_files import read_scenarios
from aoe3.scenarios.run_options import RunOptions
from aoe3.scenarios.runner import ScenarioRunner


@pytest.fixture(scope="session")
def verdict():
    """Runs a feature file or its text in this process. Gives what a designer would be told, or "" for a pass."""
    plain = RunOptions()

    def run(feature, seed=1, variants=(), plugins=(), settings=()):
        try:
            is_text = isinstance(feature, str)
            file = SourceFile("t.feature", textwrap.dedent(feature).lstrip("\n")) if is_text else read_source(feature)
            scenarios = read_scenarios(file)
            selection = Selection().plus(variants, map(str, plugins), settings)
            options = replace(plain, selection=selection, seed=seed).for_file(scenarios)
            for scenario in scenarios:
                ScenarioRunner(scenario, options).finish()
        except RulesError as error:
            return str(error)
        return ""

    return run


@pytest.fixture(scope="session")
def steps(verdict):
    """The same for the steps of one scenario in a game for three. They start on line 4."""

    def run(text, **flags):
        return verdict(f"Feature: f\nScenario: s\nGiven a 3-player game\n{textwrap.dedent(text).strip()}\n", **flags)

    return run
