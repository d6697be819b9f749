import io
import json
import random
import shutil
import zipfile
from pathlib import Path

import pytest

import aoe3
from aoe3.common.source import SourceFile
from aoe3.records.saved_game import SavedGame
from aoe3.ruleset.bundle import Bundle, open_bundle, read_bundle
from aoe3.ruleset.reading.documents import read_document
from aoe3.ruleset.selection import Selection
from aoe3.scenarios.suite import find_files
from aoe3.workbench.bundling.renaming import with_names
from aoe3.workbench.live_rules import RuleFiles
from forked import run_forked
from support import ROOT, play_out

RELEASED_GAMES = ROOT / "tests/compatibility/released/games"
HARBOUR = """\
# Keep this comment.
requires:
- ../shared/rich.yaml
- short-game
# And this one.
buildings:
  harbour: {name: Hafenbüro, age: 1, points: 3}
"""


def feature(*variants, money=20):
    given = "".join(f"    And the variant {each}\n" for each in variants)
    return f"Feature: F\n  Scenario: S\n    Given a 2-player game\n{given}    Then Red has ${money}\n"


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def money_under(*variants):
    return aoe3.Game(aoe3.load_rules(variants=list(variants)), 2, 1).get("starting_money")


@pytest.fixture
def packed(command):
    """harbour.aoe3, alone in the folder."""
    write(
        {
            "mine/harbour.yaml": HARBOUR,
            "shared/rich.yaml": "settings: {starting_money: 20}\nremove: [buildings.factory]\n",
            "mine/harbour.feature": feature(),
            "tests/named.feature": feature("../mine/harbour.yaml")
            + feature(money=10).split("\n", 1)[1].replace("S\n", "T\n"),
            "shared/rich.feature": feature("rich"),
            "other/secret.yaml": "requires: [../shared/rich.yaml]\n",
            "other/secret.feature": feature("../shared/rich.yaml", "secret.yaml"),
        }
    )
    result = command("bundle", "mine/harbour.yaml")
    assert result.status == 0, result.err
    for folder in ("mine", "shared", "tests", "other"):
        shutil.rmtree(folder)
    return Path("harbour.aoe3")


def test_it_holds_the_variant_what_that_requires_and_their_scenarios_but_nothing_else(packed):
    files = read_bundle(packed).files
    assert set(files) == {"harbour.yaml", "rich.yaml", "harbour.feature", "named.feature", "rich.feature"}
    assert "# Keep this comment.\n" in files["harbour.yaml"] and "\n# And this one.\n" in files["harbour.yaml"]


def test_variant_opens_it_whatever_lies_beside_it_and_writes_nothing(packed):
    write({"rich.yaml": "settings: {starting_money: 99}\n"})
    assert aoe3.load_rules(variants=[packed]).variants == ["rich", "short-game", "harbour"]
    assert money_under(packed) == 20
    assert sorted(path.name for path in Path().iterdir()) == ["harbour.aoe3", "rich.yaml"]


def test_it_opens_under_any_name_and_what_two_bundles_share_is_laid_on_once(packed):
    shutil.copy(packed, "download (1).zip")
    assert aoe3.load_rules(variants=[packed, "download (1).zip"]).variants == ["rich", "short-game", "harbour"]


def test_a_variant_can_require_it_and_be_packed_again(packed, command):
    write({"more.yaml": "requires: [harbour.aoe3]\nsettings: {starting_money: 30}\n"})
    assert command("bundle", "more.yaml").status == 0
    packed.unlink()
    assert aoe3.load_rules(variants=["more.aoe3"]).variants == ["rich", "short-game", "harbour", "more"]


def test_it_opens_after_a_saved_game_that_holds_its_text(packed):
    aoe3.Game(aoe3.load_rules(variants=[packed]), 2, 1).save("game.json")
    saved = SavedGame.read("game.json")
    for file in saved.files("variants"):
        read_document(file, "variant")
    assert money_under(packed) == 20


