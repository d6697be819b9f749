"""Turns rule text into a syntax tree, and Lark's complaints into a designer's words."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, cast, get_args

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken
from lark.indenter import DedentError, Indenter

from aoe3.common import limits
from aoe3.common.faults import fault, nearest
from aoe3.common.folders import cache_folder
from aoe3.common.source import Snippet
from aoe3.language import syntax as s

Start = Literal["effect", "formula", "phrase", "parameters"]

_ONE_AT_A_TIME = threading.Lock()  # the indenter keeps its state on the shared parser
_COMMENT = re.compile(r"#.*")
_LONE_OPERATOR = re.compile(r"\s*(?P<sign>[*/]|[-+](?==))=?\s*(?P<amount>.*\S)")
_EXPRESSIONS = frozenset(get_args(s.Expr))
_VERBS = (
    "if else for while let set increase decrease add move remove replace draw shuffle reveal announce "
    "resolve stop gains loses pays chooses"
)
_EXAMPLES = {
    "if": "if owner.money >= 5:",
    "for": "for player in players:",
    "while": "while any(figures in hand):",
    "let": "let buyer = figure.owner",
    "set": "set region.discovered to yes",
    "increase": "increase round by 1",
    "decrease": "decrease ships_waiting by 1",
    "gains": "owner gains $5",
    "loses": "owner loses 2 VP",
    "pays": "player pays $1 to owner",
    "chooses": "owner chooses region from regions where region.discovered",
    "choose": "owner may choose region from regions",
    "add": "add 2 KIND of owner to region",
    "move": "move figure to region",
    "draw": "draw 1 from PILE to PILE",
    "reveal": "reveal PILE to players",
    "replace": "replace figure with KIND",
}


class _Unreadable(Exception):
    def __init__(self, start: int, end: int, message: str, hint: str) -> None:
        self.start, self.end, self.message, self.hint = start, end, message, hint


class _Blocks(Indenter):
    NL_type = "_NL"
    OPEN_PAREN_types = ("LPAR", "LSQB")  # type: ignore[assignment]
    CLOSE_PAREN_types = ("RPAR", "RSQB")  # type: ignore[assignment]
    INDENT_type = "_INDENT"
    DEDENT_type = "_DEDENT"
    tab_len = 8

    def handle_NL(self, token: Token) -> Iterator[Token]:
        try:
            yield from super().handle_NL(token)
        except DedentError:
            at = token.end_pos or 0
            hint = "Line it up with the earlier line that it belongs beside."
            raise _Unreadable(at, at + 1, "this line is indented like no line above it", hint) from None


def build_parser(**options: object) -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(
        grammar,
        parser="lalr",
        lexer="basic",
        start=list(get_args(Start)),
        postlex=_Blocks(),
        propagate_positions=True,
        **options,
    )


@cache
def _parser() -> Lark:
    folder = cache_folder()
    return build_parser(cache=str(folder / "grammar.cache") if folder else False)


@contextmanager
def borrowed_parser() -> Iterator[Lark]:
    """For stepping through unfinished text. Nothing else can be parsed meanwhile."""
    with _ONE_AT_A_TIME:
        yield _parser()


def parse_effect(snippet: Snippet) -> s.Stmts:
    return cast(s.Stmts, parse(snippet, "effect"))


def parse_formula(snippet: Snippet) -> s.Expr:
    return cast(s.Expr, parse(snippet, "formula")[0])


def parse_phrase(snippet: Snippet) -> tuple[s.Expr, s.Ident | None]:
    """What stands between braces in a text: a formula, and perhaps the unit that it counts."""
    return cast("tuple[s.Expr, s.Ident | None]", parse(snippet, "phrase"))


def parse_parameters(snippet: Snippet) -> tuple[s.ParameterDecl, ...]:
    return cast("tuple[s.ParameterDecl, ...]", parse(snippet, "parameters"))


def word_tokens(text: str) -> list[Token]:
    """The names, keywords and dots of any text. All else becomes commas first, so that nothing stops the lexer."""
    name = _parser().get_terminal("NAME").pattern.to_regexp()
    text = re.sub(rf"({name}|[. ])|(?s:.)", lambda found: found[1] or ",", _COMMENT.sub("", text))
    with _ONE_AT_A_TIME:
        # `Lark.lex` would build a new lexer for each text.
        lexer = _parser().parse_interactive(text, start="formula").lexer_thread
        return list(lexer.lex(None))  # type: ignore[no-untyped-call]


def parse(snippet: Snippet, start: Start) -> tuple[object, ...]:
    """The parts of one of the grammar's start rules."""
    try:
        return _parse(snippet.text, start)
    except _Unreadable as error:
        raise fault(snippet.locate(error.start, error.end), error.message, error.hint) from None


