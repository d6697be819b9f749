"""Tuning: what it may touch, that it repeats exactly, and its cache. The benchmarks show how well it learns."""

import pickle
import shutil

import pytest
from typer.testing import CliRunner

import aoe3
from aoe3.bots.changes import digests
from aoe3.bots.registry import make_bot
from aoe3.bots.skills import skills_beside
from aoe3.bots.teaching import taught
from aoe3.bots.training import adapting, trainer, tuning
from aoe3.bots.training.tuning import adapted_weights, retuned_weights
from aoe3.bots.weights import Weights, weights_beside
from aoe3.cli.main import build_app
from aoe3.lab.workers import Processes
from support import BRIEF_GAME, RELEASED_RULES, ROOT, no_games, rules_with, run_aoe3

CURSE = "buildings: {curse: {name: Curse, age: 1, when: {bought: owner loses 30 VP}}}"
BUYING = "boxes.capital_building building buildings.{}"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("AOE3_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(trainer, "_in_memory", {})
    return tmp_path / "cache" / "weights"


@pytest.fixture(scope="module")
def brief():
    """Weights that have learnt the brief game."""
    return tuning.trained_weights(rules_with(BRIEF_GAME), 640, seed=0)


def retuned(seed=1, **arguments):
    """As a new process would get them."""
    trainer._in_memory.clear()
    return retuned_weights(rules_with(BRIEF_GAME), seed, games=32, **arguments)


def moved(before, after):
    return {key for key, row in after.options.items() if row != before.options.get(key)}


@pytest.mark.parametrize("variant", ["name: Nothing", "settings: {seat_bonus: 5}", "buildings: {navy: {text: Ships.}}"])
def test_rules_with_nothing_to_relearn_keep_their_folders_weights(variant):
    rules = rules_with(variant, folder=RELEASED_RULES)
    assert adapted_weights(rules, run=no_games) is weights_beside(aoe3.load_rules(RELEASED_RULES))


def test_only_what_is_new_is_learnt(brief):
    rules, reports = rules_with(BRIEF_GAME, CURSE), []
    weights = adapted_weights(rules, brief, progress=lambda *report: reports.append(report))
    ratings = {key: sum(row.values()) for key, row in weights.options.items() if key.startswith(BUYING.format(""))}
    assert min(ratings, key=ratings.get) == BUYING.format("curse")
    assert all("buildings.curse" in key.split() for key in moved(brief, weights))
    assert weights.outlook == brief.outlook
    assert reports == sorted(set(reports))
    assert reports[-1] == (tuning.ADAPTING_GAMES,) * 2
    assert adapted_weights(rules, weights, run=no_games) is weights


def test_a_changed_thing_is_relearnt_only_on_evidence(brief):
    variant = """
        buildings:
          settlers: {when: {bought: owner loses 30 VP}}
          monastery: {when: {bought: owner gains $0}}
    """
    changed = moved(brief, adapted_weights(rules_with(BRIEF_GAME, variant), brief))
    assert BUYING.format("settlers") in changed
    assert all("buildings.settlers" in key.split() for key in changed)


@pytest.mark.parametrize(
    ("test", "is_one_box"),
    [
        ("spot == initiative", True),
        ("spot != initiative and not spot.has_room", False),
        ("spot == specialists.missionary", False),
    ],
)
def test_a_trigger_on_placing_has_all_spots_relearnt_unless_a_changed_box_explains_it(test, is_one_box):
    blank = Weights(digests(rules_with(BRIEF_GAME)))  # so that the trial meets every spot
    toll = f"rules: {{toll: {{name: Toll, when: {{placed: 'if {test}: figure.owner gains 4 VP'}}}}}}"
    spots = {key.split()[2] for key in moved(blank, adapted_weights(rules_with(BRIEF_GAME, toll), blank))}
    assert spots == {"boxes.initiative"} if is_one_box else "boxes.specialists.named_spaces.missionary" in spots


def test_a_misjudged_building_has_its_box_relearnt_if_that_has_changed_too(brief):
    gift = "rules: {gift: {name: Gift, when: {bought: 'if building == monastery: buyer gains 15 VP'}}}"
    changed = moved(brief, adapted_weights(rules_with(BRIEF_GAME, gift), brief))
    assert {BUYING.format("monastery"), "phases.placement spot boxes.capital_building"} <= changed


def test_a_prompt_gain_is_noticed_through_the_luck_of_later_rounds():
    two_rounds = """
        ages: {age_1: {numbers: {rounds: 2}}}
        boxes: {warfare: {conditions: {early: {require: round == 1}}}}
        rules: {luck: {name: Luck, when: {before final_scoring: "for player in players: player gains roll(900) VP"}}}
    """
    pay = "boxes: {warfare: {resolve: 'for figure in this.figures: figure.owner gains 10 VP'}}"
    start, key = Weights(digests(rules_with(BRIEF_GAME, two_rounds))), "phases.placement spot boxes.warfare"
    assert key in adapted_weights(rules_with(BRIEF_GAME, two_rounds, pay), start).options


def test_a_bot_made_without_weights_adapts_by_itself(monkeypatch):
    monkeypatch.setattr(adapting, "_TRIAL_GAMES", 16)
    monkeypatch.setattr(adapting, "ADAPTING_GAMES", 32)
    rules = rules_with(BRIEF_GAME, CURSE)
    make_bot("standard", rules, 1)
    assert BUYING.format("curse") in adapted_weights(rules, run=no_games).options


def test_games_that_fail_stop_training_but_not_adapting(brief):
    rules = rules_with(BRIEF_GAME, CURSE, "rules: {debt: {name: Debt, when: {each_round: player pays $1000}}}")
    assert adapted_weights(rules, brief).options == brief.options
    with pytest.raises(aoe3.RulesError, match=r"3\.yaml:1:.*must pay"):
        tuning.trained_weights(rules, 2, seed=0)


@pytest.mark.long
def test_the_seed_decides_the_weights_and_not_the_workers(cache):
    rules, alone = rules_with(BRIEF_GAME), retuned()
    shutil.rmtree(cache)
    with Processes(2) as workers:
        assert retuned(run=workers.map) == alone != retuned(seed=2)
        one, shared = (taught(rules, skills_beside(rules), "mine", 32, run=run) for run in (map, workers.map))
    assert one == shared
    assert one.leanings["mine"].options
    assert pickle.loads(pickle.dumps(alone)) == alone == Weights.parse(alone.text())


def test_weights_are_cached_by_the_rules_fingerprint(cache):
    assert retuned() == retuned(run=no_games)
    (file,) = cache.iterdir()
    assert file.name.startswith(rules_with(BRIEF_GAME).fingerprint)


@pytest.mark.parametrize(
    "damage", [lambda data: data[:999], lambda data: data.replace(b"0.1", b"7.1"), lambda _: b"\xff", lambda _: b"\n[]"]
)
def test_a_damaged_cache_is_mended(cache, damage):
    weights = retuned()
    (file,) = cache.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert retuned() == weights == retuned(run=no_games)


def test_a_cache_that_cannot_be_written_is_done_without(cache):
    weights = retuned()
    for folder in (cache, cache.parent):
        shutil.rmtree(folder)
        folder.write_text("in the way")
        assert retuned() == weights


def test_tune_writes_weights_that_a_copy_of_the_rules_then_uses(tmp_path):
    folder = shutil.copytree(ROOT / "rules", tmp_path / "mine")
    file = folder / "weights" / "standard.json"
    result = run_aoe3("tune", file, "--rules", folder, "--games", 4, "--jobs", 1, PYTHONHASHSEED="7")
    assert (result.returncode, result.stdout) == (0, f"{file}: weights learnt from 4 games\n")
    assert adapted_weights(aoe3.load_rules(folder), run=no_games) == tuning.trained_weights(aoe3.load_rules(), 4, 0)


@pytest.mark.parametrize(
    ("name", "text", "bot"),
    [
        ("notes.yaml", "name: Mine", "standard"),
        ("weights/expert.json", Weights().text(), "standard"),
        ("weights/standard.json", Weights().text(), "warlord"),
    ],
)
def test_tune_overwrites_nothing_else(tmp_path, name, text, bot):
    (tmp_path / "weights").mkdir()
    (file := tmp_path / name).write_text(text)
    assert CliRunner().invoke(build_app("tune"), ["tune", str(file), "--bot", bot, "--games", "1"]).exit_code == 2
    assert file.read_text() == text


def test_damaged_weights_are_a_fault(tmp_path):
    folder = shutil.copytree(ROOT / "rules", tmp_path / "mine")
    (folder / "weights" / "standard.json").write_text('{"options": 1}')
    with pytest.raises(aoe3.RulesError, match=r"standard\.json.*weights are damaged"):
        make_bot("standard", aoe3.load_rules(folder), 1)


@pytest.mark.parametrize("weight", ["NaN", '"nan"', "1e999", "1e300", "9" * 400, "null"], ids=lambda text: text[:5])
def test_a_weight_must_be_a_number_to_reckon_with(weight):
    with pytest.raises(ValueError, match=r"not a|NaN"):
        Weights.parse(Weights(options={"a b c": {"always": 7}}).text().replace("7", weight))
