"""The bots' strength and ways, and their cost as ratios of CPU time in one run."""

from collections import Counter
from functools import cache
from statistics import mean, stdev

import pytest

import aoe3
from aoe3.bots.changes import changed_since
from aoe3.bots.registry import prepared, style_names
from aoe3.engine.inspect import inspect
from bot_games import played, reds_lead, reds_share
from earlier_release import RELEASE, cpu_time, released_source
from support import ROOT, no_games

GAMES, STYLE_GAMES, SEARCH_GAMES = 150, 60, 40
SOURCES = {
    "tables.majority": "regions",
    "procedures.score_discoveries": "discoveries",
    "procedures.score_buildings": "buildings",
    "procedures.score_income": "income",
}


def test_the_shipped_weights_are_for_the_shipped_rules():
    rules = aoe3.load_rules()
    hint = "Run `aoe3 tune rules/weights/standard.json`, with --keep if the game plays as before."
    skills = prepared(rules, aoe3.bot_names(rules), adapts=False, run=no_games)
    assert changed_since(skills.standard.fitted_to, rules) == [], hint
    assert changed_since(skills.network.fitted_to, rules) == [], hint.replace(
        "standard.json", "expert.json --bot expert"
    )
    assert sum(file.stat().st_size for file in (ROOT / "rules" / "weights").iterdir()) < 3e6


def test_standard_beats_three_random():
    rules, games = aoe3.load_rules(), 500
    wins = sum(reds_share(played(rules, ["standard", *["random"] * 3], seed)[0]) for seed in range(games))
    print(f"\nstandard against three random: wins {wins / games:.1%} of {games} games")
    assert wins / games >= 0.9


def test_a_standard_game_costs_at_most_five_random_ones():
    rules = aoe3.load_rules()
    # The two take turns, so that a busy moment of the machine slows both.
    pairs = [[played(rules, [name] * 4, seed)[1] for name in ("standard", "random")] for seed in range(400)]
    standard, random = (sum(times) / len(times) for times in zip(*pairs, strict=True))
    print(f"\na game of four standard: {standard * 1000:.1f} ms, or {standard / random:.1f} random games")
    assert standard / random <= 5


def test_standard_scores_from_every_source():
    rules, points = aoe3.load_rules(), Counter()
    for seed in range(GAMES):
        for line in played(rules, ["standard"] * 4, seed)[0].ledger:
            if line.kind == "resource" and line.what == "vp":
                points[SOURCES[line.rule]] += line.amount / GAMES / 4
    print("\nVP of a player:", ", ".join(f"{source} {points[source]:.1f}" for source in SOURCES.values()))
    assert min(points[source] for source in SOURCES.values()) >= 0.1 * points.total()


@cache
def against(bot, rival, games, players=4):
    """Red is the bot. No bot has learnt from these seeds."""
    rules = aoe3.load_rules()
    skills = prepared(rules, [bot, rival])
    return [played(rules, [bot, *[rival] * (players - 1)], seed, skills) for seed in range(games)]


def result(bot, rival, games, players=4):
    """The share of wins, and the lead over the rivals' mean with its standard error."""
    finished = [game for game, _ in against(bot, rival, games, players)]
    wins, leads = mean(map(reds_share, finished)), list(map(reds_lead, finished))
    error = stdev(leads) / games**0.5
    print(f"\n{bot} against {players - 1} {rival}: wins {wins:.1%} of {games}, lead {mean(leads):.1f} ± {error:.1f} VP")
    return wins, mean(leads), error


def test_expert_beats_three_standard():
    assert result("expert", "standard", 1000)[0] >= 0.55


@pytest.mark.parametrize("players", [2, 3, 5])
def test_expert_wins_clearly_more_than_its_share(players):
    share = 1 / players
    assert result("expert", "standard", GAMES, players)[0] >= share + 3 * (share * (1 - share) / GAMES) ** 0.5


