"""Starting a change to a rule, and setting one number, without harm to the rest of the file."""

import pytest

from aoe3 import RulesError
from aoe3.common.source import SourceFile
from aoe3.ruleset.selection import Selection

PER_SHIP = "buildings.navy.numbers.per_ship"


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("buildings.navy", "buildings:\n  navy:\n    numbers:\n      per_ship: 4\n"),
        ("buildings.navy.copies", "buildings:\n  navy:\n    copies: 1\n"),
        ("settings.starting_money", "settings:\n  starting_money: 10\n"),
        ("regions.peru.borders", "regions:\n  peru:\n    borders: [new_granada, brazil]\n"),
    ],
)
def test_the_smallest_override_starts_a_variant(editor, rule, text):
    assert editor.change_this("new.yaml", rule).text == text


def test_an_effect_comes_as_a_block_and_loads(editor):
    text = editor.change_this("new.yaml", "procedures.fight").text
    assert text.startswith("procedures:\n  fight:\n    do: |\n      let ")
    assert editor.marked(text) == []


@pytest.mark.parametrize(
    ("beneath", "rule"),
    [
        ("", "boxes.discovery"),
        ("rules: {a: {name: A, text: Gain $1., when: {each_round: player gains $1}}}", "rules.a"),
        ("buildings: {navy: {text: Worth 3 VP., points: 3}}", "buildings.navy.points"),
    ],
)
def test_an_untouched_override_draws_no_warning_and_a_touched_one_does(editor, beneath, rule):
    editor.selection = Selection(variants=(SourceFile("beneath.yaml", beneath or "name: B"),))

    def warnings(text):
        return [each for each in editor.faults(editor.type(text)[0]) if each.severity != "note"]

    text = editor.change_this("new.yaml", rule).text
    assert warnings(text) == []
    if beneath:
        (warning,) = warnings(text.replace("1", "2").replace("3", "4"))
        assert "still reads as before" in warning.message


def test_what_the_variant_says_already_is_kept_and_pointed_at(editor):
    name, _ = editor.type("buildings: {navy: {numbers: {per_ship: 7}}}")
    changed = editor.change_this(name, "buildings.navy")
    assert (changed.text, editor.under(changed.range)) == (editor.text, "7")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "requires: [nations]\n"),
        ("requires: builder  # why\n", "requires: [builder, nations]  # why\n"),
        ("requires:\n- builder  # why\n", "requires:\n- builder  # why\n- nations\n"),
        ("requires: [nations]\n", "requires: [nations]\n"),
    ],
)
def test_a_rule_of_another_variant_brings_its_requirement(editor, before, after):
    editor.selection = Selection(variants=("nations",))
    assert editor.change_this(editor.type(before)[0], "tile_kinds.nation.name.en").text.startswith(
        after + "\ntile_kinds:"
    )


@pytest.mark.parametrize(
    "text",
    [
        "buildings:  # a\n  navy:\n    # b\n    numbers: { per_ship:  «'3'→9» }  # c\n",
        "\ufeffbuildings:\r\n    navy:\r\n        age: 2  # ä«→\r\n        numbers:\r\n            per_ship: 9»\r\n",
        "buildings: {navy: {name: Flo\u0308tte«→, numbers: {per_ship: 9}»}}  # a",
        "buildings:\n  navy: {numbers: {«→per_ship: 9»}}\n",
        "buildings:\n  navy:  # a«→\n    numbers:\n      per_ship: 9»\nname: N\n",
        "buildings:\n  navy:\n    numbers:\n      per_ship:«→ 9»\n",
        "buildings:\n  x:\n    points: |\n      1«→\n  navy:\n    numbers:\n      per_ship: 9»\n\n# next\nname: N\n",
        "buildings:\n  x:\n    points: |\n      1«→\n  navy:\n    numbers:\n      per_ship: 9\n»",
        "# only this«→\nbuildings:\n  navy:\n    numbers:\n      per_ship: 9\n»",
        "settings: {seat_bonus: &a 2}\nbuildings: {navy: {numbers: {per_ship: «*a→9»}}}",
    ],
)
def test_setting_a_number_changes_nothing_else(editor, text):
    head, rest = text.split("«")
    change, tail = rest.split("»")
    before, after = (head + each + tail for each in change.split("→"))
    changed = editor.set_number(editor.type(before)[0], PER_SHIP, 9)
    assert changed.text == after
    assert editor.under(changed.range, after) == "9"


@pytest.mark.parametrize(
    ("text", "rule", "says"),
    [
        ("", "buildings.navy.numbers.per_shp", "Did you mean `per_ship`?"),
        ("", "buildings.nvy.copies", "Did you mean `navy`?"),
        ("", "buildings.navy.source", "cannot be set to a number"),
        ("buildings: {navy: [\n", PER_SHIP, "open.yaml:2"),
        ("buildings: {navy: {numbers: {per_ship: &a 3}, age: *a}}", PER_SHIP, "cannot be set on its own"),
    ],
)
def test_a_number_that_cannot_be_set_is_refused(editor, text, rule, says):
    with pytest.raises(RulesError) as error:
        editor.set_number(editor.type(text)[0], rule, 9)
    assert says in str(error.value)
