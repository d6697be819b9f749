"""Saved games and scenarios in and out, and rule files that change under a game."""

import json
import shutil
from dataclasses import replace

import pytest

from aoe3.bots.weights import Weights
from aoe3.common.source import SourceFile
from aoe3.ruleset.selection import Selection
from aoe3.scenarios.to_game import game_from_scenario
from support import RELEASED_RULES, ROOT

PEOPLE = ("person", "person")
TWO_SCENARIOS = """Feature: Purses
  Scenario: Poor
    Given a 2-player game
    And Red has $1
  Scenario: Rich
    Given a 2-player game
    And Red has $90
"""


def money(visit):
    return visit.store("players.red", "resources.money")["value"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_downloaded_game_opens_again_where_its_variant_is_unknown(serve, frontier, encoding):
    visit = serve(variants=[frontier]).start()
    visit.play(4)
    opened = serve().open("Spielstand.json", visit.get("save").text.encode(encoding))
    assert opened.id != visit.id
    assert all(opened.screen[part] == visit.screen[part] for part in ("scene", "seats", "moves"))
    assert (opened.screen["pulse"]["findings"], opened.screen["pulse"]["new_rules"]) == ([], None)


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [("a.json", b'{"format": 1, "pla', "cut short"), ("a.png", b"\x81\x8d\xff", "not a text file")],
)
def test_a_damaged_upload_is_named(server, name, content, told):
    (finding,) = server.upload(name, content).json()["findings"]
    assert finding["text"].startswith(f"{name}:1")
    assert told in finding["text"]


def test_a_save_with_a_wrong_move_opens_as_far_as_it_fits(server):
    visit = server.start(PEOPLE)
    visit.play(3)
    saved = visit.get("save").json()
    saved["moves"][2] = saved["moves"][2].partition(":")[0] + ": Peru"
    opened = server.open("a.json", json.dumps(saved)).screen
    assert opened["moves"] == 2
    assert "Move 3" in opened["notes"][0]


def test_a_file_of_several_scenarios_asks_which(server):
    assert server.upload("a.feature", TWO_SCENARIOS).json() == {"scenarios": ["Poor", "Rich"]}
    assert money(server.open("a.feature", TWO_SCENARIOS, scenario="Rich")) == 90


def test_any_moment_downloads_as_a_scenario_that_leads_back_to_it(server):
    visit = server.start(PEOPLE)
    visit.play(3)
    then = server.game(visit).position
    visit.play(2)
    exported = SourceFile("moment.feature", visit.get("scenario", move=3).raise_for_status().text)
    again = game_from_scenario(exported, None, Selection()).position
    assert (again["figures"], again["resources"]) == (then["figures"], then["resources"])


def test_a_saved_edit_is_offered_and_replays_the_game(serve, write):
    visit = serve(variants=[write("mine.yaml", "settings: {starting_money: 20, seat_bonus: 0}")]).start(PEOPLE)
    visit.play(3)
    assert visit.get("pulse").json()["new_rules"] is None
    write("mine.yaml", "settings: {starting_money: 30, seat_bonus: 0}")
    assert visit.get("pulse").json()["new_rules"]
    assert money(visit) == 20
    visit.post("replay")
    assert (money(visit), visit.screen["moves"], visit.screen["pulse"]["new_rules"]) == (30, 3, None)


@pytest.mark.parametrize("is_there", [lambda game: game.over, lambda game: game.round == 2], ids=["over", "under way"])
def test_a_replay_in_which_all_moves_fit_keeps_the_played_game(serve, write, is_there):
    server = serve(variants=["short-game", write("mine.yaml", "name: Mine")])
    visit = server.start(PEOPLE)
    server.play_until(visit, is_there)
    path, moves = server.folder.path / f"{visit.id}.json", visit.screen["moves"]
    played = path.read_bytes()
    write("mine.yaml", "buildings: {navy: {numbers: {per_ship: 1}}}")
    visit.post("replay")
    assert (visit.screen["moves"], path.read_bytes()) == (moves, played)
    assert visit.id != path.stem


def last_moves(server):
    return sorted(json.loads(path.read_bytes())["moves"][-1] for path in server.folder.path.glob("*.json"))


def test_two_tables_on_one_game_keep_both_lines_of_play(serve):
    server = serve()
    here = server.start(PEOPLE, seed="3")
    other = serve()
    there = other.visit(here.id)
    here.choose("a colonist in Warfare")
    there.choose("a colonist in Discovery")
    assert last_moves(server) == ["Red: a colonist in Discovery", "Red: a colonist in Warfare"]
    # Each name on the start screen opens the game that is in its file.
    assert other.visit(here.id).screen["scene"] == here.screen["scene"]
    assert other.visit(there.id).screen["scene"] == there.screen["scene"]


@pytest.mark.parametrize(("undoes", "kept"), [(False, []), (True, ["Red: a colonist in Warfare"])])
def test_a_game_that_is_opened_again_is_as_another_table_left_it(serve, undoes, kept):
    server = serve()
    here = server.start(PEOPLE, seed="3")
    here.choose("a colonist in Warfare")
    there = serve().visit(here.id)
    if undoes:
        there.post("undo")
    there.choose("a colonist in Discovery")
    assert server.visit(here.id).screen["scene"] == there.screen["scene"]
    assert last_moves(server)[1:] == kept


def test_the_hidden_files_of_editors_and_of_macos_are_no_edit(serve, write, tmp_path):
    shutil.copytree(ROOT / "rules", tmp_path / "rules")
    visit = serve(rules=tmp_path / "rules").start(PEOPLE)
    for name in ("._boxes.yaml", ".#boxes.yaml", "boxes.yaml~", "variants/._builder.yaml"):
        write(f"rules/{name}", "\0\5")
    assert visit.get("pulse").json() == visit.screen["pulse"]


