"""Warns of formulas whose types fit, but whose result cannot depend on what they seem to ask about."""

import operator
from collections.abc import Iterator
from math import inf

from aoe3.common.faults import Fault
from aoe3.language import terms
from aoe3.language import types as t
from aoe3.language.terms import BuiltInCall, Compare, Constant, Each, ListOf, Local, Stored, Term
from aoe3.language.types import Type
from aoe3.ruleset.audit.trees import formulas, location_of, quote, reads
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.entries import Entry

# A message and its hint.
Finding = tuple[str, str] | None

_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_CHECK_BOTH_SIDES = "Check both sides, or delete the test."


def meaningless_formulas(rules: CheckedRules) -> Iterator[Fault]:
    for whole, lets in formulas(rules):
        # Quicker than `walk`, and this runs over every formula at each load.
        waiting = [whole]
        for term in waiting:
            if isinstance(term, Constant | Local):
                continue
            waiting += term.terms()
            if found := _finding(rules, term, lets):
                yield Fault(location_of(term) or location_of(whole), *found, "warning")


def _finding(rules: CheckedRules, term: Term, lets: dict[int, Term]) -> Finding:
    match term:
        case BuiltInCall(name="any" | "none" | "count", args=[items]):
            return _unseen_items(term.name, _origin(rules, items, lets)) or _never_empty(term.name, items)
        case Compare():
            return _settled_comparison(rules, term)
        case terms.Contains():
            return _settled_membership(term.item, term.pool)
        case terms.Join():
            return _nothing_taken_out(term)
        case terms.Logic(word="and" | "or"):
            return _contradiction(term)
        case terms.Where() | terms.Each() | terms.Ranked():
            return _item_ignored(term)
        case terms.Product(operands=[Constant(symbol=None) as top, Constant(symbol=None) as bottom], signs=["/"]):
            if 0 < top.value < bottom.value:
                return "this fraction is 0", "Division rounds down, so divide last: `3 * owner.money / 4`."
    return None


def _always(result: bool) -> str:
    return f"this is always {'yes' if result else 'no'}"


# Lists


def _origin(rules: CheckedRules, term: Term, lets: dict[int, Term]) -> Term:
    """The formula behind a variable or a value."""
    if isinstance(term, Local) and term.slot in lets and lets[term.slot].type == term.type:
        term = lets[term.slot]
    if isinstance(term, terms.ValueCall) and (value := rules.values.get(term.name)) and not value.listeners:
        return value.formula.term if value.formula else term
    return term


def _unseen_items(function: str, items: Term) -> Finding:
    """`any` and `count` look at how long a list is, so working out its items is in vain."""
    item = items.type.item
    if not isinstance(items, Each | ListOf) or item is None:
        return None
    one = quote(items.body) if isinstance(items, Each) else "…"
    if function == "count":
        if item == t.TRUTH:
            return "`count` counts each no as well as each yes", "Count those that pass: `count(LIST where TEST)`."
        if item.item:
            return "`count` counts these lists, and not what is in them", f"Write `sum(count({one}) for … in …)`."
        if item == t.NUMBER and isinstance(items, Each):
            return "`count` tells how many numbers there are, whatever they are", "To add them up, write `sum`."
    elif item.item:
        message = f"`{function}` gets a list of lists, and takes even an empty one for an item"
        return message, f"Test each of them: `{function}(any({one}) for … in …)`."
    elif item == t.NUMBER:
        message = f"`{function}` gets a list of numbers, and takes even a 0 for an item"
        return message, f"Test each of them: `{function}({one} > 0 for … in …)`."
    return None


def _never_empty(function: str, items: Term) -> Finding:
    while isinstance(items, Each) and items.type.item != t.TRUTH:
        items = items.source
    if function == "count" or items.type.item == t.TRUTH:
        return None
    if _is_everything(items) or (isinstance(items, ListOf) and items.items):
        hint = "Say which of them you mean with `where`, or whose, as in `owner.buildings`."
        return f"{_always(function == 'any')}, as `{quote(items)}` is never empty", hint
    return None


def _is_everything(pool: Term) -> bool:
    """True of `players`, `regions`, `buildings` and the like."""
    if isinstance(pool, Constant):
        return isinstance(pool.value, tuple) and bool(pool.value)
    return isinstance(pool, terms.TheSeats) or (isinstance(pool, Stored) and pool.store.id == "turn_order")


def _never_equal(one: Type, other: Type) -> bool:
    """A region and a box are both places, which is enough for the checker. It has judged any `nobody` already."""
    return t.BLANK not in (one, other) and not one.fits(other) and not other.fits(one)


def _same_kind_hint(*types: Type | None) -> str:
    return "For the box of a space, add `.box`." if {t.SPACE, t.BOX} <= {*types} else "Use two things of one kind."


def _settled_membership(item: Term, pool: Term) -> Finding:
    held = pool.type.item
    if held is None:
        return None
    if _never_equal(item.type, held):
        return f"{item.type} is never in {pool.type}", _same_kind_hint(item.type, held)
    # `cards` and `counters` each hold only some of the discoveries.
    if _is_everything(pool) and item.type == held and held != t.DISCOVERY:
        message = f"`{quote(pool)}` is all the {held.plural} of the game, so `{quote(item)}` is always among them"
        return message, "Say which of them you mean with `where`, or whose, as in `owner.buildings`."
    return None


