"""The engine's speed, as ratios to Catanatron in the same run."""

import gc
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import catanatron
import pytest

import aoe3
from support import ROOT

ROUNDS = 15
PROCESSES = 9


def seconds(work):
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def our_games(rules, seeds):
    chance, decisions = random.Random(seeds.start), 0
    for seed in seeds:
        game = aoe3.Game(rules, players=4, seed=seed)
        while not game.over:
            game.choose(chance.choice(game.decision.options))
            decisions += 1
    return decisions


def catanatron_game(seed):
    return catanatron.Game([catanatron.RandomPlayer(colour) for colour in catanatron.Color], seed=seed)


def their_games(seeds):
    games = [catanatron_game(seed) for seed in seeds]
    for game in games:
        game.play()
    return sum(len(game.state.actions) for game in games)


def race():
    """Our decisions and games a second, each also as a ratio to Catanatron's."""
    rules = aoe3.load_rules()
    our_games(rules, range(20))
    # Otherwise one side pays by chance for searching all that has been loaded, which moves the ratio by 5%.
    gc.collect()
    gc.freeze()
    our_time = our_decisions = their_time = their_decisions = 0
    # The two take turns, so that a busy moment of the machine slows both.
    for n in range(1, ROUNDS + 1):
        spent, decisions = seconds(lambda n=n: our_games(rules, range(40 * n, 40 * n + 40)))
        our_time, our_decisions = our_time + spent, our_decisions + decisions
        spent, decisions = seconds(lambda n=n: their_games(range(4 * n, 4 * n + 4)))
        their_time, their_decisions = their_time + spent, their_decisions + decisions
    decisions, games = our_decisions / our_time, 40 * ROUNDS / our_time
    return decisions, decisions / (their_decisions / their_time), games, games / (4 * ROUNDS / their_time)


@pytest.fixture(scope="module")
def against_catanatron():
    """The ratios of decisions a second and of games a second. They differ by 5% from one process to the next."""
    setup = f"import gc, json, test_engine; gc.set_threshold{gc.get_threshold()}"
    command = [sys.executable, "-c", f"{setup}; print(json.dumps(test_engine.race()))"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(Path(__file__).parent), *sys.path])}
    races = [json.loads(subprocess.check_output(command, env=environment)) for _ in range(PROCESSES)]
    rate, decisions, game_rate, games = map(statistics.median, zip(*races, strict=True))
    ratios = sorted(each[1] for each in races)
    print(
        f"\ndecisions a second: {rate:,.0f}, {decisions:.2f} times Catanatron's ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    )
    print(f"games a second: {game_rate:,.0f}, {games:.1f} times Catanatron's")
    return decisions, games


def test_random_games_outrun_catanatron(against_catanatron):
    decisions, games = against_catanatron
    assert decisions >= 2.5
    assert games >= 5


def test_the_engine_makes_three_and_a_half_times_catanatrons_decisions(against_catanatron):
    assert against_catanatron[0] >= 3.5, "docs/figures.md says how this varies with the machine and the build"


def test_a_clone_costs_a_fraction_of_catanatrons_copy():
    ours, theirs, chance = aoe3.Game(aoe3.load_rules(), 4, 1), catanatron_game(1), random.Random(1)
    for _ in range(160):
        ours.choose(chance.choice(ours.decision.options))
    for _ in range(400):
        theirs.play_tick()

    def each(copy, times):
        return seconds(lambda: all(copy() for _ in range(times)))[0] / times

    pairs = [(each(ours.clone, 20_000), each(theirs.copy, 500)) for _ in range(ROUNDS)]
    clone, ratio = statistics.median(a for a, _ in pairs), statistics.median(a / b for a, b in pairs)
    print(f"\nclone: {clone * 1e6:.2f} µs, {ratio:.4f} of Catanatron's Game.copy()")
    assert ratio <= 0.25


def test_a_sample_costs_a_few_moves():
    rules, chance = aoe3.load_rules(), random.Random(1)
    sampling = moving = count = 0
    for seed in range(ROUNDS):
        game = aoe3.Game(rules, 4, seed)
        while decision := game.decision:
            sampling += seconds(lambda game=game, seed=seed: game.sample(game.decision.player, seed))[0]
            moving += seconds(lambda game=game, decision=decision: game.choose(chance.choice(decision.options)))[0]
            count += 1
    print(f"\nsample: {sampling / count * 1e6:.0f} µs, as much as {sampling / moving:.1f} moves")
    assert sampling / moving <= 12


def test_the_logs_sentences_cost_play_little(tmp_path):
    shutil.copytree(ROOT / "rules", tmp_path / "rules", ignore=shutil.ignore_patterns("log.yaml"))
    told, untold = aoe3.load_rules(), aoe3.load_rules(tmp_path / "rules")
    ratios = []
    for n in range(2 * ROUNDS):
        seeds = range(5 * n, 5 * n + 5)
        order = (told, untold) if n % 2 else (untold, told)
        spent = {rules: seconds(partial(our_games, rules, seeds))[0] for rules in order}
        ratios.append(spent[told] / spent[untold])
    print(f"\nrandom games with the log's sentences: {statistics.median(ratios):.3f} times as long")
    assert statistics.median(ratios) < 1.04
