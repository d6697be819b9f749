"""What a rule's `log` means, how it is checked, and what it must leave alone."""

import pytest

import aoe3
from aoe3.bots.changes import changed_between
from aoe3.engine.game import position_of
from aoe3.engine.inspect import inspect
from aoe3.views.log import log_of, rehearse_log
from aoe3.workbench.mutation.mutants import mutants_of
from support import random_game, rules_with

PARTS = """
markers:
  bid: {name: bid, of: player, secret: yes}
piles:
  closed: {name: closed cards, holds: cards, of: player, secret: yes}
"""


def rule(effect, log, more=""):
    lines = "".join(f"\n        {line}" for line in effect.split(";"))
    return f"{PARTS}{more}\nrules:\n  test:\n    name: Test\n    log: {log}\n    when:\n      after set_up: |{lines}\n"


def play(effect, log, *moves, more=""):
    game = aoe3.Game(rules_with(rule(effect, log, more)), 2, 1)
    for move in moves:
        game.choose(move)
    return game


def said(game, language="en", viewer=None):
    position = position_of(game)
    log = log_of(position, language, viewers=[seat for seat in position.seats if seat.name() == viewer])
    return [line.words for line in log if line.rule_key in ("rules.test", "procedures.pass_on") and not line.chore]


def test_a_sentence_stands_for_its_line_and_the_ledger_keeps_the_change():
    game = play("red gains 3 VP", '{red gains: {en: "{red} wins {amount VP}", de: "{red} gewinnt {amount VP}"}}')
    assert (said(game), said(game, "de")) == (["Red wins 3 VP"], ["Rot gewinnt 3 SP"])
    assert [(line.kind, line.amount, line.words) for line in game.ledger if line.rule == "rules.test"] == [
        ("resource", 3, "Red gains 3 VP")
    ]


def test_a_sentence_sees_the_table_as_it_was_before_its_line():
    game = play("red gains 3 VP;red gains 4 VP", '{red gains: "{red.vp} so far"}')
    assert said(game) == ["0 so far", "3 so far"]


def test_amount_is_what_changed_hands():
    assert said(play("red gains 1 ship;red loses 5 ships", '{red: "{amount}"}')) == ["1", "1"]


def test_the_first_sentence_that_fits_is_said_or_else_the_stock_one():
    log = '{red gains: [{if: n == 1, en: One}, {if: n < 3, en: "Few"}, {if: n == 4, en: ""}]}'
    assert said(play("for n in range(1, 4):;  red gains n VP", log)) == ["One", "Few", "Test: Red gains 3 VP"]


def test_a_test_is_told_only_if_it_holds_and_the_longest_key_wins():
    log = "{if: Any, if 2: Second}"
    assert said(play("if 1 > 2: do nothing;if 2 > 1: do nothing;if 3 > 1: do nothing", log)) == ["Second", "Any"]


@pytest.mark.parametrize(
    ("options", "moves", "words"),
    [("[1, 2]", ["2"], "Took 2"), ("[1]", ["decline"], "Passed"), ("range(1, 0)", [], "Test: Stuck")],
)
def test_a_choice_has_three_outcomes(options, moves, words):
    log = '{red may choose: "Took {n}", no n: Passed, no option for n: Stuck}'
    assert said(play(f"red may choose n from {options}", log, *moves)) == [words]


def test_one_player_declines_and_the_next_has_no_option():
    effect = "for each in [red, blue]:;  each may choose n from [1] where each == red"
    assert said(play(effect, "{no n: Passed, no option for n: Stuck}", "decline")) == ["Passed", "Test: Stuck"]


@pytest.mark.parametrize(
    ("log", "message"),
    [
        ("{red gain: Hi}", "(?s)no line of `test` begins with `red gain`.*Did you mean `red gains`"),
        ('{red gains: "{amuont}"}', "(?s)amuont.*Did you mean `amount`"),
        ('{red gains: {en: Hi, de: "{rot}"}}', "rot"),
        ("{red gains: {en: Hi, fr: Salut}}", "fr"),
        ("{red gains: {if: 3, en: Hi}}", "yes or no"),
        ("{red gains: {if: yes}}", "this sentence has no words"),
        ('{no n: "{n}"}', "`n`"),
        ('{red gains: "{roll(6)}"}', "roll"),
    ],
)
def test_a_slip_is_a_fault_with_its_line(log, message):
    with pytest.raises(aoe3.RulesError, match=message) as raised:
        rules_with(rule("red gains 1 VP;red may choose n from [1]", log))
    assert raised.value.faults[0].location.line == 9


def test_a_failing_formula_stops_no_game_but_is_found_by_the_check():
    game = play("red gains 1 VP", '{red gains: "{first(red.goods)}"}')
    assert said(game) == ["Test: Red gains 1 VP"]
    with pytest.raises(aoe3.RulesError, match=r"1\.yaml:9"):
        rehearse_log(position_of(game))


