"""Face-down tiles and future draws stay out of a player's sight."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

import aoe3
from support import play_out, random_game, rules_with


def test_a_view_hides_what_lies_face_down():
    game = aoe3.Game(aoe3.load_rules(), 4, 1)
    position = game.view("Red").position
    piles = position["piles"]
    assert piles["regions.peru.counter"] == [None]
    assert piles["card_deck"] == [None] * 16
    assert set(piles["goods_supply"] + piles["building_supply"] + piles["counter_supply"]) == {None}
    assert piles["regions.peru.good"] == ["silver"]
    assert "seed" not in position
    assert not [line for line in game.ledger if "counter_" in f"{line.what} {line.subject}" or "Counter" in line.words]


def test_a_revealed_counter_is_known_only_to_those_who_saw_it():
    game = aoe3.Game(rules_with("rules: {x: {name: X, when: {after set_up: reveal peru.counter to red}}}"), 4, 1)
    key = "regions.peru.counter"
    true = game.position["piles"][key]
    assert [game.view(name).position["piles"][key] for name in ("Red", "Blue", None)] == [true, [None], [None]]
    assert all(game.sample("Red", seed).position["piles"][key] == true for seed in range(20))
    assert any(game.sample("Blue", seed).position["piles"][key] != true for seed in range(20))


def test_only_the_chooser_sees_the_decision():
    game = aoe3.Game(aoe3.load_rules(), 2, 1)
    first, second = game.turn_order
    assert game.view(first).decision.options == game.decision.options
    assert game.view(second).decision is None


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.integers(0, 300))
def test_a_sample_looks_the_same_and_depends_on_nothing_hidden(seed, moves):
    game = random_game(seed=seed, moves=moves)
    other = game.sample("Red", seed=1)
    assert other.view("Red").position == game.view("Red").position
    assert other.position != game.position
    tiles = [Counter(tile for pile in each.position["piles"].values() for tile in pile) for each in (game, other)]
    assert tiles[0] == tiles[1]
    assert play_out(other.sample("Red", 2)).position == play_out(game.sample("Red", 2)).position
    assert other.view("Red").get("card_deck") == game.view("Red").get("card_deck")
