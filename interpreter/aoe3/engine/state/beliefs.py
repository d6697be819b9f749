"""What somebody can tell of a face-down pile, and dealing its tiles anew within that."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from aoe3.engine.runtime.cells import Cells
from aoe3.engine.runtime.chance import in_drawn_order
from aoe3.engine.runtime.things import Pile, Thing

# One tile of a pile: the tile itself if it has been seen there, or else all that it could be.
Slot = Thing | frozenset[Thing]


class Belief(NamedTuple):
    """`slots` run from the top, and the first `mixed` of them lie in an unknown order.

    Piles between which unseen tiles have passed share a `pool`. Anybody can count what a pool holds in all.
    """

    slots: tuple[Slot, ...]
    mixed: int
    pool: object

    @classmethod
    def seen(cls, tiles: Iterable[Thing]) -> "Belief":
        return cls(tuple(tiles), 0, object())

    @property
    def is_seen(self) -> bool:
        return all(isinstance(slot, Thing) for slot in self.slots)

    def shuffled(self) -> "Belief":
        return Belief(tuple(map(candidates, self.slots)), len(self.slots), self.pool)

    def plus(self, slots: Iterable[Slot]) -> "Belief":
        return Belief((*self.slots, *slots), self.mixed, self.pool)

    def minus(self, allowed: frozenset[Thing] | None, from_top: bool = False) -> tuple["Belief", Slot]:
        """The pile after a tile has left that is one of `allowed`, or with None any. Also what that tile can be."""
        slots, mixed = list(self.slots), self.mixed
        fitting = self._fitting(allowed, from_top)
        if len(fitting) > 1:
            # Any of these may be the one that has left, so they can no longer be told apart.
            mixed, any_of = max(mixed, fitting[-1] + 1), frozenset().union(*{candidates(slots[n]) for n in fitting})
            slots[:mixed] = map(candidates, slots[:mixed])
            for index in fitting:
                slots[index] = any_of
        slot = slots.pop(fitting[0])
        if allowed and not isinstance(slot, Thing):
            slot = slot & allowed or allowed
        rest = Belief(tuple(slots), mixed - (fitting[0] < mixed), self.pool if slots else object())
        return rest, slot

    def holding(self, tiles: Sequence[Thing]) -> "Belief":
        """The pile once it is known to hold these tiles, somewhere."""
        rest = self.shuffled()
        for tile in tiles:
            rest, _ = rest.minus(frozenset([tile]))
        return rest.plus(tiles).shuffled()._replace(pool=self.pool)

    def _fitting(self, allowed: frozenset[Thing] | None, from_top: bool) -> Sequence[int]:
        slots, mixed = self.slots, self.mixed
        reach = range(max(mixed, 1) if from_top else len(slots))
        if allowed is None:
            return reach
        if len(allowed) == 1 and allowed in slots[:mixed]:
            return [slots.index(allowed)]
        fitting = [index for index in reach if not allowed.isdisjoint(candidates(slots[index]))] or reach
        return fitting[:1] if len(allowed) == 1 and candidates(slots[fitting[0]]) == allowed else fitting


def candidates(slot: Slot) -> frozenset[Thing]:
    return frozenset([slot]) if isinstance(slot, Thing) else slot


def deal(c: Cells, pool: Sequence[tuple[Pile, Belief]], number: int) -> None:
    """Deal a pool's unseen tiles anew, in the order that `number` gives. Where they lay before plays no part."""
    _, of_first = pool[0]
    is_one_deck = len(pool) == 1 and of_first.mixed == len(of_first.slots)
    if is_one_deck or (len({slot for _, each in pool for slot in each.slots}) == 1 and not of_first.is_seen):
        tiles = in_drawn_order([tile for pile, _ in pool for tile in c[pile.slot]], number)
        for pile, belief in pool:
            c[pile.slot], tiles = tiles[: len(belief.slots)], tiles[len(belief.slots) :]
        return
    lying = [each for pile, belief in pool for each in zip(c[pile.slot], belief.slots, strict=True)]
    tiles = in_drawn_order([tile for tile, slot in lying if not isinstance(slot, Thing)], number)
    dealt = iter(_match(tiles, [slot for _, slot in lying if not isinstance(slot, Thing)]))
    for pile, belief in pool:
        order = [None if isinstance(slot, Thing) else next(dealt) for slot in belief.slots]
        order[: belief.mixed] = sorted(rank for rank in order[: belief.mixed] if rank is not None)
        c[pile.slot] = tuple([c[pile.slot][index] if rank is None else tiles[rank] for index, rank in enumerate(order)])


def _match(tiles: Sequence[Thing], slots: Sequence[frozenset[Thing]]) -> list[int]:
    """For each slot, the index of a tile that it can be. Earlier tiles get earlier slots where they are free to.

    This is bipartite matching by augmenting paths. Tiles that fit nowhere fill the slots that are left.
    """
    taken: dict[int, int] = {}
    free = list(range(len(slots)))

    def place(tile: int, tried: set[int]) -> bool:
        for slot in free:
            if tiles[tile] in slots[slot]:
                free.remove(slot)
                taken[slot] = tile
                return True
        fitting = [slot for slot in taken if slot not in tried and tiles[tile] in slots[slot]]
        tried.update(fitting)
        for slot in fitting:
            if place(taken[slot], tried):
                taken[slot] = tile
                return True
        return False

    left_over = [tile for tile in range(len(tiles)) if not place(tile, set())]
    taken.update(zip(free, left_over, strict=True))
    return [taken[slot] for slot in range(len(slots))]
