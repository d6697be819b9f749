"""Checks expressions: resolves each name and works out each type.

A fault raises `RulesError`. One with no faults in it means that the cause has been reported already.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations
from typing import assert_never

from aoe3.common import limits
from aoe3.common.faults import RulesError, fault, suggest
from aoe3.common.source import Snippet
from aoe3.language import syntax as s
from aoe3.language import terms
from aoe3.language import types as t
from aoe3.language.parser import parse_formula, parse_phrase
from aoe3.language.scope import Glossary, Scope
from aoe3.language.signatures import BUILT_INS, OPTIONAL_SET_COLUMNS, SET_COLUMNS
from aoe3.language.terms import Constant, ListOf, Signature, Span, Store, Stored, Symbol, Term, can_be_blank
from aoe3.language.types import Type

TEMPLATE_PART = re.compile(r"\{\{|\}\}|\{(?P<formula>[^{}]+)\}|\{\}|[{}]|[^{}]+")

# Is told what each name stands for, and where it is written.
OnName = Callable[[Symbol, Span], None]


@dataclass
class ExpressionChecker:
    glossary: Glossary
    scope: Scope
    snippet: Snippet
    on_name: OnName | None = None
    is_printed: bool = False  # a rule's text gives its numbers as printed, whatever changes them in play

    allows_chance = False

    def formula(self, wanted: Type | None = None) -> Term:
        """The whole snippet as one expression."""
        return self.term(parse_formula(self.snippet), wanted)

    def template(self) -> Term:
        """The whole snippet as prose with formulas in braces."""
        parts: list[Term] = []
        for piece in _pieces(self.snippet.text):
            if isinstance(piece, Constant):
                parts.append(piece)
            elif piece["formula"]:
                inside = self.snippet.part(*piece.span("formula"))
                parts.append(
                    ExpressionChecker(self.glossary, self.scope, inside, self.on_name, self.is_printed).phrase()
                )
            else:
                hint = "Put a name between braces, as in {cost}. For a plain brace, double it."
                raise fault(self.snippet.locate(*piece.span()), "this brace encloses nothing", hint)
        return ListOf(t.TEXT, tuple(parts))

    def phrase(self) -> Term:
        """`{cost}`, or `{per_round soldier}`, which is singular or plural as the number demands."""
        formula, word = parse_phrase(self.snippet)
        if not word:
            return self.term(formula)
        unit = self.glossary.units.get(word.text.lower()) or self.term(word)
        if isinstance(unit, Store):
            self.note(unit.symbol, word)
        elif unit.type != t.KIND and not unit.type.is_tile:
            raise self.wrong_type(word, unit, "a figure, a tile or a resource")
        return terms.Quantity(t.TEXT, self.term(formula, t.NUMBER), unit)

    def term(self, node: s.Expr, wanted: Type | None = None) -> Term:
        if observer := self.glossary.observer:
            observer.meets(node, wanted)
        term = self._check(node)
        if observer:
            observer.finds(node, term, self.span(node))
        if term.span is None:
            term = term.at(self.span(node))
        if term.type is t.PLACE and wanted is t.REGION:
            return _as_region(term)
        if wanted is not None:
            self._require(node, term, wanted)
        return term

    def _require(self, node: s.Expr, term: Term, wanted: Type) -> None:
        if not term.type.fits(wanted):
            raise self.wrong_type(node, term, str(wanted), _conversion(term.type, wanted))

    def _check(self, node: s.Expr) -> Term:
        match node:
            case s.Ident():
                return self._name(node)
            case s.FieldExpr():
                return self._field(self.term(node.subject), node.name)
            case s.NumberExpr():
                return self._number(node)
            case s.TruthExpr():
                return Constant(t.TRUTH, node.text.lower() in ("yes", "true"))
            case s.GroupExpr():
                return self.term(node.inner)
            case s.ListExpr():
                return self._list(node)
            case s.CallExpr():
                return self._call(node)
            case s.SignedExpr():
                number = self.term(node.operand, t.NUMBER)
                return terms.Sum(t.NUMBER, (Constant(t.NUMBER, 0), number), ("-",)) if node.sign == "-" else number
            case s.ChainExpr():
                return self._sum(node) if node.signs[0] in "+-" else self._product(node)
            case s.CompareExpr():
                return self._compare(node)
            case s.LogicExpr():
                return terms.Logic(t.TRUTH, node.word, tuple(self.term(part, t.TRUTH) for part in node.operands))
            case s.EitherExpr():
                then, test, otherwise = self.term(node.then), self.term(node.test, t.TRUTH), self.term(node.otherwise)
                return terms.Either(self._common(node.otherwise, otherwise, then.type), test, then, otherwise)
            case s.OwnedExpr():
                return self._owned(node)
            case s.InExpr():
                return self._in(node)
            case s.WhereExpr():
                return self._filter(self.items(node.source)[0], node.test, "it")
            case s.RankedExpr():
                return self._ranked(node)
            case s.EachExpr():
                return self._each(node)
        assert_never(node)

    def items(self, node: s.Expr) -> tuple[Term, Type]:
        term = self.term(node)
        if term.type.item is None:
            raise self.wrong_type(node, term, "a list", "For a list of one, put it in [square brackets].")
        return term, term.type.item

    def filtered(self, node: s.Expr, name: str) -> Term:
        """A list whose closing `where` may call each item `name`, as after `for name in`."""
        if not isinstance(node, s.WhereExpr):
            return self.items(node)[0]
        return self._filter(self.filtered(node.source, name), node.test, name).at(self.span(node))

    def arguments(self, node: s.CallExpr | s.Ident, signature: Signature) -> tuple[Term, ...]:
        name, given = (node.name, node.args) if isinstance(node, s.CallExpr) else (node, ())
        self.note(signature.symbol, name)
        if len(given) != len(signature.parameters):
            message = f"`{signature.id}` takes {len(signature.parameters)} in its brackets, not {len(given)}"
            raise self.fault(node, message, f"Write it as {signature}.")
        return tuple(self.term(n, type_) for n, (_, type_) in zip(given, signature.parameters, strict=True))

    def span(self, node: s.Syntax) -> Span:
        return Span(self.snippet, node.start, node.end)

    def note(self, symbol: Symbol | None, node: s.Syntax) -> None:
        if symbol and self.on_name:
            self.on_name(symbol, self.span(node))

    def fault(self, node: s.Syntax, message: str, hint: str) -> RulesError:
        return fault(self.span(node).location, message, hint)

    def quote(self, node: s.Syntax) -> str:
        return " ".join(self.snippet.text[node.start : node.end].split())

    def wrong_type(self, node: s.Syntax, term: Term, wanted: str, hint: str = "") -> RulesError:
        message = f"`{self.quote(node)}` is {term.type}, but {wanted} is needed here"
        return self.fault(node, message, hint or f"Put {wanted} in its place.")

    def unknown(self, word: s.Ident, message: str, known: Sequence[str], hint: str = "") -> RulesError:
        if self.glossary.observer:
            self.glossary.observer.misses(word, known, self.scope)
        if word.text in self.glossary.broken:
            return RulesError()
        if removed := self.glossary.still_named(word.text, self.span(word).location):
            return RulesError(removed)
        own = ", ".join([*self.scope.variables, *self.scope.constants]) or "nothing of its own"
        return self.fault(word, message, hint or suggest(word.text, known, f"This rule can name: {own}."))

    # Atoms

    def _number(self, node: s.NumberExpr) -> Term:
        digits = node.text.lstrip("0") or "0" if node.text.isdigit() else "1"
        if len(digits) > len(str(limits.NUMBER)) or int(digits) > limits.NUMBER:
            raise self.fault(node, "this number is too large", f"The largest is {limits.NUMBER:,}.")
        return Constant(t.NUMBER, int(digits))

    def _list(self, node: s.ListExpr) -> Term:
        items = tuple(self.term(part) for part in node.items)
        shared = t.NOTHING
        for part, item in zip(node.items, items, strict=True):
            shared = self._common(part, item, shared)
        return ListOf(t.list_of(shared), items)

    def _common(self, node: s.Syntax, term: Term, other: Type) -> Type:
        if shared := t.common(term.type, other):
            return shared
        raise self.wrong_type(node, term, str(other), _conversion(term.type, other))

    def _name(self, node: s.Ident) -> Term:
        name = node.text
        if variable := self.scope.variables.get(name):
            if variable.type is None:
                raise RulesError()
            variable.is_read = True
            return terms.Local(variable.type, variable.slot)
        if term := self.scope.constants.get(name):
            return self._in_play(self._known(term, node), self.scope.constants.get("this"), name)
        value = self.glossary.values.get(name)
        if value and not (value.parameters and name in self.glossary.names):
            return self._value(node, value)
        if term := self.glossary.names.get(name):
            return self._in_play(self._known(term, node), None, name)
        if name == "figures":
            raise self.fault(node, "`figures` needs a place", "Write `figures of owner in region`, say.")
        if name == "owner":
            known_here = ", ".join(self.scope.variables) or "no variables"
            raise self.fault(
                node, "this rule has no `owner`", f"Name the player another way. Here there are: {known_here}."
            )
        known = [*self.scope.variables, *self.scope.constants, *self.glossary.names, *self.glossary.values]
        raise self.unknown(node, f"nothing is called `{name}` here", [*known, "figures"])

    def _known(self, term: Term, word: s.Ident) -> Term:
        if isinstance(term, Constant):
            self.note(term.symbol, word)
        elif isinstance(term, Stored):
            self.note(term.store.symbol, word)
        return term

    def _in_play(self, printed: Term, holder: Term | None, name: str) -> Term:
        """A number that some rule changes in play is asked of its value."""
        changed = self.glossary.changed_numbers
        if self.is_printed or not changed:
            return printed
        if isinstance(printed, Constant) and printed.symbol in changed and printed.symbol.name == name:
            return terms.ValueCall(printed.type, changed[printed.symbol], ())
        if holder and isinstance(printed, Constant | terms.NumberOf) and Symbol(holder.type, name) in changed:
            return terms.ValueCall(printed.type, changed[Symbol(holder.type, name)], (holder,))
        return printed

    def _field(self, subject: Term, word: s.Ident) -> Term:
        named = subject.tile if isinstance(subject, terms.ThisCopy) else subject
        members = self.glossary.members.get(named.value, {}) if isinstance(named, Constant) else {}
        if word.text in members:
            return self._in_play(self._known(members[word.text], word), subject, word.text)
        if subject.type.ranks and word.text == subject.type.ranks.name:
            return terms.Attribute(subject.type.ranks, subject, "player")
        fields = self.glossary.fields_of(subject.type)
        name = word.text if word.text in fields else word.text.lower()
        field = fields.get(name)
        if isinstance(field, Store):
            return self._known(Stored(field.type, field, self._holder(subject, field)), word)
        if field:
            if field.node is terms.NumberOf:
                self.note(Symbol(subject.type, name), word)
            return self._in_play(field.node(field.type, subject, name), subject, name)
        if subject.type is t.PLACE and name in self.glossary.fields_of(t.REGION):
            return self._field(_as_region(subject), word)
        self._require_everywhere(word, subject.type, word.text)
        if subject.type.item and not members:
            hint = "Count it with count(…), or take each item with `for`."
            raise self.fault(word, f"{subject.type} has no `{word.text}`", hint)
        ranked = [subject.type.ranks.name] if subject.type.ranks else []
        of_regions = self.glossary.fields_of(t.REGION) if subject.type is t.PLACE else {}
        message, known = f"{subject.type} has no `{word.text}`", [*members, *(fields | of_regions), *ranked]
        raise self.unknown(word, message, known, self._how_to_count(subject, word.text))

    def _how_to_count(self, subject: Term, name: str) -> str:
        """For `owner.soldiers`, as figures belong to places and not to players."""
        kind = self.glossary.names.get(name)
        is_meant = subject.type == t.PLAYER and (name == "figures" or (kind is not None and kind.type == t.KIND))
        return f"Say where they stand, as in `count({name} of … in regions)`." if is_meant else ""

    def _holder(self, thing: Term, store: Store) -> Term:
        """A marker that all copies of a tile share is kept with what they are copies of."""
        is_shared = thing.type in self.glossary.told_apart and not store.each_copy
        return terms.Attribute(thing.type, thing, "original") if is_shared else thing

    def _require_everywhere(self, node: s.Syntax, type_: Type, number: str) -> None:
        if lacking := self.glossary.partial_numbers.get((type_, number)):
            message = f"not all {type_.plural} have the number `{number}`: {', '.join(lacking[:3])} lacks it"
            hint = "Give it to each under `numbers`, or declare a value and let some of them change it."
            raise self.fault(node, message, hint)

    def _call(self, node: s.CallExpr) -> Term:
        name = node.name.text
        if value := self.glossary.values.get(name):
            try:
                return self._value(node, value)
            except RulesError:
                # The call may be in another file, whose author knew only the built-in of that name.
                if name not in BUILT_INS:
                    raise
        if name not in BUILT_INS:
            if routine := self.glossary.routines.get(name):
                raise self.fault(node, f"the {routine.kind} `{name}` gives no result", "Put it on a line of its own.")
            known = [*BUILT_INS, *self.glossary.values]
            raise self.unknown(node.name, f"there is no function or value `{name}`", known)
        built_in = BUILT_INS[name]
        if built_in.uses_chance and not self.allows_chance:
            hint = "Those are worked out many times. Roll in an effect, and keep the result with `let` or in a marker."
            raise self.fault(node, f"`{name}` cannot be used in a formula or a choice", hint)
        if name == "acts_at" and len(node.args) == 2 and isinstance(node.args[1], s.Ident):
            args: tuple[Term, ...] = (self.term(node.args[0]), Constant(t.RULE, self.moment(node.args[1]).id))
        else:
            args = tuple(self.term(part) for part in node.args)
        result = built_in.typing(args)
        if result is None:
            given = " and ".join(str(arg.type) for arg in args) or "empty brackets"
            raise self.fault(node, f"`{name}` cannot work with {given}", f"Write it as {built_in.usage}.")
        if name == "best_sets":
            self._check_set_columns(node.args[2], args[2].type.item or t.NOTHING)
        match name, args:
            case "acts_at", (tile, Constant(value=str(moment))):
                return terms.ActsAt(result, tile, moment)
            case "acts_for", (tile, player):
                return terms.ActsFor(result, tile, player)
            case "otherwise", _:
                return self.glossary.otherwise[result]
        return terms.BuiltInCall(result, name, args)

    def moment(self, name: s.Ident) -> Signature:
        """The event, box, phase, table or procedure that a tile's triggers are asked about."""
        known = {id_: routine for id_, routine in self.glossary.routines.items() if routine.kind != "effect"}
        if name.text not in known:
            raise self.unknown(name, f"there is no event, box, phase or procedure `{name.text}`", list(known))
        return known[name.text]

    def _check_set_columns(self, node: s.Syntax, row: Type) -> None:
        fields = self.glossary.fields_of(row)
        for name, type_ in (SET_COLUMNS | OPTIONAL_SET_COLUMNS).items():
            self.note(Symbol(row, name), node)
            if name in SET_COLUMNS:
                self._require_everywhere(node, row, name)
            is_lacking = name in SET_COLUMNS and name not in fields
            if is_lacking or (name in fields and fields[name].type != type_):
                message = f"each row of this table needs {type_} called `{name}`"
                raise self.fault(node, message, "Give it under the row's `numbers`.")

    def _value(self, node: s.CallExpr | s.Ident, value: Signature) -> Term:
        if isinstance(node, s.CallExpr) and node.args and value.id in self.glossary.per_kind:
            value = self.glossary.per_kind[value.id].get(self.term(node.args[0]).type, value)
        args = self.arguments(node, value)
        call = terms.ValueCall if value.kind == "value" else terms.PluginCall
        return call(self.glossary.result_of(value), value.id, args)

    # Arithmetic

    def _sum(self, node: s.ChainExpr) -> Term:
        first, *rest = node.operands
        head = self.term(first)
        if head.type.item is None:
            self._require(first, head, t.NUMBER)
            return terms.Sum(t.NUMBER, (head, *(self.term(part, t.NUMBER) for part in rest)), node.signs)
        lists, type_ = [head], head.type
        for part in rest:
            term = self.term(part)
            lists.append(term if term.type.item else ListOf(t.list_of(term.type), (term,)))
            type_ = self._common(part, lists[-1], type_)
        return terms.Join(type_, tuple(lists), node.signs)

    def _product(self, node: s.ChainExpr) -> Term:
        factors = tuple(self.term(part, t.NUMBER) for part in node.operands)
        match factors:
            case (Constant(symbol=None, value=top), Constant(symbol=None, value=bottom), _, *_):
                if node.signs[0] == "/" and top < bottom:
                    hint = "Division rounds down, so divide last: `3 * owner.money / 4`."
                    raise self.fault(node, "this fraction is 0, and so is the whole product", hint)
        return terms.Product(t.NUMBER, factors, node.signs)

    def _compare(self, node: s.CompareExpr) -> Term:
        wanted = None if node.sign in ("==", "!=") else t.NUMBER
        left, right = self.term(node.left, wanted), self.term(node.right, wanted)
        asks_if_blank = any(can_be_blank(one) and other.type is t.BLANK for one, other in permutations((left, right)))
        if t.common(left.type, right.type) is None and not asks_if_blank:
            hint = _conversion(left.type, right.type) or _conversion(right.type, left.type)
            message = f"this compares {left.type} with {right.type}, which are never equal"
            raise self.fault(node, message, hint or "Compare two things of one kind.")
        return terms.Compare(t.TRUTH, left, node.sign, right)

    # Queries

    def _owned(self, node: s.OwnedExpr) -> Term:
        if not node.place:
            raise self.fault(node, "these figures need a place", "Add one: `in region`, `in regions`, `in hand`.")
        kind = None if self._is_any_kind(node.kind) else self.term(node.kind, t.KIND)
        return self._select(kind, self.term(node.owner, t.PLAYER), node.place, self.term(node.place))

    def _in(self, node: s.InExpr) -> Term:
        """`soldiers in region` picks figures, and `region in borders` tests a list. The types tell which."""
        item = None if self._is_any_kind(node.item) else self.term(node.item)
        pool = self.term(node.pool)
        if item is None or (item.type == t.KIND and pool.type.item != t.KIND):
            figures = self._select(item, None, node.pool, pool)
            if node.word == "not_in":
                raise self.fault(node, "`not in` cannot pick figures", "Write none(… in …).")
            return figures
        if pool.type.item is None:
            hint = "For where a figure stands, compare its `.place`." if item.type == t.FIGURE else ""
            raise self.wrong_type(node.pool, pool, "a list", hint)
        self._common(node.item, item, pool.type.item)
        test = terms.Contains(t.TRUTH, item, pool)
        return test if node.word == "in" else terms.Logic(t.TRUTH, "not", (test,))

    def _is_any_kind(self, node: s.Expr) -> bool:
        return isinstance(node, s.Ident) and node.text == "figures" and "figures" not in self.scope.variables

    def _select(self, kind: Term | None, owner: Term | None, place: s.Expr, pool: Term) -> Term:
        if not any(pool.type.fits(wanted) for wanted in (t.PLACE, t.list_of(t.PLACE), t.FIGURES)):
            raise self.wrong_type(place, pool, "a place", "Name a region, a box, `hand` or `regions`.")
        return terms.Select(t.FIGURES, kind, owner, pool)

    def _filter(self, source: Term, test: s.Expr, name: str) -> Term:
        with self.scope.nested():
            slot = self.scope.bind(name, source.type.item)
            self.scope.variables["it"] = self.scope.variables[name]
            return terms.Where(source.type, source, self.term(test, t.TRUTH), slot)

    def _ranked(self, node: s.RankedExpr) -> Term:
        source, item = self.items(node.source)
        if item.item or item.name in ("number", "truth", "standing", "set"):
            raise self.wrong_type(node.source, source, "a list of players, regions or other things")
        item = t.PLAYER if item is t.NOTHING else item
        with self.scope.nested():
            slot = self.scope.bind("it", item)
            return terms.Ranked(t.list_of(t.standing_of(item)), source, self.term(node.score, t.NUMBER), slot)

    def _each(self, node: s.EachExpr) -> Term:
        source = self.filtered(node.source, node.name.text)
        with self.scope.nested():
            slot = self.scope.bind(node.name.text, source.type.item)
            result = self.term(node.result)
        return terms.Each(t.list_of(result.type), source, result, slot)


