"""A run says beforehand what it will cost, and by default it stays short."""

import operator
import os
import re
from threading import Event

import pytest

import aoe3
from aoe3.lab.runs import Run
from aoe3.lab.second_opinion import seeds_allowed
from aoe3.lab.sides import Side
from aoe3.lab.workers import Processes
from support import rules_with


def announced(function, *arguments, **options):
    """What is said before the first game, which is never played."""
    said, stop = [], Event()
    stop.set()
    with pytest.raises(aoe3.TooFewGames):
        function(*arguments, warn=said.append, stop=stop, jobs=2, **options)
    return said[0]


@pytest.mark.parametrize(
    ("tiles", "options", "games"),
    [
        # The game as it is, the gift, the purchase and two peers.
        ("navy", {"bot": "standard"}, "1,000"),
        ("navy", {"games": 1000}, "6,600"),
        # 33 buildings take 67 games a seed.
        ((), {"bot": "standard"}, "13,400"),
        ((), {}, "2,680"),
        ((), {"games": 200}, "13,400"),
    ],
)
def test_worth_says_how_many_games_it_plays_and_takes_fewer_with_slow_bots_unless_told(tiles, options, games):
    sentence = announced(aoe3.worth, tiles, adapt=False, **options)
    assert sentence.startswith(f"This plays about {games} games (")
    assert sentence.endswith("on 2 cores).")


def test_a_sweep_counts_the_practice_for_each_value_that_is_new_to_the_bots():
    rules = rules_with("buildings: {hut: {name: Hut, age: 1, price: 5}}")
    sentence = announced(aoe3.sweep, "buildings.hut.price", [5, 6, 7], rules)
    assert "about 2,000 games" in sentence
    assert f"practise in up to {3 * (576 + 96):,} more" in sentence


def test_a_rehearsal_is_announced_but_takes_no_games_from_a_default_fit():
    sentence = announced(aoe3.fit, "boxes.warfare.numbers.war_cost=2,10", "wars=1")
    games, practice = (int(each.replace(",", "")) for each in re.findall(r"up to ([\d,]+)", sentence))
    assert practice % (576 + 192) == 0
    assert games > 800


def test_a_style_that_has_yet_to_learn_its_taste_adds_to_the_practice():
    rules = rules_with("styles: {hawk: {when: {attacked: attacker gains 9 VP}}}")
    sentence = announced(aoe3.simulate, rules, bot="hawk,warlord,expert,expert", games=500)
    assert "practise in up to 128 more" in sentence


@pytest.mark.parametrize(
    ("options", "games"),
    # A search of three times the seeds, two or three checks and a fifth for the second opinion.
    [({}, "1,456"), ({"games": 400}, "2,480"), ({"bot": "standard"}, "2,480")],
)
def test_a_fit_says_how_many_games_it_plays_and_takes_fewer_with_slow_bots_unless_told(options, games):
    sentence = announced(aoe3.fit, "settings.seat_bonus=0,1", "even-seats", **options)
    assert sentence.startswith(f"This plays up to {games} games (")


def test_a_default_fit_leaves_time_for_practice():
    sentence = announced(aoe3.fit, "buildings.navy.numbers.per_ship=3,4", "fair:navy")
    assert f"practise in up to {576 + 96} more" in sentence
    assert sum(map(int, re.findall(r"roughly (\d+) minute", sentence))) < 5


@pytest.mark.parametrize(("only", "games"), [("without", "800"), ((), "3,200")])
def test_strategies_counts_the_games_of_the_parts_that_it_plays(only, games):
    assert announced(aoe3.strategies, only=only).startswith(f"This plays about {games} games (")


@pytest.mark.parametrize(("bot", "seeds"), [("expert", 200), ("standard", 66)])
def test_a_second_opinion_takes_a_fifth_of_the_time_whichever_bot_played(bot, seeds):
    assert seeds_allowed(Run((bot,) * 4, 1000, played=2000), [Side("base", aoe3.load_rules())] * 2) == seeds


def test_a_run_can_go_on_with_half_of_its_workers():
    with Processes(2) as workers:
        assert len(set(workers.map(operator.call, [os.getpid] * 2))) == 2
        workers.halve()
        assert len(set(workers.map(operator.call, [os.getpid] * 8))) == 1
