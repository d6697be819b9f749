"""Lowers checked expressions to closures over the cells `c` and the frame `v`.

A closure call is the unit of cost here. So the commonest shapes, such as a field of a variable or a
comparison with a constant, have closures of their own that save one.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from aoe3.engine import changes
from aoe3.engine.cells import SEATS, Cells, Compute, Frame, Trouble
from aoe3.engine.components import Components
from aoe3.engine.functions import FUNCTIONS, FUNCTIONS_OF_THE_CELLS, charge, divide, ranked
from aoe3.engine.selections import select
from aoe3.engine.wording import Counted, say
from aoe3.language import types as t
from aoe3.language.checked import Term
from aoe3.ruleset.entries import Entry

_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_SHORT_LIST = 16

Template = Callable[[Cells, Frame, str], str]


class Formulas:
    """`call` lowers a call of a named value or a plugin's function."""

    def __init__(self, components: Components, call: Callable[[Term], Compute]) -> None:
        self._components = components
        self._call = call

    def lower(self, term: Term) -> Compute:
        lowered: Compute = getattr(self, f"_{term.op}")(term)
        return lowered

    def lower_all(self, terms: Sequence[Term]) -> list[Compute]:
        return [self.lower(term) for term in terms]

    def test(self, term: Term) -> Compute:
        """A yes-or-no that is only tested, so that any true or false value will do for it."""
        if term.op in ("and", "or"):
            tests = [self.test(arg) for arg in term.args]
            if term.op == "and" and len(tests) == 3:
                one, two, three = tests
                return lambda c, v: one(c, v) and two(c, v) and three(c, v)
            return _balanced(tests, _both if term.op == "and" else _one_of)
        if term.op == "function" and term.detail == "any":
            return self._any(term.args[0])
        return self.lower(term)

    def frame(self, args: Sequence[Term], size: int) -> Compute:
        """Works out a call's arguments into a new frame of `size` slots."""
        padding = [None] * (size - len(args))
        if len(args) > 1 and all(arg.op == "local" for arg in args):
            variables = operator.itemgetter(*[arg.detail for arg in args])
            return lambda c, v: [*variables(v), *padding]
        if len(args) == 1 and args[0].op == "local":
            slot = args[0].detail
            return lambda c, v: [v[slot], *padding]
        match self.lower_all(args):
            case []:
                return lambda c, v: [*padding]
            case [one]:
                return lambda c, v: [one(c, v), *padding]
            case [one, two]:
                return lambda c, v: [one(c, v), two(c, v), *padding]
            case many:
                return lambda c, v: [arg(c, v) for arg in many] + padding

    def template(self, terms: dict[str, Term]) -> Template | None:
        """Prose in whichever of its languages fits best, or None if it has none."""
        parts = {language: self.lower_all(term.args) for language, term in terms.items()}

        def render(c: Cells, v: Frame, language: str) -> str:
            language = language if language in parts else next(iter(parts))
            return " ".join("".join([say(part(c, v), language) for part in parts[language]]).split())

        return render if parts else None

    def slot(self, store: Term) -> Compute:
        """The number of the cell that a resource, marker or pile lives in."""
        offset = self._components.offsets[store.detail]
        if not store.args:
            return lambda c, v: offset
        holder = self.lower(store.args[0])
        return lambda c, v: holder(c, v).base + offset

    def _known(self, detail: Any) -> Any:
        if isinstance(detail, tuple):
            return tuple(map(self._known, detail))
        return self._components.things[detail] if isinstance(detail, Entry) else detail

    # Names and fields

    def _constant(self, term: Term) -> Compute:
        value = self._known(term.detail)
        return lambda c, v: value

    def _resource(self, term: Term) -> Compute:
        resource = self._components.stores[term.detail]
        return lambda c, v: resource

    def _counted(self, term: Term) -> Compute:
        count, thing = self.lower_all(term.args)
        return lambda c, v: Counted(count(c, v), thing(c, v))

    def _hand(self, term: Term) -> Compute:
        hand = self._components.hand
        return lambda c, v: hand

    def _seats(self, term: Term) -> Compute:
        return lambda c, v: c[SEATS]

    def _local(self, term: Term) -> Compute:
        slot = term.detail
        return lambda c, v: v[slot]

    def _store(self, term: Term) -> Compute:
        offset = self._components.offsets[term.detail]
        if not term.args:
            return lambda c, v: c[offset]
        if term.args[0].op == "local":
            slot = term.args[0].detail
            return lambda c, v: c[v[slot].base + offset]
        holder = self.lower(term.args[0])
        return lambda c, v: c[holder(c, v).base + offset]

    def _attribute(self, term: Term) -> Compute:
        path, subject = term.detail, term.args[0]
        while subject.op == "attribute":
            path, subject = f"{subject.detail}.{path}", subject.args[0]
        get = operator.attrgetter(path)
        if subject.op == "local":
            slot = subject.detail
            return lambda c, v: get(v[slot])
        thing = self.lower(subject)
        return lambda c, v: get(thing(c, v))

    def _number(self, term: Term) -> Compute:
        thing, name = self.lower(term.args[0]), term.detail

        def number(c: Cells, v: Frame) -> Any:
            try:
                return thing(c, v).numbers[name]
            except KeyError:
                raise Trouble(f"{thing(c, v)} has no number `{name}`", "Ask only those that have it.") from None

        return number

    def _computed(self, term: Term) -> Compute:
        subject = self.lower(term.args[0])
        if term.detail == "figures":
            return lambda c, v: subject(c, v).figures(c)
        if term.detail == "has_room":
            return lambda c, v: subject(c, v).has_room(c)

        def space(c: Cells, v: Frame) -> Any:
            figure = subject(c, v)
            if figure.place.type is not t.SPACE:
                raise Trouble(f"the {figure} in {figure.place} stands on no space", "Use `.place` instead.")
            return figure.place

        return space

    def _value(self, term: Term) -> Compute:
        return self._call(term)

    _plugin_function = _value

    # Arithmetic and logic

    def _sum(self, term: Term) -> Compute:
        head, *rest = self.lower_all(term.args)
        if len(rest) == 1:
            other = rest[0]
            if term.detail == ("+",):
                return lambda c, v: head(c, v) + other(c, v)
            return lambda c, v: head(c, v) - other(c, v)
        signed = [(1 if sign == "+" else -1, part) for sign, part in zip(term.detail, rest, strict=True)]
        return lambda c, v: head(c, v) + sum([sign * part(c, v) for sign, part in signed])

    def _product(self, term: Term) -> Compute:
        head, *rest = self.lower_all(term.args)
        steps = [(operator.mul if sign == "*" else divide, part) for sign, part in zip(term.detail, rest, strict=True)]

        def product(c: Cells, v: Frame) -> Any:
            result = head(c, v)
            for apply, part in steps:
                result = changes.bounded(apply(result, part(c, v)))
            return result

        return product

    def _compare(self, term: Term) -> Compute:
        compare, (left, right) = _COMPARISONS[term.detail], self.lower_all(term.args)
        if term.args[0].op == term.args[1].op == "local":
            one, other = term.args[0].detail, term.args[1].detail
            return lambda c, v: compare(v[one], v[other])
        if term.args[1].op == "constant":
            known = self._known(term.args[1].detail)
            return lambda c, v: compare(left(c, v), known)
        if term.args[1].op == "local":
            slot = term.args[1].detail
            return lambda c, v: compare(left(c, v), v[slot])
        return lambda c, v: compare(left(c, v), right(c, v))

    def _and(self, term: Term) -> Compute:
        test = self.test(term)
        return lambda c, v: True if test(c, v) else False  # noqa: SIM210 - twice as fast as bool()

    _or = _and

    def _not(self, term: Term) -> Compute:
        test = self.test(term.args[0])
        return lambda c, v: not test(c, v)

    def _either(self, term: Term) -> Compute:
        test, (one, other) = self.test(term.args[0]), self.lower_all(term.args[1:])
        return lambda c, v: one(c, v) if test(c, v) else other(c, v)

    # Lists

    def _list(self, term: Term) -> Compute:
        items = self.lower_all(term.args)
        return lambda c, v: tuple([item(c, v) for item in items])

    def _join(self, term: Term) -> Compute:
        head, *rest = self.lower_all(term.args)

        def join(c: Cells, v: Frame) -> Any:
            items = list(head(c, v))
            for sign, part in zip(term.detail, rest, strict=True):
                others = part(c, v)
                charge(c, len(items) + len(others))
                if sign == "+":
                    items += others
                else:
                    for item in filter(items.__contains__, others):
                        items.remove(item)
            return tuple(items)

        return join

    def _contains(self, term: Term) -> Compute:
        item, items = self.lower(term.args[0]), self._charged(term.args[1], 1)
        return lambda c, v: item(c, v) in items(c, v)

    def _items(self, loop: Term) -> Compute:
        """What a loop runs over. With two more loops inside it, each item stands for many."""
        return self._charged(loop.args[0], _SHORT_LIST**2 if _loop_depth(loop.args[1]) > 1 else 1)

    def _charged(self, source: Term, weight: int) -> Compute:
        items = self.lower(source)
        is_short = source.type == t.PLAYERS and source.op == "store"
        if weight == 1 and (is_short or (source.op == "constant" and len(source.detail) <= _SHORT_LIST)):
            return items

        def charged(c: Cells, v: Frame) -> Any:
            found = items(c, v)
            if len(found) * weight > _SHORT_LIST:
                charge(c, len(found), weight)
            return found

        return charged

    def _where(self, term: Term) -> Compute:
        source, test, slot = self._items(term), self.test(term.args[1]), term.detail

        def where(c: Cells, v: Frame) -> Any:
            kept = []
            for item in source(c, v):
                v[slot] = item
                if test(c, v):
                    kept.append(item)
            return tuple(kept)

        return where

    def _each(self, term: Term) -> Compute:
        source, results = self._items(term), self._mapper(term)
        return lambda c, v: tuple(results(c, v, source(c, v)))

    def _ranked(self, term: Term) -> Compute:
        source, scores = self._items(term), self._mapper(term)
        return lambda c, v: ranked(players := source(c, v), scores(c, v, players))

    def _mapper(self, term: Term) -> Callable[[Cells, Frame, Sequence[Any]], list[Any]]:
        result, slot = self.lower(term.args[1]), term.detail

        def results(c: Cells, v: Frame, items: Sequence[Any]) -> list[Any]:
            found = []
            for item in items:
                v[slot] = item
                found.append(result(c, v))
            return found

        return results

    def _function(self, term: Term) -> Compute:
        name, subject = term.detail, term.args[0]
        if name == "any":
            return self._and(term)
        if name == "none":
            found = self._any(subject)
            return lambda c, v: not found(c, v)
        args = self.lower_all(term.args)
        first = args[0]
        if name == "seen":
            piles, slot, player = self._components.piles, self.slot(subject), args[1]
            return lambda c, v: first(c, v) if changes.is_known(c, piles[slot(c, v)], player(c, v)) else ()
        if run_on := FUNCTIONS_OF_THE_CELLS.get(name):
            return lambda c, v: run_on(c, *[arg(c, v) for arg in args])
        run = FUNCTIONS[name]
        if len(args) == 1:
            return lambda c, v: run(first(c, v))
        if len(args) == 2:
            second = args[1]
            return lambda c, v: run(first(c, v), second(c, v))
        return lambda c, v: run(*[arg(c, v) for arg in args])

    def _any(self, term: Term) -> Compute:
        """Stops at the first item that passes."""
        tests_each = term.op == "each" and term.type.item == t.TRUTH
        if not (tests_each or (term.op == "where" and term.type.item != t.TRUTH)):
            items = self.lower(term)
            return (lambda c, v: any(items(c, v))) if term.type.item == t.TRUTH else items
        source, test, slot = self._items(term), self.test(term.args[1]), term.detail

        def any_passes(c: Cells, v: Frame) -> bool:
            for item in source(c, v):
                v[slot] = item
                if test(c, v):
                    return True
            return False

        return any_passes

    def _select(self, term: Term) -> Compute:
        return select(self.lower, term)


def _loop_depth(term: Term) -> int:
    is_loop = term.op in ("where", "each", "ranked")
    return max((_loop_depth(arg) + (is_loop and index == 1) for index, arg in enumerate(term.args)), default=0)


def _both(one: Compute, other: Compute) -> Compute:
    return lambda c, v: one(c, v) and other(c, v)


def _one_of(one: Compute, other: Compute) -> Compute:
    return lambda c, v: one(c, v) or other(c, v)


def _balanced(parts: list[Compute], join: Callable[[Compute, Compute], Compute]) -> Compute:
    """Join in halves, so that a long chain stays shallow."""
    half = len(parts) // 2
    return join(_balanced(parts[:half], join), _balanced(parts[half:], join)) if half else parts[0]
