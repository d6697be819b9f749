"""A figure that is gone is gone, for every rule that still holds it."""

import pytest

from support import after_set_up

LAND = "add 2 colonists of red to caribbean\nadd a colonist of red to colonist_dock\nresolve colonist_dock"


def landed(variant, **more):
    game = after_set_up(LAND, variant, **more)
    game.choose("Caribbean")
    return game.get("count(colonists of red in caribbean)")


def test_a_second_trigger_does_not_remove_a_bystander():
    fever = "{name: Fever, when: {arrival: remove figure}}"
    assert landed(f"rules: {{fever: {fever}, storm: {{name: Storm, when: {{arrival: remove figure}}}}}}") == 2


@pytest.mark.parametrize("later", ["colonist moved", "arrival"])
def test_a_figure_that_a_phrase_has_removed_is_gone_for_later_triggers(later):
    assert (
        landed(f"rules: {{fever: {{name: Fever, when: {{figure moved: remove figure, {later}: remove figure}}}}}}") == 2
    )


def test_each_of_several_new_figures_is_followed_from_phrase_to_phrase():
    when = "{figure gained: 'if place == peru: move figure to brazil', soldier gained: move figure to canada}"
    game = after_set_up("add 2 soldiers of red to peru", f"rules: {{march: {{name: March, when: {when}}}}}")
    assert game.get("[count(soldiers in canada), count(soldiers in regions)]") == (2, 2)


def test_a_new_figure_that_is_removed_before_its_turn_is_gone():
    effect = '"move figure to peru\\nremove soldiers of player in hand"'
    game = after_set_up("red gains 2 soldiers", f"rules: {{r: {{name: R, when: {{soldier gained: {effect}}}}}}}")
    assert game.get("[count(soldiers in peru), count(soldiers in hand)]") == (1, 0)


def test_a_figure_that_a_procedure_removed_is_gone_for_its_caller():
    variant = """
    procedures: {drown: {name: Drown, takes: figure, do: remove figure}}
    rules: {storm: {name: Storm, when: {arrival: "drown(figure)\\nmove figure to peru\\ndrown(figure)"}}}
    """
    assert landed(variant) == 2


def test_a_figure_that_a_plugin_removed_is_gone(tmp_path):
    plugin = tmp_path / "storm.py"
    plugin.write_text(
        "import aoe3\n@aoe3.hookimpl\ndef aoe3_before(table, rule, args):\n"
        "    if rule == 'drown':\n        table.do('remove figure', figure=args['figure'])\n"
    )
    variant = """
    procedures: {drown: {name: Drown, takes: figure, do: remove figure}}
    rules: {storm: {name: Storm, when: {arrival: drown(figure)}}}
    """
    assert landed(variant, plugins=[plugin]) == 2


def test_a_box_passes_over_a_figure_that_a_trigger_has_removed():
    storm = "rules: {storm: {name: Storm, when: {arrival: remove figures of blue in colonist_dock}}}"
    game = after_set_up("add a colonist of red to colonist_dock\nadd a merchant of blue to colonist_dock\n"
                        "resolve colonist_dock", storm)  # fmt: skip
    game.choose("Caribbean")
    assert game.decision.id == "placement.spot"
    assert game.get("[blue.money, count(figures of blue in regions)]") == (10, 0)


@pytest.mark.parametrize(
    ("effect", "formula", "result"),
    [
        # Two variables may hold different figures that are alike.
        ("let a_ = first(hand.figures)\nlet b_ = first(hand.figures - a_)\nremove a_\nremove b_",
         "count(figures of red in hand)", 3),
        ("let one = first(hand.figures)\nremove figures of red in hand\nred gains a colonist\nremove one",
         "count(figures of red in hand)", 1),
        ("let party = figures of red in hand\nremove party\nfor figure in party:\n  figure.owner gains $1",
         "red.money", 15),
        ("let party = figures of red in hand\nlet one = first(party)\nremove one\nred gains $count(party - one)",
         "red.money", 14),
        ("let one = first(hand.figures)\nremove one\nreplace one with a soldier", "count(soldiers in hand)", 0),
        ("for figure in figures of red in hand:\n  remove figure\n  red gains $1", "red.money", 15),
        ("for figure in figures of red in hand:\n  remove figures of red in hand\n  red gains $1", "red.money", 11),
        ("add 3 colonists of red to warfare\nfor figure in warfare.figures:\n"
         "  move last(warfare.figures) to peru\n  red gains $1", "red.money", 12),
        ("add a soldier of red to warfare\nadd a colonist of red to warfare\nadd a captain of blue to warfare\n"
         "for figure in warfare.figures:\n  if figure.kind == soldier:\n    move last(warfare.figures) to the front\n"
         "  if figure.kind == colonist:\n    red gains $figure.space.number", "red.money", 13),
    ],
)  # fmt: skip
def test_variables_and_loops_follow_their_figures(effect, formula, result):
    assert after_set_up(effect).get(formula) == result


def test_an_earlier_position_still_holds_the_figure():
    storm = "rules: {storm: {name: Storm, when: {arrival: 'if region == peru: remove colonist_dock.figures'}}}"
    game = after_set_up(
        "set peru.discovered to yes\nadd 2 colonists of red to colonist_dock\nresolve colonist_dock", storm
    )
    game.clone().choose("Peru")
    game.choose("Caribbean")
    assert game.decision.id == "colonist_dock.region"
