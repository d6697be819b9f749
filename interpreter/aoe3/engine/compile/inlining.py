"""Puts a short value's formula in the place of its call, which saves the call and its frame."""

from collections.abc import Sequence

from aoe3.language import terms
from aoe3.language.terms import BuiltInCall, Constant, Local, Stored, Term, TermNode, ValueCall

_MOST_TERMS = 40
_PLAIN = (Constant, terms.Attribute, terms.Compare, terms.Logic, terms.Select, terms.Sum, terms.TheHand, ValueCall)


def can_be_inlined(formula: Term, parameters: int) -> bool:
    """True if it needs no slots of its own and cannot fail, since a fault would name the caller's line."""
    parts = list(formula.walk())
    calls = sum(isinstance(part, ValueCall) for part in parts)
    return len(parts) <= _MOST_TERMS and calls <= 1 and all(_is_plain(part, parameters) for part in parts)


def _is_plain(term: Term, parameters: int) -> bool:
    match term:
        case Local():
            return term.slot < parameters
        case Stored():
            return not term.store.can_be_blank and not term.store.each_copy
        case BuiltInCall():
            return term.name in ("any", "none", "count")
    return isinstance(term, _PLAIN)


def with_arguments(formula: Term, arguments: Sequence[Term]) -> Term:
    """A copy of the formula in which the arguments stand for the parameters."""
    if isinstance(formula, Local):
        return arguments[formula.slot]

    def filled(part: object) -> object:
        if type(part) is tuple:
            return tuple(map(filled, part))
        return with_arguments(part, arguments) if isinstance(part, TermNode) else part  # type: ignore[arg-type]

    return type(formula)(**{name: filled(part) for name, part in vars(formula).items()})  # type: ignore[arg-type]
