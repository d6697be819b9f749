"""What counts as a changed rule, and so may be learnt anew."""

import shutil

import pytest

import aoe3
from aoe3.bots.changes import changed_between, changed_since, digests
from aoe3.bots.weights import weights_beside
from support import PATRONS, RELEASED_RULES, rules_with


def changed_by(variant):
    return changed_between(aoe3.load_rules(RELEASED_RULES), rules_with(variant, folder=RELEASED_RULES))


def test_the_digests_in_released_weights_still_match_their_rules():
    rules = aoe3.load_rules(RELEASED_RULES)
    assert digests(rules) == weights_beside(rules).fitted_to


@pytest.mark.parametrize(
    "variant",
    [
        "buildings: {navy: {name: Fleet, text: Ships pay., source: house-rule, also_called: Armada}}",
        "buildings: {navy: {points: 'per_ship*owner.ships  # as before'}}",
        "buildings: {navy: {numbers: {per_ship: 4}}}",
        "boxes: {trade_goods: {choices: {good: {prompt: 'Which?', features: {gold: good == gold}}}}}",
        "metrics: {battles_fought: {name: Battles fought, counts: fight}}",
        "settings: {starting_money: 20}",
    ],
)
def test_wording_and_what_no_option_depends_on_change_nothing(variant):
    assert changed_by(variant) == []


@pytest.mark.parametrize(
    ("variant", "changed"),
    [
        ("buildings: {navy: {numbers: {per_ship: 3}}}", "buildings.navy"),
        ("buildings: {monument: {name: Monument, age: 1}}", "buildings.monument"),
        ("boxes: {shrine: {name: Shrine, spaces: 1}}", "boxes.shrine"),
        ("ages: {age_2: {numbers: {price: 30}}}", "boxes.capital_building"),
        ("values: {attacking_shots: {numbers: {per_soldier: 2}}}", "boxes.warfare"),
        ("rules: {spoils: {name: Spoils, when: {attacked: attacker gains 5 VP}}}", "boxes.warfare"),
        ("counters: {counter_a: {numbers: {natives: 9}}}", "boxes.discovery"),
        ("figures: {soldier: {when: {arrival: owner gains $9}}}", "boxes.specialists.named_spaces.soldier"),
        (
            "rules: {rot: {name: Rot, when: {each_round: player loses count(player.buildings where it == navy) VP}}}",
            "buildings.navy",
        ),
    ],
)
def test_a_thing_changes_with_all_that_it_depends_on(variant, changed):
    found = changed_by(variant)
    assert changed in found
    assert not {"buildings.settlers", "boxes.initiative", "boxes.trade_goods"} & set(found)


def test_a_number_may_be_called_like_a_text_field():
    variant = "buildings: {{inn: {{name: Inn, age: 1, numbers: {{missing: {}}}, points: missing}}}}"
    assert changed_between(rules_with(variant.format(1)), rules_with(variant.format(2))) == ["buildings.inn"]


def test_an_edited_copy_of_the_rules_is_compared_by_content(tmp_path):
    folder = shutil.copytree(RELEASED_RULES, tmp_path / "mine")
    file = folder / "buildings.yaml"
    file.write_text(file.read_text("utf-8").replace("{loot: 20}", "{loot: 2}"), "utf-8")
    rules = aoe3.load_rules(folder)
    assert changed_since(weights_beside(rules).fitted_to, rules) == ["buildings.conquest_of_the_inca_empire"]


def test_equal_rules_in_two_folders_keep_their_own_weights(tmp_path, monkeypatch):
    found = []
    for home, left_out in (("tuned", "nothing"), ("bare", "weights")):
        shutil.copytree(RELEASED_RULES, tmp_path / home / "mine", ignore=shutil.ignore_patterns(left_out))
        monkeypatch.chdir(tmp_path / home)
        found.append(aoe3.load_rules("mine"))
    assert weights_beside(found[0]) == weights_beside(aoe3.load_rules(RELEASED_RULES))
    assert weights_beside(found[1]) is weights_beside(aoe3.load_rules())
    assert weights_beside(found[0]) is not weights_beside(found[1])


def test_a_folder_without_weights_uses_the_shipped_ones(tmp_path):
    folder = shutil.copytree(RELEASED_RULES, tmp_path / "mine", ignore=shutil.ignore_patterns("weights"))
    assert weights_beside(aoe3.load_rules(folder)) is weights_beside(aoe3.load_rules())


def test_a_plugin_changes_the_rules_that_it_names(tmp_path):
    plugin = tmp_path / "spoils.py"
    plugin.write_text(
        "import aoe3\n@aoe3.hookimpl\ndef aoe3_event(table, event, args):\n"
        "    if event == 'attacked':\n        table.do('victor gains $5', victor=args['attacker'])\n"
    )
    changed = changed_between(aoe3.load_rules(), aoe3.load_rules(plugins=[plugin]))
    assert "boxes.warfare" in changed
    assert "boxes.discovery" not in changed


@pytest.mark.parametrize(
    ("variant", "changed", "unchanged"),
    [
        ("rules: {r: {name: R, changes: {ships gained: value + 1}}}", "boxes.merchant_shipping", "boxes.trade_goods"),
        ("rules: {r: {name: R, changes: {trading_post acts: no}}}", "buildings.trading_post", "buildings.navy"),
        (
            "rules: {r: {name: R, conditions: {c: {at: fight.victims, require: round > 1}}}}",
            "boxes.warfare",
            "goods.fur",
        ),
        (
            "actions: {beg: {name: Beg, verb: beg, offered_at: placement, do: player gains $1}}",
            "actions.beg",
            "actions.swap",
        ),
        ("piles: {goods: {acts: yes}}", "goods.fur", "buildings.navy"),
    ],
)
def test_phrases_conditions_actions_and_acting_piles_count_where_they_apply(variant, changed, unchanged):
    found = changed_by(variant)
    assert changed in found
    assert unchanged not in found


def test_a_tile_changes_with_the_numbers_of_its_kind():
    richer = rules_with(PATRONS, "tile_kinds: {patron: {numbers: {fee: 3}}}")
    assert "tile_kinds.patron.tiles.banker" in changed_between(rules_with(PATRONS), richer)
