"""What the engine keeps or skips to save time must never show."""

import json
import random

import pytest

import aoe3
from aoe3.engine.game import with_log
from aoe3.engine.runtime.cells import DEPTH, FRAME, OPEN
from aoe3.engine.runtime.chance import digest, in_drawn_order
from stacked import EXPANSIONS
from support import after_set_up, rules_with


@pytest.mark.parametrize("change", ["{}", "{target: factory if building == navy else value}"])
def test_a_value_tells_the_copies_of_a_tile_apart(change):
    rules = rules_with(f"""
        markers: {{uses: {{name: Uses, of: building, each_copy: yes}}}}
        buildings: {{mill: {{name: Mill, age: 1, copies: 2}}}}
        values: {{target: {{name: Target, takes: building, is: "first([building])"}}}}
        rules:
          grind:
            name: Grind
            changes: {change}
            when:
              after set_up: |
                for each in (building_supply + building_offer) where it == mill:
                  let chosen = target(each)
                  increase chosen.uses by 1
                  red gains chosen.uses VP
    """)
    assert aoe3.Game(rules, 2, 1).scores["Red"] == 1 + 1


def test_a_change_that_takes_too_much_work_fails_in_every_game():
    rules = rules_with("""
        values: {heavy: {name: Heavy, takes: number, is: 0}}
        rules:
          toil:
            name: Toil
            changes: {heavy: "min(value, count(range(1, 9000)))"}
            when: {after set_up: "red gains sum(heavy(n) for n in range(1, 150)) VP"}
    """)
    for _ in range(2):
        with pytest.raises(aoe3.RulesError, match="list items without a choice"):
            aoe3.Game(rules, 2, 1)


def test_a_change_is_in_the_ledger_each_time_that_it_acts():
    rules = rules_with("""
        values: {gift: {name: Gift, takes: number, is: 1}}
        rules:
          giving:
            name: Giving
            changes: {gift: value + 1}
            when:
              after set_up: |
                for player in players:
                  player gains gift(0) VP
    """)
    assert sum(line.kind == "change" for line in aoe3.Game(rules, 3, 1).ledger) == 3


def test_a_long_list_of_options_can_have_a_condition_with_two_loops():
    rules = rules_with("""
        rules:
          bid:
            name: Bid
            when: {after set_up: "red chooses n from range(1, 4000)"}
            choices:
              n:
                conditions:
                  high: {require: "any(any(one.vp + other.vp + 10 < n for other in players) for one in players)"}
    """)
    assert len(aoe3.Game(rules, 2, 1).decision.options) == 4000 - 10


def variables(game):
    return game._cells[FRAME][:DEPTH]


@pytest.mark.parametrize("variants", [[], EXPANSIONS])
@pytest.mark.parametrize("seed", range(3))
def test_the_short_cuts_play_as_the_plain_instructions_do(variants, seed):
    quick = aoe3.Game(aoe3.load_rules(variants=variants), 2 + seed, seed)
    plain, chance = with_log(quick), random.Random(seed)
    while quick.decision:
        assert (quick._cells[OPEN], variables(quick)) == (plain._cells[OPEN], variables(plain))
        index = chance.randrange(len(quick.decision.options))
        for game in (quick, plain):
            game.choose(game.decision.options[index])
    assert (quick.position, quick.ledger) == (plain.position, plain.ledger)


def test_a_loop_tests_each_item_only_when_its_turn_comes():
    lines = """
        add a soldier of red to discovery
        for player in players:
          if any(figures of player in discovery):
            player gains 1 VP
            add a soldier of blue to discovery
    """
    assert after_set_up(lines).get("[red.vp, blue.vp]") == (1, 1)


def test_a_fault_just_after_a_skipped_sentence_is_at_its_own_line():
    toll = """
        rules:
          toll:
            name: Toll
            when:
              after set_up: |
                if round == 1:
                  red pays $99
            log: {if round: The toll is due}
    """
    with pytest.raises(aoe3.RulesError, match=r"1\.yaml:7:.*must pay \$99"):
        aoe3.Game(rules_with(toll), 2, 1)


def test_short_cuts_do_not_stretch_the_limit_on_steps():
    lines = "for n in range(1, 6000):\n  for region in regions:\n    if region.discovered: do nothing"
    with pytest.raises(aoe3.RulesError, match="100,000 steps"):
        after_set_up(lines)


@pytest.mark.parametrize(
    ("test", "passing"),
    [
        ("it != me and any(figures of it in hand)", 1),
        ("any(figures of it in hand) and me != it and it != me", 1),
        ("it != me and it != you and any(figures of it in hand)", 0),
        ("it != it and any(figures of it in hand)", 0),
        ("me != you and any(figures of it in hand)", 2),
        ("any(figures of it in hand) and any(figures of it in hand)", 2),
        ("any(figures of it in hand) and not any(figures of it in hand)", 0),
    ],
)
def test_a_filter_keeps_each_of_its_tests_in_force(test, passing):
    game = after_set_up("do nothing")
    names = {"me": game.get("red"), "you": game.get("blue")}
    assert game.get(f"count(players where {test})", **names) == passing
    assert game.get(f"any(players where {test})", **names) == bool(passing)


