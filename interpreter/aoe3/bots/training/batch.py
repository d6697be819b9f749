"""Many readings at once, which the network judges far faster than one by one."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import cast

import numpy as np
from scipy import sparse
from threadpoolctl import ThreadpoolController

from aoe3.bots.network.layers import Array, Layers, Links, Matrix, Pass
from aoe3.bots.training.readings import OPTION_SIGN, Reading

_THREADS = ThreadpoolController()


def one_thread() -> AbstractContextManager[object]:
    """The matrices are too small for threads to help, and the last bits of a sum could depend on their number."""
    return cast("AbstractContextManager[object]", _THREADS.limit(limits=1))


class Batch:
    """The network's verdict: `values` for all seats in a row, and the logarithms of all options' chances in `logs`.

    `choosers` and `firsts` are where each reading's chooser and first option stand in those.
    """

    def __init__(self, layers: Layers, readings: Sequence[Reading], weaker: Sequence[Array]) -> None:
        seats = np.array([len(reading.table) - 1 for reading in readings])
        widths = np.array([len(reading.options) for reading in readings])
        each = np.arange(len(readings))
        of_seat, self.of_option = each.repeat(seats), each.repeat(widths)
        self.first_seats, self.firsts = np.cumsum(seats) - seats, np.cumsum(widths) - widths
        choosers = self.first_seats + np.array([reading.seat for reading in readings])
        self._links = Links(_adding(seats, 1 / seats[of_seat]), of_seat, choosers, self.of_option)
        self.by_choice = _adding(widths, np.ones(len(self.of_option)))

        table, options = layers["table"], layers["options"]
        self._own = _table_signs([row for reading in readings for row in reading.table[:-1]], len(table))
        self._shared = _table_signs([reading.table[-1] for reading in readings], len(table))
        self._options = _option_signs([row for reading in readings for row in reading.options], len(options))
        self._weaker = np.concatenate(weaker)
        self._pass = Pass(layers, self._own @ table + (self._shared @ table)[of_seat], self._links)
        self.values = self._pass.values(self._weaker)
        scores = self._pass.scores(self._options @ options)
        scores -= np.maximum.reduceat(scores, self.firsts)[self.of_option]
        self.logs: Array = scores - np.log(self.by_choice @ np.exp(scores))[self.of_option]

    def slopes(self, by_value: Array, by_score: Array) -> Layers:
        """The gradient of a loss by each layer, from that by each value and by each option's score."""
        slopes, by_seat, by_option = self._pass.back(by_value, by_score, self._weaker, self.by_choice)
        slopes["table"] = self._own.T @ by_seat + self._shared.T @ (self._links.mean.sign() @ by_seat)
        slopes["options"] = self._options.T @ by_option
        return slopes


def _adding(counts: Matrix, amounts: Matrix) -> Matrix:
    """A matrix that adds up runs of rows, each row times its amount."""
    return _sparse(amounts, np.arange(len(amounts)), counts, len(amounts))


def _table_signs(rows: list[bytes], signs: int) -> Matrix:
    numbers = np.frombuffer(b"".join(rows), np.int32)
    return _sparse(np.ones(len(numbers), np.float32), numbers, [len(row) // 4 for row in rows], signs)


def _option_signs(rows: list[bytes], signs: int) -> Matrix:
    pairs = np.frombuffer(b"".join(rows), OPTION_SIGN)
    return _sparse(pairs["amount"], pairs["number"], [len(row) // 8 for row in rows], signs)


def _sparse(amounts: Matrix, columns: Matrix, counts: Matrix, width: int) -> Matrix:
    bounds = np.concatenate([[0], np.cumsum(counts)]).astype(np.int32)
    return sparse.csr_array((amounts.astype(np.float32), columns.astype(np.int32), bounds), shape=(len(counts), width))
