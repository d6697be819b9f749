"""Each hook, on the smallest plugin that shows it."""

import pytest

import aoe3
from aoe3.bots.playing import play
from aoe3.bots.registry import make_bot
from aoe3.engine.inspect import inspect
from aoe3.ruleset.plugin_code.plugin import HOOKS, Plugin
from forked import run_forked
from support import PLUGINS, random_game, rules_with


def new_game(*plugins, variant="format: 1"):
    return aoe3.Game(rules_with(variant, plugins=plugins), players=2, seed=1)


def first_money(game):
    return game.get("first(players).money")


def test_rules_come_before_variants(plugin):
    rich = plugin("""
        @hook
        def aoe3_rules():
            return "settings: {starting_money: 30, starting_colonists: 2}"
    """)
    game = new_game(rich, variant="settings: {starting_colonists: 3}")
    assert (first_money(game), game.get("count(figures of red in hand)")) == (30, 3)


def test_a_variant_can_use_a_function_and_an_effect(plugin):
    words = plugin("""
        def present(table, player, amount):
            table.do("player gains $amount", player=player, amount=amount)

        @hook
        def aoe3_language():
            return [
                aoe3.Function("squared", "n as number", "number", lambda table, n: n * n),
                aoe3.Effect("present", "player, amount as number", present),
            ]
    """)
    variant = "rules: {gift: {name: Gift, when: {after set_up: 'present(first(players), squared(%s))'}}}"
    assert first_money(new_game(words, variant=variant % "3")) == 10 + 9
    with pytest.raises(aoe3.RulesError, match="number"):
        new_game(words, variant=variant % "peru")


def value_plugin(plugin, name, result):
    code = f"""
        @hook
        def aoe3_value(name, value, args):
            return {result} if name == "converts" and args["player"].id == "red" else None
    """
    return plugin(code, name)


def test_plugins_change_a_value_in_the_order_given(plugin):
    plus, times = value_plugin(plugin, "plus", "value + 2"), value_plugin(plugin, "times", "value * 10")
    assert new_game(plus, times).get("[converts(red), converts(blue)]") == (30, 1)
    assert new_game(times, plus).get("converts(red)") == 12


def test_a_changed_value_and_a_roll_are_booked_under_the_plugins_name():
    ledger = random_game(aoe3.load_rules(plugins=["empires", "dice-battles"]), players=2).ledger
    booked = {(line.kind, line.plugin) for line in ledger if line.rule.startswith("plugins.")}
    assert {("change", "empires"), ("roll", "dice-battles")} <= booked


def test_a_value_can_be_changed_to_zero(plugin):
    assert new_game(value_plugin(plugin, "none", "0")).get("converts(red)") == 0


def test_a_veto_takes_an_option_away_and_gives_its_reason(plugin):
    game = new_game(
        plugin("""
        @hook
        def aoe3_veto(choice, option):
            if choice == "placement.spot" and option[1].id == "warfare":
                return {"en": "We are at peace.", "de": "Es herrscht Frieden."}
    """)
    )
    assert "a colonist in Warfare" not in game.decision.options
    assert "a colonist in Discovery" in game.decision.options
    assert game.decision.why_not("a colonist in Warfare", "de") == "Es herrscht Frieden."
    with pytest.raises(aoe3.IllegalChoice, match=r"We are at peace.*mine\.py:5"):
        game.choose("a colonist in Warfare")


def moment_plugin(plugin, name, hook, rule, amount):
    code = f"""
        @hook
        def aoe3_{hook}(table, rule):
            if rule == "{rule}":
                table.do("red gains {amount} VP")
                return {True if hook == "instead" else None}
    """
    return plugin(code, name)


