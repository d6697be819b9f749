import pytest

from support import after_set_up


@pytest.mark.parametrize(
    ("effect", "formula", "result"),
    [
        ("red pays $4 to blue", "[red.money, blue.money]", (6, 14)),
        ("red loses $25", "red.money", 0),
        ("red loses $(2 - 5)", "red.money", 10),
        ("red loses -3 VP", "red.vp", 0),
        ("red loses 3 VP", "red.vp", -3),
        ("red gains a ship\nred gains 2 ships", "red.ships", 3),
        ("red gains 2 missionaries", "count(missionaries of red in hand)", 2),
        ("let n = 0\nwhile n < 3:\n  increase n by 1\n  red gains $n", "red.money", 16),
        ("if round == 2:\n  red gains $1\nelse if round == 1:\n  red gains $2\nelse:\n  red gains $3", "red.money", 12),
        ("for player in players:\n  player gains $1\n  stop", "[red.money, blue.money]", (11, 10)),
        ("# a comment\n\nif yes:  # another\n\n   # and one more\n       red gains $1", "red.money", 11),
        ("red gains $(1 +\n  2)", "red.money", 13),
        ("remove 2 colonists of red in hand", "count(figures of red in hand)", 3),
        ("remove 9 colonists of red in hand", "count(figures in hand)", 5),
        ("let few = 0\nremove few colonists of red in hand", "count(figures of red in hand)", 5),
        ("move (1 + 2) figures of red in hand to peru", "count(peru.figures)", 3),
        ("replace a colonist of red in hand with a soldier", "count(soldiers in hand)", 1),
        ("move blue to the front", "first(players) == blue", True),
        ("move figures of red in hand to peru", "[count(red.goods), count(peru.good)]", (1, 0)),
        ("draw 99 from goods_supply to red.goods where it == indigo\nmove goods_offer to red.goods",
         "count(red.goods where it == indigo)", 4),
        ("let one = first(figures of red in hand)\nmove one to peru\nreplace one with a soldier\nmove one to brazil",
         "count(soldiers of red in brazil)", 1),
        ("reveal peru.counter to blue", "[count(seen(peru.counter, red)), count(seen(peru.counter, blue))]", (0, 1)),
        ("reveal card_deck to red\nshuffle card_deck", "count(seen(card_deck, red))", 0),
        ("add a soldier of red to initiative\nresolve initiative", "red.money", 11),
        ("red chooses card from red.cards\nred gains $1", "red.money", 10),
        ("red chooses card from red.cards:\n  red gains $1\nelse:\n  red gains $2\nred gains $4", "red.money", 16),
    ],
)  # fmt: skip
def test_an_effect_changes_the_position(effect, formula, result):
    assert after_set_up(effect).get(formula) == result


def test_a_gap_in_a_box_is_filled_first():
    game = after_set_up(
        "add 3 colonists of red to warfare\nremove first(warfare.figures)\nadd a soldier of blue to warfare"
    )
    assert [str(figure) for figure in game.get("warfare.figures")] == ["Blue soldier", "Red colonist", "Red colonist"]


def test_a_die_shows_every_side_and_no_other():
    game = after_set_up("for n in range(1, 200):\n  red gains roll(3) VP")
    gains = [line.amount for line in game.ledger if line.what == "vp"]
    assert set(gains) == {1, 2, 3}
    assert [(line.amount, line.source) for line in game.ledger if line.kind == "roll"] == [
        (n, "3.yaml:8") for n in gains
    ]


def test_options_name_owner_and_place_only_where_they_differ():
    game = after_set_up(
        "add a soldier of red to peru\nadd a soldier of blue to brazil\nred chooses one from soldiers in regions"
    )
    assert game.decision.options == ["a Red soldier in Peru", "a Blue soldier in Brazil"]


def test_an_inline_condition_explains_a_refusal():
    game = after_set_up("red chooses region from regions where region.discovered")
    assert game.decision.why_not("Peru") == "It fails the condition `region.discovered`."


LISTENERS = """
events:
  feast: {name: Feast, takes: "player, region"}
regions:
  peru: {when: {feast: owner gains 2 VP}}
  brazil: {when: {feast: owner gains 99 VP}}
rules:
  always: {name: Always, when: {feast: player gains 1 VP}}
buildings:
  inn: {name: Inn, age: 3, when: {feast: owner gains 4 VP}}
  tower: {name: Tower, age: 3, copies: 2, when: {feast: owner gains 3 VP}}
  spy: {name: Spy, age: 3, when: {listen: {event: feast, whose: anyone, do: owner gains 5 VP}}}
"""


