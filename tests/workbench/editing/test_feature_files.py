"""Help while typing a scenario."""

import pytest

ENGLISH = "Feature: F\n  Scenario: S\n    Given a 3-player game\n    "
GERMAN = "# language: de\nFunktionalität: F\n  Szenario: S\n    Angenommen ein Spiel mit 3 Spielern\n    "
HOUSE_RULES = (
    ENGLISH + 'And these house rules:\n      """\n      buildings:\n        navy: {points: %s}\n      """\n    '
)


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        (ENGLISH + "Then Red has $99", []),  # only a run can tell
        (ENGLISH + "Then Red hs $5", [("fault", "Then Red hs $5")]),
        (GERMAN + "Dann hat Rot 2 Soldaten in Perru", [("fault", "Dann hat Rot 2 Soldaten in Perru")]),
        (ENGLISH + "And Red hs $5", [("fault", "Scenario: S"), ("fault", "And Red hs $5")]),
        (HOUSE_RULES % "per_ship * owner.shps" + "Then Red has $5", [("fault", "shps")]),
    ],
)
def test_a_fault_is_marked_where_it_stands(editor, text, marks):
    assert editor.marked(text) == marks


def test_a_scenario_knows_the_names_of_its_own_unsaved_variant(editor):
    editor.put("mint.yaml", "buildings: {mint: {name: Royal Mint, age: 1, points: 1}}")
    background = "Feature: F\n  Background:\n    Given the variant mint.yaml\n"
    assert "Royal Mint" in editor.offered(background + "  Scenario: S\n    Given Red owns Roy‸")
    assert not editor.offered(ENGLISH + "And the variant mint.yaml\n  Scenario: T\n    Given Red owns Roy‸")


def test_colours(editor):
    assert editor.coloured(GERMAN + "Dann hat Grün 2 Händler in Peru.\n    Und <wer> hat\n  @x\n  # y")[-10:] == [
        *[("Angenommen", "keyword"), ("3", "slot"), ("Dann", "keyword"), ("Grün", "slot"), ("2 Händler", "slot")],
        *[("Peru", "slot"), ("Und", "keyword"), ("<wer>", "slot"), ("@x", "tag"), ("# y", "comment")],
    ]
    assert ("ships", "part") in editor.coloured(HOUSE_RULES % "owner.ships")


@pytest.mark.parametrize(
    ("text", "offered", "others"),
    [
        (ENGLISH + "‸", "When, Scenario:", "Wenn"),
        (GERMAN + "We‸", "Wenn", "When, Dann"),
        (ENGLISH + "When ‸", "{stage} resolves, {player} declines", "{player} has {amounts}"),
        (ENGLISH + "And Red ‸", "has {amounts}, owns {buildings}", "declines"),
        (ENGLISH + "And Red has 2 ‸", "soldiers, ships", "Peru"),
        (ENGLISH + "And Red has 2 soldiers in New ‸", "New Spain, New England", "Peru"),
        (ENGLISH + "And the variant sh‸", "short-game", "builder"),
        (ENGLISH + "And the setting st‸", "starting_money", "seat_bonus"),
        (GERMAN + "Wenn das Kol‸", "Kolonistendock", "Colonist Dock"),
        (GERMAN + "Dann hat gr‸", "Grün", "Rot"),
        (HOUSE_RULES % "owner.‸", "ships", "Red"),
    ],
)
def test_completion(editor, text, offered, others):
    found = editor.offered(text).keys()
    assert found >= set(offered.split(", "))
    assert not found & set(others.split(", "))


def test_a_choice_offers_what_the_rules_allow_there(editor):
    steps = ["And Peru is discovered", "And Colonist Dock holds Red merchant", "When Colonist Dock resolves"]
    offered = editor.offered(ENGLISH + "\n".join([*steps, "And Red chooses ‸"]))
    assert {label for label, each in offered.items() if each.kind == "slot"} == {"Caribbean", "Peru"}


def test_the_rest_of_a_step_has_a_blank_for_each_slot(editor):
    step = editor.offered(ENGLISH + "And Red h‸")["has {figures} in {place}"]
    assert (editor.under(step.range), step.text, step.template) == ("h", "has ", "has ${1:figures} in ${2:place}")


@pytest.mark.parametrize(
    ("text", "title", "file"),
    [
        (ENGLISH + "And Red has 2 soldiers in New S‸pain", "New Spain (regions.new_spain)", "regions.yaml"),
        (GERMAN + "Dann hat Rot 2 Sol‸daten in Peru", "Soldat (figures.soldier)", "figures.yaml"),
        (ENGLISH + "And Peru is disc‸overed", "{region} (is|are) discovered", "steps.yaml"),
        (ENGLISH + "And the setting start‸ing_money is 3", "settings.starting_money", "settings.yaml"),
        (HOUSE_RULES % "per_‸ship", "per_ship: a number", "buildings.yaml"),
    ],
)
def test_hover_and_definition(editor, text, title, file):
    where = editor.type(text)
    assert (editor.hover(*where).title, editor.definitions(*where)[0].path.name) == (title, file)
