"""A tile's owner gets the chance to build on it."""

from dataclasses import replace

import aoe3
from aoe3.lab.fairness import owner_style
from aoe3.lab.fairness.owner_style import OwnerStyle
from aoe3.lab.fitting.targets import read_target
from aoe3.lab.runs import Run
from aoe3.lab.statistics import Estimate
from support import rules_with

OPTIONS = {"games": 20, "players": 2, "bot": "expert", "adapt": False, "jobs": 1}
# Of two figures, the expert seldom places one in Trade Goods, and the trader mostly one.
MEDALS = """
    settings: {starting_colonists: 2}
    rules: {brief: {name: Brief, when: {after trade_goods: end the game}}}
    piles: {medals: {holds: medal, of: player, acts: yes}}
    tile_kinds: {medal: {name: medal, tiles: {tin: {name: Tin}, purse: {name: Purse}}}}
    remove: [styles.explorer, styles.architect, styles.warlord]
"""
PAYS = '{before trade_goods: "for figure in trade_goods.figures where %s:\\n  figure.owner gains 50 VP"}'


def test_a_tile_that_pays_only_for_another_way_of_playing_is_judged_in_those_hands():
    purse = "tile_kinds: {medal: {tiles: {purse: {when: %s}}}}" % (PAYS % "figure.owner == owner")
    result = aoe3.worth("purse", rules_with(MEDALS, purse), **OPTIONS)
    [row] = result.rows
    assert (row.fairness, row.owner_style) == ("too strong", "trader")
    assert result.verdict[0].startswith("Purse is too strong: played in the trader style")


def test_a_fit_measures_the_tile_in_the_hands_that_build_on_it(monkeypatch):
    """The trial of the styles is that of `worth`, so its result is given here."""

    def best_owner(run, styles, peers, own, risk, seeds):
        return OwnerStyle("trader", Estimate(30, 20, 40), (peers, replace(own, owner="trader")))

    monkeypatch.setattr(owner_style, "best_owner", best_owner)
    rules, run = rules_with(MEDALS), Run(("expert",) * 2, 20, adapts=False)
    side = run.adapted("medals", rules)
    target = read_target("fair:purse", None, run, rules).in_best_hands(run, side, 5)
    peers, own = target.sides(run, side)
    assert (peers.bots_for(0, run.bots), own.bots_for(0, run.bots)) == (run.bots, ("trader", "expert"))
    assert (target.builder, "trader" in own.weights[0].leanings) == ("trader", True)
    assert [each.owner for each in target.for_another_table().sides(run, side)] == ["trader", "trader"]


def test_a_style_that_just_suits_the_rules_is_not_put_down_to_the_tile():
    for_all = "rules: {fair: {name: Fair, when: %s}}" % (PAYS % "yes")
    result = aoe3.worth("purse", rules_with(MEDALS, for_all), **OPTIONS)
    assert (result.rows[0].gap, result.rows[0].owner_style) == (0, None)
    assert "none made detectably more of it" in result.verdict[0]
