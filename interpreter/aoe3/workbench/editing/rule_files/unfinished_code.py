"""Asks the grammar what may follow half-typed code, and how to finish it so that the checker can read it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from lark import Token, UnexpectedInput
from lark.parsers.lalr_interactive_parser import InteractiveParser

from aoe3.common import limits
from aoe3.common.faults import RulesError
from aoe3.common.source import Snippet
from aoe3.language.parser import Start, borrowed_parser, parse
from aoe3.workbench.editing.typed_text import CURSOR

# The keywords that the grammar gives as regular expressions, by their terminal.
SPELLINGS = {
    "CHOOSES": ("chooses", "may choose", "must choose", "secretly chooses"),
    "PLACES": ("places", "may place", "must place"),
    "TRUTH": ("yes", "no"),
    "_TO_THE_FRONT": ("to the front",),
    "_END_THE_GAME": ("end the game",),
    "_DO_NOTHING": ("do nothing",),
    "_AS_USUAL": ("as usual",),
    "_RANKED_BY": ("ranked by",),
    "_NOT_IN": ("not in",),
}
# To finish a line, add the first of these that the grammar takes, again and again.
_FILLERS = {
    "RPAR": ")",
    "RSQB": "]",
    "COLON": ":",
    "_DO_NOTHING": "do nothing",
    "TO": "to",
    "FROM": "from",
    "BY": "by",
    "WITH": "with",
    "ON": "on",
    "ELSE": "else",
    "EQUAL": "=",
    "NAME": "hand",
    "OF": "of",
    "IN": "in",
}


class Expected(NamedTuple):
    """What the grammar takes at the cursor. `after` is the terminal before it, and `ending` finishes the line."""

    keywords: list[str]
    after: str = ""
    ending: str | None = None  # None if no name can stand here


def expected_after(code: str, start: Start) -> Expected:
    with borrowed_parser() as lark, suppress(UnexpectedInput):
        parser, after = lark.parse_interactive(code + CURSOR, start=start), ""
        # Each token is seen here before the parser is fed with it.
        for token in parser.iter_parse():
            if token == CURSOR:
                accepted = sorted(_accepted(parser))
                written = {each.name: each.pattern.value for each in lark.terminals if each.pattern.type == "str"}
                words = [word for name in accepted for word in SPELLINGS.get(name, [written.get(name, "")])]
                ending = _ending(parser, token, after) if "NAME" in accepted else None
                return Expected([word for word in words if word[:1].isalpha()], after, ending)
            after = token.type
    return Expected([])


def _accepted(parser: InteractiveParser) -> set[str]:
    return set(parser.accepts())  # type: ignore[no-untyped-call]


def _ending(parser: InteractiveParser, cursor: Token, after: str) -> str:
    parser.feed_token(cursor)
    # The grammar lets `soldiers of owner` stand alone, but the checker wants their place.
    words = ["IN", "NAME"] if after == "OF" and "IN" in _accepted(parser) else []
    for name in words:
        parser.feed_token(Token(name, _FILLERS[name]))
    while len(words) < limits.NESTING:
        accepted = _accepted(parser)
        is_whole = accepted & {"_NL", "$END"} and "_DO_NOTHING" not in accepted
        if is_whole or not (name := next((each for each in _FILLERS if each in accepted), "")):
            break
        parser.feed_token(Token(name, _FILLERS[name]))
        words.append(name)
    return "".join(f" {_FILLERS[name]}" for name in words)


def statement_at_end(code: str) -> str:
    """The last statement of an unfinished effect, as one line that the grammar can read without those above it."""
    lines = [line.partition("#")[0].strip() for line in code.split("\n")[:-1]]
    statement = code.rpartition("\n")[2].lstrip()
    while lines and _open_brackets(" ".join(lines)) > 0:
        statement = f"{lines.pop()} {statement}"
    return statement.removeprefix("else:").removeprefix("else ").lstrip()


def _open_brackets(code: str) -> int:
    return sum(map(code.count, "([")) - sum(map(code.count, ")]"))


def finished(before: str, after: str, ending: str, start: Start) -> Iterator[str]:
    """Ways to make whole code of it, with `CURSOR` in it. What follows is kept if it can be: it may bind a name."""
    rest = after.partition("\n")[0]
    if start == "effect":
        before = _with_sound_lines(before, ending)
    for tail in dict.fromkeys([after, rest, f"{rest})", f"{rest} do nothing", ending]):
        if _faulty_line(before + CURSOR + tail, start) is None:
            yield before + CURSOR + tail


def _with_sound_lines(before: str, ending: str) -> str:
    """An earlier line that is unfinished too is put out of the way."""
    lines = before.split("\n")
    for _ in lines:
        number = _faulty_line("\n".join(lines) + CURSOR + ending, "effect")
        if number is None or number >= len(lines) - 1:
            break
        following = next(line for line in [*lines[number + 1 : -1], lines[-1] + CURSOR] if line.strip())
        indent, deeper = (len(line) - len(line.lstrip()) for line in (lines[number], following))
        lines[number] = " " * indent + ("if yes:" if deeper > indent else "do nothing")
    return "\n".join(lines)


def _faulty_line(code: str, start: Start) -> int | None:
    try:
        parse(Snippet.standalone(code, ""), start)
    except RulesError as error:
        return at.line - 1 if (at := error.faults[0].location) else 0
    return None
