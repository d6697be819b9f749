import json
import re
from pathlib import Path

import pytest

from support import VARIANTS


def test_show_prints_text_lines_attachments_and_set_paths(command):
    shown = command("show", "Capital", "Building", "--variant", "builder", "--set", "ages.age_1.numbers.price=9")
    assert shown.status == 0
    for part in ("rules/boxes.yaml:", "buy(figure, building)", "bought(building, buyer as player)", "has builder"):
        assert part in shown.out
    assert "--set ages.age_1.numbers.price=9\n" in shown.out


def test_show_without_a_name_is_an_index(command):
    assert re.search(r"ages +age_1, age_2, age_3", command("show").out)
    assert "buildings.navy" in [rule["path"] for rule in json.loads(command("show", "--json").out)["rules"]]
    assert re.search(r"settings.starting_money +10", command("show", "settings").out)


def test_show_as_json(command):
    (rule,) = json.loads(command("show", "seat_bonus", "--variant", "tournament", "--json").out)["rules"]
    assert rule["set"] == {"settings.seat_bonus": 2}
    assert [each["file"] for each in rule["files"]] == ["rules/settings.yaml", "rules/variants/tournament.yaml"]


def test_an_unknown_name_is_a_wrong_call(command):
    shown = command("show", "Kathedale")
    assert (shown.status, shown.out) == (2, "")
    assert "Did you mean `Kathedrale`?" in shown.err


def test_names_are_never_markup(command):
    Path("odd.yaml").write_text('buildings: {odd: {name: "[bold]Odd[/] :smile:", age: 1}}')
    assert "[bold]Odd[/] :smile:  buildings.odd" in command("show", "odd", "--variant", "odd.yaml").out
    assert "[bold]Odd[/] :smile:" in command("diff", "odd.yaml").out


def test_diff_puts_old_beside_new(command):
    Path("mine.yaml").write_text("buildings:\n  navy: {numbers: {per_ship: 3}}\nremove: [buildings.factory]\n")
    out = command("diff", "mine.yaml").out
    assert out.startswith("mine.yaml: 1 changed, 1 removed\n")
    assert re.search(r"numbers.per_ship +4 +3\n", out)
    assert "buildings.navy  changed  mine.yaml:2" in out
    assert "buildings.factory  removed" in out


def test_diff_compares_with_the_rules_in_force(command):
    Path("mine.yaml").write_text("settings: {seat_bonus: 3}")
    change = json.loads(command("diff", "mine.yaml", "--variant", "tournament", "--json").out)["rules"][0]
    assert change["fields"] == [{"path": "settings.seat_bonus", "old": "2", "new": "3", "at": "mine.yaml:1"}]


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_shipped_variant_has_a_diff(command, variant):
    assert f"rules/variants/{variant}.yaml:" in command("diff", variant).out
