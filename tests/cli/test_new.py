import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

import aoe3
from aoe3.cli.main import build_app
from forked import run_forked
from support import random_game


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def new(*words):
    return CliRunner().invoke(build_app("new"), ["new", *words], catch_exceptions=False)


def files():
    return sorted(
        path.as_posix() for path in Path().rglob("*") if path.is_file() and path.parent.name != "aoe3-schemas"
    )


@pytest.mark.long
@pytest.mark.parametrize("kind", ["variant", "building", "plugin", "scenario", "rules"])
def test_the_printed_command_works_on_the_starter_as_it_is(kind):
    program, *words = shlex.split(new(kind, "Mein Übersee-Hafen").stdout.splitlines()[-1])
    done = run_forked(*words)
    assert (program, done.returncode) == ("aoe3", 0), done.stdout + done.stderr
    assert "Mein Übersee-Hafen" in words[-1]
    assert "warning" not in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("typed", "file", "name", "building"),
    [
        ("Toll Gate", "Toll Gate.yaml", "Toll Gate", "toll_gate"),
        ("Große Mu\u0308hle", "Große Mühle.yaml", "Große Mühle", "grosse_muehle"),
        ("ideas/mill.YML", "ideas/mill.yml", "mill", "mill"),
        ("No", "No.yaml", "No", "no"),
        ("1492", "1492.yaml", "1492", "my_1492"),
        ("Gold", "Gold.yaml", "Gold", "my_gold"),
        ("港", "港.yaml", "港", "building"),
        ('St. Ann: "{#1}" <<id>>', "St. Ann {#1} id.yaml", 'St. Ann: "{#1}" <<id>>', "st_ann_1_id"),
        ("aux", "aux-building.yaml", "aux", "aux"),
    ],
)
def test_any_name_makes_a_building(typed, file, name, building):
    new("building", typed)
    assert files() == [file]
    game = aoe3.Game(aoe3.load_rules(variants=[file]))
    assert {each.id: str(each) for each in game.get("buildings")}[building] == name


def test_a_building_that_exists_is_not_changed_by_accident():
    with pytest.raises(aoe3.RulesError, match="aoe3 show navy"):
        new("building", "Marine")
    assert files() == []


def test_a_plugin_does_not_hide_a_module_of_python():
    new("plugin", "random")
    assert files() == ["random-plugin.py"]


@pytest.mark.parametrize("name", ["", " ", ".", "..", "???", "a\0b"])
def test_what_is_no_name_is_a_wrong_call(name):
    assert new("variant", name).exit_code == 2
    assert files() == []


@pytest.mark.parametrize(("kind", "file"), [("building", "mine.yaml"), ("plugin", "mine.py"), ("rules", "mine")])
def test_nothing_is_overwritten(kind, file):
    Path(file).write_text("a week of work")
    with pytest.raises(aoe3.RulesError, match="exists already"):
        new(kind, "mine")
    assert Path(file).read_text() == "a week of work"


def test_a_folder_that_cannot_be_made_is_a_fault():
    Path("notes").touch()
    with pytest.raises(aoe3.RulesError, match="cannot be written"):
        new("variant", "notes/mine")


def test_the_lines_that_the_variant_offers_work_too():
    new("variant", "mine")
    text = re.sub(r"^# (?=rules:|remove:|  )", "", Path("mine.yaml").read_text(), flags=re.MULTILINE)
    Path("mine.yaml").write_text(text)
    game = random_game(aoe3.load_rules(variants=["mine.yaml"]))
    assert "Factory" not in map(str, game.get("buildings"))
    assert any(line.rule == "rules.spoils" for line in game.ledger)


def test_the_copied_rules_are_the_base_game_and_can_be_edited():
    new("rules", "mine")
    assert random_game(aoe3.load_rules("mine")).position == random_game().position
    settings = Path("mine/settings.yaml")
    settings.write_bytes(settings.read_bytes().replace(b"starting_money: 10", b"starting_money: 30"))
    assert aoe3.Game(aoe3.load_rules("mine")).get("first(players).money") == 30


def test_the_editors_help_moves_with_the_folder(tmp_path):
    for kind in ("rules", "variant", "building"):
        new(kind, f"mine/{kind}")
    new("rules", "mine/copy", "--rules", "mine/rules")
    friend = Path("mine").rename(tmp_path / "friend")
    for file in friend.rglob("*.yaml"):
        address = file.read_text(encoding="utf-8").splitlines()[0].removeprefix("# yaml-language-server: $schema=")
        schema = (file.parent / address).resolve()
        assert schema.is_relative_to(friend.resolve()), file
        for name in re.findall(r'"\$ref": "([^#"]+)', schema.read_text(encoding="utf-8")):
            assert json.loads(schema.with_name(name).read_bytes())["$schema"]


def test_a_file_checks_without_the_editors_help_beside_it():
    new("variant", "mine")
    shutil.rmtree("aoe3-schemas")
    assert aoe3.load_rules(variants=["mine.yaml"]).variants


def test_a_schema_that_is_there_is_left_alone():
    new("variant", "one")
    Path("aoe3-schemas/variant.schema.json").write_text("mine")
    new("variant", "two")
    assert Path("aoe3-schemas/variant.schema.json").read_text() == "mine"


def test_the_rule_options_carry_over_to_the_next_command():
    printed = new("building", "mill", "--variant", "short-game").stdout
    assert "aoe3 check --variant short-game --variant mill.yaml" in printed
