"""What a scenario is told although it passes."""

import pytest

from aoe3.common.source import SourceFile
from aoe3.scenarios.gherkin.feature_files import read_scenarios
from aoe3.scenarios.run_options import RunOptions
from aoe3.scenarios.runner import ScenarioRunner

OPTIONS = RunOptions()
TOPS = '{says: "{player} tops {number}", then: player.money > 9}'
RICH = 'these house rules:\n"""\nsettings: {starting_money: 30}\n"""'


def warnings_of(file):
    scenarios = read_scenarios(file)
    runners = [ScenarioRunner(scenario, OPTIONS.for_file(scenarios)) for scenario in scenarios]
    for runner in runners:
        runner.finish()
    return [(each.severity, each.location.line, each.message) for runner in runners for each in runner.warnings]


def told(steps, background="Given a 3-player game"):
    """The scenario's own steps start on line 5."""
    return warnings_of(SourceFile("t.feature", f"Feature: f\nBackground:\n{background}\nScenario: s\n{steps}\n"))


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Red has $5", "Red has 2 ships and $7"),
        ("Rot hat 2 Soldaten in Peru", "Rot hat 1 Kolonisten in Peru"),
        ("Red owns Navy", "Red owns Glory"),
        ("Peru is undiscovered", "Red has 1 soldier in Peru"),
        ("the buildings on offer are Monastery, Navigator", "Red owns Monastery"),
        ("Red has a colonist on the X space of Colonist Dock", "Colonist Dock is empty"),
        ("the next rolls are 1", "the next rolls are 2"),
        ("the next good is gold", "the next draw from the supply of goods is fur"),
        ("the seed is 1", "the seed is 2"),
        ("the setting starting_money is 5", "the setting settings.starting_money is 6"),
    ],
)
def test_a_given_that_overrules_another_says_so(earlier, later):
    found = told(f"Given {earlier}\nAnd Blue has 1 VP\nAnd {later}\nAnd Blue has $1\nThen Blue has 1 VP")
    assert found == [("warning", 7, f"this step overrules line 5, `{earlier}`")]


@pytest.mark.parametrize(
    ("steps", "severity", "line", "words"),
    [
        ("Given a 2-player game\nThen Red has $10", "note", 5, "overrules line 3"),
        ("Given a 3-player game\nAnd a 2-player game\nThen Red has $10", "warning", 6, "overrules line 5"),
        (f"Given {RICH}\nAnd the setting starting_money is 5\nThen Red has $5", "note", 9, "overrules line 5"),
        (f"Given the setting starting_money is 5\nAnd {RICH}\nThen Red has $5", "warning", 5, "overrules line 6"),
        ("Given Red has $5 and $7\nThen Red has $7", "warning", 5, "contradicts itself"),
        ("Then Red has $10\nGiven Blue has $99", "warning", 6, "nothing checks"),
        ("Then Red has $<n>\nExamples:\n| n | note |\n| 10 | first |", "warning", 7, "the column `note`"),
        (
            f'Given these house rules:\n"""\nsteps:\n  over: {TOPS}\n"""\nThen Red tops 99',
            "warning",
            8,
            "does not read the slot `number`",
        ),
    ],
)
def test_other_things_that_count_for_nothing(steps, severity, line, words):
    (found,) = told(steps)
    assert found[:2] == (severity, line)
    assert words in found[2]


@pytest.mark.parametrize(
    "steps",
    [
        "Given Red has $5\nAnd Red has $5\nThen Red has $5",
        "Given Red has $5\nThen Red has $5\nGiven Red has $7\nThen Red has $7",
        "Given Red has $5\nWhen Income resolves\nGiven Red has $7\nThen Red has $7",
        "Given the next good is gold\nAnd the next building is Navy\nAnd the next roll is 1\nThen Red has $10",
    ],
)
def test_givens_that_overrule_nothing(steps):
    assert told(steps) == []


def test_a_check_that_starts_the_placing_says_which_given_that_undoes():
    tax = 'these house rules:\n"""\nrules: {tax: {name: Tax, when: {before placement: red loses $1}}}\n"""'
    warnings = told(f"Given {tax}\nAnd Red has $5\nAnd Blue has $5\nThen Red can place a colonist in Warfare")
    assert warnings == [("warning", 11, "this step starts the placing, where a rule undoes line 9, `Red has $5`")]
