"""Kinds of tile, phrases, free actions and secrets appear in `show`, `diff` and the book by themselves."""

from functools import cache

import pytest

import aoe3
from aoe3.engine.inspect import inspect
from aoe3.rulebook.chapters import compose
from aoe3.rulebook.differences import differences
from aoe3.rulebook.finder import find
from aoe3.rulebook.markdown import as_markdown
from aoe3.rulebook.profile import profile
from support import PATRONS, rules_with


@cache
def rules():
    return rules_with(PATRONS)


def shown(name):
    return profile(inspect(rules()), find(inspect(rules()), name).entries[0])


def test_a_kind_shows_its_tiles_and_where_they_act():
    kind = shown("Gönner")
    assert {tile["id"]: tile["copies"] for tile in kind["tiles"]} == {"admiral": 1, "banker": 2}
    assert {pile["path"]: pile["acts"] for pile in kind["piles"]} == {"piles.patron_deck": False, "piles.patrons": True}
    assert shown("banker")["set"]["tile_kinds.patron.tiles.banker.price"] == 1
    assert find(inspect(rules()), "goods").is_section


def test_a_marker_that_holds_a_thing_has_no_number_to_set():
    assert shown("markers.capital")["set"] == {}


def test_a_phrase_and_a_choice_show_who_is_there_already():
    [gained] = [each for each in shown("ships gained")["phrases"] if each["attached"]]
    assert (gained["id"], gained["under"]) == ("ships gained", "changes")
    assert shown("warfare")["choices"][0]["guests"] == ["tile_kinds.patron.tiles.admiral"]
    assert shown("pawn")["offered_at"] == ["phases.placement"]


def test_every_phrase_and_place_that_is_shown_can_be_written():
    profiles = [shown(name) for name in ("warfare", "specialists", "patron", "patrons", "ships", "soldier", "pawn")]
    listeners = {"when": {}, "changes": {}}
    for phrase in (phrase for each in profiles for phrase in each["phrases"]):
        listeners[phrase["under"]][phrase["id"]] = "do nothing" if phrase["under"] == "when" else "value"
    places = sorted({choice["at"] for each in profiles for choice in each["choices"]})
    probe = {"name": "Probe", **listeners, "conditions": {"c": {"at": places, "require": "round > 0"}}}
    source = inspect(rules_with(PATRONS, str({"rules": {"probe": probe}}))).source
    heard = [each for routine in source.all_routines for each in routine.all_listeners if each.entry.id == "probe"]
    assert len(heard) == len(listeners["when"]) + len(listeners["changes"]) > 20


def test_a_diff_has_list_edits_and_the_number_of_players():
    variant = rules_with("for_players: [3, 4]\nregions: {canada: {also_called: {add: Quebec}}}")
    counts, region = differences(inspect(aoe3.load_rules()), inspect(variant))
    assert (counts.path, counts.fields[0].old, counts.fields[0].new) == (("for_players",), "2, 3, 4, 5", "3, 4")
    assert region.fields[0].new.endswith("Quebec")


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["Rules for 3 players", "## Patrons", "$1; Worth 3 VP; 2 copies", "has $5 or more", "## Secrets"]),
        ("de", ["## Gönner", "Wert: 3 SP", "hat mindestens $5", "geheim gewählt", "Wenn keine andere Zeile passt"]),
    ],
)
def test_the_book_has_kinds_conditions_and_secrets(language, sentences):
    book = as_markdown(compose(rules(), language)).replace("\\", "")
    assert [each for each in sentences if each not in book] == []
