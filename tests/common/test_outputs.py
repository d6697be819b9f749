import os
import stat
from pathlib import Path

import pytest

import aoe3
from aoe3 import RulesError
from aoe3.common.files import write_atomically
from aoe3.common.folders import shipped
from aoe3.common.outputs import WEIGHTS, check_output

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs symbolic links and modes")


@pytest.mark.parametrize("name", ["a.yaml", "a.YML", "a.Feature", "a.py"])
def test_a_source_is_refused_in_any_letter_case_but_only_if_it_exists(tmp_path, name):
    check_output(tmp_path / name)
    (tmp_path / name).write_text("mine")
    with pytest.raises(RulesError, match="was left as it is"):
        check_output(tmp_path / name)


@posix_only
def test_a_link_is_judged_by_its_target(tmp_path):
    (tmp_path / "a.yaml").write_text("name: Mine")
    (tmp_path / "a.csv").symlink_to("a.yaml")
    with pytest.raises(RulesError, match="holds rules"):
        check_output(tmp_path / "a.csv")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_games_scenarios_and_weights_are_known_under_any_name(tmp_path, encoding):
    path = tmp_path / "a.csv"
    aoe3.Game(aoe3.load_rules(), 3, 1).save(path)
    texts = {
        "a saved game": path.read_text(encoding="utf-8"),
        "scenarios": "# language: de\n\n@mein\nFunktionalität: Streit\n",
        WEIGHTS: (shipped("rules") / "weights/standard.json").read_text(encoding="utf-8"),
    }
    for kind, text in texts.items():
        path.write_text(text, encoding=encoding)
        with pytest.raises(RulesError, match=f"holds {kind}"):
            check_output(path)
        check_output(path, may_replace=kind)


@pytest.mark.parametrize("text", ["", "<?xml?>\nFeature: a", "\ufeffa,b\n", "# Rules\n\nText\n"])
def test_an_earlier_output_may_be_replaced(tmp_path, text):
    (tmp_path / "out").write_text(text, encoding="utf-8")
    check_output(tmp_path / "out")
    write_atomically(tmp_path / "out", "new")
    assert (tmp_path / "out").read_text() == "new"


def test_a_place_where_no_file_can_be_is_refused(tmp_path):
    (tmp_path / "file").touch()
    for path in (tmp_path, tmp_path / "file/out.xml"):
        with pytest.raises(RulesError):
            check_output(path)


@posix_only
def test_writing_through_a_link_keeps_the_link_and_the_mode(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(mode=0o600)
    link.symlink_to("real")
    write_atomically(link, "new")
    assert link.is_symlink()
    assert real.read_text() == "new"
    assert stat.S_IMODE(real.stat().st_mode) == 0o600


def test_a_file_that_another_program_holds_is_kept_and_the_hint_says_to_close_it(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    (tmp_path / "a.csv").write_text("old")
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(RulesError, match="close it"):
        write_atomically(tmp_path / "a.csv", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
