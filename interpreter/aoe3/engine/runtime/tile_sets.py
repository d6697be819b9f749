"""A set of tiles that a table pays for, as `best_sets` gives it."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any

from aoe3.engine.runtime.picking import Pick
from aoe3.engine.runtime.things import Thing

_INDEX = attrgetter("index")


class TileSet(Sequence[Any]):
    """It also reads as the tuple of its row, payment, tiles and jokers.

    Most rules only ask what a set pays, so its tiles are found when they are read. `pick` takes them from all that are
    `held`, laid out in heaps of one kind with the largest first. It has no `__init__`, as calling it is slow.
    """

    __slots__ = ("held", "jokers", "payment", "pick", "row")

    row: Thing
    payment: int
    jokers: int
    held: Sequence[Thing]
    pick: Pick

    @property
    def tiles(self) -> tuple[Thing, ...]:
        heaps: dict[Thing, list[Thing]] = {}
        for tile in sorted(self.held, key=_INDEX):
            heaps.setdefault(tile, []).append(tile)
        return self.pick(tuple([tile for heap in sorted(heaps.values(), key=len, reverse=True) for tile in heap]))

    def __iter__(self) -> Iterator[Any]:
        return iter((self.row, self.payment, self.tiles, self.jokers))

    def __getitem__(self, index: int | slice) -> Any:
        return tuple(self)[index]

    def __len__(self) -> int:
        return 4

    def __eq__(self, other: object) -> bool:
        return tuple(self) == tuple(other) if isinstance(other, TileSet | tuple) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return "TileSet(row={!r}, payment={!r}, tiles={!r}, jokers={!r})".format(*self)
