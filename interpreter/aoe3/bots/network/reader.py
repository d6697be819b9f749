"""Turns what a player sees into the network's input.

Signs are named once and then looked up, as runs of their numbers in bytes, which join fast.
"""

import struct
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice, starmap
from operator import getitem
from typing import NamedTuple

from aoe3.bots.memo import Latest, Memo
from aoe3.bots.network import signs
from aoe3.bots.policy import Policy
from aoe3.bots.weights import Weights
from aoe3.engine.game import Rules
from aoe3.engine.inspect import (
    Figure,
    Glance,
    Holding,
    OpenChoice,
    Place,
    Placing,
    Position,
    Thing,
    Value,
    glance,
    inspect,
    is_by_owner,
    part_of,
)
from aoe3.language import types as t

# Gives a sign's number, or None for one that is to be left out.
Numbering = Callable[[str], int | None]
# Gives further numbers and amounts for an option that has some keys of `Policy`, at some moments.
More = Callable[[Sequence[str], tuple[str, ...]], Iterable[tuple[int, float]]]

# The sign of an option whose amount is a part of its score by the weights. All other signs have an amount of 1.
WEIGHED = 0
_SIGN_AND_AMOUNT = struct.Struct("=if")
_STANDINGS_KEPT = 4096


class Reading(NamedTuple):
    """`table` has the numbers of the signs of each seat, and then those of the rest of the table.

    `options` has pairs of a sign's number and its amount.
    """

    table: list[bytes]
    options: list[bytes]
    seat: int


class Reader:
    def __init__(
        self, rules: Rules, weights: Weights, table_signs: Numbering, option_signs: Numbering, more: More | None = None
    ) -> None:
        self._weights, self._option_signs, self._more = weights, option_signs, more
        self._policy = Policy(rules, self._weigh)
        self._tables = Memo(lambda seats: TableReader(rules, seats, table_signs), 8)
        self._kinds = Memo(lambda figure: self._code([figure.kind.key]))
        self._places = Memo(lambda key: self._code(signs.of_standing(*key)), _STANDINGS_KEPT)
        self._own = Memo(lambda key: self._code(signs.of_own_figures(*key)), _STANDINGS_KEPT)
        self._rivals = Memo(lambda key: self._code(signs.of_rivals(*key)), _STANDINGS_KEPT)

    def read(self, position: Position, choice: OpenChoice) -> Reading:
        seats = position.seats
        table, seat = self._tables[seats], seats.index(choice.player)
        seen, options = glance(position, choice.player), self._policy.scores(choice)
        for index, option in enumerate(choice.options):
            if type(option) is Placing:
                options[index] += self._kinds[option.figure]
            elif isinstance(option, Place) and option in table.pools:
                options[index] += self._place(option, table.pools[option], seen, seat)
        return Reading(table.read(position, seen, seat, choice.point.id), options, seat)

    def read_table(self, position: Position, viewer: Thing, choice: OpenChoice) -> list[bytes]:
        """What the viewer sees, whoever is asked."""
        seats = position.seats
        return self._tables[seats].read(position, glance(position, viewer), seats.index(choice.player), choice.point.id)

    def _place(self, place: Place, pool: "_Pool", seen: Glance, seat: int) -> bytes:
        figures = pool.figures(seen)
        has = tuple([holding for holding, value in zip(pool.holdings, pool.held(seen), strict=True) if value])
        code = self._places[place, tuple(map(len, figures)), seat, has] + self._own[place, figures[seat]]
        return code + b"".join([self._rivals[place, each] for each in figures if each and each is not figures[seat]])

    def _weigh(self, keys: Sequence[str], moments: tuple[str, ...]) -> bytes:
        total = self._weights.total(keys, moments)
        pairs = [*[(WEIGHED, total)] * bool(total), *(self._more(keys, moments) if self._more else ())]
        return self._code(keys) + b"".join(starmap(_SIGN_AND_AMOUNT.pack, pairs))

    def _code(self, names: Iterable[str]) -> bytes:
        numbers = map(self._option_signs, names)
        return b"".join([_SIGN_AND_AMOUNT.pack(number, 1) for number in numbers if number is not None])


class _Pool:
    """A place whose figures have no order."""

    def __init__(self, place: Place, seats: Sequence[Thing], holdings: Sequence[Holding]) -> None:
        self.place = place
        self.holdings = [holding for holding in holdings if holding.holder is place]
        self.figures, self.held = part_of((place, seat) for seat in seats), part_of(self.holdings)
        self.parts: list[tuple[Place, Thing] | Holding] = [*((place, seat) for seat in seats), *self.holdings]


