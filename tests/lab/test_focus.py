"""`compare` and `sweep` lead with what was changed."""

import pytest

import aoe3
from aoe3.lab.experiments.focus import focus_on
from aoe3.lab.metrics import catalogue
from support import rules_with

QUICK = {"players": 2, "bot": "random", "jobs": 1}
# One round, with nothing but Huts on offer.
HUTS = """
    rules: {brief: {name: Brief, when: {after income: end the game}}}
    buildings: {hut: {name: Hut, age: 1, copies: 99, price: 0, when: {bought: "owner gains 3 VP\\nowner gains $2"}}}
"""


@pytest.mark.parametrize(
    ("variant", "keys"),
    [
        ("buildings: {navy: {price: 6}}", ["buildings.navy.bought"]),
        ("buildings: {navy: {name: Fleet}}", []),
        ("boxes: {specialists: {named_spaces: {training: {numbers: {fee: 1}}}}}", ["boxes.specialists.placed"]),
        ("settings: {starting_money: 30}", []),
        ("remove: [buildings.navy]", ["buildings.navy.bought"]),
    ],
)
def test_the_focus_is_what_the_variant_touches(variant, keys):
    base = aoe3.load_rules()
    focus = focus_on(base, [rules_with(variant)], catalogue(base, 4, []), picked=[])
    assert [metric.key for metric in focus.metrics] == keys


def test_a_sweep_of_a_price_opens_with_the_building_at_each_value():
    result = aoe3.sweep("buildings.hut.price", [0, 999], rules_with(HUTS), games=6, **QUICK)
    free, dear = (each["changed"]["buildings.hut"] for each in result.data["values"])
    assert result.verdict[0].startswith("Hut was bought in this share of the games that offered it")
    assert (free["offered"], dear["offered"], dear["taken"], dear["rate"]) == (6, 6, 0, 0)
    assert free["taken"] > 0
    assert f"% of {free['holders']}" in str(result)
    assert free["vp"] / 3 == free["gains"]["money"] / 2 >= 1
    row = next(row for row in result.rows if (row.value, row.metric) == ("999", "buildings.hut.bought"))
    assert row.variant_low == 0 < row.variant_high < 0.5
    assert not any("rarely used" in warning for warning in result.warnings)


def test_a_comparison_opens_with_the_new_building_or_with_the_metric_that_is_picked():
    rules = rules_with(HUTS), rules_with(HUTS, "buildings: {hut: {price: 999}}")
    usual = aoe3.compare(rules[1], rules[0], games=3, **QUICK)
    picked = aoe3.compare(rules[1], rules[0], metrics=["Wars", "boxes.warfare.placed"], games=3, **QUICK)
    assert usual.verdict[0].startswith("Hut was bought in 0% of the 3 games that offered it, against ")
    assert picked.data["leading"] == ["metrics.wars", "boxes.warfare.placed"]
    assert [sentence.partition(":")[0] for sentence in picked.verdict[:2]] == ["Wars", "Figures placed in Warfare"]


@pytest.mark.parametrize(
    ("key", "hint"), [("metrics.warz", "Did you mean `metrics.wars`?"), ("navy", "buildings.navy.bought")]
)
def test_a_metric_that_names_nothing_is_refused_before_any_game(key, hint):
    with pytest.raises(aoe3.OptionError) as refusal:
        aoe3.compare("tournament", metrics=key, progress=pytest.fail, **QUICK)
    assert hint in str(refusal.value)
