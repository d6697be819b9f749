"""Whether `strategies` finds what is planted in small games, and nothing where all is luck."""

import csv
import json
import random
from threading import Event

import pytest
from typer.testing import CliRunner

import aoe3
from aoe3.bots.playing import play
from aoe3.cli.main import build_app
from aoe3.lab.result import report_of
from aoe3.lab.strategies.plans import Aim, Market, Plan, PlanSide
from aoe3.lab.strategies.race import race
from aoe3.lab.strategies.results import LEAD, WIN, Record
from aoe3.lab.strategies.screening import strongest
from aoe3.lab.strategies.style_contest import Contest
from planted import DICE, dice_game
from support import rules_with

QUICK = {"players": 2, "bot": "random", "jobs": 1}
# Whoever has a figure in Discovery when the dice are thrown gains 30 VP.
GOLD_RUSH = """
    rules:
      rush:
        name: Gold rush
        when:
          placed: |
            if spot == discovery:
              figure.owner gains 30 VP
"""
BOXES = "initiative colonist_dock trade_goods merchant_shipping capital_building discovery specialists warfare"


@pytest.fixture(scope="module")
def rush(tmp_path_factory):
    file = tmp_path_factory.mktemp("rush") / "exploit.json"
    return aoe3.strategies(dice_game(GOLD_RUSH), only="exploit,winners", games=30, budget=200, save=file, **QUICK)


def test_a_box_that_pays_too_well_is_found_and_told(rush):
    exploit = rush.data["exploit"]
    assert exploit["found"]
    assert [aim["key"] for aim in exploit["aims"]] == ["boxes.discovery"]
    assert rush.verdict[0].startswith("Exploit found: place")
    assert rush.verdict[1].startswith("In an average game, that player differed from a rival in: VP from Gold rush (30")


def test_the_saved_game_shows_the_exploit(rush):
    exploit = rush.data["exploit"]
    game = aoe3.Game.load(exploit["saved"])
    assert game.winners == [exploit["player"]]
    assert game.scores[exploit["player"]] > 30


def test_what_winners_did_is_marked_as_correlation(rush):
    assert rush.data["winners"]["boxes.discovery.placed"]["difference"] > 0
    [table] = [each for each in report_of(rush).tables if each.title == "What winners did differently"]
    assert table.note.startswith("Correlation only")


def test_a_forbidden_box_costs_what_it_pays():
    # With so many figures, a random player who may go to Discovery mostly does.
    rules = dice_game(GOLD_RUSH, "settings: {starting_colonists: 12}")
    without = aoe3.strategies(rules, only="without", games=16, **QUICK).data["without"]
    assert sorted(without) == sorted(BOXES.split())
    assert next(iter(without)) == "discovery"
    assert without["discovery"]["significant"]
    assert without["discovery"]["win_rate_low"] <= without["discovery"]["win_rate"] < 0.15
    assert without["discovery"]["win_rate_high"] < 0.5


