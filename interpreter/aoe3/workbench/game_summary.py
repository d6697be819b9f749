"""What tells a saved game from the others in a list."""

import json
from dataclasses import dataclass
from pathlib import Path

from aoe3.ruleset.recipe import variant_id


@dataclass
class Origin:
    """How a game that was not started afresh came about: `branch`, `replay`, `upload` or `scenario`.

    `source` is the move of a branch, the name of an uploaded file, or that of a scenario.
    """

    kind: str
    source: str = ""


@dataclass
class GameSummary:
    id: str
    name: str
    origin: Origin | None
    saved: float
    players: list[str]
    winners: list[str]
    round: int
    moves: int
    variants: list[str]


def summary_of(path: Path) -> GameSummary | None:
    """None if the file is no saved game. It is read as plain JSON, as validating many would hold up a list."""
    try:
        data = json.loads(path.read_text(encoding="utf-8"))
        table = data.get("table", {})
        origin = table.get("origin")
        return GameSummary(
            id=path.stem,
            name=str(table.get("name", "")),
            origin=Origin(str(origin.get("kind")), str(origin.get("source"))) if isinstance(origin, dict) else None,
            saved=path.stat().st_mtime,
            players=[str(name) for name in data["players"]],
            winners=[str(name) for name in data["winners"]],
            round=int(data["round"]),
            moves=len(data["moves"]),
            variants=[variant_id(file["name"]) for file in data["rules"]["variants"]],
        )
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None
