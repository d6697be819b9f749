"""The lab's functions as a script or a front end calls them."""

import csv
import dataclasses
import json
from threading import Event

import pytest

import aoe3

QUICK = {"players": 2, "bot": "random", "jobs": 1}


def test_a_result_holds_the_same_figures_in_each_form():
    result = aoe3.simulate(games=2, **QUICK)
    rows = [dataclasses.asdict(row) for row in result.rows]
    assert [list(row) for row in csv.DictReader(result.csv().splitlines())] == [list(row) for row in rows]
    assert json.loads(result.json()) == result.data
    assert {row.metric: row.mean for row in result.rows}["mean_vp"] == result.data["metrics"]["mean_vp"]["mean"]
    assert result.verdict[0] in str(result)


def test_a_run_that_is_told_to_stop_reports_the_games_so_far():
    stop = Event()
    result = aoe3.simulate(games=999, stop=stop, progress=lambda task, done, total: done and stop.set(), **QUICK)
    assert (result.interrupted, result.data["games"]) == (True, 1)
    with pytest.raises(aoe3.TooFewGames):
        aoe3.simulate(games=999, stop=stop, **QUICK)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"gams": 3}, TypeError, "Did you mean `games`?"),
        ({"rules": "short-game"}, aoe3.OptionError, "takes what aoe3.load_rules"),
        ({"games": 0}, aoe3.OptionError, "at least 1"),
        ({"games": "9"}, aoe3.OptionError, "whole number"),
        ({"games_csv": "mine.yaml"}, aoe3.OptionError, "ends in .csv"),
        ({"start": "game.json"}, aoe3.OptionError, "cannot start from a position"),
    ],
)
def test_a_wrong_option_is_refused(options, error, message):
    with pytest.raises(error, match=message):
        aoe3.worth("navy", **options)
