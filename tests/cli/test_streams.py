"""What a plugin prints stays out of the results, and an output that fails ends the command cleanly."""

import errno
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import aoe3
from support import random_game, run_aoe3

TALKATIVE = """import sys
import aoe3

print("chatter at import")

@aoe3.hookimpl
def aoe3_after(table, rule):
    print("chatter in a hook", flush=True)
    sys.stdout.buffer.write(b"chatter as bytes\\n")
"""
ON_A_FULL_DISK = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


@pytest.fixture
def talkative(tmp_path):
    # A plugin is imported once for each text.
    (tmp_path / "talkative.py").write_text(f"{TALKATIVE}# {tmp_path.name}\n")
    return tmp_path / "talkative.py"


class Failing(io.StringIO):
    def __init__(self, number):
        super().__init__()
        self.number = number

    def write(self, text):
        raise OSError(self.number, os.strerror(self.number))


@pytest.mark.parametrize(
    "words",
    [
        "check --json --games 1",
        "play --seats random --players 2 --variant short-game",
        "simulate --json --games 2 --bot random --jobs 1",
        "test a.feature",
        "explain game.json --json",
    ],
)
def test_what_a_plugin_prints_goes_to_standard_error(command, talkative, words):
    steps = "Given a 2-player game", "When Income resolves", "Then Red has 0 VP"
    Path("a.feature").write_text("\n".join(["Feature: F", "Scenario: S", *steps]))
    random_game(moves=3).save("game.json")
    done = command(*words.split(), "--plugin", talkative)
    assert done.status == 0, done.out + done.err
    assert "chatter" not in done.out
    assert all(f"chatter {where}" in done.err for where in ("at import", "in a hook", "as bytes"))


def test_what_a_plugin_prints_in_a_worker_goes_to_standard_error(talkative):
    done = run_aoe3("simulate", "--json", "--games", 2, "--bot", "random", "--jobs", 2, "--plugin", talkative)
    assert json.loads(done.stdout)
    assert "chatter in a hook" in done.stderr


def test_what_a_plugin_prints_in_a_thread_or_at_exit_goes_to_standard_error(talkative):
    later = "atexit.register(print, 'at exit')\nthreading.Thread(target=print, args=['in a thread']).start()"
    talkative.write_text(f"{TALKATIVE}import atexit, threading\n{later}\n")
    done = run_aoe3("check", "--json", "--games", 0, "--plugin", talkative)
    assert json.loads(done.stdout)["ok"]
    assert "at exit" in done.stderr
    assert "in a thread" in done.stderr


def test_a_program_of_ones_own_keeps_what_its_plugin_prints(talkative, capsys):
    aoe3.load_rules(plugins=[talkative])
    assert "chatter at import" in capsys.readouterr().out


@ON_A_FULL_DISK
@pytest.mark.parametrize("words", ["rulebook", "--help", "--version", "show navy", "play --seats random"])
def test_a_full_disk_is_one_line(tmp_path, words):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "aoe3", *words.split()]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (1, f"the output cannot be written: {os.strerror(errno.ENOSPC)}\n")


def test_a_closed_standard_output_is_one_line(command, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    done = command("steps")
    assert (done.status, done.err) == (1, f"the output cannot be written: {os.strerror(errno.EBADF)}")


def test_a_closed_pipe_on_windows_ends_quietly(command, monkeypatch):
    monkeypatch.setattr(sys, "stdout", Failing(errno.EINVAL))
    done = command("show", "navy")
    assert (done.status, done.err) == (1, "")


def test_messages_that_cannot_be_written_stop_no_work(command, talkative, monkeypatch):
    monkeypatch.setattr(sys, "stderr", Failing(errno.ENOSPC))
    assert command("show", "navy", "--plugin", talkative).status == 0


def into_a_closed_pipe(*words):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([sys.executable, "-m", "aoe3", *words], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    return done


@pytest.mark.parametrize("command", ["rulebook", "steps", "check"])
def test_a_closed_pipe_ends_quietly(command):
    assert into_a_closed_pipe(command).stderr == b""


def test_a_closed_pipe_loses_no_report_file(tmp_path):
    into_a_closed_pipe("simulate", "--games", "2", "--bot", "random", "--jobs", "1", "--csv", tmp_path / "games.csv")
    assert "Red" in (tmp_path / "games.csv").read_text(encoding="utf-8")
