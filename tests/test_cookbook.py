"""Plays the scenarios of cookbook.feature against the recipes as docs/cookbook.md prints them."""

import re

import pytest

import aoe3
from aoe3.common.files import read_source
from aoe3.engine.game import position_of
from aoe3.scenarios.gherkin.feature_files import read_scenarios
from aoe3.scenarios.run_options import RunOptions
from aoe3.scenarios.runner import ScenarioRunner
from aoe3.views.log import log_of
from support import ROOT

PAGE = (ROOT / "docs" / "cookbook.md").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"^```yaml file=(\S+)\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL))
FEATURE = (ROOT / "tests" / "cookbook.feature").read_text(encoding="utf-8")
TESTED = re.findall(r"the variant (\S+)", FEATURE)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cookbook")
    for name, text in {**RECIPES, "cookbook.feature": FEATURE}.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def scenarios(folder):
    return dict(zip(TESTED, read_scenarios(read_source(folder / "cookbook.feature")), strict=True))


def test_every_heading_has_a_recipe_and_every_recipe_a_scenario():
    assert list(RECIPES) == TESTED
    assert PAGE.count("\n### ") == len(RECIPES)


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_recipe_does_what_it_says(recipe, scenarios):
    ScenarioRunner(scenarios[recipe], RunOptions()).finish()


def test_the_recipe_for_three_refuses_four(folder):
    with pytest.raises(ValueError, match="for 3 players, not 4"):
        aoe3.Game(aoe3.load_rules(variants=[folder / "three.yaml"]), players=4)


def test_the_tithe_is_told_in_its_own_words(scenarios):
    runner = ScenarioRunner(scenarios["tithe.yaml"], RunOptions())
    runner.finish()
    assert "Rot gibt der Kirche $2" in [line.words for line in log_of(position_of(runner.play.game), "de")]