def test_the_command_finds_nothing_in_a_game_of_dice(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "dice.yaml").write_text(DICE.replace("\n    ", "\n"))
    words = ["strategies", "--variant", "dice.yaml", "--games", "3", "--players", "2", "--bot", "random", "--json"]
    files = ["--csv", "a.csv", "--html", "a.html", "--games-csv", "games.csv"]
    done = CliRunner().invoke(build_app("strategies"), [*words, "--jobs", "1", *files])
    data = json.loads(done.stdout)
    assert (data["exploit"]["found"], data["exploit"]["saved"]) == (False, "exploit.json")
    assert not any(row["significant"] for part in ("without", "styles", "winners") for row in data[part].values())
    assert {"random", "warlord"} <= data["styles"].keys()
    assert "<svg" in (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "\nwithout,warfare,Warfare,3,no," in (tmp_path / "a.csv").read_text(encoding="utf-8")
    assert "could have gone unseen" in data["verdict"][2]
    games = csv.DictReader((tmp_path / "games.csv").read_text(encoding="utf-8-sig").splitlines())
    banned = [row for row in games if (row["side"], row["tested"]) == ("without warfare", "yes")]
    assert [row["boxes.warfare.placed"] for row in banned] == ["0"] * 3


def test_a_stopped_run_reports_the_parts_that_it_has():
    stop = Event()

    def progress(task, done, total):
        if task == "Watching the winners":
            stop.set()

    result = aoe3.strategies(dice_game(), only=["without", "exploit"], games=2, stop=stop, progress=progress, **QUICK)
    assert (result.interrupted, result.data["exploit"], len(result.data["without"])) == (True, None, 8)
    assert result.warnings[0].startswith("Stopped early")


def followed(rules, *aims):
    """A game in which Red follows the aims."""
    market = Market("boxes.capital_building", "piles.building_offer")
    game = aoe3.Game(rules, 2, seed=2)
    play(game, PlanSide("", rules, plan=Plan(aims), markets=(market,)).seated(game, ("random",) * 2, None))
    return game


def test_a_follower_goes_for_its_buildings():
    rules = rules_with(
        """
        settings: {buildings_on_offer: 11, starting_money: 20}
        rules: {brief: {name: Brief, when: {after capital_building: end the game}}}
        """
    )
    game = followed(rules, Aim("get", "buildings.monastery"), Aim("get", "buildings.navigator"))
    assert game.get("monastery in red.buildings and navigator in red.buildings")


def test_a_free_action_without_limit_does_not_keep_the_game_from_ending():
    rules = dice_game("actions: {mint: {name: Mint, offered_at: placement, do: player gains 100 VP}}")
    assert followed(rules, Aim("use", "actions.mint")).scores["Red"] // 100 == 10


def test_screening_finds_a_pair_that_is_worth_nothing_alone():
    chance = random.Random(1)
    gifts = [bytes(chance.random() < 0.5 for _ in range(34)) for _ in range(400)]
    leads = [8 * sum(each[:10]) + 30 * each[20] + 40 * each[12] * each[30] + chance.gauss(0, 20) for each in gifts]
    found = strongest(gifts, leads)
    assert (found[0], found[5]) == ((12, 30), (20,))


def test_a_race_keeps_to_its_budget_and_spends_it_on_the_best():
    games = dict.fromkeys(range(16), 0)

    def heat(entrants, seeds):
        games.update({each: games[each] + seeds for each in entrants})

    assert race(list(games), 480, heat, lambda each: each)[:2] == [15, 14]
    assert (sum(games.values()), games[15], games[0]) == (480, 70, 10)


@pytest.mark.parametrize(("wins", "has_edge"), [(55, True), (33, False)])
def test_an_edge_can_show_in_the_wins_alone(wins, has_edge):
    record = Record()
    for game in range(120):
        record.add({WIN: game < wins, LEAD: 50 if game < wins else -35})
    assert record.lead().low < 0
    assert record.has_edge(players=4) == has_edge


def test_a_fault_that_only_a_heap_of_gifts_brings_about_is_no_failed_game():
    heap = "rules: {heap: {name: Heap, when: {bought: buyer pays $99 * (count(buyer.buildings) / 4)}}}"
    brief = "rules: {brief: {name: Brief, when: {after discovery: end the game}}}"
    result = aoe3.strategies(rules_with(heap, brief), only="exploit", games=1, budget=12, **QUICK)
    assert (result.failed, result.data["exploit"]["games"]) == (0, 2)


def test_a_tie_between_styles_counts_half():
    contest = Contest()
    for lead in (3, 0):
        contest.add(("a", "b"), {f"0 {WIN}": 1, f"0 {LEAD}": lead, f"1 {WIN}": 0, f"1 {LEAD}": -lead})
    assert (contest.meetings["a", "b"].mean(WIN), contest.meetings["b", "a"].mean(WIN)) == (0.75, 0.25)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"only": "exploits"}, "Did you mean `exploit`"),
        ({"budget": 0}, "number of games"),
        ({"budget": 9, "only": "winners"}, "only for the part `exploit`"),
        ({"save": f"{__file__}/a.json"}, "cannot be written"),
        ({"bot": "random,standard", "players": 2}, "name one bot"),
        ({"save": "mine.yaml"}, "ends in .json"),
    ],
)
def test_what_will_not_do_is_refused_before_any_game(options, message):
    with pytest.raises((aoe3.OptionError, aoe3.RulesError), match=message):
        aoe3.strategies(progress=pytest.fail, **options)
