"""Free actions with their own place and conditions, and what a variant can do to a choice."""

import pytest

import aoe3
from support import after_set_up, rules_with

MARKET = """
markers: {sold: {name: Sold, of: player, starts: no}}
actions:
  sell:
    name: Selling
    verb: sell
    offered_at: placement
    takes: good
    from: player.goods
    conditions: {once: {require: not player.sold, reason: "{player} has sold already."}}
    do: |
      move good from player.goods to goods_supply
      set player.sold to yes
  beg: {name: Begging, verb: beg, offered_at: placement.spot, do: player gains $1}
rules: {tithe: {name: Tithe, when: {after beg: player gains 1 VP}}}
"""
GOODS = "move [gold, sugar] from goods_supply to red.goods"


def test_an_action_is_offered_where_it_says_and_refused_with_its_reason():
    game = after_set_up(GOODS, MARKET)
    assert game.decision.free_actions == ["beg", "sell gold", "sell sugar"]
    game.choose("sell gold")
    assert game.decision.free_actions == ["beg"]
    assert game.decision.why_not("sell sugar") == "Red has sold already."


def test_an_action_may_take_nothing_and_can_be_listened_to(tmp_path):
    game = after_set_up(GOODS, MARKET)
    game.choose("beg")
    game.save(tmp_path / "game.json")
    assert aoe3.Game.load(tmp_path / "game.json").get("[red.money, red.vp]") == (11, 1)


def test_two_variants_add_to_one_list_and_a_third_takes_from_it():
    def allowing(edit):
        return f"boxes: {{trade_goods: {{choices: {{good: {{allows: {edit}}}}}}}}}"

    effect = f"{GOODS}\nadd a soldier of red to peru\nadd a colonist of red to trade_goods\nresolve trade_goods"
    edits = ["{add: beg}", "{add: [swap, sell]}", "{remove: sell}", "{remove: sell}"]
    game = after_set_up(effect, MARKET, *map(allowing, edits))
    assert game.decision.free_actions == ["beg", "swap a soldier in Peru"]
    assert not [note for note in game.rules.warnings if "later one wins" in note.message]


def test_a_border_can_be_added_without_repeating_the_others():
    before, after = (
        aoe3.Game(rules).get("count(peru.borders)")
        for rules in (rules_with(), rules_with("regions: {peru: {borders: {add: canada}}}"))
    )
    assert after == before + 1


def test_a_variant_makes_a_choice_optional():
    optional = "boxes: {trade_goods: {choices: {good: {optional: yes}}}}"
    game = after_set_up("add a colonist of red to trade_goods\nresolve trade_goods", optional)
    game.choose("decline")
    assert game.get("count(red.goods)") == 0


@pytest.mark.parametrize(
    ("variant", "message"),
    [
        ("actions: {beg: {name: Beg, offered_at: placment, do: do nothing}}", "Did you mean `placement`"),
        ("actions: {beg: {name: Beg, takes: good, do: do nothing}}", "Give it both"),
        ("phases: {placement: {choices: {spot: {allows: {remove: swop}}}}}", "Did you mean `swap`"),
        ("phases: {placement: {choices: {spot: {allows: {ad: swap}}}}}", "Did you mean `add`"),
    ],
)
def test_a_slip_is_named(variant, message):
    with pytest.raises(aoe3.RulesError, match=message):
        rules_with(variant)


LOAN = "actions: {borrow: {name: Loan, verb: borrow, do: player gains $10, %s}}"
SHOPPING = "red loses $10\nadd a colonist of red to capital_building\nresolve capital_building"


def test_a_player_who_can_afford_nothing_may_borrow_first():
    game = after_set_up(SHOPPING, LOAN % "offered_at: capital_building")
    assert (game.decision.options, game.decision.free_actions) == (["decline"], ["borrow"])
    game.choose("borrow")
    assert len(game.decision.options) == 5 + 1


def test_nobody_is_asked_who_can_neither_buy_nor_borrow():
    loan = LOAN % "offered_at: capital_building, conditions: {late: {require: round > 1}}"
    assert after_set_up(SHOPPING, loan).decision.id == "placement.spot"


@pytest.mark.parametrize("order", [1, -1])
def test_a_condition_on_a_choice_that_another_variant_drops_draws_a_warning(order):
    cap = "boxes: {capital_building: {choices: {building: {conditions: {one: {require: none(chooser.buildings)}}}}}}"
    closed = "boxes: {capital_building: {text: Closed., resolve: do nothing}}"
    warnings = rules_with(*[cap, closed][::order]).warnings
    assert any("no longer has the choice `building`" in each.message for each in warnings)