@lru_cache(maxsize=4096)
def _parse(text: str, start: Start) -> tuple[object, ...]:
    if len(text) > limits.EFFECT_CHARACTERS:
        message = f"this rule is longer than {limits.EFFECT_CHARACTERS:,} characters"
        raise _Unreadable(0, 1, message, "Split it into procedures or values.")
    # Each replacement keeps the length, so positions stay true.
    text = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    text = text.rstrip() + "\n" if start == "effect" else text.replace("\n", " ")
    _check_brackets(text)
    try:
        with _ONE_AT_A_TIME:
            return tuple(_convert(child, 0, 0) for child in _parser().parse(text, start=start).children)
    except UnexpectedInput as error:
        raise _explain(error, text) from None


def _check_brackets(text: str) -> None:
    opened: list[int] = []
    for bracket in re.finditer(r"[][()]", text):
        if bracket[0] in "([":
            opened.append(bracket.start())
        elif opened:
            opened.pop()
        else:
            message = f"this `{bracket[0]}` closes nothing"
            raise _Unreadable(*bracket.span(), message, "Remove it, or add the bracket that opens it.")
    if opened:
        at = opened[-1]
        raise _Unreadable(at, at + 1, f"this `{text[at]}` is never closed", "Add the closing bracket.")


def _convert(tree: Tree[Token] | Token | None, blocks: int, operations: int) -> object:
    """Names become `Ident`s, other tokens plain text, and blocks tuples of statements.

    `blocks` and `operations` count those that enclose the tree.
    """
    if tree is None:
        return None
    if isinstance(tree, Token):
        return s.Ident(tree.start_pos or 0, tree.end_pos or 0, str(tree)) if tree.type == "NAME" else str(tree)
    start, end = (0, 0) if tree.meta.empty else (tree.meta.start_pos, tree.meta.end_pos)
    rule = str(tree.data)
    if rule == "block" or (rule == "else" and cast("Tree[Token]", tree.children[0]).data == "if"):
        blocks += 1
    elif s.NODES.get(rule) in _EXPRESSIONS:
        operations += any(isinstance(child, Tree) for child in tree.children)
    if blocks > limits.NESTING:
        message = f"this is nested more than {limits.NESTING} levels deep, each `else if` counted"
        raise _Unreadable(start, start + 1, message, "Split the effect into procedures.")
    if operations > limits.NESTING:
        message = f"this is nested more than {limits.NESTING} levels deep, each bracket and each operation counted"
        raise _Unreadable(start, start + 1, message, "Give its parts names with `let`, or as values.")
    parts = tuple([_convert(child, blocks, operations) for child in tree.children])
    match rule:
        case "name":
            return parts[0]
        case "block":
            return parts
        case "else":
            return parts if isinstance(parts[0], s.IfStmt) else parts[0]
        case "list":
            parts = (parts,)
        case "call":
            parts = (parts[0], parts[1:])
        case "some":
            return s.CallExpr(start, end, s.Ident(start, start, "first"), cast("tuple[s.Expr, ...]", parts[::-1]))
        case "money":
            parts = ("$", *parts)
        case "sum" | "product":
            parts = (parts[::2], parts[1::2])
        case "and" | "or" | "not":
            parts = (rule, parts)
        case "gains" | "loses":
            parts = (rule, *parts[:3], None, parts[3])
        case _ if s.NODES[rule] in (s.InExpr, s.KeywordStmt, s.CallStmt, s.SetStmt, s.TransferStmt):
            parts = (rule, *parts)
    return s.NODES[rule](start, end, *parts)


