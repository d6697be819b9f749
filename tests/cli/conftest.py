import io
import sys
from types import SimpleNamespace

import pytest

from aoe3.cli.main import main


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs `aoe3` in this process, which is much quicker than `run_aoe3`, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*words, typed=()):
        keyboard = typed if isinstance(typed, io.IOBase) else io.StringIO("".join(f"{line}\n" for line in typed))
        monkeypatch.setattr(sys, "argv", ["aoe3", *map(str, words)])
        monkeypatch.setattr(sys, "stdin", keyboard)
        with pytest.raises(SystemExit) as end:
            main()
        out, err = capsys.readouterr()
        # A wrong call is reported in a frame, wrapped to its width.
        return SimpleNamespace(status=end.value.code, out=out, err=" ".join(err.replace("│", " ").split()))

    return run
