import textwrap

import pytest

from aoe3 import RulesError
from aoe3.language.source import SourceFile
from aoe3.ruleset.files import read_source
from aoe3.scenarios.features import read_scenarios
from aoe3.scenarios.premises import Ground, plugins_named
from aoe3.scenarios.run import Run, Setting


@pytest.fixture(scope="session")
def verdict():
    """Runs a feature file or its text in this process. Gives what a designer would be told, or "" for a pass."""
    plain = Ground()

    def run(feature, seed=1, **flags):
        try:
            is_text = isinstance(feature, str)
            file = SourceFile("t.feature", textwrap.dedent(feature).lstrip("\n")) if is_text else read_source(feature)
            scenarios = read_scenarios(file)
            setting = Setting((Ground(**flags) if flags else plain).rules, plugins_named(scenarios), seed)
            for scenario in scenarios:
                Run(scenario, setting).finish()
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
