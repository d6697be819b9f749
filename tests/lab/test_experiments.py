"""What simulate, compare, sweep and worth answer under rules whose effect is known."""

import re

import pytest

import aoe3
from aoe3.bots.skills import skills_beside
from aoe3.lab import runs
from aoe3.lab.experiments.setting_sweep import read_sweep, sweep
from aoe3.lab.experiments.simulation import simulate
from aoe3.lab.experiments.tile_worth import find_tiles, worth
from aoe3.lab.experiments.variant_comparison import compare
from aoe3.lab.runs import Run
from support import rules_with

BRIEF = "ages: {age_1: {numbers: {rounds: 1}}, age_2: {numbers: {rounds: 1}}, age_3: {numbers: {rounds: 1}}}"
HEAD_START = """
    settings: {head_start: %d}
    rules: {first_mover: {name: Head start, when: {after set_up: first(players) gains head_start VP}}}
"""


def run(games, bots=("random",) * 3, seed=1):
    return Run(bots, games, seed)


def changed(figures):
    return {key: row["difference"] for key, row in figures.items() if row["significant"]}


def test_a_simulation_adds_up():
    data = simulate(run(12), rules_with(BRIEF)).data
    mean = data["metrics"]["mean_vp"]["mean"]
    assert (data["games"], list(data["players"])) == (12, ["Red", "Blue", "Yellow"])
    for seats in (data["players"], data["positions"]):
        assert sum(seat["win_rate"] for seat in seats.values()) == pytest.approx(1, abs=1e-5)
        assert sum(seat["mean_vp"] for seat in seats.values()) == pytest.approx(3 * mean, abs=1e-5)
    assert sum(source["mean"] for source in data["sources"].values()) == pytest.approx(mean, abs=1e-5)
    # Three players each place their five starting colonists.
    assert sum(box["rounds"]["1"]["mean"] for box in data["boxes"].values()) == pytest.approx(15, abs=1e-5)
    assert all(0 <= each["bought"] <= each["offered"] <= 12 for each in data["buildings"].values())
    assert all(each["low"] >= 0 for each in data["metrics"].values())


def test_a_simulation_names_an_unfair_position_and_an_unused_box():
    shut = "boxes: {warfare: {conditions: {shut: {require: round > 99}}}}"
    report = simulate(run(20), rules_with(BRIEF, HEAD_START % 100, shut))
    assert report.verdict[0].startswith("The starting positions are uneven: the 1st wins 100%")
    assert report.data["sources"]["rules.first_mover"]["mean"] == pytest.approx(100 / 3)
    assert any("rarely used by the random bot: Warfare" in warning for warning in report.warnings)


def test_a_rule_file_defines_a_metric():
    own = "metrics: {incomes: {name: Incomes, counts: income}, seats: {name: Seats, is: count(players)}}"
    found = simulate(run(2), rules_with(BRIEF, own)).data["metrics"]
    assert (found["metrics.incomes"]["mean"], found["metrics.seats"]["mean"]) == (3, 3)


def test_a_metric_that_only_the_variant_defines_is_not_held_against_zero():
    report = compare(run(2), rules_with(BRIEF), "v", rules_with(BRIEF, "metrics: {seats: {name: Seats, is: 3}}"))
    assert "metrics.seats" not in report.data["metrics"]
    assert any("base lacks it: Seats" in warning for warning in report.warnings)


def test_neighbouring_seeds_share_no_game():
    def seeds(first):
        seen, played = set(), run(5, seed=first)
        played.play([played.adapted("base", rules_with(BRIEF))], lambda seed, games: seen.add(seed))
        return seen

    assert len(seeds(1) | seeds(2)) == 10


def test_equal_rules_show_no_difference():
    report = compare(run(5), rules_with(BRIEF), "reworded", rules_with(BRIEF, "buildings: {navy: {name: Fleet}}"))
    assert "no detectable difference" in report.verdict[0]
    assert {row["difference"] for row in report.data["metrics"].values()} == {0}


def test_planted_points_are_found_and_nothing_that_they_cannot_touch():
    report = compare(run(20), rules_with(BRIEF), "head-start", rules_with(BRIEF, HEAD_START % 6))
    found = changed(report.data["metrics"])
    assert (found["positions.1.mean_vp"], found["mean_vp"], found["sources.rules.first_mover"]) == (6, 2, 2)
    assert not [key for key in found if key.startswith(("boxes", "buildings", "metrics", "positions.2.mean"))]
    assert any(sentence.startswith("VP of the 1st position: up") for sentence in report.verdict)
    assert "random bot" in report.setting


def test_an_effect_too_small_for_the_games_played_is_within_what_could_have_been_missed():
    report = compare(run(6), rules_with(BRIEF), "head-start", rules_with(BRIEF, HEAD_START % 6))
    assert "no detectable difference" in report.verdict[0]
    missed = re.search(r"([\d.]+) VP per player, ([\d.]+) VP for one starting position", report.verdict[1])
    assert 2 <= float(missed[1]) < 6 <= float(missed[2]) < 18


