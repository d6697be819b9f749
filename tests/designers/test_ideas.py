"""What a designer must be able to write from the manual alone, with no change to the package."""

import subprocess
import sys
from pathlib import Path

import pytest

import aoe3
from forked import run_forked
from support import random_game, run_aoe3

HERE = Path(__file__).parent


def test_the_ideas_rule_as_their_scenarios_say():
    done = run_forked("test", HERE / "ideas.feature")
    assert "10 passed, 0 failed" in done.stdout, done.stdout + done.stderr


def test_the_ideas_stack_and_play_to_the_end():
    rules = aoe3.load_rules(variants=sorted(HERE.glob("*.yaml")))
    assert not rules.warnings
    games = [random_game(rules, seed=seed) for seed in range(3)]
    assert {line.amount > 0 for game in games for line in game.ledger if line.what == "wood"} == {True, False}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder into which pip has installed the Lighthouse package, without the network."""
    target = tmp_path_factory.mktemp("site-packages")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", target, HERE / "lighthouse"], check=True)
    return str(target)


@pytest.mark.long
def test_an_installed_plugin_acts_only_where_it_is_named(installed, tmp_path):
    (tmp_path / "coast.yaml").write_text("plugins: [lighthouse]")
    story = """
        And Red owns Lighthouse
        And Colonist Dock holds Blue colonist, Blue colonist
        When Colonist Dock resolves
        Then Red has gained $2
    """
    givens = {"by name": "the plugin lighthouse", "by a variant": "the variant coast.yaml", "unnamed": "it is round 1"}
    scenarios = (f"Scenario: {title}\nGiven a 2-player game\nAnd {given}{story}" for title, given in givens.items())
    (tmp_path / "coast.feature").write_text("Feature: Lighthouse\n" + "\n".join(scenarios))
    done = run_aoe3("test", tmp_path, PYTHONPATH=installed)
    assert "2 passed, 1 failed" in done.stdout, done.stdout + done.stderr
    assert "unnamed" in done.stdout


def test_a_game_with_an_installed_plugin_opens_only_where_it_is_installed(installed, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.syspath_prepend(installed)
        game = random_game(aoe3.load_rules(plugins=["lighthouse"]))
        game.save(tmp_path / "game.json")
        assert aoe3.Game.load(tmp_path / "game.json").position == game.position
    del sys.modules["aoe3_lighthouse"]
    with pytest.raises(aoe3.RulesError, match="lighthouse"):
        aoe3.Game.load(tmp_path / "game.json")
