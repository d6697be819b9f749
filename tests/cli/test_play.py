import io
import re
from pathlib import Path

import pytest

import aoe3
from aoe3.records.saved_game import SavedGame
from support import random_game, run_aoe3

# With this seed Red is first.
PEOPLE = ("play", "--players", 2, "--seats", "person", "--seed", 3)
AGAINST_BOT = ("play", "--seats", "person,random", "--seed", 3)


def moves(path="game.json"):
    return SavedGame.read(path).moves


def opening(effect, more=""):
    """The option that turns on a variant whose effect follows set-up."""
    lines = "".join(f"        {line}\n" for line in effect.splitlines())
    Path("odd.yaml").write_text(f"rules:\n  odd:\n    name: Odd\n    when:\n      after set_up: |\n{lines}{more}")
    return "--variant", "odd.yaml"


class Keyboard(io.StringIO):
    """Types the lines, and runs the functions that stand between them."""

    def __init__(self, *script):
        super().__init__()
        self.script = list(script)

    def readline(self):
        while self.script and callable(self.script[0]):
            self.script.pop(0)()
        return f"{self.script.pop(0)}\n" if self.script else ""


def test_a_whole_game_against_a_bot(command):
    played = command(*AGAINST_BOT, "--variant", "short-game", typed=["1"] * 200)
    game = aoe3.Game.load("game.json")
    assert (played.status, game.over) == (0, True)
    assert f"{game.winners[0]} wins." in played.out
    assert all(played.out.count(f"\n{number:4}  {move.player}") == 1 for number, move in enumerate(game.moves, 1))


def test_options_by_number_words_part_or_german(command):
    command(*PEOPLE, typed=["1", "A colonist in Warfare", "disc", "Kolonist in Handelswaren"])
    assert moves() == [
        "Red: a colonist in Initiative",
        "Blue: a colonist in Warfare",
        "Red: a colonist in Discovery",
        "Blue: a colonist in Trade Goods",
    ]


def test_what_is_no_option_changes_nothing_and_says_why(command):
    typed = ["1", "2", "initiative", "why a soldier in Discovery", "0", "²", "9" * 5000, "specialists", "udno", "why"]
    out = command(*PEOPLE, typed=typed).out
    assert len(moves()) == 2
    assert re.search(r"Red> initiative\nInitiative takes only 1 figure of each player. \(rules/boxes.yaml:\d+\)", out)
    for answer in ("Red has no soldier in hand.", "Type a number from 1 to 11", "Which of these?", "mean `undo`"):
        assert answer in out
    assert "Initiative takes only" in out.partition("Red> why\n")[2]


def test_options_that_are_numbers_are_not_numbered(command):
    out = command(*PEOPLE, "--variant", "start-auction", typed=["4", "1", "6", "pass"]).out
    assert moves() == ["Red: $4", "Blue: $6", "Red: decline"]
    assert "any number from $5 to $10, or decline" in out
    assert "A bid runs from $5" in out


def test_a_long_list_is_cut_and_a_count_is_never_guessed(command):
    effect = "red gains 9 soldiers\nred gains 2 captains\nred may choose party from groups(figures of red in hand)"
    typed = ["options", "5 soldiers 9 2", "5 colonists, 9 soldiers"]
    first, _, rest = command(*PEOPLE, *opening(effect), typed=typed).out.partition("Red> options")
    assert "These are 40 of 180." in first
    assert "180 decline" in first
    assert "100 " not in first
    assert "100 " in rest
    assert moves() == ["Red: 9 soldiers and 5 colonists"]


def test_swapping_does_not_use_the_turn_up(command):
    out = command(*PEOPLE, *opening("add a soldier of red to caribbean"), typed=["Caribbean", "swap", "1"]).out
    assert "13 swap a soldier in Caribbean" in out
    assert moves() == ["Red: swap a soldier in Caribbean", "Red: a colonist in Initiative"]


def test_undo_takes_back_the_bots_reply_too_even_after_resuming(command):
    command(*AGAINST_BOT, typed=["discovery", "warfare"])
    assert len(moves()) == 4
    assert "There is no move to take back." in command("play", "game.json", typed=["undo"] * 3 + ["dock"]).out
    assert moves()[0] == "Red: a colonist in Colonist Dock"
    assert len(moves()) == 2


def test_redo_brings_back_the_bots_reply_too_even_after_resuming(command):
    command(*AGAINST_BOT, typed=["discovery", "warfare"])
    played = moves()
    command("play", "game.json", typed=["undo", "undo", "redo"])
    assert moves() == played[:2]
    out = command("play", "game.json", typed=["redo", "redo"]).out
    assert moves() == played
    assert f"{len(played):4}  Blue places a colonist" in out
    assert out.count("There is no move to make again.") == 1


def test_resuming_through_a_link_writes_its_target(command):
    command(*PEOPLE, "--save", "real/game.json", typed=["1"])
    real = Path("real/game.json")
    real.chmod(0o640)
    mode = real.stat().st_mode
    Path("link.json").symlink_to(real)
    command("play", "link.json", typed=["1"])
    assert (Path("link.json").is_symlink(), len(moves(real)), real.stat().st_mode) == (True, 2, mode)
    assert list(real.parent.iterdir()) == [real]


def test_a_counter_is_shown_only_to_whoever_has_seen_it(command):
    secret = opening("reveal peru.counter to [red]")
    before, _, after = command(*PEOPLE, *secret, typed=["peek", "1", "peek"]).out.partition("Red> peek")
    assert "natives" not in before
    assert after.count("natives") == len(re.findall("Peru +counter with .*natives", after)) == 1
    assert "natives" not in command("play", "--seats", "random,person", "--seed", 3, *secret, typed=["peek"]).out
    assert "natives" not in command("replay", "game.json").out


