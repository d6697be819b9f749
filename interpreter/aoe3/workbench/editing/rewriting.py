"""Puts one value into a YAML text, and leaves its comments, layout and line ends as they are."""

import textwrap
from collections.abc import Iterator
from functools import reduce

import yaml

from aoe3.common.faults import RulesError, fault
from aoe3.common.source import Location, SourceFile
from aoe3.ruleset.reading.nodes import Plain, plain
from aoe3.ruleset.reading.yaml_reader import read_yaml
from aoe3.workbench.editing.answers import Position, Range, Rewritten
from aoe3.workbench.editing.rule_files.outline import Item, Outline, outline_of
from aoe3.workbench.editing.typed_text import TypedText

_USUAL_INDENT = 2


def with_value(text: str, name: str, path: tuple[str, ...], value: Plain) -> Rewritten:
    """Raises `RulesError` if the text is no YAML, or if anything else in it would change. Faults call it `name`."""
    typed = TypedText(text)
    # A block at the end of a text reads differently once a line end follows it.
    file, outline = SourceFile(name, typed.tidy + "\n"), outline_of(typed.tidy)
    wanted = _set(content(file), path, value, file)
    stretch, new = _edit(outline, path, value)
    result = TypedText(changed := typed.replaced(stretch, new))
    try:
        is_right = content(SourceFile(name, result.tidy + "\n")) == wanted
    except RulesError:
        is_right = False
    if not is_right:
        hint = "It may share its place with others through `&anchor` and `*alias`. Change it in the text."
        raise fault(file.whole_line(stretch.start.line + 1), f"`{'.'.join(path)}` cannot be set on its own", hint)
    return Rewritten(changed, range_at(changed, path))


def content(file: SourceFile) -> Plain:
    """A text that has only comments is an empty mapping."""
    root = outline_of(file.text).root
    is_blank = (root is None or root.is_empty) and all(
        line.strip() in ("", "---") or line.lstrip().startswith("#") for line in file.lines
    )
    return {} if is_blank else plain(read_yaml(file)[0])


def range_at(text: str, path: tuple[str, ...]) -> Range:
    """Where the value is written, or as much of its path as is."""
    typed = TypedText(text)
    outline = outline_of(typed.tidy)
    item = _deepest(outline, path)[1]
    return typed.to_typed(Range(item.range.start, _end(outline, item))) if item else Range.on_line(0, 0, 0)


def _set(holder: Plain, path: tuple[str, ...], value: Plain, file: SourceFile) -> Plain:
    if not path:
        return value
    if not isinstance(holder, dict):
        hint = "It is written in a short form here. Change it in the text."
        raise fault(Location(file), f"there is no place for `{'.'.join(path)}` in this file", hint)
    return holder | {path[0]: _set(holder.get(path[0], {}), path[1:], value, file)}


def _deepest(outline: Outline, path: tuple[str, ...]) -> tuple[Item | None, Item | None]:
    """The last key of the path that is written, and its value."""
    key, item = None, outline.root
    for name in path:
        if item is None or name not in item.pairs():
            break
        key, item = item.pairs()[name]
    return key, item


def _edit(outline: Outline, path: tuple[str, ...], value: Plain) -> tuple[Range, str]:
    key, item = _deepest(outline, path)
    rest = path[len(key.path) if key else 0 :]
    nested = reduce(lambda inner, name: {name: inner}, reversed(rest), value)
    step = _indent_step(outline)
    if item is None or (key is None and item.is_empty):
        end = Position(len(outline.written) - 1, len(outline.written[-1]))
        return Range(end, end), ("\n" if end.column else "") + _dumped(nested, step) + "\n"
    end = _end(outline, item)
    if item.kind == "mapping" and rest:
        if item.is_flow:
            end = _end(outline, item.children[-1]) if item.children else end.shifted(-1)
            return Range(end, end), (", " if item.children else "") + _dumped(nested, step, is_flow=True)[1:-1]
        return _lines_after(outline, end.line, item.children[0].range.start.column, _dumped(nested, step), key is None)
    assert key and key.parent
    if item.is_empty and isinstance(nested, dict) and not key.parent.is_flow:
        return _lines_after(outline, key.range.start.line, key.range.start.column + step, _dumped(nested, step))
    return Range(item.range.start, end), (" " if item.is_empty else "") + _dumped(nested, step, is_flow=True)


def _lines_after(outline: Outline, line: int, indent: int, new: str, is_section: bool = False) -> tuple[Range, str]:
    end = Position(line, len(outline.written[line]))
    ending = "\n" if line == len(outline.written) - 1 else ""
    return Range(end, end), "\n" * (1 + is_section) + textwrap.indent(new, " " * indent) + ending


def _end(outline: Outline, item: Item) -> Position:
    """YAML counts the blank lines and comments after a block as part of it."""
    while item.children and not item.is_flow:
        item = item.children[-1]
    if not item.is_block:
        return item.range.end
    last = max(len(item.text.rstrip()), 1)
    line = outline.stretch(item, last - 1, last).end.line
    return Position(line, len(outline.written[line]))


def _indent_step(outline: Outline) -> int:
    pairs = outline.root.pairs().values() if outline.root else ()
    inner = ((key, value.children[0]) for key, value in pairs if value.kind == "mapping" and not value.is_flow)
    return next((first.range.start.column - key.range.start.column for key, first in inner), _USUAL_INDENT)


def _dumped(value: Plain, indent: int, is_flow: bool = False) -> str:
    """Through events, as `yaml.dump` would put quotes around each `3` and `yes`."""
    # Alone, a scalar would be a document with an end mark.
    events = _events([value] if is_flow else value, is_flow)
    document = [yaml.DocumentStartEvent(), *events, yaml.DocumentEndEvent()]
    text: str = yaml.emit(
        [yaml.StreamStartEvent(), *document, yaml.StreamEndEvent()], indent=indent, width=10**6, allow_unicode=True
    )
    return text.rstrip()[1:-1] if is_flow else text.rstrip()


def _events(value: Plain, is_flow: bool) -> Iterator[yaml.Event]:
    if isinstance(value, str):
        yield yaml.ScalarEvent(None, None, (True, True), value, style="|" if "\n" in value else None)
    elif isinstance(value, list):
        yield yaml.SequenceStartEvent(None, None, True, flow_style=True)
        yield from (event for item in value for event in _events(item, True))
        yield yaml.SequenceEndEvent()
    else:
        yield yaml.MappingStartEvent(None, None, True, flow_style=is_flow)
        yield from (event for pair in value.items() for each in pair for event in _events(each, is_flow))
        yield yaml.MappingEndEvent()


def with_item(text: str, name: str, key: str, item: str) -> str:
    """Adds to a list at the top of a file, such as `requires`."""
    typed = TypedText(text)
    outline = outline_of(typed.tidy)
    found, value = _deepest(outline, (key,))
    if found is None or value is None or value.is_empty:
        return with_value(text, name, (key,), [item]).text
    if value.kind != "list" or not value.children:
        return with_value(text, name, (key,), [*filter(None, [value.text]), item]).text
    end, new = _end(outline, value.children[-1]), _dumped(item, _USUAL_INDENT, is_flow=True)
    if value.is_flow:
        return typed.replaced(Range(end, end), f", {new}")
    return typed.replaced(*_lines_after(outline, end.line, value.range.start.column, f"- {new}"))
