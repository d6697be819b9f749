import io
import runpy
import sys

import pytest


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    """Runs `python -m aoe3` in `tmp_path`, and for speed in this process. Gives the exit status and the output."""
    monkeypatch.chdir(tmp_path)

    def run(*words, typed=""):
        monkeypatch.setattr(sys, "argv", ["aoe3", *map(str, words)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as ended:
            runpy.run_module("aoe3", run_name="__main__")
        return ended.value.code or 0, capsys.readouterr().out

    return run
