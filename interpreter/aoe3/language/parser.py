"""Turns rule text into a syntax tree, and Lark's complaints into a designer's words."""

import re
import threading
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken
from lark.indenter import DedentError, Indenter

from aoe3.language import limits
from aoe3.language.faults import fault, nearest
from aoe3.language.folders import cache_folder
from aoe3.language.source import Snippet
from aoe3.language.syntax import ABSENT, Node

Start = Literal["effect", "formula", "phrase", "parameters"]

_ONE_AT_A_TIME = threading.Lock()  # the indenter keeps its state on the shared parser
_COMMENT = re.compile(r"#.*")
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

    def handle_NL(self, token: Token) -> Any:
        try:
            yield from super().handle_NL(token)
        except DedentError:
            at = token.end_pos or 0
            hint = "Line it up with the earlier line that it belongs beside."
            raise _Unreadable(at, at + 1, "this line is indented like no line above it", hint) from None


def build_parser(**options: Any) -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    starts = ["effect", "formula", "phrase", "parameters"]
    return Lark(
        grammar,
        parser="lalr",
        lexer="basic",
        start=starts,
        postlex=_Blocks(),
        propagate_positions=True,
        **options,
    )


@cache
def _parser() -> Lark:
    folder = cache_folder()
    return build_parser(cache=str(folder / "grammar.cache") if folder else False)


def parse(snippet: Snippet, start: Start) -> Node:
    try:
        return _parse(snippet.text, start)
    except _Unreadable as error:
        raise fault(snippet.locate(error.start, error.end), error.message, error.hint) from None


@lru_cache(maxsize=4096)
def _parse(text: str, start: Start) -> Node:
    if len(text) > limits.EFFECT_CHARACTERS:
        message = f"this rule is longer than {limits.EFFECT_CHARACTERS:,} characters"
        raise _Unreadable(0, 1, message, "Split it into procedures or values.")
    # Each replacement keeps the length, so positions stay true.
    text = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    text = text.rstrip() + "\n" if start == "effect" else text.replace("\n", " ")
    _check_brackets(text)
    try:
        with _ONE_AT_A_TIME:
            return _convert(_parser().parse(text, start=start), 0)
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


def _convert(tree: Tree[Token] | Token | None, depth: int) -> Node:
    if tree is None:
        return ABSENT
    if isinstance(tree, Token):
        return Node("word", str(tree), (), tree.start_pos or 0, tree.end_pos or 0)
    start, end = (0, 0) if tree.meta.empty else (tree.meta.start_pos, tree.meta.end_pos)
    if depth > limits.NESTING:
        message = f"this is nested more than {limits.NESTING} levels deep"
        raise _Unreadable(start, start + 1, message, "Give its parts names with `let`, or as values.")
    parts = tuple([_convert(child, depth + 1) for child in tree.children])
    return Node(str(tree.data), parts[0].text if parts else "", parts, start, end)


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
