import pytest

import aoe3
from aoe3.engine.game import position_of
from aoe3.engine.inspect import inspect
from aoe3.views.board import board_of
from aoe3.views.prices import list_price
from aoe3.views.sight import Sight
from support import rules_with

HAND_OVER = "move building from building_offer to figure.owner.buildings"


def prices(game):
    [offer] = (each for each in board_of(Sight(position_of(game))).stores if each.thing.id == "building_offer")
    return {tile.amount for tile in offer.tiles}


def at_purchase(*variants):
    """Red has $10, and may buy."""
    game = aoe3.Game(rules_with(*variants), 2, seed=3)
    game.choose("a colonist in Capital Building")
    assert prices(game) == {10}
    while game.stage == "placement":
        game.choose("a colonist in Merchant Shipping")
    return game


def sale(change):
    return f"rules: {{sale: {{name: Sale, changes: {{price: '{change}'}}}}}}"


def buying(*lines):
    return "procedures:\n  buy:\n    do: |\n" + "".join(f"      {line}\n" for line in lines)


@pytest.mark.parametrize(("change", "price"), [("value", 10), ("value - 3", 7), ("0", 0)])
def test_a_buyer_sees_the_price_that_will_be_paid(change, price):
    assert prices(at_purchase(sale(change))) == {price}


def test_a_buyer_sees_the_price_of_what_is_too_dear():
    dear = "rules: {dear: {name: Dear, changes: {price: value + 5 if building != first(building_offer) else value}}}"
    assert prices(at_purchase(dear)) == {10, 15}


@pytest.mark.parametrize(
    ("lines", "price"),
    [
        (["figure.owner pays $4", HAND_OVER], 4),
        (["figure.owner pays $4 for building", HAND_OVER, "figure.owner pays $2 for building"], 6),
        (["figure.owner pays $4 for building", HAND_OVER, "figure.owner loses $2"], 4),
        ([HAND_OVER], 0),
        ([HAND_OVER, "figure.owner chooses region from regions", "figure.owner pays $10"], 10),
    ],
)
def test_the_price_is_all_that_is_paid_for_the_tile(lines, price):
    assert prices(at_purchase(buying(*lines))) == {price}


def test_another_value_that_falls_to_0_does_not_make_a_tile_free():
    idle = "rules: {idle: {name: Idle, changes: {shipping_worth: 0}}}"
    lines = [HAND_OVER, "figure.owner pays $10", "figure.owner gains shipping_worth(figure) VP"]
    assert prices(at_purchase(idle, buying(*lines))) == {10}


@pytest.mark.parametrize(
    ("own", "amount"), [("37", 37), ("value - 10", 0), ("value + round", None), ("count(players)", None)]
)
def test_a_list_price_is_a_number_only_if_no_position_changes_it(own, amount):
    rules = rules_with(f"buildings: {{hut: {{name: Hut, age: 1, changes: {{list_price: {own}}}}}}}")
    hut, navy = (list_price(rules, inspect(rules).thing(f"buildings.{name}").entry) for name in ("hut", "navy"))
    assert (hut.amount, navy.amount, hut.unit.id) == (amount, 20, "money")
