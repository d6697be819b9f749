"""The workshop loses nothing, and reaches nothing outside its folder."""

import os

import pytest

from aoe3.common import limits
from aoe3.common.faults import RulesError
from aoe3.common.folders import shipped
from aoe3.ruleset.bundle import Bundle
from aoe3.workbench.designer_folder import DesignerFolder

RICH = "settings: {starting_money: 20}\n"


def save(workshop, name, text, version=""):
    return workshop.ask("file", {"text": text, "version": version}, file=name)


def routes_of(workshop):
    found = [(min(each.methods), each.path) for each in workshop.app.routes if "/workshop/" in each.path]
    assert found
    return found


@pytest.mark.parametrize("token", [{}, {"token": ""}, {"token": "the-toke"}, {"token": "ü"}], ids=str)
def test_every_route_needs_the_token(workshop, desk, token):
    for method, path in routes_of(workshop):
        body = {"text": RICH, "version": ""}
        assert workshop.client.request(method, path, params={"file": "a.yaml", **token}, json=body).status_code == 401
    assert list(desk.iterdir()) == []


@pytest.mark.parametrize("headers", [{"Host": "table.invalid"}, {"Origin": "http://table.invalid"}], ids=str)
def test_the_token_does_not_help_another_host_or_origin(workshop, headers):
    for method, path in routes_of(workshop):
        answer = workshop.client.request(method, path, params={"token": "the-token"}, json={}, headers=headers)
        assert answer.status_code == 403


def test_only_rule_files_and_scenarios_are_listed(workshop, desk):
    for name in ("b.yaml", "A.feature", "x.py", ".a.yaml", ".git/c.yaml", "old/d.yml", "lib/site-packages/e.yaml"):
        (desk / name).parent.mkdir(parents=True, exist_ok=True)
        (desk / name).write_text(RICH)
    assert workshop.ask("files").json()["names"] == ["A.feature", "b.yaml", "old/d.yml"]


def test_a_file_that_is_left_out_for_its_name_is_told_of(workshop, desk):
    for name in ("a.yaml", "idea.yaml.txt", "notes.txt", "._a.yaml", "why?.feature", os.fsdecode(b"z\xf6lle.yaml")):
        (desk / name).write_text(RICH)
    misnamed = workshop.ask("files").json()["misnamed"]
    assert [each["name"] for each in misnamed] == ["idea.yaml.txt", "why?.feature", "z?lle.yaml"]
    assert [".txt" in each["why"] for each in misnamed] == [True, False, False]


@pytest.mark.parametrize(
    ("into", "names"),
    [("a/b/c", ["a/b/c/v.yaml"]), ("a/b/c/d", []), ("a/", ["a/v.yaml"]), ("a\\b", ["a/b/v.yaml"]), ("..\\a", [])],
)
def test_a_bundle_is_unpacked_only_where_the_list_shows_it(workshop, tmp_path, into, names):
    answer = workshop.ask("bundle/unpack", Bundle("v.yaml", {"v.yaml": RICH}).to_bytes(), into=into)
    assert answer.status_code == (200 if names else 422)
    assert workshop.ask("files").json()["names"] == names
    assert len(list(tmp_path.rglob("v.yaml"))) == len(names)


@pytest.mark.parametrize(
    "name",
    ["../a.yaml", "a/../../a.yaml", "{outside}/a.yaml", "..\\a.yaml", "C:a.yaml", "a.py", "a.yaml.py", "a.py:b.yaml",
     ".a.yaml", ".github/a.yml", "nul.yaml", "a\0.yaml", "a" * 300 + ".yaml", ""],
    ids=lambda name: repr(name[:20]),
)  # fmt: skip
def test_no_other_name_is_read_or_written(workshop, desk, tmp_path, name):
    (tmp_path / "a.yaml").write_text("diary: the-secret")
    name = name.format(outside=tmp_path)
    answers = [
        workshop.ask("file", file=name),
        save(workshop, name, RICH),
        workshop.ask("copy", {"text": ""}, file=name),
    ]
    assert [answer.status_code for answer in answers] == [422] * 3
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.yaml", "desk"]


