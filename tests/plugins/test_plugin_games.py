"""A game with a plugin's choices, notes and dice still clones, saves, replays and travels to other processes."""

import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

import aoe3
from support import PLUGINS, play_out, random_game, run_aoe3
from worker_task import final_position

GAMBLE = """
    @hook
    def aoe3_after(table, rule):
        if rule == "set_up":
            return aoe3.Ask(table.get("red"), "How many dice?", [1, 2], then="dice")

    @hook
    def aoe3_answer(table, then, player, answer, data):
        table.state.setdefault("answers", []).append(answer)
        if then == "dice":
            return aoe3.Ask(player, "For what?", ["money", "VP"], then="prize", data={"dice": answer})
        rolled = sum(table.roll() for _ in range(data["dice"]))
        table.do(f"player gains n {answer}", player=player, n=rolled)
        table.do("player gains n ships", player=player, n=len(table.state["answers"]))
"""


@pytest.fixture
def at_second_choice(plugin):
    game = aoe3.Game(aoe3.load_rules(plugins=[plugin(GAMBLE)]), players=2, seed=1)
    game.choose("2")
    assert (game.decision.id, game.decision.prompt) == ("mine.prize", "For what?")
    return game


def test_a_clone_at_the_second_choice_in_a_row_is_independent(at_second_choice):
    game = at_second_choice
    before, other, twin = game.position, game.clone(), game.clone()
    other.choose("money")
    assert game.position == before
    game.choose("VP")
    assert other.scores["Red"] == 0
    assert 2 <= game.scores["Red"] <= 12
    assert game.get("red.ships") == other.get("red.ships") == 2
    twin.choose("VP")
    assert play_out(twin).position == play_out(game).position


def test_a_game_saved_at_the_second_choice_plays_on_alike(at_second_choice, tmp_path):
    at_second_choice.save(tmp_path / "game.json")
    loaded = aoe3.Game.load(tmp_path / "game.json", plugins=[tmp_path / "mine.py"])
    assert loaded.decision.id == "mine.prize"
    assert play_out(loaded).ledger == play_out(at_second_choice).ledger


@pytest.mark.parametrize("plugins", [*([name] for name in PLUGINS), PLUGINS], ids="+".join)
def test_a_game_with_shipped_plugins_replays(plugins, tmp_path):
    rules = aoe3.load_rules(plugins=plugins)
    assert not rules.warnings
    game = random_game(rules, seed=3)
    game.save(tmp_path / "game.json")
    assert aoe3.Game.load(tmp_path / "game.json").position == game.position


@pytest.mark.long
def test_a_simulation_takes_plugins_to_its_workers(plugin):
    path = plugin(GAMBLE)
    done = run_aoe3("simulate", "--bot", "random", "--games", 4, "--json", "--jobs", 2, "--plugin", path)
    assert json.loads(done.stdout)["games"] == 4, done.stderr


@pytest.mark.long
def test_a_spawned_process_needs_no_access_to_the_plugins_file(plugin):
    path = plugin(GAMBLE)
    rules = aoe3.load_rules(plugins=[*PLUGINS, path])
    Path(path).unlink()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(final_position, rules).result() == final_position(rules)
