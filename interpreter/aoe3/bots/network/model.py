"""A network as plain data, and how it judges one reading."""

import base64
import json
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cache, cached_property
from typing import cast

import numpy as np
from threadpoolctl import ThreadpoolController

from aoe3.bots.network.layers import POINTS, Array, Layers, Links, Pass, first_layers
from aoe3.bots.network.reader import Reading

OPTION_SIGN = np.dtype([("number", np.int32), ("amount", np.float32)])
_FEW_OPTIONS = 64
_THREADS = ThreadpoolController()


def one_thread() -> AbstractContextManager[object]:
    """The matrices are too small for threads to help, and the last bits of a sum could depend on their number."""
    for library in _THREADS.lib_controllers:
        if library.num_threads != 1:
            return cast("AbstractContextManager[object]", _THREADS.limit(limits=1))
    return nullcontext()  # setting the limit anew would be a twentieth of a choice's cost


@dataclass(frozen=True, eq=False)
class Network:
    """Each sign has a row in the layer `table` or `options`. `fitted_to` is as for `Weights`."""

    fitted_to: dict[str, str]
    table_signs: tuple[str, ...]
    option_signs: tuple[str, ...]
    layers: Layers

    @classmethod
    def parse(cls, text: str) -> "Network":
        """Raises `ValueError` for anything that `text` did not write."""
        try:
            data = json.loads(text)
            table, options = tuple(data["table_signs"]), tuple(data["option_signs"])
            if not options or not all(isinstance(sign, str) for sign in table + options):
                raise ValueError("not the signs of a network")
            shapes = first_layers(len(table), len(options), np.random.default_rng(0))
            layers = {name: _unpacked(data["layers"][name]).reshape(each.shape) for name, each in shapes.items()}
            return cls(dict(data["fitted_to"]), table, options, layers)
        except (KeyError, TypeError, RecursionError) as error:
            raise ValueError("not a network") from error

    def text(self) -> str:
        """JSON, with each layer as half-precision numbers in Base64."""
        layers = {name: base64.b64encode(each.astype("<f2").tobytes()).decode() for name, each in self.layers.items()}
        signs = {"table_signs": self.table_signs, "option_signs": self.option_signs}
        return json.dumps({"fitted_to": self.fitted_to, **signs, "layers": layers}, indent=0) + "\n"

    def scores(self, reading: Reading) -> list[float]:
        """One for each option."""
        return self.scores_of(self.start(reading.table, reading.seat), reading.options)

    def values(self, table: list[bytes]) -> list[float]:
        """By how many points each seat will beat the table's mean from here on."""
        with one_thread():
            values: list[float] = (POINTS * self.start(table, 0).values()).tolist()
        return values

    def start(self, table: list[bytes], chooser: int) -> Pass:
        rows = self.layers["table"].take(np.frombuffer(b"".join(table), np.int32), axis=0)
        spread, mean = _for_seats(len(table) - 1)
        sums = spread.repeat([len(row) // 4 for row in table], axis=1) @ rows
        return Pass(self.layers, sums, Links(mean, 0, chooser, ...))

    def scores_of(self, start: Pass, options: list[bytes]) -> list[float]:
        scores: list[float] = []
        for first in range(0, len(options), _FEW_OPTIONS):
            some = options[first : first + _FEW_OPTIONS]
            signs = np.frombuffer(b"".join(some), OPTION_SIGN)
            amounts = _identity(len(some)).repeat([len(option) // 8 for option in some], axis=1) * signs["amount"]
            scores += start.scores(amounts @ self._option_rows.take(signs["number"], axis=0, mode="clip")).tolist()
        return scores

    @cached_property
    def _option_rows(self) -> Array:
        """With one more for all numbers beyond the network's own signs. Their amounts go straight into the score."""
        rows = self.layers["options"]
        return np.vstack([rows, _identity(rows.shape[1])[-1]])


def _unpacked(text: str) -> Array:
    numbers = np.frombuffer(base64.b64decode(text), "<f2")
    if not np.isfinite(numbers).all():
        raise ValueError("not a layer")
    return numbers.astype(np.float32)


@cache
def _identity(size: int) -> Array:
    return np.eye(size, dtype=np.float32)


@cache
def _for_seats(seats: int) -> tuple[Array, Array]:
    """A matrix that adds the table's row to each seat's, and one that takes the mean of the seats."""
    ones = np.ones((seats, 1), np.float32)
    return np.hstack([_identity(seats), ones]), np.full((1, seats), 1 / seats, np.float32)
