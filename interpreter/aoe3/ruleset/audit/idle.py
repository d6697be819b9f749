"""Warns of rules that can never act, and of those that act where their writer will not expect it."""

import re
from collections.abc import Iterable, Iterator

from aoe3.language import types as t
from aoe3.language.checked import Step
from aoe3.language.faults import Fault
from aoe3.ruleset.checked_rules import ENTERED, CheckedRules, Listener, Routine
from aoe3.ruleset.entries import TILE_SECTIONS, Entry


def idle_rules(rules: CheckedRules, used: set[str]) -> Iterator[Fault]:
    def warn(at: Entry | Step, message: str, hint: str) -> Fault:
        return Fault(at.location, f"{message}, so it can never act", hint, "warning")

    for routine in (*rules.routines.values(), *rules.values.values(), *rules.actions.values()):
        entry, kind = routine.entry, routine.signature.kind
        listeners = [listener for each in routine.listeners.values() for listener in each]
        if kind not in ("box", "phase") and entry.id not in used and entry.id != ENTERED:
            hint = "Use it in a rule, or remove it."
            if entry.layer or not rules.layers.later:
                yield warn(entry, f"no rule uses the {kind} `{entry.id}`", hint)
            for listener in (listener for listener in listeners if rules.layers.layer_of(listener.location)):
                yield Fault(listener.location, f"no rule uses `{entry.id}`, so this can never act", hint, "warning")
        for steps in (routine.steps, *(listener.steps for listener in listeners)):
            for step, cause in _dead_steps(steps):
                yield warn(step, cause, "Mend it, or delete it.")
    for entry in rules.entries:
        if entry.section in TILE_SECTIONS and entry.layer and entry.node.number("copies", 1) == 0:
            yield warn(entry, f"there are no copies of `{entry.id}`", "Raise `copies`.")
        if entry.section == "boxes" and entry.node.text("spaces") == "0" and not entry.parts:
            yield warn(entry, f"`{entry.id}` has no spaces", "Raise `spaces`.")
        if (only_if := rules.formulas.get((entry, "only_if"))) and only_if.term.detail is False:
            yield warn(entry, f"the `only_if` of `{entry.id}` never holds", "Mend it, or remove the entry.")


def _dead_steps(steps: Iterable[Step]) -> Iterator[tuple[Step, str]]:
    stopped = False
    for step in steps:
        if stopped:
            yield step, "this line comes after `stop`"
            return
        stopped = step.op == "stop"
        # A switch that a variant turns off is meant; a literal `no` is not.
        if step.op in ("if", "while") and re.search(r"\b(no|[Ff]alse) *:", step.location.file.line(step.location.line)):
            yield from [(step, "this condition never holds")] if step.args[0].detail is False else []
        yield from _dead_steps(step.body)
        yield from _dead_steps(step.otherwise)


def surprising_rules(rules: CheckedRules) -> Iterator[Fault]:
    for routine in (*rules.routines.values(), *rules.values.values()):
        entry = routine.entry
        for listener in (each for listeners in routine.listeners.values() for each in listeners):
            if found := _listener_surprise(rules, routine, listener):
                yield Fault(listener.location, *found, "warning")
        earlier = rules.routines.get(entry.node.text("after"))
        if earlier and any(step.op == "end" for step in earlier.steps):
            message = f"`{earlier.entry.id}` ends the game, so `{entry.id}` is not played in the last round"
            hint = f"Write `before: {earlier.entry.id}`."
            yield Fault(entry.node.values["after"].location, message, hint, "warning")


def _listener_surprise(rules: CheckedRules, routine: Routine, listener: Listener) -> tuple[str, str] | None:
    entry, name = listener.entry, routine.entry.id
    if listener.applies == "named" and entry.parent and routine.signature.parameters[listener.parameter][1] == t.SPACE:
        box = rules.routines.get(entry.parent.id)
        if box and not any(step.op == "call" for top in box.steps for step in top.walk()):
            effect = f"  for figure in this.figures:\n    announce {name}(figure.space, figure.owner)"
            hint = f"Give the box `resolve: |` with these lines:\n{effect}"
            return f"`{box.entry.id}` never announces `{name}`, so this can never act", hint
    if listener.applies == "always" and entry.type in (t.KIND, t.REGION, t.GOOD):
        steps = (step for top in listener.steps for step in top.walk())
        terms = [listener.term] if listener.term else [arg for step in steps for arg in step.args]
        is_meant = any(entry.node.mapping(key).mapping(listener.id).text("whose") for key in ("when", "changes"))
        if not is_meant and not any(part.detail is entry for term in terms for part in term.walk()):
            message = f"`{name}` takes no {entry.type.name}, so this applies always, with or without `{entry.id}`"
            return message, f"Test for `{entry.id}` in it, or move it to an entry under `rules`."
    return None
