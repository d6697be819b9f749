import pytest

import aoe3
from aoe3.engine.inspect import inspect
from aoe3.rulebook.finder import UnknownRule, all_rules, find
from support import rules_with


def found(name, *variants):
    return [entry.key for entry in find(inspect(rules_with(*variants)), name).entries]


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("navy", "buildings.navy"),
        ("MARINE", "buildings.navy"),
        ("buildings.navy.numbers.per_ship", "buildings.navy"),
        ("Colonist Dock", "boxes.colonist_dock"),
        ("colonist-dock", "boxes.colonist_dock"),
        ("Universitaet", "buildings.university"),
        ("Amazon", "cards.amazon"),
        ("starting money", "settings.starting_money"),
        ("settings.seat_bonus", "settings.seat_bonus"),
        ("discovery.party", "boxes.discovery"),
        ("boxes.specialists.named_spaces.training.numbers", "boxes.specialists.named_spaces.training"),
    ],
)
def test_a_rule_is_found_by_id_path_or_name(name, path):
    assert found(name) == [path]


def test_a_name_that_two_rules_have_finds_both():
    assert found("captain") == ["figures.captain", "boxes.specialists.named_spaces.captain"]


def test_every_rule_is_found_by_its_path():
    inspector = inspect(aoe3.load_rules())
    for entry in all_rules(inspector):
        assert [each.key for each in find(inspector, entry.key).entries] == [entry.key]


def test_a_section_lists_its_rules():
    assert found("ages") == ["ages.age_1", "ages.age_2", "ages.age_3"]


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("nvy", "Did you mean `navy`"),
        ("buildings.nvy", "Did you mean `buildings.navy`"),
        ("inca", "buildings.conquest_of_the_inca_empire"),
        ("qqq", "`aoe3 show` lists them all"),
        ("factory", "1.yaml:1 removes it"),
    ],
)
def test_an_unknown_name_gets_a_hint(name, hint):
    with pytest.raises(UnknownRule, match=hint):
        found(name, "remove: [buildings.factory]")
