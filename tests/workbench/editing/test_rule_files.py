"""Help while typing a rule file."""

import re
import shutil
import unicodedata

import pytest

from aoe3.language.parser import build_parser
from aoe3.language.signatures import BUILT_INS
from aoe3.ruleset.loader import check_rules
from aoe3.ruleset.plugin_code import discovery
from aoe3.ruleset.reading.nodes import leaves
from aoe3.ruleset.selection import Selection
from aoe3.workbench.editing.rule_files.fields import code_in
from aoe3.workbench.editing.rule_files.language_help import FUNCTIONS
from aoe3.workbench.editing.rule_files.schema_paths import place_of
from aoe3.workbench.editing.rule_files.unfinished_code import SPELLINGS
from support import ROOT

MINT = "buildings:\n  mint:\n    name: Mint\n    age: 1\n"
EFFECT = MINT + "    when:\n      each_round: "
BLOCK = EFFECT + "|\n        "


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        (EFFECT + "owner gains $2", []),
        (EFFECT + "owner gains $owner.shps", [("fault", "shps")]),
        (MINT + "    copys: 2\n", [("fault", "copys")]),
        ("requires: nashuns\n", [("fault", "nashuns")]),
        ("\ufeffbuildigns: {}\r\n", [("fault", "buildigns")]),
        (unicodedata.normalize("NFD", "rules: {x: {name: Zöllnerbrücke, sorce: rulebook}}"), [("fault", "sorce")]),
    ],
)
def test_a_fault_is_marked_where_it_stands(editor, text, marks):
    assert editor.marked(text) == marks


def test_an_unsaved_file_serves_those_that_require_it(editor, tmp_path):
    user = "requires: fees.yaml\n" + EFFECT + "owner gains $mint_fee"
    (tmp_path / "fees.yaml").write_text("settings: {starting_money: 3}")
    editor.put("fees.yaml", "settings: {mint_fee: 3}")
    assert editor.marked(user) == []
    editor.drop("fees.yaml")
    assert editor.marked(user) == [("fault", "mint_fee")]


def test_a_fault_in_a_required_file_leads_there(editor, tmp_path):
    editor.put("new.yaml", "\nsetings: {}")
    (finding,) = editor.faults(editor.type("requires: new")[0])
    assert (finding.elsewhere.path, finding.elsewhere.range.start) == (tmp_path / "new.yaml", (1, 0))


def test_a_file_in_a_copy_of_the_rules_is_checked_with_its_neighbours(editor, tmp_path):
    folder = shutil.copytree(ROOT / "rules", tmp_path / "mine")
    text = (folder / "settings.yaml").read_text(encoding="utf-8")
    # As a variant it would pass, since the shipped rules have the setting.
    findings = editor.faults(editor.type(text.replace("starting_money:", "starting_cash:"), "mine/settings.yaml")[0])
    assert {each.elsewhere.path.parent for each in findings if "starting_money" in each.message} == {folder}


def test_a_plugin_runs_only_if_the_selection_names_it(editor, tmp_path, monkeypatch):
    ran, plugin = tmp_path / "ran", tmp_path / "toucher.py"
    plugin.write_text(
        f"import aoe3\nopen({str(ran)!r}, 'w').close()\n@aoe3.hookimpl\ndef rules(): return 'rules: {{}}'"
    )
    monkeypatch.setattr(discovery, "shipped_plugins", lambda: {"toucher": plugin})
    variant = "plugins: toucher\n" + BLOCK + "owner gains $its_own‸\n      bought: owner gains gains\n"
    scenario = (
        "Feature: F\n  Scenario: S\n    Given the plugin toucher\n    And the variant open.yaml\n    Then it ‸is so"
    )
    assert editor.marked(variant) == [("note", "toucher"), ("note", "its_own"), ("fault", "gains")]
    assert {severity for severity, _ in editor.marked(scenario)} == {"note"}
    for text in (variant, scenario):
        name, cursor = editor.type(text)
        editor.tokens(name), editor.complete(name, cursor), editor.hover(name, cursor)
    assert not ran.exists()
    editor.selection = Selection(plugins=(str(plugin),))
    editor.faults("open.yaml")
    assert ran.exists()


def test_colours(editor):
    text = (
        MINT + '    text: "It\'s ${fee} #1"  # why\n    when:\n      bought: |  # once\n        if any(goods):  # so\n'
    )
    assert editor.coloured(text + "          owner may choose x from owner.goods\n    cop") == [
        *[("buildings", "key"), ("mint", "id"), ("name", "key"), ("Mint", "text"), ("age", "key"), ("1", "number")],
        *[("text", "key"), ("It's $", "text"), ("{", "operator"), ("fee", "name"), ("}", "operator"), ("#1", "text")],
        *[("# why", "comment"), ("when", "key"), ("bought", "event"), ("# once", "comment"), ("if", "keyword")],
        *[("any", "function"), ("goods", "name"), ("# so", "comment"), ("owner", "name"), ("may choose", "keyword")],
        *[("x", "name"), ("from", "keyword"), ("owner", "name"), ("goods", "part"), ("cop", "key")],
    ]


