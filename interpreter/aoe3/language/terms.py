"""The checked tree's expressions: every name resolved, every type known. The engine lowers them as they stand.

A `slot` is a variable's place in the frame of its rule.
"""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, NamedTuple, Self, TypeGuard, cast

from aoe3.common.source import Location, Snippet
from aoe3.language.tree import TreeNode
from aoe3.language.types import Type

Parameters = tuple[tuple[str, Type], ...]


class Span(NamedTuple):
    snippet: Snippet
    start: int
    end: int

    @property
    def location(self) -> Location:
        return self.snippet.locate(self.start, self.end)


class Symbol(NamedTuple):
    """What a name stands for: the key `name` under a path in the rule files, or a number of any thing of a type."""

    holder: tuple[str, ...] | Type
    name: str


@dataclass(frozen=True)
class Store:
    """A part of the position that rules read and change, kept once or for each thing of type `of`.

    The copies of a tile share a marker, unless it is kept for `each_copy`.
    """

    kind: Literal["resource", "marker", "pile"]
    id: str
    type: Type
    of: Type | None = None
    each_copy: bool = False

    @property
    def can_be_blank(self) -> bool:
        """True for a marker that holds a thing, such as a player."""
        return self.kind == "marker" and not self.type.item and self.type.name not in ("number", "truth")

    @property
    def symbol(self) -> Symbol:
        return Symbol((f"{self.kind}s",), self.id)


@dataclass(frozen=True)
class Signature:
    """How something is called. `kind` is its word in messages: event, procedure, value, box and so on."""

    kind: str
    symbol: Symbol
    parameters: Parameters

    @property
    def id(self) -> str:
        return self.symbol.name

    def __str__(self) -> str:
        return f"{self.id}({', '.join(name for name, _ in self.parameters)})"


class TermNode(TreeNode):
    type: Type
    _: KW_ONLY
    span: Span | None = None  # None for a term that is implied, and not written

    def at(self, span: Span) -> Self:
        placed = object.__new__(self.__class__)
        fields = placed.__dict__
        fields.update(self.__dict__)
        fields["span"] = span
        return placed

    def widened(self, type_: Type) -> Self:
        if type_ is self.type:
            return self
        wider = copy(self)
        wider.__dict__["type"] = type_
        return wider

    def terms(self) -> list[Term]:
        return cast("list[Term]", self.children())

    def walk(self) -> Iterator[Term]:
        waiting = [cast("Term", self)]
        while waiting:
            yield (term := waiting.pop())
            waiting += reversed(term.terms())


class Leaf(TermNode):
    """Most terms have none under them, and need not be searched for any."""

    def terms(self) -> list[Term]:
        return []


class Constant(Leaf):
    value: Any
    symbol: Symbol | None = None  # None for a literal


class Local(Leaf):
    slot: int


class ThisCopy(Local):
    """`this` in the rules of a tile whose copies are told apart. `tile` is what they are copies of."""

    tile: Constant


class Stored(TermNode):
    store: Store
    holder: Term | None = None


class TheHand(TermNode):
    """The place `hand`."""


class TheSeats(TermNode):
    """The players in the order that they sit."""


class FieldOf(TermNode):
    subject: Term
    name: str


class Attribute(FieldOf):
    """A field that never changes, such as `figure.kind`."""


class Computed(FieldOf):
    """A field that is worked out from the position, such as `region.figures`."""


class NumberOf(FieldOf):
    """A number that all things of a type have, such as `tile.natives`."""


class CallOf(TermNode):
    name: str
    args: tuple[Term, ...]


class BuiltInCall(CallOf):
    """Such as `count(…)`."""


class ValueCall(CallOf):
    """An entry of `values`."""


class PluginCall(CallOf):
    """A function that a plugin adds."""


class ActsAt(TermNode):
    """Whether a tile has a trigger at the event, box, phase, table or procedure of this name."""

    tile: Term
    name: str


class ActsFor(TermNode):
    """Whether a tile lies where it acts for the player, and is not switched off."""

    tile: Term
    player: Term


class WhileActing(TermNode):
    """A tile's condition on `player`, which must hold for each copy that acts. `slot` is `owner`, then `this`."""

    tile: Term
    player: Term
    body: Term
    slot: int
    for_anyone: bool


class Chain(TermNode):
    operands: tuple[Term, ...]
    signs: tuple[str, ...]


class Sum(Chain):
    """Numbers with `+` or `-` between them."""


class Product(Chain):
    """Numbers with `*` or `/` between them."""


class Join(Chain):
    """Lists with `+` or `-` between them."""


class Compare(TermNode):
    left: Term
    sign: str
    right: Term


class Logic(TermNode):
    word: Literal["and", "or", "not"]
    operands: tuple[Term, ...]


class Either(TermNode):
    test: Term
    then: Term
    otherwise: Term


class ListOf(TermNode):
    """A list in brackets, or the pieces of a text with formulas in it."""

    items: tuple[Term, ...]


class Contains(TermNode):
    item: Term
    pool: Term


class Select(TermNode):
    """The figures in `pool`. Without a `kind` or an `owner`, any will do."""

    kind: Term | None
    owner: Term | None
    pool: Term


class Loop(TermNode):
    source: Term
    body: Term
    slot: int


class Where(Loop):
    """The items for which `body` holds."""


class Each(Loop):
    """`body` for each item."""


class Ranked(Loop):
    """The items' standings by `body`."""


class Quantity(TermNode):
    """`{2 soldier}` in a text."""

    count: Term
    unit: Term | Store


_Name = Constant | Local | Stored | TheHand | TheSeats | Attribute | Computed | NumberOf
_Operation = BuiltInCall | ValueCall | PluginCall | Sum | Product | Join | Compare | Logic | Either
Term = (
    _Name | _Operation | ActsAt | ActsFor | WhileActing | ListOf | Contains | Select | Where | Each | Ranked | Quantity
)


def is_pile(term: Term) -> TypeGuard[Stored]:
    return isinstance(term, Stored) and term.store.kind == "pile"


def can_be_blank(term: Term) -> TypeGuard[Stored]:
    return isinstance(term, Stored) and term.store.can_be_blank
