"""Exporting, coverage and skipping, under rules with their own tiles, markers, secrets and free actions."""

from pathlib import Path

import pytest

from aoe3.common.source import SourceFile
from aoe3.engine.game import position_of
from aoe3.engine.inspect import Probes, table_snapshot
from aoe3.ruleset.selection import Selection
from aoe3.scenarios.export import export_scenario
from aoe3.scenarios.gherkin.feature_files import read_scenarios
from aoe3.scenarios.run_options import Excluded, RunOptions
from aoe3.scenarios.runner import ScenarioRunner
from aoe3.scenarios.to_game import game_from_scenario

EXPANSION = Selection().plus([str(Path(__file__).parent / "steps" / "expansion.yaml")])

POSITION = """
And Red has Spain
And Blue has Holland
And the current omen is Storm
And Red owns 2 Mills
And Red's second Mill is spent
And Red's rival is Yellow
And the capital is Peru
And the favourite is China
And Blue's bid is 2
And Red has seen Blue's bid
And Red's kept aim is Admiral
When Red borrows
And Red grinds Mill
"""


def feature(steps):
    return SourceFile("t.feature", f"Feature: f\nScenario: s\nGiven a 3-player game\n{steps.strip()}\n")


def run(steps, options):
    ScenarioRunner(read_scenarios(feature(steps))[0], options).finish()


def test_an_exported_position_comes_back_whole():
    game = game_from_scenario(feature(POSITION), None, EXPANSION)
    text = export_scenario(game)
    assert "Red envies Yellow" in text
    assert "Red borrows\n" in text
    again = game_from_scenario(SourceFile("t.feature", text), None, Selection())
    first, second = (table_snapshot(position_of(each)) for each in (game, again))
    assert second["markers"] == first["markers"]
    assert {key: sorted(tiles) for key, tiles in second["piles"].items()} == {
        key: sorted(tiles) for key, tiles in first["piles"].items()
    }
    known = [
        [
            position_of(each).knows(seat, held)
            for seat in position_of(each).seats
            for held in position_of(each).holdings()
        ]
        for each in (game, again)
    ]
    assert known[0] == known[1]


def test_copies_that_are_alike_are_exported_without_numbers():
    game = game_from_scenario(feature("And Red owns 2 Mills\nWhen Red borrows"), None, EXPANSION)
    assert "Red owns 2 Mill\n" in export_scenario(game)


def test_a_tiles_condition_is_reached_only_while_the_tile_acts():
    options = RunOptions(EXPANSION, probes=Probes())

    def branches():
        return {
            point.branch
            for point in options.probes.reached
            if "peace:" in point.location.file.line(point.location.line)
        }

    run("And Red has Spain\nThen Red can place a colonist in Warfare", options)
    assert branches() == set()
    run("And Red has England\nThen Red can place a colonist in Warfare", options)
    assert branches() == {"", "holds"}


def test_a_scenario_for_other_numbers_of_players_is_skipped(tmp_path):
    (tmp_path / "duel.yaml").write_text("for_players: [2]")
    options = RunOptions(Selection().plus([str(tmp_path / "duel.yaml")]))
    with pytest.raises(Excluded, match="not 3"):
        run("Then Red has $10", options)


@pytest.mark.parametrize(
    ("claim", "said"),
    [
        ("Red has 2 loans", ""),
        ("Blue has no loans", ""),
        ("Red has not fled", ""),
        ("Red is fled", "Red's fled is no"),
        ("Blue has 2 loans", "Blue's loans is 0"),
    ],
)
def test_a_players_marker_is_counted_like_a_resource(steps, claim, said):
    loans = SourceFile(
        "loans.yaml", "markers: {loans: {name: loans, of: player}, fled: {name: fled, of: player, starts: no}}"
    )
    told = steps(f"And Red has 2 loans\nWhen Income resolves\nThen {claim}", variants=[loans])
    assert said in told
    assert bool(told) == bool(said)


@pytest.mark.parametrize(
    ("rule", "vp"),
    [
        ("actions: {rest: {name: Rest, verb: pass, offered_at: placement, do: player gains 1 VP}}\n"
         'rules: {r: {name: R, when: {before placement: "red chooses n from [1]"}}}', 1),
        ("words: {pass: {name: Pass}}\nrules: {r: {name: R, when: {before placement: "
         '"red may choose way from [pass]\\nred gains 1 VP"}}}', 0),
    ],
)  # fmt: skip
def test_passing_is_declining_or_else_a_free_action_of_that_verb(steps, rule, vp):
    assert steps(f"When Red passes\nThen Red has {vp} VP", variants=[SourceFile("pass.yaml", rule)]) == ""