def test_a_replay_that_loses_moves_keeps_the_old_game(serve, write):
    server = serve(variants=[write("mine.yaml", "name: Mine")])
    visit = server.start(PEOPLE)
    for _ in range(3):
        visit.choose("a colonist in Warfare")
    old = visit.id
    write("mine.yaml", "boxes: {warfare: {numbers: {space_count: 2}}}")
    visit.post("replay")
    assert visit.screen["moves"] == 2
    assert "Warfare is full" in visit.screen["notes"][0]
    assert server.visit(old).screen["moves"] == 3


@pytest.mark.parametrize("damage", ["settings:\n  startin_money: 5\n", None], ids=["typo", "deleted"])
def test_a_fault_is_shown_while_the_last_good_rules_stay(serve, write, tmp_path, damage):
    server = serve(variants=[write("mine.yaml", "settings: {starting_money: 20, seat_bonus: 0}")])
    visit = server.start(PEOPLE)
    if damage:
        write("mine.yaml", damage)
    else:
        (tmp_path / "mine.yaml").unlink()
    pulse = visit.get("pulse").json()
    assert ("mine.yaml:2:3" if damage else "mine.yaml") in pulse["findings"][0]["text"]
    assert pulse["new_rules"] is None
    assert visit.post("move", move=0).is_success
    assert money(server.start(PEOPLE)) == 20
    write("mine.yaml", "settings: {starting_money: 20, seat_bonus: 0}")
    assert visit.get("pulse").json()["findings"] == []


def test_base_files_required_variants_and_plugins_are_watched_too(serve, write, tmp_path):
    shutil.copytree(ROOT / "rules", tmp_path / "rules")
    write("under.yaml", "name: Under")
    flags = {"variants": [write("top.yaml", "requires: under.yaml")], "plugins": [write("mine.py", PLUGIN)]}
    visit = serve(rules=tmp_path / "rules", **flags).start()
    seen = [None]
    for name, text in [
        ("rules/more.yaml", "buildings: {monument: {name: Monument, age: 3}}"),
        ("under.yaml", "settings: {starting_money: 3}"),
        ("mine.py", PLUGIN + "# edited\n"),
    ]:
        write(name, text)
        pulse = visit.get("pulse").json()
        assert pulse["new_rules"] not in seen, pulse
        seen.append(pulse["new_rules"])


PLUGIN = "import aoe3\n\n@aoe3.hookimpl\ndef aoe3_event(event):\n    pass\n"


def test_what_lay_beside_a_removed_box_lies_on_the_table(serve, write):
    visit = serve(variants=[write("less.yaml", "remove: [boxes.trade_goods]")]).start()
    assert len(visit.store("table", "piles.goods_offer")["tiles"]) == 4
    assert visit.screen["pulse"]["findings"] == []


def test_a_game_with_no_hints_at_all_is_drawn(serve, tmp_path):
    shutil.copytree(ROOT / "rules", tmp_path / "rules", ignore=shutil.ignore_patterns("board.yaml"))
    visit = serve(rules=tmp_path / "rules").start()
    assert len(visit.store("table", "piles.building_offer")["tiles"]) == 5
    assert visit.screen["scene"]["track"] == []


def test_a_made_up_tile_is_named_once_it_has_been_seen(server):
    hidden = "And Peru hides a counter with 9 natives, $4, $5 per soldier and 7 VP"
    steps = "Given a 2-player game", "And Red has 1 colonist in Discovery", hidden
    visit = server.scenario(*steps, "When play continues from Discovery", "And Red chooses 1 colonist")
    assert "natives=9" not in visit.get().text
    visit.choose("Peru")
    (tile,) = visit.store("regions.peru", "piles.counter")["tiles"]
    name = visit.screen["things"][tile["key"]]["name"]
    assert "9 natives" in name
    assert visit.get("rule", key=tile["key"]).json()["name"] == name
    assert visit.get("rule", key=tile["key"], move=0).status_code == 404


def test_a_file_that_something_else_has_written_is_left_alone(serve):
    server = serve()
    visit = server.start(PEOPLE)
    path = server.folder.path / f"{visit.id}.json"
    path.write_text("mine", encoding="utf-8")
    visit.play(2)
    assert path.read_text(encoding="utf-8") == "mine"
    assert "Something else has written" in visit.screen["pulse"]["findings"][0]["text"]
    assert serve().visit(visit.id).screen["moves"] == 2


def test_a_file_that_a_listed_variant_requires_is_watched_after_a_restart(serve, write, tmp_path):
    shutil.copytree(ROOT / "rules", tmp_path / "rules")
    write("under.yaml", "remove: [boxes.trade_goods]")
    write("rules/variants/top.yaml", "requires: ../../under.yaml")
    name = serve(rules=tmp_path / "rules").start(PEOPLE, ["top"]).id
    visit = serve(rules=tmp_path / "rules").visit(name)
    assert (visit.screen["pulse"]["findings"], visit.screen["pulse"]["new_rules"]) == ([], None)
    write("under.yaml", "settings: {starting_money: 3}")
    assert visit.get("pulse").json()["new_rules"]


def test_a_branch_and_a_restarted_table_keep_the_bots_own_weights(serve, tmp_path):
    path = shutil.copytree(RELEASED_RULES, tmp_path / "rules") / "weights" / "standard.json"
    own = replace(Weights.parse(path.read_text(encoding="utf-8")), outlook={})
    path.write_text(own.text(), encoding="utf-8")
    name = serve(rules=tmp_path / "rules").start(("person", "standard")).id
    server = serve()
    visit = server.visit(name)
    visit.post("branch", move=0)
    assert [server.folder.find(each).bots.weights.standard for each in (name, visit.id)] == [own, own]
