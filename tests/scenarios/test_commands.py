"""`aoe3 test` and `aoe3 steps`, as a designer runs them."""

import re
from xml.etree import ElementTree

import pytest

from forked import run_forked
from support import run_aoe3

FEATURE = """\
@dock
Feature: The dock
  Background:
    Given a 2-player game
    And Colonist Dock holds Red merchant

  @skip
  Scenario: A merchant pays
    When Colonist Dock resolves
    Then Red has gained $5

  @Wrong
  Scenario: A merchant pays <b> & less
    When Colonist Dock resolves
    Then Red has gained $4
"""
TOLL = """\
rules:
  toll:
    name: Toll
    when:
      after income: |
        if round == 1:
          first(players) gains $2
        else:
          first(players) gains $3
"""


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "Meine Fälle [neu]"
    folder.mkdir()
    (folder / "dock.feature").write_text(FEATURE, "utf-8")
    return folder


def scenario(*steps):
    return "\n".join(["Feature: f", "Scenario: s", "Given a 2-player game", *steps])


def test_a_run_is_undisturbed_by_the_users_pytest_and_leaves_nothing_behind(folder):
    (folder / "conftest.py").write_text("raise SystemExit('conftest was imported')", "utf-8")
    (folder / "test_mine.py").write_text("raise SystemExit('a test was imported')", "utf-8")
    (folder / "pytest.ini").write_text("[pytest]\naddopts = --no-such-option\n", "utf-8")
    before = set(folder.iterdir())
    done = run_aoe3("test", folder, "--junit", "out.xml", cwd=folder, PYTEST_ADDOPTS="-x -k no", PYTEST_PLUGINS="no")
    assert (done.returncode, done.stderr) == (1, "")
    assert done.stdout.splitlines()[-1] == "1 passed, 1 failed"
    assert "dock.feature:15:5: this is not so" in done.stdout
    assert set(folder.iterdir()) - before == {folder / "out.xml"}
    cases = {case.get("name"): case.find("failure") for case in ElementTree.parse(folder / "out.xml").iter("testcase")}
    assert cases["A merchant pays"] is None
    assert "actual:   Red has gained $5" in cases["A merchant pays <b> & less"].text


def test_umlauts_in_names_need_no_utf_8_locale(tmp_path):
    (tmp_path / "t.feature").write_text(scenario("Then Red has $10").replace(": s", ": Händler"), "utf-8")
    done = run_aoe3("test", ".", cwd=tmp_path, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert (done.returncode, done.stdout) == (0, "1 passed, 0 failed\n")


def test_filters_and_explanations(folder):
    done = run_forked("test", ".", "--tag", "@skip", "--name", "MERCHANT", "--explain", cwd=folder)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "1 passed, 0 failed")
    assert re.search(r"rules/figures.yaml:\d+ \(merchant\): .* pays \$5", done.stdout)


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ([".", "--tag", "wrng"], "Did you mean `wrong`?"),
        ([".", "--name", "soldier"], "has `soldier` in its name"),
        (["dok.feature"], "Did you mean `dock.feature`?"),
        (["empty"], "holds no scenario"),
        ([".", "--set", "settings.starting_mony=1"], "Did you mean `starting_money`?"),
    ],
)
def test_a_run_of_nothing_does_not_pass(folder, words, told):
    (folder / "empty").mkdir()
    done = run_forked("test", *words, cwd=folder)
    assert done.returncode == 1
    assert done.stderr.count(told) == 1


def test_coverage_counts_a_variants_lines_and_branches(tmp_path):
    (tmp_path / "cases").mkdir()
    (tmp_path / "cases" / "toll.yaml").write_text(TOLL, "utf-8")
    text = scenario("And the variant toll.yaml", "When Income resolves", "Then Red has gained $2")
    (tmp_path / "cases" / "toll.feature").write_text(text, "utf-8")
    done = run_forked("test", "cases", "--require-coverage", cwd=tmp_path)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (1, "1 passed, 0 failed")
    assert re.search(r"toll.yaml +2/3 +66% +1/2 +50% +9\n", done.stdout), done.stdout
    assert re.search(r"toll.yaml:6: never .*: if round == 1:", done.stdout)


def test_a_variant_lists_the_rulings_that_it_changes():
    done = run_forked("test", "--variant", "tournament", "--name", "Later seats start with more money")
    assert done.returncode == 1
    assert "actual:   Green has $16" in done.stdout
    assert re.search(r"The rulings that change:\n +features/.*: Later seats", done.stdout)


def test_a_scenario_that_excludes_the_variant_is_skipped(folder):
    (folder / "other.feature").write_text(scenario("And the variant safe-harbour", "Then Red has $10"), "utf-8")
    done = run_forked("test", ".", "--variant", "tournament", cwd=folder)
    assert "SKIPPED other.feature:2" in done.stdout
    assert done.stdout.splitlines()[-1] == "1 passed, 1 failed"


def test_a_scenarios_own_rules_lie_over_the_command_lines(steps, tmp_path):
    flags = {"variants": ["tournament"], "settings": ["settings.starting_money=15"]}
    assert steps("Then Blue has $17", **flags) == ""
    assert steps("Given the setting starting_money is 20\nThen Blue has $22", **flags) == ""
    house_rules = 'Given these house rules:\n"""\nsettings: {starting_money: 30, seat_bonus: 5}\n"""'
    assert steps(f"{house_rules}\nThen Blue has $35", **flags) == ""


def test_steps_lists_a_variants_phrases_too(tmp_path):
    phrase = '{says: {en: "{player} is rich", de: "{player} ist reich"}, then: player.money > 50, text: Above $50.}'
    (tmp_path / "mine.yaml").write_text(f"steps:\n  rich: {phrase}\n", "utf-8")
    done = run_aoe3("steps", "--variant", "mine.yaml", "--language", "de", cwd=tmp_path)
    assert done.returncode == 0
    assert "{player} ist reich\n      Above $50." in done.stdout
    assert "Peru ist entdeckt" in done.stdout


def test_warnings_are_shown_once_and_fail_nothing(tmp_path):
    steps = "Given Red has $5\nAnd Red has $7\nThen Red has $7\nAnd Red has <n> VP\nExamples:\n|n|\n|0|\n|zero|"
    text = f"Feature: f\nBackground:\nGiven a 2-player game\nAnd Red has 3 VP\nScenario: s\nGiven Red has 0 VP\n{steps}"
    (tmp_path / "t.feature").write_text(text, "utf-8")
    done = run_aoe3("test", ".", cwd=tmp_path, PYTHONWARNINGS="error::UserWarning")
    assert (done.returncode, done.stderr, done.stdout.splitlines()[-1]) == (0, "", "2 passed, 0 failed")
    assert done.stdout.count("t.feature:6: note: this step overrules line 4, `Red has 3 VP`") == 1
    assert done.stdout.count("t.feature:8:1: warning: this step overrules line 7, `Red has $5`") == 1


def test_a_fault_in_the_rules_is_told_once_for_all_scenarios(tmp_path):
    (tmp_path / "toll.yaml").write_text(TOLL.replace("players", "playrs", 1), "utf-8")
    scenario = "Scenario: {}\nGiven the variant toll.yaml\nWhen Income resolves\nThen Red has gained $2\n"
    (tmp_path / "toll.feature").write_text("Feature: f\n" + scenario.format("one") + scenario.format("two"), "utf-8")
    said = run_aoe3("test", "toll.feature", cwd=tmp_path).stdout
    assert (said.count("Did you mean `players`"), said.count("The same as toll.feature:2")) == (1, 1)
