"""Checks expressions: resolves each name and works out each type.

A fault raises `RulesError`. One with no faults in it means that the cause has been reported already.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from aoe3.language import limits
from aoe3.language import types as t
from aoe3.language.checked import Signature, Term, constant
from aoe3.language.faults import RulesError, fault, suggest
from aoe3.language.functions import BUILT_INS, OPTIONAL_SET_COLUMNS, SET_COLUMNS
from aoe3.language.names import Glossary, Scope
from aoe3.language.parser import parse
from aoe3.language.source import Snippet
from aoe3.language.syntax import Node
from aoe3.language.types import Type

_TEMPLATE_PART = re.compile(r"\{\{|\}\}|\{[^{}]*\}|[{}]|[^{}]+")
_ANY_KIND = constant(None, t.KIND)
_ANY_OWNER = constant(None, t.PLAYER)


class ExpressionChecker:
    allows_chance = False

    def __init__(self, glossary: Glossary, scope: Scope, snippet: Snippet) -> None:
        self.glossary = glossary
        self.scope = scope
        self.snippet = snippet

    def formula(self, wanted: Type | None = None) -> Term:
        """The whole snippet as one expression."""
        return self.term(parse(self.snippet, "formula").parts[0], wanted)

    def template(self) -> Term:
        """The whole snippet as prose with formulas in braces."""
        parts = []
        for part in _TEMPLATE_PART.finditer(self.snippet.text):
            if part[0] in ("{", "}", "{}"):
                hint = "Put a name between braces, as in {cost}. For a plain brace, double it."
                raise fault(self.snippet.locate(*part.span()), "this brace encloses nothing", hint)
            if part[0] in ("{{", "}}"):
                parts.append(constant(part[0][0], t.TEXT))
            elif part[0].startswith("{"):
                inside = self.snippet.part(part.start() + 1, part.end() - 1)
                parts.append(ExpressionChecker(self.glossary, self.scope, inside).phrase())
            else:
                parts.append(constant(part[0], t.TEXT))
        return Term("template", t.TEXT, tuple(parts))

    def phrase(self) -> Term:
        """`{cost}`, or `{per_round soldier}`, which is singular or plural as the number demands."""
        formula, unit = parse(self.snippet, "phrase").parts
        if not unit:
            return self.term(formula)
        resource = self.glossary.units.get(unit.text.lower())
        counted = Term("resource", t.RULE, detail=resource) if resource else self.term(unit)
        if not resource and counted.type not in (t.KIND, *t.TILES):
            raise self.wrong_type(unit, counted, "a figure, a tile or a resource")
        return Term("counted", t.TEXT, (self.term(formula, t.NUMBER), counted))

    def term(self, node: Node, wanted: Type | None = None) -> Term:
        term: Term = getattr(self, f"_{node.kind}")(node)
        if term.origin:
            self.glossary.read.add(term.origin)
        if wanted is not None and not term.type.fits(wanted):
            raise self.wrong_type(node, term, str(wanted), _conversion(term.type, wanted))
        return term

    def items(self, node: Node) -> tuple[Term, Type]:
        term = self.term(node)
        if term.type.item is None:
            raise self.wrong_type(node, term, "a list", "For a list of one, put it in [square brackets].")
        return term, term.type.item

    def filtered(self, node: Node, name: str) -> Term:
        """A list whose closing `where` may call each item `name`, as after `for name in`."""
        if node.kind != "where":
            return self.items(node)[0]
        return self._filter(self.filtered(node.parts[0], name), node.parts[1], name)

    def arguments(self, node: Node, signature: Signature) -> tuple[Term, ...]:
        given = node.parts[1:] if node.kind == "call" else ()
        if len(given) != len(signature.parameters):
            message = f"`{signature.id}` takes {len(signature.parameters)} in its brackets, not {len(given)}"
            raise self.fault(node, message, f"Write it as {signature}.")
        return tuple(self.term(n, type_) for n, (_, type_) in zip(given, signature.parameters, strict=True))

    def fault(self, node: Node, message: str, hint: str) -> RulesError:
        return fault(self.snippet.locate(node.start, node.end), message, hint)

    def quote(self, node: Node) -> str:
        return " ".join(self.snippet.text[node.start : node.end].split())

    def wrong_type(self, node: Node, term: Term, wanted: str, hint: str = "") -> RulesError:
        message = f"`{self.quote(node)}` is {term.type}, but {wanted} is needed here"
        return self.fault(node, message, hint or f"Put {wanted} in its place.")

    def unknown(self, word: Node, message: str, known: Sequence[str]) -> RulesError:
        if word.text in self.glossary.broken:
            return RulesError()
        if word.text in self.glossary.removed:
            message = f"`{word.text}` is still named here, but {self.glossary.removed[word.text]} removes it"
            return self.fault(word, message, "Change or remove this rule as well.")
        own = ", ".join([*self.scope.variables, *self.scope.constants]) or "nothing of its own"
        return self.fault(word, message, suggest(word.text, known, f"This rule can name: {own}."))

    # Atoms

    def _number(self, node: Node) -> Term:
        digits = node.text.lstrip("0") or "0" if node.text.isdigit() else "1"
        if len(digits) > len(str(limits.NUMBER)) or int(digits) > limits.NUMBER:
            raise self.fault(node, "this number is too large", f"The largest is {limits.NUMBER:,}.")
        return constant(int(digits), t.NUMBER)

    def _truth(self, node: Node) -> Term:
        return constant(node.text.lower() in ("yes", "true"), t.TRUTH)

    def _group(self, node: Node) -> Term:
        return self.term(node.parts[0])

    def _list(self, node: Node) -> Term:
        terms = tuple(self.term(part) for part in node.parts)
        item = t.NOTHING
        for part, term in zip(node.parts, terms, strict=True):
            item = self._common(part, term, item)
        return Term("list", t.list_of(item), terms)

    def _common(self, node: Node, term: Term, other: Type) -> Type:
        if shared := t.common(term.type, other):
            return shared
        raise self.wrong_type(node, term, str(other), _conversion(term.type, other))

    def _name(self, node: Node) -> Term:
        name = node.text
        if variable := self.scope.variables.get(name):
            if variable.type is None:
                raise RulesError()
            return Term("local", variable.type, detail=variable.slot)
        if term := self.scope.constants.get(name):
            return term
        value = self.glossary.values.get(name)
        if value and not (value.parameters and name in self.glossary.names):
            return self._value(node, value)
        if term := self.glossary.names.get(name):
            return term
        if name == "figures":
            raise self.fault(node, "`figures` needs a place", "Write `figures of owner in region`, say.")
        if name == "owner":
            known_here = ", ".join(self.scope.variables) or "no variables"
            raise self.fault(
                node, "this rule has no `owner`", f"Name the player another way. Here there are: {known_here}."
            )
        known = [*self.scope.variables, *self.scope.constants, *self.glossary.names, *self.glossary.values]
        raise self.unknown(node, f"nothing is called `{name}` here", [*known, "figures"])

    def _field(self, node: Node) -> Term:
        subject, word = self.term(node.parts[0]), node.parts[1]
        members = self.glossary.members.get(subject.detail, {}) if subject.op == "constant" else {}
        if word.text in members:
            return members[word.text]
        fields = self.glossary.fields_of(subject.type)
        if field := fields.get(word.text) or fields.get(word.text.lower()):
            return replace(field, args=(subject,))
        self._require_everywhere(word, subject.type, word.text)
        if subject.type.item and not members:
            hint = "Count it with count(…), or take each item with `for`."
            raise self.fault(word, f"{subject.type} has no `{word.text}`", hint)
        raise self.unknown(word, f"{subject.type} has no `{word.text}`", [*members, *fields])

    def _require_everywhere(self, node: Node, type_: Type, number: str) -> None:
        if lacking := self.glossary.patchy.get((type_, number)):
            message = f"not all {type_.plural} have the number `{number}`: {', '.join(lacking[:3])} lacks it"
            hint = "Give it to each under `numbers`, or declare a value and let some of them change it."
            raise self.fault(node, message, hint)

    def _call(self, node: Node) -> Term:
        name = node.text
        if value := self.glossary.values.get(name):
            return self._value(node, value)
        if routine := self.glossary.routines.get(name) if name not in BUILT_INS else None:
            raise self.fault(node, f"the {routine.kind} `{name}` gives no result", "Put it on a line of its own.")
        if name not in BUILT_INS:
            known = [*BUILT_INS, *self.glossary.values]
            raise self.unknown(node.parts[0], f"there is no function or value `{name}`", known)
        built_in = BUILT_INS[name]
        if built_in.uses_chance and not self.allows_chance:
            hint = "Those are worked out many times. Roll in an effect, and keep the result with `let` or in a marker."
            raise self.fault(node, f"`{name}` cannot be used in a formula or a choice", hint)
        args = tuple(self.term(part) for part in node.parts[1:])
        result = built_in.typing(args)
        if result is None:
            given = " and ".join(str(arg.type) for arg in args) or "empty brackets"
            raise self.fault(node, f"`{name}` cannot work with {given}", f"Write it as {built_in.usage}.")
        if name == "best_sets":
            self._check_set_columns(node.parts[3], args[2].type.item or t.NOTHING)
        return Term("function", result, args, name)

    def _check_set_columns(self, node: Node, row: Type) -> None:
        fields = self.glossary.fields_of(row)
        for name, type_ in (SET_COLUMNS | OPTIONAL_SET_COLUMNS).items():
            self.glossary.read.add((row, name))
            if name in SET_COLUMNS:
                self._require_everywhere(node, row, name)
            if fields[name].type != type_ if name in fields else name in SET_COLUMNS:
                message = f"each row of this table needs {type_} called `{name}`"
                raise self.fault(node, message, "Give it under the row's `numbers`.")

    def _value(self, node: Node, value: Signature) -> Term:
        args = self.arguments(node, value)
        op = "value" if value.kind == "value" else "plugin_function"
        return Term(op, self.glossary.result_of(value), args, value.id)

    # Arithmetic and logic

    def _plus(self, node: Node) -> Term:
        return self.term(node.parts[-1], t.NUMBER)

    _money = _plus

    def _minus(self, node: Node) -> Term:
        return Term("sum", t.NUMBER, (constant(0, t.NUMBER), self._plus(node)), ("-",))

    def _sum(self, node: Node) -> Term:
        operands, signs = node.parts[::2], tuple(sign.text for sign in node.parts[1::2])
        head = self.term(operands[0])
        if head.type.item is None:
            return Term("sum", t.NUMBER, tuple(self.term(part, t.NUMBER) for part in operands), signs)
        terms, type_ = [head], head.type
        for part in operands[1:]:
            term = self.term(part)
            terms.append(term if term.type.item else Term("list", t.list_of(term.type), (term,)))
            type_ = self._common(part, terms[-1], type_)
        return Term("join", type_, tuple(terms), signs)

    def _product(self, node: Node) -> Term:
        terms = tuple(self.term(part, t.NUMBER) for part in node.parts[::2])
        is_fraction = all(term.op == "constant" and not term.origin for term in terms[:2]) and node.parts[1].text == "/"
        if is_fraction and len(terms) > 2 and terms[0].detail < terms[1].detail:
            hint = "Division rounds down, so divide last: `3 * owner.money / 4`."
            raise self.fault(node, "this fraction is 0, and so is the whole product", hint)
        return Term("product", t.NUMBER, terms, tuple(sign.text for sign in node.parts[1::2]))

    def _comparison(self, node: Node) -> Term:
        sign = node.parts[1].text
        wanted = None if sign in ("==", "!=") else t.NUMBER
        left, right = self.term(node.parts[0], wanted), self.term(node.parts[2], wanted)
        if t.common(left.type, right.type) is None:
            hint = _conversion(left.type, right.type) or _conversion(right.type, left.type)
            message = f"this compares {left.type} with {right.type}, which are never equal"
            raise self.fault(node, message, hint or "Compare two things of one kind.")
        return Term("compare", t.TRUTH, (left, right), sign)

    def _and(self, node: Node) -> Term:
        return Term(node.kind, t.TRUTH, tuple(self.term(part, t.TRUTH) for part in node.parts))

    _or = _not = _and

    def _either(self, node: Node) -> Term:
        one, test, other = self.term(node.parts[0]), self.term(node.parts[1], t.TRUTH), self.term(node.parts[2])
        return Term("either", self._common(node.parts[2], other, one.type), (test, one, other))

    # Queries

    def _owned(self, node: Node) -> Term:
        kind, owner, place = node.parts
        if not place:
            raise self.fault(node, "these figures need a place", "Add one: `in region`, `in regions`, `in hand`.")
        kind_term = _ANY_KIND if self._is_any_kind(kind) else self.term(kind, t.KIND)
        return self._select(kind_term, self.term(owner, t.PLAYER), place, self.term(place))

    def _in(self, node: Node) -> Term:
        """`soldiers in region` picks figures, and `region in borders` tests a list. The types tell which."""
        left, right = node.parts
        item, pool = _ANY_KIND if self._is_any_kind(left) else self.term(left), self.term(right)
        if item is _ANY_KIND or (item.type == t.KIND and pool.type.item != t.KIND):
            return self._select(item, _ANY_OWNER, right, pool)
        if pool.type.item is None:
            hint = "For where a figure stands, compare its `.place`." if item.type == t.FIGURE else ""
            raise self.wrong_type(right, pool, "a list", hint)
        self._common(left, item, pool.type.item)
        return Term("contains", t.TRUTH, (item, pool))

    def _not_in(self, node: Node) -> Term:
        term = self._in(node)
        if term.type != t.TRUTH:
            raise self.fault(node, "`not in` cannot pick figures", "Write none(… in …).")
        return Term("not", t.TRUTH, (term,))

    def _is_any_kind(self, node: Node) -> bool:
        return node.kind == "name" and node.text == "figures" and "figures" not in self.scope.variables

    def _select(self, kind: Term, owner: Term, place: Node, pool: Term) -> Term:
        if not any(pool.type.fits(wanted) for wanted in (t.PLACE, t.list_of(t.PLACE), t.FIGURES)):
            raise self.wrong_type(place, pool, "a place", "Name a region, a box, `hand` or `regions`.")
        return Term("select", t.FIGURES, (kind, owner, pool))

    def _where(self, node: Node) -> Term:
        return self._filter(self.items(node.parts[0])[0], node.parts[1], "it")

    def _filter(self, source: Term, test: Node, name: str) -> Term:
        with self.scope.nested():
            slot = self.scope.bind(name, source.type.item)
            self.scope.variables["it"] = self.scope.variables[name]
            return Term("where", source.type, (source, self.term(test, t.TRUTH)), slot)

    def _ranked(self, node: Node) -> Term:
        players = self.term(node.parts[0], t.PLAYERS)
        with self.scope.nested():
            slot = self.scope.bind("it", t.PLAYER)
            return Term("ranked", t.list_of(t.STANDING), (players, self.term(node.parts[1], t.NUMBER)), slot)

    def _each(self, node: Node) -> Term:
        result, name, pool = node.parts
        source = self.filtered(pool, name.text)
        with self.scope.nested():
            slot = self.scope.bind(name.text, source.type.item)
            term = self.term(result)
        return Term("each", t.list_of(term.type), (source, term), slot)


def _conversion(given: Type, wanted: Type) -> str:
    """How to get from what was written to what is needed, where the way is a common one."""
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
