"""Files that come from the page or go to it: saved games and scenarios."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from aoe3.engine.position import Json
from aoe3.language import limits
from aoe3.language.source import SourceFile
from aoe3.records.game import Game
from aoe3.records.saved import SavedGame
from aoe3.ruleset.files import read_source
from aoe3.scenarios.export import export_scenario
from aoe3.scenarios.positions import game_from_text, scenario_names
from aoe3.web.room import Room
from aoe3.web.table import Table


def open_upload(room: Room, data: bytes, name: str, scenario: str, variants: Sequence[str]) -> Json:
    """The id of the opened game, or the names to choose from if the file has several scenarios."""
    file = _decode(data, name)
    if not name.lower().endswith(".feature"):
        return {"id": room.open(SavedGame.parse(file.text, file.name)).id}
    if not scenario and len(names := scenario_names(file.text, file.name)) > 1:
        return {"scenarios": names}
    workshop = room.workshop
    selection, offer = workshop.select(variants), workshop.on_offer()
    game = game_from_text(
        file.text,
        file.name,
        scenario or None,
        rules=workshop.folder,
        variants=[offer[each] for each in variants],
        plugins=workshop.given_plugins(selection.plugins),
        settings=selection.settings,
        files=offer,
    )
    return {"id": room.open(SavedGame.of(game)).id}


def scenario_of(table: Table, game: Game) -> str:
    """Until the game is over, the scenario keeps its secrets."""
    return export_scenario(game, hide=not table.history.games[-1].over)


def _decode(data: bytes, name: str) -> SourceFile:
    """An upload is decoded like any file of a user's. Its name is only ever shown."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        path.write_bytes(data)
        return replace(read_source(path, name or "upload", limits.SAVED_GAME_BYTES), path=None)
