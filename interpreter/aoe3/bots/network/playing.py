"""The network in play. It works out what `layers.Pass` does, but for one choice, and reads only what has changed.

Its products are so small that NumPy does them on one thread, so their last bits do not depend on the cores.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import compress
from operator import is_not

import numpy as np

from aoe3.bots.memo import Memo
from aoe3.bots.network.layers import OPTION_WIDTH, POINTS, WIDTH, Array, Links, Pass
from aoe3.bots.network.model import WEIGHED, Network
from aoe3.bots.network.reader import Coding, Reader
from aoe3.bots.network.table_reader import TableReader
from aoe3.bots.network.vectors import ONE, Packing
from aoe3.engine.game import Rules
from aoe3.engine.inspect import Glance, OpenChoice, Position, Thing

# Adds up the weights of some keys of `Policy`, at some moments.
Total = Callable[[Sequence[str], tuple[str, ...]], float]

_COLUMNS = OPTION_WIDTH + 1
_TABLE, _OPTION = Packing(WIDTH), Packing(_COLUMNS)
_SCORE = _OPTION.pack(np.eye(_COLUMNS, dtype=np.float32)[-1]) // ONE
# A score that is higher by this much is certain to be chosen. Many of them still fit into a packed sum.
_MOST_WEIGHT = 500
_SUMS_KEPT = 1024
_NO_PARTS: frozenset[int] = frozenset()
_ZERO = np.array(0, np.float32)  # NumPy takes it faster than a plain 0


class NetworkInPlay(Coding[int]):
    """`footing` gives the weights that the network builds on, and `leaning` what is to be added to its scores."""

    def __init__(self, rules: Rules, network: Network, footing: Total, leaning: Total) -> None:
        self._layers, self._footing, self._leaning = _folded(network), footing, leaning
        self._reader = Reader(rules, self)
        self._sums = Memo(lambda seats: _RunningSums(self._reader.tables[seats]), 8)

    def scores(self, position: Position, choice: OpenChoice) -> list[float]:
        """One for each option. Only their differences mean something."""
        seats = position.seats
        sums, seat = self._sums[seats], seats.index(choice.player)
        seen = sums.table.look(position, choice.player, seat, choice.point.id)
        return self._layers.scores(sums.of(seen), seat, self._reader.options(choice, seats, seen))

    def values(self, position: Position, viewer: Thing, choice: OpenChoice) -> list[float]:
        """By how many points each seat will beat the table's mean from here on, for all that the viewer sees."""
        sums, seat = self._sums[position.seats], position.seats.index(choice.player)
        return self._layers.values(sums.of(sums.table.look(position, viewer, seat, choice.point.id)))

    def of_table(self, names: Iterable[str]) -> int:
        return self._layers.table[tuple(names)]

    def of_option(self, names: Iterable[str]) -> int:
        return self._layers.options[tuple(names)]

    def of_weights(self, keys: Sequence[str], moments: tuple[str, ...]) -> int:
        total = self._layers.trust * self._footing(keys, moments) + self._leaning(keys, moments)
        code, weight = self.of_option(keys), round(ONE * max(-_MOST_WEIGHT, min(_MOST_WEIGHT, total)))
        return code + weight * _SCORE if weight else code


class _RunningSums:
    """The sum of each seat's signs and the table's. A move changes few parts, so only those are read anew."""

    def __init__(self, table: TableReader[int]) -> None:
        self.table = table
        self._parts_at: list[list[int]] = [[] for _ in range(max(max(part.indexes) for part in table.parts) + 1)]
        for number, part in enumerate(table.parts):
            for index in part.indexes:
                self._parts_at[index].append(number)
        # Replaced as a whole, since games on several threads may share it.
        self._last: tuple[Glance, list[int]] | None = None

    def of(self, seen: Glance) -> list[int]:
        if last := self._last:
            before, sums, parts = last[0], last[1][:], self.table.parts
            for number in _NO_PARTS.union(*compress(self._parts_at, map(is_not, before, seen))):
                _, values, codes = parts[number]
                for row, code in codes[values(before)]:
                    sums[row] -= code
                for row, code in codes[values(seen)]:
                    sums[row] += code
        else:
            sums = list(map(sum, self.table.rows(seen)))
        self._last = seen, sums
        *seats, rest = sums
        return [seat + rest for seat in seats]


class _FoldedLayers:
    """Each sign's vector packed, and those layers side by side that meet the same input."""

    def __init__(self, network: Network) -> None:
        self._layers = layers = network.layers
        self.table = _sums(network.table_signs, map(_TABLE.pack, layers["table"]))
        self.options = _sums(network.option_signs, map(_OPTION.pack, layers["options"]))
        self.trust = float(layers["options"][WEIGHED, -1])
        self._own_and_others, self._plan = np.vstack([layers["own"], layers["others"]]), layers["plan"]
        # An option's last column is its score so far, which has no floor and counts in full.
        blank = np.zeros((WIDTH, 1), np.float32)
        self._floors_and_asks = np.hstack([-layers["shift"], blank, layers["ask"] / ONE**2, blank])
        self._last_column = np.zeros(2 * _COLUMNS, np.float32)
        self._last_column[[_COLUMNS - 1, -1]] = -np.inf, 1 / ONE
        self._chooser_and_mean: Memo[Array] = Memo(_chooser_and_mean)

    def scores(self, seats: list[int], chooser: int, options: list[int]) -> list[float]:
        both = self._chooser_and_mean[len(seats), chooser].dot(np.maximum(_TABLE.unpack(seats), _ZERO))
        own = np.maximum(both.ravel().dot(self._own_and_others), _ZERO)
        own += both[0]
        own += np.maximum(own.dot(self._plan), _ZERO)
        heads = own.dot(self._floors_and_asks)
        heads += self._last_column
        # To shift the options and cut them off at 0 would only add the same to each score.
        scores: list[float] = np.maximum(_OPTION.unpack(options), heads[:_COLUMNS]).dot(heads[_COLUMNS:]).tolist()
        return scores

    def values(self, seats: list[int]) -> list[float]:
        start = Pass(self._layers, _TABLE.unpack(seats) / np.float32(ONE), Links.of_one(len(seats), 0))
        values: list[float] = (POINTS * start.values()).tolist()
        return values


def _sums(signs: Sequence[str], vectors: Iterable[int]) -> Memo[int]:
    """The sum for any tuple of signs."""
    vector_of = dict(zip(signs, vectors, strict=True)).get
    return Memo(lambda names: sum(filter(None, map(vector_of, names))), _SUMS_KEPT)


@lru_cache(maxsize=4)
def _folded(network: Network) -> _FoldedLayers:
    return _FoldedLayers(network)


def _chooser_and_mean(key: tuple[int, int]) -> Array:
    seats, chooser = key
    return np.vstack([np.eye(seats)[chooser], np.full(seats, 1 / seats)]).astype(np.float32)
