"""Formulas that pass the checker and mean something else than they seem to, beside their sound twins."""

import pytest

import aoe3
from support import rules_with


def warnings_for(*lines):
    effect = "".join(f"\n        {line}" for line in lines)
    return rules_with(f"buildings:\n  inn:\n    name: Inn\n    age: 1\n    when:\n      arrival: |{effect}").warnings


@pytest.mark.parametrize(
    ("test", "words"),
    [
        ("any(figures of rival in peru for rival in players)", "`any(any(figures of rival in peru) for"),
        ("none(rival.goods for rival in players)", "list of lists"),
        ("any([owner.goods, red.goods])", "list of lists"),
        ("any(rival.ships for rival in players)", "`any(rival.ships > 0 for"),
        ("any(building.age for building in buildings)", "always yes"),
        ("none(buildings)", "always no, as `buildings` is never empty"),
        ("count(rival.ships > 0 for rival in players) > 1", "counts each no"),
        ("count(rival.goods for rival in players) > 1", "`sum(count(rival.goods) for"),
        ("count(rival.ships for rival in players) > 1", "write `sum`"),
        ("region == discovery", "a region with a box, which are never equal"),
        ("figure.space != colonist_dock", "add `.box`"),
        ("region in boxes", "a region is never in a list of boxes"),
        ("region not in [discovery, warfare]", "never in"),
        ("count(regions - discovery) > 1", "takes nothing out"),
        ("navy in buildings", "always among them"),
        ("owner.money > owner.money", "always no, as both sides are the same"),
        ("soldier == colonist", "both fixed"),
        ("count(owner.goods) >= 0", "always yes, as `count(owner.goods)` is never below 0"),
        ("0 > owner.money", "always no, as `owner.money` is never below 0"),
        ("roll(6) == 0", "runs from 1 to 6"),
        ("first(players ranked by it.vp).rank == 0", "never below 1"),
        ("region != peru or region != brazil", "Write `and`"),
        ("round == 1 and round == 2", "Write `or`"),
        ("any(regions where region.discovered)", "tests `region` each time"),
        ("all(owner.ships > 0 for rival in players)", "tests `owner` each time"),
        ("first(players ranked by owner.vp).player == owner", "ranks all the players alike"),
        ("owner.money * (1 / 2) > 3", "this fraction is 0"),
    ],
)
def test_a_formula_that_means_nothing_is_named(test, words):
    (warning,) = warnings_for("owner gains $1", f"if {test}: owner gains $1")
    assert (warning.severity, warning.location.file.name, warning.location.line) == ("warning", "1.yaml", 8)
    assert words in f"{warning.message}\n{warning.hint}"


@pytest.mark.parametrize(
    "test",
    [
        "any(any(figures of rival in peru) for rival in players)",
        "any(groups(figures of owner in region, 2))",
        "any((rival.goods for rival in players) where count(it) > 2)",
        "any(other.owner for other in figures in peru)",
        "any([round > 2, owner.ships > 0])",
        "count(distinct(other.owner for other in figures in peru)) > 1",
        "figure.place == peru or figure.place in regions",
        "navy in owner.buildings",
        "count(owner.goods) >= seat_bonus",
        "owner.money > 0 and roll(6) == 6",
        "roll(6) > roll(6)",
        "round != starting_money or round != seat_bonus",
        "region != peru and region != brazil",
        "any(players where round > 2)",
        "any(players where it.money > owner.money)",
        "any(regions where any(other.discovered for other in it.borders))",
        "sum(owner.ships for rival in players) > 2",
        "this == inn",
    ],
)
def test_a_sound_formula_is_left_alone(test):
    assert not warnings_for(f"if {test}: owner gains $1")


def test_a_list_of_lists_is_followed_through_a_variable_and_a_value():
    lists = "(rival.goods for rival in players)"
    assert "list of lists" in warnings_for(f"let held = {lists}", "if any(held): owner gains $1")[0].message
    variant = (
        f"values: {{held: {{name: H, is: {lists}}}}}\nphases: {{x: {{name: X, after: income, only_if: any(held)}}}}"
    )
    assert "list of lists" in rules_with(variant).warnings[0].message


@pytest.mark.parametrize(
    "variant",
    [
        "buildings: {inn: {name: Inn, age: 1, points: FORMULA}}",
        "buildings: {inn: {name: Inn, age: 1, text: '{FORMULA}'}}",
        "metrics: {odd: {name: Odd, is: FORMULA}}",
        "boxes: {warfare: {conditions: {odd: FORMULA > 1}}}",
        "boxes: {capital_building: {choices: {building: {conditions: {odd: FORMULA > 1}}}}}",
    ],
)
def test_every_field_with_a_formula_is_looked_at(variant):
    (warning,) = rules_with(variant.replace("FORMULA", "count(each.discovered for each in regions)")).warnings
    assert "counts each no" in warning.message


def test_a_resource_that_can_be_negative_may_be_tested_for_it():
    variant = "rules: {debt: {name: Debt, when: {each_round: 'if player.money < 0: player gains $1'}}}"
    assert rules_with(variant).warnings
    assert not rules_with(variant, "resources: {money: {can_be_negative: yes}}").warnings


def chapel(change):
    return f"buildings:\n  chapel:\n    name: Chapel\n    age: 1\n    changes:\n      converts: {change}"


@pytest.mark.parametrize(
    ("change", "hint"),
    [
        ("+1", "value + 1"),
        ("-1", "value - 1"),
        ("+ owner.ships", "value + owner.ships"),
        ("+2 * owner.ships", "value + 2 * owner.ships"),
        ("-$2", "value - $2"),
        ("+$2", "value + $2"),
        ("{to: +1}", "value + 1"),
        ("+1 if round > 3 else value", "value + 1"),
        ("value if round > 3 else -1", "value - 1"),
    ],
)
def test_a_change_that_is_only_a_step_is_named(change, hint):
    (warning,) = rules_with(chapel(change)).warnings
    assert warning.location.line == 6
    assert f"`{hint}`" in warning.hint


@pytest.mark.parametrize("change", ["* 2", "*2", "'* 2'", "/ 2", "- 2", "+= 2", "{to: *2}"])
def test_a_change_that_starts_with_an_operator_is_shown_how_to_say_it(change):
    with pytest.raises(aoe3.RulesError, match=r"(?s)1\.yaml:6:.*`value [-+*/] 2`"):
        rules_with(chapel(change))


@pytest.mark.parametrize("change", ["2", "(-1)", "value + 1", "value +1", "+1 + value", "-value", "1 + owner.ships"])
def test_a_change_may_set_or_add(change):
    assert not rules_with(chapel(change)).warnings


@pytest.mark.parametrize("points", ["-2", "+2"])
def test_points_may_have_a_sign(points):
    assert not rules_with(f"buildings: {{slum: {{name: Slum, age: 1, points: {points}}}}}").warnings


def test_a_plus_is_no_step_in_a_marker_or_a_new_formula_either():
    assert "`increase round by 1`" in warnings_for("set round to +1")[0].hint
    assert not warnings_for("let step = +1", "set step to -1", "set round to +round + step")
    (warning,) = rules_with("values: {converts: {text: More., is: +1}}").warnings
    assert "converts: value + 1" in warning.hint
