"""Every change can be heard, and its amount changed."""

import pytest

import aoe3
from support import after_set_up, rules_with


def with_harbour(field, effect):
    """Red owns a building with this field."""
    harbour = f"buildings:\n  harbour: {{name: Harbour, age: 3, {field}}}"
    return after_set_up(f"move harbour from building_supply to red.buildings\n{effect}", harbour)


@pytest.mark.parametrize(
    ("phrase", "effect", "times"),
    [
        ("ship gained", "red gains 2 ships\nblue gains a ship\nred gains 0 ships", 1),
        ("money gained", "blue pays $3 to red\nblue pays $1", 1),
        ("money paid", "red pays $3\nred loses $1\nblue pays $1 to red", 1),
        ("money lost", "red pays $3\nred loses $1\nred gains -$1", 2),
        ("money gained for soldier", "red gains $1 for soldier\nred gains $1 for captain\nred gains $1", 1),
        ("money paid for building", "red pays $1 for navy\nred pays $1 for gold\nred pays $1 for stable", 2),
        ("ships lost", "red loses a ship", 0),
        ("soldiers gained", "red gains 2 soldiers\nadd a soldier of red to peru\nred gains a captain", 3),
        ("figure gained", "replace first(figures of red in hand) with a soldier", 1),
        ("colonist lost", "remove figures of red in hand\nadd a colonist of red to warfare\nresolve warfare", 5),
        ("colonist removed", "add a colonist of red to warfare\nresolve warfare", 1),
        ("figure moved", "move figures of red in hand to peru\nmove first(hand.figures) to peru", 5),
        ("good gained", "draw 2 from goods_supply to red.goods\ndraw 1 from goods_supply to blue.goods", 2),
        ("gold gained", "move [gold, sugar] from goods_supply to red.goods", 1),
        ("goods lost", "draw 2 from goods_supply to red.goods\nmove red.goods to blue.goods", 2),
        ("card drawn", "draw 2 from card_deck to drawn_card\nmove drawn_card to card_deck", 2),
        ("good drawn to goods", "draw 1 from goods_supply to red.goods\ndraw 1 from goods_supply to blue.goods", 1),
        ("good moved from goods_offer", "move goods_offer to goods_supply\noffer_goods", 4),
        ("this gained", "draw 1 from building_supply to red.buildings", 1),
    ],
)
def test_a_trigger_hears_a_change(phrase, effect, times):
    assert with_harbour(f"when: {{{phrase}: owner gains 1 VP}}", effect).get("red.vp") == times


def test_a_trigger_is_told_what_changed():
    moved = "'if origin == hand and place == peru: owner gains 1 VP'"
    when = f"when: {{ships gained: owner gains $2 * amount, figure moved: {moved}}}"
    game = with_harbour(when, "red gains 3 ships\nmove first(figures of red in hand) to peru")
    assert game.get("[red.money, red.vp]") == (16, 1)


def test_a_trigger_may_ask_in_the_middle_of_another_effect():
    when = 'when: {ship gained: "owner chooses bonus from [1, 2]\\nowner gains bonus VP"}'
    game = with_harbour(when, "red gains a ship\nred gains $red.vp")
    game.choose("2")
    assert game.get("red.money") == 12


@pytest.mark.parametrize(
    ("change", "effect", "formula", "result"),
    [
        ("money gained: value + 1", "red gains $2\nred gains $0\nblue gains $2", "[red.money, blue.money]", (13, 12)),
        ("money gained: value + 1", "blue pays $2 to red", "[red.money, blue.money]", (13, 8)),
        ("money paid: value - 5", "red pays $2 to blue", "[red.money, blue.money]", (10, 10)),
        ("money paid: value + 5", "red pays $8 to blue", "[red.money, blue.money]", (0, 20)),
        ("vp lost: 0", "red loses 3 VP\nred gains -2 VP", "red.vp", 0),
        ("soldiers gained: 2 * value", "red gains a soldier\nred gains a captain", "count(figures of red in hand)", 8),
        ("figure gained: value + 9", "add a soldier of red to colonist_dock.x", "count(soldiers in boxes)", 1),
        ("figure gained: value + 9", "add a soldier of red to warfare", "count(soldiers in boxes)", 4),
        ("figure gained: value + 9", "add a soldier of red to discovery", "count(soldiers in boxes)", 10),
        ("soldiers gained: 0", "replace figures of red in hand with a soldier", "count(colonists of red in hand)", 5),
        ("figures lost: value - 1", "remove figures of red in hand", "count(figures of red in hand)", 1),
        ("goods drawn to goods: value + 1", "draw 1 from goods_supply to red.goods\n"
         "draw 1 from goods_supply to blue.goods", "[count(red.goods), count(blue.goods)]", (2, 1)),
    ],
)  # fmt: skip
def test_a_change_alters_an_amount(change, effect, formula, result):
    assert with_harbour(f"changes: {{{change}}}", effect).get(formula) == result


