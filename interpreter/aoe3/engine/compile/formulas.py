"""Lowers checked expressions to closures over the cells `c` and the frame `v`.

A closure call is the unit of cost here. So the commonest shapes, such as a field of a variable or a
comparison with a constant, have closures of their own that save one.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any, assert_never

from aoe3.common.limits import NUMBER
from aoe3.engine.compile.figure_queries import compare_count, count_of, select
from aoe3.engine.compile.lists import Lists
from aoe3.engine.compile.operands import cell_of, offset_of, variable_of, variables_of
from aoe3.engine.compile.stores import lower_store
from aoe3.engine.compile.tile_queries import TileQuery
from aoe3.engine.runtime import mutations
from aoe3.engine.runtime.cells import SEATS, Cells, Compute, Frame, Template, Trouble
from aoe3.engine.runtime.components import Components
from aoe3.engine.runtime.functions import FUNCTIONS, FUNCTIONS_OF_THE_CELLS, divide
from aoe3.engine.runtime.places import Queue
from aoe3.engine.runtime.wording import Counted, say
from aoe3.language import terms
from aoe3.language import types as t
from aoe3.language.terms import Constant, Local, PluginCall, Stored, Term, ValueCall, can_be_blank
from aoe3.ruleset.entries import Entry

_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Formulas:
    """`call` lowers what needs other rules: a named value, a plugin's function, or a question about a tile's rules.

    `inlined` gives the formula that can stand in the place of a named value, or else the term itself.
    `call_for_any` lowers a value that is a filter so that it stops at the first item, if nothing needs the rest.
    """

    def __init__(
        self,
        components: Components,
        call: Callable[[ValueCall | PluginCall | TileQuery], Compute],
        inlined: Callable[[Term], Term],
        call_for_any: Callable[[ValueCall], Compute | None],
    ) -> None:
        self._components = components
        self._call = call
        self._inlined = inlined
        self._call_for_any = call_for_any
        self.lists = Lists(components, self.lower, self.test, self._parts_of)

    def lower(self, term: Term) -> Compute:
        term = self._inlined(term)
        match term:
            case Local(slot=slot):
                return lambda c, v: v[slot]
            case Constant():
                value = self._known(term.value)
                return lambda c, v: value
            case Stored():
                return lower_store(self._components, self.lower, term)
            case terms.TheHand():
                hand = self._components.hand
                return lambda c, v: hand
            case terms.TheSeats():
                return lambda c, v: c[SEATS]
            case terms.Attribute():
                return self._attribute(term)
            case terms.NumberOf():
                return self._number(term)
            case terms.Computed():
                return self._computed(term)
            case terms.BuiltInCall():
                return self._built_in(term)
            case ValueCall() | PluginCall() | terms.ActsAt() | terms.ActsFor() | terms.WhileActing():
                return self._call(term)
            case terms.Sum():
                return self._sum(term)
            case terms.Product():
                return self._product(term)
            case terms.Compare():
                return self._compare(term)
            case terms.Logic():
                return self.test(term) if term.word == "not" else _as_bool(self.test(term))
            case terms.Either():
                test, then, otherwise = self.test(term.test), self.lower(term.then), self.lower(term.otherwise)
                return lambda c, v: then(c, v) if test(c, v) else otherwise(c, v)
            case terms.ListOf():
                return self.several(term.items)
            case terms.Join():
                return self.lists.join(term)
            case terms.Contains():
                item, pool = self.or_blank(term.item), self.lists.charged(term.pool)
                return lambda c, v: item(c, v) in pool(c, v)
            case terms.Select():
                return select(self.lower, term)
            case terms.Where():
                return self.lists.where(term)
            case terms.Each():
                return self.lists.each(term)
            case terms.Ranked():
                return self.lists.ranked(term)
            case terms.Quantity():
                return self._quantity(term)
        assert_never(term)

    def lower_all(self, args: Sequence[Term]) -> list[Compute]:
        return [self.lower(term) for term in args]

    def several(self, items: Sequence[Term]) -> Compute:
        """Their values as a list."""
        if all(isinstance(item, Constant) for item in items):
            values = tuple(item([], []) for item in self.lower_all(items))
            return lambda c, v: values
        if len(items) > 1 and (slots := variables_of(items)):
            variables = operator.itemgetter(*slots)
            return lambda c, v: variables(v)
        match self.lower_all(items):
            case [one, two]:
                return lambda c, v: (one(c, v), two(c, v))
            case [one, two, three]:
                return lambda c, v: (one(c, v), two(c, v), three(c, v))
            case many:
                return lambda c, v: tuple([item(c, v) for item in many])

    def or_blank(self, term: Term) -> Compute:
        """Where a marker may hold nothing: in a comparison, a text, or another marker."""
        if not can_be_blank(term):
            return self.lower(term)
        return lower_store(self._components, self.lower, term, may_be_blank=True)

    def as_list(self, term: Term) -> Compute:
        value = self.lower(term)
        return value if term.type.item else lambda c, v: (value(c, v),)

    def test(self, term: Term) -> Compute:
        """A yes-or-no that is only tested, so that any true or false value will do for it."""
        term = self._inlined(term)
        if isinstance(term, terms.BuiltInCall) and term.name == "any":
            return self._any_of(term.args[0])
        if not isinstance(term, terms.Logic):
            return self.lower(term)
        operands = self._parts_of(term) if term.word == "and" else term.operands
        match term.word, [self.test(operand) for operand in operands]:
            case "not", [one]:
                return lambda c, v: not one(c, v)
            case "and", [one, two]:
                return lambda c, v: one(c, v) and two(c, v)
            case "and", [one, two, three]:
                return lambda c, v: one(c, v) and two(c, v) and three(c, v)
            case "and", [one, two, three, four]:
                return lambda c, v: one(c, v) and two(c, v) and three(c, v) and four(c, v)
            case "or", [one, two]:
                return lambda c, v: one(c, v) or two(c, v)
            case word, tests:
                return _all_hold(tests) if word == "and" else lambda c, v: any(test(c, v) for test in tests)

    def _any_of(self, items: Term) -> Compute:
        return (isinstance(items, ValueCall) and self._call_for_any(items)) or self.lists.any_of(items)

    def _parts_of(self, test: Term) -> list[Term]:
        """The parts of an `and`, with those of any value in it that is an `and` itself."""
        test = self._inlined(test)
        if isinstance(test, terms.Logic) and test.word == "and":
            return [part for operand in test.operands for part in self._parts_of(operand)]
        return [test]

    def frame(self, args: Sequence[Term], size: int, end: Sequence[object] = ()) -> Compute:
        """Works out a call's arguments into a new frame of `size` slots, which `end` follows."""
        padding = [*[None] * (size - len(args)), *end]
        match variables_of(args):
            case [a]:
                return lambda c, v: [v[a], *padding]
            case [a, b]:
                return lambda c, v: [v[a], v[b], *padding]
            case [a, b, d]:
                return lambda c, v: [v[a], v[b], v[d], *padding]
        match self.lower_all(args):
            case []:
                return lambda c, v: padding.copy()
            case [one]:
                return lambda c, v: [one(c, v), *padding]
            case [one, two]:
                return lambda c, v: [one(c, v), two(c, v), *padding]
            case many:
                return lambda c, v: [arg(c, v) for arg in many] + padding

    def template(self, texts: dict[str, Term]) -> Template | None:
        """Prose in whichever of its languages fits best, or None if it has none."""
        parts = {language: [self.or_blank(part) for part in text.terms()] for language, text in texts.items()}

        def render(c: Cells, v: Frame, language: str) -> str:
            language = language if language in parts else next(iter(parts))
            return " ".join("".join([say(part(c, v), language) for part in parts[language]]).split())

        return render if parts else None

    def pile(self, term: Stored) -> Compute:
        """The `Pile` itself, where `lower` gives its tiles."""
        piles, offset = self._components.piles, self._components.offsets[term.store]
        if term.holder is None:
            return lambda c, v: piles[offset]
        if isinstance(term.holder, Local):
            slot = term.holder.slot
            return lambda c, v: piles[v[slot].base + offset]
        match term.holder:
            case terms.Attribute(subject=Local(slot=figure), name="owner"):
                return lambda c, v: piles[v[figure].owner.base + offset]
        holder = self.lower(term.holder)
        return lambda c, v: piles[holder(c, v).base + offset]

    # Names and fields

    def _known(self, value: Any) -> Any:
        """A constant with the game's things in place of their entries."""
        if isinstance(value, tuple):
            return tuple(map(self._known, value))
        return self._components.things[value] if isinstance(value, Entry) else value

    def _quantity(self, term: terms.Quantity) -> Compute:
        count = self.lower(term.count)
        if isinstance(term.unit, terms.Store):
            resource = self._components.stores[term.unit]
            return lambda c, v: Counted(count(c, v), resource)
        thing = self.lower(term.unit)
        return lambda c, v: Counted(count(c, v), thing(c, v))

    def _attribute(self, term: terms.Attribute) -> Compute:
        path, subject = term.name, term.subject
        while isinstance(subject, terms.Attribute):
            path, subject = f"{subject.name}.{path}", subject.subject
        get = operator.attrgetter(path)
        if isinstance(subject, Local):
            slot = subject.slot
            if path == "owner":
                return lambda c, v: v[slot].owner
            return lambda c, v: get(v[slot])
        thing = self.lower(subject)
        return lambda c, v: get(thing(c, v))

    def _number(self, term: terms.NumberOf) -> Compute:
        thing, slot, name = self.lower(term.subject), variable_of(term.subject), term.name

        def number(c: Cells, v: Frame) -> Any:
            try:
                return (thing(c, v) if slot is None else v[slot]).numbers[name]
            except KeyError:
                raise Trouble(f"{thing(c, v)} has no number `{name}`", "Ask only those that have it.") from None

        return number

    def _computed(self, term: terms.Computed) -> Compute:
        if (cell := cell_of(self._components, term)) is not None:
            return lambda c, v: c[cell]
        subject, slot = self.lower(term.subject), variable_of(term.subject)
        if term.name == "figures":
            return lambda c, v: subject(c, v).figures(c)
        if term.name == "has_room":
            return lambda c, v: subject(c, v).has_room(c)

        def space(c: Cells, v: Frame) -> Any:
            figure = subject(c, v) if slot is None else v[slot]
            if figure.place.type is not t.SPACE:
                raise Trouble(f"the {figure} in {figure.place} stands on no space", "Use `.place` instead.")
            return figure.place

        def region(c: Cells, v: Frame) -> Any:
            place = subject(c, v)
            if place.type is not t.REGION:
                raise Trouble(f"this needs a region, and {place.box} is none", "Test `… in regions` first.")
            return place

        def spaces(c: Cells, v: Frame) -> Any:
            box = subject(c, v)
            if not isinstance(box, Queue):
                raise Trouble(f"{box} has no limit to its spaces", "Ask only of a box with a number of `spaces`.")
            return box.capacity(c)

        return {"space": space, "region": region, "spaces": spaces}[term.name]

    # Arithmetic

    def _sum(self, term: terms.Sum) -> Compute:
        head, *rest = self.lower_all(term.operands)
        if len(rest) == 1:
            other, last = rest[0], term.operands[1]
            if isinstance(last, Constant):
                number = last.value if term.signs == ("+",) else -last.value
                return lambda c, v: head(c, v) + number
            if term.signs == ("+",) and (slot := variable_of(term.operands[0])) is not None:
                return lambda c, v: v[slot] + other(c, v)
            if term.signs == ("+",):
                return lambda c, v: head(c, v) + other(c, v)
            return lambda c, v: head(c, v) - other(c, v)
        signed = [(1 if sign == "+" else -1, part) for sign, part in zip(term.signs, rest, strict=True)]
        return lambda c, v: head(c, v) + sum([sign * part(c, v) for sign, part in signed])

    def _product(self, term: terms.Product) -> Compute:
        head, *rest = self.lower_all(term.operands)
        steps = [(operator.mul if sign == "*" else divide, part) for sign, part in zip(term.signs, rest, strict=True)]
        if term.signs == ("*",) and isinstance(first := term.operands[0], Constant):
            factor, counted = first.value, rest[0]
            return lambda c, v: x if abs(x := factor * counted(c, v)) <= NUMBER else mutations.bounded(x)
        if len(steps) == 1:
            ((operation, other),), bounded = steps, mutations.bounded
            return lambda c, v: bounded(operation(head(c, v), other(c, v)))

        def product(c: Cells, v: Frame) -> Any:
            result = head(c, v)
            for apply, part in steps:
                result = mutations.bounded(apply(result, part(c, v)))
            return result

        return product

    def _compare(self, term: terms.Compare) -> Compute:
        compare, left, right = _COMPARISONS[term.sign], self.or_blank(term.left), self.or_blank(term.right)
        match term.left, term.right:
            case Local(slot=one), Local(slot=other):
                return lambda c, v: compare(v[one], v[other])
            case terms.BuiltInCall(name="count", args=[counted]), Constant(value=number):
                return compare_count(self.lower, counted, compare, number)
            case terms.Attribute(subject=Local(slot=one), name=name), Local(slot=other):
                return lambda c, v: compare(getattr(v[one], name), v[other])
            case _, _ if where := offset_of(self._components, term.left):
                holder, offset = where
                if compare is operator.ge:  # as in every test whether a player can pay
                    return lambda c, v: c[v[holder].base + offset] >= right(c, v)
                return lambda c, v: compare(c[v[holder].base + offset], right(c, v))
            case Local(slot=one), Constant(value=value):
                known = self._known(value)
                return lambda c, v: compare(v[one], known)
            case _, Constant(value=value):
                known = self._known(value)
                return lambda c, v: compare(left(c, v), known)
            case _, Local(slot=slot):
                return lambda c, v: compare(left(c, v), v[slot])
        return lambda c, v: compare(left(c, v), right(c, v))

    # Functions

    def _built_in(self, term: terms.BuiltInCall) -> Compute:
        name, subject = term.name, term.args[0]
        if name == "any":
            return _as_bool(self._any_of(subject))
        if name == "none":
            found = self._any_of(subject)
            return lambda c, v: not found(c, v)
        if name == "count":
            return count_of(self.lower, subject)
        if name == "sum" and isinstance(subject, terms.Each):
            return self.lists.total(subject)
        args = self.lower_all(term.args)
        first = args[0]
        if name == "seen" and isinstance(subject, Stored):
            pile, player = self.pile(subject), args[1]
            return lambda c, v: first(c, v) if mutations.is_known(c, pile(c, v), player(c, v)) else ()
        if run_on := FUNCTIONS_OF_THE_CELLS.get(name):
            return lambda c, v: run_on(c, *[arg(c, v) for arg in args])
        run = FUNCTIONS[name]
        if name in ("min", "max") and len(args) > 1:
            run = min if name == "min" else max
        if len(args) == 1 and name == "first":
            return lambda c, v: (first(c, v) or run(()))[0]  # only the fault needs the function
        if len(args) == 1:
            return lambda c, v: run(first(c, v))
        if len(args) == 2:
            second = args[1]
            return lambda c, v: run(first(c, v), second(c, v))
        if len(args) == 3:
            second, third = args[1:]
            return lambda c, v: run(first(c, v), second(c, v), third(c, v))
        return lambda c, v: run(*[arg(c, v) for arg in args])


def _as_bool(test: Compute) -> Compute:
    return lambda c, v: True if test(c, v) else False  # noqa: SIM210 - twice as fast as bool()


def _all_hold(tests: list[Compute]) -> Compute:
    def all_hold(c: Cells, v: Frame) -> bool:
        for test in tests:  # noqa: SIM110 - faster than all() with a generator
            if not test(c, v):
                return False
        return True

    return all_hold
