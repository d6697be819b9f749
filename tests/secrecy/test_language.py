"""What the words for secrets mean, and who is told what."""

import pytest

import aoe3
from aoe3.engine.game import position_of
from aoe3.views.board import board_of
from aoe3.views.log import log_of
from aoe3.views.sight import Sight
from support import rules_with

PARTS = """
    markers:
      bid: {name: bid, of: player, secret: yes}
      omen: {name: omen, secret: yes}
      target: {name: target, holds: region, of: player, secret: yes}
      king: {name: king, holds: player}
    piles:
      hand_cards: {name: hand, holds: cards, of: player, secret: yes}
      closed: {name: closed cards, holds: cards, of: player, face_down: yes}
      kept: {name: kept cards, holds: cards, of: player, face_down: yes}
"""


def after_set_up(*lines, more=""):
    effect = "".join(f"\n        {line}" for line in lines)
    variant = f"rules:\n  test:\n    name: Test\n    when:\n      after set_up: |{effect}\n{more}"
    return aoe3.Game(rules_with(PARTS, variant), 3, 1)


def last_moves(game):
    return [game.view(name).moves[-1].words for name in ("Red", "Blue", "Yellow", None)]


def told(game, player):
    return [line.words for line in game.view(player).ledger if line.rule == "rules.test"]


def seen(game, part, key):
    return [game.view(name).position[part][key] for name in ("Red", "Blue", None)]


@pytest.mark.parametrize(
    "verb", ["secretly chooses", "  secretly  chooses", "may secretly choose", "must secretly choose"]
)
def test_only_the_chooser_learns_a_secret_answer(verb):
    game = after_set_up(f"first([blue]) {verb} n from range(0, 5)")
    assert ("decline" in game.decision.options) == verb.startswith("may")
    game.choose("4")
    assert last_moves(game) == ["(in secret)", "4", "(in secret)", "(in secret)"]
    assert game.moves[-1].words == "4"


def test_declining_is_secret_too():
    game = after_set_up("blue may secretly choose n from range(0, 5)")
    game.choose("decline")
    assert last_moves(game)[:2] == ["(in secret)", "decline"]


def test_secretly_is_still_a_name():
    game = after_set_up("let secretly = blue", "secretly chooses n from [1, 2]", "secretly secretly chooses m from [3]")
    game.choose("2")
    game.choose("3")
    assert [str(move) for move in game.view("Red").moves] == ["Blue: 2", "Blue: (in secret)"]


@pytest.mark.parametrize(
    ("verb", "flag", "words"), [("chooses", "yes", "(in secret)"), ("secretly chooses", "no", "2")]
)
def test_a_variant_decides_whether_a_choice_is_secret(verb, flag, words):
    game = after_set_up(f"blue {verb} n from [1, 2]", more=f"    choices: {{n: {{secret: {flag}}}}}")
    game.choose("2")
    assert last_moves(game)[0] == words


def test_a_figure_cannot_be_placed_in_secret():
    with pytest.raises(aoe3.RulesError, match="a figure cannot be placed in secret"):
        rules_with("phases: {placement: {choices: {spot: {secret: yes}}}}")


def test_a_secret_marker_is_its_holders_until_revealed_and_again_once_set():
    wait = "red chooses n{} from [1]".format
    game = after_set_up(
        *("set blue.bid to 3", wait(1), "reveal blue.bid to red", wait(2)),
        *("reveal blue.bid to players", wait(3), "set blue.bid to 3"),
    )
    for expected in ([None, 3, None], [3, 3, None], [3, 3, 3]):
        assert seen(game, "markers", "players.blue.bid") == expected
        game.choose("1")
    assert seen(game, "markers", "players.blue.bid") == [None, 3, None]
    assert told(game, "Blue")[::3] == ["Blue's marker “bid” rises from 0 to 3", "Blue's marker “bid” stays at 3"]
    assert told(game, "Red")[0] == "Blue's marker “bid” is shown to Red: 3"
    assert told(game, "Yellow")[0] == "Blue's marker “bid” is shown to Red"
    assert len(told(game, "Yellow")) == 2


def test_a_secret_marker_that_no_player_holds_is_known_to_nobody():
    game = after_set_up("set omen to roll(1000)")
    assert seen(game, "markers", "omen") == [None] * 3
    assert told(game, "Red") == []
    assert game.get("omen") > 0 == game.view("Red").get("omen")
    guesses = {game.sample("Red", seed).get("omen") for seed in range(5)}
    assert len(guesses - {0, game.get("omen")}) == 5


