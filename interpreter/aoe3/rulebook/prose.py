"""The sentences of a rule, with its numbers filled in."""

from collections.abc import Iterator
from dataclasses import dataclass

from aoe3.engine.program import Program
from aoe3.language.source import Location
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.nodes import Mapping, leaves

PROSE_FIELDS = ("name", "plural", "text", "prompt", "reason", "missing", "verb")


@dataclass(frozen=True)
class Detail:
    """A finer point, or what a trigger or change says of itself. `path` leads there from the entry."""

    path: tuple[str, str]
    text: str
    source: str
    location: Location


def explained_parts(entry: Entry) -> Iterator[tuple[tuple[str, str], Mapping]]:
    """The parts of an entry that have a `text` of their own."""
    for field in ("details", "when", "changes"):
        holder = entry.node.mapping(field)
        for key in sorted(holder.values):
            if "text" in holder.mapping(key):
                yield (field, key), holder.mapping(key)


def details_of(program: Program, entry: Entry, language: str = "en") -> list[Detail]:
    return [
        Detail(
            path, program.text(entry, language, node), node.text("source"), entry.node.mapping(path[0]).keys[path[1]]
        )
        for path, node in explained_parts(entry)
    ]


def full_name(entry: Entry, language: str = "en") -> str:
    """A named space or a row is known by what it is part of."""
    name = capitalised(entry.name(language))
    return f"{full_name(entry.parent, language)}: {name}" if entry.parent else name


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def gist(program: Program, entry: Entry) -> str:
    """A rule in one line: its text, or the value of a setting."""
    node = program.checked.layers.root.find(entry.path)
    if node is None or isinstance(node, Mapping):
        return program.text(entry) or entry.name()
    return ", ".join(scalar.text for _, scalar in leaves(node))