@pytest.mark.long
def test_its_scenarios_run_as_they_did_for_their_author(packed):
    assert find_files([packed]) == find_files(packed / name for name in read_bundle(packed).scenarios)
    assert run_forked("test", "--variant", packed).stdout.strip() == "4 passed, 0 failed"


def test_the_table_offers_it_and_a_game_saved_with_it_needs_it_no_more(packed):
    files = RuleFiles(Selection(variants=(str(packed),)))
    rules = files.last_good(files.select(files.default.variants))
    assert files.last_good(files.selection_of(rules)).variants == ["rich", "short-game", "harbour"]
    game = play_out(aoe3.Game(rules, 2, 1), moves=5)
    game.save("game.json")
    packed.unlink()
    assert aoe3.Game.load("game.json").position == game.position


def test_a_saved_game_gives_its_variant_back(packed, command):
    aoe3.Game(aoe3.load_rules(variants=[packed]), 2, 1).save("game.json")
    assert command("bundle", "game.json", "-o", "again.aoe3").status == 0
    before = {name: text for name, text in read_bundle(packed).files.items() if name.endswith(".yaml")}
    assert read_bundle(Path("again.aoe3")) == Bundle("harbour.yaml", before)


def test_several_variants_and_the_settings_of_a_saved_game_become_one_variant(command):
    write({"a.yaml": "excludes: [b.yaml]\nsettings: {starting_money: 20}\n", "b.yaml": "format: 1\n"})
    settings = ["settings.starting_money=33", "regions.peru.borders=[brazil]"]
    aoe3.Game(aoe3.load_rules(variants=["a.yaml", "nations"], settings=settings), 2, 1).save("friday.json")
    assert command("bundle", "friday.json").status == 0
    assert aoe3.load_rules(variants=["friday.aoe3"]).variants == ["a", "nations", "friday"]
    assert money_under("friday.aoe3") == 33


@pytest.mark.parametrize("name", ["variants-and-plugins", "everyday-words"])
def test_a_game_of_the_first_release_gives_a_bundle_that_loads(command, name):
    game = RELEASED_GAMES / f"format-1-{name}.json"
    result = command("bundle", game, "-o", "old.aoe3")
    assert "base rules differ" in result.err
    saved, rules = json.loads(game.read_text(encoding="utf-8")), aoe3.load_rules(variants=["old.aoe3"])
    played = [Path(file["name"]).stem for file in saved["rules"]["variants"]]
    assert rules.variants[: len(played)] == played and len(rules.variants) <= len(played) + 1
    assert sorted(rules.plugins) == sorted(plugin["name"] for plugin in saved["plugins"])


def test_a_game_without_variants_has_nothing_to_pack(command):
    assert "no variant" in command("bundle", RELEASED_GAMES / "format-1-base-game.json").err


def test_a_plugin_is_named_and_its_code_left_out(command):
    shutil.copy(ROOT / "plugins/dice_battles.py", "mine.py")
    write({"idea.yaml": "settings: {starting_money: 20}\n"})
    result = command("bundle", "idea.yaml", "--plugin", "mine.py")
    assert "needs the plugin `mine`, and a bundle holds no code" in result.err
    assert list(read_bundle(Path("idea.aoe3")).files) == ["idea.yaml"]
    with pytest.raises(aoe3.RulesError, match="no plugin called `mine`"):
        aoe3.load_rules(variants=["idea.aoe3"])
    assert aoe3.load_rules(variants=["idea.aoe3"], plugins=["mine.py"]).plugins == ["mine"]


def test_namesakes_stay_apart(command):
    write(
        {
            "a/events.yaml": "settings: {starting_money: 21}\n",
            "b/events.yaml": "settings: {seat_bonus: 3}\n",
            "both.yaml": "requires: [events, a/events.yaml, b/events]\n",
        }
    )
    assert command("bundle", "both.yaml").status == 0
    assert aoe3.load_rules(variants=["both.aoe3"]).variants == ["events", "events-2", "events-3", "both"]


