"""Builds nodes from PyYAML's events.

PyYAML's own loaders turn `no` into false and `010` into 8, let a repeated key win silently, and recurse
without bound. Taking the events instead keeps the text and positions, and lets us count as we go.
"""

import re
from collections.abc import Iterator
from typing import cast

import yaml

from aoe3.common import limits
from aoe3.common.faults import Fault, RulesError, fault
from aoe3.common.source import Location, SourceFile
from aoe3.ruleset.reading.comments import lost_words, with_lines_of_values, without_comment_lines
from aoe3.ruleset.reading.nodes import Mapping, Node, Scalar, Sequence

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_ODD_INDENT = re.compile(r"^ *([\xa0\u2000-\u200b\u202f\u3000])[^\S\n]*[^\s#]", re.MULTILINE)
_LONE_OPERATOR = re.compile(r"\w: +(?P<sign>\*|-(?= )) *(?P<amount>\$?\d+|(?<= )\w+)")
_CUT_OFF = re.compile(r"\s+#\d")
_USE_SPACES = "Indent with ordinary spaces only."
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_QUOTE_IT = 'Put the value in "quotes", or write `|` after the key and indent the value beneath it.'
_SYNTAX_HELP = {
    "mapping values are not allowed": (
        "a `:` stands where YAML expects none",
        f"Check this line's indentation and the `:` on the line above.\nIs the `:` part of the value? {_QUOTE_IT}",
    ),
    "could not find expected ':'": ("this key has no `:`", "Write `key: value`, with a space after the colon."),
    "did not find expected key": (
        "this does not line up with the keys around it",
        "Indent it like its neighbours.",
    ),
    "did not find expected ','": (
        "a bracket is not closed, or a comma is missing",
        "Inside {…} and […], a value with commas, colons or brackets needs quotes.",
    ),
    "found unexpected end of stream": ("a quote is never closed", "Add the closing quote."),
    "cannot start any token": ("a value cannot start with this character", _QUOTE_IT),
    "nesting": (f"this is nested more than {limits.NESTING} levels deep", "Look for stray brackets."),
    "unknown escape": ("a backslash has a special meaning in double quotes", "Use 'single quotes'."),
}


def read_yaml(file: SourceFile) -> tuple[Node, list[Fault]]:
    """The file's one document, and the faults that did not stop the reading."""
    _check_characters(file)
    reader = _NodeBuilder(file, file.text)
    try:
        return reader.document(), reader.faults
    except yaml.MarkedYAMLError:
        # YAML stumbles over a comment after a tab, or one that is indented less than the effect around it.
        text = without_comment_lines(file.text)
        reader = _NodeBuilder(file, text)
    try:
        reader.document()
        reader = _NodeBuilder(file, with_lines_of_values(file, yaml.parse(text, Loader=_LOADER)))
        return reader.document(), reader.faults
    except yaml.MarkedYAMLError as error:
        cause = _syntax_fault(file, error)
        line = cause.location.line if cause.location else 0
        raise RulesError(*(f for f in reader.faults if f.location and f.location.line < line), cause) from None


def _check_characters(file: SourceFile) -> None:
    if odd := _ODD_INDENT.search(file.text):
        raise fault(file.at(odd.start(1)), "this line is indented with a no-break space", _USE_SPACES)
    if odd := re.search(r"^[ -]*\w+:(\xa0)", file.text, re.MULTILINE):
        raise fault(file.at(odd.start(1)), "a no-break space follows this `:`", "Replace it with an ordinary space.")
    if odd := _UNPRINTABLE.search(file.text):
        raise fault(file.at(odd.start()), f"an invisible character (U+{ord(odd[0]):04X}) stands here", "Delete it.")


def _syntax_fault(file: SourceFile, error: yaml.MarkedYAMLError) -> Fault:
    problem = error.problem or ""
    began_earlier = any(cause in problem for cause in ("expected ':'", "expected ','", "end of stream"))
    mark = (error.context_mark if began_earlier else None) or error.problem_mark
    location = Location(file, mark.line + 1, mark.column + 1) if mark else Location(file)
    line = file.line(location.line)
    if line.startswith("```"):
        return Fault(location, "this ``` line is Markdown, and no part of a rule file", "Delete it and its twin.")
    if tab := re.match(r" *\t", line):
        return Fault(Location(file, location.line, tab.end()), "this line is indented with a tab", _USE_SPACES)
    if re.search(r""": +[{\["'].*[]}"'] *$""", line[: location.column - 1]) and "expected key" in problem:
        return Fault(location, "this value starts with a bracket or a quote, and goes on after it", _QUOTE_IT)
    if hint := _operator_hint(location):
        return Fault(location, "a value cannot start with this sign", hint)
    for cause, (message, hint) in _SYNTAX_HELP.items():
        if cause in problem:
            return Fault(location, message, hint)
    return Fault(location, "YAML cannot read this", f"Check the indentation and brackets. {_QUOTE_IT}")


def _operator_hint(at: Location) -> str:
    """For `price: * 2` or `price: - 2`, where YAML sees an alias or a list."""
    for found in _LONE_OPERATOR.finditer(at.file.line(at.line)):
        if found.start() < at.column <= found.end():
            return f"In a change, write `value {found['sign']} {found['amount']}`: `value` is the result so far."
    return ""