def _explain(error: UnexpectedInput, text: str) -> _Unreadable:
    if not isinstance(error, UnexpectedToken):
        return _explain_character(text, error.pos_in_stream or 0)
    token = error.token
    at = token.start_pos or 0
    if token.type == "_INDENT":
        at = token.end_pos or 0
        hint = "Only the lines under one that ends in `:` are indented further."
        return _Unreadable(at, at + 1, "this line is indented too far", hint)
    if "_INDENT" in error.expected:
        at = max(0, text.rfind(":", 0, at + 1))
        return _Unreadable(at, at + 1, "nothing is indented under this `:`", "Indent the lines it governs.")
    if token.type in ("_NL", "_DEDENT", "$END"):
        at = len(text.rstrip()) if token.type == "$END" else at
        if "COLON" in error.expected and re.match(r"\s*(if|else|for|while)\b", _line_at(text, at)):
            return _Unreadable(at, at + 1, "this line needs a `:` at its end", _usage(text, at))
        return _Unreadable(at, at + 1, "this stops before it is complete", _usage(text, at))
    end = token.end_pos or at
    if lone := _LONE_OPERATOR.match(text):
        hint = f"In a change, write `value {lone['sign']} {lone['amount']}`: `value` is the result so far."
        return _Unreadable(at, end, f"nothing stands before this `{lone['sign']}`", hint)
    if token == "=":
        hint = "Compare with `==`. To change something, write `set … to …`."
        return _Unreadable(at, end, "a single `=` belongs only after `let`", hint)
    if number := re.search(r"\d+[.,]$", text[:at]) if token.type == "NUMBER" else None:
        return _not_whole(number.start(), end)
    if token == "," and re.fullmatch(r"\d,\d", text[at - 1 : at + 2]):
        return _not_whole(at - 1, at + 2)
    if token in ("and", "in") and re.search(r"\b(gains|loses|pays)\b", _line_at(text, at)):
        hint = "Give each its own line." if token == "and" else f"For a figure, write: {_EXAMPLES['add']}"
        return _Unreadable(at, end, f"`{token}` does not fit here", hint)
    if "NAME" in error.expected and token.isalpha() and token.type != "NAME":
        message = f"`{token}` is a word of the language and does not fit here"
        return _Unreadable(at, end, message, "It cannot serve as a name. " + _usage(text, at))
    return _Unreadable(at, end, f"`{token}` does not fit here", _usage(text, at))


def _not_whole(start: int, end: int) -> _Unreadable:
    hint = "Write digits only, with no point or comma: 1000. The game has no fractions."
    return _Unreadable(start, end, "this is not a whole number", hint)


def _explain_character(text: str, at: int) -> _Unreadable:
    sign = text[at]
    hints = {
        "!": "Write `not …`, or `!=` for `differs from`.",
        "&": "Write `and`.",
        "|": "Write `or`.",
        "×": "Multiply with `*`.",
        "%": "Use `remainder(…, …)`.",
        **dict.fromkeys("−–—", "Subtract with the plain `-`."),
        **dict.fromkeys("\"'“”„‘’", "Names are written without quotes, as their ids: `new_spain`."),
    }
    if sign.isspace() or not sign.isprintable():
        message = f"an invisible character (U+{ord(sign):04X}), such as a no-break space, stands here"
        return _Unreadable(at, at + 1, message, "Replace it with an ordinary space.")
    return _Unreadable(at, at + 1, f"`{sign}` has no meaning in a rule", hints.get(sign, "Remove it."))


def _line_at(text: str, at: int) -> str:
    return text[text.rfind("\n", 0, at) + 1 :].partition("\n")[0]


def _usage(text: str, at: int) -> str:
    words = re.findall(r"[\w.]+", _line_at(text, at))
    for word in words[:3]:
        if word in _EXAMPLES:
            return f"Such a line reads like: {_EXAMPLES[word]}"
    for word in words[:2]:
        if (verb := nearest(word, _VERBS.split())) and verb != word:
            example = f" Such a line reads like: {_EXAMPLES[verb]}" if verb in _EXAMPLES else ""
            return f"Did you mean `{verb}`?{example}"
    return "An effect reads like `owner gains $5`, and a formula like `2 * owner.ships`."
