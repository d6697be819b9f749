"""The bots' strength, their cost as ratios of CPU time in one run, and how they adapt."""

import time
from collections import Counter

import pytest

import aoe3
from aoe3.bots.playing import play
from aoe3.bots.registry import make_bot
from aoe3.bots.tuning import adapted_weights
from aoe3.bots.weights import weights_beside
from support import rules_with

GAMES = 150
SOURCES = {
    "tables.majority": "regions",
    "procedures.score_discoveries": "discoveries",
    "procedures.score_buildings": "buildings",
    "procedures.score_income": "income",
}


def played(rules, names, seed, weights=None):
    """A game with a bot for each colour, and the CPU time that it took."""
    start = time.process_time()
    game = aoe3.Game(rules, len(names), seed)
    seats = enumerate(zip(game.players, names, strict=True))
    play(game, {player: make_bot(name, rules, 10 * seed + seat, weights) for seat, (player, name) in seats})
    return game, time.process_time() - start


def reds_share(game):
    return ("Red" in game.winners) / len(game.winners)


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


def test_search_beats_three_standard_within_its_budget():
    rules, games = aoe3.load_rules(), 40
    wins = searching = plain = 0
    for seed in range(games):
        game, spent = played(rules, ["search", *["standard"] * 3], seed)
        wins, searching = wins + reds_share(game), searching + spent
        plain += sum(played(rules, ["standard"] * 4, 1000 + 5 * seed + n)[1] for n in range(5)) / 5
    print(f"\nsearch against three standard: wins {wins / games:.0%} of {games} games", end="")
    print(f", each {searching / games:.1f} s or {searching / plain:.0f} standard games")
    assert wins / games >= 0.5
    assert searching / plain <= 200


def before_and_after(variant, measure):
    """A measure of some games with the base game's weights, and of the same seeds with adapted ones."""
    rules, start = rules_with(variant), time.process_time()
    weights = adapted_weights(rules)
    spent = time.process_time() - start
    before, after = (
        measure([played(rules, ["standard"] * 4, seed, each)[0] for seed in range(GAMES)])
        for each in (weights_beside(rules), weights)
    )
    print(f"\n{before:.2f} before adapting, {after:.2f} after; {spent:.0f} s", end=" ")
    return before, after


def share_bought(building):
    def measure(games):
        bought = [game.get(f"any(players where {building} in it.buildings)") for game in games]
        unsold = [game.get(f"{building} in (unsold_buildings + building_offer)") for game in games]
        return sum(bought) / sum(map(any, zip(bought, unsold, strict=True)))

    return measure


def new_building(fields):
    return "monument", f"buildings: {{monument: {{name: Monument, age: 1, {fields}}}}}"


GOOD_BUILDINGS = {
    "30 VP": new_building("points: 30"),
    "30 VP when bought": new_building("when: {bought: owner gains 30 VP}"),
    "pays $10 a round": new_building("when: {each_round: owner gains $10}"),
    "Stable with 30 VP": ("stable", "buildings: {stable: {when: {bought: owner gains 30 VP}}}"),
}
BAD_BUILDINGS = {
    "-30 VP": new_building("points: -30"),
    "costs $10 a round": new_building("when: {each_round: owner loses $10}"),
    "costs $3 a round": new_building("when: {each_round: owner loses $3}"),
    "Taxation with -30 VP": ("taxation", "buildings: {taxation: {numbers: {vp: -30}}}"),
    "Monastery gives nothing": ("monastery", "buildings: {monastery: {numbers: {per_round: 0}}}"),
    "Navy gives nothing": ("navy", "buildings: {navy: {numbers: {per_ship: 0}}}"),
    "Trading Post costs": ("trading_post", "buildings: {trading_post: {when: {each_round: owner loses $per_round}}}"),
}


@pytest.mark.parametrize("case", GOOD_BUILDINGS)
def test_a_good_building_is_bought(case):
    building, variant = GOOD_BUILDINGS[case]
    _, share = before_and_after(variant, share_bought(building))
    print(f"(share bought: {case})")
    assert share >= 0.8


@pytest.mark.parametrize("case", BAD_BUILDINGS)
def test_a_bad_building_is_shunned(case):
    building, variant = BAD_BUILDINGS[case]
    _, share = before_and_after(variant, share_bought(building))
    print(f"(share bought: {case})")
    assert share <= 0.1


@pytest.mark.parametrize(
    ("effect", "helps"), [("gains 5 VP", True), ("gains $10", True), ("loses 5 VP", False), ("loses $5", False)]
)
def test_a_new_box_is_used_only_if_it_helps(effect, helps):
    def share_of_rounds(games):
        rounds = [{move.round for move in game.moves if move.words.endswith("Shrine")} for game in games]
        return sum(map(len, rounds)) / sum(game.round for game in games)

    variant = f"""
        boxes:
          shrine:
            name: Shrine
            spaces: 2
            resolve: |
              for figure in this.figures:
                figure.owner {effect}
    """
    _, share = before_and_after(variant, share_of_rounds)
    print(f"(share of rounds with the box in use: {effect})")
    assert share >= 0.8 if helps else share <= 0.1


def test_standard_fights_when_a_variant_makes_it_pay():
    def attacks(games):
        return sum(move.words in ("battle", "war") for game in games for move in game.moves) / len(games)

    before, after = before_and_after("rules: {spoils: {name: Spoils, when: {attacked: attacker gains 5 VP}}}", attacks)
    print("(attacks a game, at 5 VP each)")
    assert after >= before + 4
