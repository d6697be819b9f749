"""The fast bot, and the yardstick: it mostly takes the option that its weights score highest."""

import random
from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import exp

from aoe3.api import View
from aoe3.bots.policy import Policy
from aoe3.bots.weights import Weights
from aoe3.engine.game import Option, Rules, choice_behind
from aoe3.engine.inspect import OpenChoice

# Practice games use a temperature of 1. A lower one plays better, but a little chance keeps
# close calls from always going one way.
TEMPERATURE = 0.25


def odds(scores: Sequence[float], temperature: float) -> list[float]:
    """How likely each option is, relative to the best one."""
    best = max(scores)
    return [exp((score - best) / temperature) for score in scores]


def draw(chances: Sequence[float], lot: float) -> int:
    """The index on which a lot from 0 up to 1 falls."""
    bounds = list(accumulate(chances))
    return bisect(bounds, lot * bounds[-1], 0, len(bounds) - 1)


@lru_cache(maxsize=16)
def policy_for(rules: Rules, weights: Weights) -> Policy[float]:
    return Policy(rules, weights.total)


def pick(policy: Policy[float], choice: OpenChoice, lot: float) -> int:
    """The index of the option that the standard bot takes."""
    return draw(odds(policy.scores(choice), TEMPERATURE), lot) if len(choice.options) > 1 else 0


class StandardBot:
    def __init__(self, rules: Rules, seed: int, weights: Weights) -> None:
        self._policy, self._lot = policy_for(rules, weights), random.Random(seed).random

    def choose(self, view: View) -> Option:
        decision = view.decision
        assert decision is not None
        return decision.options[pick(self._policy, choice_behind(decision), self._lot())]
