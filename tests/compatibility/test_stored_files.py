"""What users stored with a release opens whole, and plays as it did."""

import json
import shutil
from collections import Counter

import pytest

import aoe3
from compatibility.frozen import RELEASED, read_json, restricted_to
from forked import run_forked
from support import ROOT


def files(pattern):
    return [pytest.param(path, id=path.stem) for path in sorted(RELEASED.glob(pattern))]


def play_again(record, rules_folder):
    rules = aoe3.load_rules(
        rules_folder,
        variants=[RELEASED / path for path in record["variants"]],
        plugins=[RELEASED / path for path in record["plugins"]],
        settings=record["settings"],
    )
    game = aoe3.Game(rules, record["players"], record["seed"])
    for move in record["moves"]:
        player, _, words = move.partition(": ")
        assert game.decision.player == player, move
        game.choose(words)
    return game


def resources_by_rule(game):
    totals = Counter()
    for line in game.ledger:
        if line.kind == "resource":
            totals[f"{line.player} {line.what} {line.rule}"] += line.amount
    return {key: total for key, total in totals.items() if total}


def assert_all_pass(count, *arguments):
    result = run_forked("test", *arguments, cwd=RELEASED)
    assert result.stdout.splitlines()[-1:] == [f"{count} passed, 0 failed"], result.stdout + result.stderr


@pytest.mark.parametrize("path", files("games/*.json"))
@pytest.mark.filterwarnings("ignore:.*plugin.*has changed")
def test_a_save_opens_where_it_was_left(path):
    saved = read_json(path)
    plugins = [plugin["name"].replace("-", "_") for plugin in saved["plugins"] if plugin["origin"] != "shipped"]
    game = aoe3.Game.load(path, plugins=[RELEASED / "designer" / f"{name}.py" for name in plugins])
    assert [str(move) for move in game.moves] == saved["moves"]
    assert (game.scores, list(game.winners)) == (saved["scores"], saved["winners"])
    assert restricted_to(saved["position"], game.position) == saved["position"]


def test_a_save_resumes_with_its_seats(command, tmp_path):
    saved = read_json("games/format-1-against-bots.json")
    path = shutil.copy(RELEASED / "games" / "format-1-against-bots.json", tmp_path)
    status, _ = command("play", path, typed="1\nquit\n")
    assert status == 0
    resumed = read_json(path)
    assert resumed["moves"][: len(saved["moves"])] == saved["moves"]
    assert len(resumed["moves"]) > len(saved["moves"])
    assert restricted_to(saved["table"], resumed["table"]) == saved["table"]


@pytest.mark.parametrize("path", files("playthroughs/*.json"))
def test_the_same_rules_seed_and_moves_give_the_same_game(path):
    record = read_json(path)
    game = play_again(record, RELEASED / "rules")
    assert (game.scores, list(game.winners)) == (record["scores"], record["winners"])
    assert restricted_to(record["position"], game.position) == record["position"]
    assert resources_by_rule(game) == record["resources_by_rule"]


@pytest.mark.parametrize("path", files("playthroughs/*.json"))
def test_variants_and_plugins_play_the_same_on_todays_base_game(path):
    record = read_json(path)
    game = play_again(record, None)
    assert (game.scores, list(game.winners)) == (record["scores"], record["winners"])


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-16", "utf-8-marked"])
def test_a_variant_opens_in_each_documented_encoding(encoding):
    rules = aoe3.load_rules(variants=[RELEASED / "designer" / f"{encoding}.yaml"])
    names = [str(building) for building in aoe3.Game(rules, 2, 1).get("buildings")]
    assert f"Große Mühle – {encoding}" in names


def test_a_rules_folder_loads_without_a_warning():
    assert [str(fault) for fault in aoe3.load_rules(RELEASED / "rules").warnings if fault.severity != "note"] == []


def test_the_scenarios_pass_under_their_own_rules_folder():
    assert_all_pass(408, "features", "--rules", "rules")


def test_the_scenarios_pass_on_todays_base_game_with_the_released_variants(tmp_path):
    rules = shutil.copytree(ROOT / "rules", tmp_path / "rules")
    shutil.copytree(RELEASED / "rules" / "variants", rules / "variants", dirs_exist_ok=True)
    designers = [f"designer/{name}.feature" for name in ("ideas", "everyday-words", "house-rules")]
    assert_all_pass(423, "features", *designers, "--rules", rules)


@pytest.mark.parametrize(
    ("plugin", "feature", "count"),
    [
        ("plugins/dice_battles.py", "features/plugins/dice_battles.feature", 5),
        ("plugins/empires.py", "features/plugins/empires.feature", 5),
        ("plugins/trading_house.py", "features/plugins/trading_house.feature", 4),
        ("designer/every_hook.py", "designer/every-hook.feature", 1),
    ],
)
def test_a_plugins_scenarios_pass_on_todays_base_game(plugin, feature, count):
    assert_all_pass(count, feature, "--plugin", plugin)


def test_the_weights_of_a_rules_folder_still_fit_and_win(command, monkeypatch, tmp_path):
    """Bots that had to practise would leave the result in the cache."""
    monkeypatch.setenv("AOE3_CACHE", str(tmp_path))

    def simulate(bots):
        options = ["--rules", RELEASED / "rules", "--players", 2, "--games", 6, "--jobs", 1, "--json"]
        status, output = command("simulate", "--bot", bots, *options)
        assert status == 0
        return json.loads(output)

    simulate("random")
    cached = set(tmp_path.rglob("*"))
    players = simulate("standard,random")["players"]
    assert set(tmp_path.rglob("*")) == cached
    assert players["Red"]["mean_vp"] > 2 * players["Blue"]["mean_vp"]
