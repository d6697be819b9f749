"""All the games of one server: starting, opening, branching and finding them again."""

import json
import re
import secrets
import threading
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path

from aoe3.bots.registry import bot_names
from aoe3.engine.position import Json
from aoe3.engine.rules import Rules
from aoe3.language.faults import RulesError, fault, suggest
from aoe3.records.game import Game
from aoe3.records.replay import Replay, replay
from aoe3.records.saved import SavedGame
from aoe3.ruleset.recipe import variant_id
from aoe3.web.table import PERSON, Table
from aoe3.web.workshop import Selection, Workshop

_ID = re.compile(r"[0-9]{8}-[0-9]{6}-[0-9a-f]{6}")
_LISTED = 30


class Room:
    def __init__(self, workshop: Workshop, folder: Path) -> None:
        self.workshop, self.folder = workshop, folder
        self._tables: dict[str, Table] = {}
        self._lock = threading.Lock()

    def good_rules(self, selection: Selection) -> Rules:
        reading = self.workshop.read(selection)
        if reading.rules is None:
            raise RulesError(*reading.findings)
        return reading.rules

    def start(self, variants: Sequence[str], seats: Sequence[tuple[str, str]], seed: int | None) -> Table:
        selection = self.workshop.select(variants)
        rules = self.good_rules(selection)
        known = [PERSON, *bot_names(rules)]
        for _, who in seats:
            if who not in known:
                raise fault(None, f"there is no bot `{who}`", suggest(who, known))
        try:
            game = Game(rules, [colour for colour, _ in seats], seed)
        except ValueError as error:
            raise fault(None, str(error)) from None
        return self._add([game], dict(zip(game.players, (who for _, who in seats), strict=True)), selection)

    def open(self, saved: SavedGame) -> Table:
        """Play on from a copy of a saved game."""
        table = self._resume(saved, self._new_path())
        table.save()
        return self._tables.setdefault(table.id, table)

    def find(self, name: str) -> Table | None:
        with self._lock:
            path = self.folder / f"{name}.json"
            if name not in self._tables and _ID.fullmatch(name) and path.is_file():
                self._tables[name] = self._resume(SavedGame.read(path), path)
            return self._tables.get(name)

    def branch(self, table: Table, revision: str, move: int) -> Table:
        games = table.at(revision)
        if not 0 <= move < len(games):
            raise fault(None, f"this game has no move {move}")
        return self._add(games[: move + 1], table.seats, table.selection)

    def replay_under_new_rules(self, table: Table, revision: str) -> Table:
        """If moves would be lost, the result is a new game, and the old one stays as it is."""
        saved = table.saved(table.at(revision)[-1])
        result = replay(saved, self.good_rules(table.selection))
        if result.divergence and not result.divergence.number:
            raise fault(None, str(result.divergence), "Start a new game under these rules.")
        if result.divergence or result.games[0].players != saved.players:
            seats = dict(zip(result.games[0].players, table.seats.values(), strict=True))
            table = self._add(result.games, seats, table.selection)
        else:
            table.rewrite(revision, result.games)
        table.notes = _how_far(result, saved)
        return table

    def recent(self) -> Iterator[Json]:
        """The games that were played last. A file that is no saved game is passed over."""
        paths = [path for path in self.folder.glob("*.json") if _ID.fullmatch(path.stem)]
        for path in sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True)[:_LISTED]:
            try:
                data = json.loads(path.read_text(encoding="utf-8"))
                yield {
                    "id": path.stem,
                    "saved": path.stat().st_mtime,
                    "players": [str(name) for name in data["players"]],
                    "winners": [str(name) for name in data["winners"]],
                    "round": int(data["round"]),
                    "moves": len(data["moves"]),
                    "variants": [variant_id(file["name"]) for file in data["rules"]["variants"]],
                }
            except (OSError, ValueError, LookupError, TypeError):
                continue

    def _resume(self, saved: SavedGame, path: Path) -> Table:
        result = replay(saved, plugins=self.workshop.given_plugins([each["name"] for each in saved.plugins]))
        if result.divergence and not result.divergence.number:
            raise fault(saved.locate_move(0), str(result.divergence), "Use an unedited copy.")
        if result.divergence and path.exists():
            # The next move would overwrite the moves that no longer fit.
            saved.write(self._new_path())
        rules, seats = result.games[0].rules, saved.table.get("seats")
        table = Table(path, result.games, seats if isinstance(seats, dict) else {}, self.workshop.selection_of(rules))
        table.notes = saved.plugin_changes(rules) + _how_far(result, saved)
        # The replay's own note would name the tiles that differ, hidden ones too.
        if not result.divergence and result.games[-1].position != saved.position:
            table.notes.append("All moves fit, but they no longer lead to the saved position.")
        return table

    def _add(self, games: Sequence[Game], seats: Mapping[str, str], selection: Selection) -> Table:
        table = Table(self._new_path(), games, seats, selection)
        table.save()
        return self._tables.setdefault(table.id, table)

    def _new_path(self) -> Path:
        return self.folder / f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}.json"


def _how_far(result: Replay, saved: SavedGame) -> list[str]:
    if result.divergence is None:
        return []
    fit = f"{len(result.games) - 1} of {len(saved.moves)} moves were replayed, and the whole game is kept as it was."
    return [f"{fit} {result.divergence}"]
