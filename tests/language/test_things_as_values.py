"""Markers that hold things, rankings of anything, and the names that later built-ins leave to their users."""

import pytest

import aoe3
from support import after_set_up, rules_with

KING = """
markers:
  king: {name: King, holds: player}
  home: {name: Home, holds: region, of: player, starts: peru}
"""


@pytest.mark.parametrize(
    ("effect", "formula", "result"),
    [
        ("do nothing", "[king == nobody, king in players, red.home == peru]", (True, False, True)),
        ("set king to blue\nking gains $1", "blue.money", 11),
        ("set king to blue\nset king to nobody", "king != nobody", False),
        ("set blue.home to brazil\nadd a soldier of blue to blue.home", "count(soldiers in brazil)", 1),
        ("add 2 soldiers of red to brazil", "first(regions ranked by count(it.figures)).region == brazil", True),
        ("add 2 soldiers of red to brazil", "last(regions ranked by count(it.figures)).rank", 2),
        ("set turn_order to reversed(players)", "first(players) == blue", True),
    ],
)
def test_things_are_values(effect, formula, result):
    assert after_set_up(effect, KING).get(formula) == result


def test_a_marker_that_holds_nobody_cannot_act():
    with pytest.raises(aoe3.RulesError, match="`king` holds no player now"):
        after_set_up("king gains $1", KING)


def test_a_marker_keeps_its_thing_in_a_saved_sample(tmp_path):
    after_set_up("set king to blue\nset red.home to nowhere", KING).sample("Red", 1).save(tmp_path / "game.json")
    assert aoe3.Game.load(tmp_path / "game.json").get("king == blue and red.home == nowhere")


@pytest.mark.parametrize(("vp", "scores"), [(0, (6, 0, 0, 0)), (1, (6, 1, 1, 0))])
def test_any_other_tie_has_a_row(vp, scores):
    variant = f"""
    tables: {{majority: {{rows: {{any_other_tie: {{numbers: {{vp: {vp}}}}}}}}}}}
    rules:
      example:
        name: Example
        when:
          after set_up: |
            for player in [red, red, red, blue, blue, yellow, yellow, green]:
              add a colonist of player to peru
            resolve majority(peru)
    """
    rules = rules_with(variant)
    assert aoe3.Game(rules, 4).get("[red.vp, blue.vp, yellow.vp, green.vp]") == scores


def test_a_row_of_an_older_variant_keeps_that_name():
    row = "tables: {majority: {rows: {any_other_tie: {name: Mine, numbers: {rank: 2, tied: 2, vp: 1}}}}}"
    assert aoe3.Game(rules_with(row)).get("[count(majority), count(otherwise(majority))]") == (4, 0)


def test_a_users_names_overrule_later_built_ins():
    own = """
    settings: {nobody: 7}
    values:
      reversed: {name: Reversed, takes: number, is: 0 - number}
      otherwise: {name: Otherwise, is: nobody}
      nothing: {name: Nothing, is: 0}
    """
    assert aoe3.Game(rules_with(own)).get("[reversed(2), otherwise, nothing, count(reversed(players))]") == (
        -2,
        7,
        0,
        4,
    )


def test_a_building_has_its_own_price():
    game = aoe3.Game(rules_with("buildings: {navy: {price: 7}, glory: {price: value - 1}}"))
    assert game.get("[list_price(navy), list_price(glory), list_price(power)]") == (7, 19, 20)


def test_variants_narrow_the_number_of_players():
    assert rules_with("for_players: [3, 4]", "for_players: [2, 3]").player_counts == range(3, 4)
    with pytest.raises(aoe3.RulesError, match="nobody could play this"):
        rules_with("for_players: 3", "for_players: 4")
    with pytest.raises(aoe3.RulesError, match="leave a gap"):
        rules_with("for_players: [2, 4]")