def test_a_faulty_variant_is_not_packed_and_a_faulty_scenario_is_reported(command):
    write({"bad.yaml": "buildngs: {}\n", "good.yaml": "format: 1\n", "good.feature": "Scenario\n"})
    assert command("bundle", "bad.yaml").status == 1
    assert not Path("bad.aoe3").exists()
    assert "good.feature is left out" in command("bundle", "good.yaml").err


def test_unpacking_gives_files_that_load_and_replaces_none(packed, command):
    write({"full/rich.yaml": "mine"})
    assert "already has a different rich.yaml" in command("bundle", packed, "--unpack", "full").err
    assert [path.read_text() for path in Path("full").iterdir()] == ["mine"]
    assert command("bundle", packed, "--unpack", "new").status == 0
    assert money_under("new/harbour.yaml") == 20


def test_no_file_is_overwritten_by_accident(packed, command):
    before = packed.read_bytes()
    write({"harbour.yaml": "format: 1\n"})
    assert "Wrote harbour-2.aoe3" in command("bundle", "harbour.yaml").out
    assert "holds rules" in command("bundle", "harbour.yaml", "-o", "harbour.yaml").err
    assert "holds a bundle" in command("test", "--junit", packed).err
    assert packed.read_bytes() == before


def zipped(files, manifest=""):
    if manifest == "":
        manifest = json.dumps({"format": 1, "variant": "a.yaml", "files": list(files)})
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in (({"aoe3-bundle.json": manifest} if manifest else {}) | files).items():
            archive.writestr(name, text)
    return stream.getvalue()


A = {"a.yaml": "format: 1"}
REFUSED = {
    "empty": (b"", "is not a bundle"),
    "another zip": (zipped(A, None), "is not a bundle"),
    "cut short": (zipped(A)[:-30], "is damaged: it is cut short"),
    "no variant": (zipped({}), "its variant is missing"),
    "no format": (zipped(A, "[]"), "gives no format"),
    "newer": (zipped(A, '{"format": 2}'), "Update aoe3"),
    "code": (zipped(A | {"mine.py": ""}), "holds 'mine.py'"),
    "folder": (zipped(A | {"../b.yaml": ""}), "holds '../b.yaml'"),
    "twins": (zipped(A | {"A.yaml": ""}), "have one name"),
    "large file": (zipped({"a.yaml": " " * 2_000_001}), "larger than 2 MB"),
    "large sum": (zipped({f"{n}.yaml": " " * 1_900_000 for n in range(11)}), "more than 20 MB"),
    "many": (zipped({f"{n}.yaml": "" for n in range(501)}), "more than 500 files"),
    "outside": (zipped({"a.yaml": "requires: [../beside.yaml]"}), "there is no variant `../beside.yaml`"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_bundle_gets_a_message(command, case):
    data, message = REFUSED[case]
    Path("bad.aoe3").write_bytes(data)
    write({"beside.yaml": "format: 1\n"})
    result = command("check", "--variant", "bad.aoe3")
    assert result.status == 1 and message in result.err


def test_a_changed_byte_is_noticed_or_harmless():
    bundle, chance = Bundle("a.yaml", {"a.yaml": HARBOUR, "a.feature": feature()}), random.Random(1)
    whole = bundle.to_bytes()
    for place in range(len(whole)):
        data = bytearray(whole)
        data[place] ^= chance.randrange(1, 256)
        try:
            assert open_bundle(bytes(data), "a.aoe3") == bundle, place
        except aoe3.RulesError:
            continue


@pytest.mark.parametrize(
    "text", ["requires: x\nformat: 1\n", "{format: 1}", "---\n  format: 1\n", "requires:\n  - x\nformat: 1"]
)
def test_a_list_is_rewritten_however_the_file_is_laid_out(text):
    variant = SourceFile("a.yaml", with_names(text, "requires", ["nations"]))
    assert "format: 1" in variant.text
    assert [file.name for file in Selection(variants=(variant,)).recipe().variants] == [
        "rules/variants/nations.yaml",
        "a.yaml",
    ]
