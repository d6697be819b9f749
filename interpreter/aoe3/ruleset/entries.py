"""The entries of the merged rule files: each building, box, value and so on, in a fixed order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from aoe3.language import types as t
from aoe3.language.source import Location
from aoe3.language.types import Type
from aoe3.ruleset.layers import Layers
from aoe3.ruleset.nodes import Mapping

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
TILE_SECTIONS = ("goods", "buildings", "counters", "cards")
SECTIONS = (
    *("players", "resources", "figures", "goods", "regions", "counters", "cards", "ages", "buildings"),
    *("piles", "markers", "words", "phases", "boxes", "tables", "values", "events", "procedures"),
    *("actions", "rules", "ranking", "metrics"),
)
_PARTS = {"boxes": "named_spaces", "tables": "rows"}
_LAST = 10**12


@dataclass(eq=False)
class Entry:
    """One named rule or component. `layer` says which document brought it in; 0 is the base game."""

    path: tuple[str, ...]
    node: Mapping = field(repr=False)
    location: Location = field(repr=False)
    layer: int = 0
    parent: "Entry | None" = field(default=None, repr=False)
    parts: list["Entry"] = field(default_factory=list, repr=False)

    @property
    def id(self) -> str:
        return self.path[-1]

    @property
    def section(self) -> str:
        return self.path[-2]

    @property
    def key(self) -> str:
        return ".".join(self.path)

    @cached_property
    def type(self) -> Type:
        if self.parent and self.section == "rows":
            return t.row_of(self.parent.id)
        return THING_TYPES.get(self.section, t.RULE)

    @cached_property
    def numbers(self) -> dict[str, int | bool]:
        """Its own numbers. A row also has its table's."""
        inherited = self.parent.numbers if self.parent and self.section == "rows" else {}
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
    sections["metrics"] = [metric for metric in sections["metrics"] if not _measures_something_removed(layers, metric)]
    return sections


def _measures_something_removed(layers: Layers, metric: Entry) -> bool:
    """A metric is no rule, so the base game's must not stand in the way of a variant: it goes too."""
    named = set(re.findall(r"\w+", f"{metric.node.text('counts')} {metric.node.text('is')}"))
    gone = (path.split(".") for path in layers.removed if "." in path)
    return metric.layer == 0 and any(path[-1] in named and not layers.root.find(tuple(path)) for path in gone)


def _entries(layers: Layers, holder: Mapping, path: tuple[str, ...], parent: Entry | None) -> Iterator[Entry]:
    section = holder.mapping(path[-1])

    def rank(key: str) -> tuple[int, int, str]:
        node = section.mapping(key)
        return node.number("order", _LAST), node.number("age", node.number("number")), key

    for key in sorted(section.values, key=rank):
        location = section.keys[key]
        yield Entry((*path, key), section.mapping(key), location, layers.layer_of(location), parent)
