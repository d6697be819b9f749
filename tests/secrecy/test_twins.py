"""Two games that differ only in what Red has not learnt look the same to Red, byte for byte."""

import pickle

import pytest

import aoe3
from support import play_out
from twins import LAYERS, twins

pytestmark = [pytest.mark.filterwarnings("error"), pytest.mark.parametrize("name", LAYERS)]
SEEDS = range(4)


def seen_by_red(game):
    view = game.view("Red")
    seen = [view.position, view.ledger, view.moves, game.ledger, game.view(None).position, game.view(None).moves]
    seen += [view.get(formula) for formula in ("card_deck", "peru.counter", "counter_supply", "goods_supply")]
    if decision := view.decision:
        seen += [decision.id, decision.prompt, decision.prompt_in("de"), decision.options, decision.free_actions]
        seen += [decision.why_not(words) for words in ("Peru", "Ethiopia", "9", "decline", "a soldier in Warfare")]
    return repr(seen)


def all_of(sample, path):
    sample.save(path)
    decision = sample.decision
    open_choice = decision.player, decision.prompt, repr(decision.options)
    return sample.seed, sample.position, sample.ledger, sample.moves, open_choice, path.read_bytes()


@pytest.mark.parametrize("seed", SEEDS)
def test_the_view_is_the_same(name, seed):
    one, other = (games[-1] for games in twins(name, seed))
    assert one.position["piles"] != other.position["piles"]
    assert seen_by_red(one) == seen_by_red(other)


def test_the_twins_differ_in_their_secrets(name):
    one, other = (games[-1] for games in twins(name, 1))
    assert (one.moves != other.moves) == (name not in ("base", "tournament"))
    assert one.seed != other.seed


@pytest.mark.parametrize("seed", SEEDS)
def test_the_samples_are_the_same(name, seed, tmp_path):
    game, twin = (games[-1] for games in twins(name, seed))
    one, other = (each.view("Red").sample(seed) for each in (game, twin))
    assert all_of(one, tmp_path / "one.json") == all_of(other, tmp_path / "other.json")
    assert pickle.dumps(one) == pickle.dumps(other)
    assert seen_by_red(one) == seen_by_red(game)
    assert one.position != game.view("Red").sample(seed + 1).position
    assert play_out(one, moves=80).position == play_out(other, moves=80).position


@pytest.mark.parametrize("seed", SEEDS[:2])
def test_a_sample_is_a_twin_too(name, seed, tmp_path):
    game = twins(name, seed)[0][-1]
    one, other = (each.sample("Red", 2) for each in (game, game.sample("Red", 1)))
    assert all_of(one, tmp_path / "one.json") == all_of(other, tmp_path / "other.json")


@pytest.mark.parametrize("seed", SEEDS[:2])
def test_a_rivals_sample_within_a_sample_tells_nothing(name, seed, tmp_path):
    one, other = (games[-1].sample("Red", 1).sample("Blue", 2) for games in twins(name, seed))
    assert all_of(one, tmp_path / "one.json") == all_of(other, tmp_path / "other.json")


@pytest.mark.parametrize("seed", SEEDS[:2])
def test_a_saved_sample_plays_on_as_the_sample_does(name, seed, tmp_path):
    sample = twins(name, seed)[0][-1].view("Red").sample(0)
    sample.save(tmp_path / "sample.json")
    loaded = aoe3.Game.load(tmp_path / "sample.json", LAYERS[name].get("plugins", ()))
    assert loaded.view("Red").position == sample.view("Red").position
    assert play_out(loaded).position == play_out(sample).position