def test_rewording_one_language_is_warned_of():
    rules = rules_with("procedures: {start_war: {log: {attacker chooses: {en: War!}}}}")
    assert any("the German sentence still reads as before" in each.message for each in rules.warnings)


def test_an_effect_written_anew_loses_its_old_sentences():
    anew = "procedures: {hand_out_supplies: {text: x, do: 'for player in players: player gains $starting_money'}}"
    words = [line.words for line in log_of(position_of(aoe3.Game(rules_with(anew), 2, 1)))]
    assert words[0] == "Red gains $10"


def test_log_article_and_amount_are_still_a_users_names():
    more = "resources: {log: {name: log}, article: {name: article}}"
    game = play("let amount = 7;red gains 2 log", '{red gains: "{amount} and {2 log}"}', more=more)
    assert said(game) == ["7 and 2 logs"]


def test_words_change_no_game_no_digest_and_make_no_mutant():
    base = aoe3.load_rules()
    worded = rules_with(
        """
        boxes: {warfare: {log: {for figure: [{if: round > 2, en: "{count(this.figures) + 1}"}]}}}
        buildings: {settlers: {log: {owner gains: "5"}}}
        regions: {peru: {article: {de: das}}}
        """
    )
    assert changed_between(base, worded) == []
    source = inspect(worded).source
    assert mutants_of(source, [source.layers.later[0].file]) == []
    assert random_game(base).ledger[-1].amount == random_game(worded).ledger[-1].amount
    assert random_game(base).moves == random_game(worded).moves


# Secrets

PASS_ON = """
procedures:
  pass_on: {name: Passing on, takes: n as number, do: do nothing, log: {do nothing: ["Got {n}", Got it]}}
"""


def test_a_secret_answer_is_told_to_its_chooser_alone():
    game = play("blue secretly chooses n from [3, 4]", '{blue secretly: "Blue takes {n}"}', "4")
    assert said(game, viewer="Blue") == ["Blue takes 4"]
    assert said(game, viewer="Red") == said(game) == ["Test: Blue chooses in secret"]


def test_a_secret_marker_is_named_only_to_those_who_know_it():
    effect = "set blue.bid to 3;do nothing;reveal blue.bid to red;do nothing"
    game = play(effect, '{do nothing: ["Bid {blue.bid}", Some bid], reveal: "", set: ""}')
    assert said(game, viewer="Red") == ["Some bid", "Bid 3"]
    assert said(game, viewer="Blue") == ["Bid 3", "Bid 3"]


@pytest.mark.parametrize(
    ("effect", "log"),
    [
        ("do nothing", '{do nothing: "{n}"}'),
        ("let m = n + 1;do nothing", '{do nothing: "{m}"}'),
        ("let m = 0;if n > 3: set m to 1;do nothing", '{do nothing: "{m}"}'),
        ("do nothing", "{do nothing: {if: n > 3, en: High}}"),
        ("pass_on(n)", "{}"),
        ("if n > 3: set blue.bid to 1", "{set blue.bid: Set}"),
        ("set blue.bid to n;do nothing", '{do nothing: "{sum(each.bid for each in players)}"}'),
        ("draw 1 from card_deck to blue.closed where it.natives == n;do nothing", '{do nothing: "{blue.closed}"}'),
        (
            "draw 1 from card_deck to blue.closed where it.natives == 2 * n - 3;do nothing",
            '{do nothing: "{seen(blue.closed, blue)}"}',
        ),
        ("draw 1 from card_deck to blue.closed where it.natives == n;pass_on(first(blue.closed).natives)", "{}"),
    ],
)
def test_the_others_read_the_same_whatever_the_secret_is(effect, log):
    rules = rules_with(rule(f"blue secretly chooses n from [3, 4];{effect}", log, PASS_ON))
    logs = []
    for answer in "34":
        game = aoe3.Game(rules, 2, 1)
        game.choose(answer)
        everything = [line.words for line in log_of(position_of(game), viewers=None) if line.kind != "move"]
        logs.append((said(game, viewer="Red"), said(game.sample("Red", 0), viewer="Red"), everything))
    assert logs[0][:2] == logs[1][:2]
    assert logs[0][2] != logs[1][2]


def test_why_a_player_is_passed_over_is_not_told_if_it_rests_on_a_secret():
    choices = "    choices: {n: {conditions: {rich: {require: blue.bid > n, reason: 'The bid is {blue.bid}.'}}}}\n"
    game = aoe3.Game(rules_with(rule("set blue.bid to 2;blue chooses n from [5]", "{}") + choices), 2, 1)
    assert said(game, viewer="Red") == []
    assert "Test: Blue is passed over. The bid is 2" in [each.words for each in log_of(position_of(game), viewers=None)]
