"""Figures, and the kinds of place where they stand."""

from collections.abc import Callable
from operator import attrgetter
from typing import Self

from aoe3.common import limits
from aoe3.common.translation import translate
from aoe3.engine.runtime.cells import NO_FIGURES, ONE, Cells, Trouble
from aoe3.engine.runtime.things import Thing
from aoe3.language import types as t
from aoe3.ruleset.entries import Entry

_BY_SPACE = attrgetter("place.number")


class Figure:
    """A kind, an owner and a place. Figures alike in all three are one and the same object. `slot` is its cell."""

    __slots__ = ("alone", "gone", "kind", "owner", "place", "rank", "slot")

    def __init__(self, kind: Thing, owner: Thing, place: "Place") -> None:
        self.kind, self.owner, self.place, self.rank = kind, owner, place, kind.index
        self.slot = place.slot_of(owner)
        self.alone = (self,)  # as a list, which the journal wants at every move
        self.gone: Figure = self if isinstance(self, GoneFigure) else GoneFigure(kind, owner, place)

    def __repr__(self) -> str:
        return f"<{self.owner.id} {self.kind.id} in {self.place.key}>"

    def __str__(self) -> str:
        return f"{self.owner} {self.kind}"

    def __deepcopy__(self, memo: object) -> Self:
        return self


class GoneFigure(Figure):
    """What a rule holds of a figure that has been removed. It can still be read, but not moved or removed again."""

    __slots__ = ()


Figures = tuple[Figure, ...]


class Place(Thing):
    """`slot` is its first cell. `box` is the box that it is or belongs to, and `named` its named spaces.

    `possible` holds every figure that could stand here, by owner and kind, so that none is made during play.
    """

    __slots__ = ("box", "named", "possible", "slot")

    def __init__(self, entry: Entry, slot: int, players: list[Thing], kinds: list[Thing]) -> None:
        super().__init__(entry)
        self.slot = slot
        self.box: Place = self
        self.named: tuple[Place, ...] = ()
        self.possible = tuple(tuple(Figure(kind, player, self) for kind in kinds) for player in players)

    def slot_of(self, owner: Thing) -> int:
        return self.slot

    def figures(self, c: Cells) -> Figures:
        found: Figures = c[self.slot]
        for space in self.named:
            found += c[space.slot]
        return found

    def figures_of(self, c: Cells, owner: Thing) -> Figures:
        found: Figures = ()
        for figure in self.figures(c):
            if figure.owner is owner:
                found += (figure,)
        return found

    @property
    def room_cells(self) -> tuple[int, int]:
        """The cell with its figures, and the cell with how many it can take."""
        return self.slot, ONE

    def has_room(self, c: Cells) -> bool:
        figures, capacity = self.room_cells
        return bool(len(c[figures]) < c[capacity])

    def with_room_for(self, c: Cells, count: int) -> int:
        """How many of that many figures fit."""
        return min(count, 1) if self.has_room(c) else 0

    def put(self, c: Cells, kind: Thing, owner: Thing) -> Figure:
        """A space takes one figure. Numbered spaces share their box's cell, which stays in their order."""
        if self.figures(c):
            raise self._full()
        figure = self.possible[owner.index][kind.index]
        c[self.slot] = tuple(sorted((*c[self.slot], figure), key=_BY_SPACE))
        return figure

    def put_many(self, c: Cells, kind: Thing, owner: Thing, count: int) -> Figures:
        return tuple([self.put(c, kind, owner) for _ in range(count)])

    def clear(self, c: Cells) -> None:
        """Empty a box, with all its spaces."""
        c[self.slot] = ()
        for space in self.named:
            c[space.slot] = ()

    def _full(self) -> Trouble:
        return Trouble(f"there is no room for a figure in {self.name()}", "Test `….has_room` first.")


