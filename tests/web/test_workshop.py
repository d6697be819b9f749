"""The workshop's tabs, as the page talks to them."""

import base64
import io
import json
import re

import pypdfium2
import pytest
from PIL import Image

from aoe3.ruleset.bundle import Bundle
from aoe3.workbench.judging.report_folder import EXPLOIT
from aoe3.workbench.workshop.page_wording import ON_THE_PAGE
from support import ROOT

HARBOUR = """buildings:
  harbour:  # mine
    name: {en: Harbour, de: Hafen}
    age: 1
    copies: 2
    numbers: {fee: 2}
    text: Each round you gain ${fee} if you have a ship.
    when:
      each_round: |
        if owner.ships > 0:
          owner gains $fee
"""
SCENARIO = """Feature: Harbour
  Scenario: It pays
    Given a 3-player game
    And the variant harbour.yaml
    And Red owns Harbour
    And Red has {ships} ships
    When Building Benefits resolves
    Then Red has gained $2
"""
FEE = "buildings.harbour.numbers.fee"


@pytest.fixture
def harbour(desk):
    (desk / "harbour.yaml").write_text(HARBOUR)
    (desk / "harbour.feature").write_text(SCENARIO.format(ships=2))


def answer(workshop, what, body=None, **query):
    response = workshop.ask(what, body, **query)
    assert response.is_success, response.text
    return response.json()


def run(workshop, *files, variant=""):
    return answer(workshop, "scenarios/run", {"files": files}, variant=variant)


def statuses(workshop, name):
    return {each["status"] for each in run(workshop, name)["outcomes"]}


@pytest.mark.parametrize(
    ("what", "name"),
    [("building", "Zoll, Maut & Co"), ("kind", "Omen"), ("tile_kinds.goods", "Tea")],
)
def test_a_starter_comes_with_scenarios_that_pass(workshop, desk, what, name):
    variant, scenarios = answer(workshop, "start", {"what": what, "name": name})["names"]
    assert answer(workshop, "faults", {"unsaved": {}}, file=variant)["findings"] == []
    assert statuses(workshop, scenarios) == {"passed"}
    assert sorted(path.name for path in desk.iterdir()) == [scenarios, variant]
    assert "aoe3" not in (desk / variant).read_text()


@pytest.mark.parametrize(
    ("what", "under"), [("building", ""), ("kind", ""), ("tile_kinds.goods", ""), ("tile_kinds.nation", "nations")]
)
def test_the_german_page_has_german_starters(workshop, desk, what, under):
    (desk / "under.yaml").write_text(f"requires: [{under}]")
    query = {"language": "de", "variant": under and "under.yaml"}
    names = answer(workshop, "start", {"what": what, "name": "Mühle"}, **query)["names"]
    assert statuses(workshop, names[1]) == {"passed"}
    for name in names:
        assert not re.search(r"\b(the|you|Given|Then|Scenario)\b", (desk / name).read_text(encoding="utf-8"))


@pytest.mark.parametrize(("language", "step"), [("en", "Given the variant"), ("de", "Angenommen die Variante")])
def test_new_scenarios_name_the_chosen_variant(workshop, desk, harbour, language, step):
    query = {"variant": "harbour.yaml", "language": language}
    (name,) = answer(workshop, "start", {"what": "scenario", "name": "More"}, **query)["names"]
    assert f"{step} harbour.yaml" in (desk / name).read_text(encoding="utf-8")
    assert statuses(workshop, name) == {"passed"}


def test_the_page_has_every_recipe_of_the_cookbook(workshop):
    recipes = answer(workshop, "recipes")["recipes"]
    assert len(recipes) == (ROOT / "docs" / "cookbook.md").read_text(encoding="utf-8").count("\n### ")
    assert {
        "wish": "…applies only with three players",
        "remark": "With any other number, the game refuses to start.",
        "file": "three.yaml",
        "text": "for_players: 3\nsettings: {goods_on_offer: 3}\n",
    } in recipes


def test_no_message_sends_the_reader_to_a_terminal_for_what_the_page_does(workshop, desk):
    (desk / "a.feature").write_text("Feature: F\n")
    told = [
        workshop.ask("faults", {"unsaved": {}}, file="a.feature"),
        workshop.ask("scenarios/rulings", run=run(workshop, "a.feature")["run"]),
        workshop.ask("start", {"what": "building", "name": "Navy"}),
        workshop.ask("reports", {"question": {"kind": "worth", "tile": "xyzzy"}}),
    ]
    for each, button in zip(told, ["“New…”", "“New…”", "“Rules”", "“Rules”"], strict=True):
        assert button in each.text
        assert not re.search("aoe3 [a-z]", each.text)


def test_what_the_page_rewords_is_still_said_elsewhere():
    paths = (path for path in (ROOT / "interpreter").rglob("*.py") if path.name != "page_wording.py")
    code = "".join(path.read_text(encoding="utf-8") for path in paths).replace("replay {saved}", f"replay {EXPLOIT}")
    assert [words for words in ON_THE_PAGE if words not in code] == []


