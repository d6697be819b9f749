"""The hooks that a plugin can implement, and the values that they exchange. docs/plugins.md is the guide.

A hook takes only those of its arguments that it needs. Plugins are called in the order they were named.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import pluggy

hookspec = pluggy.HookspecMarker("aoe3")
hookimpl = pluggy.HookimplMarker("aoe3")


class Table(Protocol):
    """The game as a hook sees it. It is valid only until the hook returns."""

    @property
    def state(self) -> dict[str, Any]:
        """This plugin's own notes: plain JSON data, cloned and replayed with the game."""

    def get(self, formula: str, /, **names: Any) -> Any:
        """Work out a formula of the effect language: `table.get("player.money", player=player)`."""

    def do(self, effect: str, /, **names: Any) -> None:
        """Carry out an effect that asks no choice: `table.do("player gains $5", player=player)`."""

    def roll(self, sides: int = 6) -> int:
        """Roll one of the game's own dice, so that the roll is the same in a replay."""


@dataclass(frozen=True)
class Ask:
    """Return this from a hook to put a choice to a player. `aoe3_answer` then receives `then` and `data`.

    Options are words, numbers, things from `table.get`, or groups of figures. With none, nobody is asked
    and the answer is None, as it is when the player declines. With `secret`, no other player learns the answer.
    """

    player: Any
    prompt: str | Mapping[str, str]
    options: Sequence[Any]
    then: str
    may_decline: bool = False
    data: Mapping[str, Any] = field(default_factory=dict)
    secret: bool = False


@dataclass(frozen=True)
class Function:
    """A function for formulas. `run(table, *arguments)` may read the game but not change it."""

    name: str
    takes: str
    gives: str
    run: Callable[..., Any]


@dataclass(frozen=True)
class Effect:
    """A procedure for effects. `run(table, *arguments)` may change the game, and may return an `Ask`."""

    name: str
    takes: str
    run: Callable[..., Ask | None]


@hookspec
def aoe3_rules() -> str | None:
    """Rules to lay over the base game: the YAML of a variant."""


@hookspec
def aoe3_language() -> Sequence[Function | Effect] | None:
    """Functions and effects that rules may then use. Their types are checked like any others."""


@hookspec
def aoe3_value(table: Table, name: str, value: Any, args: Mapping[str, Any]) -> Any:
    """A new result for the named value, or None to leave it. Runs after the rules' own changes."""


@hookspec
def aoe3_veto(table: Table, choice: str, player: Any, option: Any) -> str | Mapping[str, str] | None:
    """The reason why a player may not take an option, or None to allow it."""


@hookspec
def aoe3_before(table: Table, rule: str, args: Mapping[str, Any]) -> Ask | None:
    """Act before a box, phase, table or procedure, after the rules' own `before` triggers."""


@hookspec
def aoe3_instead(table: Table, rule: str, args: Mapping[str, Any]) -> Ask | bool | None:
    """Act in place of a box, phase, table or procedure. Return True or an `Ask` if you did."""


@hookspec
def aoe3_after(table: Table, rule: str, args: Mapping[str, Any]) -> Ask | None:
    """Act after a box, phase, table or procedure, after the rules' own `after` triggers."""


@hookspec
def aoe3_event(table: Table, event: str, args: Mapping[str, Any]) -> Ask | None:
    """Watch an event, or act on it, after the rules' own triggers."""


@hookspec
def aoe3_answer(table: Table, then: str, player: Any, answer: Any, data: Mapping[str, Any]) -> Ask | None:
    """Go on after this plugin's own `Ask`. Return another to ask again."""


@hookspec
def aoe3_steps() -> Sequence[Any] | None:
    """Scenario steps to add to the vocabulary, each an `aoe3.Step`."""


@hookspec
def aoe3_bots() -> Mapping[str, Callable[..., Any]] | None:
    """Bots by name. Each value takes the rules and a seed, and returns an `aoe3.Bot`."""
