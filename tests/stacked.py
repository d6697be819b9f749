"""Random games under all the shipped expansions at once, for a quick test and for its long form."""

import random

import aoe3

EXPANSIONS = ["nations", "events", "objectives", "sealed-bids", "black-market", "addendum", "curious-buildings"]
_MOST_SOLDIERS = (
    "max(count(soldiers of it in hand) + count(soldiers of it in boxes) + count(soldiers of it in regions)"
    " for it in players)"
)


def play_stacked(rules, players, seed):
    """Plays to the end, free actions included, and checks what must hold there."""
    game, chance = aoe3.Game(rules, players, seed), random.Random(seed)
    while decision := game.decision:
        game.choose(chance.choice([*decision.options, *decision.free_actions]))
    assert game.winners
    assert game.get("all(count(each.nations) == 1 and count(each.objectives) == 1 for each in players)")
    assert game.get("count(current_event)") == 1
    assert game.get(_MOST_SOLDIERS) <= game.get("soldier_limit.most")
    return game
