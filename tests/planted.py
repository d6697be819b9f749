"""Small games whose truth is known, for the lab's searches."""

import os
import time

from aoe3.lab.fitting.ranges import NumberRange
from aoe3.lab.fitting.search import Search
from support import rules_with

# The game ends after one placement each. All that scores is a die, so no seat and no way of playing is better.
DICE = """
    settings: {starting_colonists: 1, sides: 12}
    rules:
      dice:
        name: Dice
        when:
          after placement: |
            for player in players:
              player gains roll(sides) VP
            end the game
"""


def head_start(who="first(players)"):
    return f"""
        settings: {{handicap: 0}}
        rules:
          head_start: {{name: Head start, when: {{after set_up: {who} gains 9 - handicap VP}}}}
    """


def dice_game(*variants):
    return rules_with(DICE, *variants)


def timed(search, *arguments, **options):
    """Its result with two workers, and half the CPU time of all processes, to which other work adds little."""
    before, began = sum(os.times()[:4]), time.monotonic()
    result = search(*arguments, jobs=2, warn=print, **options)
    # Windows does not count the workers' time.
    return result, time.monotonic() - began if os.name == "nt" else (sum(os.times()[:4]) - before) / 2


def searched(ranges, response, budget, noise, chance):
    """The point at which the search thinks all figures of `response` are 0. Half the variance is a seed's own."""
    figures = len(response(*(values[0] for values in ranges)))
    search = Search([NumberRange("", values) for values in ranges], [0] * figures)
    for points, trials, seeds in search.steps(budget):
        for _ in range(seeds):
            luck = [chance.gauss(0, noise * 0.7) for _ in range(figures)]
            trials.add(
                [
                    [
                        mean + shared + chance.gauss(0, noise * 0.7)
                        for mean, shared in zip(response(*at), luck, strict=True)
                    ]
                    for at in points
                ]
            )
    return search.best()
