"""The values that rules handle. Each exists once per set of rules, so they are compared by identity."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple, Self, TypeVar

from aoe3.common.source import Location
from aoe3.language.types import Type
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.lookup import Names, spellings
from aoe3.ruleset.reading.nodes import Mapping, Scalar

# Whatever a formula can give: a number, a truth, a thing, a figure, or a tuple of any of them.
Value = Any
AnyThing = TypeVar("AnyThing", bound="Thing")


class Thing:
    """A rule entry in play: a player, region, good, building, table row and so on.

    `base` is the first cell of what the position keeps for it. The other attributes serve single types.
    """

    __slots__ = (
        *("age", "base", "borders", "copies", "entry", "id", "index", "key", "lots"),
        *("number", "numbers", "original", "produces", "type"),
    )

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
        self.original = self
        self.copies: tuple[TileCopy, ...] = ()
        self.lots: dict[int, int] = {}  # the hash of each copy of a tile, once a shuffle has needed it

    @property
    def own_key(self) -> str:
        """As `key`, but it tells the copies of a tile apart."""
        return self.key

    def name(self, language: str = "en") -> str:
        return self.entry.name(language)

    def __str__(self) -> str:
        return self.name()

    def __repr__(self) -> str:
        return f"<{self.key}>"

    def __deepcopy__(self, memo: object) -> Self:
        return self


class TileCopy(Thing):
    """One of several copies of a tile that have markers of their own. It is equal to its `original` and the others.

    `own_cells` are the cells of those markers.
    """

    __slots__ = ("copy", "own_cells")

    def __init__(self, original: Thing, copy: int) -> None:
        super().__init__(original.entry, original.index)
        self.original, self.copy = original, copy
        self.own_cells: list[int] = []

    @property
    def own_key(self) -> str:
        return f"{self.key}#{self.copy}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Thing) and other.original is self.original

    def __hash__(self) -> int:
        return hash(self.original)


class MadeUpTile(Thing):
    """A counter or card that the rules lack, which a scenario describes by its numbers. They are also its id."""

    __slots__ = ()

    def __init__(self, kind: Entry, numbers: dict[str, int | bool], at: Location) -> None:
        id_ = ",".join(f"{key}={value}" for key, value in sorted(numbers.items()))
        name = ", ".join(f"{value} {key}" for key, value in numbers.items()).replace("_", " ")
        written = Mapping(at, {key: Scalar(str(value), at) for key, value in numbers.items()})
        node = Mapping(at, {"name": Scalar(f"({name})", at), "numbers": written})
        super().__init__(Entry((kind.id, id_), node, at, tile_kind=kind), len(kind.tiles))

    # The rules keep no list of these, so two with the same numbers must count as one.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, MadeUpTile) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)


def names_of(things: Iterable[AnyThing]) -> Names[AnyThing]:
    return Names((thing, spellings(thing.entry)) for thing in things)


@dataclass(frozen=True, slots=True)
class Site:
    """The line that caused a change. `rule` is None for a plugin's Python code.

    It `pays` if it is a payment, and `is_silent` if the rules have the log say nothing of it.
    """

    rule: Entry | None
    location: Location
    pays: bool = field(default=False, compare=False)
    is_silent: bool = field(default=False, compare=False)

    @property
    def key(self) -> str:
        """The entry's key, or `plugins.NAME`. Code from a scenario has neither, and goes by `position`."""
        plugin = self.location.file.plugin
        if self.rule:
            return self.rule.key
        return f"plugins.{plugin}" if plugin else "position"


@dataclass(frozen=True, slots=True, eq=False)
class Holding:
    """One resource, marker or pile on the table. `thing` is its entry, and `holder` whose it is, if anybody's."""

    thing: Thing
    holder: Thing | None
    slot: int
    key: str
    _: KW_ONLY
    secret: bool = False  # only a player who holds it knows it

    @property
    def hidden(self) -> bool:
        return self.secret


class Balance(Holding):
    """How much a player has of a resource."""


class Marker(Holding):
    """A number, a yes or no, or a thing such as a player. It is None while it holds no thing."""


@dataclass(frozen=True, slots=True, eq=False)
class Pile(Holding):
    """`holds` is the id of its kind of tile."""

    holds: str
    face_down: bool

    @property
    def hidden(self) -> bool:
        return self.face_down


class Standing(NamedTuple):
    """`player` is whatever was ranked. `rank` is 1 plus the number ahead, and `tied` counts all with that rank."""

    player: Thing
    rank: int
    tied: int


class TileSet(NamedTuple):
    row: Thing
    payment: int
    tiles: tuple[Thing, ...]
    jokers: int
