"""A designer's own tiles, markers and actions in the terminal."""

from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("variant", "steps", "typed", "shown"),
    [
        (
            "events",
            ["the next event card is Truce"],
            [],
            ["Current event Truce: Warfare is closed.", "event deck 8", "Warfare: Warfare is closed during the Truce."],
        ),
        (
            "events",
            ["the next event card is Strike", "Red owns Trading Post and Taxation"],
            [],
            ["Trading Post (switched off), Taxation"],
        ),
        (
            "curious-buildings",
            ["Red owns 2 Royal Charters", "one of Red's Royal Charters is spent"],
            [],
            ["Royal Charter (spent)"],
        ),
        ("black-market", ["Red has the goods 2 sugar"], ["sell sugar"], ["Black market: A player may sell only once"]),
    ],
    ids=["a closed box", "switched off", "one copy", "a refused action"],
)
def test_the_board_and_the_menu_tell_what_a_variant_adds(command, variant, steps, typed, shown):
    givens = "".join(f"  And {step}\n" for step in [f"the variant {variant}", *steps])
    Path("a.feature").write_text(f"Feature: F\n Scenario: S\n  Given a 2-player game\n{givens}", encoding="utf-8")
    out = " ".join(command("play", "--from", "a.feature", "--seats", "person", typed=typed).out.split())
    assert [words for words in shown if words not in out] == []


def test_a_tile_has_its_text_in_the_menu_and_with_its_holder(command):
    out = command("play", "--variant", "nations", "--seats", "person,person", typed=["Holland"]).out
    before, after = (" ".join(part.split()) for part in out.split("Which nation do you lead?")[:2])
    assert "nation: Holland" not in before
    assert "Holland Buildings cost you $2 less." in after
    assert "nation: Holland: Buildings cost you $2 less." in after
