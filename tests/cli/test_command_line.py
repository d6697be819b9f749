"""What all commands have in common."""

import tomllib

import pytest
from typer.testing import CliRunner

from aoe3.cli.main import COMMANDS, build_app
from support import ROOT, run_aoe3

SUMMARIES = {name: summary for commands in COMMANDS.values() for name, (_, summary) in commands.items()}


@pytest.mark.parametrize("command", SUMMARIES)
def test_help_has_an_example_and_the_rule_options(command):
    output = CliRunner().invoke(build_app(command), [command, "--help"]).output
    assert f"Example: aoe3 {command}" in output
    assert "<bool>" not in output
    if command != "new":
        assert all(option in output for option in ("--rules", "--variant", "--plugin", "--set"))


@pytest.mark.parametrize("name", SUMMARIES)
def test_the_list_of_commands_has_the_first_line_of_each_ones_help(name):
    command = next(each for each in build_app(name).registered_commands if each.name == name)
    assert command.callback.__doc__.splitlines()[0] == SUMMARIES[name]


def test_the_list_of_commands_loads_no_rules_code():
    imported = run_aoe3("--help", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "aoe3.cli.main" in imported
    assert "aoe3.ruleset" not in imported


def test_the_version_is_the_projects():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    assert run_aoe3("--version").stdout == f"aoe3 {version}\n"


@pytest.mark.parametrize("words", [["chek"], ["check", "--varient", "x"], ["simulate", "--players", "9"]], ids=str)
def test_a_wrong_call_exits_with_2(words):
    done = run_aoe3(*words)
    assert (done.returncode, done.stdout) == (2, "")
    assert "Traceback" not in done.stderr


def test_a_console_that_knows_no_umlauts_stops_nothing():
    done = run_aoe3("rulebook", "--language", "de", PYTHONIOENCODING="ascii", LC_ALL="C", PYTHONUTF8="0")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Kolonistendock" in done.stdout


def test_no_color_leaves_no_colour_codes():
    words = "simulate", "--games", "2", "--bot", "random", "--jobs", "1"
    output = run_aoe3(*words, FORCE_COLOR="1", NO_COLOR="1").stdout
    assert "Red" in output
    assert not [code for code in range(30, 38) if f"\x1b[{code}m" in output or f";{code}m" in output]


def test_a_cache_folder_that_cannot_be_made_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    assert run_aoe3("check", "--variant", "short-game", AOE3_CACHE=str(tmp_path / "file" / "cache")).returncode == 0
