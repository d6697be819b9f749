"""Files as designers save them give the clean file's result."""

import shutil
import unicodedata

import pytest
import yaml

import aoe3
from support import ROOT, random_game, rules_with

CLEAN = """\
settings:
  starting_money: 10
  new_colonists: 4
buildings:
  mill:
    name: Mühle
    age: 1
    when:
      each_round: |
        if owner.money < 5:
          owner gains $2
"""

SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "decomposed umlauts": lambda text: unicodedata.normalize("NFD", text).encode(),
    "document markers": lambda text: f"---\n{text}...\n".encode(),
    "a closing document marker": lambda text: f"{text}---\n".encode(),
    "comments at any indent": lambda text: text.replace("\n  new", "\n# one\n       # two\n\t# three\n  new").encode(),
    "a comment at the margin of an effect": lambda text: text.replace("5:\n", "5:\n# why\n").encode(),
    "a tab inside an effect": lambda text: text.replace("          owner", "        \towner").encode(),
    "sorted keys": lambda text: yaml.safe_dump(yaml.safe_load(text), sort_keys=True).encode(),
    "flow style": lambda text: yaml.safe_dump(yaml.safe_load(text), default_flow_style=True, width=999).encode(),
    "quoted numbers": lambda text: text.replace("4", '"4"').replace("age: 1", "age: '1'").encode(),
    "leading zero and plus": lambda text: text.replace("10", "010").replace("4", "+4").encode(),
    "a merge": lambda text: text.replace("age: 1", "<<: {age: 1, name: Overruled}").encode(),
    "a wider indent": lambda text: text.replace("  ", "     ").encode(),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_a_variant_means_the_same_however_it_is_saved(tmp_path, save):
    path = tmp_path / "Meine Änderung.YML"
    path.write_bytes(save(CLEAN))
    game, clean = random_game(aoe3.load_rules(variants=[path])), random_game(rules_with(CLEAN))
    assert (str(game.get("mill")), game.get("[starting_money, new_colonists]")) == ("Mühle", (10, 4))
    assert game.position == clean.position


@pytest.mark.parametrize("name", ["No", "Off", "1492", "null", "010", "1.5", "~"])
def test_a_name_stays_text(name):
    game = aoe3.Game(rules_with(f"buildings:\n  odd:\n    name: {name}\n    age: 1"))
    assert str(game.get("odd")) == name


@pytest.mark.parametrize(("word", "meaning"), [("True", True), ("yes", True), ("NO", False), ("false", False)])
def test_yes_or_no_may_be_spelt_either_way(word, meaning):
    game = aoe3.Game(rules_with(f"regions: {{peru: {{markers: {{discovered: {word}}}}}}}"))
    assert game.get("peru.discovered") is meaning


def reversed_keys(node):
    if isinstance(node, yaml.MappingNode):
        pairs = [(key, reversed_keys(value)) for key, value in reversed(node.value)]
        return yaml.MappingNode(node.tag, pairs)
    return node


def test_the_order_of_keys_and_files_in_the_base_game_does_not_matter(tmp_path):
    for number, path in enumerate(sorted((ROOT / "rules").glob("*.yaml"), reverse=True)):
        turned = reversed_keys(yaml.compose(path.read_text(encoding="utf-8")))
        (tmp_path / f"{number:02}.yaml").write_text(yaml.serialize(turned, width=9999), encoding="utf-8")
    turned = aoe3.load_rules(tmp_path)
    assert turned.fingerprint == aoe3.load_rules().fingerprint
    assert random_game(turned).moves == random_game().moves


def test_an_edit_to_the_base_rules_changes_the_next_game(tmp_path):
    folder = shutil.copytree(ROOT / "rules", tmp_path / "rules")
    assert aoe3.Game(aoe3.load_rules(folder)).get("first(players).money") == 10
    settings = folder / "settings.yaml"
    settings.write_bytes(settings.read_bytes().replace(b"starting_money: 10", b"starting_money: 17"))
    assert aoe3.Game(aoe3.load_rules(folder)).get("first(players).money") == 17


def test_two_base_files_may_not_give_the_same_value(tmp_path):
    folder = shutil.copytree(ROOT / "rules", tmp_path / "rules")
    (folder / "x.yaml").write_text("settings: {starting_money: 3}")
    with pytest.raises(aoe3.RulesError, match=r"given twice: at .*settings\.yaml:\d+ and here"):
        aoe3.load_rules(folder)
