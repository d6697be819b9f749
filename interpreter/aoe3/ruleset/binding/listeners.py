"""Attaches each entry's triggers (`when`) and changes (`changes`, `points`, `price`) to the rules they listen to."""

from dataclasses import replace

from aoe3.common.faults import Fault, RulesError, fault
from aoe3.language import types as t
from aoe3.language.scope import Scope
from aoe3.language.terms import Constant, Local, ThisCopy
from aoe3.ruleset.binding.changed_numbers import numbers_called
from aoe3.ruleset.binding.fields import FieldChecker
from aoe3.ruleset.binding.glossary import BLANKS, own_names
from aoe3.ruleset.binding.implied import TIMING, event_of_declining, phrase_hint, routine_of_phrase
from aoe3.ruleset.binding.line_changes import changes_of, is_of_a_line
from aoe3.ruleset.checked_rules import DECLINED, SHORTHANDS, Applies, CheckedRules, Listener, Routine
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.happenings import FIGURE_SLOT, VALUES, Happening
from aoe3.ruleset.reading.nodes import Mapping, Scalar


def attach_listeners(checker: FieldChecker, entry: Entry) -> None:
    triggers = entry.node.mapping("when")
    for key in sorted(triggers.values):
        long_form = triggers.mapping(key)
        if effect := triggers.scalar(key) or long_form.scalar("do"):
            for moment in long_form.scalars("event") or [Scalar(key, triggers.keys[key])]:
                with checker.collecting():
                    _attach_trigger(checker, entry, key, moment, effect, long_form)
    for key, value in SHORTHANDS.items():
        if formula := entry.node.scalar(key):
            per_kind = checker.rules.glossary.per_kind.get(value, {}).get(entry.type)
            name = Scalar(per_kind.id if per_kind else value, entry.node.keys[key])
            with checker.collecting():
                _attach_change(checker, entry, key, name, formula, Mapping(entry.location))
    for change in changes_of(entry):
        if not is_of_a_line(checker.rules, change):
            with checker.collecting():
                _attach_change(checker, *change)


def _attach_trigger(
    checker: FieldChecker, entry: Entry, key: str, moment: Scalar, effect: Scalar, node: Mapping
) -> None:
    text = moment.text.strip()
    match = TIMING.match(text)
    timing, name = (match[1], text[match.end() :]) if match else ("on", text)
    was_unfinished = entry in checker.unfinished
    checker.unfinished.add(entry)
    routine = _routine_for(checker, entry, moment, timing, name)
    if routine is None:
        return
    if not was_unfinished:
        checker.unfinished.discard(entry)
    applies, parameter = _audience(checker.rules, entry, routine, node)
    scope = _scope(checker.rules, entry, routine, applies)
    scope.is_instead = timing == "instead"
    scope.doomed = Local(t.FIGURE, FIGURE_SLOT) if scope.is_instead and routine.happening else None
    body = checker.effect(entry, effect, scope)
    at, names_owner = effect.location, _names_owner(scope)
    listener = Listener(entry, key, at, applies, parameter, body, None, names_owner, is_last=node.flag("last"))
    _add(routine, timing, listener, scope)


def _routine_for(checker: FieldChecker, entry: Entry, moment: Scalar, timing: str, name: str) -> Routine | None:
    """None, with the fault noted, if a trigger cannot act at this moment."""
    rules, is_event = checker.rules, timing == "on"
    if "." in name:
        if not (is_event and name.endswith(DECLINED)):
            hint = f"Of a choice, only declining can be heard: `{name.split()[0]}{DECLINED}`."
            raise fault(moment.location, f"there is no moment `{moment.text.strip()}`", hint)
        return event_of_declining(rules, name, moment.location)
    if implied := routine_of_phrase(rules, entry, moment, is_value=False):
        assert implied.happening
        if not is_event and not (timing == "instead" and implied.happening.can_be_replaced):
            hint = _timing_hint(implied.happening, timing, name)
            raise fault(moment.location, f"there is no moment `{moment.text.strip()}`", hint)
        return implied
    routine = rules.routines.get(name) or rules.actions.get(name)
    if routine is None or routine.is_implied:
        if hint := phrase_hint(name) if " " in name else "":
            raise fault(moment.location, f"there is no moment `{moment.text.strip()}`", hint)
        known = [id_ for id_, r in rules.routines.items() if is_event == (r.signature.kind == "event")]
        what = "event" if is_event else "box, phase, table or procedure"
        checker.unknown(moment, name, f"there is no {what} `{name}`", known, phrase_hint(name))
        return None
    if is_event != (routine.signature.kind == "event"):
        hint = f"Write `before {name}`, `after {name}` or `instead of {name}`." if is_event else f"Write just `{name}`."
        checker.faults.append(Fault(moment.location, f"`{name}` is among the {routine.entry.section}", hint))
        return None
    checker.note(entry, "listener", routine.entry, moment)
    return routine


