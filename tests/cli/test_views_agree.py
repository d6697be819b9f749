"""The terminal and the rulebook tell the same prices and the same log as the table."""

from pathlib import Path

import pytest

import aoe3
from aoe3.engine.game import position_of
from aoe3.views.log import log_of

PLAY = ("play", "--players", 2, "--seed", 3)


@pytest.mark.parametrize(
    ("words", "typed", "shown"),
    [
        (["rulebook"], [], "List price: $37"),
        (["rulebook", "--language", "de"], [], "Listenpreis: $37"),
        (["show", "hut"], [], "List price: $37"),
        ([*PLAY, "--seats", "person"], [], "($37): A hut."),
        ([*PLAY, "--seats", "person"], ["rule hut"], "A hut. List price: $37."),
    ],
)
def test_a_building_shows_its_own_price(command, words, typed, shown):
    Path("v.yaml").write_text(
        "buildings: {hut: {name: Hut, age: 1, copies: 30, text: A hut., changes: {list_price: 37}}}"
    )
    assert shown in command(*words, "--variant", "v.yaml", typed=typed).out


def test_play_and_replay_print_every_line_of_the_log_but_the_chores(command):
    Path("v.yaml").write_text(
        "rules: {a: {name: A, when: {after set_up: move first(figures of red in hand) to caribbean}}}"
    )
    played = command(*PLAY, "--seats", "random", "--variant", "short-game", "--variant", "v.yaml").out
    log = [line.words for line in log_of(position_of(aoe3.Game.load("game.json"))) if not line.chore]
    assert "A: Red moves a colonist from hand to the Caribbean" in log
    for out in (played, command("replay", "game.json").out):
        printed = iter(out.splitlines())
        assert [words for words in log if not any(line.endswith(words) for line in printed)] == []
