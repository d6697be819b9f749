"""The tab "Judge". A job's process is slow to start, so here the test does each job's work itself."""

import json
import re
from pathlib import Path
from threading import Event

import pytest

from aoe3.workbench.judging.jobs import Jobs

TAVERN = """\
requires: [brief]
buildings:
  tavern: {name: {en: Tavern, de: Schenke}, age: 1, copies: 1, numbers: {vp: 4}, text: "{vp} VP.", points: vp}
"""
BRIEF = "ages: {age_1: {numbers: {rounds: 1}}, age_2: {numbers: {rounds: 1}}, age_3: {numbers: {rounds: 1}}}\n"
FAILING = """\
rules:
  bad: {name: Bad, when: {
    after set_up: first(players) gains 1 / (count(players) - 2) VP}}
"""
FEW = {"variant": "tavern.yaml", "bot": "random", "players": "2", "games": "2"}


@pytest.fixture(autouse=True)
def waiting(monkeypatch, desk):
    """The work of the jobs, by name. As under `aoe3 serve`, the designer's folder is the current one."""
    (desk / "tavern.yaml").write_text(TAVERN)
    (desk / "brief.yaml").write_text(BRIEF)
    jobs = {}
    monkeypatch.chdir(desk)
    monkeypatch.setattr(Jobs, "add", lambda _, name, work: jobs.update({name: work}))
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    monkeypatch.setattr("aoe3.lab.reports.html_report.draw", lambda *_: "")  # charts are slow
    return jobs


@pytest.fixture
def workshop(serve, waiting):
    """Its files have the same names in every test, so that their rules are built only once."""
    return serve(workshop=Path())


@pytest.fixture
def answer(workshop, waiting, desk, monkeypatch):
    def answer(name, tell=lambda *_: None, stop=None):
        waiting.pop(name)(tell, stop or Event())
        monkeypatch.chdir(desk)
        return listed(workshop)[name]

    return answer


def ask(server, kind, **fields):
    asked = server.ask("reports", {"question": {"kind": kind, **FEW, **fields}})
    assert asked.is_success, asked.text
    return asked.json()["id"]


def listed(server):
    return {each["id"]: each for each in server.ask("reports").json()["reports"]}


def figures(server, name):
    return server.ask("report/download", id=name, name="figures.csv").text


def test_a_question_can_be_asked_again_after_its_variant_is_renamed(workshop, serve):
    name = ask(workshop, "compare")
    assert workshop.ask("rename", {"name": "inn"}, file="tavern.yaml").is_success
    for server in (workshop, serve(workshop=Path())):
        question = listed(server)[name]["question"]
        assert question["variant"] == "inn.yaml"
        assert server.ask("reports", {"question": question}).is_success


def test_the_variants_own_tile_and_number_are_suggested_first(workshop):
    choices = workshop.ask("questions", variant="tavern.yaml", language="de").json()
    assert [each["name"] for each in choices["tiles"] if each["is_own"]] == [choices["tiles"][0]["name"]] == ["Schenke"]
    assert choices["numbers"][0] == {
        "key": "buildings.tavern.numbers.vp",
        "name": "Schenke: vp",
        "is_own": True,
        "present": 4,
        "values": "2, 6, 8",
        "span": "0..12",
        "target": "fair:buildings.tavern",
    }


def test_a_comparison_keeps_what_the_variant_requires_on_both_sides(workshop, answer):
    own = answer(ask(workshop, "compare"))["outcome"]["title"]
    assert own.startswith("tavern against") and own.endswith("base game + brief")
    assert answer(ask(workshop, "compare", against="base"))["outcome"]["title"].startswith("brief + tavern against")


def test_a_variant_from_the_command_line_is_compared_with_its_absence(serve, answer):
    name = ask(serve(workshop=Path(), variants=["tavern.yaml"]), "compare")
    assert answer(name)["outcome"]["title"].startswith("tavern against")


@pytest.mark.parametrize(
    ("kind", "fields", "shown"),
    [
        ("simulate", {}, "Wins by starting position"),
        ("worth", {"tile": "buildings.tavern"}, "Tavern"),
        ("sweep", {"number": "buildings.tavern.numbers.vp", "values": "1, 9"}, "Sweep of buildings.tavern.numbers.vp"),
        ("strategies", {"games": "1"}, "exploit"),
    ],
)
def test_each_question_gets_its_report(workshop, answer, desk, kind, fields, shown):
    name = ask(workshop, kind, **fields)
    assert answer(name)["outcome"]["failures"] == []
    page = workshop.ask("report/page", id=name)
    assert shown in page.text
    assert not re.search("aoe3 [a-z]| --[a-z]+[ .]", page.text)
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert sorted(path.name for path in desk.iterdir()) == ["brief.yaml", "tavern.yaml"]


def test_a_fitted_number_can_be_kept_as_a_variant(workshop, answer):
    name = ask(workshop, "fit", number="buildings.tavern.numbers.vp", values="7, 9", target="even-seats")
    assert answer(name)["has_answer"]
    assert workshop.ask("report/answer", {}, id=name).json() == {"name": "tavern-fitted.yaml"}
    number = workshop.ask("questions", variant="tavern-fitted.yaml").json()["numbers"][0]
    assert (number["key"], number["present"] in (7, 9)) == ("buildings.tavern.numbers.vp", True)


def test_a_question_keeps_its_rules_whatever_is_edited_meanwhile(workshop, answer, desk):
    before, meanwhile = (ask(workshop, "sweep", number="settings.starting_money", values="30") for _ in range(2))
    answer(before)
    (desk / "brief.yaml").unlink()
    assert answer(meanwhile)["changed"] == ["brief.yaml"]
    assert figures(workshop, meanwhile) == figures(workshop, before)


