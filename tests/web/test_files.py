"""Saved games and scenarios in and out, and rule files that change under a game."""

import json
import shutil

import pytest

from aoe3.scenarios.positions import game_from_text
from support import ROOT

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
    again = game_from_text(visit.get("scenario", move=3).raise_for_status().text, "moment.feature").position
    assert (again["figures"], again["resources"]) == (then["figures"], then["resources"])


def test_a_saved_edit_is_offered_and_replays_the_game(serve, write):
    visit = serve(variants=[write("mine.yaml", "settings: {starting_money: 20, seat_bonus: 0}")]).start(PEOPLE)
    visit.play(3)
    assert visit.get("pulse").json()["new_rules"] is None
    write("mine.yaml", "settings: {starting_money: 30, seat_bonus: 0}")
    assert visit.get("pulse").json()["new_rules"]
    assert money(visit) == 20
    name = visit.id
    visit.post("replay")
    assert (money(visit), visit.screen["moves"], visit.id, visit.screen["pulse"]["new_rules"]) == (30, 3, name, None)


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
