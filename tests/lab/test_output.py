"""The commands as a designer calls them, and the files that they write."""

import csv
import errno
import io
import itertools
import json
import signal
import tempfile
from html.parser import HTMLParser
from pathlib import Path

import pytest
from typer.testing import CliRunner

import aoe3
from aoe3.cli.lab import report_output
from aoe3.cli.main import build_app
from aoe3.common import outputs
from aoe3.lab import sides, statistics
from support import run_aoe3

QUICK = ["--games", "3", "--players", "2", "--bot", "random", "--jobs", "1"]
NAMES = ["<script>alert(1)</script>", r"$\nope{$ & [bold]", '=HYPERLINK("x");@SUM(1)', "Größe 港"]


def call(*words):
    return CliRunner().invoke(
        build_app(words[0]), list(map(str, words)), catch_exceptions=False, env={"COLUMNS": "200"}
    )


@pytest.fixture
def odd_names(tmp_path):
    buildings = {f"odd_{n}": {"name": name, "age": 1, "copies": 9} for n, name in enumerate(NAMES)}
    (tmp_path / "odd.yaml").write_text(json.dumps({"buildings": buildings}, ensure_ascii=False), encoding="utf-8")
    return tmp_path / "odd.yaml"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.texts = [], [], {}
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.texts.setdefault(self.tags[-1] if self.tags else "", set()).add(data)


def test_names_stay_text_in_the_terminal_the_page_its_charts_and_the_spreadsheet(tmp_path, odd_names):
    files = ["--html", tmp_path / "worth.html", "--csv", tmp_path / "worth.csv"]
    result = call("worth", "odd_0", "odd_1", "odd_2", "odd_3", "--variant", odd_names, *QUICK, "--games", 2, *files)
    page = Page(tmp_path / "worth.html")
    assert all(name in result.stdout for name in NAMES)
    assert set(NAMES) <= page.texts["th"] & page.texts["text"]
    assert "script" not in page.tags
    assert all(link.startswith("#") for link in page.links)
    assert (tmp_path / "worth.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = csv.DictReader(io.StringIO((tmp_path / "worth.csv").read_text(encoding="utf-8-sig")))
    assert [row["name"] for row in rows] == [NAMES[0], NAMES[1], "'=HYPERLINK(\"x\");'@SUM(1)", NAMES[3]]


@pytest.mark.long
@pytest.mark.parametrize(
    ("words", "heading"),
    [
        (["simulate"], "VP by source"),
        (["compare", "tournament"], "Starting positions"),
        (["sweep", "settings.seat_bonus=0,2"], "Starting positions"),
    ],
    ids=lambda each: each[0],
)
def test_a_command_prints_a_table_and_writes_a_page_with_charts(tmp_path, words, heading):
    result = call(*words, *QUICK, "--html", tmp_path / "report.html")
    page = Page(tmp_path / "report.html")
    assert result.exit_code == 0
    assert heading in result.stdout
    assert heading in page.texts["h2"]
    assert page.tags.count("svg") == page.tags.count("figure") > 1


@pytest.mark.parametrize(
    "words", [["simulate"], ["compare", "tournament"], ["sweep", "settings.seat_bonus=2"], ["worth", "navy"]]
)
def test_a_single_game_is_reported_without_intervals(words):
    data = json.loads(call(*words, *QUICK, "--games", 1, "--json").stdout)
    assert data["games"] == 1
    assert "null" in json.dumps(data)


def test_csv_and_json_hold_the_same_figures():
    figures = json.loads(call("compare", "short-game", *QUICK, "--json").stdout)["metrics"]
    rows = list(csv.DictReader(io.StringIO(call("compare", "short-game", *QUICK, "--csv", "-").stdout)))
    assert figures["mean_vp"].keys() >= {"base", "variant", "difference", "low", "high", "significant"}
    assert {row["metric"]: float(row["difference"]) for row in rows} == {k: v["difference"] for k, v in figures.items()}
    assert figures["decisions"]["difference"] < 0


def test_a_file_that_cannot_be_written_is_refused_before_any_game(odd_names):
    for option, name in (("--html", "report.html"), ("--games-csv", "games.csv")):
        result = call("simulate", option, odd_names / name)
        assert (result.exit_code, result.stdout) == (2, "")


@pytest.fixture
def held_by_excel(tmp_path, monkeypatch):
    """`a.csv` cannot be replaced, and that shows only once the games are over."""
    replace = Path.replace

    def refuse(draft, target):
        if target.name == "a.csv":
            raise PermissionError(errno.EACCES, "Permission denied")
        return replace(draft, target)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Path, "replace", refuse)
    Path("a.csv").write_text("old")


