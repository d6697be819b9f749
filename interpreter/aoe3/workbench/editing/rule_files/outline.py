"""Where each key and value of a YAML text stands, even while the text is half typed.

The rules' own reader leaves out what is faulty and notes only where a value starts. An editor needs the rest too.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, cast

import yaml

from aoe3.common import limits
from aoe3.ruleset.reading.comments import without_comment_lines
from aoe3.workbench.editing.answers import Position, Range

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
# YAML refuses these, or takes them for the end of a line.
_ODD = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
_ENDINGS = (":", "}", "]", '"', "'", '"}', "}}", "]}")
_MOST_MENDED_LINES = 5


@dataclass(eq=False)
class Item:
    """A key has the same `path` as its value, and so have the items of a list. `range` leaves out an anchor."""

    kind: Literal["scalar", "mapping", "list", "alias"]
    path: tuple[str, ...]
    range: Range
    text: str = ""
    style: str = ""
    anchor: str = ""
    is_key: bool = False
    is_flow: bool = False
    parent: "Item | None" = None
    children: "list[Item]" = field(default_factory=list)

    @property
    def is_block(self) -> bool:
        return self.style in ("|", ">")

    @property
    def is_empty(self) -> bool:
        return self.kind == "scalar" and not self.text and not self.style

    def pairs(self) -> "dict[str, tuple[Item, Item]]":
        """For a mapping: each key with its value."""
        pairs = zip(self.children[::2], self.children[1::2], strict=False) if self.kind == "mapping" else ()
        return {key.text: (key, value) for key, value in pairs}


class Outline:
    """`text` is the given one, mended so that YAML reads it. No line or column moves, and `keep` is never emptied."""

    def __init__(self, text: str, keep: int | None = None) -> None:
        self.written = text.split("\n")
        self.text = _mended(_ODD.sub(" ", text), keep)
        self.lines = self.text.split("\n")
        self.root: Item | None = None
        self.items: list[Item] = []
        self._by_start: dict[Position, Item] = {}
        self._positions: dict[Item, list[Position]] = {}
        with suppress(yaml.YAMLError):
            self._read()
        self.scalars = [item for item in self.items if item.kind == "scalar" and not item.is_empty]

    def scalar_at(self, position: Position) -> Item | None:
        return next((item for item in reversed(self.scalars) if item.range.touches(position)), None)

    def starting_at(self, position: Position) -> Item | None:
        """The scalar that the rules' reader places here."""
        return self._by_start.get(position)

    def stretch(self, item: Item, start: int, end: int) -> Range:
        """Where a part of a scalar's text is written."""
        if item not in self._positions:
            self._positions[item] = list(self._follow(item)) or [item.range.start]
        places = self._positions[item]
        first, last = (places[max(0, min(index, len(places) - 1))] for index in (start, end - 1))
        return Range(first, last.shifted(1))

    def _follow(self, item: Item) -> Iterator[Position]:
        """Quotes, indents and folding only add to what is written, so each character is the next one of its kind."""
        line, column = (item.range.start.line + 1, 0) if item.is_block else item.range.start.shifted(bool(item.style))
        for character in item.text:
            while not character.isspace() and line < item.range.end.line and not self.lines[line][column:].strip():
                line, column = line + 1, 0
            found = -1 if character.isspace() else self.lines[line].find(character, column)
            yield Position(line, column if found < 0 else found)
            column = column if found < 0 else found + 1

    def _read(self) -> None:
        parent: Item | None = None
        for event in yaml.parse(self.text, Loader=_LOADER):
            start, end = (
                Position(mark.line, mark.column) for mark in cast("list[yaml.Mark]", [event.start_mark, event.end_mark])
            )
            if isinstance(event, yaml.CollectionEndEvent) and parent:
                parent.range, parent = Range(parent.range.start, end), parent.parent
            elif isinstance(event, yaml.NodeEvent):
                item = self._item(event, Range(start, end), parent)
                self.root = self.root or item
                self.items.append(item)
                if item.kind == "scalar":
                    self._by_start[start] = item
                if len(item.path) > limits.NESTING or len(self.items) > limits.NODES:
                    return
                parent = item if item.kind in ("mapping", "list") else parent

    def _item(self, event: yaml.NodeEvent, stretch: Range, parent: Item | None) -> Item:
        item = Item("alias", parent.path if parent else (), stretch, anchor=event.anchor or "", parent=parent)
        if isinstance(event, yaml.ScalarEvent):
            item.kind, item.text, item.style = "scalar", event.value, event.style or ""
            if event.anchor:
                line, after = stretch.start.shifted(len(event.anchor) + 1)
                item.range = Range(
                    Position(line, len(self.lines[line]) - len(self.lines[line][after:].lstrip())), stretch.end
                )
        elif isinstance(event, yaml.CollectionStartEvent):
            item.kind = "mapping" if isinstance(event, yaml.MappingStartEvent) else "list"
            item.is_flow = bool(event.flow_style)
        if parent:
            if parent.kind == "mapping":
                item.is_key = len(parent.children) % 2 == 0
                item.path += ((item if item.is_key else parent.children[-1]).text,)
            parent.children.append(item)
        return item


outline_of = lru_cache(maxsize=64)(Outline)


def _mended(text: str, keep: int | None) -> str:
    """Closes what is open on a line that YAML stumbles over, or else empties the line."""
    stumble = _stumble(text)
    if stumble and _progress(without_comment_lines(text)) > stumble[0]:
        text = without_comment_lines(text)
    for _ in range(_MOST_MENDED_LINES):
        if not (stumble := _stumble(text)):
            break
        best, reached = text, stumble[0]
        for attempt in _attempts(text.split("\n"), stumble, keep):
            if (progress := _progress(attempt)) > reached:
                best, reached = attempt, progress
            if reached == limits.FILE_BYTES:
                break
        if best is text:
            break
        text = best
    return text


def _attempts(lines: list[str], stumble: list[int], keep: int | None) -> Iterator[str]:
    above = next((number for number in range(min(stumble[0], len(lines)) - 1, -1, -1) if lines[number].strip()), 0)
    suspects = [each for each in dict.fromkeys([keep, *stumble, above]) if each is not None and each < len(lines)]
    changes = [(number, lines[number] + ending) for number in suspects if lines[number].strip() for ending in _ENDINGS]
    for number, line in [*changes, *((number, "") for number in suspects if number != keep)]:
        yield "\n".join([*lines[:number], line, *lines[number + 1 :]])


def _stumble(text: str) -> list[int]:
    """The line at which YAML gives up, and the one on which it began what it was reading. Empty if all is well."""
    try:
        depth = 0
        for event in yaml.parse(text, Loader=_LOADER):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > limits.NESTING:
                break
    except yaml.MarkedYAMLError as error:
        return [mark.line for mark in (error.problem_mark, error.context_mark) if mark]
    return []


def _progress(text: str) -> int:
    return next(iter(_stumble(text)), limits.FILE_BYTES)
