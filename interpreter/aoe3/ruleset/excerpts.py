"""The source lines of a rule, in each file that defines, changes or removes it."""

from collections.abc import Iterator
from dataclasses import dataclass

from aoe3.common.source import Location, SourceFile
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.documents import Document
from aoe3.ruleset.reading.layers import Layers
from aoe3.ruleset.reading.nodes import Mapping, Scalar, leaves, split_path


@dataclass(frozen=True)
class Excerpt:
    """`lines` are line numbers, in order. They may have gaps."""

    file: SourceFile
    lines: list[int]


def excerpts(layers: Layers, entry: Entry) -> list[Excerpt]:
    """One for each file, in the order in which the layers apply. Among the base files, the rule's own comes first."""
    documents = sorted(layers.documents, key=lambda each: each in layers.later or each.file != entry.location.file)
    found = (Excerpt(document.file, sorted(set(_lines(document, entry.path)))) for document in documents)
    return [excerpt for excerpt in found if excerpt.lines]


def _lines(document: Document, path: tuple[str, ...]) -> Iterator[int]:
    for target in document.root.scalars("remove"):
        if all(one == other for one, other in zip(split_path(target.text), path, strict=False)):
            yield target.location.line
    holder = document.root.find(path[:-1])
    if isinstance(holder, Mapping) and path[-1] in holder:
        yield from _indented_under(holder.keys[path[-1]])
        # The lines of a YAML alias are elsewhere, at its anchor.
        for _, scalar in leaves(holder.values[path[-1]]):
            yield from _scalar_lines(scalar)


def _indented_under(key: Location) -> range:
    last = key.line
    for number, line in enumerate(key.file.lines[key.line :], key.line + 1):
        text = line.lstrip()
        if not text or text.startswith("#"):
            continue
        column = len(line) - len(text) + 1
        if column < key.column or (column == key.column and not text.startswith(("- ", "}", "]"))):
            break
        last = number
    return range(key.line, last + 1)


def _scalar_lines(scalar: Scalar) -> range:
    further = len(scalar.text.rstrip().splitlines()) if scalar.is_block else 0
    return range(scalar.location.line, scalar.location.line + further + 1)
