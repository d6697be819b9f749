"""The balance lab's speed, memory, false claims and power. docs/balance.md gives the figures."""

import json
import random
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

import aoe3
from aoe3.lab.compare import compare
from aoe3.lab.comparison import compared_metrics, differences
from aoe3.lab.games import Side
from aoe3.lab.running import Run
from aoe3.lab.statistics import RISK, Pairs
from aoe3.lab.workers import Processes
from support import rules_with

BOTS = ("standard",) * 4
RUNS = 200
# 5% and what chance adds to it in so many runs.
FALSE_CLAIMS = 0.08
PLANTED = "rules: {head_start: {name: Head start, when: {after set_up: first(players) gains 5 VP}}}"
FIRST_POSITION = "positions.1.mean_vp"
TUNINGS, TUNINGS_A_SIDE, GAMES_A_TUNING = 16, 8, 125


def measured(*words, cwd):
    """Run a command with two workers. Gives its JSON, seconds, CPU seconds and the peak MB of all its processes."""
    began, peak, spent = time.monotonic(), 0, {}
    with (cwd / "out.json").open("w") as out:
        command = [sys.executable, "-m", "aoe3", *map(str, words), "--jobs", "2", "--json", "--html", "out.html"]
        parent = psutil.Popen(command, cwd=cwd, stdout=out, stderr=subprocess.DEVNULL)
        while parent.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [parent, *parent.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
                spent |= {each.pid: sum(each.cpu_times()[:2]) for each in family}
            time.sleep(0.1)
    assert parent.returncode == 0
    return json.loads((cwd / "out.json").read_text()), time.monotonic() - began, sum(spent.values()), peak / 1e6


def test_a_thousand_games_a_side_with_tuning_take_under_three_minutes(tmp_path):
    data, seconds, cpu, megabytes = measured("compare", "builder", "--games", 1000, cwd=tmp_path)
    print(f"\ncompare builder, empty cache: {seconds:.0f} s, {cpu:.0f} s of CPU, {megabytes:.0f} MB")
    assert data["games"] == 1000
    assert "relearned only what differs" in (tmp_path / "out.html").read_text(encoding="utf-8")
    assert seconds < 180


def test_memory_is_flat_and_under_200_mb(tmp_path):
    few, many = (measured("simulate", "--games", n, "--bot", "random", cwd=tmp_path)[3] for n in (1000, 10_000))
    standard = measured("simulate", "--games", 1000, cwd=tmp_path)[3]
    print(f"\nsimulate: {few:.0f} MB for 1,000 random games, {many:.0f} MB for 10,000, {standard:.0f} MB for standard")
    assert max(many, standard) < 200
    assert many < few + 15


def play(side, games, seed):
    """The facts of each game, listed by tuning."""
    pool = [[] for _ in side.weights]
    Run(BOTS, games, seed, Processes()).play([side], lambda seed, facts: pool[side.tuning(seed)].append(facts[0]))
    return pool


def claims(base, variant):
    """The metrics that `compare` would call changed. Each side is a list of games for each tuning."""
    pairs = Pairs(len(base))
    for tuning, sides in enumerate(zip(base, variant, strict=True)):
        for games in zip(*sides, strict=True):
            pairs.add(*games, tuning)
    wanted = compared_metrics(Run(BOTS, 0), [aoe3.load_rules()], {*pairs.base.keys, *pairs.variant.keys})
    return {each.metric.key for each in differences(pairs, wanted, RISK / len(wanted)) if each.significant}


def test_equal_rules_on_independent_game_seeds_seldom_differ():
    [pool], chance = play(Run(BOTS, 0).adapted("base", aoe3.load_rules()), 3000, seed=1), random.Random(1)
    draws = (chance.sample(pool, 1000) for _ in range(RUNS))
    rate = sum(bool(claims([games[:500]], [games[500:]])) for games in draws) / RUNS
    print(f"\nequal rules, independent games, shared weights: a difference in {rate:.1%} of {RUNS} runs")
    assert rate <= FALSE_CLAIMS


def test_a_planted_5_vp_is_found():
    base, planted = aoe3.load_rules(), rules_with(PLANTED)
    reports = (compare(Run(BOTS, 100, seed, Processes()), base, "planted", planted) for seed in range(1, 6))
    found = [report.data["metrics"][FIRST_POSITION] for report in reports]
    print(f"\nplanted 5 VP, 100 games a side: {[(each['difference'], each['significant']) for each in found]}")
    assert all(each["significant"] and each["low"] <= 5 <= each["high"] for each in found)


@pytest.fixture(scope="module")
def retuned():
    """Independent tunings take minutes, so the runs draw theirs from one pool, without putting any back."""
    with Processes() as workers:
        side = Run(BOTS, 0, workers=workers).retuned("base", aoe3.load_rules(), TUNINGS, side=0)
    chance = random.Random(1)
    draws = [chance.sample(range(TUNINGS), 2 * TUNINGS_A_SIDE) for _ in range(RUNS)]
    return side, play(side, TUNINGS * GAMES_A_TUNING, seed=1), [(each[::2], each[1::2]) for each in draws]


def test_equal_rules_on_independent_game_and_tuning_seeds_seldom_differ(retuned):
    _, pool, draws = retuned
    rate = sum(bool(claims([pool[n] for n in left], [pool[n] for n in right])) for left, right in draws) / RUNS
    naive = sum(bool(claims([pool[left[0]]], [pool[right[0]]])) for left, right in draws) / RUNS
    print(f"\nequal rules, independent games and tunings: a difference in {rate:.1%} of {RUNS} runs")
    print(f"with one tuning a side it would be {naive:.1%}")
    assert rate <= FALSE_CLAIMS


def test_a_planted_5_vp_is_found_across_independent_tunings(retuned):
    side, pool, draws = retuned
    planted = play(Side("planted", rules_with(PLANTED), side.weights), TUNINGS * GAMES_A_TUNING, seed=2)
    found = [claims([pool[n] for n in left], [planted[n] for n in right]) for left, right in draws]
    rate = sum(FIRST_POSITION in each for each in found) / RUNS
    print(f"\nplanted 5 VP, independent games and tunings: the position's VP differ in {rate:.1%} of {RUNS} runs")
    assert rate >= 0.8
