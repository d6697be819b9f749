"""Which changes are made to a rule file."""

import textwrap

import pytest

import aoe3
from aoe3.common.source import Snippet, SourceFile
from aoe3.language.parser import parse_effect
from aoe3.ruleset.selection import Selection
from aoe3.workbench.mutation.code_edits import effect_edits
from aoe3.workbench.mutation.run import plan_mutation


def selection_of(*texts, settings=()):
    files = [SourceFile(f"{n}.yaml", textwrap.dedent(text).lstrip("\n")) for n, text in enumerate(texts, 1)]
    return Selection().plus(files, settings=settings)


def changes(*texts, **flags):
    return [(str(each.location), each.change) for each in plan_mutation(selection_of(*texts, **flags)).mutants]


def edited(text):
    found = [text[: edit.start] + edit.new + text[edit.end :] for edit in effect_edits(Snippet.standalone(text, "e"))]
    for each in found:
        parse_effect(Snippet.standalone(each, "e"))
    return found


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        ("x gains $5", ["do nothing", "x gains $6", "x gains $4"]),
        ("x gains a soldier", ["do nothing", "x gains 2 soldier", "x gains 0 soldier"]),
        ("set x to 0  # not 7", ["do nothing  # not 7", "set x to 1  # not 7"]),
        ("set x to yes", ["do nothing", "set x to no"]),
        ("let x = (p) != q", ["do nothing", "let x = (p) == q"]),
        ("let x = p\nf(x)", ["let x = p\ndo nothing"]),
        ("do nothing", []),
        (
            "if p <= q: stop",
            ["if yes: stop", "if no: stop", "if p < q: stop", "if p > q: stop", "if p <= q: do nothing"],
        ),
        ("for x in y:\n  f\ng", ["for x in y:\n  do nothing\ng", "for x in y:\n  f\ndo nothing"]),
        ("p may choose x from y: do nothing", ["p must choose x from y: do nothing"]),
        ("p places x on y\nf(y)", ["p may place x on y\nf(y)", "p places x on y\ndo nothing"]),
        ("p chooses x from y\nf(x)", ["p may choose x from y\nf(x)", "p chooses x from y\ndo nothing"]),
        (
            "p secretly chooses x from y\nf(x)",
            ["p may secretly choose x from y\nf(x)", "p secretly chooses x from y\ndo nothing"],
        ),
    ],
)
def test_the_edits_of_an_effect(effect, expected):
    assert edited(effect) == expected


def test_a_loop_goes_with_its_block_and_nothing_more():
    assert "if p:\n  do nothing\n  h\n" in edited("if p:\n  for x in y:\n    f\n    if q:\n      g\n  h\n")


def test_numbers_change_wherever_they_are_played_and_nowhere_else():
    variant = """
        format: 1
        settings: {starting_money: 20}
        goods: {fur: {copies: 2, order: 40}}
        buildings:
          navy:
            text: "Worth {2 * per_ship} VP for 2 ships."
            points: "per_ship
              + 7"
        metrics: {most: {name: Most, is: 3}}
    """
    assert changes(variant) == [
        ("1.yaml:2", "`starting_money: 20` becomes `starting_money: 21`"),
        ("1.yaml:2", "`starting_money: 20` becomes `starting_money: 19`"),
        ("1.yaml:3", "`copies: 2` becomes `copies: 3`"),
        ("1.yaml:3", "`copies: 2` becomes `copies: 1`"),
        ("1.yaml:7", "`per_ship + 7` becomes `per_ship + 8`"),
        ("1.yaml:7", "`per_ship + 7` becomes `per_ship + 6`"),
    ]


def test_what_a_later_layer_replaces_is_not_changed():
    first, second = "settings: {starting_money: 20, seat_bonus: 3}", "settings: {starting_money: 0}"
    found = changes(first, second, settings=["settings.seat_bonus=2"])
    assert found == [("2.yaml:1", "`starting_money: 0` becomes `starting_money: 1`")]


def test_a_mutant_has_its_change_and_leaves_the_rules_as_they_were():
    selection = selection_of("settings: {starting_money: &sum 20, seat_bonus: 0, new_colonists: *sum}")
    more, fewer, _ = plan_mutation(selection).mutants
    games = [aoe3.Game(each.compile(selection.recipe()), 2) for each in (more, fewer)]
    assert [(game.get("red.money"), game.get("new_colonists")) for game in games] == [(21, 21), (19, 19)]


def test_what_cannot_change_play_is_set_apart():
    variant = """
        ranking: {most_money: {order: 30}, most_goods: {order: 31}}
        events: {heard: {name: Heard}, unheard: {name: Unheard}}
        rules:
          crier:
            name: Crier
            when:
              after income: |
                announce heard
                announce unheard
              heard: shuffle card_deck
    """
    mutants = plan_mutation(selection_of(variant)).mutants
    # Equal orders go by id, and `most_goods` is before `most_money`.
    assert {each.change: each.harmless for each in mutants if each.harmless} == {
        "`order: 30` becomes `order: 29`": "the order stays the same",
        "`order: 31` becomes `order: 32`": "the order stays the same",
        "`announce unheard` is left out": "no rule listens to this event",
    }
