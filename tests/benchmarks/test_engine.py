"""The engine's speed, as ratios to Catanatron in the same run."""

import random
import statistics
import time

import catanatron

import aoe3

ROUNDS = 15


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


def test_random_games_outrun_catanatron():
    rules = aoe3.load_rules()
    our_games(rules, range(20))
    our_time = our_decisions = their_time = their_decisions = 0
    # The two take turns, so that a busy moment of the machine slows both.
    for n in range(1, ROUNDS + 1):
        spent, decisions = seconds(lambda n=n: our_games(rules, range(40 * n, 40 * n + 40)))
        our_time, our_decisions = our_time + spent, our_decisions + decisions
        spent, decisions = seconds(lambda n=n: their_games(range(4 * n, 4 * n + 4)))
        their_time, their_decisions = their_time + spent, their_decisions + decisions
    decisions = (our_decisions / our_time) / (their_decisions / their_time)
    games = (40 / our_time) / (4 / their_time)
    print(f"\ndecisions a second: {our_decisions / our_time:,.0f}, {decisions:.2f} times Catanatron's")
    print(f"games a second: {40 * ROUNDS / our_time:,.0f}, {games:.1f} times Catanatron's")
    assert decisions >= 2
    assert games >= 5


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
