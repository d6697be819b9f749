"""What each step means, and that each can fail."""

import re
from pathlib import Path

import pytest

import aoe3
from aoe3.scenarios.matching.patterns import forms
from aoe3.scenarios.step_checks import check_steps
from aoe3.scenarios.steps.phrasebook import phrasebook
from fault_cases import cases
from support import PLUGINS, VARIANTS, rules_with

HERE = Path(__file__).parent
PASSING = dict(re.findall(r"^== (.*)\n((?:(?!== ).*\n)*)", (HERE / "passing.txt").read_text("utf-8"), re.MULTILINE))


@pytest.mark.parametrize("name", PASSING)
def test_steps_that_hold_on_any_seed(steps, name):
    assert [steps(PASSING[name], seed=seed) for seed in range(5)] == [""] * 5


@pytest.mark.parametrize("case", list(cases(HERE / "failing.txt")))
def test_steps_that_fail(steps, case):
    told = steps(case.text)
    assert told.startswith(f"t.feature:{case.place[0] + 3}:"), told
    assert [words for words in case.words if words not in told] == [], told


def test_every_step_has_a_german_form_and_examples_that_fit_it_alone():
    book = phrasebook(aoe3.load_rules())
    for step in book.matcher.definitions:
        assert step.says.keys() == step.example.keys() == {"en", "de"}
        assert all(map(forms, step.patterns))
        for example in step.example.values():
            assert [book.find(keyword, example).definition for keyword in step.does] == [step] * len(step.does)


@pytest.mark.parametrize("flags", [{}, *({"variants": name} for name in VARIANTS), {"plugins": PLUGINS}], ids=str)
def test_shipped_phrases_are_sound(flags):
    assert check_steps(aoe3.load_rules(**flags)) == []


def test_a_phrase_that_a_variant_orphans_fails_only_when_used(steps):
    variant = "remove: [buildings.university, markers.university_used, words.first_in_turn_order]"
    house_rules = f'Given these house rules:\n"""\n{variant}\n"""\n'
    assert check_steps(rules_with(variant)) == []
    assert steps(f"{house_rules}Then Red has $10") == ""
    assert "there is no marker `university_used`" in steps(f"{house_rules}Then Red has used the University")


@pytest.mark.parametrize(
    ("phrase", "words"),
    [
        ('{says: "{player} is rich"}', "what it does"),
        ("{then: yes}", "what it reads like"),
        ('{says: "{playr} is rich", then: yes}', "Did you mean `player`?"),
        ('{says: "{player} is (rich", then: yes}', "stray `(`"),
        ('{says: "{player} beats {player}", then: yes}', "two slots of one name"),
        ('{says: "{player} is rich [by {number}]", then: yes}', "differ in their slots"),
        ('{says: "{player} is rich", then: player.mony > 9}', "Did you mean `money`?"),
        ('{says: "{player} stores {goods}", pile: godos}', "Did you mean `goods`?"),
        ('{says: "somebody stores {goods}", pile: goods}', "Put {player} into"),
        ('{says: "{player} stores {buildings}", pile: goods}', "one slot {goods}"),
        ('{says: "time has passed", marker: round}', "one slot {number}"),
        ('{says: "{player} is rich", then: yes, example: Red is poor}', "does not fit"),
        ('{says: "{player} has over ${number}", then: player.money > 9}', "does not read the slot `number`"),
        ('{says: "{player} wins", then: yes, example: Red wins}', "also fits another step"),
    ],
)
def test_faults_in_a_phrase(phrase, words):
    (found,) = check_steps(rules_with(f"steps:\n  mine: {phrase}"))
    assert str(found).startswith("1.yaml:2:")
    assert words in str(found)
