"""Games among bots, for the benchmarks that measure them."""

import time

import aoe3
from aoe3.bots.playing import play
from aoe3.bots.registry import make_bot


def played(rules, names, seed, skills=None):
    """A game with a bot for each colour, and the CPU time that it took."""
    start = time.process_time()
    game = aoe3.Game(rules, len(names), seed)
    play(game, seated(game, names, skills))
    return game, time.process_time() - start


def seated(game, names, skills):
    seats = enumerate(zip(game.players, names, strict=True))
    return {player: make_bot(name, game.rules, 10 * game.seed + seat, skills) for seat, (player, name) in seats}


def reds_share(game):
    return ("Red" in game.winners) / len(game.winners)


def reds_lead(game):
    red, *others = game.scores.values()
    return red - sum(others) / len(others)
