"""What a plugin's hook is handed: the table, and names that notice when they are misspelt."""

import json
import sys
import textwrap
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any, Protocol, Self

from aoe3.common.faults import RulesError, fault, suggest
from aoe3.common.source import Location, Snippet
from aoe3.engine.plugins.python_values import typed
from aoe3.engine.runtime import journal, mutations
from aoe3.engine.runtime.cells import JOURNAL, PLUGIN_STATE, Cells, Trouble
from aoe3.engine.runtime.things import Site
from aoe3.ruleset.plugin_code.plugin import Plugin


class SnippetRunner(Protocol):
    """Runs the formulas and effects that a plugin passes as text."""

    def get(self, c: Cells, formula: str, names: Mapping[str, Any]) -> Any: ...

    def reads_hidden(self, formula: str, names: Mapping[str, Any]) -> bool: ...

    @property
    def effect(self) -> Callable[..., Callable[..., None]]: ...


class Name(str):
    """A rule's id. Comparing it with an id that no rule has is a fault, and not just false for ever."""

    _known: Collection[str]

    def __new__(cls, text: str, known: Collection[str]) -> Self:
        name = super().__new__(cls, text)
        name._known = known
        return name

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str) and other not in self._known:
            raise fault(None, f"`{other}` is nothing that this hook is ever called for", suggest(other, self._known))
        return str.__eq__(self, other) is True

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)

    __hash__ = str.__hash__


class PluginTable:
    """Implements `aoe3.Table`. Hooks that only answer a question get one that cannot change the game."""

    def __init__(self, snippets: SnippetRunner, plugin: Plugin, c: Cells, can_act: bool) -> None:
        self._snippets = snippets
        self._plugin = plugin
        self._cells = c
        self._can_act = can_act
        self.has_peeked = False
        self._state: dict[str, Any] | None = None

    @property
    def state(self) -> dict[str, Any]:
        if self._state is None:
            self._state = self._stored()
        return self._state

    def get(self, formula: str, /, **names: Any) -> Any:
        self.keep_state()
        c, result = self._cells, self._run(self._caller(), lambda: self._snippets.get(self._cells, formula, names))
        # The plugin may keep what it has read, in its state or in a question.
        if self._can_act and not self.has_peeked and self._snippets.reads_hidden(formula, names):
            self.has_peeked, c[JOURNAL] = True, (c[JOURNAL], journal.PEEKED, self._plugin.name)
        return result

    def do(self, effect: str, /, **names: Any) -> None:
        caller = self._caller()
        self._require_acting()
        parameters, args = typed(names)
        snippet = Snippet.standalone(textwrap.dedent(effect), "formula")
        self.keep_state()
        self._run(caller, lambda: self._snippets.effect(snippet, parameters, caller=caller)(self._cells, *args))
        # The effect may have called this plugin again.
        if self._state is not None and self._state != (stored := self._stored()):
            self._state.clear()
            self._state.update(stored)

    def roll(self, sides: int = 6) -> int:
        self._require_acting()
        try:
            return mutations.roll(self._cells, Site(None, self._caller()), sides)
        except Trouble as trouble:
            raise fault(None, trouble.message, trouble.hint) from None

    def keep_state(self) -> None:
        if self._state is None or self._state == self._stored():
            return
        self._require_acting()
        try:
            text = json.dumps(self._state, sort_keys=True, allow_nan=False)
        except (TypeError, ValueError):
            text = "null"
        if json.loads(text) != self._state:
            hint = "Use text keys, and only text, numbers, lists and dicts. For a player, keep `player.id`."
            raise fault(None, "`table.state` holds something that is not plain JSON data", hint)
        self._cells[PLUGIN_STATE] = {**self._cells[PLUGIN_STATE], self._plugin.name: text}

    def _stored(self) -> dict[str, Any]:
        stored: dict[str, Any] = json.loads(self._cells[PLUGIN_STATE].get(self._plugin.name, "{}"))
        return stored

    def _require_acting(self) -> None:
        if not self._can_act:
            hint = "It is asked many times, also to draw the board. Act in aoe3_before, aoe3_after or aoe3_event."
            raise fault(None, "this hook may read the game, but not change it or roll", hint)

    def _caller(self) -> Location:
        frame = sys._getframe(2)
        return self._plugin.file.whole_line(frame.f_lineno if frame.f_code.co_filename == self._plugin.code_file else 1)

    def _run(self, caller: Location, run: Callable[[], Any]) -> Any:
        """A fault in the text that was passed is shown at the line that passed it."""
        try:
            return run()
        except RulesError as error:
            inside = [f.location is not None and f.location.file.name == "formula" for f in error.faults]
            moved = (replace(f, location=caller) if own else f for f, own in zip(error.faults, inside, strict=True))
            raise RulesError(*moved) from None
