"""Whether `worth` judges tiles of known worth rightly."""

import csv
from collections import Counter

import pytest

import aoe3
from aoe3.engine.game import before_set_up
from aoe3.lab.fairness.gift_sides import GiftSide, Terms, recipient
from aoe3.lab.fairness.judgement import Judgement
from aoe3.lab.lookup import find_tile
from aoe3.lab.sides import Side
from aoe3.lab.statistics import Estimate
from support import RELEASED_RULES, play_out, rules_with

QUICK = {"players": 2, "bot": "random", "jobs": 1}
# One round, in which no medal but the gift is dealt, so each is worth just its points.
MEDALS = """
    rules: {brief: {name: Brief, when: {after placement: end the game}}}
    piles: {medals: {holds: medal, of: player}}
    tile_kinds:
      medal:
        name: medal
        tiles: {%s}
"""


def medals(**points):
    tiles = (f"{name}: {{name: {name}, when: {{this gained: owner gains {vp} VP}}}}" for name, vp in points.items())
    return rules_with(MEDALS % ", ".join(tiles))


@pytest.mark.parametrize(("points", "fairness"), [(30, "too strong"), (11, "in line"), (1, "too weak")])
def test_a_tile_is_set_beside_peers_of_known_worth(points, fairness):
    result = aoe3.worth("star", medals(star=points, tin=9, lead=11), games=10, **QUICK)
    [row] = result.rows
    assert (row.kind, row.vp, row.gap, row.fairness) == ("medal", points, points - 10, fairness)
    assert result.verdict[0].startswith(f"star is {fairness}")
    assert result.data["tiles"]["medal"]["star"]["gap"] == points - 10


def test_peers_take_turns_and_the_file_of_games_says_who_was_handed_what(tmp_path):
    rules = medals(star=40, tin=4, lead=8, zinc=12, iron=16)
    [row] = aoe3.worth("star", rules, games=12, games_csv=tmp_path / "games.csv", **QUICK).rows
    rows = list(csv.DictReader((tmp_path / "games.csv").read_text(encoding="utf-8-sig").splitlines()))
    # The standard deviation of 4, 8, 12 and 16 is 5.16.
    assert (row.gap, row.leeway) == (30, pytest.approx(5.16, abs=0.01))
    handed = Counter(each["handed"] for each in rows if each["handed"])
    assert handed == {"star": 12, "tin": 6, "lead": 6, "zinc": 6, "iron": 6}
    assert all(each["piles.medals"] == each["handed"] for each in rows)


def test_peers_that_take_turns_count_as_much_as_those_that_are_asked_about():
    rules = medals(star=40, moon=0, tin=10, lead=10, zinc=10, iron=10)
    assert [row.gap for row in aoe3.worth(["moon", "star"], rules, games=1, **QUICK).rows] == [-16, 32]


def test_an_undecided_verdict_names_no_option_as_the_workshop_shows_it_too():
    rules = medals(star="roll(60)", tin=29, lead=31)
    [verdict] = aoe3.worth("star", rules, games=10, **QUICK).verdict
    assert "more games would tell: ask for" in verdict
    assert "--" not in verdict


def test_what_a_tile_takes_from_rivals_or_gives_them_counts():
    tile = '%s: {name: %s, when: {this gained: "for rival in players where %s:\\n  rival %s 9 VP"}}'
    curse, feast = tile % ("curse", "Curse", "rival != owner", "loses"), tile % ("feast", "Feast", "yes", "gains")
    rows = aoe3.worth("medals", rules_with(MEDALS % f"{curse}, {feast}"), games=1, **QUICK).rows
    assert [(row.vp, row.net) for row in rows] == [(0, 9), (9, 0)]


def test_a_kind_stands_for_all_its_tiles_and_a_lone_tile_has_no_verdict():
    result = aoe3.worth("medals", medals(star=3), games=1, **QUICK)
    assert [(row.building, row.vp, row.fairness) for row in result.rows] == [("star", 3, None)]


@pytest.mark.parametrize(
    ("gap", "fairness", "needed"),
    [
        (Estimate(0.5, -1, 2), "in line", None),
        (Estimate(1.5, 1, 2), "in line", None),
        (Estimate(3, 1.5, 4.5), "too strong", None),
        # Halving the interval takes four times the games, and half as many again are added to be safe.
        (Estimate(0, -4, 4), "undecided", 600),
        (Estimate(-6, -16, 4), "undecided", 600),
        (Estimate(9), "undecided", None),
    ],
)
def test_a_verdict_needs_an_interval_that_supports_it(gap, fairness, needed):
    judgement = Judgement(gap, leeway=2, games=100)
    assert (judgement.fairness, judgement.games_needed) == (fairness, needed)


@pytest.mark.parametrize(
    ("terms", "money", "colonists"),
    [(Terms.FREE, 10, 5), (Terms.NO_PRICE, 10, 4), (Terms.LIST_PRICE, 3, 4), (Terms.ALL_MONEY, 0, 4)],
)
def test_a_buyer_pays_the_price_and_a_figure_and_has_the_building_all_its_age(terms, money, colonists):
    rules = rules_with("settings: {seat_bonus: 0}\nbuildings: {hut: {name: Hut, age: 1, price: 7, copies: 0}}")
    hut = find_tile(rules, "hut")
    side = GiftSide.of(Side("base", rules), [hut]).giving([hut], terms)
    game = before_set_up(aoe3.Game, side.rules, 2, seed=1)
    side.set_up(game)
    buyer = recipient(game).id
    assert game.get(f"{buyer}.money") == money
    assert game.get(f"count(colonists of {buyer} in hand)") == colonists
    while game.round == 1:
        play_out(game, moves=1)
    assert game.get(f"hut in {buyer}.buildings")


@pytest.mark.parametrize(("folder", "moment"), [(None, "this gained"), (RELEASED_RULES, "bought")])
def test_a_gift_acts_as_if_it_were_bought_also_by_an_older_gift_file(folder, moment):
    gem = f"buildings: {{gem: {{name: Gem, age: 1, copies: 0, when: {{{moment}: owner gains 99 VP}}}}}}"
    rules = rules_with(gem, folder=folder)
    side = GiftSide.of(Side("base", rules), [tile := find_tile(rules, "gem")]).giving([tile], Terms.LIST_PRICE)
    game = before_set_up(aoe3.Game, side.rules, 2, seed=1)
    side.set_up(game)
    assert side.terms is Terms.LIST_PRICE
    assert play_out(game, moves=25).scores[recipient(game).name()] >= 99


def test_no_price_mends_a_building_that_outweighs_all_money():
    brief = "ages: {age_1: {numbers: {rounds: 1}}}\nrules: {brief: {name: Brief, when: {after income: end the game}}}"
    others = [each.id for each in aoe3.Game(aoe3.load_rules()).get("buildings where it.age == age_1")][1:]
    few = "buildings: {" + ", ".join(f"{each}: {{copies: 0}}" for each in others) + "}"
    rules = rules_with(
        brief, few, "buildings: {gem: {name: Gem, age: 1, copies: 0, when: {bought: owner gains 99 VP}}}"
    )
    result = aoe3.worth("gem", rules, games=8, **QUICK)
    assert (result.rows[0].fairness, result.rows[0].price_mends) == ("too strong", False)
    assert "No price would mend it" in result.verdict[0]
