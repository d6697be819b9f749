"""What the bots have learnt, as plain data, and the file that holds it."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from aoe3.engine.rules import Rules, program_of
from aoe3.language.faults import fault
from aoe3.language.folders import shipped
from aoe3.language.source import Location
from aoe3.ruleset.files import read_source

# By what a weight is for, and then by the moments of the game at which it counts.
Table = dict[str, dict[str, float]]
ALWAYS = "always"
HEADING = '"fitted_to": {'
_FILE = Path("weights", "standard.json")


@dataclass(frozen=True, eq=False)
class Weights:
    """`options` rate what a player can choose, and `outlook` how a player stands. Neither is ever changed.

    `fitted_to` holds a digest of each thing in the rules under which they were learnt.
    """

    fitted_to: dict[str, str] = field(default_factory=dict)
    options: Table = field(default_factory=dict)
    outlook: Table = field(default_factory=dict)

    @classmethod
    def parse(cls, text: str) -> "Weights":
        """Raises `ValueError` for anything that `text` did not write."""
        try:
            data = json.loads(text, parse_constant=int)
            return cls(dict(data["fitted_to"]), _table(data["options"]), _table(data["outlook"]))
        except (KeyError, TypeError, AttributeError, RecursionError) as error:
            raise ValueError("not a file of weights") from error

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

    def __getstate__(self) -> dict[str, object]:
        """With the digest, so that a worker need not work it out for each batch of games."""
        return {**vars(self), "digest": self.digest}

    def __repr__(self) -> str:
        return f"<Weights {self.digest}>"


def _table(rows: dict[str, dict[str, float]]) -> Table:
    return {key: {moment: float(weight) for moment, weight in row.items()} for key, row in rows.items()}


def weights_beside(rules: Rules) -> Weights:
    """The weights in the folder of the base game, or the shipped ones if it has none."""
    base = program_of(rules).checked.recipe.base[0].path
    own = base.parent / _FILE if base else None
    return _read(own if own and own.is_file() else shipped("rules") / _FILE)


@lru_cache(maxsize=8)
def _read(path: Path) -> Weights:
    file = read_source(path)
    try:
        return Weights.parse(file.text)
    except ValueError:
        hint = "Put the file back as it was, or let `aoe3 tune` write it anew."
        raise fault(Location(file), "the bots' weights are damaged", hint) from None
