"""Who places next and which spots are open, which the short cut for placements keeps from move to move."""

import json

import pytest

import aoe3
from aoe3.engine.game import build_rules, with_log
from aoe3.engine.inspect import Probes
from aoe3.ruleset.selection import Selection
from support import after_set_up, play_out, rules_with


def test_a_condition_of_a_box_is_asked_of_each_kind_of_figure_in_hand():
    rules = rules_with("""
        boxes: {discovery: {conditions: {led: {require: figure.kind == captain, reason: Captains only.}}}}
        rules: {crew: {name: Crew, when: {after set_up: first(players) gains a captain}}}
    """)
    options = map(str, aoe3.Game(rules, 2, 1).decision.options)
    assert [each for each in options if "Discovery" in each] == ["a captain in Discovery"]


def choosers(game, moves):
    """Who is asked, when each puts a colonist into Discovery."""
    asked = []
    for _ in range(moves):
        asked.append(game.decision.player)
        game.choose("a colonist in Discovery")
    return asked


def test_a_new_turn_order_holds_from_the_next_time_round_the_table():
    push = "actions: {push: {name: Push, verb: push, offered_at: placement, do: move player to the front}}"
    game = after_set_up("do nothing", push)
    assert choosers(game, 1) == ["Red"]
    game.choose("push")
    assert choosers(game, 5) == ["Blue", "Blue", "Red", "Blue", "Red"]


def test_a_player_with_more_figures_places_the_last_ones_alone():
    game = after_set_up("red gains 2 colonists")
    assert choosers(game, 12) == ["Red", "Blue"] * 5 + ["Red", "Red"]
    assert game.stage == "discovery"


def test_two_games_that_take_turns_each_know_their_own_full_boxes():
    one = after_set_up("do nothing")
    other = one.clone()
    for _ in range(4):
        one.choose("a colonist in Warfare")
        other.choose("a colonist in Discovery")
    assert "a colonist in Warfare" not in one.decision.options
    assert "a colonist in Warfare" in other.decision.options


def test_a_fault_at_a_placement_points_to_the_kind_that_was_placed_before():
    others = ("captain", "merchant", "missionary", "soldier")
    kinds = "".join(f"  {kind}: {{numbers: {{load: 9}}}}\n" for kind in others)
    full = "{conditions: {full: {require: count(figures in boxes) < min(k.load for k in kinds), reason: Full}}}"
    boxes = "initiative colonist_dock trade_goods merchant_shipping capital_building discovery specialists warfare"
    closed = ", ".join(f"{box}: {full}" for box in boxes.split())
    rules = rules_with(f"figures:\n{kinds}  colonist: {{numbers: {{load: 2}}}}\nboxes: {{{closed}}}")
    with pytest.raises(aoe3.RulesError, match=r"`figures\.colonist\.numbers\.load` to 2"):
        play_out(aoe3.Game(rules, 2, 1))


def test_the_base_game_goes_from_one_placement_to_the_next_in_one_step(monkeypatch):
    game, steps = aoe3.Game(aoe3.load_rules(), 4, 1), []
    machine = game.rules._program.machine
    counted = [lambda c, v, step=step: steps.append(step) or step(c, v) for step in machine._quick]
    monkeypatch.setattr(machine, "_quick", counted)
    choosers(game, 10)
    assert len(steps) == 10


def warfare_is_open(game):
    return any("Warfare" in str(option) for option in game.decision.options)


@pytest.mark.parametrize(
    ("condition", "open_at_each_turn"),
    [
        ("count(figures of player in this) < 1", "yy ny ny ny"),
        ("count(figures of player in this) < 2", "yy yy ny ny"),
        ("count(colonists of player in this) != 1", "yy ny ny ny"),
        ("count(soldiers of player in this) < 1", "yy yy yy yn"),
        ("count(figures of red in this) < 2", "yy yn nn nn"),
        ("count(figures of player in discovery) < 2", "yy yy yn yn"),
    ],
)
def test_a_box_closes_to_a_player_as_soon_as_its_condition_says_so(condition, open_at_each_turn):
    """Red goes to Warfare, which has four spaces, whenever it is open. Any other figure goes to Discovery."""
    game = after_set_up("do nothing", f"boxes: {{warfare: {{conditions: {{few: {{require: {condition}}}}}}}}}")
    seen = ""
    for _ in range(8):
        seen += "y" if warfare_is_open(game) else "n"
        goes_to_war = seen[-1] == "y" and game.decision.player == "Red"
        game.choose("a colonist in Warfare" if goes_to_war else "a colonist in Discovery")
    assert seen == open_at_each_turn.replace(" ", "")


def test_a_reached_quota_does_not_hide_the_fault_of_an_earlier_condition():
    variant = """
        boxes:
          warfare:
            conditions:
              calm: {require: 1 / (1 - count(figures of player in this)) > 0}
              few: {require: count(figures of player in this) < 1}
    """
    game = after_set_up("do nothing", variant)
    game.choose("a colonist in Warfare")
    with pytest.raises(aoe3.RulesError, match="divides by zero"):
        game.choose("a colonist in Discovery")


def test_a_reached_quota_does_not_hide_a_fault_in_the_number_of_spaces():
    crowd = "rules: {crowd: {name: Crowd, changes: {initiative.spaces: value + 2 / (2 - count(figures in discovery))}}}"
    game = after_set_up("do nothing", crowd)
    for box in ("Initiative", "Initiative", "Discovery"):
        game.choose(f"a colonist in {box}")
    with pytest.raises(aoe3.RulesError, match="divides by zero"):
        game.choose("a colonist in Discovery")


def test_a_figure_on_a_named_space_counts_against_the_quota_of_its_box():
    variant = """
        boxes:
          warfare:
            named_spaces: {general: {name: General}}
            conditions: {few: {require: count(figures of player in this) < 1}}
    """
    game = after_set_up("do nothing", variant)
    choosers(game, 4)
    game.choose(next(option for option in game.decision.options if "General" in str(option)))
    choosers(game, 1)
    assert not warfare_is_open(game)


def test_a_fault_in_listing_placements_points_to_the_next_player_alone():
    grit = {"red": 5, "blue": 1, "yellow": 5, "green": 5, "orange": 5}
    players = json.dumps({colour: {"numbers": {"grit": number}} for colour, number in grit.items()})
    calm = "{conditions: {calm: {require: 1 / (player.grit - count(figures in discovery)) >= 0}}}"
    quick = after_set_up("do nothing", f"players: {players}\nboxes: {{warfare: {calm}}}")
    for game in (quick, with_log(quick)):
        with pytest.raises(aoe3.RulesError, match=r"players\.blue\.numbers\.grit") as caught:
            game.choose("a colonist in Discovery")
        assert "players.red" not in str(caught.value)


def test_clones_that_part_ways_each_know_their_own_quotas():
    one = after_set_up("do nothing")
    choosers(one, 2)
    other = one.clone()
    one.choose("a colonist in Initiative")
    other.choose("a colonist in Discovery")
    for game in (one, other):
        game.choose("a colonist in Discovery")
    assert "a colonist in Initiative" not in one.decision.options
    assert "a colonist in Initiative" in other.decision.options


def test_a_quota_that_an_empty_box_fails_keeps_it_closed():
    game = after_set_up(
        "do nothing", "boxes: {warfare: {conditions: {few: {require: count(figures of player in this) > 0}}}}"
    )
    for _ in range(3):
        assert not warfare_is_open(game)
        choosers(game, 1)


def test_a_quota_does_not_count_as_run_before_any_game():
    probes = Probes()
    build_rules(Selection().recipe(), probes)
    assert probes.known
    assert not probes.reached