def test_a_report_outlasts_the_server_and_shows_its_rules_as_they_were(workshop, answer, serve, desk, tmp_path):
    name = ask(workshop, "simulate")
    report = answer(name)
    assert report["changed"] == []
    (desk / "brief.yaml").write_text("# Short.\n" + BRIEF)
    later = serve(workshop=Path())
    assert listed(later) == {name: report | {"changed": ["brief.yaml"]}}
    rules = later.ask("report/rules", id=name).json()
    assert (rules["name"], rules["lines"]) == ("brief.yaml", [["new", "# Short."], ["same", BRIEF.strip()]])
    assert later.ask("report/restore", {}, id=name, file="brief.yaml").json() == {"name": "brief-2.yaml"}
    assert (desk / "brief-2.yaml").read_text() == BRIEF
    (desk / "brief.yaml").write_text(BRIEF)
    assert listed(later)[name]["changed"] == []
    assert listed(serve(workshop=Path(), settings=["settings.seat_bonus=2"]))[name]["changed"] == ["--set"]
    (tmp_path / "other").mkdir()
    assert listed(serve(workshop=tmp_path / "other")) == {}


def test_stopping_gives_the_report_so_far(workshop, answer):
    name, stop = ask(workshop, "simulate", games="1.000"), Event()
    assert answer(name, lambda task, done, total: done and stop.set(), stop)["outcome"]["is_stopped"]
    assert "covers 1 of the 1,000 games" in workshop.ask("report/page", id=name).text


def test_a_quick_look_shares_its_games_among_the_sides(workshop, answer):
    told, stop = [], Event()
    stop.set()
    name = ask(workshop, "sweep", games="", number="settings.starting_money", values="1..3")
    assert answer(name, lambda *each: told.append(each), stop)["outcome"]["title"] == ""
    assert told == [("Playing", 0, 800)]


def test_games_start_from_a_move_of_a_saved_game_or_from_a_scenario(workshop, answer, desk):
    visit = workshop.start(["person", "person", "person"])
    visit.play(3)
    name = ask(workshop, "position", game=visit.id, move="2")
    assert answer(name)["games"] == ["position.json"]
    assert "2 games for 3 players" in workshop.ask("report/page", id=name).text
    opened = workshop.ask("report/game", {}, id=name, name="position.json").json()["id"]
    assert len(workshop.visit(opened).get("save").json()["moves"]) == 2
    (desk / "far.feature").write_text("Feature: F\n Scenario: Far\n  Given a 2-player game\n  And Blue has 900 VP\n")
    name = ask(workshop, "position", scenarios="far.feature", scenario="Far")
    assert "Blue wins 100" in " ".join(answer(name)["outcome"]["verdict"])


def test_a_failed_game_is_kept_with_the_report_and_opens_at_the_table(workshop, answer, desk):
    (desk / "bad.yaml").write_text(FAILING)
    name = ask(workshop, "simulate", variant="bad.yaml")
    [failure] = answer(name)["outcome"]["failures"]
    assert "bad.yaml:3" in failure["text"]
    assert workshop.ask("report/game", {}, id=name, name=failure["game"]).is_success
    assert not (desk / "failed-games").exists()


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"kind": "guess"}, "no question `guess`"),
        ({"gmaes": "3"}, "Did you mean `games`"),
        ({"games": "2.5"}, "no whole number"),
        ({"games": "0"}, "at least 1"),
        ({"bot": "nobody"}, "no bot `nobody`"),
        ({"variant": "../tavern.yaml"}, "no name for a file"),
        ({"kind": "compare", "against": "tavern.yaml"}, "the same rules"),
        ({"kind": "worth", "tile": "tavren"}, "Did you mean `tavern`"),
        ({"kind": "sweep", "number": "settings.seat_bonus", "values": "1..99"}, "up to 12 values"),
        ({"kind": "position", "game": "none"}, "no such game"),
    ],
    ids=str,
)
def test_a_question_that_will_not_do_is_refused_at_once_and_leaves_nothing(workshop, fields, told):
    refusal = workshop.ask("reports", {"question": {"kind": "simulate", **FEW, **fields}})
    assert (refusal.status_code, told in refusal.text) == (422, True), refusal.text
    assert not workshop.folder.path.exists()


def test_a_deleted_report_moves_aside_and_a_damaged_one_is_passed_over(workshop, serve):
    kept, deleted, damaged = (ask(workshop, "simulate") for _ in range(3))
    [folder] = (workshop.folder.path / "reports").iterdir()
    (folder / damaged / "rules.json").write_text("[")
    workshop.ask("report/delete", {}, id=deleted).raise_for_status()
    assert list(listed(serve(workshop=Path()))) == [kept]
    assert json.loads((folder / "deleted" / deleted / "rules.json").read_text())["given"]["tavern.yaml"] == TAVERN


def test_only_the_own_page_reaches_a_report_and_only_its_parts(workshop):
    name = ask(workshop, "simulate")
    routes = [each for each in workshop.app.routes if each.path.startswith(("/api/workshop/report", "/api/workshop/q"))]
    assert routes
    for route in routes:
        method, query = max(route.methods - {"HEAD"}), {"id": name, "token": "the-token"}
        assert workshop.client.request(method, route.path, params={"id": name}, json={}).status_code == 401
        for headers in ({"Host": "table.invalid"}, {"Origin": "http://table.invalid"}):
            assert (
                workshop.client.request(method, route.path, params=query, json={}, headers=headers).status_code == 403
            )
    assert workshop.ask("report/delete", {}, id="..").status_code == 404
    assert workshop.ask("report/download", id=name, name="rules.json").status_code == 400
    assert workshop.ask("report/game", {}, id=name, name="rules.json").status_code == 404
    assert list(listed(workshop)) == [name]
