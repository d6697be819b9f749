"""The steps that plugins add."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from aoe3.engine.table import PluginTable
from aoe3.language.faults import fault
from aoe3.ruleset.plugins import Plugin
from aoe3.scenarios.patterns import Definition, check_patterns
from aoe3.scenarios.play import Mismatch

if TYPE_CHECKING:
    from aoe3.scenarios.play import Play

_HOOK = "aoe3_steps"


@dataclass(frozen=True)
class Step:
    """A scenario step, for the hook `aoe3_steps` to return.

    `says` is a pattern such as `{player} has {number} blessing[s]`, a list of them, or either per language.
    `given(table, **slots)` sets what the step says. `then(table, **slots)` returns True if it is so, and
    otherwise False or a sentence that says what is so instead. `aoe3 steps` shows `text` and `example`.
    """

    says: str | Sequence[str] | Mapping[str, str | Sequence[str]]
    given: Callable[..., None] | None = None
    then: Callable[..., bool | str] | None = None
    text: str = ""
    example: str = ""


def plugin_steps(plugin: Plugin) -> Iterator[Definition]:
    steps = plugin.call(_HOOK) or ()
    if not isinstance(steps, list | tuple) or not all(isinstance(step, Step) for step in steps):
        raise plugin.wrong_result(_HOOK, steps, "a list of aoe3.Step")
    for step in steps:
        by_language = step.says if isinstance(step.says, Mapping) else {"en": step.says}
        says = {key: tuple(each) if isinstance(each, list | tuple) else (each,) for key, each in by_language.items()}
        patterns: list[Any] = [pattern for patterns in says.values() for pattern in patterns]
        if not patterns or not all(isinstance(pattern, str) for pattern in patterns):
            raise plugin.wrong_result(_HOOK, step.says, "steps whose `says` is text")
        at = plugin.location_of(patterns[0] if patterns[0] in plugin.file.text else _HOOK)
        check_patterns((pattern, at) for pattern in patterns)
        does = {
            "given": step.given and partial(_given, plugin, step),
            "then": step.then and partial(_then, plugin, step),
        }
        if not any(does.values()):
            raise fault(at, f"plugin `{plugin.name}`: this step does nothing", "Give it a `given` or a `then`.")
        example = {"en": str(step.example)} if step.example else {}
        yield Definition(says, {key: run for key, run in does.items() if run}, str(step.text), example, at)


def _call(plugin: Plugin, table: PluginTable, run: Any, slots: dict[str, Any]) -> Any:
    result = plugin.guard(_HOOK, partial(run, table, **slots))
    plugin.guard(_HOOK, table.keep_state)
    return result


def _given(plugin: Plugin, step: Step, play: "Play", /, **slots: Any) -> None:
    _call(plugin, PluginTable(play.program, plugin, play.draft(), can_act=True), step.given, slots)


def _then(plugin: Plugin, step: Step, play: "Play", /, **slots: Any) -> None:
    result = _call(plugin, PluginTable(play.program, plugin, play.now()[:], can_act=False), step.then, slots)
    play.concerns = lambda line: line.plugin == plugin.name
    if not isinstance(result, bool | str):
        raise plugin.wrong_result(_HOOK, result, "True, False or a sentence from a step's `then`")
    if result is not True:
        raise Mismatch(result or "it is not so")
