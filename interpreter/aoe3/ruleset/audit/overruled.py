"""Warns of an `instead of` trigger or a change that a later one overrules whenever it applies."""

from collections.abc import Iterator

from aoe3.common.faults import Fault
from aoe3.language.statements import goes_on_as_usual
from aoe3.ruleset.audit.trees import reads, slot_so_far
from aoe3.ruleset.checked_rules import CheckedRules, Listener, Routine
from aoe3.ruleset.ties import all_lines


def overruled_listeners(rules: CheckedRules) -> Iterator[Fault]:
    for routine in (*rules.routines.values(), *rules.actions.values()):
        triggers = routine.listeners.get("instead", [])
        final = [each for each in triggers if not goes_on_as_usual(each.body)]
        for loser, winner in _overruled(triggers, final):
            reason = f"only the last `instead of {routine.entry.id}` runs"
            yield _warning(rules, loser, winner, reason, "Let the later one go on `as usual`, or remove one.")
    for value in rules.values.values():
        in_order = sorted(value.all_listeners, key=lambda change: change.is_last)
        for loser, winner in _overruled(in_order, _resets(value, in_order)):
            reason = f"a later change sets `{value.entry.id}` anew"
            yield _warning(rules, loser, winner, reason, "Use `value` in the later one, or remove one of the two.")
    in_force = {each for _, line in all_lines(rules) for each in rules.changes_in(line)}
    for change in (each for each in dict.fromkeys(rules.changed_lines) if each not in in_force):
        message = (
            f"this does nothing: it leaves `{change.host.id}.{change.name}` as it is, or a later change sets that anew"
        )
        yield Fault(change.location, message, "Use `value` in the later one, or remove this.", "warning")


def _resets(value: Routine, changes: list[Listener]) -> list[Listener]:
    return [change for change in changes if change.term and not reads(change.term, slot_so_far(value))]


def _overruled(listeners: list[Listener], final: list[Listener]) -> Iterator[tuple[Listener, Listener]]:
    """Each listener with the last of `final` that runs after it in every case in which it applies."""
    listeners, final = (sorted(group, key=lambda each: each.is_last) for group in (listeners, final))
    last = {_audience(listener): listener for listener in final}
    place = {id(listener): index for index, listener in enumerate(listeners)}
    for listener in listeners:
        entry, applies = listener.entry, listener.applies
        # A box covers its spaces, and a building's `anyone` covers its `own`.
        wider = [(applies, entry.parent, listener.parameter), ("anyone", entry, 0) if applies == "own" else None]
        rivals = (last[audience] for audience in (_audience(listener), *wider) if audience in last)
        if winner := next((rival for rival in rivals if place[id(rival)] > place[id(listener)]), None):
            yield listener, winner


def _audience(listener: Listener) -> object:
    return "always" if listener.applies == "always" else (listener.applies, listener.entry, listener.parameter)


def _warning(rules: CheckedRules, loser: Listener, winner: Listener, reason: str, hint: str) -> Fault:
    """It stands at the line of the later layer, which is the user's own."""
    lost = f"`{loser.id}` of `{loser.entry.id}`"
    if rules.layers.layer_of(winner.location) > rules.layers.layer_of(loser.location):
        message = f"this overrules {lost} at {loser.location}, which can never act, as {reason}"
        return Fault(winner.location, message, hint, "warning")
    hint = f"That is the one of `{winner.entry.id}`, at {winner.location}. {hint}"
    return Fault(loser.location, f"{lost} can never act, as {reason}", hint, "warning")