@pytest.mark.parametrize(
    ("what", "name"),
    [
        ("plugin", "a"),
        ("rules", "a"),
        ("variant", "../a"),
        ("variant", "~/a"),
        ("variant", " "),
        ("variant", "harbour"),
    ],
)
def test_a_starter_writes_no_code_nothing_elsewhere_and_over_nothing(workshop, desk, tmp_path, harbour, what, name):
    before = sorted(tmp_path.rglob("*"))
    assert workshop.ask("start", {"what": what, "name": name}).status_code == 422
    assert sorted(tmp_path.rglob("*")) == before
    assert (desk / "harbour.yaml").read_text() == HARBOUR


def test_help_is_about_the_unsaved_text_of_every_file(workshop, harbour):
    unsaved = {"unsaved": {"harbour.yaml": HARBOUR.replace("owner.ships", "owner.shi")}}
    (fault,) = answer(workshop, "faults", unsaved, file="harbour.yaml")["findings"]
    assert fault["range"] == [[9, 17], [9, 20]]
    (there,) = answer(workshop, "faults", unsaved, file="harbour.feature")["findings"]
    assert there["elsewhere"] == {"file": "harbour.yaml", "range": fault["range"]}
    assert there["message"].startswith("harbour.yaml:10")
    offered = answer(workshop, "completions", unsaved | {"line": 9, "column": 20}, file="harbour.yaml")
    assert offered["completions"][0]["label"] == "ships"


def test_no_help_comes_from_a_file_outside(workshop, desk, write):
    write("private.yaml", "name: the-secret\nthe-secret: 1\n")
    (desk / "link.feature").symlink_to(write("private.feature", "Feature: the-secret\n Scenario: the-secret\n"))
    texts = {"a.yaml": "requires: ../private.yaml", "a.feature": SCENARIO.replace("harbour.yaml", "../private.yaml")}
    told = []
    for name, text in texts.items():
        (desk / name).write_text(text)
        at = {"unsaved": {}, "line": 0 if name == "a.yaml" else 3, "column": 24}
        told += [
            workshop.ask(what, at, file=name) for what in ("faults", "hover", "definition", "completions", "rules")
        ]
    told += [
        workshop.ask("faults", {"unsaved": {"../private.yaml": ""}}, file="a.yaml"),
        workshop.ask("hover", at, file="../private.yaml"),
        workshop.ask("scenarios/rulings", run=run(workshop, "a.feature", "link.feature", "../private.feature")["run"]),
        workshop.ask("scenarios/to-table", {"name": "It pays"}, file="a.feature"),
        workshop.ask("cards", variant="a.yaml"),
        workshop.ask("play", {}, variant="../private.yaml"),
        workshop.ask("bundle", file="a.yaml"),
    ]
    assert "the-secret" not in "".join(each.text for each in told)


def test_a_card_is_previewed_with_its_numbers(workshop, harbour):
    changed = answer(workshop, "number", {"unsaved": {}, "is_switch": False, "number": 5}, file="harbour.yaml", key=FEE)
    assert changed["text"] == HARBOUR.replace("fee: 2", "fee: 5")
    (tile,) = answer(workshop, "preview", {"unsaved": {"harbour.yaml": changed["text"]}}, file="harbour.yaml")["tiles"]
    assert tile["text"] == "Each round you gain $5 if you have a ship."
    assert {each["name"]: each["value"] for each in tile["numbers"]} == {"fee": 5, "age": 1, "copies": 2}
    assert Image.open(io.BytesIO(workshop.ask("cards/picture", id=tile["picture"]).content)).format == "PNG"


def test_a_game_starts_under_the_file_as_it_is_and_never_under_an_older_one(workshop, desk, harbour):
    visit = workshop.visit(answer(workshop, "play", {}, variant="harbour.yaml")["id"])
    assert "buildings.harbour" in visit.screen["things"]
    assert list(visit.screen["seats"].values()).count("person") == 1
    (desk / "harbour.yaml").write_text(HARBOUR.replace("ships", "shps"))
    assert "shps" in workshop.ask("play", {}, variant="harbour.yaml").json()["findings"][0]["text"]


def test_a_number_changed_at_the_table_leads_to_a_replay_under_it(workshop):
    visit = workshop.start()
    query = {"game": visit.id, "key": "settings.starting_money"}
    query["file"] = answer(workshop, "rule", {"unsaved": {}}, **query)["file"]
    text = answer(workshop, "number", {"unsaved": {}, "is_switch": False, "number": 30}, **query)["text"]
    answer(workshop, "file", {"text": text, "version": ""}, **query)
    for _ in range(2):
        answer(workshop, "lay-on", {}, **query)
    assert visit.get("pulse").json()["new_rules"]
    visit.post("replay").raise_for_status()
    assert visit.screen["layers"] == ["my-changes"]
    again = answer(workshop, "rule", {"unsaved": {}}, game=visit.id, key=query["key"])
    assert (again["file"], again["numbers"][0]["value"]) == ("my-changes.yaml", 30)


