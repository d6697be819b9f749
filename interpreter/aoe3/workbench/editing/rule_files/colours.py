"""Colours a rule file, and the effect language inside it. This loads no rules, and so is instant."""

import re
from collections.abc import Iterator

from aoe3.language.expression_checker import TEMPLATE_PART
from aoe3.language.parser import word_tokens
from aoe3.ruleset.reading.nodes import TRUTHS, WHOLE_NUMBER
from aoe3.scenarios.matching.patterns import SLOT
from aoe3.workbench.editing.answers import Kind, Range, Token
from aoe3.workbench.editing.rule_files.fields import code_in, names_as_key, names_in
from aoe3.workbench.editing.rule_files.outline import Item, Outline
from aoe3.workbench.editing.rule_files.schema_paths import ANY_ID, Place, place_of

# A stretch of a scalar's text, within one of its lines.
Piece = tuple[int, int, Kind]

# The lexer for names and keywords passes over these.
_SIGNS = re.compile(r"(?P<comment>#.*)|(?P<number>(?<!\w)\d+|\$)|(?P<operator>[-+*/<>=!]+)")
_SIGN_KINDS: dict[str | None, Kind] = {"comment": "comment", "number": "number", "operator": "operator"}


def colours(outline: Outline, schema: str) -> list[Token]:
    tokens = list(_comments(outline))
    for item in outline.scalars:
        for start, end, kind in pieces(item, place_of(schema, item.path)):
            tokens += (Token(each, kind) for each in _by_line(outline, outline.stretch(item, start, end)))
    return sorted(tokens, key=lambda token: token.range)


def pieces(item: Item, place: Place) -> Iterator[Piece]:
    whole = 0, len(item.text.rstrip())
    code = code_in(place)
    if item.is_key:
        yield *whole, "event" if names_as_key(place) else "id" if place.shape[-1] == ANY_ID else "key"
    elif code in ("effect", "formula", "parameters"):
        yield from _code(item.text, 0)
    elif code == "template":
        for part in TEMPLATE_PART.finditer(item.text):
            if part["formula"]:
                yield part.start(), part.start() + 1, "operator"
                yield from _code(part["formula"], part.start("formula"))
                yield part.end() - 1, part.end(), "operator"
            else:
                yield from _trimmed(item.text, *part.span())
    elif code == "pattern":
        done = 0
        for slot in SLOT.finditer(item.text):
            yield from _trimmed(item.text, done, slot.start())
            yield *slot.span(), "slot"
            done = slot.end()
        yield from _trimmed(item.text, done, len(item.text))
    elif names_in(place):
        yield *whole, "name"
    elif place.types & {"integer", "boolean"} and not place.keys and _is_constant(item.text):
        yield *whole, "number"
    else:
        yield *whole, "keyword" if item.text in place.words else "text"


def _is_constant(text: str) -> bool:
    return bool(WHOLE_NUMBER.fullmatch(text)) or text.lower() in TRUTHS


def _trimmed(text: str, start: int, end: int) -> Iterator[Piece]:
    part = text[start:end]
    if part.strip():
        yield end - len(part.lstrip()), start + len(part.rstrip()), "text"


def _code(text: str, offset: int) -> Iterator[Piece]:
    for line in text.split("\n"):
        for sign in _SIGNS.finditer(line):
            yield offset + sign.start(), offset + sign.start() + len(sign[0].rstrip()), _SIGN_KINDS[sign.lastgroup]
        for word in word_tokens(line):
            end = word.end_pos or 0
            start = end - len(word.lstrip())
            kind: Kind = "number" if word.type in ("TRUTH", "ONE") else "keyword"
            if word.type == "NAME":
                kind = "part" if line[:start].endswith(".") else "function" if line[end:].startswith("(") else "name"
            if word not in (".", ","):
                yield offset + start, offset + end, kind
        offset += len(line) + 1


def _by_line(outline: Outline, stretch: Range) -> Iterator[Range]:
    for number in range(stretch.start.line, min(stretch.end.line + 1, len(outline.written))):
        line = outline.written[number].rstrip()
        start = stretch.start.column if number == stretch.start.line else len(line) - len(line.lstrip())
        end = min(stretch.end.column, len(line)) if number == stretch.end.line else len(line)
        if start < end:
            yield Range.on_line(number, start, end)


def _comments(outline: Outline) -> Iterator[Token]:
    """A comment runs to the end of its line, so it can only begin after the line's last scalar."""
    taken: dict[int, int] = {}
    for item in outline.scalars:
        for stretch in _by_line(outline, item.range):
            if not (item.is_block and stretch.start.line == item.range.start.line):
                taken[stretch.start.line] = stretch.end.column if outline.lines[stretch.start.line] else 0
    for number, line in enumerate(outline.written):
        if (start := line.find("#", taken.get(number, 0))) >= 0:
            yield Token(Range.on_line(number, start, len(line.rstrip())), "comment")
