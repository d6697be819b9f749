"""The saved games on the start screen: telling them apart, naming, deleting and reaching them."""

import shutil

PEOPLE = ("person", "person")


def listed(server, **query):
    return {game["id"]: game for game in server.client.get("/api/games", params=query).json()["games"]}


def test_each_copy_of_a_game_says_how_it_came_about(server):
    visit = server.start(PEOPLE)
    visit.play(2)
    first, upload = visit.id, server.open("sent.json", visit.get("save").text).id
    branch, replay = visit.post("branch", move=1).json()["id"], visit.post("replay").json()["id"]
    scenario = server.scenario("Given a 2-player game").id
    assert {name: game["origin"] and tuple(game["origin"].values()) for name, game in listed(server).items()} == {
        first: None,
        upload: ("upload", "sent.json"),
        branch: ("branch", "1"),
        replay: ("replay", ""),
        scenario: ("scenario", "S"),
    }


def test_a_name_lasts_whether_or_not_the_game_is_open(serve):
    server = serve()
    visit = server.start(PEOPLE)
    server.client.post(f"/api/games/{visit.id}/name", json={"name": " Ann's\nrevenge "})
    visit.play(1)
    later = serve()
    assert listed(later)[visit.id]["name"] == "Ann's revenge"
    later.client.post(f"/api/games/{visit.id}/name", json={"name": "Zweite Hälfte"})
    screen = later.visit(visit.id).screen
    assert (screen["name"], screen["moves"], screen["notes"]) == ("Zweite Hälfte", 1, [])


def test_a_deleted_game_is_gone_from_the_table_and_kept_in_a_folder(server):
    visit = server.start(PEOPLE)
    played = (server.folder.path / f"{visit.id}.json").read_bytes()
    assert server.client.post(f"/api/games/{visit.id}/delete", json={}).json()["games"] == []
    assert visit.post("move", move=0).status_code == 404
    assert (server.folder.path / "deleted" / f"{visit.id}.json").read_bytes() == played


def test_a_file_that_is_no_game_of_the_table_is_neither_named_nor_deleted(server):
    server.start(PEOPLE)
    other = server.folder.path / "mine.json"
    other.write_text("{}")
    for what in ("name", "delete"):
        assert server.client.post(f"/api/games/mine/{what}", json={"name": "x"}).status_code == 404
    assert other.read_text() == "{}"


def test_every_game_can_be_reached(server):
    path = server.folder.path / f"{server.start(PEOPLE).id}.json"
    for number in range(2, 33):
        shutil.copy(path, path.with_stem(f"{path.stem}-{number}"))
    pages = [server.client.get("/api/games", params=query).json() for query in ({}, {"count": 60})]
    assert [(len(page["games"]), page["has_more"]) for page in pages] == [(30, True), (32, False)]


def test_the_list_and_the_refusals_are_in_the_readers_language(server):
    visit = server.start(["person"] * 6, ["six-players"])
    game = listed(server, language="de")[visit.id]
    assert (game["players"], game["variants"]) == (
        ["Rot", "Blau", "Gelb", "Grün", "Orange", "Schwarz"],
        ["Sechs Spieler"],
    )
    stale = server.client.post(f"/api/games/{visit.id}/undo?language=de", json={"revision": "old"})
    assert "Nichts wurde geändert" in stale.text
