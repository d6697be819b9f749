"""Attaches each entry's triggers (`when`) and changes (`changes`, `points`) to the rules they listen to."""

import re
from typing import Literal

from aoe3.language import types as t
from aoe3.language.faults import Fault
from aoe3.language.names import Scope
from aoe3.ruleset.checked_rules import Listener, Routine
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.fields import FieldChecker
from aoe3.ruleset.glossary import own_names
from aoe3.ruleset.nodes import Mapping, Scalar

Applies = Literal["always", "named", "own", "anyone"]

_MOMENT = re.compile(r"(?:(before|after|instead)(?: +of)? +)?(.*)", re.DOTALL)


def attach_listeners(checker: FieldChecker, entry: Entry) -> None:
    triggers, changes = entry.node.mapping("when"), entry.node.mapping("changes")
    for key in sorted(triggers.values):
        long_form = triggers.mapping(key)
        if effect := triggers.scalar(key) or long_form.scalar("do"):
            for moment in long_form.scalars("event") or [Scalar(key, triggers.keys[key])]:
                _attach_trigger(checker, entry, key, moment, effect, long_form)
    if points := entry.node.scalar("points"):
        name = Scalar("points", entry.node.keys["points"])
        _attach_change(checker, entry, "points", name, points, Mapping(entry.location))
    for key in sorted(changes.values):
        long_form = changes.mapping(key)
        if formula := changes.scalar(key) or long_form.scalar("to"):
            for name in long_form.scalars("value") or [Scalar(key, changes.keys[key])]:
                _attach_change(checker, entry, key, name, formula, long_form)


def _attach_trigger(
    checker: FieldChecker, entry: Entry, key: str, moment: Scalar, effect: Scalar, node: Mapping
) -> None:
    routines = checker.rules.routines
    match = _MOMENT.fullmatch(moment.text.strip())
    timing, name = (match[1] or "on", match[2]) if match else ("on", "")
    routine = routines.get(name)
    if routine is None or (timing == "on") != (routine.signature.kind == "event"):
        checker.unfinished.add(entry)
        if routine is None:
            known = [id_ for id_, r in routines.items() if (timing == "on") == (r.signature.kind == "event")]
            what = "event" if timing == "on" else "box, phase, table or procedure"
            checker.unknown(moment, name, f"there is no {what} `{name}`", known)
        else:
            hint = f"Write `before {name}`, `after {name}` or `instead of {name}`."
            message = f"`{name}` is among the {routine.entry.section}"
            checker.faults.append(Fault(moment.location, message, hint if timing == "on" else f"Write just `{name}`."))
        return
    applies, parameter = _audience(entry, routine, node)
    scope = _scope(entry, routine, applies)
    scope.reserve()
    steps = checker.effect(entry, effect, scope)
    _add(routine, timing, Listener(entry, key, effect.location, applies, parameter, steps), scope)


def _attach_change(checker: FieldChecker, entry: Entry, key: str, name: Scalar, formula: Scalar, node: Mapping) -> None:
    value = checker.rules.values.get(name.text)
    if value is None:
        checker.unknown(name, name.text, f"there is no value `{name.text}`", list(checker.rules.values))
        return
    with checker.collecting():
        result = checker.rules.glossary.result_of(value.signature)
        applies, parameter = _audience(entry, value, node)
        scope = _scope(entry, value, applies)
        scope.bind("value", result)
        term = checker.term(formula, scope, result)
        _add(value, "change", Listener(entry, key, formula.snippet.locate(), applies, parameter, term=term), scope)


def _add(routine: Routine, timing: str, listener: Listener, scope: Scope) -> None:
    routine.listeners.setdefault(timing, []).append(listener)
    routine.size = max(routine.size, scope.size)


def _audience(entry: Entry, routine: Routine, node: Mapping) -> tuple[Applies, int]:
    """When a listener applies follows from what its entry is, and what the rule is about."""
    types = [type_ for _, type_ in routine.signature.parameters]
    for_anyone = node.text("whose") == "anyone"
    if entry.type == t.BUILDING:
        if types[:1] == [t.BUILDING] and not for_anyone:
            return "named", 0
        return "anyone" if for_anyone or routine.concerned is None else "own", 0
    if not for_anyone and routine.signature.kind != "box":
        for index, type_ in enumerate(types):
            if entry.type.fits(type_) or (entry.type, type_) == (t.KIND, t.FIGURE):
                return "named", index
    return "always", 0


def _scope(entry: Entry, routine: Routine, applies: Applies) -> Scope:
    scope = Scope(own_names(entry), routine.signature.parameters)
    if applies in ("own", "anyone") or (applies == "named" and routine.concerned is not None):
        scope.bind("owner", t.PLAYER)
    else:
        scope.reserve()
    return scope
