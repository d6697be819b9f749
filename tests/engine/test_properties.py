"""What holds in every random game."""

import json
import random
import subprocess
import sys
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

import aoe3
from support import ROOT, VARIANTS, play_out, random_game, rules_with

seeds = st.integers(0, 10**9)
player_counts = st.integers(2, 5)
any_rules = st.sampled_from([[], [], [], *([name] for name in VARIANTS)]).map(lambda v: aoe3.load_rules(variants=v))


def all_tiles(game):
    return Counter(tile for pile in game.position["piles"].values() for tile in pile)


@settings(max_examples=25)
@given(any_rules, player_counts, seeds)
def test_a_game_ends_with_its_tiles_conserved_and_nobody_ever_in_debt(rules, players, seed):
    game, chance = aoe3.Game(rules, players, seed), random.Random(seed)
    tiles = all_tiles(game)
    assert rules.variants or tiles.total() == 46 + 34 + 16 + 16
    while not game.over:
        game.choose(chance.choice([*game.decision.options, *game.decision.free_actions[:1]]))
        assert game.get("min(player.money for player in players)") >= 0
        if chance.random() < 0.05:
            assert all_tiles(game) == tiles
    assert all_tiles(game) == tiles
    assert game.decision is None
    assert game.round == (6 if "short-game" in rules.variants else 8)
    assert {game.scores[name] for name in game.winners} == {max(game.scores.values())}


@settings(max_examples=20)
@given(any_rules, player_counts, seeds, st.integers(0, 400))
def test_what_a_player_has_equals_their_ledger_lines(rules, players, seed, moves):
    game = random_game(rules, players, seed, moves)
    totals = Counter()
    for line in game.ledger:
        totals[line.player, line.what if line.kind == "resource" else line.kind] += line.amount
        assert (ROOT / line.source.partition(":")[0]).is_file()
    for name in game.players:
        player = game.get(name.lower())
        held = {what: game.get(f"player.{what}", player=player) for what in ("money", "vp", "ships")}
        held["tiles"] = sum(len(pile) for key, pile in game.position["piles"].items() if f".{player.id}." in key)
        held["figures"] = sum(sum(owners.get(player.id, {}).values()) for owners in game.position["figures"].values())
        assert held == {what: totals[name, what] for what in held}


@settings(max_examples=30)
@given(any_rules, player_counts, seeds, st.integers(0, 300))
def test_a_clone_plays_on_alike_and_independently(rules, players, seed, moves):
    game = random_game(rules, players, seed, moves)
    position, twin, stray = game.position, game.clone(), game.clone()
    play_out(stray, seed + 1)
    assert game.position == twin.position == position
    assert play_out(twin, seed).position == play_out(game, seed).position
    assert twin.position == play_out(random_game(rules, players, seed, moves), seed).position


@settings(max_examples=6)
@given(any_rules, player_counts, seeds, st.sampled_from(["en", "de"]))
def test_the_words_of_an_option_choose_that_option(rules, players, seed, language):
    game, chance = aoe3.Game(rules, players, seed), random.Random(seed)
    by_words = game.clone()
    while not game.over:
        options = [*game.decision.options, *game.decision.free_actions]
        assert len({option.words(language) for option in options}) == len(options)
        option = chance.choice(options)
        game.choose(option)
        by_words.choose(option.words(language).upper())
    assert by_words.position == game.position


def test_the_same_seed_gives_the_same_game_in_another_process():
    program = "import json, support; print(json.dumps([support.random_game(seed=s).position for s in range(3)]))"
    other = subprocess.run([sys.executable, "-c", program], cwd=ROOT / "tests", capture_output=True, check=True)
    here = [random_game(seed=seed).position for seed in range(3)]
    assert json.loads(other.stdout) == here
    assert here[0] != here[1]


@settings(max_examples=10)
@given(seeds)
def test_a_new_tile_leaves_the_other_draws_as_they_were(seed):
    plain = aoe3.Game(aoe3.load_rules(), 4, seed).position
    more = aoe3.Game(rules_with("buildings: {inn: {name: Inn, age: 3, copies: 3}}"), 4, seed).position
    more["piles"]["building_supply"] = [tile for tile in more["piles"]["building_supply"] if tile != "inn"]
    assert more == plain


def test_shuffles_are_fair():
    rules = aoe3.load_rules()
    games = [aoe3.Game(rules, 4, seed) for seed in range(1600)]
    top_cards = Counter(game.get("first(card_deck)") for game in games)
    starters = Counter(game.turn_order[0] for game in games)
    # Chi-squared, against the bounds that fair shuffles exceed once in a thousand times.
    assert sum((top_cards[card] - 100) ** 2 / 100 for card in games[0].get("cards")) < 37.7
    assert sum((starters[name] - 400) ** 2 / 400 for name in games[0].players) < 16.3
