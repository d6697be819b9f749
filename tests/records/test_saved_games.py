import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import aoe3
from aoe3.api import Game
from aoe3.common.source import SourceFile
from aoe3.records.replay import replay
from aoe3.records.saved_game import SavedGame
from mutation import mutations
from support import ROOT, play_out, random_game

PLUGIN = "import aoe3\n\n@aoe3.hookimpl\ndef aoe3_rules():\n    return 'settings: {starting_money: 11}'\n"


@pytest.fixture
def path(tmp_path):
    random_game(moves=60).save(tmp_path / "game.json")
    return tmp_path / "game.json"


def edit(path, change):
    data = json.loads(path.read_text(encoding="utf-8"))
    change(data)
    path.write_text(json.dumps(data, indent=1), encoding="utf-8")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("moves", [0, 137, None])
def test_a_loaded_game_is_the_saved_one_and_plays_on_alike(tmp_path, moves):
    game = random_game(aoe3.load_rules(variants=["start-auction"], settings=["settings.new_colonists=4"]), moves=moves)
    game.save(tmp_path / "Spiel für zwei.json")
    loaded = aoe3.Game.load(tmp_path / "Spiel für zwei.json")
    assert (loaded.moves, loaded.ledger, loaded.over) == (game.moves, game.ledger, game.over)
    assert play_out(loaded).position == play_out(game).position


@pytest.mark.filterwarnings("error")
def test_a_sample_can_be_saved(tmp_path):
    game = play_out(random_game(moves=30).sample("Red", 5), moves=100)
    game.save(tmp_path / "game.json")
    assert aoe3.Game.load(tmp_path / "game.json").position == game.position


def test_a_save_has_one_move_a_line(path):
    lines = [line.strip(' ",') for line in path.read_text(encoding="utf-8").splitlines()]
    start = lines.index('moves": [') + 1
    assert lines[start : start + 60] == [str(move) for move in random_game(moves=60).moves]


def test_a_save_opens_after_its_rule_files_are_gone(tmp_path):
    folder = shutil.copytree(ROOT / "rules", tmp_path / "rules")
    (folder / "variants" / "rich.yaml").write_text("settings: {starting_money: 77}")
    random_game(aoe3.load_rules(folder, variants=["rich"]), moves=5).save(tmp_path / "game.json")
    shutil.rmtree(folder)
    assert aoe3.Game.load(tmp_path / "game.json").get("first(players).money") == 77


def test_a_failed_write_leaves_the_old_save(path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    before = path.read_bytes()
    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(aoe3.RulesError, match="No space left"):
        random_game().save(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_a_plugin_from_a_file_is_never_imported_by_a_save(tmp_path):
    plugin, path = tmp_path / "mine.py", tmp_path / "game.json"
    plugin.write_text(PLUGIN)
    aoe3.Game(aoe3.load_rules(plugins=[plugin])).save(path)
    with pytest.raises(aoe3.RulesError, match="plugin `mine`, which is missing"):
        aoe3.Game.load(path)
    assert aoe3.Game.load(path, plugins=[plugin]).get("starting_money") == 11
    plugin.write_text(PLUGIN + "# edited\n")
    with pytest.warns(UserWarning, match="`mine` has changed"):
        aoe3.Game.load(path, plugins=[plugin])
    edit(path, lambda data: data["plugins"][0].update(name=str(plugin), origin="installed"))
    with pytest.raises(aoe3.RulesError, match="no plugin called"):
        aoe3.Game.load(path)


def test_an_illegal_move_is_named_by_number_line_and_reason(path):
    move = f"{random_game(moves=2).decision.player}: a soldier in Warfare"
    edit(path, lambda data: data["moves"].__setitem__(2, move))
    with pytest.raises(aoe3.RulesError, match=r"Move 3 .* has no soldier in hand") as error:
        aoe3.Game.load(path)
    at = error.value.faults[0].location
    assert move in at.file.line(at.line)
    saved = SavedGame.read(path)
    assert (len(saved.moves), len(replay(Game, saved).games)) == (60, 3)


def test_moves_that_lead_elsewhere_are_reported(path):
    edit(path, lambda data: data["position"]["resources"].update({"players.red.money": 999}))
    with pytest.warns(UserWarning, match=r"players\.red\.money was 999"):
        aoe3.Game.load(path)


def test_under_other_rules_the_replay_stops_at_the_first_move_that_does_not_fit():
    game = aoe3.Game(aoe3.load_rules(), 2, 1)
    for box in ("Discovery", "Warfare", "Warfare"):
        game.choose(f"a colonist in {box}")
    result = replay(Game, SavedGame.of(game), aoe3.load_rules(settings=["boxes.warfare.numbers.space_count=1"]))
    assert result.divergence.number == 3
    assert "Warfare is full" in result.divergence.reason


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: "", "not a saved game"),
        (lambda text: "settings: {}", "not a saved game"),
        (lambda text: "[1]", "not a saved game"),
        (lambda text: text.replace('"seed":', '"seed"', 1), "not valid JSON"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "format 2, newer"),
        (lambda text: text.replace('"moves"', '"mooves"'), "damaged"),
        (lambda text: text.replace('"seed": 1', '"seed": "one"', 1), "`seed` holds a wrong value"),
        (lambda text: '{"a":' * 100_000, "damaged"),
    ],
)
def test_a_broken_save_names_the_cause(path, damage, words):
    path.write_text(damage(path.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(aoe3.RulesError, match=words):
        aoe3.Game.load(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_survives_an_editor(path, encoding):
    path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    assert len(aoe3.Game.load(path).moves) == 60


SAMPLE = SavedGame.of(play_out(random_game(players=2, moves=8).sample("Red", 1), moves=8)).text()


@settings(max_examples=60)
@given(st.data())
def test_a_damaged_save_opens_or_gives_our_own_error(data):
    # The rules' own text is fuzzed elsewhere.
    head, rules = SAMPLE.split('"rules": {')
    try:
        result = replay(Game, SavedGame.parse(SourceFile("save", data.draw(mutations(head)) + '"rules": {' + rules)))
        assert play_out(result.games[-1], moves=5 if result.games[-1].decision else 0).position
    except aoe3.RulesError as error:
        assert error.faults[0].location