@pytest.mark.parametrize(
    "line",
    [
        "for region in regions:\n  if region.discovered: red gains 1 VP",
        "red gains count(regions where it.discovered) VP",
        "if round >= 0:\n  let one = 0\n  let two = 0\n  let three = captain\n"
        "for region in regions where it.discovered and not it.discovered:\n  if region.discovered: red gains 1 VP",
    ],
)
def test_variables_are_the_same_whether_a_loop_was_cut_short_or_not(line):
    # The first lines push the loop's variable past those that Placement itself sets.
    effect = json.dumps("".join(f"let n{n} = 0\n" for n in range(8)) + line)
    rules = rules_with("rules: {tally: {name: Tally, when: {before placement: " + effect + "}}}")
    first, second = aoe3.Game(rules, 2, 1), aoe3.Game(rules, 2, 1)
    assert variables(first) == variables(second) == variables(with_log(first))


def test_a_filter_of_the_regions_follows_each_cell_that_it_reads():
    lines = """
        for n in range(1, 4):
          if n == 2: set peru.discovered to yes
          if n == 3: move brazil.counter to red.counters
          if n == 4: set peru.discovered to no
          red gains 9 * red.vp + count(regions where not it.discovered and any(it.counter)) VP
    """
    # Each count is the next digit. All regions but the Caribbean start unknown.
    assert after_set_up(lines).scores["Red"] == 8767


@pytest.mark.parametrize(
    ("only_if", "change"),
    [
        ("round == 1 and count(players) == 2", "{}"),
        ("is_cosy", "{}"),
        ("round == 1 and always", "{always: value and count(players) == 2}"),
        ("round == 1 and not any(figures of yellow in hand)", "{}"),
    ],
)
def test_a_phase_that_was_played_in_one_game_is_skipped_in_the_same_round_of_another(only_if, change):
    rules = rules_with(f"""
        phases: {{placement: {{only_if: {only_if}}}}}
        values:
          is_cosy: {{name: Cosy, is: round > 1 or count(players) == 2}}
          always: {{name: Always, is: round > 0}}
        rules: {{small: {{name: Small, changes: {change}, when: {{after income: end the game}}}}}}
    """)
    assert [aoe3.Game(rules, players, 1).over for players in (2, 3, 2)] == [False, True, False]


def test_a_kept_filter_gives_way_to_a_change_of_its_value():
    lines = "red gains count(unknown_regions) VP\nred gains $1\nblue gains count(unknown_regions) VP"
    lost = "rules: {lost: {name: Lost, changes: {unknown_regions: 'value - peru if red.money > 10 else value'}}}"
    game = after_set_up("red loses $99\nred gains $10\n" + lines, lost)
    assert game.get("[red.vp, blue.vp]") == (8, 7)


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("[3, 4, 5] where me.vp >= it", (3, 4)),
        ("count(players where it.vp >= 4)", 1),
        ("any(players where count(figures of it in there) >= 2)", True),
        ("any(players where count(figures of it in there) >= 3)", False),
        ("any((players - blue) where count(figures of it in there) >= 2)", False),
        ("any(players where count(figures of me in there) >= 2)", False),
        ("any(players where count(soldiers of it in there) >= 2)", False),
        ("[me, blue, me] - me - [yellow] == [blue, me]", True),
    ],
)
def test_a_formula_with_a_closure_of_its_own_means_what_it_says(formula, result):
    game = after_set_up("red gains 4 VP\nadd a colonist of red to peru\nadd 2 colonists of blue to peru")
    assert game.get(formula, me=game.get("red"), there=game.get("peru")) == result


def test_copies_that_are_told_apart_are_shuffled_alike_however_they_lay():
    game = aoe3.Game(rules_with("markers: {uses: {name: Uses, of: building, each_copy: yes}}"), 2, 1)
    pile = game.get("building_supply + building_offer")
    for number in map(digest, "abcde"):
        one, other = in_drawn_order(pile, number), in_drawn_order(pile[::-1], number)
        assert [tile.own_key for tile in one] == [tile.own_key for tile in other]
    assert "buildings.settlers#2" in [tile.own_key for tile in pile]


@pytest.mark.parametrize("moment", ["after set_up", "before placement"])
def test_a_phases_test_draws_on_the_work_budget_in_every_game(moment):
    rules = rules_with(f"""
        phases: {{placement: {{only_if: "count(range(1, 10000)) > 0"}}}}
        rules:
          toil:
            name: Toil
            when:
              {moment}: |
                if count(players) == 3: red gains max(count(range(1, 9950)) for n in range(1, 100)) VP
    """)
    assert aoe3.Game(rules, 2, 1).stage == "placement"
    with pytest.raises(aoe3.RulesError, match="list items without a choice"):
        aoe3.Game(rules, 3, 1)