def _nothing_taken_out(join: terms.Join) -> Finding:
    held = join.operands[0].type.item
    for sign, part in zip(join.signs, join.operands[1:], strict=True):
        if sign == "+" or held is None or part.type.item is None:
            break
        if _never_equal(held, part.type.item):
            message = f"this takes nothing out, as {part.type.item} is never in {join.operands[0].type}"
            return message, _same_kind_hint(held, part.type.item)
    return None


def _item_ignored(loop: terms.Where | terms.Each | terms.Ranked) -> Finding:
    if reads(loop.body, loop.slot):
        return None
    if isinstance(loop, terms.Ranked):
        ranked = loop.source.type.item or t.PLAYER
        example = ", as in `it.money`" if ranked == t.PLAYER else ""
        return f"this ranks all the {ranked.plural} alike", f"Write `it` for the {ranked.name} that is ranked{example}."
    # A test may be about something else, such as the round. One about another thing of the items' type is a mix-up.
    inner = {part.slot for part in loop.body.walk() if isinstance(part, terms.Loop)}
    variables = (part for part in loop.body.walk() if isinstance(part, Local) and part.slot not in inner)
    other = next((each for each in variables if each.type == loop.source.type.item), None)
    if other is None or loop.body.type != t.TRUTH or other.type == t.NUMBER or isinstance(loop.source, ListOf):
        return None
    name = "the name after `for`" if isinstance(loop, Each) else "`it`"
    message = f"this tests `{quote(other)}` each time, and never the items of `{quote(loop.source)}`"
    return message, f"Write {name} for the item that is tested."


# Comparisons


def _settled_comparison(rules: CheckedRules, test: Compare) -> Finding:
    left, sign, right = test.left, test.sign, test.right
    if _never_equal(left.type, right.type):
        message = f"this compares {left.type} with {right.type}, which are never equal"
        return message, _same_kind_hint(left.type, right.type)
    if _is_same(left, right):
        return f"{_always(sign in ('==', '<=', '>='))}, as both sides are the same", _CHECK_BOTH_SIDES
    if _is_named_thing(left) and _is_named_thing(right):
        return f"`{quote(left)}` and `{quote(right)}` are both fixed, so this never changes", _CHECK_BOTH_SIDES
    if left.type != t.NUMBER:
        return None
    (low, high), (other_low, other_high) = _bounds(rules, left), _bounds(rules, right)
    if sign in _ORDERINGS:
        results = {_ORDERINGS[sign](low, other_high), _ORDERINGS[sign](high, other_low)}
    else:
        results = {sign == "!="} if high < other_low or other_high < low else {True, False}
    if len(results) > 1:
        return None
    term, low, high = (right, other_low, other_high) if low == high else (left, low, high)
    span = f"is never below {low}" if high == inf else f"is {low}" if low == high else f"runs from {low} to {high}"
    return f"{_always(results.pop())}, as `{quote(term)}` {span}", _CHECK_BOTH_SIDES


def _bounds(rules: CheckedRules, term: Term) -> tuple[float, float]:
    """The lowest and highest that a number can be. A named number may be tuned, so it can be anything."""
    match term:
        case Constant(symbol=None, value=int(number)):
            return number, number
        case BuiltInCall(name="count"):
            return 0, inf
        case BuiltInCall(name="roll", args=[Constant(symbol=None, value=int(sides))]):
            return 1, sides
        case terms.Attribute(name="rank" | "tied") if term.subject.type == t.STANDING:
            return 1, inf
        case Stored(store=store) if store.kind == "resource":
            if not rules.layers.root.mapping("resources").mapping(store.id).flag("can_be_negative"):
                return 0, inf
    return -inf, inf


def _is_same(one: Term, other: Term) -> bool:
    if one.span is None or quote(one) != quote(other):
        return False
    rolls = (isinstance(part, BuiltInCall) and part.name in ("roll", "shuffled") for part in one.walk())
    return not any(rolls) and not any(isinstance(part, terms.PluginCall) for part in one.walk())


def _is_named_thing(term: Term) -> bool:
    """Not `this`, as entries may share one effect through a YAML anchor."""
    return isinstance(term, Constant) and isinstance(term.value, Entry) and term.symbol is not None


def _contradiction(logic: terms.Logic) -> Finding:
    """`x != red or x != blue`, and `x == red and x == blue`."""
    sign, other_word = ("!=", "and") if logic.word == "or" else ("==", "or")
    earlier: dict[str, tuple[Term, object]] = {}
    for test in logic.operands:
        match test:
            case Compare(right=Constant() as fixed) if test.sign == sign:
                if fixed.symbol is None or _is_named_thing(fixed):
                    subject, value = earlier.setdefault(quote(test.left), (test.left, fixed.value))
                    if value != fixed.value and _is_same(subject, test.left):
                        message = f"{_always(sign == '!=')}, as `{quote(subject)}` cannot be two things at once"
                        return message, f"Write `{other_word}` in place of `{logic.word}`."
    return None
