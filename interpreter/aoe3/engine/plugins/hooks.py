"""Calls plugins from the rules. A hook that no plugin has is never lowered, so it costs nothing."""

import copy
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeGuard, TypeVar

from aoe3.engine.plugins.plugin_table import Name, PluginTable, SnippetRunner
from aoe3.engine.plugins.python_values import frozen, type_of
from aoe3.engine.runtime.cells import FRAME, JOURNAL, Cells, Compute, Frame, Instruction
from aoe3.engine.runtime.choices import Choice, Refusal, Veto
from aoe3.engine.runtime.held_figures import catch_up
from aoe3.engine.runtime.machine import Machine, new_frame
from aoe3.engine.runtime.mutations import note_change
from aoe3.engine.runtime.places import Figure
from aoe3.engine.runtime.secrets import mark_frame
from aoe3.engine.runtime.things import Site, Thing
from aoe3.language import types as t
from aoe3.language.types import Type
from aoe3.ruleset.checked_rules import CheckedRules, Routine
from aoe3.ruleset.plugin_code.hookspecs import Ask
from aoe3.ruleset.plugin_code.plugin import Plugin

Result = TypeVar("Result")

# The frame of a plugin's question.
_PLUGIN, _ASK, _CHOOSER, _ANSWER, _SIZE = range(5)


class Hooks:
    """`choices` and `snippets` are first read during play, since the rules are lowered after the hooks."""

    def __init__(
        self, checked: CheckedRules, machine: Machine, choices: list[Choice], snippets: Callable[[], SnippetRunner]
    ) -> None:
        self._checked = checked
        self._machine = machine
        self._choices = choices
        self._snippets = snippets
        self._plugins = checked.plugins
        # A rule that a variant has removed is no typo in a plugin.
        self._gone = set(checked.layers.removed)
        self._choice_names: dict[str, Name] = {}
        self._answered = self._machine.emit(self._answer)
        self._unanswered = self._machine.emit(self._no_answer)
        self._sites = {plugin: Site(None, plugin.location_of("aoe3_answer")) for plugin in self.have("answer")}
        self._asks = {plugin: self._machine.emit(self._ask, site) for plugin, site in self._sites.items()}
        self.veto: Veto | None = self._veto if self.have("veto") else None

    def have(self, hook: str) -> list[Plugin]:
        return [plugin for plugin in self._plugins if f"aoe3_{hook}" in plugin.hooks]

    def moment(self, hook: str, routine: Routine, then: int, handled: int | None = None) -> int:
        """Call each plugin's `before`, `instead`, `after` or `event`. `handled` follows an `instead` that acted."""
        for plugin in reversed(self.have(hook)):
            instruction = self._moment(plugin, f"aoe3_{hook}", routine, then, handled)
            then = self._machine.emit(instruction, Site(None, plugin.location_of(f"aoe3_{hook}")))
        return then

    def _moment(self, plugin: Plugin, hook: str, routine: Routine, then: int, handled: int | None) -> Instruction:
        is_event, routines = routine.signature.kind == "event", self._checked.routines
        known = {name for name, other in routines.items() if (other.signature.kind == "event") == is_event}
        subject = {"event" if is_event else "rule": Name(routine.entry.id, known | self._gone)}
        names = [name for name, _ in routine.signature.parameters]

        def call(c: Cells, v: Frame) -> int:
            before = c[JOURNAL]
            result = self._hook(plugin, hook, c, True, args=dict(zip(names, v, strict=False)), **subject)
            catch_up(c, v, before, len(names))
            if handled is None:
                return self._go_on(plugin, hook, result, c, v, then)
            if result is None or isinstance(result, bool):
                return handled if result else then
            return self._go_on(plugin, hook, result, c, v, handled)

        return call

    def effect(self, name: str, args: list[Compute], then: int) -> Instruction:
        plugin, run = self._extension(name, args, can_act=True)
        return lambda c, v: self._go_on(plugin, name, run(c, v), c, v, then)

    def function(self, name: str, args: list[Compute], gives: Type) -> Compute:
        plugin, run = self._extension(name, args, can_act=False)
        return lambda c, v: _of_type(plugin, name, run(c, v), gives)

    def _extension(self, name: str, args: list[Compute], can_act: bool) -> tuple[Plugin, Compute]:
        plugin, extension = self._checked.extensions[name]

        def run(c: Cells, v: Frame) -> Any:
            given = [arg(c, v) for arg in args]
            return self.at_table(plugin, name, c, can_act, lambda table: extension.run(table, *given))

        return plugin, run

    def around_value(self, value: Routine, formula: Compute) -> Compute:
        plugins, checked = self.have("value"), self._checked
        if not plugins:
            return formula
        name, gives = Name(value.entry.id, {*checked.values, *self._gone}), checked.glossary.result_of(value.signature)
        names = [name for name, _ in value.signature.parameters]

        sites = {plugin: Site(None, plugin.location_of("aoe3_value")) for plugin in plugins}

        def changed(c: Cells, v: Frame) -> Any:
            result, args = formula(c, v), dict(zip(names, v, strict=False))
            for plugin in plugins:
                new = self._hook(plugin, "aoe3_value", c, False, name=name, value=result, args=args)
                if new is not None:
                    old, result = result, _of_type(plugin, "aoe3_value", new, gives)
                    note_change(c, sites[plugin], value.entry, old, result)
            return result

        return changed

    def _veto(self, c: Cells, choice: Choice, player: Thing, option: Any, language: str) -> Refusal | None:
        if choice.id not in self._choice_names:
            known = _ChoiceIds(self._choices, self._gone | {plugin.name for plugin in self._plugins})
            self._choice_names[choice.id] = Name(choice.id, known)
        for plugin in self.have("veto"):
            reason = self._hook(
                plugin, "aoe3_veto", c, False, choice=self._choice_names[choice.id], player=player, option=option
            )
            if reason is not None:
                if not _is_prose(reason):
                    raise plugin.wrong_result("aoe3_veto", reason, "the reason as text, or None")
                return Refusal(_in_language(reason, language), Site(None, plugin.location_of("aoe3_veto")))
        return None

    def _hook(self, plugin: Plugin, hook: str, c: Cells, can_act: bool, /, **arguments: object) -> object:
        return self.at_table(plugin, hook, c, can_act, lambda table: plugin.hook(hook, table=table, **arguments))

    def at_table(
        self, plugin: Plugin, hook: str, c: Cells, can_act: bool, run: Callable[[PluginTable], Result]
    ) -> Result:
        def call() -> Result:
            table = PluginTable(self._snippets(), plugin, c, can_act)
            result = run(table)
            table.keep_state()
            if table.has_peeked and isinstance(result, Ask) and _offers_tiles(result):
                return replace(result, secret=True)
            return result

        return plugin.guard(hook, call)

    # Questions

    def _go_on(self, plugin: Plugin, hook: str, result: object, c: Cells, v: Frame, then: int) -> int:
        if result is None:
            return then
        c[FRAME] = new_frame([plugin, _checked_ask(plugin, hook, result)], _SIZE, v, then)
        return ~self._asks[plugin]

    def _ask(self, c: Cells, v: Frame) -> int:
        plugin, ask = v[_PLUGIN], v[_ASK]
        choice = Choice(
            f"{plugin.name}.{ask.then}",
            self._sites[plugin],
            "may" if ask.may_decline else "chooses",
            _CHOOSER,
            lambda c, v: ask.options,
            asks=self._asks[plugin],
            chosen=self._answered,
            body=self._answered,
            declined=self._unanswered,
            prompt=lambda c, v, language: _in_language(ask.prompt, language),
            veto=self.veto,
            secret=ask.secret,
            private=ask.secret,
        )
        if ask.secret:
            mark_frame(v)
        return choice.offer(c, v, ask.player)

    def _no_answer(self, c: Cells, v: Frame) -> int:
        v[_ANSWER] = None
        return self._answered

    def _answer(self, c: Cells, v: Frame) -> int:
        plugin, ask = v[_PLUGIN], v[_ASK]
        arguments = {"then": ask.then, "player": ask.player, "answer": v[_ANSWER], "data": copy.deepcopy(ask.data)}
        result = self._hook(plugin, "aoe3_answer", c, True, **arguments)
        if result is None:
            return self._machine.leave
        v[_ASK] = _checked_ask(plugin, "aoe3_answer", result)
        return self._asks[plugin]


