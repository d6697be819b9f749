"""A Then says why not, and `aoe3 test --html` writes the ruling as a page."""

import html
import re

import pytest

from aoe3.common.faults import RulesError
from aoe3.common.source import SourceFile
from aoe3.engine.inspect import Probes
from aoe3.scenarios.gherkin.feature_files import read_scenarios
from aoe3.scenarios.rulings.ruling import ruling_of
from aoe3.scenarios.run_options import RunOptions
from aoe3.scenarios.runner import ScenarioRunner
from forked import run_forked

DISPUTE = """
    Given it is round 8
    And Red has 2 colonists in the Caribbean
    And Red has the goods sugar, sugar
    And Red owns West Indies Company
    And the next goods are sugar
    When Income resolves
    And Building Benefits resolves
    And Region Scoring resolves
    And Final Scoring resolves
"""
TOO_FEW = "Region Scoring passes over the Caribbean: a player needs 3 figures there, and the most is Red's 2."
TOO_LATE = "Red gets sugar only in Building Benefits, too late for Income"
RESTS = "This verdict rests on an assumption"
CASES = f'''Feature: f
Background:
    Given a 3-player game
Scenario: The claim{DISPUTE}    Then Red has 9 VP
Scenario: Fur
    Given Red has 2 colonists in Canada
    And Colonist Dock holds Red colonist
    When Colonist Dock resolves
    And Red chooses Canada
    Then Red has the goods fur
@assumption
Scenario: Tagged
    When Income resolves
    Then Red has $10
Scenario: Level
    Given it is round 8
    And Blue has $10
    And Yellow has $10
    When Final Scoring resolves
    Then Red, Blue and Yellow share the win
Scenario: Ahead
    Given it is round 8
    And Red has 1 VP
    When Final Scoring resolves
    Then Red wins
Scenario: <script>alert(1)</script>
    Given these house rules:
      """
      regions:
        atlantis: {{name: <b>Atlantis</b>, good: fish}}
      """
    And Red has 1 colonist in atlantis
    Then Red has $10
Scenario: Broken
    Then Red has flown
'''
GERMAN = """# language: de
Funktionalität: f
Szenario: Streit
    Angenommen ein Spiel mit 3 Spielern
    Und es ist Runde 3
    Und Rot hat 2 Kolonisten in Peru
    Wenn die Regionenwertung ausgewertet wird
    Dann hat Rot 6 SP
"""


def played(steps, options):
    (scenario,) = read_scenarios(SourceFile("t.feature", f"Feature: f\nScenario: s\nGiven a 3-player game{steps}"))
    runner = ScenarioRunner(scenario, options)
    runner.finish()
    return runner


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rulings")
    (folder / "a.feature").write_text(CASES, encoding="utf-8")
    (folder / "b.feature").write_text(GERMAN, encoding="utf-8")
    done = run_forked("test", ".", "--html", "out.html", cwd=folder)
    assert done.stdout.endswith("5 passed, 3 failed\n"), done.stdout + done.stderr
    return (folder / "out.html").read_text(encoding="utf-8")


def ruling(page, name):
    (found,) = [each for each in page.split("<article")[1:] if f"<h2>{name}</h2>" in each or f": {name}</h2>" in each]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", found)).split())


def test_a_failed_then_answers_both_points(steps):
    told = steps(f"{DISPUTE}    Then Red has 9 VP")
    assert TOO_FEW in told
    assert TOO_LATE in told
    assert "Canada" not in told


def test_explain_answers_both_points_for_the_right_score():
    told = "\n".join(played(f"{DISPUTE}    Then Red has 0 VP", RunOptions(explain=True)).explanation)
    assert TOO_FEW in told
    assert TOO_LATE in told


def test_a_source_narrows_the_question_down(steps):
    told = steps(f"{DISPUTE}    Then Red has gained 6 VP from Canada")
    assert "passes over Canada: a player needs 3 figures there, and nobody has any." in told
    assert TOO_FEW not in told


def test_a_move_that_nobody_is_asked_for_says_why(steps):
    told = steps("Given Warfare holds Red soldier\nWhen Warfare resolves\nAnd Red chooses battle\nThen Red has $10")
    assert "Warfare does not ask Red: Red has no figures in any region." in told


def test_explaining_adds_nothing_to_the_coverage():
    reached = []
    for explain in (False, True):
        played(f"{DISPUTE}    Then Red has 0 VP", RunOptions(explain=explain, probes=(probes := Probes())))
        reached.append({(str(point.location), point.branch) for point in probes.reached})
    assert reached[0] == reached[1]


