"""A comparison says so when its two sides do not differ as the command line suggests."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from aoe3.cli.main import build_app

QUICK = "--games 2 --players 2 --bot random --jobs 1 --json"
SET = "--set settings.starting_money=15"
FILES = {
    "rich.yaml": "name: Rich\nsettings: {starting_money: 20}",
    "two.yaml": "settings: {starting_money: 20, seat_bonus: 3}",
    "needs.yaml": "requires: rich.yaml",
    "usual.yaml": "settings: {starting_money: 10}",
}


@pytest.fixture(autouse=True)
def _variants(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")


def call(line):
    return CliRunner().invoke(build_app(line.split()[0]), line.split(), catch_exceptions=False)


def report(line):
    return json.loads(call(f"{line} {QUICK}").stdout)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (f"rich.yaml {SET}", f"`{SET}` cancels the variant rich: it decides `settings.starting_money` on both sides."),
        ("rich.yaml --variant ./rich.yaml", "rich is already on both sides"),
        ("rich.yaml --variant needs.yaml", "rich is already on both sides"),
        (f"needs.yaml {SET}", "cancels the variant rich"),
    ],
)
def test_a_cancelled_variant_gets_no_verdict_but_its_cause(words, cause):
    result = call(f"compare {words} {QUICK}")
    data = json.loads(result.stdout)
    assert cause in data["warnings"][0]
    assert cause in result.stderr
    assert [sentence.partition(",")[0] for sentence in data["verdict"]] == ["Both sides play by the same rules"]


@pytest.mark.parametrize(
    ("words", "warning"),
    [
        (f"two.yaml {SET}", "cancels part of the variant two: it decides `settings.starting_money` on"),
        ("rich.yaml short-game --variant short-game", "short-game is already on both sides"),
        ("usual.yaml", "usual changes nothing"),
    ],
)
def test_what_has_no_effect_is_a_warning_beside_the_verdict(words, warning):
    data = report(f"compare {words}")
    assert warning in data["warnings"][0]
    assert "detectable difference" in data["verdict"][0]


@pytest.mark.parametrize("words", ["rich.yaml --set settings.seat_bonus=2", "rich.yaml --variant two.yaml short-game"])
def test_a_variant_that_takes_effect_draws_no_such_warning(words):
    assert call(f"compare {words} {QUICK}").stderr == ""


def test_a_sweep_says_that_its_values_replace_a_setting():
    data = report(f"sweep settings.starting_money=15,20 {SET} --set settings.seat_bonus=2")
    assert [each for each in data["warnings"] if "--set" in each] == [
        f"`{SET}` holds only for the base: the sweep's values replace it."
    ]
    assert "At 15 the rules are those of the base." in data["verdict"]


def test_diff_says_why_it_finds_no_change():
    assert "cancels the variant rich" in call(f"diff rich.yaml {SET}").stderr
