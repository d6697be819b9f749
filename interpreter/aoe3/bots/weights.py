"""What the bots have learnt, as plain data, and the file that holds it."""

import hashlib
import json
import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TypeVar, cast
from weakref import WeakValueDictionary

from aoe3.common import limits
from aoe3.common.faults import fault
from aoe3.common.files import read_source
from aoe3.common.folders import shipped
from aoe3.common.json_data import Json
from aoe3.common.source import Location
from aoe3.engine.game import Rules
from aoe3.engine.inspect import inspect

# By what a weight is for, and then by the moments of the game at which it counts.
WeightTable = dict[str, dict[str, float]]
ALWAYS = "always"
HEADING = '"fitted_to": {'
# Far beyond any weight that is learnt, and small enough for sums of them to fit the network's single precision.
_LARGEST = 1e30

Parsed = TypeVar("Parsed")


@dataclass(frozen=True, eq=False)
class Weights:
    """`options` rate what a player can choose, and `outlook` how a player stands. Neither is ever changed.

    `fitted_to` holds a digest of each thing in the rules under which they were learnt.
    """

    fitted_to: dict[str, str] = field(default_factory=dict)
    options: WeightTable = field(default_factory=dict)
    outlook: WeightTable = field(default_factory=dict)

    @classmethod
    def parse(cls, text: str) -> "Weights":
        """Raises `ValueError` for anything that `text` did not write."""
        try:
            return cls.of(json.loads(text, parse_constant=int))
        except RecursionError as error:
            raise ValueError("not a file of weights") from error

    @classmethod
    def of(cls, data: Json) -> "Weights":
        """Raises `ValueError` for anything that is not as in `data`."""
        try:
            return cls(dict(data["fitted_to"]), _table(data["options"]), _table(data["outlook"]))
        except (KeyError, TypeError, AttributeError) as error:
            raise ValueError("not a file of weights") from error

    def data(self) -> Json:
        return {"fitted_to": self.fitted_to, "options": self.options, "outlook": self.outlook}

    def text(self) -> str:
        """JSON with a line for each weight, so that two files can be compared."""
        sections = []
        for name in ("fitted_to", "options", "outlook"):
            rows = sorted(getattr(self, name).items())
            lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(row, sort_keys=True)}" for key, row in rows)
            sections.append(f'"{name}": {{\n{lines}\n}}')
        return "{\n" + ",\n".join(sections) + "\n}\n"

    def total(self, keys: Sequence[str], moments: tuple[str, ...]) -> float:
        rows = filter(None, map(self.options.get, keys))
        return sum([row.get(moment, 0.0) for row in rows for moment in moments], 0.0)

    @cached_property
    def digest(self) -> str:
        content = json.dumps([self.fitted_to, self.options, self.outlook], sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()[:16]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Weights) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __reduce__(self) -> tuple[object, ...]:
        """Each batch of games brings its weights along. A worker that still has them need not unpack them again."""
        return _restored, (self.digest, self._packed)

    @cached_property
    def _packed(self) -> bytes:
        return pickle.dumps((self.fitted_to, self.options, self.outlook))

    def __repr__(self) -> str:
        return f"<Weights {self.digest}>"


_in_use: WeakValueDictionary[str, Weights] = WeakValueDictionary()


def _restored(digest: str, packed: bytes) -> Weights:
    if (weights := _in_use.get(digest)) is None:
        weights = _in_use[digest] = Weights(*pickle.loads(packed))
        vars(weights)["digest"] = digest
    return weights


def _table(rows: dict[str, dict[str, float]]) -> WeightTable:
    return {key: {moment: _number(weight) for moment, weight in row.items()} for key, row in rows.items()}


def _number(weight: float) -> float:
    if not abs(weight) <= _LARGEST:
        raise ValueError("not a weight")
    return float(weight)


def folder_of(rules: Rules) -> Path | None:
    """That of the base game. Rules from a saved game have none."""
    return inspect(rules).source.recipe.folder


def weights_file(folder: Path | None, bot: str) -> Path:
    """The bot's file in a folder of rules, or else where the shipped one would be."""
    file = Path("weights", f"{bot}.json")
    return folder / file if folder and (folder / file).is_file() else shipped("rules") / file


def weights_beside(rules: Rules) -> Weights:
    """Those of `standard`."""
    return weights_in(folder_of(rules))


def weights_in(folder: Path | None, bot: str = "standard") -> Weights:
    return read_weights(weights_file(folder, bot), Weights.parse)


def read_weights(path: Path, parse: Callable[[str], Parsed]) -> Parsed:
    return cast(Parsed, _read(path, parse))


@lru_cache(maxsize=24)
def _read(path: Path, parse: Callable[[str], object]) -> object:
    file = read_source(path, limit=limits.SAVED_GAME_BYTES)
    try:
        return parse(file.text)
    except ValueError:
        hint = "Put the file back as it was, or delete it. `aoe3 tune` can then write it anew."
        raise fault(Location(file), "the bots' weights are damaged", hint) from None
