"""All that the bots of one table have learnt, as data that can go to a worker or into a saved game."""

import base64
import hashlib
import json
import zlib
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from aoe3.bots.styles import EXPERT
from aoe3.bots.weights import Weights, folder_of, read_weights, weights_file, weights_in
from aoe3.common import limits
from aoe3.engine.game import Rules

if TYPE_CHECKING:
    from aoe3.bots.network.model import Network


@dataclass(frozen=True, eq=False)
class Skills:
    """`standard` are that bot's weights. The expert's network builds on `footing`: the same, but never adapted.

    `leanings` add to the network's scores. Those of `expert` are what it has learnt about a variant, and count for
    each bot that builds on it. Those under any other name make a bot of that name, such as a style.
    `own_network` is the text of a network's file, or empty for the shipped one.
    """

    standard: Weights
    footing: Weights
    leanings: dict[str, Weights] = field(default_factory=dict)
    own_network: str = ""

    @property
    def network(self) -> "Network":
        return _network(self.own_network) if self.own_network else read_weights(weights_file(None, EXPERT), _network)

    def with_leanings(self, bot: str, leanings: Weights) -> "Skills":
        return replace(self, leanings=self.leanings | {bot: leanings})

    @classmethod
    def unpack(cls, packed: str) -> "Skills":
        """Raises `ValueError` for anything that `packed` did not write."""
        try:
            text = zlib.decompressobj().decompress(base64.b64decode(packed), limits.SAVED_GAME_BYTES)
            data = json.loads(text, parse_constant=int)
            standard = Weights.of(data)
            footing = Weights.of(data["footing"]) if "footing" in data else standard
            leanings = {bot: Weights.of(each) for bot, each in data.get("leanings", {}).items()}
            return cls(standard, footing, leanings, _checked(data["network"]) if "network" in data else "")
        except (zlib.error, TypeError, AttributeError, RecursionError) as error:
            raise ValueError("not packed weights") from error

    @cached_property
    def packed(self) -> str:
        """One short line for a saved game: the text of `standard`, with more keys for whatever else there is."""
        more = {
            "footing": self.footing != self.standard and self.footing.data(),
            "leanings": {bot: each.data() for bot, each in self.leanings.items()},
            "network": self.own_network,
        }
        keys = "".join(f'"{key}": {json.dumps(value, sort_keys=True)},\n' for key, value in more.items() if value)
        return base64.b64encode(zlib.compress(self.standard.text().replace("{\n", "{\n" + keys, 1).encode())).decode()

    @cached_property
    def digest(self) -> str:
        leanings = sorted((bot, each.digest) for bot, each in self.leanings.items())
        content = f"{self.standard.digest} {self.footing.digest} {leanings} {self.own_network}"
        return hashlib.sha256(content.encode()).hexdigest()[:16]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Skills) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<Skills {self.digest}>"


def skills_beside(rules: Rules) -> Skills:
    """What the folder of the base game holds, with the shipped files for what it lacks. Nothing is adapted."""
    return skills_in(folder_of(rules))


def skills_in(folder: Path | None) -> Skills:
    weights, file, shipped = weights_in(folder), weights_file(folder, EXPERT), weights_file(None, EXPERT)
    is_own = file != shipped and read_weights(file, str) != read_weights(shipped, str)
    return Skills(weights, weights, {}, read_weights(file, _checked) if is_own else "")


@lru_cache(maxsize=4)
def _network(text: str) -> "Network":
    from aoe3.bots.network.model import Network  # NumPy is slow to import

    return Network.parse(text)


def _checked(text: str) -> str:
    _network(text)
    return text
