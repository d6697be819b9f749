"""The checked tree's statements: the lines of an effect, with their expressions as `Term`s."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, cast

from aoe3.common.source import Location
from aoe3.language.terms import Local, Span, Store, Stored, Term, TermNode, TheHand
from aoe3.language.tree import TreeNode
from aoe3.language.types import REGION


@dataclass(frozen=True)
class Condition:
    """A test that lists options, refuses a move, and says why. `reason` is a template per language.

    `rule` is the key of the entry that sets it, if that is not the one whose choice or box it guards.
    """

    id: str
    test: Term
    reason: dict[str, Term]
    location: Location
    rule: str = ""


@dataclass
class Question:
    """What a choice asks. Its chooser is local variable `slot`, and its option the next one or two."""

    name: str
    mode: Literal["chooses", "may", "must"]
    slot: int
    secret: bool = False
    prompt: dict[str, Term] = field(default_factory=dict)
    missing: dict[str, Term] = field(default_factory=dict)
    conditions: list[Condition] = field(default_factory=list)
    features: dict[str, Term] = field(default_factory=dict)
    allows: tuple[str, ...] = ()
    unit: str | None = None


class StatementNode(TreeNode):
    span: Span

    @cached_property
    def location(self) -> Location:
        return self.span.location

    def terms(self) -> list[Term]:
        """The expressions on this line itself."""
        return cast("list[Term]", [child for child in self.children() if isinstance(child, TermNode)])


class If(StatementNode):
    test: Term
    body: Statements
    otherwise: Statements


class While(StatementNode):
    test: Term
    body: Statements


class For(StatementNode):
    source: Term
    body: Statements
    slot: int  # the item; the next two hold the list and the position in it


class Keyword(StatementNode):
    word: Literal["stop", "end", "nothing"]


class AsUsual(StatementNode):
    """Runs what an `instead of` trigger has replaced."""


class RunRoutine(StatementNode):
    name: str
    args: tuple[Term, ...]


class AnnounceTo(StatementNode):
    """Sets off one tile's triggers at the rule of this name, with `owner` as its owner."""

    name: str
    args: tuple[Term, ...]
    tile: Term
    owner: Term


class RunPluginEffect(StatementNode):
    name: str
    args: tuple[Term, ...]


class Choose(StatementNode):
    player: Term
    options: Term | None  # None for placing a figure
    question: Question
    body: Statements
    otherwise: Statements


class Assign(StatementNode):
    target: Local | Stored
    value: Term


class Transfer(StatementNode):
    verb: Literal["gains", "loses", "pays"]
    resource: Store
    player: Term
    amount: Term
    subject: Term
    payee: Term


class AddFigures(StatementNode):
    count: Term
    kind: Term
    owner: Term
    place: Term
    slot: int  # the figures whose entry is still to be announced


class MoveFigures(StatementNode):
    figures: Term
    place: Term
    slot: int  # as in AddFigures


class Promote(StatementNode):
    what: Term


class RemoveFigures(StatementNode):
    figures: Term
    slot: int  # three, for the triggers that act instead: the figures to come, the one at hand, and those done
    is_settled: bool = False  # it lets a replaced loss happen, whose amount the rules have changed already


class ReplaceFigures(StatementNode):
    figures: Term
    kind: Term


class MoveTiles(StatementNode):
    tiles: Term
    source: Stored
    destination: Stored


class DrawTiles(StatementNode):
    count: Term
    wanted: Term
    source: Stored
    destination: Stored


class ShufflePile(StatementNode):
    pile: Stored


class RevealPile(StatementNode):
    pile: Stored
    audience: Term


class RevealMarker(StatementNode):
    target: Stored
    audience: Term


_Control = If | While | For | Keyword | AsUsual | RunRoutine | AnnounceTo | RunPluginEffect | Choose
OnStandingFigures = MoveFigures | RemoveFigures | ReplaceFigures
OnFigures = AddFigures | Promote | OnStandingFigures
_OnTiles = MoveTiles | DrawTiles | ShufflePile | RevealPile
Statement = _Control | Assign | RevealMarker | Transfer | OnFigures | _OnTiles
Statements = tuple[Statement, ...]


def walk(statements: Iterable[Statement]) -> Iterator[Statement]:
    """Each statement, followed by those under it."""
    for statement in statements:
        yield statement
        inner = [child for child in statement.children() if isinstance(child, StatementNode)]
        yield from walk(cast("list[Statement]", inner))


def goes_on_as_usual(effect: Statements) -> bool:
    lines = walk(effect)
    return any(isinstance(line, AsUsual) or (isinstance(line, RemoveFigures) and line.is_settled) for line in lines)


def may_enter_region(statement: Statement) -> bool:
    if not isinstance(statement, AddFigures | MoveFigures):
        return False
    return REGION.fits(statement.place.type) and not isinstance(statement.place, TheHand)
