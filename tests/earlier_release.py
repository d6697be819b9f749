"""The release that benchmarks take as their yardstick."""

import os
import shutil
import subprocess
import sys

import pytest

from support import ROOT

RELEASE = "1221aa0"


def released_source(folder):
    """Unpacks it into the folder, and gives its root."""
    if subprocess.run(["git", "archive", "-o", folder / "old.tar", RELEASE], cwd=ROOT, check=False).returncode:
        pytest.skip("needs a clone with its history")
    shutil.unpack_archive(folder / "old.tar", folder / "old")
    return folder / "old"


def environment_of(root):
    return {**os.environ, "PYTHONPATH": str(root / "interpreter"), "PYTHONDONTWRITEBYTECODE": "1"}


def cpu_time(root, folder, *words):
    """That of a command, run in a folder with the source under `root`."""
    if sys.platform == "win32":
        pytest.skip("reads the CPU time of child processes")
    before, command = os.times(), [sys.executable, "-m", "aoe3", *map(str, words)]
    subprocess.run(command, cwd=folder, env=environment_of(root), check=True, capture_output=True)
    return sum(os.times()[2:4]) - sum(before[2:4])