def test_a_link_leads_neither_outside_nor_to_python(workshop, desk, tmp_path):
    (tmp_path / "a.yaml").write_text("diary: the-secret")
    (desk / "plugin.py").write_text("")
    links = {"out.yaml": "../a.yaml", "up": "..", "code.yaml": "plugin.py", "new.yaml": "../b.yaml", "o.yaml": "o.yaml"}
    for name, target in links.items():
        (desk / name).symlink_to(target)
    os.mkfifo(desk / "pipe.yaml")
    assert workshop.ask("files").json()["names"] == []
    for name in ("out.yaml", "up/a.yaml", "up/b.yaml", "code.yaml", "new.yaml", "o.yaml", "pipe.yaml"):
        assert workshop.ask("file", file=name).status_code == save(workshop, name, RICH).status_code == 422
    assert not (tmp_path / "b.yaml").exists()


def test_the_shipped_files_are_out_of_reach_even_in_their_own_folder():
    folder = DesignerFolder(shipped("rules").parent)
    assert not [name for name in folder.names() if name.startswith(("rules/", "features/"))]
    for name in ("rules/buildings.yaml", "rules/variants/new.yaml", "features/new.feature"):
        with pytest.raises(RulesError, match="part of aoe3 itself"):
            folder.path_of(name)


@pytest.mark.parametrize("required", ["../private.yaml", "../private", "{outside}/private.yaml", "link.yaml"])
def test_a_variant_cannot_require_a_file_outside(workshop, desk, tmp_path, required):
    (desk / "link.yaml").symlink_to("../private.yaml")
    save(workshop, "a.yaml", f"requires: ['{required.format(outside=tmp_path)}']")

    def told():
        return workshop.client.get("/api/start", params={"ticked": "yes", "variant": str(desk / "a.yaml")}).text

    without = told()
    (tmp_path / "private.yaml").write_text("diary: the-secret")
    assert told() == without
    assert "lies outside the workshop's folder" in without


def test_a_variant_of_the_command_line_still_requires_what_it_did(serve, desk, write):
    write("rich.yaml", RICH)
    (desk / "a.yaml").write_text("requires: [../rich.yaml]")
    server = serve(workshop=desk, variants=[str(desk / "a.yaml")])
    assert server.start().screen["layers"] == ["rich", "a"]


def test_a_change_made_outside_is_not_overwritten(workshop, desk):
    version = save(workshop, "a.yaml", RICH).json()["version"]
    (desk / "a.yaml").write_text("# theirs\n")
    assert workshop.ask("files", open="a.yaml").json()["versions"]["a.yaml"] != version
    assert save(workshop, "a.yaml", "# mine\n", version).status_code == 409
    assert save(workshop, "a.yaml", "# new\n").status_code == 409
    assert workshop.ask("copy", {"text": "# mine\n"}, file="a.yaml").json()["name"] == "a-2.yaml"
    assert {path.name: path.read_text() for path in desk.iterdir()} == {"a.yaml": "# theirs\n", "a-2.yaml": "# mine\n"}


@pytest.mark.parametrize(
    ("encoding", "saved_as"), [("utf-8-sig", "utf-8-sig"), ("cp1252", "utf-8"), ("utf-16", "utf-8")]
)
def test_a_file_from_windows_keeps_its_umlauts_and_line_ends(workshop, desk, encoding, saved_as):
    (desk / "a.yaml").write_bytes("# Zölle\r\nname: Maut\r\n".encode(encoding))
    opened = workshop.ask("file", file="a.yaml").json()
    assert opened["text"] == "# Zölle\nname: Maut\n"
    save(workshop, "a.yaml", opened["text"] + "# mehr\n", opened["version"]).raise_for_status()
    assert (desk / "a.yaml").read_bytes() == "# Zölle\r\nname: Maut\r\n# mehr\r\n".encode(saved_as)


@pytest.mark.parametrize("text", ["\0", "#" * (limits.FILE_BYTES + 1)], ids=["binary", "large"])
def test_a_text_that_could_not_be_read_again_is_not_saved(workshop, desk, text):
    version = save(workshop, "a.yaml", RICH).json()["version"]
    assert save(workshop, "a.yaml", text, version).status_code == 422
    assert (desk / "a.yaml").read_text() == RICH


def test_the_start_screen_offers_the_variants_in_the_folder_and_a_game_stays_tied_to_them(serve, desk):
    (desk / "rich.yaml").write_text(RICH)
    (desk / "compose.yaml").write_text("services: {}")
    first, second = (each["id"] for each in serve(workshop=desk).client.get("/api/start").json()["offer"][:2])
    assert first == str(desk / "rich.yaml")
    assert "compose" not in second
    game = serve(workshop=desk).start(variants=[first]).id
    (desk / "rich.yaml").write_text(RICH.replace("20", "30"))
    assert serve(workshop=desk).visit(game).screen["pulse"]["new_rules"]