def test_the_page_has_verdict_reasons_position_events_and_sources(page):
    text = ruling(page, "The claim")
    assert "The rules disagree" in text
    assert "Not so: Red has 9 VP In fact: Red has 0 VP" in text
    assert TOO_FEW in text
    assert TOO_LATE in text
    assert "Caribbean Red: 2 colonists R2" in text
    assert re.search("What happened Building Benefits .*sugar.* The position afterwards", text)
    assert "at least 3 figures. short rules rules/scoring.yaml:" in text
    assert RESTS not in text
    assert "This verdict rests on no assumption." in text


def test_the_page_says_when_a_verdict_rests_on_an_assumption(page):
    assert f"{RESTS}, and not on a rules text. Canada. It starts with fur" in ruling(page, "Fur")
    assert RESTS in ruling(page, "Tagged")


def test_only_the_tie_breaks_that_were_needed_decide(page):
    assert "not on a rules text. Goods. Players who are still tied share the win." in ruling(page, "Level")
    assert "Ships are not goods" not in ruling(page, "Level")
    assert "Ships are not goods" not in ruling(page, "Ahead")


def test_a_scenario_that_cannot_be_played_gets_no_ruling(page):
    assert re.search("No ruling .*Red has flown", ruling(page, "Broken"))


def test_a_german_scenario_gets_a_german_ruling(page):
    text = ruling(page, "Streit")
    assert "Stimmt nicht: Dann hat Rot 6 SP Tatsächlich: Rot hat 0 SP" in text
    assert "Regionenwertung übergeht Peru" in text


def test_the_page_needs_no_other_file_and_keeps_text_as_text(page):
    assert not re.search(r"<script|<link|<img|src=|url\(|href=\"[^#]|<b>Atlantis", page)
    assert "&lt;b&gt;Atlantis&lt;/b&gt;" in page


def test_the_page_never_replaces_a_scenario(tmp_path):
    (tmp_path / "a.feature").write_text(GERMAN, encoding="utf-8")
    assert "holds scenarios" in run_forked("test", "a.feature", "--html", "a.feature", cwd=tmp_path).stderr
    assert (tmp_path / "a.feature").read_text(encoding="utf-8") == GERMAN


PRIVATEERS = """
    Given Blue owns Privateers
    And Blue has {ships} ships
    When Building Benefits resolves
    Then Red has ${left}
"""
OWN_POINT = '''
    Given these house rules:
      """
      rules:
        alms:
          when: {{each_round: player gains $1}}
          name: Alms
          text: Everybody gains money.
          details: {{rich: {{source: assumption, text: The rich get them too.{more}}}}}
      """
    When Building Benefits resolves
    Then Red has $11
'''


@pytest.mark.parametrize(
    ("steps", "assumed"),
    [
        (PRIVATEERS.format(ships=8, left=2), []),
        (PRIVATEERS.format(ships=11, left=0), ["A player who cannot pay in full pays all they have."]),
        (
            "\nGiven Warfare holds "
            + "Red colonist, " * 3
            + "Red colonist\nThen Red cannot place a colonist in Warfare",
            ["The box has 4 spaces."],
        ),
        (OWN_POINT.format(more=""), ["The rich get them too."]),
        (OWN_POINT.format(more=", decides_if: player.money > 20"), []),
    ],
)
def test_a_finer_point_counts_only_where_it_decides(steps, assumed):
    found = ruling_of(played(steps, RunOptions(rulings=True)))
    assert [passage.text for _, passage in found.assumptions] == assumed


def test_a_typo_in_when_a_point_decides_is_a_fault():
    with pytest.raises(RulesError, match="mony"):
        played(OWN_POINT.format(more=", decides_if: player.mony > 20"), RunOptions())


@pytest.mark.parametrize(
    ("then", "actual"),
    [
        ("ist Rot an der Reihe", "keine Wahl ist offen"),
        ("ist das Spiel zu Ende", "nein; keine Wahl ist offen"),
        ("gewinnt Rot", "das Spiel ist nicht zu Ende"),
        ("ist die Reihenfolge Blau, Rot, Gelb", "die Reihenfolge ist Rot, Blau und Gelb"),
        ("kann Rot verzichten", "Rot wird nicht gefragt; keine Wahl ist offen"),
        ("hat Rot 4 SP erhalten", "Rot hat 0 SP erhalten"),
        ("steht in Peru niemand", "in Peru: Kolonist (Rot) und Kolonist (Rot)"),
        ("kennt Rot das Plättchen von Kanada", "„Plättchen“ von Kanada ist Rot nicht bekannt"),
    ],
)
def test_a_german_then_gives_its_actual_value_in_german(then, actual):
    (scenario,) = read_scenarios(SourceFile("t.feature", GERMAN.replace("hat Rot 6 SP", then)))
    runner = ScenarioRunner(scenario, RunOptions())
    with pytest.raises(RulesError):
        runner.finish()
    assert runner.claims[-1].actual == actual
