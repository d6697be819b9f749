"""The commands know a variant's kinds of tile and its number of players."""

import csv
import json
from pathlib import Path

import pytest

from support import PATRONS

FEW = ("--games", 2, "--bot", "random", "--jobs", 1)


@pytest.fixture(autouse=True)
def _patrons(command):
    Path("patrons.yaml").write_text(PATRONS, encoding="utf-8")


@pytest.mark.parametrize(
    "words",
    [
        ("kind", "Guild Master"),
        ("kind", "Gain"),
        ("Gönner", "ideas/Move", "--variant", "patrons.yaml"),
        ("good", "Tee"),
        ("card", "Atlantis"),
    ],
    ids=" ".join,
)
def test_a_starter_for_tiles_loads_alone_and_passes_its_scenarios(command, words):
    assert command("new", *words).status == 0
    tested = command("test", f"{words[1]}.feature")
    assert (tested.status, "0 failed" in tested.out, "warning" in tested.out + tested.err) == (0, True, False), tested


def test_no_starter_is_written_if_its_scenarios_exist_or_its_kind_does_not(command):
    Path("Guild.feature").write_text("mine")
    assert "Guild.feature exists already" in command("new", "kind", "Guild").err
    assert "Did you mean `patron`" in command("new", "patrn", "Guild", "--variant", "patrons.yaml").err
    assert not Path("Guild.yaml").exists()


def test_simulate_seats_an_allowed_number_and_reports_the_tiles(command):
    report = json.loads(command("simulate", "--variant", "patrons.yaml", "--json", *FEW).out)
    banker = report["tiles"]["patron"]["banker"]
    assert (len(report["players"]), banker["taken"], banker["holders"], banker["vp"]) == (3, 2, 4, 3 * 8)
    assert set(report["actions"]) == {"swap", "pawn"}


def test_compare_reports_the_tiles_of_each_side(command):
    assert "Patrons with patrons" in command("compare", "patrons.yaml", "--csv", "out.csv", *FEW).out
    rows = {row["metric"]: row for row in csv.DictReader(Path("out.csv").read_text(encoding="utf-8-sig").splitlines())}
    assert [rows["tile_kinds.patron.tiles.banker.mean_vp"][side] for side in ("base", "variant")] == ["", "24"]


@pytest.mark.parametrize("name", ["simulate", "play"])
def test_a_wrong_number_of_players_names_the_variant(command, name):
    refused = command(name, "--variant", "patrons.yaml", "--players", 4)
    assert refused.status == 2
    assert "for 3 players, not 4: the variant patrons" in refused.err
