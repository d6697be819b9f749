"""One game being played, in the terminal or on the page: its history, its seats and bots, and its file."""

import os
import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

from aoe3.api import Game
from aoe3.bots.registry import bot_names
from aoe3.bots.skills import Skills
from aoe3.common.faults import fault
from aoe3.common.json_data import Json
from aoe3.engine.game import open_choice, position_of, start, take
from aoe3.engine.history import Started, history_of
from aoe3.engine.inspect import Thing, inspect
from aoe3.records.replay import make_move
from aoe3.records.saved_game import SavedGame
from aoe3.ruleset.selection import Selection
from aoe3.scenarios.export import export_scenario
from aoe3.views.question import answers_to
from aoe3.views.sight import Sight
from aoe3.workbench.notes import Note
from aoe3.workbench.opened_game import OpenedGame
from aoe3.workbench.save_file import SaveFile, unused_name
from aoe3.workbench.seated_bots import SeatedBots
from aoe3.workbench.timeline import Timeline

PERSON = "person"
_SECONDS_IN_A_RUSH = 0.5


class Stale(Exception):
    """A change was asked for in a state that the game has left."""


class GameSession:
    """Every change is saved at once. It names the revision that it was meant for, and may raise `Stale`.

    `seats` has `person` or a bot's name by colour. `table` is what the saved game keeps beside the game itself.
    """

    def __init__(self, games: Sequence[Game], file: SaveFile, table: Json, staged_moves: int = 0) -> None:
        self.timeline = Timeline(tuple(games), SavedGame.of(games[-1]))
        self.file = file
        self.table = {key: value for key, value in table.items() if key not in ("undone", "weights")}
        # Undo does not reach back into the moves that a scenario has staged.
        self.staged_moves = staged_moves
        self.seats = dict.fromkeys(self.game.players, PERSON) | self.saved_seats()
        # With this, a choice that has one option and no free action is made for a person too.
        self.makes_forced_moves = False
        # The rule files to watch, where a front end offers to replay the game after an edit.
        self.selection = Selection()
        self.notes: list[Note] = []
        self.bots = SeatedBots(self.game.rules)
        self._changing = threading.Lock()
        self._thinking = threading.Lock()

    @classmethod
    def resume(cls, opened: OpenedGame, path: Path) -> Self:
        """Play on as far as the game fits. If it did not open just as it was saved, `path` is left as it is."""
        opened.game_at(0)
        saved, is_unchanged = opened.saved, not (opened.obstacle or opened.notes)
        file = SaveFile(unused_name(path))
        if is_unchanged and os.access(path, os.W_OK):
            file = SaveFile(path)
            file.adopt(saved.file)
        staged = [step["after_move"] for step in saved.staging or () if step["after_move"] < len(opened.games)]
        session = cls(opened.games, file, saved.table, max(staged, default=0))
        if opened.has_own_base and "weights" in saved.table:
            session.bots.weights = _saved_weights(saved)
        undone = saved.table.get("undone")
        if isinstance(undone, list) and not opened.obstacle:
            session.timeline = replace(session.timeline, undone=tuple(map(str, undone)))
        return session

    @property
    def game(self) -> Game:
        return self.timeline.games[-1]

    @property
    def id(self) -> str:
        return self.file.path.stem

    def saved_seats(self) -> dict[str, str]:
        """The seats that `table` names. One whose bot these rules do not have goes to a person."""
        seats, bots = self.table.get("seats"), bot_names(self.game.rules)
        saved = seats if isinstance(seats, dict) else {}
        return {name: saved[name] if saved[name] in bots else PERSON for name in self.game.players if name in saved}

    def people(self) -> list[Thing]:
        return [seat for seat in position_of(self.game).seats if self.seats[seat.name()] == PERSON]

    def sight(self, game: Game, peeking: Thing | None = None) -> Sight:
        """The people share one screen, so it shows what all of them know, unless one of them peeks."""
        return Sight(position_of(game), [peeking] if peeking else self.people())

    def asks_person(self, game: Game) -> bool:
        choice = open_choice(game)
        if choice is None or self.seats[choice.player.name()] != PERSON:
            return False
        # To pass a secret question over would show the others that it had only one answer.
        is_watched = choice.point.private and len(self.people()) > 1
        return is_watched or not self.makes_forced_moves or len(answers_to(choice)) > 1

    def games_at(self, revision: str) -> tuple[Game, ...]:
        timeline = self.timeline
        if revision != timeline.revision:
            raise Stale
        return timeline.games

    def move(self, revision: str, index: int) -> None:
        """A person's move, by its index in `answers_to` the open choice."""
        games = self.games_at(revision)
        choice = open_choice(games[-1])
        answers = answers_to(choice) if choice and self.asks_person(games[-1]) else []
        if not 0 <= index < len(answers):
            raise fault(None, "this is not a move that a person can make now")
        game = games[-1].clone()
        take(game, answers[index])
        self.rewrite(revision, [*games, game])
        self.notes = []

    def play_on(self, revision: str) -> None:
        """Start the next box or phase, where the game stands still after one that a scenario has resolved."""
        games = self.games_at(revision)
        game, inspector = games[-1].clone(), inspect(games[-1].rules)
        starts = [event for event in history_of(position_of(game)) if isinstance(event, Started)]
        halt = starts[-1].stop_after if starts else None
        if game.decision or game.over or halt is None:
            raise fault(None, "this game does not stand still at the end of a scenario")
        stages = [*inspector.opening_stages, *inspector.round_stages, *inspector.round_stages]
        following = next(filter(position_of(game).is_due, stages[stages.index(halt) + 1 :]), None)
        if following is None:
            raise fault(None, "no box or phase can follow, as the `only_if` of each skips it")
        start(game, following)
        self.rewrite(revision, [*games[:-1], game])
        self.staged_moves = len(games) - 1

    def rename(self, name: str) -> None:
        with self._changing:
            self.table["name"] = name
            self.save()

    def let_bots_move(self, revision: str, rush: bool) -> None:
        """One move, or in a rush all that fit into half a second, up to a person's turn or a new round.

        The game stays free while a bot thinks. If it has changed by then, the bot's moves are dropped.
        """
        with self._thinking:
            before = self.games_at(revision)
            games = list(before)
            deadline = time.monotonic() + _SECONDS_IN_A_RUSH
            try:
                while game := self._after_automatic_move(games):
                    games.append(game)
                    if not rush or time.monotonic() > deadline or game.round != before[-1].round:
                        break
            finally:
                if len(games) > len(before):
                    self.rewrite(revision, games)

    def undo_point(self, games: Sequence[Game]) -> int | None:
        """The index of the latest game in which a person made a move."""
        if not self.people():
            return None
        return next((n for n in reversed(range(self.staged_moves, len(games) - 1)) if self.asks_person(games[n])), None)

    def undo(self, revision: str) -> None:
        games = self.games_at(revision)
        if (point := self.undo_point(games)) is None:
            raise fault(None, "no person has made a move that could be taken back")
        self.rewrite(revision, games[: point + 1])

    def redo(self, revision: str) -> None:
        """Make again the moves that the latest undo took back."""
        undone, games = self.timeline.undone, list(self.games_at(revision))
        if not undone:
            raise fault(None, "no move has been taken back that could be made again")
        for move in undone:
            games.append(games[-1].clone())
            if reason := make_move(games[-1], move):
                raise fault(None, f"the move that was taken back ({move}) no longer fits: {reason}")
            if self.asks_person(games[-1]):
                break
        self.rewrite(revision, games)

    def rewrite(self, revision: str, games: Sequence[Game]) -> None:
        with self._changing:
            self.games_at(revision)
            self.file.written = None
            self.timeline = self.timeline.changed_to(games)
            self.save()

    def saved(self) -> SavedGame:
        timeline, table = self.timeline, self.table | {"seats": self.seats}
        if timeline.undone:
            table["undone"] = list(timeline.undone)
        if weights := self.bots.weights_to_save(list(self.seats.values())):
            table["weights"] = weights.packed
        return replace(timeline.record, table=table)

    def scenario(self, game: Game) -> str:
        """One moment of this game as a scenario. Until the game is over, it gives no secret away."""
        return export_scenario(game, hide=not self.game.over)

    def save(self) -> None:
        self.file.keep(self.saved().text())

    def _after_automatic_move(self, games: Sequence[Game]) -> Game | None:
        """None if nobody is to move, a person is asked, or the bot is still adapting to the rules."""
        game = games[-1].clone()
        decision = game.decision
        if decision is None or self.asks_person(game):
            return None
        name = self.seats[decision.player]
        played = games[self.staged_moves :]
        option = decision.options[0] if name == PERSON else self.bots.choose(name, decision.player, played)
        if option is None:
            return None
        game.choose(option)
        return game


def _saved_weights(saved: SavedGame) -> Skills:
    try:
        return Skills.unpack(str(saved.table["weights"]))
    except ValueError:
        hint = "Use an unedited copy. Or delete `weights`, and the bots play on with the shipped ones."
        raise fault(saved.locate("weights"), "the bots' weights in this saved game are damaged", hint) from None
