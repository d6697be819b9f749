"""Whether `fit` finds numbers that are known, and says so only when it has."""

import json
import random
from threading import Event

import pytest
from typer.testing import CliRunner

import aoe3
from aoe3.bots.skills import Skills
from aoe3.bots.weights import Weights
from aoe3.cli.main import build_app
from aoe3.lab.fitting.fitted_sides import FittedSides
from aoe3.lab.fitting.outcome import Check
from aoe3.lab.fitting.ranges import NumberRange, read_ranges
from aoe3.lab.fitting.search import Search
from aoe3.lab.fitting.targets import Goal
from aoe3.lab.runs import Run
from aoe3.lab.sides import Side
from planted import DICE, dice_game, head_start, searched

QUICK = {"players": 2, "bot": "random", "jobs": 1}
NO_LUCK = "settings: {sides: 1, seat_bonus: 0}"
HANDICAP = "settings.handicap=8,9"


@pytest.mark.parametrize(
    ("response", "values", "root"),
    [
        (lambda x: 9 - x, range(21), 9),
        (lambda x: 3 * (x - 40), range(0, 101, 5), 40),
        (lambda x: (x * x - 144) / 8, range(41), 12),
        (lambda x: max(-20, min(20, 4 * (x - 31))), range(101), 31),
    ],
    ids=["line", "steps", "bend", "plateaus"],
)
def test_the_search_finds_the_root_of_a_noisy_function(response, values, root):
    [found] = searched([values], lambda x: [response(x)], 1200, noise=8, chance=random.Random(1))
    assert abs(found - root) <= 1


def test_the_search_finds_five_numbers_that_act_together():
    truth = (3, 8, 0, 5, 10)

    def leads(*point):
        own = [0, *(2 * (value - true) for value, true in zip(point, truth, strict=True))]
        return [each - sum(own) / len(own) for each in own]

    assert searched([range(11)] * 5, leads, 900, noise=2, chance=random.Random(1)) == truth


@pytest.mark.parametrize("who", ["first(players)", "red"])
def test_a_handicap_cancels_a_head_start_of_a_position_or_a_colour(who):
    result = aoe3.fit(HANDICAP, "even-seats", dice_game(head_start(who), NO_LUCK), games=10, **QUICK)
    assert (result.data["values"], result.data["reached"]) == ({"settings.handicap": 9}, True)
    assert result.verdict[0] == "Reached: with settings.handicap=9, the seats are even."


def test_a_range_that_falls_short_is_said_to():
    rules = dice_game(head_start(), NO_LUCK)
    result = aoe3.fit("settings.handicap=7,8", "even-seats", rules, within=0.5, games=6, **QUICK)
    assert (result.data["values"], result.data["reached"]) == ({"settings.handicap": 8}, False)
    assert result.verdict[0].startswith("Not reached: there is no value in the range")
    assert "Try a wider one" in result.verdict[-1]


