"""A variant changes one line of another rule's effect, by the name that the line makes."""

import pytest

import aoe3
from aoe3.bots.changes import changed_between
from support import after_set_up, rules_with

GIFTS = """
    procedures:
      gifts:
        name: Gifts
        do: |
          let size = 2
          let turn = 0
          for player in players where it.money > 0:
            increase turn by 1
            player gains turn * size VP
          red chooses region from regions where region.discovered
"""


def change(field, name="house"):
    numbers = "numbers: {extra: 3}, " if "extra" in field else ""
    return f"rules:\n  {name}: {{name: {name}, {numbers}changes: {{{field}}}}}"


@pytest.mark.parametrize(
    ("changes", "scores"),
    [
        (["gifts.size: value + extra"], (5, 10)),
        (["gifts.player: reversed(value)"], (4, 2)),
        (["gifts.player: value + reversed(value)"], (2 + 8, 4 + 6)),
        (["gifts.player: seats where it in value and it == blue and size == 2"], (0, 2)),
        (["gifts.player: '[]'"], (0, 0)),
        (["gifts.size: roll(1) + 2", "gifts.size: 'count(range(1, 6) where it <= value)'"], (3, 6)),
        (["gifts.size: value + 1", "gifts.size: value * 10"], (30, 60)),
        (["cap: {value: gifts.size, to: 'min(value, 7)', last: yes}", "gifts.size: value * 10"], (7, 14)),
    ],
)
def test_a_variable_or_a_loop_is_changed(changes, scores):
    variants = [change(each, f"house_{n}") for n, each in enumerate(changes)]
    assert after_set_up("gifts", GIFTS, *variants).get("[red.vp, blue.vp]") == scores


def test_a_choice_keeps_its_conditions_when_its_options_are_changed():
    own = change("gifts.region: '[peru, brazil, canada] if chooser == red else value'")
    game = after_set_up("set peru.discovered to yes\nset canada.discovered to yes\ngifts", GIFTS, own)
    assert game.decision.options == ["Peru", "Canada"]


@pytest.mark.parametrize(
    ("variant", "message"),
    [
        (change("placement.players: value"), "It has: .*placement.player"),
        (change("placment.player: value"), "Did you mean `placement.player`"),
        (change("placement.player: 3"), "a number, but a list of players is needed"),
        (change("trade_goods.good: shuffled(value)"), "cannot be used in a formula or a choice"),
        ("buildings: {navy: {changes: {placement.player: value}}}", "a tile cannot change a line"),
        (change("x: {value: placement.player, to: value, whose: own}"), "holds whenever the line runs"),
        ("goods: {gold: {changes: {placement.player: value}}}", "a tile cannot change a line"),
    ],
)
def test_a_change_that_cannot_be_made_is_a_fault(variant, message):
    with pytest.raises(aoe3.RulesError, match=message):
        rules_with(variant)


def test_a_fault_in_play_and_a_why_lead_to_the_change():
    with pytest.raises(aoe3.RulesError, match="divides by zero") as error:
        after_set_up("do nothing", change("hand_out_supplies.player: value where 1 / it.money > 0"))
    assert str(error.value.faults[0].location).startswith("2.yaml:2")
    game = after_set_up("do nothing", change("hand_out_supplies.player: value + value"))
    assert any("rules.house" in reason.rests_on for reason in game.why("Red money", round=1))


def test_bots_learn_that_the_rule_has_changed():
    changed = changed_between(aoe3.load_rules(), rules_with(change("trade_goods.figure: reversed(value)")))
    assert "boxes.trade_goods" in changed


def test_chooser_is_the_player_of_that_very_choice():
    duel = 'procedures: {duel: {name: Duel, do: "red chooses x from [1]\\nblue chooses target from players"}}'
    game = after_set_up("duel", duel, change("duel.target: value - chooser"))
    game.choose("1")
    assert game.decision.options == ["Red"]