def test_a_limit_that_is_last_holds_against_a_building():
    limit = """
    buildings: {harbour: {name: Harbour, age: 3, changes: {soldiers gained: value + 5}}}
    rules:
      limit:
        name: Limit
        changes: {most: {value: soldiers gained, to: 'min(value, 3)', last: yes}}
    """
    game = after_set_up("move harbour from building_supply to red.buildings\nred gains a soldier", limit)
    assert game.get("count(soldiers of red in hand)") == 3


def test_the_ledger_tells_of_a_changed_amount():
    game = with_harbour("changes: {ships gained: value + 1}", "red gains a ship")
    assert [line.rule for line in game.ledger if line.kind == "change"] == ["buildings.harbour"]


def test_a_trigger_that_sets_itself_off_is_a_fault_at_its_line():
    with pytest.raises(aoe3.RulesError, match="sets itself off for ever") as error:
        with_harbour("when: {money gained: owner gains $1}", "red gains $1")
    assert str(error.value.faults[0].location).startswith("2.yaml:2")


@pytest.mark.parametrize(
    ("field", "message"),
    [
        ("when: {shps gained: do nothing}", "Did you mean `ships`"),
        ("when: {gains ship: do nothing}", "`ship gained`"),
        ("when: {gained: do nothing}", "`money gained`"),
        ("when: {money drawn: do nothing}", "nothing that happens to a resource"),
        ("when: {before money paid: do nothing}", "always acts afterwards"),
        ("when: {instead of money paid: do nothing}", "To alter its amount, write that under `changes`"),
        ("when: {before soldier lost: do nothing}", "write `instead of soldier lost`"),
        ("when: {instead of soldir lost: do nothing}", "Did you mean `soldier`"),
        ("when: {instead of soldier lost for fight: do nothing}", "write `soldier lost during fight`"),
        ("when: {soldier lost in battle: do nothing}", "write `soldier lost during RULE`"),
        ("when: {soldier lost during battle: do nothing}", "Did you mean `start_battle`"),
        ("when: {money gained for start_war: do nothing}", "write `during start_war`"),
        ("when: {expedition_failed during explore_region: do nothing}", "`after explore_region`"),
        ("changes: {navy acts during income: no}", "cannot go on with `during`"),
        ("when: {good drawn to card_deck: do nothing}", "no pile `card_deck` for such tiles"),
        ("when: {navy acts: do nothing}", "under `changes`"),
        ("changes: {good gained: 2}", "no amount to change"),
    ],
)
def test_a_phrase_that_names_nothing_is_a_fault(field, message):
    with pytest.raises(aoe3.RulesError, match=message):
        rules_with(f"rules: {{tax: {{name: Tax, {field}}}}}")


def test_an_amount_can_be_changed_by_its_cause():
    game = with_harbour("changes: {money gained for soldier: value * 2}", "red gains $3 for soldier\nred gains $1")
    assert game.get("red.money") == 10 + 6 + 1


@pytest.mark.parametrize(
    ("phrase", "message"),
    [("money gained for soldeir", "Did you mean `soldier`"), ("soldier gained for peru", "is not gained `for`")],
)
def test_a_wrong_cause_is_refused(phrase, message):
    with pytest.raises(aoe3.RulesError, match=message):
        with_harbour(f"when: {{{phrase}: owner gains 1 VP}}", "do nothing")
