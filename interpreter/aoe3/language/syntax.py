"""The syntax tree: what was written and where, before any name has a meaning.

Each class names the rules of grammar.lark that make it, and has their parts as its fields, in order.
An optional part that was left out is None.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from aoe3.language.tree import TreeNode

NODES: dict[str, Callable[..., Syntax]] = {}


class Syntax(TreeNode):
    """`start` and `end` are offsets into the parsed text, so one tree serves every file that holds that text."""

    start: int
    end: int

    def __init_subclass__(cls, rules: str = "") -> None:
        super().__init_subclass__()
        NODES.update(dict.fromkeys(rules.split(), cls))


class Ident(Syntax):
    text: str


class NumberExpr(Syntax, rules="number"):
    text: str  # digits, `a` or `an`


class TruthExpr(Syntax, rules="truth"):
    text: str


class GroupExpr(Syntax, rules="group"):
    inner: Expr


class ListExpr(Syntax, rules="list"):
    items: tuple[Expr, ...]


class FieldExpr(Syntax, rules="field"):
    subject: Expr
    name: Ident


class CallExpr(Syntax, rules="call"):
    name: Ident
    args: tuple[Expr, ...]


class SignedExpr(Syntax, rules="plus minus money"):
    sign: Literal["+", "-", "$"]
    operand: Expr


class ChainExpr(Syntax, rules="sum product"):
    operands: tuple[Expr, ...]
    signs: tuple[str, ...]


class CompareExpr(Syntax, rules="comparison"):
    left: Expr
    sign: str
    right: Expr


class LogicExpr(Syntax, rules="and or not"):
    word: Literal["and", "or", "not"]
    operands: tuple[Expr, ...]


class EitherExpr(Syntax, rules="either"):
    then: Expr
    test: Expr
    otherwise: Expr


class OwnedExpr(Syntax, rules="owned"):
    kind: Expr
    owner: Expr
    place: Expr | None


class InExpr(Syntax, rules="in not_in"):
    word: Literal["in", "not_in"]
    item: Expr
    pool: Expr


class WhereExpr(Syntax, rules="where"):
    source: Expr
    test: Expr


class RankedExpr(Syntax, rules="ranked"):
    source: Expr
    score: Expr


class EachExpr(Syntax, rules="each"):
    result: Expr
    name: Ident
    source: Expr


class IfStmt(Syntax, rules="if"):
    test: Expr
    body: Stmts
    otherwise: Stmts | None


class WhileStmt(Syntax, rules="while"):
    test: Expr
    body: Stmts


class ForStmt(Syntax, rules="for"):
    name: Ident
    source: Expr
    body: Stmts


class KeywordStmt(Syntax, rules="stop end nothing usual"):
    word: Literal["stop", "end", "nothing", "usual"]


class CallStmt(Syntax, rules="announce resolve run"):
    verb: Literal["announce", "resolve", "run"]
    call: Expr


class DirectStmt(Syntax, rules="direct"):
    call: CallExpr | Ident
    tile: Expr
    owner: Expr | None


class ChooseStmt(Syntax, rules="choose"):
    player: Expr
    verb: str
    name: Ident
    options: Expr


class PlaceStmt(Syntax, rules="place"):
    player: Expr
    verb: str
    figure: Ident
    spot: Ident
    test: Expr | None


class ChoiceBlockStmt(Syntax, rules="choice"):
    choice: ChooseStmt | PlaceStmt
    body: Stmts
    otherwise: Stmts | None


class LetStmt(Syntax, rules="let"):
    name: Ident
    value: Expr


class SetStmt(Syntax, rules="set increase decrease"):
    verb: Literal["set", "increase", "decrease"]
    target: Expr
    value: Expr


class TransferStmt(Syntax, rules="gains loses pays"):
    verb: Literal["gains", "loses", "pays"]
    player: Expr
    amount: Expr
    unit: Expr | None
    payee: Expr | None
    subject: Expr | None


class AddStmt(Syntax, rules="add"):
    count: Expr
    kind: Expr
    owner: Expr
    place: Expr


class MoveStmt(Syntax, rules="move"):
    what: Expr
    source: Expr | None
    destination: Expr


class PromoteStmt(Syntax, rules="promote"):
    what: Expr


class RemoveStmt(Syntax, rules="remove"):
    figures: Expr


class ReplaceStmt(Syntax, rules="replace"):
    figures: Expr
    article: str | None
    kind: Expr


class DrawStmt(Syntax, rules="draw"):
    count: Expr
    source: Expr
    destination: Expr
    test: Expr | None


class ShuffleStmt(Syntax, rules="shuffle"):
    pile: Expr


class RevealStmt(Syntax, rules="reveal"):
    pile: Expr
    audience: Expr


class ParameterDecl(Syntax, rules="parameter"):
    name: Ident
    type: Ident | None


_Atom = Ident | NumberExpr | TruthExpr | GroupExpr | ListExpr | FieldExpr | CallExpr
_Operation = SignedExpr | ChainExpr | CompareExpr | LogicExpr | EitherExpr
Expr = _Atom | _Operation | OwnedExpr | InExpr | WhereExpr | RankedExpr | EachExpr

_Control = IfStmt | WhileStmt | ForStmt | KeywordStmt | CallStmt | DirectStmt | ChoiceBlockStmt
_Movement = AddStmt | MoveStmt | PromoteStmt | RemoveStmt | ReplaceStmt | DrawStmt | ShuffleStmt | RevealStmt
PlainStmt = _Control | _Movement | LetStmt | SetStmt | TransferStmt
Stmts = tuple[PlainStmt | ChooseStmt | PlaceStmt, ...]
