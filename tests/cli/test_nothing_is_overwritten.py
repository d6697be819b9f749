from pathlib import Path

import pytest

import aoe3


def test_junit_does_not_replace_the_first_of_two_scenario_files(command):
    for name in ("a.feature", "b.feature"):
        Path(name).write_text("Feature: Mine\n")
    result = command("test", "--junit", "a.feature", "b.feature")
    assert result.status == 1
    assert "a.feature holds scenarios" in result.err
    assert Path("a.feature").read_text() == "Feature: Mine\n"


@pytest.mark.parametrize(
    "line",
    [
        "test --junit game.json",
        "rulebook -o game.md",
        "simulate --csv game.csv",
        "compare builder --html game.html",
        "tune --keep game.json",
        "play --save game.json",
    ],
)
def test_no_command_replaces_a_saved_game(command, line):
    path = Path(line.split()[-1])
    aoe3.Game(aoe3.load_rules(), 3, 1).save(path)
    before = path.read_bytes()
    result = command(*line.split())
    assert result.status != 0
    assert path.name in result.err
    assert path.read_bytes() == before
