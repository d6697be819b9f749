"""What names mean: the glossary that the rule files define, and the variables of one rule."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from aoe3.common.faults import Fault, fault, suggest
from aoe3.common.source import Location, Snippet
from aoe3.language import syntax as s
from aoe3.language import types as t
from aoe3.language.parser import parse_parameters
from aoe3.language.terms import Attribute, Computed, Local, NumberOf, Parameters, Signature, Span, Store, Symbol, Term
from aoe3.language.types import Type


class Property(NamedTuple):
    """A field that all things of a type have: the kind of term that reads it, and its type."""

    node: type[Attribute | Computed | NumberOf]
    type: Type


class Observer(Protocol):
    """Follows the checker at work, to give help while typing."""

    def meets(self, node: s.Expr, wanted: Type | None) -> None:
        """An expression is about to be checked."""

    def finds(self, node: s.Expr, term: Term, span: Span) -> None:
        """An expression has been given its meaning."""

    def misses(self, word: s.Ident, known: Sequence[str], scope: "Scope") -> None:
        """A word is none of those that could stand in its place."""


@dataclass
class Glossary:
    """Everything that any rule may name. It does not change once the rules are loaded."""

    result_of: Callable[[Signature], Type]
    # The fault for a name that a variant has removed, given where it is used.
    still_named: Callable[[str, Location], Fault | None]
    types: dict[str, Type] = field(default_factory=lambda: dict(t.BY_NAME))
    names: dict[str, Term] = field(default_factory=dict)
    # The names that came after the first release. A value may have one of them, and then keeps it.
    yielding: set[str] = field(default_factory=set)
    # `navy.per_ship`, `buildings.navy`: parts of one known thing, keyed by its constant.
    members: dict[object, dict[str, Term]] = field(default_factory=dict)
    # `tile.natives`: parts of any thing of a type.
    fields: dict[Type, dict[str, Property | Store]] = field(default_factory=dict)
    # Numbers that only some things of a type have, with those that lack them.
    partial_numbers: dict[tuple[Type, str], list[str]] = field(default_factory=dict)
    # The rows that tables keep for the cases that no other row fits.
    otherwise: dict[Type, Term] = field(default_factory=dict)
    # The types of tile whose copies are told apart, as each has markers of its own.
    told_apart: set[Type] = field(default_factory=set)
    # The value that stands for each number that some rule changes in play.
    changed_numbers: dict[Symbol, str] = field(default_factory=dict)
    units: dict[str, Store] = field(default_factory=dict)
    values: dict[str, Signature] = field(default_factory=dict)
    # What `points(…)` and the like stand for when they are given another kind of tile than they take.
    per_kind: dict[str, dict[Type, Signature]] = field(default_factory=dict)
    routines: dict[str, Signature] = field(default_factory=dict)
    # Names whose definition was faulty: a second fault for using them would only be noise.
    broken: set[str] = field(default_factory=set)
    observer: Observer | None = None

    def fields_of(self, type_: Type) -> dict[str, Property | Store]:
        if type_.ranks:
            return {name: each for name, each in self.fields[t.STANDING].items() if name != "player"}
        inherited = self.fields_of(type_.wider) if type_.wider else {}
        return inherited | self.fields.get(type_, {})


@dataclass
class Variable:
    """`type` is None when the line that made it was faulty. `made_at` is the offset of its `let`, if it has one."""

    slot: int
    type: Type | None
    made_at: int | None = None
    is_read: bool = False


class Scope:
    """The variables of one rule. Each has a slot in the rule's frame, and `size` counts the slots.

    `is_instead` marks an `instead of` trigger. If that stands for a loss, `doomed` is the figure.
    """

    def __init__(self, constants: dict[str, Term], parameters: Parameters = ()) -> None:
        self.constants = constants
        self.variables: dict[str, Variable] = {}
        self.size = 0
        self.is_instead = False
        self.doomed: Local | None = None
        self._next = 0
        for name, type_ in parameters:
            self.bind(name, type_)

    def copy(self) -> "Scope":
        """The same names, to check something that is no part of the rule and must leave no trace in it."""
        other = Scope(self.constants)
        other.variables = {name: Variable(v.slot, v.type, v.made_at, v.is_read) for name, v in self.variables.items()}
        other.size, other._next = self.size, self._next
        return other

    def reserve(self, count: int = 1) -> int:
        slot = self._next
        self._next += count
        self.size = max(self.size, self._next)
        return slot

    @contextmanager
    def visited(self, constants: dict[str, Term], given: dict[str, Term]) -> Iterator[None]:
        """For a formula from another entry, with its own constants and slots. Names that are `given` hide variables."""
        hosts = self.constants
        with self.nested():
            self.variables = {name: each for name, each in self.variables.items() if name not in given}
            self.constants, self._next = constants | given, self.size
            try:
                yield
            finally:
                self.constants = hosts

    def bind(self, name: str, type_: Type | None) -> int:
        slot = self.reserve()
        self.variables[name] = Variable(slot, type_)
        return slot

    @contextmanager
    def nested(self) -> Iterator[None]:
        outer, next_slot = dict(self.variables), self._next
        try:
            yield
        finally:
            self.variables, self._next = outer, next_slot


def read_parameters(snippet: Snippet, types: dict[str, Type]) -> Parameters:
    """Read `attacker as player, region`. A lone name is also the type."""
    found: dict[str, Type] = {}
    for parameter in parse_parameters(snippet) if snippet.text.strip() else ():
        name = parameter.name
        word = parameter.type or name
        at = snippet.locate(word.start, word.end)
        if word.text not in types:
            hint = suggest(word.text, types, f"Say what it is, such as `{name.text} as player`.")
            raise fault(at, f"`{word.text}` is not a kind of thing that a rule can take", hint)
        if name.text in found:
            raise fault(at, f"`{name.text}` is taken twice", "Give each its own name: `rival as player`.")
        found[name.text] = types[word.text]
    return tuple(found.items())
