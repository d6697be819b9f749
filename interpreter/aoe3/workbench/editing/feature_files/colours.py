"""Colours a feature file: Gherkin's words, each step's slots, and house rules as the YAML that they are."""

import re
from collections.abc import Iterator

from aoe3.scenarios.gherkin.feature_files import LONGEST_STEP, PLACEHOLDER
from aoe3.scenarios.steps.phrasebook import Phrasebook
from aoe3.workbench.editing.answers import Kind, Range, Token
from aoe3.workbench.editing.feature_files.feature_file import FeatureFile
from aoe3.workbench.editing.feature_files.lines import Line, Role
from aoe3.workbench.editing.feature_files.step_slots import read_step
from aoe3.workbench.editing.rule_files.colours import colours as yaml_colours
from aoe3.workbench.editing.rule_files.outline import outline_of

_WHOLE_LINES: dict[Role, Kind] = {"comment": "comment", "tag": "tag", "fence": "operator"}
_CELL = re.compile(r"[^|\s](?:[^|]*[^|\s])?")


def colours(file: FeatureFile) -> Iterator[Token]:
    book = None
    for line in file.lines.all:
        if line.written:
            yield Token(Range.on_line(line.number, line.indent, line.indent + len(line.written)), "keyword")
        if line.role == "step":
            book = book or file.book_at(line.number)
            yield from (_token(line, start, end, "slot") for start, end in _slots(line, book))
            if doc_string := file.step(line).doc_string:
                yield from yaml_colours(outline_of(doc_string.text), "variant")
        elif line.role == "row":
            yield from (_token(line, *cell.span(), "slot") for cell in _CELL.finditer(line.text))
        elif line.written:
            book = None
            if line.text:
                yield _token(line, 0, len(line.text), "text")
        elif line.role in _WHOLE_LINES:
            yield _token(line, 0, len(line.text), _WHOLE_LINES[line.role])


def _slots(line: Line, book: Phrasebook | None) -> list[tuple[int, int]]:
    if placeholders := [found.span() for found in PLACEHOLDER.finditer(line.text)]:
        return placeholders
    step = read_step(book, line.keyword, line.text) if book and len(line.text) <= LONGEST_STEP else None
    return sorted({step.offsets(slot.first, slot.last) for slot in step.slots}) if step else []


def _token(line: Line, start: int, end: int, kind: Kind) -> Token:
    return Token(Range.on_line(line.number, line.column + start, line.column + end), kind)
