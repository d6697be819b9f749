import copy
import pickle

import pytest

import aoe3
from aoe3.engine.game import position_of
from aoe3.views.ledger import ledger_of
from support import ROOT, play_out, random_game, rules_with


@pytest.fixture
def game():
    return aoe3.Game(aoe3.load_rules(), players=2, seed=1)


def line_at(source):
    name, _, number = source.partition(":")
    return (ROOT / name).read_text(encoding="utf-8").splitlines()[int(number) - 1]


def test_every_public_name_exists():
    assert all(getattr(aoe3, name) for name in aoe3.__all__)


def test_the_first_decision_offers_each_box_and_named_space(game):
    decision = game.decision
    assert (decision.player, decision.prompt, decision.id) == (game.turn_order[0], "Place a figure.", "placement.spot")
    assert len(decision.options) == 7 + 5
    assert "a colonist on the training space of Specialists" in decision.options
    assert decision.prompt_in("de") == "Setze eine Figur ein."


@pytest.mark.parametrize(
    "words", ["A COLONIST in the Colonist Dock.", "1 colonist in colonist_dock", "einen Kolonisten im Kolonistendock"]
)
def test_words_may_be_typed_freely(game, words):
    game.choose(words)
    assert game.moves[0].words == "a colonist in Colonist Dock"


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("a soldier in Discovery", "has no soldier in hand"),
        ("a colonist on the X space of Colonist Dock", "not open to placement"),
        ("a colonist in Specialists", "pick a space"),
        ("a colonist in Discovry", "Did you mean `a colonist in Discovery`"),
        ("2 colonists in Discovery", "The options are"),
        ("decline", "cannot be declined"),
        ("swap a soldier in Peru", "their own specialists"),
        ("", "The options are"),
        (3, "decision.options"),
        (None, "decision.options"),
    ],
)
def test_an_illegal_choice_says_why_and_changes_nothing(game, words, reason):
    before = game.position
    with pytest.raises(aoe3.IllegalChoice, match=reason):
        game.choose(words)
    assert (game.position, game.moves) == (before, [])


def test_a_refusal_points_at_its_condition(game):
    game.choose("a colonist in Initiative")
    game.choose("a colonist in Discovery")
    rules = rules_with("boxes: {initiative: {spaces: 1}}")
    with pytest.raises(aoe3.IllegalChoice) as refusal:
        game.choose("a colonist in Initiative")
    assert refusal.value.reason == "Initiative takes only 1 figure of each player."
    assert "< per_player" in line_at(refusal.value.source)
    small = aoe3.Game(rules, 2, 1)
    small.choose("a colonist in Initiative")
    assert small.decision.why_not("a colonist in Initiative", "de") == "Initiative ist voll."
    assert small.decision.why_not("a colonist in Discovery") is None


def test_an_option_from_an_earlier_decision_counts_by_its_words(game):
    option = game.decision.options[game.decision.options.index("a colonist on the soldier space of Specialists")]
    game.choose(option)
    with pytest.raises(aoe3.IllegalChoice, match="is full"):
        game.choose(option)


def test_nothing_can_be_chosen_after_the_end(game):
    assert game.winners == []
    with pytest.raises(aoe3.IllegalChoice, match="over"):
        play_out(game).choose("decline")


def test_a_free_action_is_listed_apart_and_does_not_use_the_choice_up():
    rules = rules_with("rules: {x: {name: X, when: {after set_up: add a captain of first(players) to peru}}}")
    game = aoe3.Game(rules, 2, 1)
    before = game.decision
    assert before.free_actions == ["swap a captain in Peru"]
    game.choose(before.free_actions[0])
    assert (game.decision.player, game.decision.options, game.decision.free_actions) == (
        before.player,
        before.options,
        [],
    )
    assert game.get("count(colonists in peru)") == 1


def test_players_may_pick_their_colours():
    assert aoe3.Game(aoe3.load_rules(), ["orange", "Grün"]).players == ["Orange", "Green"]


@pytest.mark.parametrize("players", [1, 6, ["Red", "Red"], ["Red", "Pink"]], ids=str)
def test_impossible_seats_are_refused(players):
    with pytest.raises(ValueError, match="player"):
        aoe3.Game(aoe3.load_rules(), players)


def test_a_ledger_line_names_the_rule_and_its_line(game):
    game.choose("a colonist in Initiative")
    first = game.moves[0].player
    line = next(line for line in play_out(game).ledger if line.rule == "boxes.initiative")
    assert (line.round, line.stage, line.player, line.what, line.amount) == (1, "initiative", first, "money", 1)
    assert str(line) == f"{first} gains $1"
    assert "figure.owner gains" in line_at(line.source)


def test_games_can_be_copied_and_pickled():
    game = random_game(moves=50)
    for twin in (copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert play_out(twin).position == play_out(game.clone()).position
    assert len(game.moves) == 50


def test_the_ledger_can_be_read_in_german(game):
    lines = ledger_of(position_of(game), "de")
    assert [line.words for line in lines[:2]] == ["Rot erhält $10", "Rot erhält 5 Kolonisten"]