@pytest.mark.parametrize(
    ("text", "fitting", "others"),
    [
        ("bui‸", "buildings", "boxes"),
        (MINT + "    ‸\n", "copies, when", "name, age, spaces"),
        ("buildings:\n  navy:\n    numbers: {‸", "per_ship", "copies"),
        (MINT + "    source: ‸", "rulebook, house-rule", "yes"),
        (MINT + "    when:\n      ‸\n      bought: stop", "each_round, after fight, ships gained", "bought, fight"),
        (MINT + "    conditions:\n      x:\n        at: ‸", "warfare, warfare.attack", "navy"),
        ("regions:\n  peru:\n    borders: {add: [‸]}", "canada", "gold"),
        ("remove: buildings.fa‸", "buildings.factory", "buildings.navy"),
        (MINT + "    when:\n      soldier lost dur‸", "soldier lost during fight", "soldier lost"),
        (MINT + "    changes:\n      placement.‸", "placement.player", "placement.spot"),
        (EFFECT + "‸", "owner, fight, if, let", "regions, gains"),
        (EFFECT + "owner ‸", "gains, may choose", "if, owner"),
        (EFFECT + "owner may ch‸", "may choose", "chooses"),
        (EFFECT + "owner gains $‸", "starting_money, count", "owner, regions, any"),
        (EFFECT + "owner gains $owner.‸", "ships, money", "goods, discovered"),
        (EFFECT + "owner gains 2 ‸", "vp, soldiers", "peru"),
        (EFFECT + "announce ‸", "bought", "fight"),
        (MINT + "    when: {after fight: add 1 soldier of ‸", "attacker, defender", "region"),
        (BLOCK + "for r in regions:\n          if r.‸\n        stop", "discovered", "borders, money"),
        (BLOCK + "owner gains\n        let r = peru\n        if r == ‸", "canada", "gold"),
        (MINT + "    points: sum(r.‸ for r in regions)", "figures", "money"),
        (MINT + "    points: count(soldiers of ‸", "owner", "peru, roll"),
        (MINT + "    numbers: {fee: 2}\n    text: Gain {f‸} now.", "fee", "owner"),
        ('buildings:\n  nameless:\n    points: "2 * owner.‸', "ships", "goods"),
        ("steps:\n  x:\n    says: '{region} is fine'\n    then: region.‸", "discovered", "money"),
    ],
)
def test_completion(editor, text, fitting, others):
    offered = {label for label, each in editor.offered(text).items() if each.fits}
    assert offered >= set(fitting.split(", "))
    assert not offered & set(others.split(", "))


def test_a_players_figures_are_completed_to_their_count(editor):
    count = editor.offered(EFFECT + "owner gains $2 * owner.mis‸")["owner.missionaries"]
    assert (editor.under(count.range), count.text) == ("owner.mis", "count(missionaries of owner in regions)")
    assert editor.marked(EFFECT + f"owner gains $2 * {count.text}") == []


def test_a_completion_explains_with_numbers_and_not_with_their_names(editor):
    assert "brings 1 colonist along" in editor.offered(EFFECT + "owner gains $count(mis‸")["missionary"].explanation


def test_a_completion_replaces_the_whole_word_and_a_key_brings_its_colon(editor):
    ships = editor.offered(EFFECT + "owner gains $owner.s‸hp * 2")["ships"]
    assert (editor.under(ships.range), ships.text, ships.detail) == ("shp", "ships", "a number")
    assert editor.offered(MINT + "    co‸")["copies"].text == "copies: "
    assert editor.offered(MINT + "    co‸: 2")["copies"].text == "copies"


POINTED = (
    "requires: short-game\n"
    + MINT
    + "    numbers: {fee: 2}\n    text: 'It''s ${fee}.'\n    when:\n      after fight: |\n        for r in regions:\n"
    + "          attacker gains $fee * navy.per_ship * count(soldiers in r) * owner.ships\n  navy: {age: 2}\n"
)


@pytest.mark.parametrize(
    ("pointed", "says", "file", "written"),
    [
        ("{f‸ee}", "buildings.mint.numbers.fee is 2", "open.yaml", "fee"),
        ("per_‸ship", "per_ship is 4", "buildings.yaml", "per_ship"),
        (".sh‸ips", "a ship stands for any good", "players.yaml", "ships"),
        ("in ‸r)", "r: a region", "open.yaml", "r"),
        ("at‸tacker", "attacker: a player", "warfare.yaml", "takes"),
        ("after f‸ight", "`defender` (a player)", "warfare.yaml", "fight"),
        ("na‸vy:", "4 VP for each of your ships.", "buildings.yaml", "navy"),
        ("short-‸game", "six rounds", "short-game.yaml", ""),
        ("cou‸nt", "How many items", None, None),
        ("ga‸ins", "gets a resource", None, None),
    ],
)
def test_hover_and_definition(editor, pointed, says, file, written):
    where = editor.type(POINTED.replace(pointed.replace("‸", ""), pointed))
    hover = editor.hover(*where)
    assert says in "\n".join([hover.title, *hover.paragraphs])
    target = next(iter(editor.definitions(*where)), None)
    assert (target and target.path.name) == file
    if target:
        assert editor.under(target.range, target.path.exists() and target.path.read_text(encoding="utf-8")) == written


def test_hover_works_beside_a_half_typed_line_and_in_german(editor):
    editor.language = "de"
    hover = editor.hover(*editor.type("regions:\n  peru:\n    good: sil‸ver\n    bord\n    order: 1\n"))
    assert hover.paragraphs[0] == "Silber (goods.silver)"


def test_each_field_that_the_checker_reads_is_known_as_code():
    rules = check_rules(Selection(variants=("nations", "black-market", "events")).recipe())
    checked = [path for path, scalar in leaves(rules.layers.root) if scalar in rules.index.checked]
    assert len(checked) > 100
    assert [path for path in checked if code_in(place_of("rules", path)) not in ("effect", "formula")] == []


def test_each_function_is_explained_and_each_keyword_can_be_offered():
    assert FUNCTIONS.keys() == BUILT_INS.keys()
    patterns = {each.name: each.pattern for each in build_parser().terminals if each.pattern.type == "re"}
    assert {name for name, each in patterns.items() if re.search("[a-z]{3}", each.value)} == SPELLINGS.keys()
    assert all(re.fullmatch(patterns[name].value, word) for name, words in SPELLINGS.items() for word in words[:3])
