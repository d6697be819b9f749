"""A folder of games that are being played: starting, opening, branching, naming and finding them again."""

import re
import secrets
import threading
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from datetime import datetime
from pathlib import Path

from aoe3.api import Game
from aoe3.bots.registry import check_bot_names, learning_bots
from aoe3.bots.skills import skills_in
from aoe3.common.faults import RulesError, fault
from aoe3.common.source import SourceFile
from aoe3.engine.game import with_log
from aoe3.records.saved_game import SavedGame
from aoe3.ruleset.selection import Selection
from aoe3.scenarios.to_game import game_from_scenario
from aoe3.workbench import notes
from aoe3.workbench.game_summary import GameSummary, Origin, summary_of
from aoe3.workbench.live_rules import RuleFiles
from aoe3.workbench.opened_game import open_game
from aoe3.workbench.save_file import SaveFile, unused_name
from aoe3.workbench.session import PERSON, GameSession

# A game's id is the name of its file. `unused_name` may have added numbers to it.
_ID = re.compile(r"[0-9]{8}-[0-9]{6}-[0-9a-f]{6}(-[0-9]{1,6}){0,20}")
_BIN = "deleted"


class GameFolder:
    def __init__(self, path: Path, rule_files: RuleFiles) -> None:
        self.path = path
        self.rule_files = rule_files
        self._sessions: dict[str, GameSession] = {}
        self._lock = threading.Lock()

    def start(self, variants: Sequence[str], colours: list[str], seats: list[str], seed: int | None) -> GameSession:
        selection = self.rule_files.select(variants)
        rules = self.rule_files.last_good(selection)
        try:
            check_bot_names(rules, seats, also=[PERSON])
            game = with_log(Game(rules, colours, seed))
        except ValueError as error:
            raise fault(None, str(error)) from None
        table = {"seats": dict(zip(game.players, seats, strict=True)), "ticked": list(variants)}
        return self._add(GameSession([game], SaveFile(self._new_path()), table), selection)

    def open(self, saved: SavedGame) -> GameSession:
        """Play on from a copy of a saved game."""
        session = self._resume(saved, self._new_path())
        return self._add(session, session.selection, Origin("upload", saved.file.name))

    def open_scenario(self, file: SourceFile, name: str, variants: Sequence[str]) -> GameSession:
        """The game where the scenario's last When leaves it, under these variants and its own."""
        game = game_from_scenario(file, name, self.rule_files.select(variants), may_halt=True)
        session = self._resume(SavedGame.of(game, {"ticked": list(variants)}), self._new_path())
        return self._add(session, session.selection, Origin("scenario", name))

    def find(self, name: str) -> GameSession | None:
        """A game that has gone on in another file is found under either name."""
        with self._lock:
            if running := next((each for each in self._sessions.values() if each.id == name), None):
                return running
            if name not in self._sessions and (path := self._file_of(name)):
                session = self._sessions[name] = self._resume(SavedGame.read(path), path)
                if session.file.path != path:
                    session.save()
            return self._sessions.get(name)

    def find_latest(self, name: str) -> GameSession | None:
        """As `find`, but if another table or a terminal has played on in the file, the game as they left it."""
        path, session = self.path / f"{name}.json", self.find(name)
        if session is None or not session.file.was_overtaken(path):
            return session
        try:
            theirs = self._resume(SavedGame.read(path), path)
        except RulesError:
            return session
        with self._lock:
            # The file may hold another line of play, so ours first moves to a file of its own.
            if session.id == name and not theirs.saved().continues(session.saved()):
                session.save()
            self._sessions = {key: each for key, each in self._sessions.items() if each.id != name}
            self._sessions |= {session.id: session, name: theirs}
        if theirs.file.path != path:
            theirs.save()
        return theirs

    def branch(self, session: GameSession, revision: str, move: int) -> GameSession:
        games = session.games_at(revision)
        if not 0 <= move < len(games):
            raise fault(None, f"this game has no move {move}")
        table = session.table | {"seats": session.seats}
        branch = GameSession(games[: move + 1], SaveFile(self._new_path()), table, min(move, session.staged_moves))
        branch.bots.weights = session.bots.weights
        return self._add(branch, session.selection, Origin("branch", str(move)))

    def replay_under_new_rules(self, session: GameSession, revision: str) -> GameSession:
        """The result is a new game, and the one that was played stays as it is, with its rules."""
        session.games_at(revision)
        opened = open_game(session.saved(), self.rule_files.last_good(session.selection))
        players = opened.game_at(0).players
        replayed = GameSession.resume(opened, self._new_path())
        replayed.seats = dict(zip(players, session.seats.values(), strict=True))
        replayed.notes = notes.after_replay(opened)
        return self._add(replayed, session.selection, Origin("replay"))

    def recent(self) -> Iterator[GameSummary]:
        """All games, from the one that was played last. A file that is no saved game is passed over."""
        paths = filter(None, (self._file_of(path.stem) for path in self.path.glob("*.json")))
        return filter(None, map(summary_of, sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True)))

    def rename(self, name: str, title: str) -> bool:
        """False if there is no such game. One that is not being played is not opened, as it may lack its plugin."""
        if name in self._sessions and (session := self.find_latest(name)):
            session.rename(title)
        elif path := self._file_of(name):
            saved, file = SavedGame.read(path), SaveFile(path)
            file.adopt(saved.file)
            file.write(path, replace(saved, table=saved.table | {"name": title}).text())
        else:
            return False
        return True

    def delete(self, name: str) -> bool:
        """False if there is no such game. Its file only moves to a folder below, so that a slip loses nothing."""
        with self._lock:
            if (path := self._file_of(name)) is None:
                return False
            try:
                (self.path / _BIN).mkdir(exist_ok=True)
                path.rename(unused_name(self.path / _BIN / path.name))
            except OSError as error:
                raise fault(None, f"{path} cannot be moved to {self.path / _BIN}: {error.strerror}") from None
            self._sessions = {key: each for key, each in self._sessions.items() if each.id != name}
            return True

    def _file_of(self, name: str) -> Path | None:
        path = self.path / f"{name}.json"
        return path if _ID.fullmatch(name) and path.is_file() else None

    def _resume(self, saved: SavedGame, path: Path) -> GameSession:
        given = self.rule_files.plugins
        opened = open_game(saved, plugins=[given[each["name"]] for each in saved.plugins if each["name"] in given])
        session = GameSession.resume(opened, path)
        ticked = saved.table.get("ticked")
        selection = self.rule_files.selection_of(session.game.rules, ticked if isinstance(ticked, list) else ())
        _tie_to_files(session, selection)
        session.notes = notes.after_opening(opened)
        return session

    def _add(self, session: GameSession, selection: Selection, origin: Origin | None = None) -> GameSession:
        _tie_to_files(session, selection)
        if origin:
            session.table["origin"] = asdict(origin)
        session.save()
        with self._lock:
            self._sessions[session.id] = session
        return session

    def _new_path(self) -> Path:
        return self.path / f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}.json"


def _tie_to_files(session: GameSession, selection: Selection) -> None:
    session.selection = selection
    # Rules with the same text are built only once, so these may be a saved game's, which know no folder.
    if session.bots.weights is None and learning_bots(session.game.rules, session.seats.values()):
        session.bots.weights = skills_in(selection.folder)
