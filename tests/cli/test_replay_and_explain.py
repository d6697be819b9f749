import json
import re
from pathlib import Path

import pytest

import aoe3
from forked import run_forked
from support import ROOT, random_game

PLUGIN = """import aoe3
@aoe3.hookimpl
def aoe3_rules():
    return "resources: {favour: {name: favour}}"
@aoe3.hookimpl
def aoe3_after(table, rule):
    if rule == "set_up":
        table.do("red gains 7 favour")
"""


@pytest.fixture
def game(command):
    played = random_game(aoe3.load_rules(variants=["short-game"]), players=3)
    played.save("game.json")
    return played


@pytest.fixture
def with_plugin(command):
    Path("gift.py").write_text(PLUGIN)
    played = random_game(aoe3.load_rules(plugins=["gift.py"]), moves=9)
    played.save("game.json")
    return played


def spoil(number, move):
    data = json.loads(Path("game.json").read_text("utf-8"))
    data["moves"][number - 1] = move
    Path("game.json").write_text(json.dumps(data, indent=1))


def test_replay_prints_every_move_and_the_result(command, game):
    shown = command("replay", "game.json")
    assert (shown.status, shown.err) == (0, "")
    assert re.findall(r"(?m)^[ \d]{3}\d  ([A-Z][a-z]+)\b", shown.out) == [move.player for move in game.moves]
    assert shown.out.endswith(f"{game.winners[0]} wins.\n")


def test_one_moment(command, game):
    out = command("replay", "game.json", "--at", 2).out
    assert f"2  {game.moves[1].player} places a colonist" in out
    assert (out.count("4 colonists"), out.count("5 colonists")) == (2, 1)
    assert command("replay", "game.json", "--at", len(game.moves) + 1).status == 2


def test_stepping(command, game):
    out = command("replay", "game.json", "--step", typed=["", "", "back", "round", "7", "huh", "end", "", "q", ""]).out
    first_round, last = sum(move.round == 1 for move in game.moves), len(game.moves)
    assert list(map(int, re.findall(r"move (\d+) of", out))) == [0, 1, 2, 1, first_round, 7, 7, last, last]


def test_other_rules_report_the_first_move_that_no_longer_fits(command, game):
    number = next(n for n, move in enumerate(game.moves, 1) if "Warfare" in move.words)
    shown = command("replay", "game.json", "--set", "boxes.warfare.numbers.space_count=0")
    assert shown.status == 1
    assert f"Move {number} ({game.moves[number - 1]}) no longer fits: Warfare is full." in shown.err
    fitting = command("replay", "game.json", "--variant", "short-game", "--set", "buildings.navy.numbers.per_ship=3")
    assert fitting.status == 0
    assert f"All {len(game.moves)} moves fit." in fitting.out


def test_a_game_that_diverges_still_opens(command, game):
    spoil(5, "Red: \x1b[2Jnonsense")
    shown = command("replay", "game.json")
    assert shown.status == 1
    assert re.search(r"game.json:\d+:\d+: Move 5 ", shown.err)
    stored = shown.out.partition("As stored, not replayed")[2]
    assert f"{len(game.moves):4}  {game.moves[-1]}" in stored
    assert re.search(rf"Red +\${game.get('red.money')} +{game.scores['Red']}", stored)
    assert "\x1b" not in shown.out + shown.err
    explained = command("explain", "game.json", "--json")
    assert (explained.status, json.loads(explained.out)["move"], json.loads(explained.out)["complete"]) == (1, 4, False)
    assert "\x1b" not in explained.err


def test_a_game_whose_plugin_is_missing_still_opens_and_hides_its_tiles(command, with_plugin):
    shown = command("replay", "game.json")
    assert shown.status == 1
    assert "the plugin `gift`, which is missing" in shown.err
    assert f"9  {with_plugin.moves[8]}" in shown.out
    assert re.search(r"Red +\$\d+ +0 +0 +7 ", shown.out)
    assert shown.out.count("counter face down") == 8
    assert command("explain", "game.json").status == command("play", "game.json").status == 1


def test_a_changed_plugin_is_named(command, with_plugin):
    assert command("replay", "game.json", "--plugin", "gift.py").err == ""
    Path("gift.py").write_text(PLUGIN.replace("7", "8"))
    assert "The plugin `gift` has changed" in command("replay", "game.json", "--plugin", "gift.py").err


def test_a_moment_as_a_scenario_passes(command, game):
    Path("moment.feature").write_text(command("replay", "game.json", "--at", 20, "--as-scenario").out, "utf-8")
    assert "1 passed, 0 failed" in run_forked("test", "moment.feature").stdout


def test_explain_accounts_for_every_point_and_dollar(command, game):
    players = json.loads(command("explain", "game.json", "--json").out)["players"]
    assert list(players) == game.players
    for name, resources in players.items():
        for resource, account in resources.items():
            held = game.get(f"{name.lower()}.{resource}")
            assert account["total"] == sum(line["amount"] for line in account["lines"]) == held
            assert sum(account["by_rule"].values()) == held
    first = players["Red"]["money"]["lines"][0]
    assert (first["round"], first["amount"], first["rule"]) == (1, 10, "procedures.hand_out_supplies")
    file, line = first["source"].split(":")
    assert "gains $starting_money" in (ROOT / file).read_text("utf-8").splitlines()[int(line) - 1]


def test_explain_one_player_and_resource_by_any_of_their_names(command, game):
    out = command("explain", "game.json", "--player", "rot", "--resource", "Geld", "--at", 0).out
    assert re.search(r"1 +\+10 +10 +Set-up: Starting supplies +rules/setup.yaml:\d+", out)
    assert re.findall(r"(?m)^\w+: ", out) == ["Red: "]
    assert "Did you mean `Blue`?" in command("explain", "game.json", "--player", "Bleu").err


def test_explain_books_a_plugins_change_under_its_name(command, with_plugin):
    out = command("explain", "game.json", "--plugin", "gift.py", "--resource", "favour").out
    assert re.search(r"\+7 +7 +Set-up: Plugin gift +gift.py:8", out)


def test_explain_names_the_rule_that_changed_an_amount(command):
    Path("sale.yaml").write_text("rules: {sale: {name: Sale, changes: {price: value - 3}}}")
    game = aoe3.Game(aoe3.load_rules(variants=["sale.yaml"]), players=2, seed=3)
    game.choose("a colonist in Capital Building")
    while game.stage == "placement":
        game.choose("a colonist in Merchant Shipping")
    game.choose(game.decision.options[0])
    game.save("game.json")
    out = command("explain", "game.json", "--resource", "money").out
    assert re.search(r"-7 +3 +Capital Building.*\n +Sale: “What a buyer pays” falls from 10 to 7 +sale.yaml:1", out)
    assert out.count("Sale") == 1
