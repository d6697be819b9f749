"""Whether `fit` recovers planted numbers, and how often it claims an effect that is not there."""

import random

import pytest

import aoe3
from aoe3.engine.inspect import inspect
from planted import dice_game, head_start, searched, timed
from support import rules_with

RUNS = 100
# 5% and what chance adds to it in so many runs.
FALSE_CLAIMS = 0.09
SHORT = "requires: short-game"


def test_a_handicap_cancels_a_planted_9_vp():
    """The colours take each position equally often, so Red's true handicap is 9."""
    rules = rules_with(SHORT, head_start("red"))
    data = aoe3.fit("settings.handicap=0..20", "even-seats", rules, players=2, bot="standard").data
    print(f"\nplanted 9 VP: {data['values']}, after {sum(each['games'] for each in data['trials'])} trials")
    assert abs(data["values"]["settings.handicap"] - 9) <= 1


def test_a_building_gets_the_vp_of_its_peers():
    first_age = [each.id for each in inspect(aoe3.load_rules()).things("buildings") if each.age.id == "age_1"]
    lines = [f"  {each}: {{copies: 0}}" for each in first_age]
    for name, vp in {"statue": 25, "arch": 8, "column": 10, "fountain": 12}.items():
        lines += [f"  {name}: {{name: {name}, age: 1, numbers: {{vp: {vp}}}, points: vp}}"]
    rules = rules_with(SHORT, "\n".join(["buildings:", *lines]))
    options = {"players": 2, "bot": "standard", "games": 100, "adapt": False, "second_opinion": False}
    data = aoe3.fit("buildings.statue.numbers.vp=0..30", "fair:statue", rules, **options).data
    print(f"\namong peers of 8, 10 and 12 VP: {data['values']}, {data['status']}")
    assert abs(data["values"]["buildings.statue.numbers.vp"] - 10) <= 2


def test_a_tile_is_fitted_for_the_owner_who_builds_on_it():
    """The purse pays for figures in Trade Goods, where the expert seldom goes and the trader mostly does."""
    medals = """
        settings: {starting_colonists: 2}
        rules: {brief: {name: Brief, when: {after trade_goods: end the game}}}
        piles: {medals: {holds: medal, of: player, acts: yes}}
        tile_kinds:
          medal:
            name: medal
            tiles:
              tin: {name: Tin, when: {this gained: owner gains 20 VP}}
              purse:
                name: Purse
                numbers: {pay: 50}
                when:
                  before trade_goods: |
                    for figure in trade_goods.figures where figure.owner == owner:
                      owner gains pay VP
    """
    values, options = "tile_kinds.medal.tiles.purse.numbers.pay=0..60", {"players": 2, "games": 200, "adapt": False}
    result = aoe3.fit(values, "fair:purse", rules_with(medals), **options)
    print("", *result.verdict, sep="\n")
    assert result.data["owner_style"] == "trader"
    assert abs(result.data["metrics"].popitem()[1]["mean"]) <= 2


def test_the_search_is_within_1_under_the_noise_of_real_games():
    chance = random.Random(1)
    found = [searched([range(21)], lambda x: [9 - x], 1200, noise=16, chance=chance)[0] for _ in range(RUNS)]
    rate = sum(abs(each - 9) <= 1 for each in found) / RUNS
    print(f"\na line with a noise of 16 VP: within 1 in {rate:.0%} of {RUNS} searches")
    assert rate >= 0.9


def test_a_number_without_effect_is_seldom_said_to_have_one():
    """The number only reshuffles the luck, so that common seeds do not hide it."""
    burn = """
        settings: {idle_rolls: 1}
        rules:
          idle:
            name: Idle rolls
            when:
              after set_up: |
                for number in range(1, idle_rolls):
                  first(players) gains 0 * roll(6) VP
    """
    rules, options = dice_game(burn), {"players": 2, "bot": "random", "games": 30, "jobs": 1}
    runs = [aoe3.fit("settings.idle_rolls=0..3", "mean_vp=6.5", rules, seed=n, **options).data for n in range(RUNS)]
    effects = [each["effects"]["settings.idle_rolls"] for each in runs]
    rate = sum(each["significant"] for each in effects) / RUNS
    missed = sum(each["status"] == "missed" for each in runs) / RUNS
    print(
        f"\nno effect: one is claimed in {rate:.0%} of {RUNS} runs, and a target that is met is missed in {missed:.0%}"
    )
    assert any(each["difference"] for each in effects)
    assert max(rate, missed) <= FALSE_CLAIMS


def test_the_json_is_the_same_for_any_number_of_jobs():
    asked = "settings.handicap=7..11", "even-seats", dice_game(head_start())
    one, two = (aoe3.fit(*asked, players=2, bot="random", games=20, jobs=jobs).json() for jobs in (1, 2))
    assert one == two


@pytest.mark.parametrize(
    ("values", "target"),
    [("settings.seat_bonus=0..6", "even-seats"), ("buildings.navy.numbers.per_ship=1..8", "fair:navy")],
    ids=["seats", "building"],
)
def test_one_number_takes_under_five_minutes_on_two_cores(values, target):
    result, seconds = timed(aoe3.fit, values, target)
    print(f"\n{result}\nfit of {values}: {seconds:.0f} s")
    assert seconds < 300
