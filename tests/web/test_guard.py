"""What the server refuses, and what it never tells."""

import json
import re

import pytest

from aoe3.common import limits
from aoe3.web.api_request import REQUEST_BYTES

NEW_GAME = {"colours": ["red", "blue"], "seats": ["person", "person"], "variants": [], "seed": ""}
SEED = "918273645"
FAILED_EXPEDITION = (
    "Given the variant tournament",
    "And a 2-player game",
    "And Red has 1 colonist in Discovery",
    "And Peru hides a counter with 5 natives, $4, $5 per soldier and 7 VP",
    "When play continues from Discovery",
    "And Red chooses 1 colonist",
    "And Red chooses Peru",
)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "table.invalid"},
        {"Host": "127.0.0.1.invalid"},
        {"Host": "localhost:80@table.invalid"},
        {"Origin": "http://table.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_another_host_or_origin_is_refused(server, headers):
    assert server.client.get("/api/games", headers=headers).status_code == 403
    assert server.client.post("/api/games", json=NEW_GAME, headers=headers).status_code == 403
    assert not server.folder.path.exists()


def test_the_own_page_is_served_under_a_policy_that_allows_nothing_else(server):
    own = {"Host": "localhost:8492", "Origin": "http://localhost:8492", "Sec-Fetch-Site": "same-origin"}
    assert server.client.post("/api/games", json=NEW_GAME, headers=own).is_success
    assert server.client.get("/").headers["content-security-policy"].startswith("default-src 'self';")


def test_a_form_cannot_post(server):
    answer = server.client.post("/api/games", content=json.dumps(NEW_GAME), headers={"Content-Type": "text/plain"})
    assert answer.status_code == 403


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"\xff", b"[" * 50_000], ids=lambda body: str(body[:3]))
def test_a_malformed_request_is_refused(server, body):
    answer = server.client.post("/api/games", content=body, headers={"Content-Type": "application/json"})
    assert answer.status_code == 400


def test_requests_are_limited_in_size_whether_or_not_they_state_it(server):
    headers, body = {"Content-Type": "application/json"}, json.dumps(NEW_GAME).encode() + b" " * REQUEST_BYTES
    assert server.client.post("/api/games", content=body, headers=headers).status_code == 413
    assert server.client.post("/api/games", content=iter([body]), headers=headers).status_code == 413
    assert server.upload("a.json", b" " * (limits.SAVED_GAME_BYTES + 1)).status_code == 413


@pytest.mark.parametrize("path", ["/%2e%2e/app.py", "/..%2fapp.py", "/..%5capp.py", "/app.py", "/api/games/..%2fown"])
def test_no_file_outside_its_own_is_served(server, write, path):
    write("own.json", server.start().get("save").text)
    assert server.client.get(path).status_code == 404


def test_the_page_cannot_have_a_file_read(server, write):
    private = write("private.yaml", "diary: the-secret\n")
    visit = server.start()
    saved = visit.get("save").json()
    saved["rules"]["variants"] = [{"name": private, "lines": [f"requires: {json.dumps(private)}"]}]
    scenario = "Feature: F\n Scenario: S\n  Given a 2-player game\n  And "
    house_rules = f'these house rules:\n  """\n  requires: {json.dumps(private)}\n  """\n'
    refused = [
        server.client.post("/api/games", json=NEW_GAME | {"variants": [private]}),
        server.client.get("/api/start", params={"ticked": "yes", "variant": private}),
        server.upload("a.feature", f"{scenario}the variant {private}\n"),
        server.upload("a.feature", scenario + house_rules),
        server.upload("a.feature", f"{scenario}Red has $1\n", variant=private),
        visit.get("rule", file=private, line=1),
    ]
    assert [answer.is_client_error for answer in refused] == [True] * len(refused)
    assert "the-secret" not in "".join(answer.text for answer in refused)
    opened = server.open("a.json", json.dumps(saved))
    assert opened.screen["pulse"]["findings"] == []
    assert "the-secret" not in opened.get("rule", file=private, line=1).text


@pytest.mark.parametrize("origin", ["path", "shipped", "installed"])
def test_the_page_cannot_have_python_imported(server, write, tmp_path, origin):
    plugin = write("mine.py", f"open({str(tmp_path / 'ran')!r}, 'w').close()\n")
    saved = server.start().get("save").json()
    named = saved | {"plugins": [{"name": plugin, "origin": origin, "digest": "0" * 16}]}
    assert server.upload("a.json", json.dumps(named)).status_code == 422
    assert server.upload("a.feature", f"Feature: F\n Scenario: S\n  Given the plugin {plugin}\n").status_code == 422
    saved["rules"]["variants"] = [{"name": "v.yaml", "lines": [f"plugins: {json.dumps(plugin)}"]}]
    server.upload("a.json", json.dumps(saved))
    assert not (tmp_path / "ran").exists()


def test_nothing_that_is_sent_during_play_depends_on_hidden_tiles_or_the_seed(server):
    visit = server.start(("person", "person"), seed=SEED)
    server.play_until(visit, lambda game: game.round == 3)
    session = server.folder.find(visit.id)
    assert SEED not in visit.get(log=999).text + server.client.get("/api/games").text + visit.get("scenario").text

    def sent():
        return [{**visit.get(move=move, log=999).json(), "revision": 0, "pulse": 0} for move in (0, 9, 999)]

    before, real = sent(), session.timeline.games
    session.rewrite(session.timeline.revision, [game.sample(None, 1) for game in real])
    assert server.game(visit).position["piles"] != real[-1].position["piles"]
    assert sent() == before


def test_a_save_that_ends_elsewhere_does_not_give_its_tiles_away(server):
    saved = server.start().get("save").json()
    saved["position"]["piles"]["regions.peru.counter"] = []
    assert server.open("a.json", json.dumps(saved)).screen["notes"] == [
        "All moves fit, but they no longer lead to the saved position."
    ]


def test_a_display_formula_cannot_read_a_hidden_tile(serve, write):
    hint = "piles: {goods_offer: {display: {amount: 'sum(each.natives for each in peru.counter)'}}}"
    server = serve(variants=[write("peep.yaml", hint)])
    visit = server.start()
    session, shown = server.folder.find(visit.id), set()
    for seed in range(8):
        session.rewrite(session.timeline.revision, [session.timeline.games[0].sample(None, seed)])
        shown.add(server.visit(visit.id).store("boxes.trade_goods", "piles.goods_offer")["tiles"][0]["amount"])
    assert len(shown) == 1


@pytest.mark.parametrize(
    ("seats", "peek", "is_shown"),
    [
        ({"Red": "person", "Blue": "random"}, "", True),
        ({"Red": "person", "Blue": "person"}, "", False),
        ({"Red": "person", "Blue": "person"}, "players.red", True),
        ({"Red": "person", "Blue": "person"}, "players.blue", False),
        ({"Red": "random", "Blue": "person"}, "players.red", False),
        ({"Red": "random", "Blue": "random"}, "players.red", False),
    ],
)
def test_a_counter_that_only_red_has_seen_is_shown_only_to_red(server, seats, peek, is_shown):
    saved = server.scenario(*FAILED_EXPEDITION).get("save").json() | {"table": {"seats": seats}}
    screen = server.open("a.json", json.dumps(saved)).get(peek=peek).json()
    rest = json.dumps({key: part for key, part in screen.items() if key != "things"})
    assert bool(re.search(r'"counters\.', rest)) == is_shown
    assert screen["may_peek"] == (["players.red"] if seats["Red"] == "person" and not is_shown else [])
