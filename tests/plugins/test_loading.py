"""A plugin loads only when the user names it, and a file never makes Python run from a path."""

from pathlib import Path

import pytest

import aoe3
from support import ROOT, random_game, rules_with

TELLTALE = """
    import pathlib
    pathlib.Path(__file__).with_name("ran").touch()

    @hook
    def aoe3_rules():
        return "settings: {starting_money: 30}"
"""


def building_names(rules):
    return [str(building) for building in aoe3.Game(rules).get("buildings")]


@pytest.mark.parametrize("name", ["trading-house", "trading_house", ROOT / "plugins" / "trading_house.py"])
def test_a_plugin_loads_by_shipped_name_or_path(name):
    assert "Trading House" in building_names(aoe3.load_rules(plugins=[name]))


def test_no_plugin_loads_unasked():
    assert "Trading House" not in building_names(aoe3.load_rules())


def test_a_variant_requires_a_plugin_by_name_and_it_loads_once():
    for plugins in ([], ["trading-house"]):
        assert list(rules_with("plugins: [trading-house]", plugins=plugins).plugins) == ["trading-house"]


@pytest.mark.parametrize("spelling", ["mine", "mine.py", "./mine.py", "{path}"])
def test_a_variant_never_loads_a_plugin_from_a_path(plugin, tmp_path, monkeypatch, spelling):
    monkeypatch.chdir(tmp_path)
    path = plugin(TELLTALE)
    Path("variant.yaml").write_text(f"plugins: ['{spelling.format(path=path)}']", encoding="utf-8")
    with pytest.raises(aoe3.RulesError, match="--plugin"):
        aoe3.load_rules(variants=["variant.yaml"])
    assert not Path("ran").exists()


def test_a_variant_accepts_the_plugin_that_the_user_gave(plugin):
    assert list(rules_with("plugins: [mine]", plugins=[plugin(TELLTALE)]).plugins) == ["mine"]


def test_a_saved_game_never_loads_a_plugin_from_a_path(plugin, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    random_game(aoe3.load_rules(plugins=[plugin(TELLTALE)]), moves=3).save("game.json")
    with pytest.raises(aoe3.RulesError, match="mine"):
        aoe3.Game.load("game.json")


@pytest.mark.parametrize(("name", "words"), [("dice-batles", "dice-battles"), ("missing.py", "no such file")])
def test_a_plugin_that_is_not_there_is_a_fault(name, words):
    with pytest.raises(aoe3.RulesError, match=words):
        aoe3.load_rules(plugins=[name])
