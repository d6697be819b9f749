"""The balance lab's speed, memory, false claims and power. docs/figures.md gives the figures."""

import json
import random
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

import aoe3
from aoe3.lab.experiments.focus import Focus
from aoe3.lab.experiments.paired_games import compared_metrics, differences, shared_risk
from aoe3.lab.experiments.variant_comparison import compare
from aoe3.lab.runs import Run
from aoe3.lab.sides import Side
from aoe3.lab.statistics import Pairs
from aoe3.lab.workers import Processes
from earlier_release import RELEASE, environment_of, released_source
from support import ROOT, rules_with

BOTS = ("standard",) * 4
RUNS = 200
POOL, RESAMPLES = 3000, 400
# 5% and what chance adds to it in so many runs.
FALSE_CLAIMS = 0.08
PLANTED = "rules: {head_start: {name: Head start, when: {after set_up: first(players) gains 5 VP}}}"
FIRST_POSITION = "positions.1.mean_vp"
TUNINGS, TUNINGS_A_SIDE, GAMES_A_TUNING = 16, 8, 125


def measured(*words, cwd, root=ROOT):
    """Run a command with two workers. Gives its JSON, seconds, CPU seconds and the peak MB of all its processes."""
    began, peak, spent = time.monotonic(), 0, {}
    with (cwd / "out.json").open("w") as out:
        command = [sys.executable, "-m", "aoe3", *map(str, words), "--jobs", "2", "--json", "--html", "out.html"]
        parent = psutil.Popen(command, cwd=cwd, env=environment_of(root), stdout=out, stderr=subprocess.DEVNULL)
        while parent.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [parent, *parent.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
                spent |= {each.pid: sum(each.cpu_times()[:2]) for each in family}
            time.sleep(0.1)
    assert parent.returncode == 0
    return json.loads((cwd / "out.json").read_text()), time.monotonic() - began, sum(spent.values()), peak / 1e6


def test_a_thousand_games_a_side_with_adapting_take_at_most_three_times_as_long_as_they_did(tmp_path):
    data, seconds, cpu, megabytes = measured("compare", "builder", "--games", 1000, cwd=tmp_path)
    print(f"\ncompare builder, empty cache: {seconds:.0f} s, {cpu:.0f} s of CPU, {megabytes:.0f} MB")
    assert data["games"] == 1000
    assert "relearned only what differs" in (tmp_path / "out.html").read_text(encoding="utf-8")
    released = measured("compare", "builder", "--games", 1000, cwd=tmp_path, root=released_source(tmp_path))[2]
    print(f"that is {cpu / released:.1f} times the CPU time of {RELEASE}")
    assert megabytes < 300
    assert cpu <= 3 * released


def test_a_run_in_which_the_expert_rehearses_stays_under_300_mb(tmp_path):
    (tmp_path / "spoils.yaml").write_text("rules: {spoils: {name: Spoils, when: {attacked: attacker gains 5 VP}}}")
    megabytes = measured("compare", "spoils.yaml", "--games", 1000, cwd=tmp_path)[3]
    print(f"\ncompare with 5 VP for each attack, empty cache: {megabytes:.0f} MB")
    assert megabytes < 300


def test_memory_is_flat_and_under_200_mb(tmp_path):
    few, many = (measured("simulate", "--games", n, "--bot", "random", cwd=tmp_path)[3] for n in (1000, 10_000))
    standard = measured("simulate", "--games", 1000, "--bot", "standard", cwd=tmp_path)[3]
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
    return {each.metric.key for each in differences(pairs, shared_risk(wanted, Focus())) if each.significant}


def test_equal_rules_on_independent_game_seeds_seldom_differ():
    [pool], chance = play(Run(BOTS, 0).adapted("base", aoe3.load_rules()), 3000, seed=1), random.Random(1)
    draws = (chance.sample(pool, 1000) for _ in range(RUNS))
    rate = sum(bool(claims([games[:500]], [games[500:]])) for games in draws) / RUNS
    print(f"\nequal rules, independent games, shared weights: a difference in {rate:.1%} of {RUNS} runs")
    assert rate <= FALSE_CLAIMS


@pytest.fixture(scope="module", params=["standard", "random"])
def weaker_navy(request):
    """A pool of pairs, few of which differ in most counts, and the metrics that `compare` reports on."""
    run, pool = Run((request.param,) * 4, POOL, workers=Processes()), []
    rules = aoe3.load_rules(), rules_with("buildings: {navy: {numbers: {per_ship: 3}}}")
    base = run.adapted("base", rules[0])
    run.play([base, run.adapted("navy", rules[1], like=base)], lambda seed, games: pool.append(games))
    wanted = compared_metrics(run, rules, {key for pair in pool for game in pair for key in game})
    keys = {metric.key for metric in wanted}
    return request.param, [[{key: game[key] for key in keys & game.keys()} for game in pair] for pair in pool], wanted


@pytest.mark.parametrize("games", [200, 1000])
def test_the_intervals_hold_for_all_differences_at_once(weaker_navy, games):
    (bot, pool, wanted), chance = weaker_navy, random.Random(1)

    def found(drawn):
        pairs = Pairs()
        for pair in drawn:
            pairs.add(*pair)
        return [each.change for each in differences(pairs, shared_risk(wanted, Focus()))]

    truth = [change.mean for change in found(pool)]
    runs = (zip(found(chance.choices(pool, k=games)), truth, strict=True) for _ in range(RESAMPLES))
    rate = sum(not any(change.excludes(true) for change, true in run) for run in runs) / RESAMPLES
    print(f"\nNavy at 3 VP, {games} {bot} games a side: all intervals hold in {rate:.1%} of {RESAMPLES} runs")
    assert rate >= 0.95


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


STATUES = {"tin": 6, "lead": 9, "brass": 11, "bronze": 14}


@pytest.mark.parametrize("bot", ["standard", "expert"])
def test_worth_recovers_the_fair_vp_of_a_building_among_peers_of_known_worth(bot):
    """The peers give 10 VP on average at the end. The new building gives 25 on a die, so that its games part ways."""
    usual = aoe3.Game(aoe3.load_rules()).get("buildings where it.age == age_3")
    buildings = {each.id: {"copies": 0} for each in usual}
    buildings |= {name: {"name": name, "age": 3, "copies": 2, "points": vp} for name, vp in STATUES.items()}
    buildings["idol"] = {"name": "Idol", "age": 3, "when": {"bought": "owner gains 20 + roll(9) VP"}}
    rules = rules_with(json.dumps({"buildings": buildings}))
    [row] = aoe3.worth("idol", rules, games=60, bot=bot, adapt=False, second_opinion=False, jobs=1).rows
    print(f"\n{bot}: fair at {25 - row.gap:.1f} VP ({25 - row.gap_high:.1f} to {25 - row.gap_low:.1f}), truly at 10")
    assert (row.fairness, 25 - row.gap) == ("too strong", pytest.approx(10, abs=2))


ONE_ROUND = "rules: {brief: {name: Brief, when: {after %s: end the game}}}"
# Each gives 10 VP on average, by other dice.
EQUAL_MEDALS = """
    piles: {medals: {holds: medal, of: player}}
    tile_kinds:
      medal:
        name: medal
        tiles:
          plain: {name: Plain, when: {this gained: owner gains 10 VP}}
          lucky: {name: Lucky, when: {this gained: owner gains roll(59) - 20 VP}}
          rare: {name: Rare, when: {this gained: owner gains (50 if roll(5) == 1 else 0) VP}}
"""


def test_worth_seldom_calls_one_of_equal_tiles_unfair():
    rules = rules_with(ONE_ROUND % "placement", EQUAL_MEDALS)
    runs = (aoe3.worth("medals", rules, games=20, players=2, seed=seed, bot="random", jobs=1) for seed in range(RUNS))
    rate = sum(any(row.fairness in ("too strong", "too weak") for row in run.rows) for run in runs) / RUNS
    print(f"\nequal tiles: one is too strong or too weak in {rate:.1%} of {RUNS} runs")
    assert rate <= FALSE_CLAIMS


def test_a_leading_metric_seldom_differs_under_rules_that_are_equal_but_for_their_luck():
    brief = ONE_ROUND % "region_scoring"
    base = rules_with(brief)
    variant = rules_with(brief, "rules: {mix: {name: Mix, when: {before set_up: set turn_order to shuffled(players)}}}")
    options = {"metrics": "boxes.discovery.placed", "games": 30, "players": 3, "bot": "random", "jobs": 1}
    runs = [aoe3.compare(variant, base, seed=seed, **options).rows for seed in range(RUNS)]
    rate = sum(any(row.significant for row in rows) for rows in runs) / RUNS
    print(f"\nequal rules, other luck, one leading metric: a difference in {rate:.1%} of {RUNS} runs")
    assert all(any(row.difference for row in rows) for rows in runs)
    assert rate <= FALSE_CLAIMS