def test_triggers_run_in_the_documented_order_and_only_for_whom_they_concern():
    game = after_set_up(
        """
        move [tower, inn] from building_supply to red.buildings
        move [tower, spy] from building_supply to blue.buildings
        announce feast(red, peru)
        """,
        LISTENERS,
    )
    gains = [(line.player, line.amount) for line in game.ledger if line.what == "vp"]
    assert gains == [("Red", 1), ("Red", 2), ("Red", 3), ("Red", 4), ("Blue", 5)]


def test_the_last_instead_trigger_replaces_a_procedure_between_its_before_and_after():
    more = """
    procedures:
      gift: {name: Gift, do: red gains 99 VP}
    rules:
      first: {name: First, when: {before gift: red gains 1 VP, instead of gift: red gains 98 VP}}
      second: {name: Second, when: {instead of gift: red gains 2 VP, after gift: red gains 3 VP}}
    """
    assert [line.amount for line in after_set_up("gift", more).ledger if line.what == "vp"] == [1, 2, 3]


def test_changes_apply_in_the_order_in_which_buildings_were_bought():
    more = """
    buildings:
      doubler: {name: Doubler, age: 3, changes: {converts: value * 2}}
    """
    for bought, result in (("cathedral, doubler", 4), ("doubler, cathedral", 3)):
        game = after_set_up(f"move [{bought}] from building_supply to red.buildings", more)
        assert game.get("[converts(red), converts(blue)]") == (result, 1)


def test_the_ledger_names_a_change_that_an_effect_acts_on_but_not_one_that_only_lists_options():
    game = after_set_up("""
        move cathedral from building_supply to red.buildings
        red gains converts(red) VP
        blue gains converts(blue) VP
        red chooses number from range(1, converts(red)) where number <= converts(red)
        """)
    changes = [(line.rule, line.words) for line in game.ledger if line.kind == "change"]
    assert changes == [("buildings.cathedral", "“Converts” rises from 1 to 2")]


def test_a_loop_among_the_options_leaves_the_chooser_alone():
    game = after_set_up("blue chooses rival from (each for each in players) where rival != chooser\nchooser gains 7 VP")
    assert game.decision.options == ["Red"]
    game.choose("Red")
    assert game.scores == {"Red": 0, "Blue": 7}


def test_a_list_that_began_empty_can_be_read_before_the_line_that_fills_it():
    game = after_set_up("""
        let party = []
        for figure in figures of red in hand:
          if count(colonists in party) < 2:
            set party to party + figure
        move party to peru
        """)
    assert game.get("count(figures in peru)") == 2


def test_a_free_action_names_the_owner_of_another_players_figure():
    more = """
    actions:
      evict: {name: evict, takes: figure, from: figures in regions, do: remove figure}
    phases:
      placement: {choices: {spot: {allows: evict}}}
    """
    game = after_set_up("add a colonist of red to peru\nadd a colonist of blue to peru", more)
    assert game.decision.free_actions == ["evict a colonist in Peru", "evict a Blue colonist in Peru"]


def test_a_box_hears_what_is_placed_on_its_named_spaces():
    game = after_set_up("do nothing", "boxes: {specialists: {when: {placed: owner gains 1 VP}}}")
    game.choose("a colonist on the soldier space of Specialists")
    game.choose("a colonist in Warfare")
    assert game.scores == {"Red": 1, "Blue": 0}


def test_a_trigger_that_is_last_runs_after_later_rules_and_buildings():
    more = """
    procedures:
      gift: {name: Gift, do: do nothing}
    buildings:
      mint: {name: Mint, age: 3, when: {before gift: owner gains 2 VP}}
    rules:
      first: {name: First, when: {before gift: {last: yes, do: red gains 3 VP}}}
      second: {name: Second, when: {before gift: red gains 1 VP}}
    """
    game = after_set_up("move mint from building_supply to red.buildings\ngift", more)
    assert [line.amount for line in game.ledger if line.what == "vp"] == [1, 2, 3]


def test_an_instead_trigger_that_is_last_overrules_a_later_one():
    more = """
    procedures:
      gift: {name: Gift, do: do nothing}
    rules:
      first: {name: First, when: {instead of gift: {last: yes, do: red gains 1 VP}}}
      second: {name: Second, when: {instead of gift: red gains 2 VP}}
    """
    game = after_set_up("gift", more)
    assert game.get("red.vp") == 1
    assert any("of `second` can never act" in each.message for each in game.rules.warnings)
