"""Whether `strategies` finds planted exploits, and how often it claims something in a game of pure luck."""

import aoe3
from planted import dice_game, timed
from support import rules_with

RUNS = 60
# 5% and what chance adds to it in so many runs.
FALSE_CLAIMS = 0.1
EXPLOIT = {"only": "exploit", "bot": "standard", "second_opinion": False}

# Money is worth far less than 2 VP.
PUMP = """
    requires: short-game
    actions:
      patronage:
        name: Patronage
        offered_at: placement
        conditions: {affordable: {require: player.money >= 1, reason: It costs $1.}}
        do: |
          player pays $1
          player gains 2 VP
"""
# Neither building names the other. Cannons do nothing without the Arsenal, and only the Foundry makes them.
# With one copy each and 2 VP a cannon, the pair would meet too seldom to repay the games in which only one is had.
CANNONS = """
    markers:
      cannons: {name: cannons, of: player, starts: 0}
    buildings:
      foundry: {name: Foundry, age: 1, copies: 2, when: {each_round: increase owner.cannons by 1}}
      arsenal: {name: Arsenal, age: 2, copies: 2, when: {each_round: owner gains 4 * owner.cannons VP}}
"""


def test_a_free_action_that_pays_too_well_is_found():
    result = aoe3.strategies(rules_with(PUMP), players=2, games=30, adapt=False, **EXPLOIT)
    print(f"\n{result.verdict[0]}")
    assert result.data["exploit"]["found"]
    assert {"way": "use", "key": "actions.patronage"} in result.data["exploit"]["aims"]


def test_two_buildings_that_are_harmless_alone_are_found():
    result = aoe3.strategies(rules_with(CANNONS), games=60, **EXPLOIT)
    print(f"\n{result}")
    assert result.data["exploit"]["found"]
    assert {"buildings.foundry", "buildings.arsenal"} <= {aim["key"] for aim in result.data["exploit"]["aims"]}


def test_a_game_of_dice_seldom_gives_a_finding():
    # Money breaks ties, and would be an edge.
    rules = dice_game("settings: {sides: 40, seat_bonus: 0}")
    runs = [aoe3.strategies(rules, players=2, bot="random", games=15, seed=n, jobs=1) for n in range(RUNS)]
    rate = sum(any(row.significant for row in each.rows) for each in runs) / RUNS
    print(f"\na game of dice: a finding in {rate:.1%} of {RUNS} runs")
    assert rate <= FALSE_CLAIMS


def test_the_json_is_the_same_for_any_number_of_jobs():
    one, two = (aoe3.strategies(dice_game(), players=2, games=4, budget=430, adapt=False, jobs=n) for n in (1, 2))
    assert one.json() == two.json()


def test_the_base_game_takes_under_ten_minutes_on_two_cores(tmp_path):
    result, seconds = timed(aoe3.strategies, save=tmp_path / "exploit.json")
    (tmp_path / "strategies.html").write_text(result.html(), encoding="utf-8")
    print(f"\n{result}\nstrategies: {seconds:.0f} s")
    assert seconds < 600
