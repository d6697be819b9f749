import json
import shutil
import signal
import subprocess
import sys
from functools import partial

import pytest

from aoe3.workbench import checking
from forked import run_forked
from support import ROOT, VARIANTS, run_aoe3


@pytest.mark.long
def test_check_covers_the_base_game_and_each_shipped_variant(tmp_path):
    (tmp_path / "events.yaml").write_text("a namesake that was not asked for")
    done = run_aoe3("check", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert [line.partition(":")[0] for line in done.stdout.splitlines()] == [
        "base game",
        *(f"base game + {name}" for name in VARIANTS),
    ]


def test_faults_go_to_standard_error_or_into_the_json(tmp_path):
    (tmp_path / "mine.yaml").write_text("settings: {starting_money: x}\nbuildings: {navy: {copys: 1}}")
    done = run_forked("check", "--variant", "mine.yaml", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "base game + mine.yaml: 2 faults\n")
    assert done.stderr.startswith("mine.yaml:1:28: ")
    done = run_forked("check", "--variant", "mine.yaml", "--json", cwd=tmp_path)
    report = json.loads(done.stdout)
    assert (done.returncode, done.stderr, report["ok"]) == (1, "", False)
    assert [(fault["file"], fault["line"]) for fault in report["faults"]] == [("mine.yaml", 1), ("mine.yaml", 2)]


def test_a_rule_that_fails_in_play_comes_with_the_command_that_shows_it(tmp_path):
    (tmp_path / "mine.yaml").write_text("rules:\n  toll: {name: Toll, when: {after income: red pays $999}}")
    first = run_forked("check", "--variant", "mine.yaml", cwd=tmp_path)
    assert first.returncode == 1
    assert first.stderr.startswith("mine.yaml:2:43: Red must pay $999")
    command = first.stderr.partition("To see it again: aoe3 ")[2].split()
    assert run_aoe3(*command, cwd=tmp_path).stderr == first.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_watch_checks_again_on_each_save(tmp_path):
    variant = tmp_path / "mine.yaml"
    variant.write_text("settings: {starting_money: x}")
    command = [sys.executable, "-m", "aoe3", "check", "--watch", "--games", "0", "--variant", "mine.yaml"]
    # A shell that runs the tests in the background makes its children ignore Ctrl-C.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True, preexec_fn=listen) as watch:
        try:
            assert watch.stdout.readline().endswith("1 fault\n")
            variant.write_text("settings: {starting_money: 3}")
            assert watch.stdout.readline().endswith("no faults\n")
        finally:
            watch.send_signal(signal.SIGINT)
        assert watch.wait(30) == 0


@pytest.mark.long
def test_a_variant_that_passed_is_checked_again_once_the_base_game_changes(tmp_path):
    folder = shutil.copytree(ROOT / "rules", tmp_path / "rules")
    assert run_forked("check", "--rules", folder).returncode == 0
    (folder / "log.yaml").unlink()  # it names the number too
    file = folder / "round.yaml"
    text = file.read_bytes().replace(b"{ships: 1}", b"{boats: 1}").replace(b"{ships}", b"{boats}")
    file.write_bytes(text.replace(b"to ships", b"to boats"))
    done = run_forked("check", "--rules", folder)
    assert "ships-pile-up: 1 fault" in done.stdout
    file.write_bytes(text + b"colour: red\n")
    assert "`colour` is not a key" in run_forked("check", "--rules", folder).stderr


def test_the_base_game_is_reported_before_its_variants_are_checked(command, capsys, monkeypatch):
    printed = []

    def check_variant(selection, games):
        printed.append(capsys.readouterr().out)
        return checking.CheckResult(selection)

    monkeypatch.setattr(checking, "_check_unless_cached", check_variant)
    command("check", "--games", 0)
    assert printed[:2] == ["base game: no faults\n", "base game + addendum: no faults\n"]
