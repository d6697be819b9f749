import threading

import pytest

import aoe3
from aoe3.workbench import adaptation, seated_bots
from support import ROOT

PEOPLE = ("person", "person")


def texts(answer):
    return "\n".join(finding["text"] for finding in answer.json()["findings"])


def test_a_game_starts_with_the_chosen_colours_seats_variants_and_seed(server):
    request = {"colours": ["green", "red"], "seats": ["random", "person"], "variants": ["short-game"], "seed": "7"}
    visit = server.visit(server.client.post("/api/games", json=request).json()["id"])
    same = aoe3.Game(aoe3.load_rules(variants=["short-game"]), ["Green", "Red"], seed=7)
    assert server.game(visit).position == same.position
    assert visit.screen["seats"] == {"players.green": "random", "players.red": "person"}
    assert visit.screen["scene"]["track"] == [f"ages.age_{age}" for age in (1, 1, 2, 2, 3, 3)]


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"colours": ["red"], "seats": ["person"]}, "2 to 5 players"),
        ({"colours": ["red", "red"]}, "a colour of their own"),
        ({"colours": ["red"]}, "Each colour needs"),
        ({"seats": ["person", "randon"]}, "Did you mean `random`?"),
        ({"variants": ["tournament", "safe-harbour"]}, "cannot be played together"),
        ({"seed": "1,5"}, "whole number"),
        ({"seed": 1}, "`seed`"),
        ({"variants": [{}]}, "`variants`"),
    ],
)
def test_a_game_that_cannot_start_says_why(server, change, told):
    request = {"colours": ["red", "blue"], "seats": PEOPLE, "variants": [], "seed": ""} | change
    answer = server.client.post("/api/games", json=request)
    assert answer.is_client_error
    assert told in texts(answer)
    assert server.client.get("/api/games").json()["games"] == []


def test_a_stale_or_doubled_click_changes_nothing(server):
    visit = server.start(PEOPLE)
    old = visit.screen["revision"]
    visit.play(1)
    for what in ("move", "undo", "redo", "branch", "replay"):
        assert visit.post(what, revision=old, move=0).status_code == 409
    assert visit.get().json() == visit.screen
    visit.post("undo")
    assert visit.post("move", revision=old, move=0).status_code == 409


@pytest.mark.parametrize("move", [-1, 999, "0", True, None])
def test_a_move_that_is_no_option_is_refused(server, move):
    visit = server.start(PEOPLE)
    assert visit.post("move", move=move).is_client_error
    assert visit.get().json()["moves"] == 0


def test_nobody_moves_for_a_bot_and_no_bot_for_a_person(server):
    bots, people = server.start(("random", "random")), server.start(PEOPLE)
    assert bots.screen["question"] is None
    assert bots.post("move", move=0).status_code == 422
    assert people.post("bots", rush=True).json()["moves"] == 0


def test_an_illegal_target_comes_with_its_reason_and_the_line_of_its_rule(server):
    visit = server.start(PEOPLE)
    for words in ("a colonist in Initiative", "a colonist in Discovery"):
        visit.choose(words)
    refused = {(each["kind"], each["target"]): each for each in visit.screen["question"]["refused"]}
    refusal = refused["figures.colonist", "boxes.initiative"]
    assert refusal["reason"] == "Initiative takes only 1 figure of each player."
    (excerpt,) = (each for each in visit.get("rule", **refusal["rule"]).json()["excerpts"] if each["marked"])
    assert "require: count(figures of player in this)" in dict(excerpt["lines"])[excerpt["marked"]]


def test_each_gain_in_the_log_leads_to_its_source_line(server):
    visit = server.start(PEOPLE)
    gain = next(line for line in visit.screen["log"] if line["words"].startswith("Red starts with $10"))
    rule = visit.get("rule", language="de", **gain["rule"]).json()
    lines = (ROOT / gain["rule"]["file"]).read_text(encoding="utf-8").splitlines()
    assert lines[rule["excerpts"][0]["marked"] - 1].strip() == "player gains $starting_money"
    assert rule["name"] == "Startausstattung"


def test_goods_lie_in_their_best_sets(server):
    visit = server.scenario("Given a 2-player game", "And Red has the goods 3 sugar and 1 fish", "And Red has 1 ship")
    goods = visit.store("players.red", "piles.goods")
    (best,) = goods["sets"]
    assert (best["payment"], [tile["key"] for tile in best["tiles"]]) == (6, ["goods.sugar"] * 3 + ["resources.ships"])
    assert [tile["key"] for tile in goods["tiles"]] == ["goods.fish"]


def test_undo_goes_back_to_the_last_move_of_a_person(server):
    visit = server.start()
    assert visit.post("undo").status_code == 422
    visit.post("bots", rush=True)
    before = visit.screen
    visit.play(2)
    visit.post("undo")
    assert (visit.screen["moves"], visit.screen["scene"]) == (before["moves"], before["scene"])


