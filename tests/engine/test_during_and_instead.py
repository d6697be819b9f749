"""Phrases that hold only while one rule runs, and triggers that act instead of a rule or of a figure's loss."""

from itertools import permutations

import pytest

import aoe3
from support import after_set_up, rules_with

PAY = """
    procedures:
      pay: {name: Pay, takes: 'payer as player, bonus as number', do: "payer gains $1\\ntip(payer)"}
      tip: {name: Tip, takes: player, do: player gains $2}
"""
BATTLE = "add 2 soldiers of red to peru\nadd 2 colonists of blue to peru\nfight(red, blue, peru)"


def rule(field, name="house"):
    return f"rules:\n  {name}: {{name: {name}, {field}}}"


def after_battle(*variants, plugins=()):
    """Red's two soldiers hit both of Blue's colonists in Peru."""
    game = after_set_up(BATTLE, *variants, plugins=plugins)
    game.choose(game.decision.options[0])
    return game


def colonists(game):
    return game.get("[count(colonists of blue in peru), count(colonists of blue in brazil)]")


def test_a_trigger_hears_only_while_its_rule_runs_and_all_that_this_sets_off():
    heard = rule("when: {money gained during pay: player gains amount VP}")
    game = after_set_up("red gains $4\npay(red, 0)\ntip(red)", PAY, heard)
    assert game.get("red.vp") == 1 + 2


def test_a_change_can_name_what_the_running_rule_takes():
    game = after_set_up("pay(red, 5)\ntip(blue)", PAY, rule("changes: {money gained during pay: value + bonus}"))
    assert game.get("[red.money, blue.money]") == (10 + 6 + 7, 10 + 2)


def test_a_rule_is_still_running_after_a_choice_in_it_and_not_after_its_end():
    heard = rule("when: {figure lost during fight: attacker gains 1 VP, after fight: remove soldiers in peru}")
    later = rule("when: {before placement: remove figures of red in hand}", "later")
    assert after_battle(heard, later).get("red.vp") == 2 + 2


@pytest.mark.parametrize(
    ("phrase", "effect", "times"),
    [
        ("good drawn during offer_goods", "draw 1 from goods_supply to red.goods\noffer_goods", 4 + 4),  # set-up too
        ("money gained during each_round", "red gains $1\nannounce each_round(red)", 1),
        ("money gained during each_round", "announce each_round(red) to taxation", 1),
        ("colonist removed during warfare", "add a colonist of red to warfare\nresolve warfare", 1),
    ],
)
def test_it_goes_for_any_phrase_and_any_rule(phrase, effect, times):
    heard = rule(f"when: {{{phrase}: red gains 1 VP, each_round: player gains $1}}")
    assert after_set_up(effect, heard).get("red.vp") == times


def test_a_loss_that_a_plugin_deals_is_during_the_rule_that_it_replaces():
    sure_hits = "rules: {battle_dice: {numbers: {hits_on: 1}}}"
    heard = rule("when: {figure lost during fight: attacker gains 1 VP}")
    assert after_battle(sure_hits, heard, plugins=["dice-battles"]).get("red.vp") == 2


@pytest.mark.parametrize(
    ("effect", "left"),
    [("do nothing", (2, 0)), ("move figure to brazil", (0, 2)), ("remove figure", (0, 0)), ("as usual", (0, 0))],
)
def test_a_trigger_decides_what_becomes_of_each_figure(effect, left):
    assert colonists(after_battle(rule(f"when: {{instead of colonist lost: {effect}}}"))) == left


def test_only_a_figure_that_the_trigger_removes_is_heard_as_lost():
    ransom = '"player may choose fee from [1]:\\n  player pays $fee\\nelse:\\n  remove figure"'
    game = after_battle(rule(f"when: {{instead of colonist lost: {ransom}, colonist lost: red gains 1 VP}}"))
    game.choose("1")
    game.choose(game.decision.options[-1])
    assert (colonists(game), game.get("[red.vp, blue.money]")) == ((1, 0), (1, 9))


