"""The network's arithmetic, forwards and backwards, for one choice or for a batch of them.

Each seat starts as the sum of its signs' vectors and the table's. All seats pass through the same layers and meet
only through their mean, so any number can play, and what is learnt of one holds for all. Two heads follow: how far
above the table's mean each seat will score from here on, and what to add to the score of each of the chooser's options.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]
Layers = dict[str, Array]
# A dense or a sparse matrix.
Matrix = Any

WIDTH = 96
OPTION_WIDTH = 47
_VALUE_WIDTH = 48
# The value head counts in this many points.
POINTS = 10
# What the weights' score is multiplied by at first. They were learnt in looser play than the network is.
_FIRST_TRUST = 1.8


class Links(NamedTuple):
    """How rows belong together. `mean` averages the seats of each choice, and the rest are indexes."""

    mean: Matrix
    choice_of_seat: Any
    chooser: Any
    choice_of_option: Any

    @classmethod
    def of_one(cls, seats: int, chooser: int) -> "Links":
        return cls(np.full((1, seats), 1 / seats, np.float32), 0, chooser, ...)


def shapes(table_signs: int, option_signs: int) -> dict[str, tuple[int, int]]:
    return {
        "table": (table_signs, WIDTH),
        "options": (option_signs, OPTION_WIDTH + 1),
        "own": (WIDTH, WIDTH),
        "others": (WIDTH, WIDTH),
        "value": (WIDTH, _VALUE_WIDTH),
        "value_out": (_VALUE_WIDTH, 1),
        "weaker": (1, _VALUE_WIDTH),
        "plan": (WIDTH, WIDTH),
        "shift": (WIDTH, OPTION_WIDTH),
        "ask": (WIDTH, OPTION_WIDTH),
    }


# In quotes, as naming it imports it, and play can do without its memory.
def first_layers(table_signs: int, option_signs: int, chance: "np.random.Generator") -> Layers:
    """Both heads start at 0, so the network first plays as the weights alone do."""
    spreads = {"table": 0.02, "options": 0.05, "value_out": 0, "weaker": 0, "ask": 0}
    layers = {
        name: (spreads.get(name, WIDTH**-0.5) * chance.standard_normal(shape)).astype(np.float32)
        for name, shape in shapes(table_signs, option_signs).items()
    }
    # An option's last column goes straight into its score. The first sign carries the weights' score there.
    layers["options"][0], layers["options"][:, -1] = 0, 0
    layers["options"][0, -1] = _FIRST_TRUST
    return layers


class Pass:
    """One way through the layers. It keeps what the way back needs."""

    def __init__(self, layers: Layers, seats: Array, links: Links) -> None:
        self._layers, self._links = layers, links
        self._first = first = np.maximum(seats, 0)
        self._mean = links.mean @ first
        self._second = np.maximum(first @ layers["own"] + (self._mean @ layers["others"])[links.choice_of_seat], 0)
        self._seats = first + self._second

    def values(self, weaker: Array | None = None) -> Array:
        """`weaker` is a column with 1 for each seat that `standard` plays. Only practice knows that."""
        layers, links = self._layers, self._links
        hidden = self._seats @ layers["value"]
        self._valued = np.maximum(hidden if weaker is None else hidden + weaker * layers["weaker"], 0)
        values: Array = (self._valued @ layers["value_out"])[:, 0]
        values -= (links.mean @ values)[links.choice_of_seat]
        return values

    def scores(self, options: Array) -> Array:
        layers, links = self._layers, self._links
        self._chooser = chooser = self._seats[links.chooser]
        self._planned = np.maximum(chooser @ layers["plan"], 0)
        self._plan = plan = chooser + self._planned
        self._options = np.maximum(options[:, :-1] + (plan @ layers["shift"])[links.choice_of_option], 0)
        self._asked = (plan @ layers["ask"])[links.choice_of_option]
        scores: Array = np.einsum("...i,...i->...", self._options, self._asked) + options[:, -1]
        return scores

    def back(self, values: Array, scores: Array, weaker: Array, by_choice: Matrix) -> tuple[Layers, Array, Array]:
        """From the slopes of a loss by both heads, those by the inner layers, the seats' sums and the options' sums.

        `by_choice` adds up the options of each choice.
        """
        layers, links, slopes = self._layers, self._links, {}
        scores = scores[:, None]
        options = scores * self._asked * (self._options > 0)
        asked, shifted = by_choice @ (scores * self._options), by_choice @ options
        slopes["ask"], slopes["shift"] = self._plan.T @ asked, self._plan.T @ shifted
        plan = asked @ layers["ask"].T + shifted @ layers["shift"].T
        planned = plan * (self._planned > 0)
        slopes["plan"] = self._chooser.T @ planned

        values = (values - (links.mean @ values)[links.choice_of_seat])[:, None]
        valued = values * layers["value_out"].T * (self._valued > 0)
        slopes["value_out"], slopes["weaker"] = self._valued.T @ values, weaker.T @ valued
        slopes["value"] = self._seats.T @ valued

        seats = valued @ layers["value"].T
        seats[links.chooser] += plan + planned @ layers["plan"].T
        second = seats * (self._second > 0)
        together = links.mean.sign() @ second
        slopes["own"], slopes["others"] = self._first.T @ second, self._mean.T @ together
        seats += second @ layers["own"].T + links.mean.T @ (together @ layers["others"].T)
        return slopes, seats * (self._first > 0), np.hstack([options, scores])
