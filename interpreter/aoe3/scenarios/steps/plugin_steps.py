"""The steps that plugins add."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial

from aoe3.common.faults import fault
from aoe3.common.translation import translate
from aoe3.engine.inspect import Value
from aoe3.ruleset.plugin_code.plugin import Plugin
from aoe3.scenarios.matching.matcher import Handler, StepDefinition
from aoe3.scenarios.matching.patterns import check_patterns
from aoe3.scenarios.public_step import Step
from aoe3.scenarios.state.playthrough import Mismatch, Playthrough

_HOOK = "aoe3_steps"


def plugin_steps(plugin: Plugin, known_slots: Collection[str]) -> Iterator[StepDefinition]:
    steps = plugin.call(_HOOK) or ()
    if not isinstance(steps, list | tuple) or not all(isinstance(step, Step) for step in steps):
        raise plugin.wrong_result(_HOOK, steps, "a list of aoe3.Step")
    for step in steps:
        by_language = step.says if isinstance(step.says, Mapping) else {"en": step.says}
        given = {key: each if isinstance(each, list | tuple) else [each] for key, each in by_language.items()}
        if not any(given.values()) or not all(isinstance(text, str) for each in given.values() for text in each):
            raise plugin.wrong_result(_HOOK, step.says, "steps whose `says` is text")
        says = {language: tuple(map(str, each)) for language, each in given.items()}
        patterns = [pattern for each in says.values() for pattern in each]
        at = plugin.location_of(patterns[0] if patterns[0] in plugin.file.text else _HOOK)
        check_patterns(((pattern, at) for pattern in patterns), known_slots)
        does: dict[str, Handler] = {}
        if step.given:
            does["given"] = partial(_given, plugin, step.given)
        if step.then:
            does["then"] = partial(_then, plugin, step.then)
        if not does:
            raise fault(at, f"plugin `{plugin.name}`: this step does nothing", "Give it a `given` or a `then`.")
        yield StepDefinition(says, does, str(step.text), {"en": str(step.example)} if step.example else {}, at)


def _given(plugin: Plugin, run: Callable[..., None], play: Playthrough, /, **slots: Value) -> None:
    play.inspector.call_plugin(plugin, _HOOK, play.draft(), partial(run, **slots))


def _then(plugin: Plugin, run: Callable[..., object], play: Playthrough, /, **slots: Value) -> None:
    result = play.inspector.call_plugin(plugin, _HOOK, play.now(), partial(run, **slots))
    play.concerns = lambda entry: entry.line.plugin == plugin.name
    if not isinstance(result, bool | str):
        raise plugin.wrong_result(_HOOK, result, "True, False or a sentence from a step's `then`")
    if result is not True:
        raise Mismatch(result or translate(play.language, "it is not so"))
