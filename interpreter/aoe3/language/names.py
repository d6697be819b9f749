"""What names mean: the glossary that the rule files define, and the variables of one rule."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from aoe3.language import types as t
from aoe3.language.checked import Parameters, Signature, Store, Term
from aoe3.language.faults import fault, suggest
from aoe3.language.parser import parse
from aoe3.language.source import Snippet
from aoe3.language.types import Type


@dataclass
class Glossary:
    """Everything that any rule may name."""

    result_of: Callable[[Signature], Type]
    names: dict[str, Term] = field(default_factory=dict)
    # `navy.per_ship`, `buildings.navy`: parts of one known thing, keyed by its constant.
    members: dict[Any, dict[str, Term]] = field(default_factory=dict)
    # `tile.natives`: parts of any thing of a type. The thing becomes the term's argument.
    fields: dict[Type, dict[str, Term]] = field(default_factory=dict)
    # Numbers that only some things of a type have, with those that lack them.
    patchy: dict[tuple[Type, str], list[str]] = field(default_factory=dict)
    units: dict[str, Store] = field(default_factory=dict)
    values: dict[str, Signature] = field(default_factory=dict)
    routines: dict[str, Signature] = field(default_factory=dict)
    # Names whose definition was faulty: a second fault for using them would only be noise.
    broken: set[str] = field(default_factory=set)
    removed: dict[str, str] = field(default_factory=dict)
    # The origins of the numbers and settings that rules have read.
    read: set[tuple[Any, str]] = field(default_factory=set)

    def fields_of(self, type_: Type) -> dict[str, Term]:
        inherited = self.fields_of(type_.wider) if type_.wider else {}
        return inherited | self.fields.get(type_, {})


@dataclass
class Variable:
    """`type` is None when the line that made it was faulty. `made_at` is the offset of its `let`, if it has one."""

    slot: int
    type: Type | None
    made_at: int | None = None


class Scope:
    """The variables of one rule. Each has a slot in the rule's frame, and `size` counts the slots."""

    def __init__(self, constants: dict[str, Term], parameters: Parameters = ()) -> None:
        self.constants = constants
        self.variables: dict[str, Variable] = {}
        self.size = 0
        self.depth = 0
        self._next = 0
        for name, type_ in parameters:
            self.bind(name, type_)

    def reserve(self, count: int = 1) -> int:
        slot = self._next
        self._next += count
        self.size = max(self.size, self._next)
        return slot

    def bind(self, name: str, type_: Type | None) -> int:
        slot = self.reserve()
        self.variables[name] = Variable(slot, type_)
        return slot

    @contextmanager
    def nested(self) -> Iterator[None]:
        outer, next_slot = dict(self.variables), self._next
        self.depth += 1
        try:
            yield
        finally:
            self.depth -= 1
            self.variables, self._next = outer, next_slot


def read_parameters(snippet: Snippet) -> Parameters:
    """Read `attacker as player, region`. A lone name is also the type."""
    found: dict[str, Type] = {}
    for parameter in parse(snippet, "parameters").parts if snippet.text.strip() else ():
        name, declared = parameter.parts
        word = declared or name
        at = snippet.locate(word.start, word.end)
        if word.text not in t.BY_NAME:
            hint = suggest(word.text, t.BY_NAME, f"Say what it is, such as `{name.text} as player`.")
            raise fault(at, f"`{word.text}` is not a kind of thing that a rule can take", hint)
        if name.text in found:
            raise fault(at, f"`{name.text}` is taken twice", "Give each its own name: `rival as player`.")
        found[name.text] = t.BY_NAME[word.text]
    return tuple(found.items())