def test_before_instead_and_after_follow_the_rules_own_triggers(plugin):
    hooks = {"after": 5, "instead": 3, "before": 2}
    plugins = [moment_plugin(plugin, hook, hook, "hand_out_supplies", amount) for hook, amount in hooks.items()]
    variant = """
        rules:
          own: {name: Own, when: {before hand_out_supplies: red gains 1 VP, after hand_out_supplies: red gains 4 VP}}
    """
    ledger = new_game(*plugins, variant=variant).ledger
    lines = [(line.amount, line.plugin) for line in ledger if line.what == "vp"]
    assert lines[:5] == [(1, None), (2, "before"), (3, "instead"), (4, None), (5, "after")]
    assert not any(line.rule == "procedures.hand_out_supplies" for line in ledger)


@pytest.mark.parametrize(("rule", "times"), [("initiative", 8), ("final_scoring", 1), ("income_sets", 8 * 2)])
def test_a_plugin_acts_around_boxes_phases_and_tables(plugin, rule, times):
    plugins = [moment_plugin(plugin, hook, hook, rule, 1) for hook in ("before", "after")]
    ledger = random_game(aoe3.load_rules(plugins=plugins), players=2).ledger
    assert [line.plugin for line in ledger if line.plugin] == ["before", "after"] * times


def test_only_the_first_plugin_that_acts_instead_does_so(plugin):
    one, two = (moment_plugin(plugin, name, "instead", "offer_ship", 1) for name in ("one", "two"))
    game = new_game(two, one)
    assert [line.plugin for line in game.ledger if line.plugin] == ["two"]
    assert game.get("ships_waiting") == 0


def test_an_event_is_watched_and_booked_at_the_plugins_line(plugin):
    game = new_game(
        plugin("""
        @hook
        def aoe3_event(table, event, args):
            if event == "placed":
                table.do("player pays $1", player=args["figure"].owner)
    """)
    )
    player = game.decision.player
    game.choose("a colonist in Discovery")
    line = game.ledger[-1]
    assert (line.player, line.amount, line.rule, line.plugin) == (player, -1, "plugins.mine", "mine")
    assert line.source.endswith("mine.py:7")


def test_a_step_of_a_plugin_works_in_a_scenario(tmp_path):
    feature = """Feature: Grudges
      Scenario: Nobody has been attacked
        Given a 2-player game
        And the plugin dice-battles
        Then Red holds a grudge against Blue
    """
    (tmp_path / "grudge.feature").write_text(feature)
    done = run_forked("test", tmp_path)
    assert "0 passed, 1 failed" in done.stdout
    assert "no grudge" in done.stdout


def test_a_bot_of_a_plugin_plays():
    rules = aoe3.load_rules(plugins=["empires"])
    game = aoe3.Game(rules, players=2, seed=1)
    play(game, {"Red": make_bot("settler", rules, 1), "Blue": make_bot("random", rules, 1)})
    assert game.over
    assert next(move.words for move in game.moves if move.player == "Red") == "a colonist in Colonist Dock"


def test_the_shipped_plugins_use_every_hook():
    plugins = inspect(aoe3.load_rules(plugins=PLUGINS)).source.plugins
    assert {hook for plugin in plugins for hook in plugin.hooks} == set(HOOKS)
    assert {type(word) for plugin in plugins for word in plugin.language} == {aoe3.Function, aoe3.Effect}


def test_unused_hooks_are_neither_lowered_nor_called(plugin, monkeypatch):
    idle = aoe3.load_rules(plugins=[plugin("@hook\ndef aoe3_bots():\n    return {}")])
    watching = aoe3.load_rules(plugins=[plugin("@hook\ndef aoe3_event():\n    pass", "watching")])
    sizes = [len(rules._program.machine.code) for rules in (aoe3.load_rules(), idle, watching)]
    assert sizes[0] == sizes[1] < sizes[2]

    called = set()
    monkeypatch.setattr(Plugin, "hook", lambda self, hook, **arguments: called.add(hook))
    random_game(idle)
    assert called == set()
    random_game(watching)
    assert called == {"aoe3_event"}
