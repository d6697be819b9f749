"""The limits on nesting are the manual's, to the level."""

import pytest

import aoe3
from support import rules_with

HEADINGS = ["if round > 0:", "for one in [1]:", "red chooses one from [1]:"]


def rule(lines):
    effect = "".join(f"\n        {line}" for line in lines)
    return f"rules:\n  deep:\n    name: Deep\n    when:\n      after set_up: |{effect}"


def nested(heading, levels, amount="7"):
    return rule([*(" " * level + heading for level in range(levels)), " " * levels + f"red gains {amount} VP"])


def chain(levels):
    return rule(["if round == 0: stop", *["else if round == 0: stop"] * (levels - 1), "else: red gains 7 VP"])


def calls(levels):
    return "max(0, " * levels + "7" + ")" * levels


def points_of_red(variant):
    game = aoe3.Game(rules_with(variant))
    while len(game.decision.options) == 1:
        game.choose(game.decision.options[0])
    return game.get("red.vp")


@pytest.mark.parametrize("heading", HEADINGS)
def test_a_hundred_blocks_around_a_formula_of_a_hundred_levels_run(heading):
    assert points_of_red(nested(heading, 100, calls(100))) == 7


def test_a_hundred_branches_run():
    assert points_of_red(chain(100)) == 7


@pytest.mark.parametrize(
    "variant", [*(nested(each, 101) for each in HEADINGS), chain(101), nested("", 0, calls(101))], ids=range(5)
)
def test_one_level_more_is_refused(variant):
    with pytest.raises(aoe3.RulesError, match="more than 100 levels"):
        rules_with(variant)
