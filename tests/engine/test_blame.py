"""A base rule that fails under a variant: the message leads with the variant's line, and then shows the rule."""

import pytest

import aoe3
from forked import run_forked
from support import random_game, rules_with

BUY = "buyer pays $price(figure, building)"

# Each variant marks the line to blame. The lines around it are innocent.
CASES = {
    "a change": (
        """
        settings: {starting_money: 30}
        rules:
          fee: {name: Fee, changes: {price: value + 1}}
          sale: {name: Sale, changes: {price: value - 12}}  # blame
          tip: {name: Tip, changes: {price: value - 1}}
        """,
        "This change took `price` from 11 to -1.",
        BUY,
    ),
    "the number of the age that was read": (
        """
        ages:
          age_3: {numbers: {price: -7}}
          age_1: {numbers: {price: -1}}  # blame
        """,
        "This sets `ages.age_1.numbers.price` to -1.",
        BUY,
    ),
    "a setting": (
        """
        settings:
          starting_money: 12
          seat_bonus: 999999999  # blame
        """,
        "This sets `settings.seat_bonus` to 999999999.",
        "player gains $seat_bonus * ahead",
    ),
    "a number behind a value": (
        """
        settings: {seat_bonus: 2}
        boxes: {specialists: {named_spaces: {training: {numbers: {fee: -2}}}}}  # blame
        """,
        "numbers.fee` to -2.",
        "owner pays $training_cost",
    ),
    "a table row": (
        """
        settings: {starting_money: 0}
        tables:
          income_sets:
            rows:
              four_alike: {name: Four}
              any_three: {numbers: {payment: 999999999}}  # blame
        """,
        "any_three.numbers.payment` to 999999999.",
        "player gains $each_set.payment",
    ),
    "a formula": (
        """
        settings: {starting_money: 12}
        values:
          list_price: {is: 0 - 3}  # blame
        """,
        "This formula gives `list_price`.",
        BUY,
    ),
    "the caller, and not its twin in the other branch": (
        """
        rules:
          r:
            name: R
            when:
              after set_up: |
                if round > 1:
                  explore_region(red, [], peru)
                else:
                  explore_region(red, [], caribbean)  # blame
        """,
        "This line calls on it.",
        "first(region.counter)",
    ),
    "a line that took the money": (
        """
        settings: {starting_money: 12}
        rules:
          r: {name: R, when: {before buy: figure.owner loses $100}}  # blame
        """,
        "This line changed `money` before.",
        BUY,
    ),
    "a condition that was loosened": (
        """
        settings: {starting_money: 0}
        boxes: {capital_building: {choices: {building: {conditions: {affordable: {require: yes}}}}}}  # blame
        """,
        "This condition decides what can be chosen.",
        BUY,
    ),
    "a condition that was removed": (
        """
        settings: {starting_money: 0}
        remove: [boxes.capital_building.choices.building.conditions.affordable]  # blame
        """,
        "This removes `boxes.capital_building.choices.building.conditions.affordable`.",
        BUY,
    ),
    "no room for a figure": (
        """
        settings: {new_colonists: 20}
        boxes: {merchant_shipping: {spaces: 9}, discovery: {spaces: 9}}  # blame
        """,
        "its spaces.",
        "player must place figure on spot",
    ),
    "no room for a building's figure": (
        """
        settings: {starting_money: 30}
        boxes: {discovery: {spaces: 0}}  # blame
        """,
        "This gives `discovery` its spaces.",
        "of owner to discovery",
    ),
    "the spaces of a box": (
        """
        settings: {starting_money: 12}
        boxes: {colonist_dock: {numbers: {fewer: 9}}}  # blame
        """,
        "This sets `boxes.colonist_dock.numbers.fewer` to 9.",
        "per_player * count(players) - fewer",
    ),
}


@pytest.mark.parametrize(("variant", "part", "base_rule"), CASES.values(), ids=CASES)
def test_the_variants_line_leads(variant, part, base_rule):
    rules = rules_with(variant)
    with pytest.raises(aoe3.RulesError) as raised:
        [random_game(rules, seed=seed) for seed in range(10)]
    (fault,) = raised.value.faults
    assert fault.location.file.name == "1.yaml"
    assert fault.location.file.line(fault.location.line).endswith("# blame")
    first, rule, *_ = fault.hint.splitlines()
    assert part in first
    assert "at rules/" in first
    assert base_rule in rule


def test_a_game_without_end_is_put_down_to_the_rule_that_should_end_it(monkeypatch):
    monkeypatch.setattr("aoe3.common.limits.CHOICES_IN_A_GAME", 5_100)
    with pytest.raises(aoe3.RulesError) as raised:
        random_game(rules_with("settings: {starting_money: 12}\nphases: {final_scoring: {only_if: round < 0}}"))
    assert raised.value.faults[0].location.line == 2


def test_a_fault_in_the_variants_own_line_stays_as_it_is():
    with pytest.raises(aoe3.RulesError) as raised:
        random_game(
            rules_with("settings: {starting_money: 1}\nrules: {r: {name: R, when: {after set_up: red pays $9}}}")
        )
    assert raised.value.faults[0].location.line == 2
    assert "base game" not in str(raised.value)


def test_a_scenario_names_the_number_too(tmp_path):
    (tmp_path / "a.feature").write_text(
        "Feature: F\n  Scenario: S\n    Given a 3-player game\n    And Red owns Settlers\n"
        "    When Building Benefits resolves\n    Then Red has $0\n"
    )
    done = run_forked("test", "a.feature", "--set", "buildings.settlers.numbers.per_round=-1", cwd=tmp_path)
    assert done.returncode == 1
    assert "This sets `buildings.settlers.numbers.per_round` to -1." in done.stdout + done.stderr