def test_other_figures_and_other_losses_go_as_ever():
    spare = rule("when: {instead of colonist lost during fight: do nothing}")
    lines = "add a colonist of blue to peru\nadd a soldier of blue to peru\nremove figures in peru"
    assert after_set_up(lines, spare).get("count(figures in peru)") == 0
    assert after_set_up(lines, spare.replace(" during fight", "")).get("count(figures in peru)") == 1


def test_a_box_is_emptied_all_the_same():
    spare = rule("when: {instead of figure lost: do nothing}")
    game = after_set_up("add a colonist of red to initiative\nremove initiative.figures", spare)
    assert game.get("count(figures in boxes)") == 0


def test_a_wider_phrase_may_replace_the_loss_that_a_narrower_one_lets_happen():
    narrow = rule('when: {instead of colonist lost during fight: "blue gains 1 VP\\nremove figure"}')
    game = after_battle(rule("when: {instead of figure lost: move figure to brazil}", "wide"), narrow)
    assert (colonists(game), game.get("blue.vp")) == ((0, 2), 2)


def test_a_building_saves_only_its_owners_figures_and_only_while_it_acts():
    once = "move this from owner.buildings to unsold_buildings"
    hospital = f"buildings: {{hospital: {{name: Hospital, age: 3, when: {{instead of figure lost: {once}}}}}}}"
    lines = "add 2 colonists of red to peru\nadd 3 colonists of blue to peru\nremove figures in peru"
    game = after_set_up(f"move hospital from building_supply to blue.buildings\n{lines}", hospital)
    assert game.get("[count(figures of red in peru), count(figures of blue in peru)]") == (0, 1)


def test_the_line_that_removed_one_figure_finds_it_where_the_trigger_put_it():
    lines = "add a colonist of blue to peru\nfor figure in figures in peru:\n  remove figure\n  move figure to canada"
    game = after_set_up(lines, rule("when: {instead of colonist lost: move figure to brazil}"))
    assert game.get("[count(figures in brazil), count(figures in canada)]") == (0, 1)


@pytest.mark.parametrize(
    ("effect", "figures"), [("as usual", (2, 0)), ("move figure to brazil", (2, 2)), ("do nothing", (2, 2))]
)
def test_a_list_that_was_removed_holds_what_came_of_its_figures(effect, figures):
    lines = "add 4 colonists of red to peru\nlet party = first(figures in peru, 2)\nremove party\nmove party to canada"
    game = after_set_up(lines, rule(f"when: {{instead of colonist lost: {effect}}}"))
    assert game.get("[count(figures in peru), count(figures in canada)]") == figures


@pytest.mark.parametrize("effect", ["as usual", "remove figure"])
def test_a_change_to_the_number_lost_counts_once(effect):
    armour = rule(f"changes: {{colonist lost: value - 1}}, when: {{instead of colonist lost: {effect}}}")
    assert colonists(after_battle(armour)) == (1, 0)


@pytest.mark.parametrize(("first", "second"), [*permutations(["colonist lost", "figure lost during fight"])])
def test_of_two_phrases_with_as_many_parts_the_later_acts(first, second):
    spare = rule(f"when: {{instead of {first}: do nothing}}", "spare")
    assert colonists(after_battle(spare, rule(f"when: {{instead of {second}: move figure to brazil}}"))) == (0, 2)


def test_a_trigger_may_replace_a_loss_that_another_causes():
    revenge = rule(
        'when: {instead of colonist lost: "if player == red:\\n  remove figures of blue in peru\\nas usual"}'
    )
    flee = rule("when: {instead of colonist lost: 'if player == blue: move figure to brazil'}", "flee")
    lines = "add a colonist of red to peru\nadd a colonist of blue to peru\nremove figures of red in peru"
    assert colonists(after_set_up(lines, flee, revenge)) == (0, 1)


def test_a_box_hears_what_happens_during_another():
    heard = "boxes: {warfare: {when: {money gained during initiative: red gains 1 VP}}}"
    assert after_set_up("add a colonist of red to initiative\nresolve initiative", heard).get("red.vp") == 1


def test_a_region_hears_only_the_rule_that_is_about_it():
    heard = "regions: {peru: {when: {vp gained during majority: player gains $1}}}"
    lines = "add 3 colonists of red to peru\nadd 3 colonists of red to brazil\nresolve region_scoring"
    assert after_set_up(lines, heard).get("red.money") == 10 + 1