def test_search_beats_three_experts():
    wins, lead, error = result("search", "expert", SEARCH_GAMES)
    searching, plain = (
        mean(spent for _, spent in each) for each in (against("search", "expert", SEARCH_GAMES, 4), experts())
    )
    print(f"one such game takes as long as {searching / plain:.0f} of four experts")
    assert wins > 0.25
    assert lead > 2 * error


def experts():
    return against("expert", "expert", STYLE_GAMES)


def placed_in(box):
    return lambda game, player: sum(move.player == player and move.words.endswith(f" in {box}") for move in game.moves)


WAYS = {
    "colonizer": ("figures in the dock", placed_in("Colonist Dock")),
    "trader": (
        "goods and ships",
        lambda game, player: game.get(f"count({player.lower()}.goods) + {player.lower()}.ships"),
    ),
    "explorer": (
        "discoveries",
        lambda game, player: game.get(f"count({player.lower()}.counters + {player.lower()}.cards)"),
    ),
    "architect": ("buildings", lambda game, player: game.get(f"count({player.lower()}.buildings)")),
    "warlord": ("wars", lambda game, player: sum(move.player == player and move.words == "war" for move in game.moves)),
}


@pytest.mark.parametrize("style", style_names(aoe3.load_rules()))
def test_a_style_plays_its_way_and_does_not_beat_the_expert(style):
    wins, (what, count) = result(style, "expert", STYLE_GAMES)[0], WAYS[style]
    own, usual = (
        mean(count(game, "Red") for game, _ in each) for each in (against(style, "expert", STYLE_GAMES, 4), experts())
    )
    print(f"{what}: {own:.1f}, where an expert has {usual:.1f}")
    assert own >= max(1.25 * usual, usual + 1)
    assert wins <= 0.3


def test_among_the_shipped_bots_every_box_and_building_is_used():
    rules = aoe3.load_rules()
    games = [each for style in WAYS for each in against(style, "expert", STYLE_GAMES, 4)] + experts()
    bought = Counter(
        each
        for game, _ in games
        for player in game.get("players")
        for each in game.get("player.buildings", player=player)
    )
    placed = {
        move.words.rpartition(" in " if " in " in move.words else " of ")[2] for game, _ in games for move in game.moves
    }
    seldom = {str(each): bought[each] for each in inspect(rules).things("buildings") if bought[each] < len(games) / 10}
    print(f"\nbought in under a tenth of {len(games)} games: {seldom}")
    assert all(seldom.values())
    assert {box.name() for box in inspect(rules).things("boxes")} <= placed


@pytest.mark.parametrize(("price", "sells"), [(20, True), (0, False)])
def test_the_expert_sells_on_the_black_market_when_it_pays(price, sells):
    rules = aoe3.load_rules(variants=["black-market"], settings=[f"actions.black_market.numbers.price={price}"])
    skills = prepared(rules, ["expert"], adapts=False)
    games = [played(rules, ["expert"] * 4, seed, skills)[0] for seed in range(10)]
    sales = mean(sum(move.words.startswith("sell") for move in game.moves) for game in games)
    print(f"\nsales a game at ${price}: {sales:.1f}")
    assert sales >= 4 if sells else sales <= 0.5


def test_a_game_of_experts_costs_at_most_three_of_the_released_standard_bot(tmp_path):
    def cost(root, bot, *flags):
        command = ("simulate", "--bot", bot, "--jobs", 1, *flags)
        few, many = (cpu_time(root, tmp_path, *command, "--games", n) for n in (10, 110))
        return (many - few) / 100

    # The two take turns, as the machine's speed drifts. The first turn also fills the cache, and is left out.
    released = released_source(tmp_path)
    # A second opinion would add games that are not counted.
    pairs = [(cost(released, "standard"), cost(ROOT, "expert", "--no-second-opinion")) for _ in range(4)][1:]
    old, new = map(mean, zip(*pairs, strict=True))
    print(f"\na game of four expert: {1000 * new:.0f} ms, or {new / old:.2f} of {RELEASE}'s standard")
    assert new / old <= 3
