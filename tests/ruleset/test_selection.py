import shutil

import pytest

from aoe3 import Game, RulesError, load_rules
from aoe3.common.files import read_source
from aoe3.common.source import SourceFile
from aoe3.engine.game import build_rules
from aoe3.ruleset.reading.documents import read_document
from aoe3.ruleset.recipe import variant_id
from aoe3.ruleset.selection import Selection
from aoe3.scenarios.export import export_scenario
from aoe3.scenarios.to_game import game_from_scenario
from aoe3.workbench.live_rules import RuleFiles
from support import RELEASED_RULES, ROOT, VARIANTS

FROM_A_PAGE = SourceFile("upload.yaml", "requires: mine.yaml\n")


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.yaml").write_text("settings: {starting_money: 20}\n", "utf-8")
    return tmp_path / "mine.yaml"


def ids(selection):
    return [variant_id(file.name) for file in selection.recipe().variants]


def test_text_without_a_path_cannot_name_a_file(mine):
    with pytest.raises(RulesError, match="cannot name a file"):
        Selection(variants=(FROM_A_PAGE,)).recipe()


def test_it_can_name_a_file_on_offer(mine):
    assert ids(Selection(variants=(FROM_A_PAGE,), offered=(mine,))) == ["mine", "upload"]


def test_it_can_require_text_that_came_with_it():
    assert ids(Selection(variants=(SourceFile("mine.yaml", "format: 1\n"), FROM_A_PAGE))) == ["mine", "upload"]


FIRST_SHIPPED = {path.stem for path in (RELEASED_RULES / "variants").glob("*.yaml")}
SHIPPED_SINCE = sorted(set(VARIANTS) - FIRST_SHIPPED)
MINE = "settings: {starting_money: 77}\n"


def first_text(selection):
    return selection.recipe().variants[0].text


def shipped_text(name):
    return (ROOT / "rules" / "variants" / f"{name}.yaml").read_text("utf-8")


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sub").mkdir()
    return tmp_path


@pytest.mark.parametrize("name", VARIANTS)
def test_a_users_file_keeps_its_name_unless_the_first_release_had_taken_it(name, here):
    assert first_text(Selection(variants=(name,))) == shipped_text(name)
    (here / f"{name}.yaml").write_text(MINE)
    assert first_text(Selection(variants=(name,))) == (shipped_text(name) if name in FIRST_SHIPPED else MINE)


@pytest.mark.parametrize("name", SHIPPED_SINCE)
def test_requires_finds_the_file_beside_it(name, here):
    (here / "sub" / "top.yaml").write_text(f"requires: [{name}]")
    (here / f"{name}.yaml").write_text(MINE)
    assert first_text(Selection(variants=("sub/top.yaml",))) == shipped_text(name)
    (here / "sub" / f"{name}.yml").write_text(MINE)
    assert first_text(Selection(variants=("sub/top.yaml",))) == MINE


def test_a_users_rules_folder_comes_first_and_then_their_file(here):
    shutil.copytree(RELEASED_RULES, here / "rules")
    (here / "events.yaml").write_text(MINE)
    assert first_text(Selection(here / "rules", ("events",))) == MINE
    (here / "rules" / "variants" / "events.yaml").write_text("format: 1\n")
    assert first_text(Selection(here / "rules", ("events",))) == "format: 1\n"


@pytest.mark.parametrize("name", ["events", "black_market", "Sealed Bids"])
def test_a_scenario_finds_the_file_beside_it(name, here):
    (here / "sub" / f"{name}.yaml").write_text(MINE)
    feature = here / "sub" / "a.feature"
    feature.write_text(f"Feature: f\nScenario: s\nGiven a 2-player game\nAnd the variant {name}\n")
    assert game_from_scenario(read_source(feature), None, Selection()).get("red.money") == 77


def test_a_page_gets_the_shipped_variant_that_it_lists_unless_the_users_file_was_given(here):
    (here / "events.yaml").write_text(MINE)
    assert first_text(RuleFiles(Selection()).select(["events"])) == shipped_text("events")
    assert first_text(Selection(variants=(SourceFile("upload.yaml", "requires: events"),))) == shipped_text("events")
    assert first_text(RuleFiles(Selection(variants=("events",))).select(["events"])) == MINE


def test_a_saved_game_keeps_its_own_variant_of_a_shipped_name(here):
    files = RuleFiles(Selection())
    shipped = build_rules(Selection(variants=("events",)).recipe())
    (here / "events.yaml").write_text(MINE)
    own = build_rules(Selection(variants=("events",)).recipe())
    assert first_text(files.selection_of(own)) == MINE
    assert files.selection_of(shipped).variants == ("events",)
    assert first_text(files.selection_of(shipped)) == shipped_text("events")


def test_an_exported_scenario_spells_out_a_namesake_of_a_shipped_variant(here):
    (here / "events.yaml").write_text(MINE)
    assert "starting_money: 77" in export_scenario(Game(load_rules(variants="events"), players=2, seed=1))


def test_a_saved_games_copy_of_a_file_does_not_stand_in_for_the_file(tmp_path):
    saved = SourceFile("copy.yaml", MINE)
    on_disk = SourceFile("copy.yaml", MINE, path=tmp_path / "copy.yaml")
    assert [read_document(file, "rules").file.path for file in (saved, on_disk)] == [None, on_disk.path]