def _as_region(place: Term) -> Term:
    return terms.Computed(t.REGION, place, "region", span=place.span)


def _conversion(given: Type, wanted: Type) -> str:
    """How to get from what was written to what is needed, where the way is a common one."""
    if given.item == t.STANDING and wanted == t.PLAYERS:
        return "Take the player of each standing: `(standing.player for standing in …)`."
    if given.item is not None:
        ways = {t.NUMBER: "Count it with count(…).", t.TRUTH: "Test it with any(…) or none(…)."}
        return ways.get(wanted, "Take one item with first(…), or each with `for`.")
    return {
        (t.FIGURE, t.PLAYER): "Add `.owner`.",
        (t.FIGURE, t.KIND): "Add `.kind`.",
        (t.STANDING, t.PLAYER): "Add `.player`.",
        (t.AGE, t.NUMBER): "Add `.number`.",
        (t.NUMBER, t.TRUTH): "Compare it, as in `… > 0`. For a marker that is a switch, give it `starts: no`.",
        (t.TRUTH, t.NUMBER): "For a marker that is a switch, give it `starts: no`.",
    }.get((given, wanted), "")


@lru_cache(maxsize=4096)
def _pieces(prose: str) -> tuple[Constant | re.Match[str], ...]:
    """The plain words as terms, which all loads share, and between them what stands in braces."""
    pieces: list[Constant | re.Match[str]] = []
    for part in TEMPLATE_PART.finditer(prose):
        if part["formula"] or part[0] in ("{", "}", "{}"):
            pieces.append(part)
        else:
            pieces.append(Constant(t.TEXT, part[0][0] if part[0] in ("{{", "}}") else part[0]))
    return tuple(pieces)