def test_only_its_holder_sees_the_roll_for_a_secret_marker():
    game = after_set_up("set blue.bid to roll(6)")
    assert told(game, "Blue")[0] == f"A die of 6 sides shows {game.get('blue.bid')}"
    assert told(game, "Red") == []


def test_a_marker_that_holds_nothing_is_not_taken_for_a_secret():
    game = after_set_up("reveal blue.target to players")
    assert told(game, "Red")[0].endswith(": none")
    stores = board_of(Sight(position_of(game))).stores
    secret = {(store.thing.id, str(store.holder)): store.is_secret for store in stores if store.kind == "marker"}
    assert [secret["king", "None"], secret["target", "Blue"], secret["target", "Red"]] == [False, False, True]


def test_who_has_been_shown_a_marker_is_saved(tmp_path):
    game = after_set_up("set blue.bid to 3", "reveal blue.bid to red").sample("Red", 0)
    game.save(tmp_path / "game.json")
    assert seen(aoe3.Game.load(tmp_path / "game.json"), "markers", "players.blue.bid") == [3, 3, None]


def test_a_pick_among_face_down_tiles_is_seen_by_those_who_know_the_pile():
    game = after_set_up(
        *("draw 2 from card_deck to blue.closed", "reveal blue.closed to [blue, yellow]"),
        *("blue chooses card from blue.closed", "move card from blue.closed to card_deck"),
    )
    card = str(game.decision.options[0])
    game.choose(card)
    assert last_moves(game) == ["(in secret)", card, card, "(in secret)"]
    assert not [line for line in log_of(position_of(game)) if card in line.words]
    assert told(game, "Blue")[-1] == f"Blue puts {card} in the deck of cards"


@pytest.mark.parametrize(
    "lines",
    [
        ["let own = blue.hand_cards", "blue chooses card from own"],
        ["blue chooses card from cards where card in blue.hand_cards"],
        ["blue chooses card from blue.hand_cards + blue.cards where card.natives > 0"],
    ],
)
def test_a_pick_is_hidden_however_the_tiles_come_to_be_options(lines):
    game = after_set_up("draw 2 from card_deck to blue.hand_cards", *lines)
    game.choose(game.decision.options[0])
    assert last_moves(game)[0] == "(in secret)"


def test_a_free_action_does_not_name_its_face_down_tile():
    action = """actions:
  bury:
    name: Bury
    verb: bury
    offered_at: test
    takes: discovery
    from: player.hand_cards
    do: move discovery from player.hand_cards to card_deck
"""
    game = after_set_up("draw 2 from card_deck to blue.hand_cards", "blue chooses n from [1]", more=action)
    assert not Sight(position_of(game)).shows_question
    own = str(game.decision.free_actions[0])
    game.choose(own)
    assert last_moves(game)[:2] == ["bury (in secret)", own]
    assert len({str(game.sample("Red", seed).decision.free_actions) for seed in range(5)}) > 1


def test_a_player_reads_their_secret_pile_but_not_a_deck_that_they_hold():
    game = after_set_up(
        "draw 2 from card_deck to blue.hand_cards", "shuffle blue.hand_cards", "draw 1 from card_deck to blue.closed"
    )
    hand = game.position["piles"]["players.blue.hand_cards"]
    assert seen(game, "piles", "players.blue.hand_cards") == [[None, None], hand, [None, None]]
    assert seen(game, "piles", "players.blue.closed") == [[None]] * 3
    assert [len(game.get(f"seen(blue.hand_cards, {player})")) for player in ("red", "blue")] == [0, 2]


def test_a_tile_once_seen_is_followed_until_it_is_shuffled():
    game = after_set_up(
        *("draw 2 from card_deck to blue.closed", "blue chooses card from blue.closed"),
        *("move card from blue.closed to blue.kept", "draw 1 from card_deck to blue.kept"),
        *("red chooses n from [1]", "shuffle blue.kept"),
    )
    game.choose(game.decision.options[1])
    card, key = game.position["piles"]["players.blue.kept"][0], "players.blue.kept"
    assert seen(game, "piles", key) == [[None, None], [card, None], [None, None]]
    game.choose("1")
    assert seen(game, "piles", key)[1] == [None, None]
    assert all(card in game.sample("Blue", seed).position["piles"][key] for seed in range(10))