def test_each_undo_can_be_redone_even_after_a_restart(serve):
    visit = serve().start()
    visit.post("bots", rush=True)
    assert visit.post("redo").status_code == 422
    seen = []
    for _ in range(2):
        visit.play(2)
        seen.append(visit.screen["scene"])
    visit.post("undo")
    visit.post("undo")
    visit = serve().visit(visit.id)
    assert [visit.post("redo").json()["scene"] for _ in range(2)] == seen
    assert not visit.screen["can_redo"]


def test_another_move_ends_what_could_be_redone(server):
    visit = server.start(PEOPLE)
    visit.play(2)
    visit.post("undo")
    assert visit.screen["can_redo"]
    visit.choose("a colonist in Warfare")
    assert not visit.screen["can_redo"]


def test_history_shows_an_earlier_board_and_a_branch_leaves_its_game_alone(server):
    visit = server.start(PEOPLE)
    visit.play(2)
    early, trunk = visit.screen["scene"], visit.id
    visit.play(3)
    past = visit.get(move=2).json()
    assert (past["scene"], past["question"], past["log"][-1]["move"]) == (early, None, 2)
    visit.post("branch", move=2)
    assert (visit.screen["scene"], visit.screen["moves"]) == (early, 2)
    assert server.visit(trunk).screen["moves"] == 5


def test_a_game_is_saved_after_each_move_and_survives_a_restart(serve):
    first = serve()
    visit = first.start()
    for moves in (1, 2, 3):
        visit.play(1)
        assert len(aoe3.Game.load(first.folder.path / f"{visit.id}.json").moves) == moves
    (first.folder.path / "20200101-000000-abcdef.json").write_text("{", encoding="utf-8")
    second = serve()
    assert [game["id"] for game in second.client.get("/api/games").json()["games"]] == [visit.id]
    again = second.visit(visit.id).screen
    assert all(again[part] == visit.screen[part] for part in ("scene", "seats", "log", "moves"))


def test_a_folder_that_cannot_be_written_is_reported_and_play_goes_on(server, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    server.folder.path.write_text("a file, where the folder should be", encoding="utf-8")
    visit = server.start()
    visit.play(2)
    assert visit.screen["moves"] == 2
    assert "cannot be written" in visit.screen["pulse"]["findings"][0]["text"]


def test_the_result_adds_up_by_source(server):
    visit = server.start(variants=["short-game"], seed="5")
    server.play_until(visit, lambda game: game.over)
    result, game = visit.screen["result"], server.game(visit)
    names = {player["key"]: visit.screen["things"][player["key"]]["name"] for player in result["players"]}
    assert {names[player["key"]]: sum(player["sources"]) for player in result["players"]} == game.scores
    assert [names[player["key"]] for player in result["players"] if player["rank"] == 1] == game.winners
    assert result["seed"] == "5"


def test_a_thinking_bot_holds_nothing_up_and_an_undo_overtakes_it(server, monkeypatch):
    thinking, may_answer = threading.Event(), threading.Event()

    class Slow:
        def choose(self, view):
            thinking.set()
            assert may_answer.wait(60)
            return view.decision.options[0]

    visit = server.start()
    visit.post("bots", rush=True)
    before = visit.screen["moves"]
    visit.play(1)
    server.folder.find(visit.id).bots._seats.clear()
    monkeypatch.setattr(seated_bots, "seat_bot", lambda *_: Slow())
    with server.client:
        bot = threading.Thread(target=server.visit(visit.id).post, args=["bots"], kwargs={"rush": False})
        bot.start()
        assert thinking.wait(60)
        assert visit.post("undo").is_success
        may_answer.set()
        bot.join()
    assert visit.get().json()["moves"] == before


def test_a_bot_that_adapts_to_new_rules_reports_its_progress(serve, write, monkeypatch):
    halfway, may_finish, real = threading.Event(), threading.Event(), adaptation.prepared

    def adapt(rules, bots, start, run, progress):
        progress(1, 2)
        halfway.set()
        assert may_finish.wait(60)
        return real(aoe3.load_rules(), bots)

    monkeypatch.setattr(adaptation, "prepared", adapt)
    visit = serve(variants=[write("mine.yaml", "settings: {starting_money: 11}")]).start(("standard", "standard"))
    visit.play(1)
    assert halfway.wait(60)
    visit.play(1)
    assert (visit.screen["moves"], visit.screen["adapted"]) == (0, 50)
    may_finish.set()
    while not visit.screen["moves"]:
        visit.play(1)
    assert visit.screen["adapted"] is None


def test_a_rule_that_fails_in_play_names_its_line_and_leaves_the_game(serve, write):
    variant = write("toll.yaml", "rules:\n  toll:\n    name: Toll\n    when: {placed: figure.owner pays $99}\n")
    visit = serve(variants=[variant]).start(PEOPLE)
    assert "toll.yaml:4:" in texts(visit.post("move", move=0))
    assert visit.get().json()["moves"] == 0
