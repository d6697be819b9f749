"""Renaming and deleting files in the workshop loses nothing."""

import os

import pytest

RICH = "settings: {starting_money: 20}\n"
SCENARIO = "Feature: rich\n  Scenario: S\n    Given the variant {}\n    And a 2-player game\n    Then Red has $20\n"


@pytest.fixture(autouse=True)
def _rich(desk):
    (desk / "rich.yaml").write_text(RICH)
    (desk / "rich.feature").write_text(SCENARIO.format("rich.yaml"))


def texts(folder):
    return {path.relative_to(folder).as_posix(): path.read_text() for path in folder.rglob("*") if path.is_file()}


def rename(workshop, old, new):
    return workshop.ask("rename", {"name": new}, file=old)


def test_a_renamed_variant_takes_its_scenarios_along_and_is_still_found_by_all_that_name_it(workshop, desk):
    (desk / "more").mkdir()
    (desk / "more" / "rich.yaml").write_text("requires: [nations, ../rich]  # rich\n")
    (desk / "more" / "own.feature").write_text(SCENARIO.format("rich.yaml"))
    (desk / "other.feature").write_text(SCENARIO.format("rich"))
    assert rename(workshop, "rich.yaml", "Gold 1.5").json()["moves"]["rich.yaml"] == "Gold 1.5.yaml"
    assert texts(desk) == {
        "Gold 1.5.yaml": RICH,
        "Gold 1.5.feature": SCENARIO.format("Gold 1.5.yaml"),
        "other.feature": SCENARIO.format("Gold 1.5.yaml"),
        "more/rich.yaml": 'requires: ["nations", "../Gold 1.5.yaml"]  # rich\n',
        "more/own.feature": SCENARIO.format("rich.yaml"),
    }


@pytest.mark.parametrize("new", ["taken", "half", "../a", ".a", "a?", " ", "nul"])
def test_a_name_that_will_not_do_changes_nothing(workshop, desk, tmp_path, new):
    for name in ("taken.yaml", "half.feature"):
        (desk / name).write_text("# theirs\n")
    before = texts(tmp_path)
    assert rename(workshop, "rich.yaml", new).status_code == 422
    assert texts(tmp_path) == before


def test_nothing_is_renamed_if_a_file_that_names_it_cannot_follow(workshop, desk, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, *_, **__: not str(path).endswith(".feature"))
    before = texts(desk)
    assert "rich.feature is write-protected" in rename(workshop, "rich.yaml", "gold").text
    assert texts(desk) == before


def test_deleted_files_come_back_but_never_over_others(workshop, desk):
    before = texts(desk)
    workshop.ask("delete", {}, file="rich.yaml").raise_for_status()
    listing = workshop.ask("files").json()
    assert (listing["names"], listing["has_deleted"]) == ([], True)
    (desk / "rich.yaml").write_text("# new\n")
    (lot,) = workshop.ask("deleted").json()["lots"]
    assert lot["names"] == ["rich.yaml", "rich.feature"]
    assert workshop.ask("bring-back", {}, id=lot["id"]).status_code == 422
    workshop.ask("delete", {}, file="rich.yaml").raise_for_status()
    workshop.ask("bring-back", {}, id=lot["id"]).raise_for_status()
    (later,) = workshop.ask("deleted").json()["lots"]
    assert texts(desk) == before | {f".deleted/{later['id']}/rich.yaml": "# new\n"}


def test_deleting_and_bringing_back_stay_in_the_folder(workshop, desk, tmp_path):
    lot = tmp_path / "elsewhere" / "20300101-000000-000000"
    lot.mkdir(parents=True)
    (lot / "private.yaml").write_text(RICH)
    (desk / ".deleted").symlink_to(lot.parent)
    before = texts(tmp_path)
    assert workshop.ask("deleted").json()["lots"] == []
    answers = [workshop.ask("bring-back", {}, id=each) for each in (lot.name, f"../../elsewhere/{lot.name}")]
    assert [each.status_code for each in (*answers, workshop.ask("delete", {}, file="rich.yaml"))] == [422] * 3
    assert texts(tmp_path) == before


def test_a_variant_that_the_server_was_started_with_stays(serve, desk):
    server = serve(workshop=desk, variants=[str(desk / "rich.yaml")])
    assert rename(server, "rich.yaml", "a").status_code == server.ask("delete", {}, file="rich.yaml").status_code == 422
    assert (desk / "rich.yaml").read_text() == RICH
