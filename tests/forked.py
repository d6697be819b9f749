"""Runs the command in a fork of a process that has imported it and loaded the base game, which saves a second a run.

The fork has its own folder, environment, streams and exit status. To test how the command starts, use `run_aoe3`.
"""

import atexit
import gc
import json
import os
import runpy
import signal
import subprocess
import sys
import tempfile
from functools import cache
from importlib import import_module
from pathlib import Path

import aoe3
from support import COMMAND_TIMEOUT, run_aoe3

_IMPORTED = ("main", "check", "scenarios")


def run_forked(*words, cwd=None, typed=None):
    """Gives what `run_aoe3` gives."""
    if sys.platform != "linux":  # Windows cannot fork, and macOS not safely
        return run_aoe3(*words, cwd=cwd, typed=typed)
    words = [*map(str, words)]
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("in", "out", "err")]
        streams[0].write_text(typed or "", encoding="utf-8")
        order = [words, os.fspath(Path(cwd or ".").absolute()), _environment(), [*map(str, streams)]]
        print(json.dumps(order), file=_parent().stdin, flush=True)
        status = int(_parent().stdout.readline())
        printed = [path.read_text(encoding="utf-8", errors="replace") for path in streams[1:]]
    return subprocess.CompletedProcess(words, status, *printed)


def _environment():
    return {**os.environ, "PYTHONIOENCODING": "utf-8"}


@cache
def _parent():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    parent = subprocess.Popen([sys.executable, __file__], env=_environment(), **pipes)
    atexit.register(parent.communicate)
    return parent


def _serve():
    for name in _IMPORTED:
        import_module(f"aoe3.cli.{name}")
    aoe3.load_rules()
    gc.freeze()
    for line in sys.stdin:
        if child := os.fork():
            print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
        else:
            return _become_the_command(*json.loads(line))


def _become_the_command(words, cwd, environment, streams):
    signal.alarm(COMMAND_TIMEOUT)
    for number, (path, mode) in enumerate(zip(streams, "rww", strict=True)):
        with Path(path).open(mode) as file:
            os.dup2(file.fileno(), number)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    sys.path[0], sys.argv[1:] = cwd, words
    runpy.run_module("aoe3", run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    _serve()
