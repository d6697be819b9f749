"""Plugins in scenarios: who turns them on, and the steps that they add."""

import subprocess
import sys

import pytest

BLESSING = """
import aoe3

@aoe3.hookimpl
def aoe3_after(table, rule):
    if rule == "income":
        table.do("first(players) gains $gift", gift=1 + table.state.get("red", 0))

def bless(table, player, number):
    table.state[player.id] = number

def is_blessed(table, player, number):
    actual = table.state.get(player.id, 0)
    return actual == number or f"{player} has {actual}"

@aoe3.hookimpl
def aoe3_steps():
    says = {"en": "{player} has {number} blessing[s]", "de": "{player} hat {number} Segen"}
    return [
        aoe3.Step(says, given=bless, then=is_blessed),
        aoe3.Step("the check forgets to answer", then=lambda table: None),
        aoe3.Step("the check divides by {number}", then=lambda table, number: 1 / number > 0),
    ]
"""


@pytest.fixture
def plugin(tmp_path):
    (tmp_path / "my_blessing.py").write_text(BLESSING, "utf-8")
    return tmp_path / "my_blessing.py"


def test_a_plugin_from_the_command_line_is_on(steps, plugin):
    assert steps("When Income resolves\nThen Red has gained $1 from my-blessing", plugins=[plugin]) == ""


def test_a_file_that_names_it_can_show_the_ruling_without_it(verdict, plugin):
    feature = """
        Feature: f
          Scenario: with
            Given a 2-player game
            And the plugin my_blessing
            When Income resolves
            Then Red has gained $1
          Scenario: without
            Given a 2-player game
            When Income resolves
            Then Red has gained $0
    """
    assert verdict(feature, plugins=[plugin]) == ""


def test_its_steps_set_and_check_its_state(steps, plugin):
    text = """
        Given Red has 2 blessings
        When Income resolves
        Then Red has gained $3
        And Rot hat 2 Segen
        And the state of the plugin my-blessing is {"red": 2}
    """
    assert steps(text, plugins=[plugin]) == ""
    wrong = 'Given the state of the plugin my-blessing is {"red": 4}\nThen Red has 1 blessing'
    assert "actual:   Red has 4" in steps(wrong, plugins=[plugin])


def test_a_mistake_in_its_step_never_passes(steps, plugin):
    assert "returned None" in steps("Then the check forgets to answer", plugins=[plugin])
    told = steps("Then the check divides by 0", plugins=[plugin])
    assert "my_blessing.py:22:" in told
    assert "This happened at t.feature:4" in told


@pytest.mark.parametrize("name", ["trap.py", "./trap.py", "trap", "PATH"])
def test_a_scenario_never_imports_a_file(verdict, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "trap.py").write_text("open('imported', 'w')", "utf-8")
    name = name.replace("PATH", str(tmp_path / "trap.py"))
    for step in (f"the plugin {name}", f'these house rules:\n"""\nplugins: [{name}]\n"""'):
        path = tmp_path / "t.feature"
        path.write_text(f"Feature: f\nScenario: s\nGiven a 2-player game\nAnd {step}\nThen Red has $10\n", "utf-8")
        assert "--plugin" in verdict(path)
    assert not (tmp_path / "imported").exists()


def test_the_public_step_does_not_load_the_engine():
    code = "import sys, aoe3; aoe3.Step; print([name for name in sys.modules if name.startswith('aoe3.engine')])"
    assert subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").strip() == "[]"