def test_each_copy_of_a_tile_acts_on_one_loss():
    shrine = 'shrine: {name: Shrine, age: 3, copies: 2, when: {instead of figure lost: "owner gains 1 VP\\nas usual"}}'
    lines = "move [shrine, shrine] from building_supply to red.buildings\nremove first(figures of red in hand)"
    assert after_set_up(lines, f"buildings: {{{shrine}}}").get("red.vp") == 2


def test_why_names_the_trigger_at_which_as_usual_ends():
    inner, outer = rule("when: {instead of fight: red gains $1}", "inner"), rule("when: {instead of fight: as usual}")
    assert any("“inner” acts instead" in str(each) for each in after_set_up(BATTLE, inner, outer).why("Peru", round=1))


def test_a_phrase_borrows_no_figures_as_they_may_have_moved():
    with pytest.raises(aoe3.RulesError, match="nothing is called `party` here"):
        rules_with(rule("when: {money gained during expedition: move party to hand}"))


def test_as_usual_runs_the_earlier_trigger_and_then_the_rule_and_comes_back():
    count = (
        "markers: {digits: {name: digits}}\nprocedures: {count_up: {name: Count, do: set digits to digits * 10 + 3}}"
    )
    note = "set digits to digits * 10 + "
    inner = rule(f'when: {{instead of count_up: "{note}2\\nas usual\\n{note}4", after count_up: {note}6}}', "inner")
    outer = rule(f'when: {{instead of count_up: "{note}1\\nas usual\\n{note}5"}}', "outer")
    game = after_set_up("count_up", count, inner, outer)
    assert game.get("digits") == 123456
    assert not [each for each in game.rules.warnings if "overrules" in each.message]


def test_why_does_not_say_that_a_rule_was_replaced_if_it_went_on_as_usual():
    said = [str(each) for each in after_battle(rule("when: {instead of fight: as usual}")).why("Peru", round=1)]
    assert "Blue loses 2 colonists in Peru." in said
    assert not [each for each in said if "instead" in each]


def test_as_usual_belongs_in_an_instead_of_trigger():
    with pytest.raises(aoe3.RulesError, match="belongs in an `instead of` trigger"):
        rules_with(rule("when: {before fight: as usual}"))


def test_a_place_serves_as_a_region_if_it_is_one():
    flee = rule("when: {instead of colonist lost: move figure to first(place.borders where it == brazil)}")
    assert colonists(after_battle(flee)) == (0, 2)
    with pytest.raises(aoe3.RulesError, match=r"(?s)needs a region, and hand is none.*in regions"):
        after_set_up("remove figures of red in hand", flee)


@pytest.mark.parametrize(
    ("trigger", "warning"),
    [
        ("colonist lost: move figure to peru", "write `instead of colonist lost`"),
        ("colonist removed: move figure to peru", "`figure` has been removed when this line runs"),
        ("colonist lost during income: player gains $1", "nothing in `income` sets off `colonist lost`"),
        ("colonist removed during income: player gains $1", "nothing in `income` sets off `colonist removed`"),
        ("instead of fight: 'fight(attacker, defender, region)'", "write `as usual`"),
        ("money gained during initiative: do nothing, colonist removed during trade_goods: do nothing", None),
        ("colonist lost during warfare: player gains $1", None),
        ("soldier lost during placement: player gains $1", None),  # by the swap
        ("instead of colonist lost: move figure to peru", None),
    ],
)
def test_a_trigger_that_cannot_act_draws_a_warning(trigger, warning):
    warnings = [str(each) for each in rules_with(rule(f"when: {{{trigger}}}")).warnings]
    assert [warning in each for each in warnings] == ([True] if warning else [])


@pytest.mark.parametrize(
    ("moment", "about", "words"),
    [
        ("colonist lost", "Brazil", "“house” comes too late: Blue's colonist has been removed already."),
        ("instead of colonist lost", "Peru", "Blue's colonist in Peru is not lost at once: “house” acts instead."),
    ],
)
def test_why_tells_what_became_of_the_figure(moment, about, words):
    assert words in map(str, after_battle(rule(f"when: {{{moment}: move figure to brazil}}")).why(about, round=1))