class Pool(Place):
    """Any number of figures in no order: a region, the hand, an unlimited box. One cell per player."""

    __slots__ = ("_cells", "_empty")

    def __init__(self, entry: Entry, slot: int, players: list[Thing], kinds: list[Thing]) -> None:
        super().__init__(entry, slot, players, kinds)
        self._cells, self._empty = slice(slot, slot + len(players)), [()] * len(players)

    def slot_of(self, owner: Thing) -> int:
        return self.slot + owner.index

    def figures(self, c: Cells) -> Figures:
        found: Figures = sum(c[self._cells], ())
        for space in self.named:
            found += c[space.slot]
        return found

    def figures_of(self, c: Cells, owner: Thing) -> Figures:
        return super().figures_of(c, owner) if self.named else c[self.slot + owner.index]

    @property
    def room_cells(self) -> tuple[int, int]:
        return NO_FIGURES, ONE

    def with_room_for(self, c: Cells, count: int) -> int:
        return count

    def put(self, c: Cells, kind: Thing, owner: Thing) -> Figure:
        figure = self.possible[owner.index][kind.index]
        there = c[figure.slot]
        if len(there) >= limits.FIGURES_IN_A_PLACE:
            message = f"{owner} would have more than {limits.FIGURES_IN_A_PLACE:,} figures in {self.name()}"
            raise Trouble(message, "Look for a rule that adds figures without end.")
        # Kept in order of kind, so that equal positions are equal however they came about.
        if there and there[-1].rank > figure.rank:
            index = 0
            while there[index].rank <= figure.rank:
                index += 1
            c[figure.slot] = there[:index] + figure.alone + there[index:]
        else:
            c[figure.slot] = there + figure.alone
        return figure

    def put_many(self, c: Cells, kind: Thing, owner: Thing, count: int) -> Figures:
        figure = self.possible[owner.index][kind.index]
        there = c[figure.slot]
        if len(there) + count > limits.FIGURES_IN_A_PLACE:
            return super().put_many(c, kind, owner, count)
        added = figure.alone * count
        if there and there[-1].rank > figure.rank:
            index = 0
            while there[index].rank <= figure.rank:
                index += 1
            c[figure.slot] = there[:index] + added + there[index:]
        else:
            c[figure.slot] = there + added
        return added

    def clear(self, c: Cells) -> None:
        c[self._cells] = self._empty
        for space in self.named:
            c[space.slot] = ()


class Hand(Pool):
    """Where figures wait to be placed. No rule file names it."""

    __slots__ = ()

    def name(self, language: str = "en") -> str:
        return translate(language, "hand")


class Queue(Place):
    """A box with numbered spaces. One cell holds their figures from the left, the next their number."""

    __slots__ = ("_spaces",)

    def __init__(self, entry: Entry, slot: int, players: list[Thing], kinds: list[Thing]) -> None:
        super().__init__(entry, slot, players, kinds)
        self._spaces: dict[int, NumberedSpace] = {}

    def space(self, number: int) -> "NumberedSpace":
        return self._spaces.get(number) or self._spaces.setdefault(number, NumberedSpace(self, number))

    @property
    def room_cells(self) -> tuple[int, int]:
        return self.slot, self.slot + 1

    def capacity(self, c: Cells) -> int:
        return int(c[self.slot + 1])

    def with_room_for(self, c: Cells, count: int) -> int:
        return min(count, self.capacity(c) - len(c[self.slot]))

    def put(self, c: Cells, kind: Thing, owner: Thing) -> Figure:
        there = c[self.slot]
        count = len(there)
        if count >= c[self.slot + 1]:
            raise self._full()
        if count and there[-1].place.number != count:
            gap = next(number for number, figure in enumerate(there, 1) if figure.place.number != number)
            return self.space(gap).put(c, kind, owner)
        figure = (self._spaces.get(count + 1) or self.space(count + 1)).possible[owner.index][kind.index]
        c[self.slot] = there + figure.alone
        return figure


class ChangingQueue(Queue):
    """Rules change how many spaces it has. That is worked out each time, and its cell sets no limit."""

    __slots__ = ("spaces",)

    spaces: Callable[[Cells], int]

    def capacity(self, c: Cells) -> int:
        try:
            return max(0, min(self.spaces(c[:]), limits.SPACES))
        except RecursionError:
            raise Trouble(f"the spaces of {self.name()} rest on themselves", "Work them out another way.") from None

    def with_room_for(self, c: Cells, count: int) -> int:
        capacity = self.capacity(c)
        return min(count, capacity - sum(1 for figure in c[self.slot] if figure.place.number <= capacity))

    def has_room(self, c: Cells) -> bool:
        return bool(self.with_room_for(c, 1))

    def put(self, c: Cells, kind: Thing, owner: Thing) -> Figure:
        if not self.has_room(c):
            raise self._full()
        return super().put(c, kind, owner)


class NumberedSpace(Place):
    __slots__ = ()

    def __init__(self, box: Queue, number: int) -> None:
        super().__init__(box.entry, box.slot, [row[0].owner for row in box.possible], [f.kind for f in box.possible[0]])
        self.box, self.number, self.numbers = box, number, {}
        self.id, self.key, self.type = str(number), f"{box.key}.{number}", t.SPACE

    def name(self, language: str = "en") -> str:
        return translate(language, "space {number}", number=self.number)

    def figures(self, c: Cells) -> Figures:
        return tuple([figure for figure in c[self.slot] if figure.place is self])

    def has_room(self, c: Cells) -> bool:
        return not self.figures(c)


class NamedSpace(Place):
    __slots__ = ()

    def put(self, c: Cells, kind: Thing, owner: Thing) -> Figure:
        if c[self.slot]:
            raise self._full()
        figure = self.possible[owner.index][kind.index]
        c[self.slot] = figure.alone
        return figure


def without(figures: Figures, figure: Figure) -> Figures:
    try:
        index = figures.index(figure)
    except ValueError:
        message = f"the {figure} is no longer in {figure.place.box.name()}"
        raise Trouble(message, "An earlier line has moved or removed it.") from None
    return figures[:index] + figures[index + 1 :]
