"""The terminal and the table show twin games alike, and keep a secret from the others at one screen."""

import io
import sys

import pytest
from starlette.testclient import TestClient

import aoe3
from aoe3.cli.terminal.play_loop import PlayLoop
from aoe3.ruleset.selection import Selection
from aoe3.web.app import create_app
from aoe3.workbench.game_folder import GameFolder
from aoe3.workbench.live_rules import RuleFiles
from aoe3.workbench.save_file import SaveFile
from aoe3.workbench.session import GameSession
from forked import run_forked
from support import play_out
from twins import LAYERS, twins

ALONE = {"Red": "person", "Blue": "random", "Yellow": "random"}
TOGETHER = dict.fromkeys(ALONE, "person")
SECOND_SCREEN, FIRST_SCREEN = "\x1b[?1049h", "\x1b[?1049l"


@pytest.fixture
def terminal(tmp_path, monkeypatch, capsys):
    def play(games, seats, *typed):
        (tmp_path / "game.json").unlink(missing_ok=True)
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        PlayLoop(GameSession(games, SaveFile(tmp_path / "game.json"), {"seats": seats})).run()
        return "".join(capsys.readouterr())

    return play


class Table:
    def __init__(self, folder, games, seats):
        games_folder = GameFolder(folder, RuleFiles(Selection()))
        self.client = TestClient(create_app(games_folder), base_url="http://127.0.0.1")
        request = {"colours": ["red", "blue", "yellow"], "seats": list(seats.values()), "variants": [], "seed": ""}
        self.id = self.client.post("/api/games", json=request).json()["id"]
        self.session = games_folder.find(self.id)
        self.session.rewrite(self.session.timeline.revision, games)

    def text(self, what="", **query):
        """Without the two names that are drawn at random."""
        text = self.client.get(f"/api/games/{self.id}/{what}".rstrip("/"), params=query).raise_for_status().text
        return text.replace(self.session.timeline.revision, "").replace(self.id, "")

    def screen(self, **query):
        return self.client.get(f"/api/games/{self.id}", params=query).json()


def until_red_is_asked(games):
    asked = [number for number, game in enumerate(games) if game.decision.player == "Red"]
    return games[: asked[-1] + 1]


@pytest.mark.long
@pytest.mark.parametrize("seed", [0, 3])
@pytest.mark.parametrize("name", LAYERS)
def test_the_terminal_shows_the_same(name, seed, terminal):
    typed = ["board", "peek", "options", "why", "why Peru", "Ethiopia?", "undo", "redo", "board"]
    one, other = (terminal(until_red_is_asked(games), ALONE, *typed) for games in twins(name, seed))
    assert "Red> board" in one
    assert one == other


@pytest.mark.long
@pytest.mark.parametrize(("seed", "seats"), [(0, TOGETHER), (1, ALONE)])
@pytest.mark.parametrize("name", LAYERS)
def test_the_server_sends_the_same(name, seed, seats, tmp_path):
    def sent(folder, games):
        table = Table(tmp_path / folder, games, seats)
        looks = [{}, {"peek": "players.red", "language": "de"}, {"move": len(games) // 2}]
        screens = [table.text(log=999, **look) for look in looks]
        return screens, table.text("rule", key="piles.counter"), table.text("scenario")

    one, other = twins(name, seed)
    assert sent("one", one) == sent("other", other)


def secret_cards():
    rules = aoe3.load_rules(**LAYERS["secret cards"])
    game = aoe3.Game(rules, 3, 1)
    return game, game.decision.player, [str(card) for card in game.decision.options]


def test_at_a_shared_terminal_a_secret_question_waits_and_leaves_no_trace(terminal, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    game, chooser, cards = secret_cards()
    printed = terminal([game], TOGETHER, "1", "", cards[0], "", "7", "undo")
    first, *rest = printed.split(SECOND_SCREEN)
    private = [part.partition(FIRST_SCREEN)[0] for part in rest]
    shared = first + "".join(part.partition(FIRST_SCREEN)[2] for part in rest)
    assert f"{chooser} is to choose in secret" in first
    assert all(card in private[0] and card not in shared for card in cards)
    assert "> 7" in private[1]
    assert "> 7" not in shared
    assert f"Taken back: {chooser}: (in secret)" in shared


def test_alone_at_the_terminal_a_person_is_asked_at_once_and_sees_their_answer(terminal):
    game, chooser, cards = secret_cards()
    printed = terminal([game], dict.fromkeys(ALONE, "random") | {chooser: "person"}, cards[0])
    assert "in secret" not in printed
    assert f"1  Secret Cards: {chooser} chooses {cards[0]}" in printed


def test_at_a_shared_table_only_the_chooser_can_peek_at_a_secret_question(tmp_path):
    game, chooser, cards = secret_cards()
    table, rival = Table(tmp_path, [game], TOGETHER), game.turn_order[1]
    for screen in (table.screen(), table.screen(peek=f"players.{rival.lower()}")):
        assert (screen["question"], screen["asks_in_secret"]) == (None, True)
        assert not [line for line in screen["log"] if any(card in line["words"] for card in cards)]
    own = table.screen(peek=f"players.{chooser.lower()}")
    assert [option["words"] for option in own["question"]["options"]] == cards
    after = table.client.post(f"/api/games/{table.id}/move", json={"revision": own["revision"], "move": 0}).json()
    assert (after["question"], after["log"][-1]["words"]) == (None, f"Secret Cards: {chooser} chooses in secret")


def test_a_replay_tells_the_secret_answers_only_once_the_game_is_over(tmp_path):
    game, chooser, cards = secret_cards()
    game.choose(cards[0])
    game.save(tmp_path / "open.json")
    play_out(game).save(tmp_path / "over.json")
    still_open, over = (run_forked("replay", tmp_path / name, "--at", 1).stdout for name in ("open.json", "over.json"))
    assert f"{chooser} chooses in secret" in still_open
    assert f"{chooser} is to choose in secret." in still_open
    assert f"{chooser} chooses {cards[0]}" in over
