"""YAML as it was written. Every scalar stays text, with its position, until a field says what is due."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from aoe3.common.source import Location, Snippet

WHOLE_NUMBER = re.compile(r"\s*[-+]?[0-9]{1,30}\s*")
TRUTHS = {"yes": True, "true": True, "on": True, "ja": True, "no": False, "false": False, "off": False, "nein": False}
Path = tuple[str, ...]
_FIELDS_OF_A_LONG_FORM = ("event", "do", "value", "to", "whose", "text", "source", "last")


@dataclass(frozen=True, eq=False)
class Scalar:
    """`is_folded` says that YAML joined several of its lines into one."""

    text: str
    location: Location
    is_block: bool = False
    is_folded: bool = False

    @cached_property
    def snippet(self) -> Snippet:
        return Snippet(self.text, self.location, self.is_block)

    @property
    def is_constant(self) -> bool:
        return bool(WHOLE_NUMBER.fullmatch(self.text)) or self.text.strip().lower() in TRUTHS

    @cached_property
    def value(self) -> int | bool:
        """The number or yes-or-no that a validated scalar spells."""
        return int(self.text) if WHOLE_NUMBER.fullmatch(self.text) else TRUTHS[self.text.strip().lower()]


@dataclass(frozen=True, eq=False)
class Sequence:
    items: tuple["Node", ...]
    location: Location


@dataclass(frozen=True, eq=False)
class Mapping:
    """The accessors trust validation: a field that is present has the shape that the schema gives it."""

    location: Location
    values: dict[str, "Node"] = field(default_factory=dict)
    keys: dict[str, Location] = field(default_factory=dict)

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def scalar(self, key: str) -> Scalar | None:
        node = self.values.get(key)
        return node if isinstance(node, Scalar) else None

    def text(self, key: str, default: str = "") -> str:
        node = self.scalar(key)
        return node.text.strip() if node else default

    def number(self, key: str, default: int = 0) -> int:
        node = self.scalar(key)
        return node.value if node else default

    def flag(self, key: str) -> bool:
        return bool(self.number(key))

    def mapping(self, key: str) -> "Mapping":
        node = self.values.get(key)
        return node if isinstance(node, Mapping) else self._absent

    @cached_property
    def _absent(self) -> "Mapping":
        return Mapping(self.location)

    def scalars(self, key: str) -> list[Scalar]:
        """A field that may be one scalar or a list of them."""
        if (node := self.values.get(key)) is None:
            return []
        return [item for item in (node.items if isinstance(node, Sequence) else [node]) if isinstance(item, Scalar)]

    def constants(self, key: str) -> dict[str, int | bool]:
        """The numbers and yes-or-noes in a field that maps names to them."""
        nodes = self.mapping(key).values.items()
        return {name: node.value for name, node in nodes if isinstance(node, Scalar) and node.is_constant}

    def translations(self, key: str) -> dict[str, Scalar]:
        """A field that is plain text, which counts as English, or text per language."""
        if plain := self.scalar(key):
            return {"en": plain}
        return {language: node for language, node in self.mapping(key).values.items() if isinstance(node, Scalar)}

    def without(self, path: tuple[str, ...]) -> "Mapping":
        """A copy that lacks the value at `path`, or the whole list that the path leads into."""
        values, keys = dict(self.values), dict(self.keys)
        inner = values.get(path[0])
        if len(path) > 1 and isinstance(inner, Mapping):
            values[path[0]] = inner.without(path[1:])
        elif inner is not None:
            del values[path[0]], keys[path[0]]
        return Mapping(self.location, values, keys)

    def find(self, path: tuple[str, ...]) -> "Node | None":
        node: Node | None = self
        for key in path:
            node = node.values.get(key) if isinstance(node, Mapping) else None
        return node


Node = Scalar | Sequence | Mapping
Plain = str | list["Plain"] | dict[str, "Plain"]


def plain(node: Node) -> Plain:
    """The node as dicts, lists and strings."""
    if isinstance(node, Scalar):
        return node.text
    if isinstance(node, Sequence):
        return [plain(item) for item in node.items]
    return {key: plain(value) for key, value in node.values.items()}


def leaves(node: Node, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Scalar]]:
    """Every scalar under a node, with the keys that lead to it."""
    if isinstance(node, Scalar):
        yield path, node
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from leaves(item, path)
    else:
        for key, value in node.values.items():
            yield from leaves(value, (*path, key))


def split_path(text: str) -> tuple[str, ...]:
    """The keys of a path such as `buildings.navy.copies`. Only that of a trigger or change may have a dot in it."""
    keys = text.strip().split(".")
    at = next((index + 1 for index, key in enumerate(keys) if index > 1 and key in ("when", "changes")), len(keys))
    if at + 1 < len(keys) and keys[at + 1] not in _FIELDS_OF_A_LONG_FORM:
        keys[at : at + 2] = [".".join(keys[at : at + 2])]
    return tuple(keys)


def locate(document: Node, path: Iterable[str | int]) -> tuple[Node, Location]:
    """The node that a validation error speaks of, and where its key stands."""
    node, key_location = document, document.location
    for key in path:
        if isinstance(node, Mapping):
            key_location, node = node.keys[str(key)], node.values[str(key)]
        elif isinstance(node, Sequence):
            node = node.items[int(key)]
            key_location = node.location
    return node, key_location
