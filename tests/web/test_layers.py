"""Which variants lie under a game: as given, as reopened, and as replayed."""

import io

import pytest

from aoe3.cli.terminal.play_loop import PlayLoop
from aoe3.common.faults import RulesError

PEOPLE = ("person", "person")
GIFT = "rules:\n  gift:\n    name: Gift\n    when: {after set_up: red gains $7}\n"
INCOME = "Given a 2-player game", "And Red has the goods 3 sugar", "When Income resolves"


def money(visit):
    return visit.store("players.red", "resources.money")["value"]


@pytest.mark.parametrize("name", ["", "name: Mine\n"], ids=["the same text", "edited since"])
def test_a_downloaded_scenario_does_not_lay_a_ticked_variant_twice(serve, write, name):
    server = serve(variants=[write("mine.yaml", name + GIFT)])
    moment = server.start(PEOPLE).get("scenario").text
    if name:
        write("mine.yaml", name + GIFT.replace("$7", "$8"))
    screen = server.open("moment.feature", moment, variant="mine").screen
    assert (len(screen["layers"]), screen["pulse"]["new_rules"]) == (1, None)


def test_two_given_variants_with_one_name_both_apply(serve, write, tmp_path):
    (tmp_path / "other").mkdir()
    paths = [
        write("mine.yaml", "settings: {starting_money: 20}"),
        write("other/mine.yaml", "settings: {seat_bonus: 0}"),
    ]
    name = serve(variants=paths).start(PEOPLE).id
    visit = serve(variants=paths).visit(name)
    assert (money(visit), visit.store("players.blue", "resources.money")["value"]) == (20, 20)
    assert visit.screen["pulse"]["new_rules"] is None
    write("other/mine.yaml", "settings: {seat_bonus: 2}")
    assert visit.get("pulse").json()["new_rules"]


@pytest.mark.parametrize(("ticked", "layers"), [(["mine"], 1), (["short-game", "mine"], 2)])
def test_a_replay_after_a_restart_drops_a_layer_that_was_only_required(serve, write, ticked, layers):
    path = write("mine.yaml", "requires: short-game")
    name = serve(variants=[path]).start(PEOPLE, ticked).id
    visit = serve(variants=[path]).visit(name)
    assert visit.screen["pulse"]["new_rules"] is None
    write("mine.yaml", "name: Mine")
    assert len(visit.post("replay").json()["layers"]) == layers


def test_a_replay_says_that_it_has_kept_a_scenarios_position(serve, write):
    server = serve(variants=[write("mine.yaml", "settings: {starting_money: 20}")])
    visit = server.scenario("Given a 2-player game", "And the variant mine")
    write("mine.yaml", "settings: {starting_money: 30}")
    (note,) = visit.post("replay").json()["notes"]
    assert "as the old rules had made it" in note


def test_why_a_replay_stops_is_told_in_german_and_outlasts_the_bots_moves(serve, write):
    server = serve(variants=[write("mine.yaml", "name: Mine")])
    visit = server.start(PEOPLE)
    for _ in range(2):
        visit.choose("a colonist in Warfare")
    write("mine.yaml", "boxes: {warfare: {numbers: {space_count: 1}}}")
    visit.post("replay")
    session = server.folder.find(visit.id)
    session.seats[session.game.decision.player] = "random"
    visit.post("bots", rush=False)
    (note,) = visit.get(language="de").json()["notes"]
    assert "Zug 2 passt nicht mehr: Kriegsführung ist voll." in note


@pytest.mark.parametrize("typo", ["settings:\n  startin_money: 5\n", "\nrequires: shortgame\n", "a:\n b: [\n"])
def test_the_start_screen_opens_on_a_typo_and_goes_on_once_it_is_mended(serve, write, typo):
    server = serve(variants=[write("mine.yaml", typo)])
    screen = server.client.get("/api/start").json()
    assert (screen["rules"], screen["variants"]) == (None, ["mine"])
    assert "mine.yaml:" in screen["findings"][0]["text"]
    assert server.client.get("/api/games").is_success
    write("mine.yaml", "settings: {starting_money: 20, seat_bonus: 0}")
    assert money(server.start(PEOPLE)) == 20


def test_a_variant_that_is_not_there_is_a_fault_of_the_call(serve):
    with pytest.raises(RulesError, match="short-game"):
        serve(variants=["shortgame"])


def test_a_scenario_whose_variant_is_not_loaded_is_told_how_to_load_it(server):
    answer = server.upload("a.feature", "Feature: F\n Scenario: S\n  Given a 2-player game\n  And the variant mine\n")
    (finding,) = answer.json()["findings"]
    assert finding["text"].startswith("a.feature:4:")
    assert "give it with --variant" in finding["text"]


def test_a_scenario_opens_at_its_last_when_and_plays_on_from_there(serve):
    visit = serve().scenario(*INCOME)
    assert (visit.screen["scene"]["round"], visit.screen["to_move"], money(visit)) == (1, None, 13)
    visit = serve().visit(visit.id)
    visit.post("play-on")
    assert (visit.screen["scene"]["round"], visit.screen["scene"]["stage"], money(visit)) == (2, "phases.placement", 13)
    assert visit.post("play-on").status_code == 422
    assert serve().visit(visit.id).screen["scene"] == visit.screen["scene"]


def test_playing_on_skips_a_scoring_that_is_not_due(server):
    visit = server.scenario(
        "Given a 2-player game", "And Red has 3 colonists in Peru", "When Building Benefits resolves"
    )
    visit.post("play-on")
    assert (server.game(visit).round, server.game(visit).scores["Red"]) == (2, 0)


def test_the_terminal_plays_on_where_the_table_stands_still(server, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    PlayLoop(server.folder.find(server.scenario(*INCOME).id)).run()
    assert "Round 2, Age I, Placement" in capsys.readouterr().out


def test_a_last_bid_is_drawn_during_the_auction_alone(server):
    visit = server.start(PEOPLE, ["start-auction"])
    visit.choose("$3")
    assert visit.store("players.red", "markers.last_bid")["value"] == 3
    visit.post("move", move=visit.screen["question"]["decline"])
    assert "markers.last_bid" not in [store["key"] for store in visit.screen["scene"]["stores"]["players.red"]]
