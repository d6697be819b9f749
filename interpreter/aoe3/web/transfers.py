"""Files that come from the page or go to it: saved games and scenarios."""

import tempfile
from dataclasses import replace
from pathlib import Path

from aoe3.engine.position import Json
from aoe3.language import limits
from aoe3.language.source import SourceFile
from aoe3.records.game import Game
from aoe3.records.saved import SavedGame
from aoe3.ruleset.files import read_source
from aoe3.web.room import Room
from aoe3.web.table import Table


def open_upload(room: Room, data: bytes, name: str, scenario: str | None) -> Json:
    file = _decode(data, name)
    return {"id": room.open(SavedGame.parse(file.text, file.name)).id}


def scenario_of(table: Table, game: Game) -> str:
    raise NotImplementedError


def _decode(data: bytes, name: str) -> SourceFile:
    """An upload is decoded like any file of a user's. Its name is only ever shown."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        path.write_bytes(data)
        return replace(read_source(path, name or "upload", limits.SAVED_GAME_BYTES), path=None)
