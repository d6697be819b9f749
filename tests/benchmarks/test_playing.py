"""A move costs the same late in a long game as in a short one: in the terminal, in replay and at the table."""

import io
import sys
import time

import pytest
from starlette.testclient import TestClient

from aoe3.cli.main import main
from aoe3.records.saved_game import SavedGame
from aoe3.ruleset.selection import Selection
from aoe3.web.app import create_app
from aoe3.workbench.game_folder import GameFolder
from aoe3.workbench.live_rules import RuleFiles

SHORT, LONG = 8, 80


def lasting(rounds):
    return f"ages.age_3.numbers.rounds={rounds - 6}"


def in_proportion(name, cost_of_a_move):
    cost_of_a_move(SHORT)  # imports and caches are no part of the game
    short, long = cost_of_a_move(SHORT), cost_of_a_move(LONG)
    print(f"\n{name}: {1000 * short:.2f} ms a move in {SHORT} rounds, {long / short:.2f} times that in {LONG}")
    assert long / short < 1.5


@pytest.fixture
def timed(monkeypatch):
    def run(*words, typed=""):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "argv", ["aoe3", *map(str, words)])
            patch.setattr(sys, "stdin", io.StringIO(typed))
            patch.setattr(sys, "stdout", io.StringIO())
            started = time.process_time()
            with pytest.raises(SystemExit, match="0"):
                main()
            return time.process_time() - started

    return run


@pytest.mark.parametrize("words", ["play", "replay --no-step", "replay --step", "explain"])
def test_the_terminal(timed, tmp_path, words):
    def cost_of_a_move(rounds):
        path = tmp_path / "game.json"
        path.unlink(missing_ok=True)
        seconds = timed("play", "--seats", "random", "--seed", 1, "--set", lasting(rounds), "--save", path)
        moves = len(SavedGame.read(path).moves)
        return (seconds if words == "play" else timed(*words.split(), path, typed="\n" * moves)) / moves

    in_proportion(words, cost_of_a_move)


def test_the_table(tmp_path):
    def cost_of_a_move(rounds):
        """Of the last round's, each saved and drawn."""
        folder = GameFolder(tmp_path, RuleFiles(Selection().plus(settings=[lasting(rounds)])))
        session = folder.start([], ["red", "blue", "yellow", "green"], ["random"] * 4, seed=1)
        while session.game.round < rounds:
            session.let_bots_move(session.timeline.revision, rush=True)
        with TestClient(create_app(folder), base_url="http://127.0.0.1") as client:
            client.get(f"/api/games/{session.id}")
            before, started = len(session.timeline.games), time.process_time()
            while not session.game.over:
                request = {"revision": session.timeline.revision, "rush": False}
                client.post(f"/api/games/{session.id}/bots", json=request).raise_for_status()
            return (time.process_time() - started) / (len(session.timeline.games) - before)

    in_proportion("the table", cost_of_a_move)
