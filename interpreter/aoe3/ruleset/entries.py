"""The entries of the merged rule files: each building, box, value and so on, in a fixed order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from aoe3.common.source import Location
from aoe3.language import types as t
from aoe3.language.terms import Symbol
from aoe3.language.types import Type
from aoe3.language.written_names import names_in_code
from aoe3.ruleset.reading.layers import Layers
from aoe3.ruleset.reading.nodes import Mapping, split_path

THING_TYPES = {
    "players": t.PLAYER,
    "figures": t.KIND,
    "goods": t.GOOD,
    "regions": t.REGION,
    "counters": t.DISCOVERY,
    "cards": t.DISCOVERY,
    "ages": t.AGE,
    "buildings": t.BUILDING,
    "boxes": t.BOX,
    "named_spaces": t.SPACE,
    "words": t.WORD,
}
# The kinds of tile that every game has, each with its tiles in the section of that name.
BUILT_IN_KINDS = ("goods", "buildings", "counters", "cards")
# `tiles` holds those of all other kinds.
TILE_SECTIONS = (*BUILT_IN_KINDS, "tiles")
THING_SECTIONS = (*THING_TYPES, "tiles")
SECTIONS = (
    *("players", "resources", "figures", "goods", "regions", "counters", "cards", "ages", "buildings"),
    *("piles", "markers", "words", "phases", "boxes", "tables", "values", "events", "procedures"),
    *("actions", "rules", "ranking", "metrics", "tile_kinds"),
)
_PARTS = {"boxes": "named_spaces", "tables": "rows"}
_LAST = 10**12


@dataclass(eq=False)
class Entry:
    """One named rule or component. `layer` says which document brought it in; 0 is the base game.

    A tile has its `tile_kind`, as has a pile for what it holds. That entry in turn lists its `tiles`.
    """

    path: tuple[str, ...]
    node: Mapping = field(repr=False)
    location: Location = field(repr=False)
    layer: int = 0
    parent: "Entry | None" = field(default=None, repr=False)
    parts: list["Entry"] = field(default_factory=list, repr=False)
    tile_kind: "Entry | None" = field(default=None, repr=False)
    tiles: list["Entry"] = field(default_factory=list, repr=False)

    @property
    def id(self) -> str:
        return self.path[-1]

    @property
    def section(self) -> str:
        return self.path[-2]

    @property
    def key(self) -> str:
        return ".".join(self.path)

    @property
    def symbol(self) -> Symbol:
        return Symbol(self.path[:-1], self.id)

    def number_symbol(self, name: str) -> Symbol:
        above = self.parent or self._defaults
        if above and name not in self.node.mapping("numbers"):
            return above.number_symbol(name)
        return Symbol((*self.path, "numbers"), name)

    @cached_property
    def type(self) -> Type:
        if self.parent and self.section == "rows":
            return t.row_of(self.parent.id)
        if self.tile_kind and self.section == "tiles":
            return self.tile_kind.tile_type
        return THING_TYPES.get(self.section, t.RULE)

    @property
    def tile_type(self) -> Type:
        """For a kind of tile, the type of its tiles."""
        return THING_TYPES[self.id] if self.id in BUILT_IN_KINDS else t.tile_of(self.id)

    @property
    def is_tile(self) -> bool:
        return self.section in TILE_SECTIONS

    @property
    def acts(self) -> bool:
        """Whether the tiles in this pile act. The pile `buildings` need not say so, as older rules do not."""
        return bool(self.node.number("acts", self.id == "buildings"))

    @property
    def _defaults(self) -> "Entry | None":
        if self.is_tile:
            return self.tile_kind
        return self.parent if self.section == "rows" else None

    @cached_property
    def numbers(self) -> dict[str, int | bool]:
        """Its own numbers. A row also has its table's, and a tile its kind's."""
        inherited = self._defaults.numbers if self._defaults else {}
        return inherited | self.node.constants("numbers")

    def name(self, language: str = "en") -> str:
        return self.wording("name", language) or self.id.replace("_", " ")

    def plural(self, language: str = "en") -> str:
        plurals, names = self.node.translations("plural"), self.node.translations("name")
        if language in plurals:
            return plurals[language].text.strip()
        if language != "en":
            return self.name(language) if language in names else self.plural()
        name = re.sub(r"(?<=[^aeiou])y$", "ie", self.name())
        return name + ("es" if name.endswith(("s", "x", "ch", "sh")) else "s")

    def code_names(self) -> list[str]:
        """The id, and the English singular and plural as a rule would spell them."""
        return [self.id, *(re.sub(r"\W+", "_", word.lower()) for word in (self.name(), self.plural()))]

    def explained_parts(self) -> Iterator[tuple[str, str, Mapping]]:
        """The field, key and node of each detail, trigger and change that has a `text` of its own."""
        for section in ("details", "when", "changes"):
            holder = self.node.mapping(section)
            yield from (
                (section, key, holder.mapping(key)) for key in sorted(holder.values) if "text" in holder.mapping(key)
            )

    def wording(self, key: str, language: str = "en") -> str:
        """A field's text in the language, or else in whichever language it has."""
        texts = self.node.translations(key)
        found = texts.get(language) or next(iter(texts.values()), None)
        return " ".join(found.text.split()) if found else ""


def collect_entries(layers: Layers) -> dict[str, list[Entry]]:
    """The entries of each section. The order of keys in a file never matters: `order` and the id decide."""
    sections = {section: list(_entries(layers, layers.root, (section,), None)) for section in SECTIONS}
    for section, part in _PARTS.items():
        for entry in sections[section]:
            entry.parts = list(_entries(layers, entry.node, (*entry.path, part), entry))
        sections[part] = [each for entry in sections[section] for each in entry.parts]
    for kind in sections["tile_kinds"]:
        kind.tiles = list(_entries(layers, kind.node, (*kind.path, "tiles"), None))
    sections["metrics"] = [metric for metric in sections["metrics"] if not _measures_something_removed(layers, metric)]
    return sections


def _measures_something_removed(layers: Layers, metric: Entry) -> bool:
    """A metric is no rule, so the base game's must not stand in the way of a variant: it goes too."""
    paths = [split_path(path) for path in layers.removed if "." in path]
    gone = {path[-1] for path in paths if not layers.root.find(path)}
    if metric.layer or not gone:
        return False
    return any(name.text in gone for key in ("counts", "is") for name in names_in_code(metric.node.text(key)))


def in_order(section: Mapping) -> list[str]:
    """The ids of a section's entries."""

    def rank(key: str) -> tuple[int, int, str]:
        node = section.mapping(key)
        return node.number("order", _LAST), node.number("age", node.number("number")), key

    return sorted(section.values, key=rank)


def _entries(layers: Layers, holder: Mapping, path: tuple[str, ...], parent: Entry | None) -> Iterator[Entry]:
    section = holder.mapping(path[-1])
    for key in in_order(section):
        location = section.keys[key]
        yield Entry((*path, key), section.mapping(key), location, layers.layer_of(location), parent)