class _ChoiceIds(set[str]):
    """The rules' own choices. Those of plugins and of removed rules cannot be listed, so they all pass."""

    def __init__(self, choices: list[Choice], open_ended: set[str]) -> None:
        super().__init__(choice.id for choice in choices)
        self._open_ended = open_ended

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or str(name).partition(".")[0] in self._open_ended


def _checked_ask(plugin: Plugin, hook: str, ask: object) -> Ask:
    """A copy of the question that the plugin cannot change afterwards."""
    if not isinstance(ask, Ask):
        wanted = "True, None or an aoe3.Ask" if hook == "aoe3_instead" else "None or an aoe3.Ask"
        raise plugin.wrong_result(hook, ask, wanted)
    if "aoe3_answer" not in plugin.hooks:
        raise plugin.wrong_result(hook, "a question", "None, unless the plugin also has the hook aoe3_answer")
    if not isinstance(ask.player, Thing) or ask.player.type != t.PLAYER:
        raise plugin.wrong_result(hook, ask.player, "an Ask whose player is one of the game's players")
    if not _is_prose(ask.prompt):
        raise plugin.wrong_result(hook, ask.prompt, "an Ask whose prompt is text")
    options = frozen(list(ask.options)) if isinstance(ask.options, list | tuple | range) else None
    if options is None or not all(map(_can_be_option, options)):
        raise plugin.wrong_result(
            hook, ask.options, "an Ask with a list of words, numbers, things or groups of figures"
        )
    return replace(ask, options=options, data=plugin.guard(hook, copy.deepcopy, ask.data), secret=bool(ask.secret))


def _offers_tiles(ask: Ask) -> bool:
    options = ask.options if isinstance(ask.options, list | tuple) else ()
    return any(isinstance(option, Thing) and option.entry.is_tile for option in options)


def _can_be_option(option: object) -> bool:
    if isinstance(option, tuple):
        return bool(option) and all(isinstance(each, Figure) for each in option)
    return isinstance(option, str | int | Thing | Figure)


def _of_type(plugin: Plugin, hook: str, result: object, wanted: Type) -> Any:
    try:
        if type_of(result).fits(wanted):
            return frozen(result)
    except TypeError:
        pass
    raise plugin.wrong_result(hook, result, str(wanted))


def _is_prose(text: object) -> TypeGuard[str | Mapping[str, str]]:
    texts = list(text.values()) if isinstance(text, Mapping) else [text]
    return bool(texts) and all(isinstance(each, str) and each for each in texts)


def _in_language(text: str | Mapping[str, str], language: str) -> str:
    return text if isinstance(text, str) else text.get(language) or next(iter(text.values()))
