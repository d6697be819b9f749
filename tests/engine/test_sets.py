from collections import Counter
from functools import cache
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

import aoe3
from support import rules_with

GOODS = ["silver", "sugar", "gold", "fur"]
# size, match, most jokers, payment
BASE_TABLE = ((3, "any", 1, 1), (3, "alike", 1, 3), (4, "alike", 1, 6))

rows = st.tuples(
    st.integers(1, 5), st.sampled_from(["any", "alike", "different"]), st.integers(0, 2), st.integers(0, 9)
)
hands = st.tuples(st.lists(st.sampled_from(GOODS), max_size=8), st.integers(0, 3))


def fits(tiles, row):
    size, match, jokers, _ = row
    goods = [tile for tile in tiles if tile != "ship"]
    allowed = {"any": True, "alike": len(set(goods)) <= 1, "different": len(set(goods)) == len(goods)}[match]
    return allowed and len(tiles) == size and len(tiles) - len(goods) <= jokers


@cache
def brute_force(tiles, table):
    """Try every subset of the tiles as the first set."""
    best = 0
    for row in table:
        for chosen in set(combinations(tiles, row[0])):
            if fits(chosen, row):
                rest = tuple((Counter(tiles) - Counter(chosen)).elements())
                best = max(best, row[3] + brute_force(rest, table))
    return best


def check(game, table, names, goods, ships):
    sets = game.get(f"best_sets([{', '.join(['rice', *goods])}] - rice, {ships}, income_sets)")
    assert sum(each.payment for each in sets) == brute_force((*sorted(goods), *["ship"] * ships), table)
    formed = [[tile.id for tile in each.tiles] + ["ship"] * each.jokers for each in sets]
    assert all(fits(tiles, table[names.index(each.row.id)]) for each, tiles in zip(sets, formed, strict=True))
    assert Counter(tile for tiles in formed for tile in tiles) <= Counter([*goods, *["ship"] * ships])


@settings(max_examples=200)
@given(hands)
def test_income_equals_brute_force(hand):
    check(aoe3.Game(aoe3.load_rules()), BASE_TABLE, ["any_three", "three_alike", "four_alike"], *hand)


@settings(max_examples=25)
@given(st.lists(rows, min_size=1, max_size=4), st.lists(hands, min_size=8, max_size=8))
def test_any_table_is_solved_exactly(table, many_hands):
    variant = "remove: [tables.income_sets.rows]\ntables:\n  income_sets:\n    rows:\n"
    for n, (size, match, jokers, payment) in enumerate(table):
        numbers = f"size: {size}, jokers: {jokers}, payment: {payment}" + f", {match}: yes" * (match != "any")
        variant += f"      row_{n}: {{name: Row, numbers: {{{numbers}}}}}\n"
    game = aoe3.Game(rules_with(variant))
    for hand in many_hands:
        check(game, tuple(table), [f"row_{n}" for n in range(len(table))], *hand)


def test_all_the_goods_and_eight_ships():
    game = aoe3.Game(aoe3.load_rules())
    every_good = game.get("goods_supply + goods_offer + (first(region.good) for region in regions)")
    # Each six makes two fours with two ships, or a four and (with one ship) a three; each three needs one ship.
    # Four ships complete the threes and four the sixes: 4 + 4 fours. The fives and fours give 5 more.
    assert game.get("sum(each.payment for each in best_sets(tiles, 8, income_sets))", tiles=every_good) == 13 * 6
