import pytest

import aoe3
from support import rules_with

POSITION = """
rules:
  example:
    name: Example
    when:
      after set_up: |
        set turn_order to [blue, red, yellow]
        add 2 soldiers of red to caribbean
        add a colonist of red to peru
        add 2 colonists of blue to caribbean
        add a captain of yellow to caribbean
"""


@pytest.fixture(scope="module")
def game():
    return aoe3.Game(rules_with(POSITION), players=3, seed=1)


def words(result):
    return [words(item) for item in result] if isinstance(result, tuple) else str(result)


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("2 + 3 * 4", 14),
        ("(2 + 3) * 4", 20),
        ("10 - 3 - 2", 5),
        ("7 / 2", 3),
        ("-7 / 2", -4),
        ("12 / 2 * 3", 18),
        ("+1", 1),
        ("010", 10),
        ("$5 + a", 6),
        ("remainder(7, 3)", 1),
        ("min(4, 2, 9) + max([1, 5])", 7),
        ("sum(range(1, 4))", 10),
        ("count(range(3, 2))", 0),
        (" + ".join(["1"] * 1000), 1000),
        (" and ".join(["yes"] * 1000), True),
        ("not 1 > 2 and (no or True)", True),
        ("1 if no else 2 if no else 3", 3),
        ("1 + # one\n\n  2", 3),
        ("navy.per_ship * buildings.navy.per_ship", 16),
        ("majority.sole_first.vp + income_sets.jokers + regions_good.figures_needed", 10),
        ("sum(card.vp for card in cards where card.natives == 6)", 18),
        ("navy.age.price", 20),
        ("peru in brazil.borders and canada not in brazil.borders", True),
        ("soldier in kinds", True),
        ("count(figures in caribbean)", 5),
        ("count(figures of red in regions)", 3),
        ("count(colonists in regions)", 3),
        ("count(" + "soldiers in (" * 40 + "regions" + ")" * 41, 2),
        ("count(soldiers of red in caribbean.figures)", 2),
        ("any(figures of blue in peru) or any(soldiers in peru)", False),
        ("any(figures of red in peru) and any(figures in hand)", True),
        ("none(players where it.vp > 0)", True),
        ("any(player.vp > 0 for player in players)", False),
        ("all(player.money >= 10 for player in players)", True),
        ("count(seen(peru.counter, red))", 0),
        ("count(seen(goods_offer, red))", 4),
    ],
    ids=lambda value: str(value)[:50],
)
def test_a_formula_gives(game, formula, result):
    found = game.get(formula)
    assert (found, type(found)) == (result, type(result))


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("players - red + red", ["Blue", "Yellow", "Red"]),
        ("seats", ["Red", "Blue", "Yellow"]),
        ("[1, 1, 2] - 1", ["1", "2"]),
        ("distinct(figure.owner for figure in figures in caribbean)", ["Red", "Blue", "Yellow"]),
        ("caribbean.borders", ["Florida", "New Spain", "New Granada"]),
        ("first(range(1, 3), 2) + last(range(1, 3), 2)", ["1", "2", "2", "3"]),
        ("first(range(1, 3), 5) + last(range(1, 3), 5)", ["1", "2", "3"] * 2),
        ("first(range(1, 3), -1) + last(range(1, 3), 0) + last(range(1, 3), -1)", []),
        ("[first(regions), last(regions)]", ["Canada", "Brazil"]),
        ("groups(figures of red in caribbean)", [["Red soldier"], ["Red soldier", "Red soldier"]]),
        ("groups(figures of red in caribbean, 5)", [["Red soldier", "Red soldier"]]),
        ("groups(figures of red in caribbean, 0)", []),
        ("groups(figures of red in caribbean, 3, 4)", []),
        (
            "([standing.rank, standing.tied] for standing in players ranked by count(figures of it in caribbean))",
            [["1", "2"], ["1", "2"], ["3", "1"]],
        ),
        ("(each.player for each in players ranked by count(figures of it in caribbean))", ["Blue", "Red", "Yellow"]),
    ],
)
def test_a_list_holds(game, formula, result):
    assert words(game.get(formula)) == result


@pytest.mark.parametrize("name", ["order", "index", "format", "another", "nothing", "settle", "notes", "größe"])
def test_a_name_may_begin_like_a_keyword(game, name):
    assert game.get(f"{name} + 1 if {name} > 0 else {name}", **{name: 2}) == 3
