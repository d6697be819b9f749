import aoe3
from aoe3.engine.game import position_of, with_log
from aoe3.views.log import log_of
from support import play_out, random_game, rules_with


def test_a_placement_is_told_once_and_any_other_move_from_hand_is_news():
    rule = "rules: {early: {name: Early, when: {after set_up: move first(figures of red in hand) to caribbean}}}"
    game = aoe3.Game(rules_with(rule), 2, seed=3)
    game.choose("a colonist in Warfare")
    log = log_of(position_of(game))
    assert "Early: Red moves a colonist from hand to the Caribbean" in [line.words for line in log if not line.chore]
    assert [line.words for line in log if line.move == 1] == [f"{game.moves[0].player} places a colonist in Warfare"]


def test_dealing_and_emptying_are_chores_and_a_turned_up_card_is_not():
    game = aoe3.Game(
        rules_with("rules: {a: {name: A, when: {after set_up: draw 1 from card_deck to drawn_card}}}"), 2, 3
    )
    while game.round == 1:
        game.choose("a colonist in Merchant Shipping" if game.stage == "placement" else game.decision.options[0])
    log = log_of(position_of(game))
    assert {line.chore for line in log if line.words.endswith("for the goods on offer")} == {True}
    assert {line.chore for line in log if "returns 5 colonists from Merchant Shipping" in line.words} == {True}
    assert {line.chore for line in log if line.kind == "tiles" and str(line.subject).startswith("cards.")} == {False}


def test_the_log_has_every_move_and_no_hidden_marker():
    game = random_game(players=2, moves=60)
    log = log_of(position_of(game))
    assert [(line.move, str(line.player)) for line in log if line.kind == "move"] == [
        (number, move.player) for number, move in enumerate(game.moves, 1)
    ]
    assert "last_income" in {line.what for line in game.ledger} - {line.what for line in log}
    assert log_of(position_of(game), first_move=30) == [line for line in log if line.move >= 30]


def test_a_log_that_is_found_afterwards_is_the_one_noted_in_play():
    rules = aoe3.load_rules(variants=["events", "sealed-bids"])
    games = [aoe3.Game(rules, 3, 5), with_log(aoe3.Game(rules, 3, 5))]
    for game in games:
        play_out(game, moves=80)
    found, noted = ([line.words for line in log_of(position_of(game))] for game in games)
    assert found == noted
    assert any(" ships " in line for line in found)
