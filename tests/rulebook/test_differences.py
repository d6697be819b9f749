from aoe3.engine.inspect import inspect
from aoe3.rulebook.differences import differences
from support import rules_with


def changes(variant):
    found = differences(inspect(rules_with()), inspect(rules_with(variant)))
    return {
        ".".join(change.path): (change.status, {".".join(each.path): (each.old, each.new) for each in change.fields})
        for change in found
    }


def test_a_number_changes_with_the_texts_that_follow_it():
    found = changes("settings: {starting_money: 20}")
    assert list(found) == ["settings.starting_money", "procedures.hand_out_supplies"]
    assert found["settings.starting_money"] == ("changed", {"": ("10", "20")})
    old, new = found["procedures.hand_out_supplies"][1]["text.en"]
    assert ("$10" in old, "$20" in new) == (True, True)


def test_additions_and_removals_of_rules_and_of_their_parts():
    found = changes("""
        buildings:
          monument: {name: Monument, age: 1, points: 6}
        remove: [buildings.factory, figures.merchant.when.arrival, tables.majority.rows.two_firsts]
        """)
    assert found["buildings.monument"] == (
        "added",
        {"name.en": (None, "Monument"), "age": (None, "1"), "points": (None, "6")},
    )
    assert found["buildings.factory"][0] == found["tables.majority.rows.two_firsts"][0] == "removed"
    assert found["buildings.factory"][1]["numbers.per_round"] == ("25", None)
    assert found["figures.merchant"] == ("changed", {"when.arrival": ("owner gains $payment", None)})
    assert len(found) == 4


def test_a_list_changes_as_a_whole():
    assert changes("regions: {canada: {borders: [new_england, peru]}}")["regions.canada"][1]["borders"] == (
        "new_england",
        "new_england, peru",
    )


def test_another_spelling_of_the_same_value_is_no_change():
    assert changes("settings: {starting_money: 010}\nboxes: {discovery: {keeps_figures: True}}") == {}


def test_borders_differ_only_as_play_does():
    assert changes("regions: {new_england: {borders: [virginia]}}") == {}
    found = changes("regions: {new_england: {borders: [virginia]}, canada: {borders: []}}")
    assert found["regions.new_england"][1]["borders"] == ("canada, virginia", "virginia")
    assert changes("regions: {canada: {borders: [new_england, peru]}}")["regions.peru"][1]["borders"] == (
        "new_granada, brazil",
        "canada, new_granada, brazil",
    )