def test_a_run_tells_its_verdict_and_what_it_has_not_reached(workshop, desk, harbour):
    assert run(workshop, "harbour.feature")["coverage"] == [
        {"file": "harbour.yaml", "lines": 2, "gaps": [{"line": 10, "text": "if owner.ships > 0:", "branch": "fails"}]}
    ]
    (desk / "none.feature").write_text(SCENARIO.format(ships=0))
    failed = run(workshop, "none.feature")
    assert [(each["status"], each["failed_at"]) for each in failed["outcomes"]] == [("failed", 8)]
    assert [(each["line"], each["branch"]) for each in failed["coverage"][0]["gaps"]] == [(10, "holds"), (11, "")]
    ruling = workshop.ask("scenarios/rulings", run=failed["run"], number=0)
    assert "The rules disagree" in ruling.text
    assert ruling.headers["content-security-policy"].startswith("default-src 'none';")
    assert run(workshop, "harbour.feature", "none.feature")["coverage"][0]["gaps"] == []


def test_drawing_the_position_reaches_no_line(workshop, desk, harbour):
    (desk / "harbour.yaml").write_text(HARBOUR + "    points: 2 * owner.ships\n    price: 3 + 4\n")
    (coverage,) = run(workshop, "harbour.feature")["coverage"]
    assert [each["line"] for each in coverage["gaps"] if not each["branch"]] == [12, 13]


def test_a_variant_that_no_scenario_names_is_not_reached(workshop, desk, harbour):
    (desk / "base.feature").write_text("Feature: F\n Scenario: S\n  Given a 2-player game\n  Then Red has $10\n")
    (coverage,) = run(workshop, "base.feature", variant="harbour.yaml")["coverage"]
    assert [each["line"] for each in coverage["gaps"]] == [10, 11]


def test_a_scenario_goes_to_the_table_and_a_moment_comes_back_naming_its_variant(workshop, desk, harbour):
    opened = workshop.visit(answer(workshop, "scenarios/to-table", {"name": "It pays"}, file="harbour.feature")["id"])
    assert opened.screen["layers"] == ["harbour"]
    visit = workshop.start(variants=[str(desk / "harbour.yaml")])
    visit.play(3)
    name = answer(workshop, "scenarios/from-table", {"name": "../harbour", "move": 3}, game=visit.id)["name"]
    assert " the variant harbour.yaml\n" in (desk / name).read_text()
    assert statuses(workshop, name) == {"passed"}


def test_the_pdf_has_each_copy_on_the_paper_and_in_the_language_asked_for(workshop, harbour):
    made = answer(workshop, "cards/pdf", variant="harbour.yaml", paper="letter", printed_in="de", backs="false")
    (page,) = pypdfium2.PdfDocument(base64.b64decode(made["file"]["base64"]))
    assert [round(side) for side in page.get_size()] in ([612, 792], [792, 612])
    assert page.get_textpage().get_text_range().count("Hafen") == 2
    assert workshop.ask("cards/pdf", variant="harbour.yaml", paper="a3").status_code == 400
    assert answer(workshop, "cards/decks", variant="harbour.yaml")["decks"][0]["cards"] == 2


def test_a_bundle_goes_out_and_comes_in_only_where_it_is_told(workshop, desk, write, harbour):
    (desk / "link.feature").symlink_to(
        write("private.feature", SCENARIO.format(ships=9).replace("harbour.yaml", str(desk / "harbour.yaml")))
    )
    packed = answer(workshop, "bundle", file="harbour.yaml")
    assert packed["names"] == ["harbour.yaml", "harbour.feature"]
    data = base64.b64decode(packed["file"]["base64"])
    assert answer(workshop, "bundle/contents", data) == {"names": packed["names"], "into": "harbour"}
    (desk / "up").symlink_to("..")
    for into in ("..", "up", str(desk.parent), ".hidden"):
        assert workshop.ask("bundle/unpack", data, into=into).status_code == 422
    assert not (desk.parent / "harbour.yaml").exists()
    assert answer(workshop, "bundle/unpack", data, into="from Ana") == {"variant": "from Ana/harbour.yaml"}
    assert statuses(workshop, "from Ana/harbour.feature") == {"passed"}
    other = Bundle("harbour.yaml", {"harbour.yaml": "name: Other"}).to_bytes()
    assert workshop.ask("bundle/unpack", other, into="").status_code == 422
    assert (desk / "harbour.yaml").read_text() == HARBOUR


def test_half_an_emoji_in_a_text_gets_a_message(workshop, desk):
    body = json.dumps({"unsaved": {"a.yaml": "nam\ud83d: 1"}, "text": "\ud83d", "version": ""}).encode()
    assert workshop.ask("file", body, file="a.yaml").status_code == 422
    assert workshop.ask("faults", body, file="a.yaml").status_code in (200, 422)
