"""Which mutants the scenarios notice, and `aoe3 test --mutate` as a designer runs it."""

import json
import textwrap

import pytest

from aoe3.cli import mutation as command
from aoe3.common.source import SourceFile
from aoe3.ruleset.selection import Selection
from aoe3.scenarios.gherkin.feature_files import read_scenarios
from aoe3.scenarios.run_options import RunOptions
from aoe3.workbench.mutation import run, trial
from aoe3.workbench.mutation.baseline import Baseline
from aoe3.workbench.mutation.run import plan_mutation
from forked import run_forked
from support import run_aoe3

ALMS = """\
rules:
  alms:
    name: Alms
    numbers: {gift: 2}
    when:
      after income: |
        for player in players:
          if player.money < 5:
            player gains $gift
      after warfare: shuffle card_deck
"""
FEATURE = """\
Feature: Alms
  Background:
    Given a 2-player game

  Scenario: Nothing to do with it
    When Trade Goods resolves
    Then Red has $10

  Scenario: The poor get alms
    Given Red has $4
    When Income resolves
    Then Red has $6
    And Blue has $11
"""


def prepared(variant, feature, plugins=()):
    selection = Selection().plus([SourceFile("v.yaml", textwrap.dedent(variant))], plugins)
    scenarios = read_scenarios(SourceFile("t.feature", textwrap.dedent(feature)))
    return selection, [(scenario, RunOptions(selection)) for scenario in scenarios]


def played(*files):
    selection, scenarios = prepared(*files)
    found = plan_mutation(selection)
    found.play(scenarios, 1, lambda *_: None)
    return found


def test_only_the_scenarios_that_reach_a_change_are_played():
    selection, scenarios = prepared(ALMS, FEATURE)
    baseline = Baseline(scenarios)
    cases = {(each.location.line, *baseline.cases_for(each)) for each in plan_mutation(selection).mutants}
    assert cases == {(4, 1), (8, 1), (9, 1), (10,)}


def test_set_up_counts_for_every_scenario_and_the_likeliest_comes_first():
    selection, scenarios = prepared(ALMS + "      after set_up: shuffle card_deck", FEATURE)
    assert Baseline(scenarios).cases_for(plan_mutation(selection).mutants[-1]) == [1, 0]


def test_a_statement_is_not_noticed_just_because_its_number_is_left_unread():
    found = played(ALMS, "Feature: f\nScenario: s\nGiven a 2-player game\nThen Red has $10")
    assert found.verdicts == {"survived": 10}


def test_a_number_that_only_a_step_reads_is_noticed():
    feature = 'Feature: f\nScenario: s\nGiven a 2-player game\nThen the formula "navy.per_ship" gives 3'
    assert played("buildings: {navy: {numbers: {per_ship: 3}}}", feature).verdicts == {"failed": 2}


def test_a_rule_that_loops_is_noticed():
    variant = """
        rules:
          top_up:
            name: Top-up
            when:
              after income: |
                while red.money != 12:
                  red gains $seat_bonus
    """
    found = played(variant, "Feature: f\nScenario: s\nGiven a 2-player game\nWhen Income resolves\nThen Red has $12")
    assert found.verdicts == {"failed": 4}


def test_a_loop_that_the_engine_cannot_see_is_cut_off(tmp_path, monkeypatch):
    plugin = """
        import aoe3

        @aoe3.hookimpl
        def aoe3_language():
            def spin(table, number):
                while number == 3:
                    pass
                return number

            return [aoe3.Function("spin", "number", "number", spin)]
    """
    (tmp_path / "spinner.py").write_text(textwrap.dedent(plugin), encoding="utf-8")
    monkeypatch.setattr(trial, "GRACE_SECONDS", 0.3)
    monkeypatch.setattr(trial, "SLOWER", 0)
    feature = 'Feature: f\nScenario: s\nGiven a 2-player game\nThen the formula "spun" gives 2'
    found = played("values: {spun: {name: Spun, is: spin(2)}}", feature, [str(tmp_path / "spinner.py")])
    assert (found.verdicts, found.noticed) == ({"cut off": 1, "failed": 1}, 2)


def test_ctrl_c_reports_what_was_found(monkeypatch, capsys):
    verdicts = ["survived", "failed"]

    def judge(*_):
        if not verdicts:
            raise KeyboardInterrupt
        return verdicts.pop(0)

    monkeypatch.setattr(run, "judge", judge)
    selection, scenarios = prepared(ALMS, FEATURE)
    with pytest.raises(command.typer.Exit) as end:
        command.mutate_and_report(scenarios, selection, 1, as_json=False)
    printed = capsys.readouterr().out
    assert end.value.exit_code == 130
    assert "v.yaml:4: `gift: 2` becomes `gift: 3`" in printed
    assert "1 noticed, 1 not noticed\nInterrupted, with 8 changes not tried." in printed


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "alms.yaml").write_text(ALMS, encoding="utf-8")
    (tmp_path / "alms.feature").write_text(FEATURE, encoding="utf-8")
    return tmp_path


@pytest.mark.long
def test_the_command_lists_the_survivors_from_several_processes(folder):
    done = run_aoe3("test", "alms.feature", "--variant", "alms.yaml", "--mutate", "--json", "--jobs", 2, cwd=folder)
    report = json.loads(done.stdout)
    assert (done.returncode, report["mutants"], report["noticed"]) == (0, 10, 7)
    assert [(each["file"], each["line"], each["change"]) for each in report["survivors"]] == [
        ("alms.yaml", 8, "`player.money < 5` becomes `player.money <= 5`"),
        ("alms.yaml", 8, "`player.money < 5` becomes `player.money < 6`"),
        ("alms.yaml", 10, "`shuffle card_deck` is left out"),
    ]


def test_scenarios_that_fail_unchanged_are_refused(folder):
    done = run_forked("test", "alms.feature", "--mutate", cwd=folder)
    assert (done.returncode, done.stdout) == (1, "")
    assert "1 scenario fails before any rule is changed\n  alms.feature:9: The poor get alms" in done.stderr
