"""A rule's lines in each file that has a say in it."""

from collections.abc import Iterator
from dataclasses import dataclass

from aoe3.language.source import Location
from aoe3.ruleset.documents import Document
from aoe3.ruleset.layers import Layers
from aoe3.ruleset.nodes import Mapping, Scalar, leaves


@dataclass(frozen=True)
class Excerpt:
    """`lines` maps line numbers to their text."""

    file: str
    lines: dict[int, str]


def excerpts(layers: Layers, path: tuple[str, ...], home: Location) -> list[Excerpt]:
    """In the order in which the layers apply, but among the base files the rule's own comes first."""
    documents = sorted(layers.documents, key=lambda each: each in layers.later or each.file != home.file)
    found = ((document.file, sorted(set(_lines(document, path)))) for document in documents)
    return [Excerpt(file.name, {n: file.line(n).rstrip() for n in lines}) for file, lines in found if lines]


def _lines(document: Document, path: tuple[str, ...]) -> Iterator[int]:
    for target in document.root.scalars("remove"):
        if all(one == other for one, other in zip(target.text.strip().split("."), path, strict=False)):
            yield target.location.line
    holder = document.root.find(path[:-1])
    if isinstance(holder, Mapping) and path[-1] in holder:
        yield from _indented_under(holder.keys[path[-1]])
        # A value that is an alias stands where its anchor does.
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
