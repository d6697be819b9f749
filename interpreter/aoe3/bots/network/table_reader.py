"""Turns what a player sees of the table into signs: a row of them for each seat, and one for the rest."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import compress
from operator import itemgetter
from typing import Generic, NamedTuple, TypeVar

from aoe3.bots.memo import Memo
from aoe3.bots.network import signs
from aoe3.engine.game import Rules
from aoe3.engine.inspect import (
    Figure,
    Glance,
    Holding,
    Place,
    Position,
    Thing,
    Value,
    glance,
    index_in_glance,
    inspect,
    is_by_owner,
)
from aoe3.language import types as t

# Stands for some signs, and `+` joins two. Training lists their numbers in bytes, and play adds up their vectors.
Code = TypeVar("Code", bytes, int)

_VALUES_KEPT = 64
_STANDINGS_KEPT = 512


class Part(NamedTuple):
    """`values` picks those at the `indexes` of a glance. For them, `codes` has pairs of a row and what it gets."""

    indexes: Sequence[int]
    values: Callable[[Glance], Value]
    codes: Memo[Sequence[tuple[int, Value]]]


class Pool:
    """A place whose figures have no order, with its own piles and markers."""

    def __init__(self, place: Place, seats: Sequence[Thing], holdings: Sequence[Holding]) -> None:
        own = [holding for holding in holdings if holding.holder is place]
        self.sort = signs.sort_of(place)
        self.indexes = [*(index_in_glance(place, seat) for seat in seats), *map(index_in_glance, own)]
        self._seats, self._keys = len(seats), [holding.thing.key for holding in own]

    def standing(self, values: Sequence[Value]) -> tuple[tuple[int, ...], tuple[str, ...]]:
        """Each seat's number of figures, and the keys of the holdings that are not empty."""
        return tuple(map(len, values[: self._seats])), tuple(compress(self._keys, values[self._seats :]))


class TableReader(Generic[Code]):
    """For one set of seats. The order of `parts` is that of the signs in a row, which training's sums depend on."""

    def __init__(self, rules: Rules, seats: tuple[Thing, ...], code: Callable[[Iterable[str]], Code]) -> None:
        inspector = inspect(rules)
        self._seats, self._rest = seats, len(seats)
        self._code: Callable[[Iterable[str]], Code] = code
        self._standings: Memo[list[tuple[int, Code]]] = Memo(self._codes_of_standing, _STANDINGS_KEPT)
        self._on_space: Memo[tuple[int, Code]] = Memo(self._figure_on_space)
        table = inspector.empty_table(seats)
        holdings, size = table.holdings(), len(glance(table, seats[0]))
        self.pools = {place: Pool(place, seats, holdings) for place in inspector.places if is_by_owner(place)}

        self.parts: list[Part] = []
        for row, seat in enumerate((*seats, None)):
            for holding in holdings:
                if holding.holder is seat if seat else holding.holder not in seats:
                    self._add(partial(self._in_row, row, signs.of_holding, holding), index_in_glance(holding))
            for place in self.pools if seat else ():
                self._add(partial(self._in_row, row, signs.of_own_figures, place), index_in_glance(place, seat))
        self._add(self._turn, size)
        self._add(self._asking, size + 1)
        for place in inspector.places:
            if place not in self.pools:
                self._add(self._spaces, index_in_glance(place))
        for marker in holdings:
            if inspector.source.stores[marker.thing.entry].type == t.PLAYER:
                self._add(partial(self._named, marker), index_in_glance(marker))
        for place, pool in self.pools.items():
            if place is not inspector.hand:
                self._add(partial(self._standing, pool), *pool.indexes)

    def look(self, position: Position, viewer: Thing, seat: int, asked: str) -> Glance:
        """The viewer's glance, and behind it the turn order and which seat is asked what."""
        seen = glance(position, viewer)
        seen += position.turn_order, (seat, asked)
        return seen

    def rows(self, seen: Glance) -> list[list[Code]]:
        rows: list[list[Code]] = [[] for _ in range(self._rest + 1)]
        for _, values, codes in self.parts:
            for row, code in codes[values(seen)]:
                rows[row].append(code)
        return rows

    def _add(self, codes: Callable[[Value], Iterable[tuple[int, Code]]], *indexes: int) -> None:
        self.parts.append(Part(indexes, itemgetter(*indexes), Memo(lambda value: tuple(codes(value)), _VALUES_KEPT)))

    def _in_row(
        self, row: int, name: Callable[[Value, Value], list[str]], subject: Holding | Place, value: Value
    ) -> list[tuple[int, Code]]:
        names = name(subject, value)
        return [(row, self._code(names))] if names else []

    def _turn(self, order: Sequence[Thing]) -> Iterator[tuple[int, Code]]:
        for row, seat in enumerate(self._seats):
            yield row, self._code(signs.of_turn(order.index(seat), len(order)))
        yield self._rest, self._code([f"players {len(order)}"])

    def _asking(self, question: tuple[int, str]) -> Iterator[tuple[int, Code]]:
        seat, asked = question
        yield seat, self._code(["is asked", f"is asked {asked}"])
        yield self._rest, self._code([f"asked {asked}"])

    def _spaces(self, figures: Sequence[Figure]) -> list[tuple[int, Code]]:
        codes: list[tuple[int, Code]] = [self._on_space[figure] for figure in figures]
        if figures:
            codes.append((self._rest, self._code([f"{figures[-1].place.key} is the last taken"])))
        return codes

    def _figure_on_space(self, figure: Figure) -> tuple[int, Code]:
        return self._seats.index(figure.owner), self._code(signs.of_figure_on_space(figure))

    def _named(self, marker: Holding, player: Thing | None) -> list[tuple[int, Code]]:
        rows = [row for row, seat in enumerate(self._seats) if seat is player]
        return [(row, self._code([f"{marker.thing.key} names me"])) for row in rows]

    def _standing(self, pool: Pool, values: Value) -> list[tuple[int, Code]]:
        # One seat in a place that holds nothing else makes a single value.
        return self._standings[pool.sort, *pool.standing(values if len(pool.indexes) > 1 else [values])]

    def _codes_of_standing(self, key: Value) -> list[tuple[int, Code]]:
        sort, counts, has = key
        return [(row, self._code(signs.of_standing(sort, counts, row, has))) for row, n in enumerate(counts) if n]