def test_what_is_left_to_chance_is_rolled_once():
    storm = 'procedures: {storm: {name: Storm, do: "let hit = roll(6)\\nred gains hit VP"}}'
    game = after_set_up("storm", storm, change("storm.hit: 'sum(value for each in range(1, 4))'"))
    assert sum(line.kind == "roll" for line in game.ledger) == 1


def test_a_list_that_begins_empty_can_be_given_its_items():
    lines = "add a soldier of red to peru\nadd a captain of red to peru\nfight(red, blue, peru)"
    game = after_set_up(lines, change("fight.fallen: captains in region"))
    assert game.get("count(figures in peru)") == 1


def test_a_change_can_be_removed_by_its_path():
    path, doubled = "rules.house.changes.gifts.size", change("gifts.size: value * 2")
    assert after_set_up("gifts", GIFTS, doubled, f"remove: {path}").get("red.vp") == 2


def test_a_change_that_a_later_one_overwrites_draws_a_warning():
    rules = rules_with(change("placement.player: reversed(value)"), change("placement.player: seats", "later"))
    assert [(str(each.location)[:6], "does nothing" in each.message) for each in rules.warnings] == [("1.yaml", True)]


def test_a_test_goes_by_its_keyword_and_number():
    tests = (
        'procedures: {tests: {name: T, do: "if yes: red gains 1 VP\\nif yes: red gains 2 VP\\nif yes: red gains 4 VP"}}'
    )
    assert after_set_up("tests", tests, change("tests.if: not value, tests.if_3: not value")).get("red.vp") == 2


def test_an_endless_loop_is_put_down_to_the_change_in_it():
    with pytest.raises(aoe3.RulesError, match="steps without a choice") as error:
        after_set_up("red gains $1", change("placement.player: value where it.money > 99"))
    assert "placement.player" in error.value.faults[0].location.file.line(error.value.faults[0].location.line)


@pytest.mark.parametrize(("options", "answer", "vp"), [("[1]", "decline", 5 * 2), ("[1]", "1", 0), ("[]", None, 0)])
def test_a_trigger_hears_that_a_player_declines_before_the_else(options, answer, vp):
    offer = f'do: "red may choose gift from {options}:\\n  do nothing\\nelse:\\n  red gains red.vp VP"'
    heard = "rules: {r: {name: R, when: {offer.gift declined: player gains 5 VP}}}"
    game = after_set_up("offer", f"procedures: {{offer: {{name: Offer, {offer}}}}}", heard)
    if answer:
        game.choose(answer)
    assert game.get("red.vp") == vp


@pytest.mark.parametrize(
    ("moment", "message"),
    [("placement.spt declined", "Did you mean `placement.spot`"), ("placement.spot chosen", "only declining")],
)
def test_a_trigger_at_a_choice_must_name_one_that_is_declined(moment, message):
    with pytest.raises(aoe3.RulesError, match=message):
        rules_with(f"rules: {{r: {{name: R, when: {{{moment}: player gains $1}}}}}}")


def test_a_choice_that_cannot_be_declined_draws_a_warning():
    rules = rules_with("rules: {r: {name: R, when: {placement.spot declined: player gains $1}}}")
    assert ["optional: yes" in each.hint for each in rules.warnings] == [True]


def test_a_change_never_slides_to_the_test_of_a_trigger_that_a_variant_adds():
    tax = "rules: {tax: {name: Tax, when: {before placement: 'if round == 1: red gains 1 VP'}}}"
    more = "rules: {tax: {when: {after set_up: 'if round == 1: blue gains 2 VP'}}}"
    assert after_set_up("red gains $1", tax, change("tax.if: not value")).get("red.vp") == 0
    with pytest.raises(aoe3.RulesError, match="no number or line `if`"):
        rules_with(tax, change("tax.if: not value"), more)


def test_why_finds_a_rule_by_the_lines_that_it_changes():
    game = after_set_up("red gains $1", change("hand_out_supplies.player: value + value"))
    assert "Red gains $10." in map(str, game.why("house", round=1))
