"""A sample makes up all that its viewer has not learnt, and keeps all that they have."""

import json
import random
from collections import Counter

import pytest

import aoe3
from support import PLUGINS, play_out, random_game, rules_with
from twins import LAYERS

pytestmark = pytest.mark.filterwarnings("error")

PILES = """
    piles:
      second: {name: second deck, holds: cards, face_down: yes}
      own: {name: own cards, holds: cards, of: player, face_down: yes}
"""


def after_set_up(*lines, parts=PILES):
    effect = "".join(f"\n        {line}" for line in lines)
    variant = f"rules:\n  test:\n    name: Test\n    when:\n      after set_up: |{effect}\n"
    return aoe3.Game(rules_with(parts, variant), 4, 1)


def samples(game, player="Red"):
    return [game.sample(player, seed) for seed in range(12)]


def contents(games, key):
    return {tuple(sorted(game.position["piles"][key])) for game in games}


def test_two_full_decks_stay_apart():
    parts = PILES.replace("face_down: yes}", "face_down: yes, starts_full: yes}", 1)
    game = after_set_up("draw 3 from second to blue.own", "draw 3 from card_deck to green.own", parts=parts)
    for sample in samples(game):
        assert Counter(sample.get("second + blue.own")) == Counter(game.get("second + blue.own"))
    assert len(contents(samples(game), "second")) > 1
    assert any(sample.get("second") != sample.get("card_deck") for sample in samples(game))


@pytest.mark.parametrize(
    "line",
    [
        "draw 16 from card_deck to second where it.natives > 4",
        "move (card_deck where it.natives > 4) from card_deck to second",
        "move [ethiopia, mississippi] from card_deck to second",
    ],
)
def test_tiles_that_were_sorted_into_a_deck_stay_there(line):
    game = after_set_up(line, "shuffle second")
    assert contents(samples(game), "second") == contents([game], "second")
    assert len({sample.get("second") for sample in samples(game)}) > 1


def test_a_tile_that_was_drawn_for_a_reason_still_fits_it():
    game = after_set_up("draw 1 from card_deck to blue.own where it.natives > 4")
    drawn = {sample.get("first(blue.own)") for sample in samples(game)}
    assert len(drawn) > 1
    assert all(card.numbers["natives"] > 4 for card in drawn)


def test_a_tile_that_was_seen_going_into_a_deck_is_dealt_nowhere_else():
    game = after_set_up(
        *("draw 8 from card_deck to second", "draw 1 from card_deck to drawn_card"),
        *("move drawn_card to second", "shuffle second"),
    )
    card = next(line.what for line in game.ledger if "the second deck" in line.words and line.what)
    found = contents(samples(game), "second")
    assert len(found) > 1
    assert all(card in tiles for tiles in found)


def test_a_variable_holds_the_samples_tile_and_what_follows_from_it():
    game = after_set_up(
        *("let card = first(card_deck)", "let natives = card.natives", "red chooses n from [1]"),
        *("move card from card_deck to red.cards", "red gains natives VP"),
    )
    taken = set()
    for sample in samples(game):
        top = sample.get("first(card_deck)")
        sample.choose("1")
        assert (sample.get("red.cards"), sample.get("red.vp")) == ((top,), top.numbers["natives"])
        taken.add(top)
    assert len(taken) > 4


def test_a_rivals_options_are_made_up_and_ones_own_are_kept():
    game = after_set_up("draw 3 from card_deck to blue.own", "blue chooses card from blue.own where card.natives > 0")
    assert len({repr(sample.decision.options) for sample in samples(game)}) == 12
    assert all(sample.decision.options == game.decision.options for sample in samples(game, "Blue"))


def test_what_a_prompt_has_told_is_kept():
    rules = rules_with("""
        rules:
          test:
            name: Test
            when: {after set_up: "red chooses n from [1, 2]"}
            choices: {n: {prompt: "The top card has {first(card_deck).natives} natives."}}
    """)
    game = aoe3.Game(rules, 2, 1)
    assert {sample.decision.prompt for sample in samples(game)} == {game.decision.prompt}
    assert len({sample.decision.prompt for sample in samples(game, "Blue")}) > 1


def test_secret_answers_are_made_up_within_what_has_come_of_them():
    game = after_set_up(
        *("blue secretly chooses one from range(0, 5)", "green secretly chooses other from range(0, 5)"),
        *("red gains one + other VP", "red chooses n from [1]", "blue gains one VP"),
    )
    for answer in "41":
        game.choose(answer)
    answers = {play_out(sample, moves=1).get("blue.vp") for sample in samples(game)}
    assert len(answers) > 3
    assert {sample.get("red.vp") for sample in samples(game)} == {5}


