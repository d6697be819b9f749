"""An answer at the table tells nothing that the asker has not learnt: twin games give the same one."""

import pytest

from twins import LAYERS, twins

QUESTIONS = {
    "base": ["Discovery", "Peru", "Blue"],
    "tournament": ["Discovery", "Yellow"],
    "sealed bids": ["Blue", "Yellow"],
    "secret cards": ["Blue", "Yellow"],
    "plugin": ["Blue", "Capital Building"],
}


def answers(asked, name):
    return [asked.why(question) for question in QUESTIONS[name]]


@pytest.mark.parametrize("name", LAYERS)
@pytest.mark.parametrize("seed", [1, 2])
def test_twins_give_red_the_same_answers(name, seed):
    one, other = (games[-1] for games in twins(name, seed))
    assert answers(one.view("Red"), name) == answers(other.view("Red"), name)


@pytest.mark.parametrize("name", ["sealed bids", "secret cards"])
def test_the_whole_game_would_have_told_them_apart(name):
    one, other = (games[-1] for games in twins(name, 1))
    assert answers(one, name) != answers(other, name)