def _timing_hint(happening: Happening, timing: str, phrase: str) -> str:
    hint = f"Such a trigger always acts afterwards: write just `{phrase}`."
    if timing != "after" and happening.can_be_replaced:
        return f"To act while the figure still stands, write `instead of {phrase}`, and end with `as usual`."
    if timing != "after" and happening.verb in VALUES[happening.family]:
        return f"{hint} To alter its amount, write that under `changes`."
    return hint


def _attach_change(checker: FieldChecker, entry: Entry, key: str, name: Scalar, formula: Scalar, node: Mapping) -> None:
    rules = checker.rules
    value = rules.values.get(name.text)
    if value is None or value.happening:
        value = routine_of_phrase(rules, entry, name, is_value=True)
    if value is None:
        known = [id_ for id_, each in rules.values.items() if not each.is_implied]
        numbers = " or ".join(f"`{each}`" for each in numbers_called(rules, name.text))
        hint = f"For the number, write {numbers}." if numbers else phrase_hint(name.text)
        checker.unknown(name, name.text, f"there is no value `{name.text}`", known, hint)
        return
    if not value.is_implied:
        checker.note(entry, "listener", value.entry, name)
    result = rules.glossary.result_of(value.signature)
    if result is t.BLANK and value.formula and formula.text.strip() not in BLANKS:
        hint = "To print a thing on a tile, use a marker that `holds` one, and set it under the tile's `markers`."
        raise fault(value.formula.location, f"`{name.text}` is changed to a thing, so it must begin as one", hint)
    applies, parameter = _audience(rules, entry, value, node)
    scope = _scope(rules, entry, value, applies, result)
    try:
        term = checker.term(entry, formula, scope, result)
    except RulesError as error:
        if name.text not in rules.glossary.changed_numbers.values():
            raise
        hint = "A number knows nothing of the line that uses it. To name that line's variables, change the line."
        told = (
            replace(x, hint=f"{x.hint}\n{hint}") if x.message.startswith("nothing is called") else x
            for x in error.faults
        )
        raise RulesError(*told) from None
    at, names_owner = formula.snippet.locate(), _names_owner(scope)
    listener = Listener(entry, key, at, applies, parameter, (), term, names_owner, is_last=node.flag("last"))
    _add(value, "change", listener, scope)


def _add(routine: Routine, timing: str, listener: Listener, scope: Scope) -> None:
    routine.listeners.setdefault(timing, []).append(listener)
    routine.size = max(routine.size, scope.size)


def _audience(rules: CheckedRules, entry: Entry, routine: Routine, node: Mapping) -> tuple[Applies, int]:
    """When a listener applies follows from what its entry is, and what the rule is about."""
    parameters, phrase = routine.signature.parameters, routine.happening
    if phrase and phrase.during and phrase.during.entry.section == "boxes":
        # As at a box's own triggers, another box means to hear it, and not only if it is that box.
        parameters = phrase.own_parameters(is_value=routine.signature.kind == "value")
    types = [type_ for _, type_ in parameters]
    for_anyone = node.text("whose") == "anyone"
    if rules.acts_from_piles(entry):
        if entry.type in types and _is_about_itself(rules, entry, routine) and not for_anyone:
            return "named", types.index(entry.type)
        return "anyone" if for_anyone or routine.concerned is None else "own", 0
    if not for_anyone and routine.signature.kind != "box":
        for index, type_ in enumerate(types):
            if entry.type.fits(type_) or (entry.type, type_) == (t.KIND, t.FIGURE):
                return "named", index
    return "always", 0


def _is_about_itself(rules: CheckedRules, tile: Entry, routine: Routine) -> bool:
    """Whether a tile, at a rule that takes one of its kind, means itself and not whichever tile is concerned."""
    if routine.happening:
        return routine.happening.subject is tile or not rules.acting_piles(tile)
    return tile.type != t.BUILDING or routine.signature.parameters[0][1] == t.BUILDING


def _scope(rules: CheckedRules, entry: Entry, routine: Routine, applies: Applies, value: t.Type | None = None) -> Scope:
    """The frame that `Routine` describes."""
    scope = Scope(own_names(entry), routine.signature.parameters)
    if applies in ("own", "anyone") or (applies == "named" and routine.concerned is not None):
        scope.bind("owner", t.PLAYER)
    else:
        scope.reserve()
    if value:
        scope.bind("value", value)
    else:
        scope.reserve()
    this = scope.reserve()
    if entry.type in rules.glossary.told_apart and applies != "always":
        scope.constants["this"] = ThisCopy(entry.type, this, Constant(entry.type, entry))
    return scope


def _names_owner(scope: Scope) -> bool:
    return "owner" in scope.variables and scope.variables["owner"].is_read
