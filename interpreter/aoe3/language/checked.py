"""The checked tree: every name resolved, every type known. The engine lowers it as it stands."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from aoe3.language.source import Location
from aoe3.language.types import Type

Parameters = tuple[tuple[str, Type], ...]


@dataclass(frozen=True, slots=True)
class Term:
    """An expression. `op` names the method of the engine's lowering that gives it meaning."""

    op: str
    type: Type
    args: tuple["Term", ...] = ()
    detail: Any = None
    # For a setting or number: its holder (None, an entry, or a type for any thing of it) and its name.
    origin: tuple[Any, str] | None = None

    def walk(self) -> Iterator["Term"]:
        yield self
        for arg in self.args:
            yield from arg.walk()


@dataclass(frozen=True, slots=True)
class Step:
    """A statement. `slot` is the first of the local variables that it needs for its own use."""

    op: str
    location: Location
    args: tuple[Term, ...] = ()
    body: tuple["Step", ...] = ()
    otherwise: tuple["Step", ...] = ()
    detail: Any = None
    slot: int = 0

    def walk(self) -> Iterator["Step"]:
        yield self
        for step in self.body + self.otherwise:
            yield from step.walk()


@dataclass(frozen=True)
class Store:
    """A part of the position that rules read and change, kept once or for each thing of type `of`."""

    kind: Literal["resource", "marker", "pile"]
    id: str
    type: Type
    of: Type | None = None


@dataclass(frozen=True)
class Condition:
    """A test that lists options, refuses a move, and says why. `reason` is a template per language."""

    id: str
    test: Term
    reason: dict[str, Term]
    location: Location


@dataclass
class Question:
    """What a choice asks. Its chooser is local variable `slot`, and its option the next one or two."""

    name: str
    mode: Literal["chooses", "may", "must"]
    slot: int
    source: str = ""
    prompt: dict[str, Term] = field(default_factory=dict)
    missing: dict[str, Term] = field(default_factory=dict)
    conditions: list[Condition] = field(default_factory=list)
    features: dict[str, Term] = field(default_factory=dict)
    allows: tuple[str, ...] = ()
    unit: str | None = None


@dataclass(frozen=True)
class Signature:
    """How something is called. `kind` is its word in messages: event, procedure, value, box and so on."""

    kind: str
    id: str
    parameters: Parameters

    def __str__(self) -> str:
        return f"{self.id}({', '.join(name for name, _ in self.parameters)})"


def constant(value: Any, type_: Type) -> Term:
    return Term("constant", type_, detail=value)