def test_intervals_widen_with_the_number_of_metrics():
    twice = {value: rules_with(BRIEF, f"settings: {{starting_money: {value}}}") for value in ("30", "40")}
    report = compare(run(8), rules_with(BRIEF), "rich", twice["30"])
    alone = report.data["metrics"]["mean_vp"]
    among = sweep(run(8), rules_with(BRIEF), "money", twice).data["values"][0]["metrics"]["mean_vp"]
    assert among["difference"] == alone["difference"]
    assert among["low"] < alone["low"] < alone["high"] < among["high"]


def test_a_change_that_the_bots_never_use_is_a_warning():
    base = (BRIEF, "ages: {age_3: {numbers: {price: 999}}}")
    report = compare(run(5), rules_with(*base), "v", rules_with(*base, "buildings: {navy: {numbers: {per_ship: 9}}}"))
    assert any("differ in Navy, which the random bot never" in warning for warning in report.warnings)


def test_a_change_that_they_use_is_none():
    report = compare(
        run(5), rules_with(BRIEF), "v", rules_with(BRIEF, "boxes: {initiative: {numbers: {per_space: 3}}}")
    )
    assert not any("used" in warning for warning in report.warnings)


def test_the_variants_bots_start_from_the_weights_of_the_base(monkeypatch):
    calls = []
    monkeypatch.setattr(runs, "prepared", lambda rules, bots, start, **_: calls.append(start) or skills_beside(rules))
    compare(run(1, ("standard",) * 2), rules_with(BRIEF), "v", rules_with(BRIEF, HEAD_START % 1))
    assert calls == [None, skills_beside(rules_with(BRIEF))]


def test_retuning_gives_every_tuning_of_every_side_a_seed_of_its_own(monkeypatch):
    seeds = []
    monkeypatch.setattr(runs, "retuned", lambda rules, bots, seed, *_: seeds.append(seed) or skills_beside(rules))
    for seed in (1, 2, 1 + runs.STRIDE):
        report = compare(run(3, ("standard",) * 2, seed), rules_with(BRIEF), "same", rules_with(BRIEF), tunings=3)
    assert len(set(seeds[:12])) == 12
    # A later seed of the first run meets the same bots, so that one failed game can be played again.
    assert seeds[12:] == seeds[:6]
    assert "relearned everything 3 times" in report.setting


def test_a_sweep_follows_its_setting():
    rules = {str(points): rules_with(BRIEF, HEAD_START % points) for points in (0, 3, 9)}
    report = sweep(run(16), rules["0"], "settings.head_start", rules)
    gains = [changed(each["metrics"]).get("positions.1.mean_vp") for each in report.data["values"]]
    assert gains == [None, 3, 9]
    assert "At 0 the rules are those of the base." in report.verdict


@pytest.mark.parametrize(
    ("text", "values"),
    [("a.b=5,10", "5 10"), ("a.b = 0..20:10, 10, 25", "0 10 20 25"), ("a.b=1..-1", "1 0 -1"), ("a.b=yes,no", "yes no")],
)
def test_the_values_of_a_sweep(text, values):
    assert read_sweep(text) == ("a.b", values.split())


@pytest.mark.parametrize(
    "text", ["a.b", "=1,2", "a.b=1,,2", "a.b=1..", "a.b=6-30", "a.b=1..5:0", "a.b=0..999999999999"]
)
def test_values_that_are_no_sweep(text):
    with pytest.raises(ValueError, match=r"such as|up to 12"):
        read_sweep(text)


def test_a_building_is_worth_what_it_gives_whoever_can_afford_it():
    more = """
        buildings:
          statue: {name: Statue, age: 3, points: 7}
          curse: {name: Old Curse, age: 2, when: {bought: owner loses 500 VP}}
    """
    rules = rules_with(BRIEF, more, "ages: {age_2: {numbers: {price: 999}}, age_3: {numbers: {price: 999}}}")
    found = worth(run(10, ("random",) * 2), rules, find_tiles(rules, ["statue", "old curse"])).data["buildings"]
    assert {name: row["vp"] for name, row in found.items()} == {"curse": -500, "statue": 7}
    assert found["curse"]["vp_high"] < 0 < found["statue"]["vp_low"]
    assert found["curse"]["win_rate"] < 0 <= found["statue"]["win_rate"]


def test_worth_says_what_to_do_if_the_rules_lack_its_moment_of_giving():
    rules = rules_with("remove: [boxes.capital_building, buildings.university, markers.university_used]")
    with pytest.raises(aoe3.RulesError, match=r"lab/gift\.yaml in a --rules folder"):
        worth(run(1), rules, find_tiles(rules, ["navy"]))