class TableReader:
    """For one set of seats."""

    def __init__(self, rules: Rules, seats: tuple[Thing, ...], numbering: Numbering) -> None:
        inspector = inspect(rules)
        self._seats, self._numbering = seats, numbering
        holdings = inspector.empty_table(seats).holdings()
        pools = [place for place in inspector.places if is_by_owner(place)]
        self.pools = {place: _Pool(place, seats, holdings) for place in pools}

        # What belongs to one row alone.
        self._rows = []
        for seat in (*seats, None):
            own = [each for each in holdings if (each.holder is seat if seat else each.holder not in seats)]
            places = pools if seat else []
            memos = [self._memo(partial(signs.of_holding, holding)) for holding in own]
            memos += [self._memo(partial(signs.of_own_figures, place)) for place in places]
            part = part_of([*own, *((place, seat) for place in places)])
            self._rows.append((part, Latest(partial(_joined, memos))))

        # What gives signs to several rows.
        spaces = [place for place in inspector.places if not is_by_owner(place)]
        markers = [each for each in holdings if inspector.source.stores[each.thing.entry].type == t.PLAYER]
        self._shared = part_of([*((place, None) for place in spaces), *markers])
        self._shared_memos = [Memo(self._spaces) for _ in spaces] + [Memo(partial(self._named, m)) for m in markers]
        self._on_space = self._memo(signs.of_figure_on_space)
        self._contested = [pool for pool in self.pools.values() if pool.place is not inspector.hand]
        self._in_pools = part_of(each for pool in self._contested for each in pool.parts)
        self._standings = Latest(self._all_standings)
        self._standing_memos = [Memo(partial(self._standing, pool), 64) for pool in self._contested]
        self._standing_codes = Memo(self._code_of_standing, _STANDINGS_KEPT)
        self._taken = self._memo(lambda space: [f"{space.key} is the last taken"])
        self._turns = Memo(self._turn)
        self._asked = Memo(self._asking)

    def read(self, position: Position, seen: Glance, seat: int, asked: str) -> list[bytes]:
        parts = [
            [latest.of(part(seen)) for part, latest in self._rows],
            self._turns[position.turn_order],
            self._asked[seat, asked],
            *map(getitem, self._shared_memos, self._shared(seen)),
            self._standings.of(self._in_pools(seen)),
        ]
        return _by_row(parts)

    def _all_standings(self, cells: Value) -> list[bytes]:
        parts, unread = [[b""] * (len(self._seats) + 1)], iter(cells)
        for pool, memo in zip(self._contested, self._standing_memos, strict=True):
            parts.append(memo[tuple(islice(unread, len(pool.parts)))])
        return _by_row(parts)

    def _standing(self, pool: _Pool, cells: Value) -> list[bytes]:
        figures, held = cells[: len(self._seats)], cells[len(self._seats) :]
        counts = tuple(map(len, figures))
        has = tuple([holding for holding, value in zip(pool.holdings, held, strict=True) if value])
        return self._standing_codes[pool.place, counts, has]

    def _code_of_standing(self, key: Value) -> list[bytes]:
        place, counts, has = key
        rows = (signs.of_standing(place, counts, seat, has) if count else () for seat, count in enumerate(counts))
        return [*map(self._code, rows), b""]

    def _spaces(self, figures: Sequence[Figure]) -> list[bytes]:
        rows = [b""] * (len(self._seats) + 1)
        for figure in figures:
            rows[self._seats.index(figure.owner)] += self._on_space[figure]
        if figures:
            rows[-1] = self._taken[figures[-1].place]
        return rows

    def _named(self, marker: Holding, player: Thing | None) -> list[bytes]:
        return [self._code([f"{marker.thing.key} names me"] if seat is player else []) for seat in self._seats] + [b""]

    def _turn(self, order: Sequence[Thing]) -> list[bytes]:
        rows = [signs.of_turn(order.index(seat), len(order)) for seat in self._seats]
        return [*map(self._code, rows), self._code([f"players {len(order)}"])]

    def _asking(self, key: Value) -> list[bytes]:
        seat, asked = key
        rows = [["is asked", f"is asked {asked}"] if each == seat else [] for each in range(len(self._seats))]
        return [*map(self._code, rows), self._code([f"asked {asked}"])]

    def _memo(self, name: Callable[[Value], Iterable[str]]) -> Memo[bytes]:
        return Memo(lambda value: self._code(name(value)))

    def _code(self, names: Iterable[str]) -> bytes:
        return array("i", [number for number in map(self._numbering, names) if number is not None]).tobytes()


def _joined(memos: Sequence[Memo[bytes]], values: Value) -> bytes:
    return b"".join(map(getitem, memos, values))


def _by_row(parts: Iterable[list[bytes]]) -> list[bytes]:
    return list(map(b"".join, zip(*parts, strict=True)))
