"""Changes the names by which a text refers to variants, and leaves the rest of it as it was typed."""

import json
import re
from collections.abc import Iterable, Sequence

import yaml

from aoe3.common.faults import fault
from aoe3.common.source import SourceFile
from aoe3.ruleset.reading.nodes import Scalar


def with_names(text: str, key: str, names: Sequence[str]) -> str:
    """A variant's text with this list under `requires`, `excludes` or `plugins`."""
    entry = f"{key}: {json.dumps(list(names), ensure_ascii=False)}"
    root = yaml.compose(text, yaml.BaseLoader)
    if not isinstance(root, yaml.MappingNode) or not root.value:
        return f"{entry}\n"
    for name, value in root.value:
        if name.value == key:
            # A list of dashes would take the comments below it along.
            last = value.value[-1] if isinstance(value, yaml.SequenceNode) and not value.flow_style else value
            return text[: name.start_mark.index] + entry + text[last.end_mark.index :]
    first = root.value[0][0].start_mark
    separator = ", " if root.flow_style else "\n" + " " * first.column
    return text[: first.index] + entry + separator + text[first.index :]


def with_variants(feature: SourceFile, renamed: Iterable[tuple[Scalar, str]]) -> str:
    """A feature file's text with new names for variants, in its steps or in their tables of examples."""
    lines = list(feature.lines)
    for old, number, new in dict.fromkeys((old.text, old.location.line, new) for old, new in renamed):
        before, found, after = lines[number - 1].rpartition(old)
        cell = re.compile(rf"(?<=\|)\s*{re.escape(old)}\s*(?=\|)")
        if found:
            lines[number - 1] = before + new + after
        elif cell.search(feature.text):
            lines = [f" {new} ".join(cell.split(line)) for line in lines]
        else:
            hint = "Write the whole path in the step, or in one cell of the examples."
            raise fault(feature.whole_line(number), f"`{old}` must become `{new}` in the bundle, and cannot", hint)
    return "\n".join(lines)
