"""What counts as a changed rule, and so may be learnt anew."""

import shutil

import pytest

import aoe3
from aoe3.bots.changes import changed_between, changed_since
from aoe3.bots.weights import weights_beside
from support import ROOT, rules_with


def changed_by(variant):
    return changed_between(aoe3.load_rules(), rules_with(variant))


def test_the_shipped_weights_are_for_the_shipped_rules():
    rules = aoe3.load_rules()
    hint = "Run `aoe3 tune rules/weights/standard.json`, with --keep if the game plays as before."
    assert changed_since(weights_beside(rules).fitted_to, rules) == [], hint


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
    folder = shutil.copytree(ROOT / "rules", tmp_path / "mine", ignore=shutil.ignore_patterns("weights"))
    file = folder / "buildings.yaml"
    file.write_text(file.read_text("utf-8").replace("{loot: 20}", "{loot: 2}"), "utf-8")
    rules = aoe3.load_rules(folder)
    assert changed_since(weights_beside(rules).fitted_to, rules) == ["buildings.conquest_of_the_inca_empire"]


def test_a_plugin_changes_the_rules_that_it_names(tmp_path):
    plugin = tmp_path / "spoils.py"
    plugin.write_text(
        "import aoe3\n@aoe3.hookimpl\ndef aoe3_event(table, event, args):\n"
        "    if event == 'attacked':\n        table.do('victor gains $5', victor=args['attacker'])\n"
    )
    changed = changed_between(aoe3.load_rules(), aoe3.load_rules(plugins=[plugin]))
    assert "boxes.warfare" in changed
    assert "boxes.discovery" not in changed
