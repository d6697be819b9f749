"""A finding is checked with another style, and a style stands in where the bots never use what was changed."""

import pytest

import aoe3
from aoe3.lab import second_opinion
from aoe3.lab.runs import Run
from aoe3.lab.second_opinion import Finding, check
from aoe3.lab.sides import Side
from aoe3.lab.statistics import Estimate
from support import rules_with

QUICK = {"games": 12, "players": 2, "bot": "standard", "adapt": False, "jobs": 1}
BRIEF = "rules: {brief: {name: Brief, when: {after placement: end the game}}}"
# Each player has one figure to place.
FEW = """
    rules:
      few:
        name: Few
        when:
          after set_up: |
            for player in players:
              while count(figures of player in hand) > 1:
                remove first(figures of player in hand)
"""
HEAD_START = "rules: {first_mover: {name: Head start, when: {after set_up: first(players) gains 9 VP}}}"
ONE_TRICK = """
import aoe3

class OneTrick:
    def choose(self, view):
        return next(each for each in view.decision.options if "Dock" not in str(each))

@aoe3.hookimpl
def aoe3_bots():
    return {"one_trick": lambda rules, seed: OneTrick()}
"""


@pytest.fixture(autouse=True)
def _small_runs(monkeypatch):
    for name, value in {"LEAST_GAMES": 12, "_LEAST_TRIAL": 1}.items():
        monkeypatch.setattr(second_opinion, name, value)


def test_a_planted_finding_holds_with_a_style_and_adds_no_game_to_the_report(tmp_path):
    base, variant = rules_with(BRIEF, FEW), rules_with(BRIEF, FEW, HEAD_START)
    result = aoe3.compare(variant, base, metrics="positions.1.mean_vp", games_csv=tmp_path / "games.csv", **QUICK)
    opinion = result.data["second_opinion"]
    assert (opinion["held"], opinion["difference"], opinion["games"]) == (True, 9, 10)
    assert opinion["bot"] != "standard"
    assert any(sentence.startswith("Second opinion") for sentence in result.verdict)
    assert len((tmp_path / "games.csv").read_text(encoding="utf-8").splitlines()) == 1 + 12 * 2 * 2


def test_a_verdict_on_a_tile_is_checked_too():
    medals = """
        piles: {medals: {holds: medal, of: player}}
        tile_kinds:
          medal: {name: medal, tiles: {tin: {name: Tin}, star: {name: Star, when: {this gained: owner gains 9 VP}}}}
    """
    opinion = aoe3.worth("tin", rules_with(BRIEF, FEW, medals), **QUICK).data["second_opinion"]
    assert (opinion["about"], opinion["difference"], opinion["held"]) == ("tile_kinds.medal.tiles.tin", -9, True)


def test_a_finding_that_the_style_does_not_share_is_said_not_to_hold():
    finding = Finding("key", "the claim", Estimate(20, 15, 25), lambda games: games[0]["mean_vp"], str)
    opinion = check(Run(("standard",) * 2, 50), "trader", [Side("base", rules_with(BRIEF, FEW))], finding)
    assert (opinion.held, opinion.effect.mean) == (False, 0)
    assert "did not hold" in opinion.sentence
    assert opinion.sentence.endswith("the style has not practised these rules.")


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("boxes: {colonist_dock: {when: {before colonist_dock: do nothing}}}", "style does use Colonist Dock"),
        ("buildings: {navy: {numbers: {per_ship: 9}}}", "cannot judge the change to Navy"),
    ],
)
def test_a_style_stands_in_for_bots_that_never_use_the_change_if_one_does(tmp_path, change, said):
    (plugin := tmp_path / "one_trick.py").write_text(ONE_TRICK, encoding="utf-8")
    base, variant = (rules_with(BRIEF, *more, plugins=[plugin]) for more in ([], [change]))
    result = aoe3.compare(variant, base, **QUICK | {"bot": "one_trick"})
    assert said in " ".join(result.verdict)