def test_a_new_box_and_resource_are_on_the_board(command):
    Path("wood.yaml").write_text("resources: {wood: {name: log}}\nboxes: {forest: {name: Forest, spaces: 3}}")
    out = command(*PEOPLE, "--variant", "wood.yaml", typed=["forest"]).out
    assert re.search(r"Forest +1/3 +\[1\] Red colonist", out)
    assert re.search("ships +logs", out)


def test_ctrl_c_saves_the_game(command):
    def interrupt():
        raise KeyboardInterrupt

    played = command(*PEOPLE, typed=Keyboard("1", "1", interrupt))
    assert (played.status, len(moves())) == (0, 2)
    assert "To go on: aoe3 play game.json" in played.out


def test_no_other_file_is_written_over(command):
    Path("game.json").write_text("mine")
    assert command(*PEOPLE, "--save", "game.json").status == 2
    played = command(*PEOPLE, typed=["1", "save game.json", "save early", "1", "quit", "1"])
    assert "game.json exists" in played.err
    assert Path("game.json").read_text() == "mine"
    assert (len(moves("early.json")), len(moves("game-2.json"))) == (1, 2)


def test_a_file_that_changes_during_play_is_left_alone(command):
    command(*PEOPLE, typed=Keyboard("1", lambda: Path("game.json").write_text("mine"), "1"))
    assert Path("game.json").read_text() == "mine"
    assert len(moves("game-2.json")) == 2


def test_a_game_that_cannot_be_saved_where_asked_is_saved_elsewhere(command, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    Path("file").write_text("")
    out = command(*PEOPLE, "--save", "file/game.json", typed=["1"]).out
    assert len(moves(re.search(r"Saved as (.*?)\. To", out)[1])) == 1


def test_resuming_under_other_rules_keeps_the_old_file(command):
    command(*PEOPLE, typed=["warfare", "warfare"])
    played = command("play", "game.json", "--set", "boxes.warfare.numbers.space_count=1", typed=["dock", "dock"])
    assert "Move 2 (Blue: a colonist in Warfare) no longer fits" in played.err
    assert (len(moves()), len(moves("game-2.json"))) == (2, 3)


def test_a_failing_rule_loses_nothing(command):
    trap = opening("do nothing", "      placed: |\n        if figure.owner == blue:\n          blue pays $99\n")
    played = command(*PEOPLE, *trap, typed=["1", "1"])
    assert "odd.yaml:9" in played.err
    assert "Nothing has changed." in played.out
    resumed = command("play", "game.json", "--seats", "random")
    assert (resumed.status, moves()) == (1, ["Red: a colonist in Initiative"])
    assert "odd.yaml:9" in resumed.err


def test_a_failing_bot_loses_nothing(command):
    Path("bad.py").write_text(
        "import aoe3\nclass Bad:\n  def __init__(self, *given): pass\n  def choose(self, view): return 1 / 0\n"
        "@aoe3.hookimpl\ndef aoe3_bots(): return {'bad': Bad}\n"
    )
    played = command("play", "--seats", "person,bad", "--seed", 3, "--plugin", "bad.py", typed=["1"])
    assert (played.status, len(moves())) == (1, 1)
    assert "bad.py:4" in played.err
    assert "aoe3 play game.json --plugin bad.py" in played.out


def test_play_from_a_scenario(command):
    Path("late.feature").write_text(
        "Feature: Late\n  Scenario: Rich\n    Given a 2-player game\n    And it is round 8\n    And Red has $77\n"
        "    When Red places a colonist in Warfare\n    Then Blue is to choose\n"
    )
    out = command("play", "--from", "late.feature", "--seats", "person", typed=["undo", "dock"]).out
    assert re.search(r"Red +\$77", out)
    assert "There is no move to take back." in command("play", "game.json", typed=["undo", "undo"]).out
    assert command("play", "game.json", "--seats", "random").status == 0
    assert aoe3.Game.load("game.json").over


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--players", 9], "2 to 5 players"),
        (["--seats", "person,randon"], "Did you mean `random`?"),
        (["--players", 3, "--seats", "person,random"], "one each for Red, Blue, Yellow"),
        (["old.json", "--seed", 1], "for a new game"),
        (["old.json", "--from", "a.feature"], "not both"),
        (["--scenario", "Rich"], "--from"),
    ],
)
def test_a_wrong_call_starts_no_game(command, words, message):
    played = command("play", *words)
    assert (played.status, list(Path().iterdir())) == (2, [])
    assert message in played.err


def test_the_default_seats_on_an_ascii_console_with_odd_input(tmp_path):
    played = run_aoe3("play", "--seed", 3, cwd=tmp_path, typed="Händler\n1\n", PYTHONIOENCODING="ascii")
    assert (played.returncode, played.stderr) == (0, "")
    seats = SavedGame.read(tmp_path / "game.json").table["seats"]
    assert list(seats.values()) == ["person", "expert", "expert", "expert"]
    assert sum(move.startswith("Red:") for move in moves(tmp_path / "game.json")) == 1


def test_a_seed_deals_all_that_is_hidden_at_the_start_afresh(command):
    random_game(players=2, moves=25).save("old.json")
    games = []
    for number, seed in enumerate((1, 1, 2)):
        assert (
            command("play", "--from", "old.json", "--seed", seed, "--save", f"{number}.json", typed=["1"]).status == 0
        )
        games.append(aoe3.Game.load(f"{number}.json"))
    decks = [game.position["piles"]["card_deck"] for game in games]
    assert decks[0] == decks[1] != decks[2]
    assert len(aoe3.Game.load("old.json").moves) == 25
