import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import aoe3
from aoe3.bots.playing import play, seat_bot
from aoe3.common.files import write_atomically
from aoe3.common.source import SourceFile
from aoe3.records.saved_game import SavedGame
from aoe3.ruleset.selection import Selection
from aoe3.scenarios.to_game import game_from_scenario
from aoe3.workbench.opened_game import open_game
from aoe3.workbench.save_file import SaveFile
from aoe3.workbench.session import GameSession
from support import random_game

STAGED = """Feature: F
  Scenario: S
    Given a 2-player game
    When Red places a colonist in Warfare
"""


def resumed(game, path, table=None):
    SavedGame.of(game, table).write(path)
    return GameSession.resume(open_game(SavedGame.read(path)), path)


def test_bots_play_the_same_game_as_in_the_lab(tmp_path):
    game = aoe3.Game(aoe3.load_rules(variants=["short-game"]), 2, seed=5)
    seats = dict.fromkeys(game.players, "random")
    session = GameSession([game.clone()], SaveFile(tmp_path / "game.json"), {"seats": seats})
    while not session.game.over:
        session.let_bots_move(session.timeline.revision, rush=True)
    play(game, {player: seat_bot(game, player, "random") for player in game.players})
    assert aoe3.Game.load(tmp_path / "game.json").moves == game.moves


def test_undo_stops_at_what_a_scenario_has_staged(tmp_path):
    session = resumed(game_from_scenario(SourceFile("a.feature", STAGED), None, Selection()), tmp_path / "game.json")
    assert session.undo_point(session.timeline.games) is None
    session.move(session.timeline.revision, 0)
    assert session.undo_point(session.timeline.games) == 1


def test_an_unknown_bots_seat_goes_to_a_person_and_the_rest_of_the_table_is_kept(tmp_path):
    table = {"seats": {"Red": "gone", "Blue": "random"}, "note": "ours"}
    resumed(random_game(players=2, moves=3), tmp_path / "game.json", table).save()
    assert SavedGame.read(tmp_path / "game.json").table == {
        "seats": {"Red": "person", "Blue": "random"},
        "note": "ours",
    }


def test_a_game_that_no_longer_fits_goes_on_in_another_file(tmp_path):
    path, saved = tmp_path / "game.json", SavedGame.of(random_game(players=2, moves=3))
    saved.moves[2] = "Red: nonsense"
    saved.write(path)
    GameSession.resume(open_game(SavedGame.read(path)), path).save()
    assert [len(SavedGame.read(each).moves) for each in (path, tmp_path / "game-2.json")] == [3, 2]


def test_a_game_returns_to_its_file_once_that_can_be_written(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    obstacle, file = tmp_path / "games", SaveFile(tmp_path / "games" / "game.json")
    obstacle.write_text("a file, where the folder should be")
    file.keep("first")
    assert file.written.read_text() == "first"
    assert f"goes on in {file.written}" in file.warning
    obstacle.unlink()
    file.keep("second")
    assert (file.written, file.path.read_text(), file.warning) == (file.path, "second", "")


def test_a_save_that_comes_while_the_game_is_being_opened_is_kept(tmp_path):
    path = tmp_path / "game.json"
    random_game(players=2, moves=3).save(path)
    opened = open_game(SavedGame.read(path))
    random_game(players=2, moves=5).save(path)
    GameSession.resume(opened, path).save()
    assert [len(SavedGame.read(each).moves) for each in (path, tmp_path / "game-2.json")] == [5, 3]


def test_two_saves_at_the_same_moment_are_both_kept(tmp_path, monkeypatch):
    def slowly(path, text):
        time.sleep(0.1)
        write_atomically(path, text)

    monkeypatch.setattr("aoe3.workbench.save_file.write_atomically", slowly)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda text: SaveFile(tmp_path / "game.json").keep(text), ["one", "two"]))
    assert sorted(path.read_text() for path in tmp_path.iterdir()) == ["one", "two"]


def test_a_game_is_saved_where_no_lock_can_be_made(tmp_path, monkeypatch):
    (tmp_path / "cache" / "saving.lock").mkdir(parents=True)
    monkeypatch.setenv("AOE3_CACHE", str(tmp_path / "cache"))
    file = SaveFile(tmp_path / "game.json")
    file.keep("moves")
    assert (file.written, file.warning) == (tmp_path / "game.json", "")


def test_the_file_is_the_same_as_if_it_were_written_from_scratch(tmp_path):
    session = resumed(game_from_scenario(SourceFile("a.feature", STAGED), None, Selection()), tmp_path / "game.json")
    for change in [partial(session.move, index=0)] * 14 + [session.undo, session.undo, session.redo]:
        change(session.timeline.revision)
        assert replace(SavedGame.read(session.file.path), table={}) == SavedGame.of(session.game)
