"""No sign that carries meaning is dropped from a step."""

import sys
import unicodedata

import pytest

import aoe3
from aoe3.scenarios.steps.phrasebook import phrasebook

DASHES = [chr(code) for code in range(sys.maxunicode) if unicodedata.category(chr(code)) == "Pd"] + [*"−➖"]


@pytest.mark.parametrize("form", ["$_10", "_$10", "$ _10", "_ $10", "$_ 10", "_10$", "$10_", "$10_12", "_ten money"])
def test_no_dash_beside_a_number_is_dropped(form):
    book = phrasebook(aoe3.load_rules())
    matches = (match for dash in DASHES for match in book.matches(f"Red has {form.replace('_', dash)}"))
    amounts = {count for match in matches for _, count in match.slots["amounts"]}
    assert amounts == ({-10} if "_10" in form.replace("_$", "_") else set())


@pytest.mark.parametrize(
    "step",
    [
        "Red has $-10",
        "Red has $\u00ad10",
        "Red has-10 money",
        "Red has - ten money",
        "Rot hat –10 $",
        "Rot hat 10,5$",
        "Red has $10%",
        "Red has >$10",
        "Red has not $10",
        "it is round –1",
        "the setting starting_money is –10",
        'the formula "3" gives - 3',
        'the formula "16" gives 1$6',
    ],
)
def test_a_sign_makes_a_true_step_fail(steps, step):
    assert steps(f"Then {step}").startswith("t.feature:4:")


@pytest.mark.parametrize("step", ["Colonist-Dock is empty", "Colonist – Dock is empty", "space-1 of Warfare is empty"])
def test_a_hyphen_means_nothing(steps, step):
    assert steps(f"Then {step}") == ""
