"""A game that is resumed goes on as it would have without the break."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from aoe3.bots.skills import Skills, skills_in
from aoe3.bots.weights import Weights
from aoe3.lab.sides import Side, play_game
from aoe3.records.saved_game import SavedGame
from support import RELEASED_RULES, rules_with

NEW_GAME = "play", "--seed", 3, "--rules", "mine"


@pytest.fixture(autouse=True)
def _rules_whose_bots_love_war(tmp_path):
    path = shutil.copytree(RELEASED_RULES, tmp_path / "mine") / "weights" / "standard.json"
    weights = Weights.parse(path.read_text(encoding="utf-8"))
    war = {key: {"always": 1000.0} for key in weights.options if key.endswith(" boxes.warfare")}
    path.write_text(replace(weights, options=weights.options | war).text(), encoding="utf-8")


@pytest.mark.parametrize("bot", ["standard", "expert", "search", "trader"])
def test_the_bots_keep_their_own_weights_even_if_the_folder_is_gone(command, bot):
    command(*NEW_GAME, "--seats", "person,standard")
    shutil.rmtree("mine")
    command("play", "game.json", "--seats", f"person,{bot}", typed=["dock"])
    assert SavedGame.read("game.json").moves[1] == "Blue: a colonist in Warfare"


def test_the_bots_chance_goes_on_where_it_stood(command):
    new_game = "play", "--seed", 3, "--rules", RELEASED_RULES, "--seats", "person,standard,random,expert"
    command(*new_game, "--save", "whole.json", typed=["1"] * 12)
    command(*new_game, "--save", "halves.json", typed=["1"] * 4)
    command("play", "halves.json", typed=["1", "2", "undo", "undo", *["1"] * 8])
    assert SavedGame.read("halves.json").moves == SavedGame.read("whole.json").moves


def test_damaged_weights_are_named_and_the_file_is_left_alone(command):
    command(*NEW_GAME, "--seats", "person,standard")
    saved = json.loads(Path("game.json").read_bytes())
    saved["table"]["weights"] = saved["table"]["weights"][:400]
    Path("game.json").write_text(text := json.dumps(saved, indent=1))
    done = command("play", "game.json")
    assert (done.status, Path("game.json").read_text()) == (1, text)
    assert "the bots' weights in this saved game are damaged" in done.err


def test_a_game_that_fails_in_the_lab_keeps_its_bots_weights(tmp_path):
    mine = tmp_path / "mine"
    rules = rules_with("rules: {trap: {name: Trap, when: {placed: figure.owner pays $99}}}", folder=mine)
    weights = skills_in(mine)
    failed = play_game(Side("base", rules, (weights,)), ("standard", "standard"), seed=1)
    assert Skills.unpack(failed.game.table["weights"]) == weights
