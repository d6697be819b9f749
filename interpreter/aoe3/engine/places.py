"""Figures, and the four kinds of place where they stand."""

from operator import attrgetter
from typing import Any, Self

from aoe3.engine.cells import NO_FIGURES, ONE, Cells, Trouble
from aoe3.engine.things import Thing
from aoe3.language import limits
from aoe3.language import types as t
from aoe3.ruleset.entries import Entry

_BY_KIND = attrgetter("rank")
_BY_SPACE = attrgetter("place.number")


class Figure:
    """A kind, an owner and a place. Figures alike in all three are one and the same object."""

    __slots__ = ("kind", "owner", "place", "rank")

    def __init__(self, kind: Thing, owner: Thing, place: "Place") -> None:
        self.kind, self.owner, self.place, self.rank = kind, owner, place, kind.index

    def __repr__(self) -> str:
        return f"<{self.owner.id} {self.kind.id} in {self.place.key}>"

    def __str__(self) -> str:
        return f"{self.owner} {self.kind}"

    def __deepcopy__(self, memo: Any) -> Self:
        return self


Figures = tuple[Figure, ...]


class Place(Thing):
    """`slot` is its first cell. `box` is the box that it is or belongs to, and `named` its named spaces."""

    __slots__ = ("box", "cast", "named", "slot")

    def __init__(self, entry: Entry, slot: int, players: list[Thing], kinds: list[Thing]) -> None:
        super().__init__(entry)
        self.slot = slot
        self.box: Place = self
        self.named: tuple[Place, ...] = ()
        self.cast = [[Figure(kind, player, self) for kind in kinds] for player in players]

    def figures(self, c: Cells) -> Figures:
        raise NotImplementedError

    def figures_of(self, c: Cells, owner: Thing) -> Figures:
        found: Figures = ()
        for figure in self.figures(c):
            if figure.owner is owner:
                found += (figure,)
        return found

    @property
    def gauge(self) -> tuple[int, int]:
        """It has room while the first of these cells holds fewer figures than the second allows."""
        return self.slot, ONE

    def has_room(self, c: Cells) -> bool:
        figures, capacity = self.gauge
        return bool(len(c[figures]) < c[capacity])

    def put(self, c: Cells, kind: Thing, owner: Thing) -> Figure:
        raise NotImplementedError

    def take(self, c: Cells, figure: Figure) -> None:
        c[self.slot] = _without(c[self.slot], figure)

    def clear(self, c: Cells) -> None:
        """Empty a box, with all its spaces."""
        for place in (self, *self.named):
            c[place.slot] = ()

    def _full(self) -> Trouble:
        return Trouble(f"there is no room for a figure in {self.name()}", "Test `….has_room` first.")


class Pool(Place):
    """Any number of figures in no order: a region, the hand, an unlimited box. One cell per player."""

    __slots__ = ()

    def figures(self, c: Cells) -> Figures:
        found: Figures = sum(c[self.slot : self.slot + len(self.cast)], ())
        for space in self.named:
            found += c[space.slot]
        return found

    def figures_of(self, c: Cells, owner: Thing) -> Figures:
        return super().figures_of(c, owner) if self.named else c[self.slot + owner.index]

    @property
    def gauge(self) -> tuple[int, int]:
        return NO_FIGURES, ONE

    def put(self, c: Cells, kind: Thing, owner: Thing) -> Figure:
        slot, figure = self.slot + owner.index, self.cast[owner.index][kind.index]
        there = c[slot]
        if len(there) >= limits.FIGURES_IN_A_PLACE:
            message = f"{owner} would have more than {limits.FIGURES_IN_A_PLACE:,} figures in {self.name()}"
            raise Trouble(message, "Look for a rule that adds figures without end.")
        # Kept in order of kind, so that equal positions are equal however they came about.
        if there and there[-1].rank > figure.rank:
            c[slot] = tuple(sorted((*there, figure), key=_BY_KIND))
        else:
            c[slot] = (*there, figure)
        return figure

    def take(self, c: Cells, figure: Figure) -> None:
        slot = self.slot + figure.owner.index
        c[slot] = _without(c[slot], figure)

    def clear(self, c: Cells) -> None:
        super().clear(c)
        c[self.slot : self.slot + len(self.cast)] = [()] * len(self.cast)


class Queue(Place):
    """A box with numbered spaces. One cell holds their figures from the left, the next their number."""

    __slots__ = ("_spaces",)

    def __init__(self, entry: Entry, slot: int, players: list[Thing], kinds: list[Thing]) -> None:
        super().__init__(entry, slot, players, kinds)
        self._spaces: dict[int, NumberedSpace] = {}

    def space(self, number: int) -> "NumberedSpace":
        return self._spaces.get(number) or self._spaces.setdefault(number, NumberedSpace(self, number))

    def capacity(self, c: Cells) -> int:
        return int(c[self.slot + 1])

    def figures(self, c: Cells) -> Figures:
        found: Figures = c[self.slot]
        for space in self.named:
            found += c[space.slot]
        return found

    @property
    def gauge(self) -> tuple[int, int]:
        return self.slot, self.slot + 1

    def put(self, c: Cells, kind: Thing, owner: Thing) -> Figure:
        there = c[self.slot]
        count = len(there)
        if count >= c[self.slot + 1]:
            raise self._full()
        if count and there[-1].place.number != count:
            gap = next(number for number, figure in enumerate(there, 1) if figure.place.number != number)
            return self.space(gap).put(c, kind, owner)
        figure = (self._spaces.get(count + 1) or self.space(count + 1)).cast[owner.index][kind.index]
        c[self.slot] = (*there, figure)
        return figure


class NumberedSpace(Place):
    __slots__ = ()

    def __init__(self, box: Queue, number: int) -> None:
        super().__init__(box.entry, box.slot, [row[0].owner for row in box.cast], [f.kind for f in box.cast[0]])
        self.box, self.number, self.numbers = box, number, {}
        self.id, self.key, self.type = str(number), f"{box.key}.{number}", t.SPACE

    def name(self, language: str = "en") -> str:
        return f"{'Feld' if language == 'de' else 'space'} {self.number}"

    def figures(self, c: Cells) -> Figures:
        return tuple([figure for figure in c[self.slot] if figure.place is self])

    def has_room(self, c: Cells) -> bool:
        return not self.figures(c)

    def put(self, c: Cells, kind: Thing, owner: Thing) -> Figure:
        if self.figures(c):
            raise self._full()
        figure = self.cast[owner.index][kind.index]
        c[self.slot] = tuple(sorted((*c[self.slot], figure), key=_BY_SPACE))
        return figure


class NamedSpace(Place):
    __slots__ = ()

    def figures(self, c: Cells) -> Figures:
        return c[self.slot]  # type: ignore[no-any-return]

    def put(self, c: Cells, kind: Thing, owner: Thing) -> Figure:
        if c[self.slot]:
            raise self._full()
        figure = self.cast[owner.index][kind.index]
        c[self.slot] = (figure,)
        return figure


def _without(figures: Figures, figure: Figure) -> Figures:
    if figures and figures[0] is figure:
        return figures[1:]
    try:
        index = figures.index(figure)
    except ValueError:
        message = f"the {figure} is no longer in {figure.place.box.name()}"
        raise Trouble(message, "An earlier line has moved or removed it.") from None
    return figures[:index] + figures[index + 1 :]
