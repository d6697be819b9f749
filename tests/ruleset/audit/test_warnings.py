"""Each warning stands at the user's line, and sound rules draw none."""

import re
from pathlib import Path

import pytest

import aoe3
from aoe3.engine.game import build_rules
from aoe3.engine.inspect import inspect
from aoe3.ruleset.selection import Selection
from fault_cases import cases
from support import PLUGINS, VARIANTS, rules_with


def warnings_of(*variants):
    return [each for each in rules_with(*variants).warnings if each.severity == "warning"]


@pytest.mark.parametrize("case", list(cases(Path(__file__).with_name("warnings.txt"))))
def test_a_warning_names_its_cause_and_place(case):
    case.check(aoe3.RulesError(*warnings_of(case.text)))


SOUND = {
    "a last change on top of a later new result": """
        rules:
          a: {name: A, changes: {cap: {value: list_price, to: "min(value, 9)", last: yes}}}
          b: {name: B, changes: {list_price: 12}}""",
    "a prompt with the chooser's own secret, a count and what was revealed": """
        markers: {plan: {name: plan, of: player, secret: yes}}
        buildings:
          oracle:
            name: Oracle
            age: 1
            when: {bought: "reveal peru.counter to owner\\nowner chooses region from regions"}
            choices: {region: {prompt: "{chooser.plan}, {count(card_deck)}, {peru.counter}"}}""",
    "a thorough listener": "rules: {a: {name: A, changes: {ships paid: value + 1, ships gained: value + 1}}}",
    "a border taken from both sides": "regions: {new_england: {borders: [virginia]}, canada: {borders: []}}",
    "a border added on one side": "regions: {canada: {borders: [new_england, peru]}}",
    "an order that play follows": "phases: {a: {name: A, after: income, order: 1}, b: {name: B, after: income}}",
    "an instead for one owner beside one for all": """
        rules: {lean: {name: Lean, when: {instead of buy: do nothing}}}
        buildings: {bank: {name: Bank, age: 1, when: {instead of buy: owner gains $1}}}""",
    "a change on top of a new result": """
        rules:
          a: {name: A, changes: {list_price: 12}}
          b: {name: B, changes: {list_price: value - 2}}""",
    "a marker on a single copy": """
        markers: {spent: {name: spent, of: building, starts: no}}
        buildings: {chest: {name: Chest, age: 1, when: {each_round: set this.spent to yes}}}""",
    "a price for each kind of good": """
        markers: {sold: {name: sold, of: good}}
        rules: {market: {name: Market, when: {each_round: "for good in player.goods: increase good.sold by 1"}}}""",
    "one text for both languages": "buildings: {navy: {text: It is worth 1 VP., points: 1}}",
    "a text in each language": "buildings: {navy: {text: {en: 1 VP., de: 1 SP.}, points: 1}}",
    "a better translation": "buildings: {navy: {name: {de: Flotte}}}",
    "the same English again": "buildings: {navy: {name: {en: Navy}}}",
    "remarks": """
        buildings:
          mill:
            name: Mill # the old one
            #2 to be tried next
            text: It grinds. # Or so they say.
              # a remark beneath
            age: 1 #early
            plural: Mills  #plural""",
}


@pytest.mark.parametrize("variant", SOUND.values(), ids=SOUND)
def test_a_sound_variant_draws_no_warning(variant):
    assert not warnings_of(variant)


