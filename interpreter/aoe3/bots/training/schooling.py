"""Trains the network from nothing."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from aoe3.bots.changes import digests
from aoe3.bots.network.layers import first_layers
from aoe3.bots.network.model import Network
from aoe3.bots.standard import draw, odds, policy_for
from aoe3.bots.training.batch import one_thread
from aoe3.bots.training.descent import Descent
from aoe3.bots.training.practice import practice_game
from aoe3.bots.training.readings import SignLister
from aoe3.bots.training.sparring import Bout, spar
from aoe3.bots.training.trainer import Run
from aoe3.bots.weights import Weights
from aoe3.engine.game import Rules, open_choice, position_of, take

_STEP_GAMES, _BOUT_GAMES = 48, 24
_SURVEY_GAMES, _SURVEY_TEMPERATURE = 96, 2
# Until the values mean something, they cannot say which choices were good.
_VALUES_FIRST = 384
# Each goes from the first number towards the second, and is half way after so many games. As that does not depend
# on the length of the training, a shorter one is the beginning of a longer one.
_HALF_WAY = 3000
_RATE = 1.1e-3, 0
_CURIOSITY = 0.2, 0.05
_FORESIGHT = 0.9, 0.78
# The network that is kept is a running mean, in which each step has this share.
_NEWEST = 0.06
# The network of every so many steps joins the league of earlier selves. One of them spars in every other step.
_STEPS_TO_AN_ELDER = 30


def schooling(rules: Rules, weights: Weights, games: int, seed: int, run: Run = map) -> Iterator[tuple[int, Network]]:
    """After each step, the number of games played and the network so far. Raises `RulesError` if a game fails."""
    chance = np.random.default_rng(abs(seed))
    table_signs, option_signs = _survey(rules, weights, min(games, _SURVEY_GAMES))
    descent = Descent(first_layers(len(table_signs), len(option_signs), chance), chance)
    network = kept = Network(digests(rules), table_signs, option_signs, descent.layers)
    elders: list[Network] = []
    for step, done in enumerate(range(0, games, _STEP_GAMES), 1):
        numbers, values_only = range(done, min(games, done + _STEP_GAMES)), done < _VALUES_FIRST
        way = done / (done + _HALF_WAY)
        rate, curiosity, foresight = (a + (b - a) * way for a, b in (_RATE, _CURIOSITY, _FORESIGHT))
        if values_only:
            rate, foresight = 2 * rate, 0.95
        shares = [numbers[first : first + _BOUT_GAMES] for first in range(0, len(numbers), _BOUT_GAMES)]
        bouts = [Bout(rules, weights, network, f"school/{seed}", share, foresight) for share in shares]
        if elders and step % 2:
            bouts[0] = replace(bouts[0], elder=elders[chance.integers(len(elders))])
        samples = [each for some in run(spar, bouts) for each in some]
        with one_thread():
            descent.learn(samples, rate, curiosity, not values_only)
        means = {name: mean + _NEWEST * (descent.layers[name] - mean) for name, mean in kept.layers.items()}
        kept = replace(kept, layers=means)
        if step % _STEPS_TO_AN_ELDER == 0:
            elders.append(kept)
        yield numbers.stop, kept


def _survey(rules: Rules, weights: Weights, games: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The signs of the table and of options that come up in some loosely played games."""
    table: dict[str, None] = {}
    options: dict[str, None] = {"weighed": None}
    reader, policy = SignLister(rules, weights, table.setdefault, options.setdefault), policy_for(rules, weights)
    for number in range(games):
        game, chance = practice_game(rules, "survey", number)
        while choice := open_choice(game):
            reader.read(position_of(game), choice)
            take(game, choice.options[draw(odds(policy.scores(choice), _SURVEY_TEMPERATURE), chance.random())])
    return tuple(table), tuple(options)