def test_a_file_that_is_held_open_costs_neither_its_figures_nor_the_page(held_by_excel, capsys):
    with pytest.raises(aoe3.RulesError, match=r"(?s)a\.csv cannot be written.*to a-2\.csv instead.*close it"):
        build_app("simulate")(["simulate", *QUICK, "--csv", "a.csv", "--html", "a.html"])
    assert Path("a.csv").read_text() == "old"
    assert "mean_vp" in Path("a-2.csv").read_text(encoding="utf-8")
    assert "VP by source" in Page(Path("a.html")).texts["h2"]
    assert "VP by source" in capsys.readouterr().out


def test_a_result_whose_folder_has_gone_is_kept_in_the_temporary_one(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (tmp_path / "gone").touch()
    with pytest.raises(aoe3.RulesError, match="Nothing is lost"):
        outputs.write_result(tmp_path / "gone" / "a.csv", "figures")
    assert (tmp_path / "a.csv").read_text() == "figures"


def test_printed_csv_and_json_are_utf_8_on_any_console(tmp_path):
    (tmp_path / "v.yaml").write_text("buildings: {navy: {name: Łódź}}", encoding="utf-8")
    words = ["worth", "navy", "--variant", tmp_path / "v.yaml", *QUICK, "--games", 1]
    printed = CliRunner(charset="cp1252").invoke(build_app("worth"), [*map(str, words), "--csv", "-"])
    assert "navy,Łódź,".encode() in printed.stdout_bytes
    data = json.loads(run_aoe3(*words, "--json", PYTHONIOENCODING="cp1252").stdout)
    assert data["buildings"]["navy"]["name"] == "Łódź"


def press_ctrl_c(monkeypatch, module, name, from_call=1):
    """Each time that this function is called."""
    function, calls = getattr(module, name), itertools.count(1)

    def interrupted(*arguments):
        if next(calls) >= from_call:
            signal.raise_signal(signal.SIGINT)
        return function(*arguments)

    monkeypatch.setattr(module, name, interrupted)


@pytest.mark.parametrize(("stopped_in_game", "status", "games"), [(2, 130, 1), (99, 0, 3)])
def test_ctrl_c_while_the_report_is_made_does_not_cost_it(monkeypatch, stopped_in_game, status, games):
    press_ctrl_c(monkeypatch, sides, "play_game", stopped_in_game)
    press_ctrl_c(monkeypatch, statistics, "_quantile")
    press_ctrl_c(monkeypatch, report_output, "print_json")
    result = call("simulate", *QUICK, "--json")
    assert (result.exit_code, json.loads(result.stdout)["games"]) == (status, games)


def test_each_colour_can_have_its_own_bot():
    data = json.loads(call("simulate", *QUICK, "--bot", "random,standard", "--json").stdout)
    assert [each["bot"] for each in data["players"].values()] == ["random", "standard"]
    assert data["players"]["Blue"]["mean_vp"] > data["players"]["Red"]["mean_vp"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("simulate --players 9", "for 2 to 5 players, not 9"),
        ("compare six-players --players 6", "for 2 to 5 players, not 6"),
        ("simulate --bot standrad", "Did you mean `standard`?"),
        ("simulate --bot random,random", "one for each of the 4 players, not 2"),
        ("simulate --games 0", "--games"),
        ("simulate --html --json", "ends in .html"),
        ("simulate --csv mine.yaml", "ends in .csv"),
        ("simulate --games-csv mine.yaml", "ends in .csv"),
        ("simulate --json --csv -", "name a file"),
        ("simulate --jobs 2 --scheduler cluster", "the cluster's own workers"),
        ("compare tournament --tunings 4", "only together with --retune"),
        ("compare tournament --retune --bot random", "nothing to learn"),
        ("sweep settings.seat_bonus", "write PATH=VALUES"),
        ("worth navvy", "Did you mean `navy`?"),
    ],
)
def test_a_wrong_call_is_explained_before_any_game(words, message):
    result = call(*words.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in " ".join(result.stderr.replace("│", " ").split())
