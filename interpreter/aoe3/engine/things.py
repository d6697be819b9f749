"""The values that rules handle. Each exists once per set of rules, so they are compared by identity."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from aoe3.language.source import Location
from aoe3.language.types import Type
from aoe3.ruleset.entries import Entry


class Thing:
    """A rule entry in play: a player, region, good, building, table row and so on.

    `base` is the first cell of what the position keeps for it. The other attributes serve single types.
    """

    __slots__ = ("age", "base", "borders", "entry", "id", "index", "key", "number", "numbers", "produces", "type")

    age: "Thing"
    borders: tuple["Thing", ...]
    produces: tuple["Thing", ...]

    def __init__(self, entry: Entry, index: int = 0) -> None:
        self.entry = entry
        self.id = entry.id
        self.key = entry.key
        self.type: Type = entry.type
        self.index = index
        self.numbers = entry.numbers
        self.number = entry.node.number("number")
        self.base = 0

    def name(self, language: str = "en") -> str:
        return self.entry.name(language)

    def __str__(self) -> str:
        return self.name()

    def __repr__(self) -> str:
        return f"<{self.key}>"

    def __deepcopy__(self, memo: Any) -> Self:
        return self


@dataclass(frozen=True, slots=True)
class Site:
    """The line that caused a change. `rule` is None for a plugin's Python code."""

    rule: Entry | None
    location: Location


@dataclass(frozen=True, slots=True)
class Pile:
    """One actual pile: `thing` is its entry, and `holder` the player or region that it belongs to."""

    thing: Thing
    holder: Thing | None
    slot: int
    key: str
    holds: str
    face_down: bool


class Standing(NamedTuple):
    """`rank` is 1 plus the number of players ahead. `tied` counts those level, the player included."""

    player: Thing
    rank: int
    tied: int


class TileSet(NamedTuple):
    row: Thing
    payment: int
    tiles: tuple[Thing, ...]
    jokers: int
