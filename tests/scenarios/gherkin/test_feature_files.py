"""Feature files as people really save and mistype them."""

import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fault_cases import cases
from mutation import mutations
from support import ROOT

BROKEN = list(cases(Path(__file__).with_name("broken.txt")))
CLEAN = """\
# language: de
@größe
Funktionalität: Häfen
  Wenn ein Händler ankommt, zahlt er.

  Szenariogrundriss: Händler
    Die Kurzspielregel sagt es so,
    und das Regelheft auch.
    Gegeben sei ein Spiel mit 4 Spielern
    Und diese Hausregeln:
      \"""
      figures:
        merchant: {numbers: {payment: 7}}
      \"""
    Und Grün hat $<Geld>
    Und im Kolonistendock steht ein grüner Händler
    Wenn das Kolonistendock ausgewertet wird
    Dann hat Grün $<danach>

    Beispiele:
      | Geld | danach |
      | 5    | RESULT |
"""
FORMS = {
    "utf-8": str.encode,
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "decomposed umlauts": lambda text: unicodedata.normalize("NFD", text).encode(),
    "tabs": lambda text: text.replace("    Und ", "\tUnd\t").encode(),
    "no-break spaces": lambda text: text.replace("Und ", "Und\xa0").replace("n sei ", "n\xa0 sei  ").encode(),
    "a capital in the language line": lambda text: text.replace("language", "Language").encode(),
    "a comma after Angenommen": lambda text: text.replace("Gegeben sei", "Angenommen,").encode(),
    "curly quotes and full stops": lambda text: text.replace("Grün hat $<Geld>", "„Grün“ hat <Geld> $.").encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_gives_the_same_result_however_it_is_saved(verdict, tmp_path, form):
    path = tmp_path / "Häfen und mehr.feature"
    path.write_bytes(FORMS[form](CLEAN.replace("RESULT", "12")))
    assert verdict(path) == ""
    path.write_bytes(FORMS[form](CLEAN.replace("RESULT", "10")))
    assert "actual:   Grün hat $12" in verdict(path)


@pytest.mark.parametrize("case", BROKEN)
def test_a_broken_file_is_told_its_fault(verdict, case):
    told = verdict(case.text)
    assert told.startswith(f"t.feature:{case.place[0]}:"), told
    assert [words for words in case.words if words not in told] == [], told


@pytest.mark.long
def test_plain_pytest_passes_no_broken_file(tmp_path):
    (tmp_path / "conftest.py").write_bytes((ROOT / "features" / "conftest.py").read_bytes())
    (tmp_path / "good.feature").write_text(
        "@skip @_x @usefixtures\n".join(CLEAN.replace("RESULT", "12").split("@größe\n")), "utf-8"
    )
    for number, case in enumerate(BROKEN):
        (tmp_path / f"{number}.feature").write_text(case.values[0].text, "utf-8")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:asyncio", "--strict-markers", "-W", "error"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", errors="replace")
    assert f"{len(BROKEN)} failed, 1 passed" in done.stdout, done.stdout[-2000:]
    assert "Traceback" not in done.stdout
    assert "which is a bug" not in done.stdout


def excerpts():
    """Each shipped scenario under its file's own head, so that a mutation is seldom wasted."""
    for path in sorted((ROOT / "features").rglob("*.feature")):
        head, *scenarios = (
            path.read_text("utf-8")
            .replace("\n  Szenario", "\n\0  Szenario")
            .replace("\n  Scenario", "\n\0  Scenario")
            .split("\0")
        )
        yield from (head + scenario for scenario in scenarios)


@pytest.mark.long
@settings(max_examples=100)
@given(st.sampled_from(list(excerpts())).flatmap(mutations))
def test_a_mutated_file_runs_or_is_told_a_fault_with_its_line(verdict, text):
    told = verdict(text)
    assert not told or told.partition(":")[2][:1].isdigit(), told


@pytest.mark.long
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Then Red has the goods " + "sugar, " * 800, "more than 5,000 characters"),
        ("Then Red has the goods " + "sugar, " * 700 + "x", "no known step"),
        ("Given the setting " + "x is " * 900 + "1\nThen Red wins", "t.feature:4:"),
        ("Given Red has 999999999 colonists in Peru\nThen Red wins", "no known step"),
    ],
    ids=["too long", "long", "many splits", "many figures"],
)
def test_an_enormous_step_ends_in_a_fault(steps, text, words):
    assert words in steps(text)


def test_a_cell_may_end_in_a_backslash_and_a_title_may_read_a_column(verdict):
    text = "Feature: f\nScenario Outline: <why not>\nGiven a 2-player game\nThen Red has $<money>\nExamples:\n"
    assert verdict(text + "| money | why not |\n| 10 | a\\\\|\n") == ""
