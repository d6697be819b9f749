"""A network as plain data."""

import base64
import json
from dataclasses import dataclass

import numpy as np

from aoe3.bots.network.layers import Array, Layers, shapes

# The option sign whose amount is a part of the score by the weights. All other signs have an amount of 1.
WEIGHED = 0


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
            wanted = shapes(len(table), len(options))
            layers = {name: _unpacked(data["layers"][name]).reshape(shape) for name, shape in wanted.items()}
            return cls(dict(data["fitted_to"]), table, options, layers)
        except (KeyError, TypeError, RecursionError) as error:
            raise ValueError("not a network") from error

    def text(self) -> str:
        """JSON, with each layer as half-precision numbers in Base64."""
        layers = {name: base64.b64encode(each.astype("<f2").tobytes()).decode() for name, each in self.layers.items()}
        signs = {"table_signs": self.table_signs, "option_signs": self.option_signs}
        return json.dumps({"fitted_to": self.fitted_to, **signs, "layers": layers}, indent=0) + "\n"


def _unpacked(text: str) -> Array:
    numbers = np.frombuffer(base64.b64decode(text), "<f2")
    if not np.isfinite(numbers).all():
        raise ValueError("not a layer")
    return numbers.astype(np.float32)