def test_a_sample_says_so_if_it_finds_no_other_secrets(monkeypatch, tmp_path):
    monkeypatch.setattr("aoe3.engine.state.retelling._BUDGET", 100)
    game = after_set_up(
        "blue secretly chooses n from range(1, 3000)", "red gains n * 3 VP", "red chooses other from [1]"
    )
    game.choose("1234")
    with pytest.warns(UserWarning, match="keep the true ones"):
        sample = game.sample("Red", 0)
    assert sample.view("Red").position == game.view("Red").position
    with pytest.raises(aoe3.RulesError, match="cannot be saved without giving a secret away"):
        sample.save(tmp_path / "sample.json")


def test_a_tile_that_acts_from_a_secret_pile_is_dealt_afresh_and_copies_stay_apart():
    game = after_set_up(
        "for player in players: draw 1 from plots to player.plot",
        parts="""
            tile_kinds:
              scheme:
                name: Scheme
                tiles:
                  coup: {name: Coup, copies: 3, when: {each_round: owner gains 1 VP}}
                  lull: {name: Lull, copies: 3}
            markers: {spent: {name: spent, of: scheme, starts: no}}
            piles:
              plots: {name: plots, holds: scheme, face_down: yes, starts_full: yes}
              plot: {name: plot, holds: scheme, of: player, secret: yes, acts: yes}
        """,
    )
    assert len(contents(samples(game), "players.blue.plot")) > 1
    for sample in samples(game):
        piles = sample.position["piles"]
        assert len({tile for key, tiles in piles.items() if "plot" in key for tile in tiles}) == 6


def test_a_saved_sample_holds_neither_the_seed_nor_the_tiles(tmp_path):
    game = random_game(seed=987654321, moves=40)
    game.view("Red").sample(0).save(tmp_path / "sample.json")
    text = (tmp_path / "sample.json").read_text(encoding="utf-8")
    assert "987654321" not in text
    positions = [step["position"] for step in json.loads(text)["staging"] if "position" in step]
    assert game.position["piles"]["card_deck"] not in [position["piles"]["card_deck"] for position in positions]


@pytest.mark.long
@pytest.mark.parametrize("layers", [*LAYERS.values(), {"plugins": PLUGINS}], ids=[*LAYERS, "shipped plugins"])
def test_at_any_moment_a_sample_looks_the_same_and_can_be_saved(layers, tmp_path):
    rules, chance = aoe3.load_rules(**layers), random.Random(1)
    game = aoe3.Game(rules, 4, 5)
    while not game.over:
        viewer = chance.choice([*game.players, None])
        view = play_out(game, chance.random(), chance.randrange(1, 90)).view(viewer)
        sample = view.sample(chance.randrange(99))
        sample.save(tmp_path / "sample.json")
        loaded = aoe3.Game.load(tmp_path / "sample.json", layers.get("plugins", ()))
        assert (sample.view(viewer).position, sample.view(viewer).ledger) == (view.position, view.ledger)
        assert (loaded.position, loaded.over) == (sample.position, game.over)


def test_a_sample_does_not_tell_whether_a_hidden_branch_has_set_a_marker():
    lines = "if first(card_deck).natives > 4: set omen to 1"
    rules = after_set_up(lines, parts="markers: {omen: {name: omen, secret: yes}}").rules
    games = {game.get("omen"): game for game in (aoe3.Game(rules, 2, seed) for seed in range(9))}
    for omen in (0, 1):
        assert {sample.get("omen") for sample in samples(games[omen])} == {0, 1}


def test_a_plugins_pick_among_face_down_tiles_is_hidden_and_made_up(tmp_path):
    (tmp_path / "spy.py").write_text(
        "import aoe3\n"
        "@aoe3.hookimpl\n"
        "def aoe3_after(table, rule):\n"
        "    if rule == 'set_up':\n"
        "        return aoe3.Ask(table.get('blue'), 'Which?', table.get('card_deck')[:2], 'pick')\n"
        "@aoe3.hookimpl\n"
        "def aoe3_answer(table, answer):\n"
        "    table.state['card'] = answer.id\n",
        encoding="utf-8",
    )
    game = aoe3.Game(aoe3.load_rules(plugins=[tmp_path / "spy.py"]), 2, 1)
    assert len({repr(sample.decision.options) for sample in samples(game)}) > 6
    play_out(game, moves=5)
    assert game.view("Red").moves[0].words == "(in secret)"
    assert len({sample.position["plugins"]["spy"]["card"] for sample in samples(game)}) > 4


def test_a_shuffled_list_in_a_variable_is_shuffled_afresh():
    game = after_set_up("let order = shuffled(players)", "red chooses n from [1]", "first(order) gains 9 VP")
    assert len({str(play_out(sample, moves=1).scores) for sample in samples(game)}) > 2


def test_a_marker_that_was_set_openly_needs_no_search(monkeypatch):
    game = after_set_up("set omen to 7", parts="markers: {omen: {name: omen, secret: yes}}")
    monkeypatch.delattr("aoe3.engine.state.retelling.Retelling.search")
    assert game.view("Red").position["markers"]["omen"] is None
    assert game.sample("Red", 0).get("omen") == 7
