"""Asking why: of a saved game, and at the terminal."""

import json

import pytest

import aoe3

PASSED_OVER = "Region Scoring passes over Brazil: a player needs 3 figures there, and nobody has any."


@pytest.fixture
def saved(command):
    """Round 4 of a game in which nobody goes on an expedition, so Brazil stays empty."""
    game = aoe3.Game(aoe3.load_rules(), players=2, seed=1)
    while game.round < 4:
        options = game.decision.options
        game.choose("decline" if "decline" in map(str, options) else options[0])
    game.save("game.json")


def test_a_saved_game_is_asked_in_words_or_as_json(command, saved):
    assert PASSED_OVER in " ".join(command("explain", "game.json", "--why", "Brazil").out.split())
    flags = "--why", "Regionenwertung Brasilien", "--round", 2, "--language", "de", "--json"
    (reason,) = json.loads(command("explain", "game.json", *flags).out)["why"]["Regionenwertung Brasilien"]
    assert (reason["acted"], reason["round"], reason["rule"]) == (False, 2, "phases.region_scoring")
    assert "findet nicht statt: es ist Runde 2, es braucht aber Runde 3" in reason["words"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [(("--why", "Brasil"), "Brazil"), (("--round", 2), "--why Peru"), (("--why", "VP", "--player", "Red"), "Red VP")],
)
def test_a_faulty_question_is_refused(command, saved, flags, message):
    done = command("explain", "game.json", *flags)
    assert (done.out, message in done.err) == ("", True)


def test_the_terminal_answers_during_play(command, saved):
    typed = ["explain Brazil in round 3?", "explain Brasil", "explain Brazil round 7", "explain"]
    out = " ".join(command("play", "game.json", typed=typed).out.split())
    for answer in (PASSED_OVER, "Did you mean `Brazil`", "There is no round 7", "The question names nothing."):
        assert answer in out
