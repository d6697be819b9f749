"""Warns of a `+1` or `-1` that reads like a step up or down, but replaces the number."""

import re
from collections.abc import Iterator

from aoe3.common.faults import Fault
from aoe3.language import types as t
from aoe3.language.statements import Assign, walk
from aoe3.language.terms import Constant, Either, Span, Term
from aoe3.ruleset.audit.earlier import said_before
from aoe3.ruleset.audit.trees import effects, quote, reads, slot_so_far
from aoe3.ruleset.checked_rules import CheckedRules, Listener, Routine

_SIGNED = re.compile(r"\$?\s*(?P<sign>[-+])\s*(?P<amount>.*)", re.DOTALL)


def lone_signs(rules: CheckedRules) -> Iterator[Fault]:
    for value in rules.values.values():
        yield from _in_changes(value)
        yield from _in_new_formula(rules, value)
    for line in (line for effect in effects(rules) for line in walk(effect)):
        if isinstance(line, Assign):
            is_let = line.span.snippet.text.startswith("let ", line.span.start)
            for span, sign, amount in _signed_results(line.value):
                if sign == "+" and not is_let and quote(line.target) not in amount:
                    name = quote(line.target)
                    hint = f"To add to it, write `increase {name} by {amount}`. To set it, leave the `+` out."
                    yield Fault(span.location, f"this sets `{name}` to {amount}, and adds nothing", hint, "warning")


def _in_changes(value: Routine) -> Iterator[Fault]:
    for change in value.all_listeners:
        if change.term and not _starts_from_nothing(value, change):
            for span, sign, amount in _signed_results(change.term, slot_so_far(value)):
                result = amount if sign == "+" else f"-{amount}"
                meant = amount if sign == "+" else f"({result})"
                hint = f"Write `value {sign} {amount}`. If it is to be {result}, write `{meant}`."
                message = f"this sets `{value.entry.id}` to {result}, whatever it was before"
                yield Fault(span.location, message, hint, "warning")


def _in_new_formula(rules: CheckedRules, value: Routine) -> Iterator[Fault]:
    if value.formula and said_before(rules.layers, value.entry.path, rules.layers.layer_of(value.formula.location)):
        for span, sign, amount in _signed_results(value.formula.term):
            if sign == "+":
                name = value.entry.id
                hint = f"To add to it, give an entry under `rules` the line `changes: {{{name}: value + {amount}}}`."
                yield Fault(span.location, f"this sets `{name}` to {amount}, and adds nothing", hint, "warning")


def _starts_from_nothing(value: Routine, change: Listener) -> bool:
    """A building's `points: -2` is the first word on its points, which are 0 until then."""
    start = value.formula.term if value.formula else None
    first = next(each for each in value.all_listeners if each.entry is change.entry)
    return isinstance(start, Constant) and start.value == 0 and change.applies == "named" and first is change


def _signed_results(term: Term, so_far: int = -1) -> Iterator[tuple[Span, str, str]]:
    """Each result that starts with a sign and does not read the slot `so_far`: its place, the sign and the rest."""
    if isinstance(term, Either):
        yield from _signed_results(term.then, so_far)
        yield from _signed_results(term.otherwise, so_far)
    elif term.span and term.type == t.NUMBER and not reads(term, so_far):
        snippet, start, end = term.span
        # A `+` leaves no trace in the tree, and so may stand just before the term.
        before = snippet.text[:start].rstrip("$ ")
        start = len(before) - 1 if before.endswith("+") else start
        signed = _SIGNED.fullmatch(snippet.text, start, end)
        if signed and not (before.endswith("(") and signed["sign"] == "-"):
            yield Span(snippet, start, end), signed["sign"], " ".join(signed["amount"].split())
