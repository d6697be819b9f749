"""Many random games with all the shipped expansions stacked."""

import random
import time

import aoe3
from stacked import EXPANSIONS, play_stacked

ORDERS, GAMES_EACH = 20, 100


def test_two_thousand_stacked_games_end_without_a_fault():
    started, moves = time.process_time(), 0
    for order in range(ORDERS):
        rules = aoe3.load_rules(variants=[*random.Random(order).sample(EXPANSIONS, len(EXPANSIONS)), "six-players"])
        assert not rules.warnings
        counts = rules.player_counts
        for seed in range(order * GAMES_EACH, (order + 1) * GAMES_EACH):
            moves += len(play_stacked(rules, counts[seed % len(counts)], seed).moves)
    print(f"\n{ORDERS * GAMES_EACH:,} games, {moves:,} moves, no fault, {time.process_time() - started:.0f} s of CPU")
