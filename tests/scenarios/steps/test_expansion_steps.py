"""Steps about what a variant defines: kinds of tile, markers, secrets and free actions."""

import re
from pathlib import Path

import pytest

import aoe3
from aoe3.scenarios.step_checks import check_steps
from aoe3.scenarios.steps.phrasebook import phrasebook

HERE = Path(__file__).parent
EXPANSION = [str(HERE / "expansion.yaml")]
PASSING = (HERE / "expansion_passing.txt").read_text("utf-8")
PASSING = dict(re.findall(r"^== (.*)\n((?:(?!== ).*\n)*)", PASSING, re.MULTILINE))


@pytest.mark.parametrize("name", PASSING)
def test_steps_that_hold_on_any_seed(steps, name):
    assert [steps(PASSING[name], seed=seed, variants=EXPANSION) for seed in range(3)] == [""] * 3


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Given Red has Holand", "Did you mean `Holland`?"),
        ("Given the current omen is Strom", "Did you mean `Storm`?"),
        ("Given the capital is Pery", "Did you mean `Peru`?"),
        ("Then Red has no natoin", "Did you mean"),
        ("Then Red has Spain", "actual:   Red has France"),
        ("Then Red has 2 nations", "actual:   1: Red has France"),
        ("Then Red does not have France", "actual:   Red has France"),
        ("Then nobody has a nation", "actual:   Red has France"),
        ("Then the free nations include France", "the pile free nations contains"),
        ("Then the free nations do not include Storm", "Storm cannot lie in the free nations"),
        ("Then the free nations do not include 2 England", "no count"),
        ("Then the free nations hold 2 omens", "omens cannot lie in the free nations"),
        ("Then Red does not have Storm", "players have no pile of omens"),
        ("Given Red has Admiral", "several piles for aims"),
        ("Given the current nation is Spain", "no pile of nations can act for everybody"),
        ("Given Red has Spain\nAnd Blue has Spain", "there is no Spain left"),
        ("Given the capital is Red", "the marker capital cannot be Red"),
        ("Then the capital is 0", "It is a region."),
        ("Then Red's bid is nobody", "It is a number."),
        ("Then Red's rival is Green", "Green is not in this game"),
        ("Then Red's rival is Blue", "actual:   Red envies nobody"),
        ("Then Red's Mill is not spent", "Red has no Mill"),
        ("Given Red owns Mill\nThen Red's second Mill is not spent", "Red has only 1 tile called Mill"),
        ("Given Red owns 2 Mills\nAnd 3 of Red's Mills are spent", "There are 2."),
        ("Given Red owns 2 Mills\nThen 1 of Red's Mills is spent", "actual:   0 of 2 are spent"),
        ("Given Red owns 2 Mills\nAnd Red's first Mill's level is 1", "all copies of a tile share the marker level"),
        ("Given Red owns Mill (copy 1)\nThen Red owns Mill (copy 2)", "actual:   Red owns Mill (copy 1)"),
        ("Then Red is not spent", "Red cannot be spent"),
        ("Then Red cannot borrow", "the rules allow `borrow`"),
        ("When Red borrows\nAnd Red borrows", "One loan is enough."),
        ("When Red borrows\nThen Red can borrow", "One loan is enough."),
        ("Then Red cannot borrow Peru", "could never be a thing to borrow"),
        ("When Red grinds", "does not say what to grind"),
        ("Then Blue knows Red's bid", "actual:   Blue has not seen Red's bid"),
        ("Then nobody knows Red's bid", "only some of"),
        ("Then Blue does not know Red's dealt aims", "is empty"),
        ("Given Red does not know Red's bid", "Red always knows"),
        ("Given Blue does not know Red's loans", "for all to see"),
        ("When Red places a colonist in Discovery\nThen Blue does not know what Red chose", "know what Red chose"),
        ("When play continues from Placement\nAnd Red secretly chooses a colonist in Discovery", "is no secret"),
    ],
)
def test_steps_that_fail(steps, text, words):
    told = steps(f"{text}\nThen the game is not over", variants=EXPANSION)
    assert told.startswith(f"t.feature:{4 + text.count(chr(10))}:"), told
    assert words in told


@pytest.mark.parametrize(
    ("last", "words"),
    [
        ("Then Blue cannot choose France", ""),
        ("Then Blue cannot choose Spanien", "the rules allow it"),
        ("Then Blue cannot choose Storm", "could never be an answer"),
        ("Then Blue cannot choose Frnace", "Did you mean `France`?"),
    ],
)
def test_a_draft_in_set_up(verdict, last, words):
    start = "Given a 2-player game before set-up\nWhen play continues from Set-up"
    house_rules = 'Given these house rules:\n"""\nremove: [tile_kinds.aim.when]\n"""'
    told = verdict(
        f"Feature: f\nScenario: s\n{house_rules}\n{start}\nAnd Red chooses France\n{last}", variants=EXPANSION
    )
    assert words in told
    assert bool(told) == bool(words)


def test_examples_name_what_the_rules_have_and_fit_their_own_step():
    rules = aoe3.load_rules(variants=EXPANSION)
    book = phrasebook(rules)
    assert check_steps(rules) == []
    for step in book.general:
        for example in step.example.values():
            assert [book.find(keyword, example).definition for keyword in step.does] == [step] * len(step.does), example
    examples = {step.example["en"] for step in book.general}
    assert {"the current omen is Calm", "Red borrows", "1 of Red's Mills is spent"} <= examples


def test_a_users_own_step_outranks_a_general_one(steps):
    own = '{says: "{player} (owns|knows) {number} buildings", then: count(player.buildings) < number}'
    assert steps(f'Given these house rules:\n"""\nsteps: {{few: {own}}}\n"""\nThen Red owns 2 buildings') == ""
    assert "actual:   0" in steps("Then Red owns 2 buildings")


def test_prose_stays_prose_though_a_general_step_reads_like_it(verdict):
    assert verdict("Feature: f\nScenario: s\nRed knows Peru's counter\nGiven a 2-player game\nThen Red has $10") == ""


def test_a_variant_for_some_players_gives_the_default_game(verdict):
    rules = 'Given these house rules:\n"""\nfor_players: [4, 5]\n"""'
    assert verdict(f'Feature: f\nScenario: s\n{rules}\nThen the formula "count(players)" gives 4') == ""
    told = verdict(f"Feature: f\nScenario: s\n{rules}\nAnd a 2-player game\nThen Red has $10")
    assert "these rules are for 4 to 5 players, not 2" in told
