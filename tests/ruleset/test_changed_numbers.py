"""Settings, numbers and a box's spaces that a rule changes in play."""

import pytest

import aoe3
from aoe3.bots.changes import changed_between
from aoe3.engine.game import position_of
from aoe3.engine.inspect import inspect
from support import after_set_up, play_out, rules_with

STORM = """
    tile_kinds: {{omen: {{name: omen, tiles: {{storm: {{name: Storm, changes: {{{}}}}}}}}}}}
    piles:
      omen_deck: {{name: omen deck, holds: omen, starts_full: yes}}
      sky: {{name: sky, holds: omen, acts: yes}}
"""
TURN_UP = "draw 1 from omen_deck to sky"


@pytest.mark.parametrize(
    ("change", "formula", "usual", "changed"),
    [
        ("new_colonists: value - 2", "new_colonists", 5, 3),
        ("warfare.war_cost: value / 2", "warfare.war_cost", 10, 5),
        ("defending_shots.per_soldier: 3", "defending_shots(red, peru)", 1, 3),
        ("discovery.natives: value + 1", "[china.natives, max(each.natives for each in cards)]", (6, 6), (7, 7)),
        (
            "age.price: value - 4 if age == age_1 else value",
            "[list_price(settlers), list_price(navy)]",
            (10, 20),
            (6, 20),
        ),
        ("colonist_dock.spaces: value - 2", "colonist_dock.spaces", 3, 1),
        ("colonist_dock.fewer: 0", "colonist_dock.spaces", 3, 4),
        ("warfare.spaces: value - 9", "[warfare.spaces, 1 if warfare.has_room else 0]", (4, 1), (0, 0)),
    ],
)
def test_a_card_changes_a_number_while_it_lies_open(change, formula, usual, changed):
    games = [after_set_up(f"add a soldier of red to peru\n{line}", STORM.format(change)) for line in ("", TURN_UP)]
    assert [game.get(formula) for game in games] == [usual, changed]


def test_a_closed_space_is_refused_and_keeps_its_figure():
    lines = f"add 3 colonists of blue to warfare\n{TURN_UP}"
    game = after_set_up(lines, STORM.format("warfare.spaces: 2"))
    assert game.decision.why_not("colonist in Warfare") == "Warfare is full."
    assert len(position_of(game).numbered_spaces(inspect(game.rules).thing("boxes.warfare"))) == 3
    assert play_out(game).over


def test_an_opened_space_takes_a_figure():
    game = after_set_up(f"add 4 colonists of blue to warfare\n{TURN_UP}", STORM.format("warfare.spaces: value + 1"))
    game.choose("colonist in Warfare")
    assert "a colonist in Warfare" not in game.decision.options
    assert game.get("count(warfare.figures)") == 5


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("natives: value + 1", "write `discovery.natives`"),
        ("war_cost: value + 1", "write `warfare.war_cost`"),
        ("warfare.cost: 1", "It has: .*warfare.war_cost"),
        ("age_1.price: 5", "Write `age.price`"),
        ("income_sets.jokers: 3", "a number of this table's rows"),
        ("settings.new_colonists: 3", "Write just `new_colonists`"),
        ("specialists.training.fee: 3", "`training.fee`"),
        ("region_scoring.figures_needed: count(region.figures)", "change the line"),
        ("warfare.war_cost: yes", "a number is needed"),
        ("warfare.spaces: warfare.spaces + 1", "wait on one another|rest on themselves"),
    ],
)
def test_a_change_that_cannot_be_made_is_a_fault(change, message):
    with pytest.raises(aoe3.RulesError, match=message):
        after_set_up(TURN_UP, STORM.format(change))


@pytest.mark.parametrize(("change", "count"), [("value - 5", 1), ("{to: value - 5, whose: anyone}", 0)])
def test_a_building_that_changes_a_number_for_all_must_say_so(change, count):
    rules = rules_with(f"buildings: {{arsenal: {{name: Arsenal, age: 1, changes: {{warfare.war_cost: {change}}}}}}}")
    assert sum("for every player" in each.message for each in rules.warnings) == count


@pytest.mark.parametrize(("number", "box"), [("warfare.spaces", "warfare"), ("discovery.natives", "discovery")])
def test_bots_learn_which_box_has_changed(number, box):
    rules = rules_with(f"rules: {{more: {{name: More, changes: {{{number}: value + 1}}}}}}")
    assert f"boxes.{box}" in changed_between(aoe3.load_rules(), rules)


@pytest.mark.parametrize("spaces", ["size", "warfare.spaces"])
def test_spaces_follow_a_number_that_they_rest_on_indirectly(spaces):
    own = f"values: {{size: {{name: Size, is: warfare.space_count}}}}\nboxes: {{trade_goods: {{spaces: {spaces}}}}}"
    assert after_set_up(TURN_UP, own, STORM.format("warfare.space_count: 2")).get("trade_goods.spaces") == 2


def test_an_open_space_is_free_though_closed_ones_are_taken():
    lines = f"add 4 colonists of blue to warfare\nremove first(warfare.figures, 2)\n{TURN_UP}"
    assert "a colonist in Warfare" in after_set_up(lines, STORM.format("warfare.spaces: 2")).decision.options


def test_each_copy_of_a_counter_has_its_own_natives_and_texts_keep_the_printed_ones():
    own = """
        markers: {failures: {name: failures, of: counter, each_copy: yes}}
        rules: {worn: {name: Worn, changes: {discovery.natives: value - discovery.failures, warfare.war_cost: 1}}}
    """
    game = after_set_up("increase first(peru.counter).failures by 1", own)
    counter, inspector = game.get("first(peru.counter)"), inspect(game.rules)
    assert game.get("first(peru.counter).natives") == counter.numbers["natives"] - 1
    assert "$10" in inspector.text(inspector.thing("boxes.warfare").entry)
    assert str(counter.numbers["natives"]) in inspector.text(counter.entry)


def test_a_question_can_be_one_of_yes_or_no():
    game = after_set_up("red chooses answer from [yes, no]\nif answer: red gains 1 VP")
    game.choose("yes")
    assert game.get("red.vp") == 1
