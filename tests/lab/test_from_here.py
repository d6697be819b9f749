"""Games that start from a saved game or a scenario."""

import csv
from pathlib import Path

import pytest

import aoe3
from aoe3.lab.start import open_start
from support import random_game, rules_with

QUICK = {"bot": "random", "jobs": 1}
LATE = """Feature: Late
  Scenario: Far ahead
    Given a 2-player game
    And it is round 8
    And Blue has 500 VP
    When Red places a colonist in Warfare
"""


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("late.feature").write_text(LATE, encoding="utf-8")


def test_nobody_catches_up_with_500_vp():
    result = aoe3.simulate(start="late.feature", games=4, **QUICK)
    assert [each["win_rate"] for each in result.data["players"].values()] == [0, 1]
    assert result.verdict[0].startswith("From here Blue wins 100% of the games")
    assert result.data["sources"]["earlier"]["mean"] == 250
    assert list(result.data["boxes"]["warfare"]["rounds"]) == ["8"]


def test_what_is_hidden_is_dealt_afresh_and_the_rest_stays():
    game = random_game(players=["Green", "Red"], moves=25)
    start = open_start(game, game.rules)
    start.prepare([start.rules])
    first, again, second = (start.opening(start.rules).dealt(start.rules, seed) for seed in (1, 1, 2))
    assert first.position == again.position
    assert first.position["piles"]["card_deck"] != second.position["piles"]["card_deck"]
    assert first.view(None).position == second.view(None).position == game.view(None).position


def test_a_variant_changes_only_what_is_still_to_come():
    random_game(aoe3.load_rules(variants="short-game"), players=["Green", "Red"], moves=25).save("game.json")
    Path("v.yaml").write_text(
        "settings: {starting_money: 99}\nrules: {tip: {name: Tip, when: {before final_scoring: green gains 1 VP}}}"
    )
    result = aoe3.compare("v.yaml", start="game.json", games=3, **QUICK)
    changed = {row.metric: row.difference for row in result.rows if row.difference}
    assert result.data["base"] == "base game + short-game"
    assert changed["players.green.mean_vp"] == 2 * changed["sources.rules.tip"] > 0
    assert not [key for key in changed if key.startswith(("boxes", "metrics", "players.red.mean"))]


def test_a_building_that_a_variant_adds_can_still_come_up():
    more = rules_with("buildings: {hut: {name: Hut, age: 3, copies: 99}}")
    result = aoe3.simulate(more, start=random_game(players=2, moves=25), games=2, **QUICK)
    assert result.data["buildings"]["hut"]["offered"] == 2


def test_a_finished_game_needs_a_move_to_start_at():
    game = random_game(players=2)
    with pytest.raises(aoe3.OptionError, match=f"one of its {len(game.moves)} moves"):
        aoe3.simulate(start=game, **QUICK)
    result = aoe3.simulate(start=game, at=len(game.moves) - 1, games=2, **QUICK)
    assert result.data["metrics"]["winning_vp"]["mean"] == pytest.approx(max(game.scores.values()), abs=10)


def test_a_position_that_a_side_forbids_is_refused_before_any_game():
    Path("shut.yaml").write_text("boxes: {warfare: {conditions: {shut: {require: round > 99}}}}")
    with pytest.raises(aoe3.RulesError, match="`Red: a colonist in Warfare` is refused"):
        aoe3.compare("shut.yaml", start="late.feature", progress=pytest.fail, **QUICK)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"start": "late.feature", "players": 3}, "has 2 players, not 3"), ({"at": 3}, "name the file to start from")],
)
def test_options_that_do_not_fit_the_start(options, message):
    with pytest.raises(aoe3.OptionError, match=message):
        aoe3.simulate(**options, **QUICK)


def test_the_file_of_games_has_a_row_for_each_game_and_player_that_adds_up():
    Path("=v.yaml").write_text("settings: {starting_money: 30}")
    result = aoe3.compare("=v.yaml", games=2, players=3, games_csv="games.csv", **QUICK)
    rows = list(csv.DictReader(Path("games.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["side"], row["player"]) for row in rows] == 2 * [
        (side, player) for side in ("base game", "'=v") for player in ("Red", "Blue", "Yellow")
    ]
    for row in rows:
        assert int(row["vp"]) == sum(int(cell) for key, cell in row.items() if key.startswith("sources."))
    first = [int(row["vp"]) for row in rows if (row["side"], row["position"]) == ("base game", "1")]
    assert sum(first) / 2 == result.data["metrics"]["positions.1.mean_vp"]["base"]
    assert sum(float(row["win"]) for row in rows) == pytest.approx(4)
