from pathlib import Path

import pytest

import aoe3
from fault_cases import cases
from support import random_game, rules_with


@pytest.mark.parametrize("case", list(cases(Path(__file__).with_name("faults.txt"))))
def test_a_rule_that_fails_in_play_names_its_line(case):
    rules = rules_with(case.text)
    with pytest.raises(aoe3.RulesError) as error:
        random_game(rules)
    case.check(error.value)


def test_a_choice_that_fails_half_way_leaves_the_game_as_it_was():
    trap = 'boxes: {warfare: {when: {placed: "figure.owner gains $5\\nfigure.owner pays $99"}}}'
    game = aoe3.Game(rules_with(trap), seed=1)
    before = game.position, game.ledger, list(game.decision.options)
    with pytest.raises(aoe3.RulesError):
        game.choose("a colonist in Warfare")
    assert (game.position, game.ledger, list(game.decision.options)) == before
    game.choose("a colonist in Discovery")
    assert len(game.moves) == 1