class _NodeBuilder:
    def __init__(self, file: SourceFile, text: str) -> None:
        self.file = file
        self.faults: list[Fault] = []
        self._events: Iterator[yaml.Event] = yaml.parse(text, Loader=_LOADER)
        self._anchors: dict[str, tuple[Node | None, int, int]] = {}
        self._count = 0
        self._deepest = 0

    def document(self) -> Node:
        found = None
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                node = self._node(next(self._events), 0)
                if node is not None and found is not None:
                    hint = "Remove this `---`, or move what follows into a file of its own."
                    raise fault(self._at(event), "a second document starts here", hint)
                found = found or node
        if found is None:
            raise fault(Location(self.file), "this file is empty", "Write a rule in it, or leave it out.")
        return found

    def _at(self, event: yaml.Event) -> Location:
        start, end = _marks(event)
        width = end.column - start.column if end.line == start.line else 1
        return Location(self.file, start.line + 1, start.column + 1, max(1, width))

    def _node(self, event: yaml.Event, depth: int) -> Node | None:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, depth)
        assert isinstance(event, (yaml.ScalarEvent, yaml.CollectionStartEvent))
        if event.tag is not None:
            hint = f"For `not`, write the word. Is the `!` part of the value? {_QUOTE_IT}"
            self.faults.append(Fault(self._at(event), "YAML drops a leading `!` and the word after it", hint))
        count, deepest = self._count, self._deepest
        self._deepest = 0
        self._grow(event, 1, depth)
        node: Node | None
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = self._sequence(event, depth + 1)
        else:
            node = self._mapping(event, depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = node, self._count - count, self._deepest - depth
        self._deepest = max(self._deepest, deepest)
        return node

    def _alias(self, event: yaml.AliasEvent, depth: int) -> Node | None:
        if event.anchor not in self._anchors:
            hint = f"Mark a value further up with `&{event.anchor}`. Is the `*` part of the value? {_QUOTE_IT}"
            raise fault(
                self._at(event), f"`*{event.anchor}` refers to nothing", _operator_hint(self._at(event)) or hint
            )
        node, count, height = self._anchors[event.anchor]
        self._grow(event, count, depth + height)
        return node

    def _grow(self, event: yaml.Event, count: int, depth: int) -> None:
        self._count += count
        self._deepest = max(self._deepest, depth)
        if self._count > limits.NODES:
            message = f"this file holds more than {limits.NODES:,} values, with every `*alias` counted in full"
            raise fault(self._at(event), message, "Split the file, or repeat less.")
        if depth > limits.NESTING:
            message = f"this is nested more than {limits.NESTING} levels deep"
            raise fault(self._at(event), message, "No rule needs that. Look for stray brackets.")

    def _scalar(self, event: yaml.ScalarEvent) -> Scalar | None:
        location = self._at(event)
        start, end = _marks(event)
        if not event.style:
            if not event.value:
                return None
            if _CUT_OFF.match(self.file.line(end.line + 1), end.column):
                message = "YAML cuts this value off at the `#`"
                hint = f"For a comment, put a space after `#`. Is it part of the value? {_QUOTE_IT}"
                self.faults.append(Fault(location, message, hint))
        elif odd := _UNPRINTABLE.search(event.value):
            message = f"a backslash makes an invisible character (U+{ord(odd[0]):04X}) here"
            self.faults.append(Fault(location, message, "Use 'single quotes', in which a backslash is plain."))
        is_block = event.style in ("|", ">")
        if start.line == end.line:
            return Scalar(event.value, location, is_block)
        written = self.file.lines[start.line + is_block : end.line + (end.column > 0)]
        lines = sum(1 for line in written if line and not line.isspace())
        is_folded = event.style != "|" and lines > sum(1 for line in event.value.split("\n") if line.strip())
        return Scalar(event.value, location, is_block, is_folded and lines > 1)

    def _sequence(self, start: yaml.SequenceStartEvent, depth: int) -> Sequence:
        items = []
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            if item := self._node(event, depth):
                items.append(item)
            else:
                self.faults.append(Fault(self._at(event), "this list item is empty", "Fill it in, or delete it."))
        return Sequence(tuple(items), self._at(start))

    def _mapping(self, start: yaml.CollectionStartEvent, depth: int) -> Mapping:
        mapping = Mapping(self._at(start))
        merged: list[Node] = []
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            key, following = self._node(event, depth), next(self._events)
            value = self._node(following, depth)
            if not isinstance(key, Scalar):
                raise fault(self._at(event), "a key must be a plain word", _QUOTE_IT)
            if value and isinstance(following, yaml.ScalarEvent):
                self.faults += lost_words(self.file, key.text, following)
            if value is None:
                self.faults.append(_no_value(key, bool(start.flow_style)))
            elif key.text == "<<":
                merged += value.items if isinstance(value, Sequence) else [value]
            elif key.text in mapping:
                first, second = mapping.keys[key.text].line, key.location.line
                where = " on this line" if first == second else f": on line {first} and on line {second}"
                message = f"`{key.text}` is given twice{where}"
                self.faults.append(Fault(key.location, message, "Join the two, or delete one."))
            else:
                mapping.values[key.text], mapping.keys[key.text] = value, key.location
        for source in merged:
            if not isinstance(source, Mapping):
                raise fault(source.location, "`<<` can only merge keys and values", "Point it at such an anchor.")
            for name in source.values.keys() - mapping.values.keys():
                mapping.values[name], mapping.keys[name] = source.values[name], source.keys[name]
        return mapping


def _marks(event: yaml.Event) -> tuple[yaml.Mark, yaml.Mark]:
    return cast("tuple[yaml.Mark, yaml.Mark]", (event.start_mark, event.end_mark))


def _no_value(key: Scalar, in_braces: bool) -> Fault:
    hint = "Give it a value, or delete the line. To take a rule out, list it under `remove`."
    if in_braces and key.text.isdigit():
        return Fault(key.location, "a comma cuts this number in two", "A whole number is due: digits only.")
    if in_braces:
        hint = 'Write `key: value`, with a space after the colon. Inside {…}, a value with a comma needs "quotes".'
    return Fault(key.location, f"`{key.text}` has no value", hint)