@pytest.mark.parametrize(("seeds", "is_ruled_out"), [(4, False), (1600, True)])
def test_a_whole_range_is_ruled_out_only_by_enough_games(seeds, is_ruled_out):
    """Each value misses by two tolerances, give or take ten in a game."""
    search = Search([NumberRange("", range(2))], [0])
    trials = search.new_trials([(0,), (1,)])
    for seed in range(seeds):
        trials.add([[2 + 10 * (-1) ** seed], [2.01 + 10 * (-1) ** (seed // 2)]])
    assert search.rules_out_all() == is_ruled_out


def test_an_open_check_says_how_many_games_would_tell():
    check = Check([Goal("lead", "Lead", 0, within=2)])
    for game in range(100):
        check.sums.add({"lead": 20 * (-1) ** game})
    # The interval reaches 4 VP, and half of that takes four times the games. A fifth is added.
    assert (check.status, check.games_needed) == ("undecided", 500)


def test_a_number_without_effect_is_left_as_it_is():
    result = aoe3.fit("settings.starting_money=3,10", "even-seats", dice_game(), games=4, **QUICK)
    assert result.data["values"] == {"settings.starting_money": 10}
    assert any(line.startswith("No effect of settings.starting_money") for line in result.verdict)


def test_too_few_games_confirm_nothing():
    result = aoe3.fit(HANDICAP, "even-seats", dice_game(head_start()), games=1, **QUICK)
    assert (result.data["reached"], result.data["status"]) == (False, "undecided")


def test_a_tile_is_made_worth_as_much_as_its_peers():
    medals = """
        piles: {medals: {holds: medal, of: player}}
        tile_kinds:
          medal:
            name: medal
            tiles:
              star: {name: Star, numbers: {worth: 30}, when: {this gained: owner gains worth VP}}
              tin: {name: Tin, when: {this gained: owner gains 10 VP}}
    """
    result = aoe3.fit(
        "tile_kinds.medal.tiles.star.numbers.worth=4,10", "fair:star", dice_game(medals), games=8, **QUICK
    )
    assert (list(result.data["values"].values()), result.data["reached"]) == ([10], True)


def test_the_command_writes_its_answer_as_a_variant_that_brings_all_it_needs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "dice.yaml").write_text(DICE.replace("\n    ", "\n"))
    words = "fit settings.starting_money=3,7 --target money_left=19 --variant dice.yaml --set settings.seat_bonus=5"
    words += " --games 4 --players 2 --bot random --json --write out/answer.yaml --html a.html --csv a.csv"
    done = CliRunner().invoke(build_app("fit"), [*words.split(), "--jobs", "1"])
    assert json.loads(done.stdout)["values"] == {"settings.starting_money": 7}
    game = aoe3.Game(aoe3.load_rules(variants=["out/answer.yaml"]), 2)
    assert game.get("[first(players).money, last(players).money, sides]") == (7, 12, 12)
    assert "<svg" in (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "settings.starting_money=7,yes," in (tmp_path / "a.csv").read_text(encoding="utf-8")
    with pytest.raises(aoe3.RulesError, match="was left as it is"):
        aoe3.fit("settings.seat_bonus=1,2", "even-seats", write="out/answer.yaml", progress=pytest.fail)


def test_a_stopped_fit_names_its_best_values_as_unconfirmed(tmp_path):
    stop = Event()

    def progress(task, done, total):
        if "step 2" in task:
            stop.set()

    rules, file = dice_game(head_start(), NO_LUCK), tmp_path / "answer.yaml"
    result = aoe3.fit(HANDICAP, "even-seats", rules, games=10, write=file, stop=stop, progress=progress, **QUICK)
    assert (result.interrupted, result.data["reached"], file.exists()) == (True, False, False)
    assert result.verdict[0].startswith("Not confirmed: settings.handicap=9")
    assert "answer.yaml was not written" in result.warnings[-1]


def test_between_the_ends_of_a_range_the_bots_play_a_mix_of_what_they_learnt_there():
    class Taught(Run):
        def adapted(self, name, rules, like=None):
            weights = Weights(options={"navy": {"always": float(aoe3.Game(rules).get("seat_bonus * seat_bonus"))}})
            return Side(name, rules, (Skills(weights, weights),))

    sides = FittedSides(
        Taught(("standard",), 1), aoe3.load_rules(), [NumberRange("settings.seat_bonus", range(3))], True
    )
    assert sides.rough((1,)).weights[0].standard.options == {"navy": {"always": 2}}


@pytest.mark.parametrize(("text", "values"), [("2..0", [0, 1, 2]), (" +0 .. 3:2", [0, 2]), ("2, 0", [0, 2])])
def test_a_range_is_read_as_in_a_sweep(text, values):
    [found] = read_ranges(f"settings.seat_bonus={text}", aoe3.load_rules())
    assert (list(found.values), found.present) == (values, 1)


@pytest.mark.parametrize(
    ("ranges", "target", "message"),
    [
        ("settings.seat_bonos=0..2", "even-seats", "Did you mean `seat_bonus`"),
        ("seat_bonos=0..2", "even-seats", "Did you mean `settings.seat_bonus`"),
        ("settings.seat_bonus", "even-seats", "write PATH=RANGE"),
        ("settings.seat_bonus=0.5..2", "even-seats", "whole numbers"),
        ("settings.seat_bonus=2", "even-seats", "at least two values"),
        ("buildings.navy.name=0..2", "even-seats", "is no number"),
        (["settings.seat_bonus=0..2"] * 2, "even-seats", "named twice"),
        (["settings.seat_bonus=0..2"] * 6, "even-seats", "1 to 5 numbers"),
        ("settings.seat_bonus=0..2", "even-seat", "Did you mean `even-seats`"),
        ("settings.seat_bonus=0..2", "fare:navy", "Did you mean `fair:navy`"),
        ("settings.seat_bonus=0..2", "fair:navi", "Did you mean `navy`"),
        ("settings.seat_bonus=0..2", "metrics.warz=1", "Did you mean `metrics.wars`"),
        ("settings.seat_bonus=0..2", "navy", "Did you mean `fair:navy`"),
        ("settings.seat_bonus=0..2", "wars", "Did you mean `metrics.wars=VALUE`"),
        ("settings.seat_bonus=0..2", "money_left=1,000", "as 1000 or 1.000"),
        ("settings.seat_bonus=0..2", "wars=many", "takes a number"),
        ("settings.seat_bonus=0..2", "positions.1.win_rate=25", "40% or 0.4"),
    ],
)
def test_what_names_nothing_is_refused_before_any_game(ranges, target, message):
    with pytest.raises((aoe3.OptionError, aoe3.RulesError), match=message):
        aoe3.fit(ranges, target, progress=pytest.fail)