@pytest.mark.parametrize(
    "chosen", [{}, *({"variants": [name]} for name in VARIANTS), *({"plugins": [name]} for name in PLUGINS)], ids=str
)
def test_nothing_shipped_draws_a_warning(chosen):
    assert not aoe3.load_rules(**chosen).warnings


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        (
            "rules: {a: {name: A, when: {instead of income: do nothing}}}",
            "rules: {b: {name: B, when: {instead of income: do nothing}}}",
            "this overrules `instead of income` of `a` at 1.yaml:1",
        ),
        (
            "rules: {a: {name: A, order: 2, when: {after income: red gains $1}}}",
            "rules: {b: {name: B, order: 1, when: {after income: red loses $1}}}",
            "does not put `b` ahead of `a`",
        ),
        (SOUND["one text for both languages"], "buildings: {navy: {points: per_ship * owner.ships}}", "as before"),
        (SOUND["a marker on a single copy"], "buildings: {chest: {copies: 2}}", "share the marker"),
        (
            "rules: {a: {name: A, when: {each_round: {text: Gain $1., do: player gains $1}}}}",
            "rules: {a: {when: {each_round: {do: player gains $2}}}}",
            "its text still reads as before",
        ),
    ],
)
def test_between_two_variants_the_later_one_is_named(first, second, words):
    (warning,) = warnings_of(first, second)
    assert warning.location.file.name == "2.yaml"
    assert words in warning.message


def test_a_second_variant_may_finish_what_the_first_began():
    assert not warnings_of("regions: {new_england: {borders: [virginia]}}", "regions: {canada: {borders: []}}")
    assert not warnings_of("buildings: {navy: {name: {en: Fleet}}}", "buildings: {navy: {name: {de: Flotte}}}")


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        ("|\n      One.\n      #1 gains.", "One. #1 gains."),
        ("|\n      #1 gains.\n      Two.", "#1 gains. Two."),
        ("|\n      # alone", "# alone"),
        (">\n      One.\n# a remark\n      # of ships.\n      Two.", "One. # of ships. Two."),
        ('"One.\n      #1 gains.\n      Two."', "One. #1 gains. Two."),
    ],
)
def test_a_comment_at_the_margin_of_an_effect_leaves_texts_whole(text, whole):
    effect = "|\n          # why\n        if round > 1:\n# a remark\n          owner gains $1"
    rules = rules_with(
        f"buildings:\n  mill:\n    name: Mill\n    text: {text}\n    age: 1\n    when:\n      each_round: {effect}"
    )
    assert inspect(rules).thing("buildings.mill").entry.wording("text") == whole
    assert not rules.warnings


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("settings.starting_money=Off", "the setting `starting_money` is a number, so it cannot be `Off`"),
        ("buildings.navy.numbers.per_ship=yes", "`per_ship` of `navy` is a number"),
        ("ages.age_1.numbers.price=no", "`price` of `age_1` is a number"),
        ("tables.income_sets.rows.three_alike.numbers.alike=1", "is a yes or no"),
        ("markers.university_used.starts=0", "the marker `university_used` is a yes or no"),
        ("markers.ships_waiting.starts=no", "the marker `ships_waiting` is a number"),
    ],
)
def test_a_value_of_another_type_is_one_fault_at_its_own_line(setting, words):
    *keys, value = re.split("[.=]", setting)
    variant = "".join(f"{key}: {{" for key in keys)[:-1] + value + "}" * (len(keys) - 1)
    for load, file in (
        (lambda: rules_with(variant), "1.yaml"),
        (lambda: build_rules(Selection(settings=(setting,)).recipe()), "--set"),
    ):
        with pytest.raises(aoe3.RulesError) as error:
            load()
        (fault,) = error.value.faults
        assert fault.location.file.name == file
        assert words in fault.message


def test_a_value_of_another_type_hides_no_other_fault():
    with pytest.raises(aoe3.RulesError) as error:
        rules_with("settings: {starting_money: Off}\nbuildings: {navy: {points: ownr.ships}}")
    assert [str(fault.location) for fault in error.value.faults] == ["1.yaml:1", "1.yaml:2"]


def test_a_variant_that_rewrites_all_its_readers_may_change_a_type():
    navy = "{numbers: {per_ship: yes}, text: Ships count., points: owner.ships if per_ship else 0}"
    assert not warnings_of(f"buildings: {{navy: {navy}}}")


def test_a_value_of_another_type_that_breaks_no_rule_still_loads():
    first = "settings: {shown: 1}\nrules: {a: {name: A, changes: {converts: value if shown == shown else 0}}}"
    found = warnings_of(first, "settings: {shown: no}")
    assert "`shown` is a number" in found[-1].message
