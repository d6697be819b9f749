import pytest

import aoe3
from aoe3.engine.inspect import inspect, names_of
from aoe3.ruleset.lookup import Names, tokens


@pytest.mark.parametrize("typed", ["Capital Building", "capital_building", "CAPITAL-building", "Gebaeudekauf"])
def test_a_thing_goes_by_all_its_spellings(typed):
    assert names_of(inspect(aoe3.load_rules()).things("boxes")).get(typed).id == "capital_building"


def test_a_first_spelling_outranks_a_later_one():
    assert Names([("ship", ["ship", "ships"]), ("fleet", ["ships"])]).all("Ships") == ["fleet", "ship"]


def test_the_longest_name_comes_first():
    names = Names([("short", ["New"]), ("long", ["New Spain"])])
    assert list(names.at(tokens("in New Spain now"), 1)) == [(3, "long"), (2, "short")]


def test_a_name_of_signs_is_found_only_as_written():
    names = Names([("star", ["★"])])
    assert (names.get("★"), names.get("☆"), names.get("")) == ("star", None, None)
