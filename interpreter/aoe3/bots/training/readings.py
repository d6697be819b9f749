"""What the network was shown at a choice, kept as the numbers of the signs so that it can learn from it later."""

import struct
from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from aoe3.bots.network.layers import Layers, Links, Pass
from aoe3.bots.network.model import WEIGHED
from aoe3.bots.network.reader import Coding, Reader
from aoe3.bots.weights import Weights
from aoe3.engine.game import Rules
from aoe3.engine.inspect import OpenChoice, Position

# Gives a sign's number, or None for one that is to be left out.
Numbering = Callable[[str], int | None]

OPTION_SIGN = np.dtype([("number", np.int32), ("amount", np.float32)])
_SIGN_AND_AMOUNT = struct.Struct("=if")
_FEW_OPTIONS = 64


class Reading(NamedTuple):
    """`table` has the numbers of the signs of each seat, and then those of the rest of the table.

    `options` has pairs of a sign's number and its amount.
    """

    table: list[bytes]
    options: list[bytes]
    seat: int


class SignLister(Coding[bytes]):
    def __init__(self, rules: Rules, weights: Weights, table_signs: Numbering, option_signs: Numbering) -> None:
        self._weights, self._table_signs, self._option_signs = weights, table_signs, option_signs
        self._reader = Reader(rules, self)

    def read(self, position: Position, choice: OpenChoice) -> Reading:
        table, seat = self._reader.tables[position.seats], position.seats.index(choice.player)
        seen = table.look(position, choice.player, seat, choice.point.id)
        options = self._reader.options(choice, position.seats, seen)
        return Reading(list(map(b"".join, table.rows(seen))), options, seat)

    def of_table(self, names: Iterable[str]) -> bytes:
        return array("i", [number for number in map(self._table_signs, names) if number is not None]).tobytes()

    def of_option(self, names: Iterable[str]) -> bytes:
        numbers = map(self._option_signs, names)
        return b"".join([_SIGN_AND_AMOUNT.pack(number, 1) for number in numbers if number is not None])

    def of_weights(self, keys: Sequence[str], moments: tuple[str, ...]) -> bytes:
        total = self._weights.total(keys, moments)
        return self.of_option(keys) + (_SIGN_AND_AMOUNT.pack(WEIGHED, total) if total else b"")


def scores_of(layers: Layers, reading: Reading) -> list[float]:
    """For a single reading, which is not worth the sparse matrices of a `Batch`."""
    table, seats = reading.table, len(reading.table) - 1
    rows = layers["table"].take(np.frombuffer(b"".join(table), np.int32), axis=0)
    spread = np.hstack([np.eye(seats, dtype=np.float32), np.ones((seats, 1), np.float32)])
    sums = spread.repeat([len(row) // 4 for row in table], axis=1) @ rows
    start = Pass(layers, sums, Links.of_one(seats, reading.seat))
    scores: list[float] = []
    for first in range(0, len(reading.options), _FEW_OPTIONS):
        some = reading.options[first : first + _FEW_OPTIONS]
        signs = np.frombuffer(b"".join(some), OPTION_SIGN)
        adding = np.eye(len(some), dtype=np.float32).repeat([len(option) // 8 for option in some], axis=1)
        scores += start.scores(adding * signs["amount"] @ layers["options"].take(signs["number"], axis=0)).tolist()
    return scores
