"""Signs in what a player types."""

import pytest

import aoe3
from aoe3.engine.game import open_choice
from aoe3.engine.inspect import Refusal
from aoe3.views.question import QuestionView
from support import rules_with


@pytest.fixture(scope="module")
def choice():
    rules = rules_with('boxes: {warfare: {name: "War #1"}, discovery: {also_called: ["100% luck"]}}')
    return open_choice(aoe3.Game(rules, 3, 1))


@pytest.mark.parametrize("typed", [">1 colonist in Initiative", "1% colonist in Initiative", "1+ colonist Initiative"])
def test_a_stray_sign_is_refused(choice, typed):
    assert isinstance(choice.interpret(typed), Refusal)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ('"A colonist, in: Colonist-Dock".', "a colonist in Colonist Dock"),
        ("colonist war #1", "a colonist in War #1"),
        ("colonist war 1", "a colonist in War #1"),
        ("colonist 100% luck", "a colonist in Discovery"),
    ],
)
def test_punctuation_and_the_signs_of_a_name_are_taken(choice, typed, meant):
    assert choice.words(choice.interpret(typed)) == meant


def test_words_with_a_stray_sign_resemble_no_option(choice):
    question = QuestionView(choice, "en")
    assert [option.words for option in question.resembling("init")] == ["a colonist in Initiative"]
    assert question.resembling(">init") == []
