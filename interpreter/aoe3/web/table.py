"""One game at the table: its history, who sits where, and its file."""

import secrets
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from aoe3.bots.protocol import Bot
from aoe3.bots.registry import bot_names, make_bot, uses_weights
from aoe3.engine.chance import digest
from aoe3.engine.game import first_seed
from aoe3.engine.rules import Rules
from aoe3.language.faults import Fault, RulesError, fault
from aoe3.records.game import Game
from aoe3.records.saved import SavedGame
from aoe3.web.adapting import adaptation_to
from aoe3.web.question import moves_of
from aoe3.web.workshop import Selection

PERSON = "person"
_SECONDS_IN_A_RUSH = 0.5


class Stale(Exception):
    """The request was made for a state that the game has left."""


@dataclass(frozen=True)
class History:
    """`games[n]` is the game after n moves. Each change makes a new history, so reading one needs no lock."""

    games: tuple[Game, ...]
    revision: str

    @classmethod
    def of(cls, games: Sequence[Game]) -> "History":
        # Not a counter, so that a page from before a restart is stale too.
        return cls(tuple(games), secrets.token_hex(6))


class Table:
    def __init__(self, path: Path, games: Sequence[Game], seats: Mapping[str, object], selection: Selection) -> None:
        self.path, self.selection = path, selection
        self.history = History.of(games)
        # A seat whose bot these rules do not have goes to a person.
        known = bot_names(games[0].rules)
        self.seats = {name: str(seats[name]) if seats.get(name) in known else PERSON for name in games[0].players}
        self.notes: list[str] = []
        self.unsaved: tuple[Fault, ...] = ()
        # How far the bot that is to move has got with new rules, in percent.
        self.adapted: int | None = None
        self._bots: dict[tuple[str, Rules], Bot] = {}
        self._changing, self._thinking = threading.Lock(), threading.Lock()

    @property
    def id(self) -> str:
        return self.path.stem

    def at(self, revision: str) -> tuple[Game, ...]:
        history = self.history
        if revision != history.revision:
            raise Stale
        return history.games

    def is_persons_turn(self, game: Game) -> bool:
        return game.decision is not None and self.seats[game.decision.player] == PERSON

    def move(self, revision: str, index: int) -> None:
        games = self.at(revision)
        game = games[-1].clone()
        moves = moves_of(game.decision) if game.decision and self.is_persons_turn(game) else []
        if not 0 <= index < len(moves):
            raise fault(None, "this is not a move that a person can make now")
        game.choose(moves[index])
        self.rewrite(revision, [*games, game])

    def let_bots_move(self, revision: str, rush: bool) -> None:
        """One move, or in a rush all up to a person's turn that fit into half a second.

        The game stays free while a bot thinks. If it has changed by then, the thought is dropped.
        """
        with self._thinking:
            games, deadline = list(self.at(revision)), time.monotonic() + _SECONDS_IN_A_RUSH * rush
            before, self.adapted = len(games), None
            try:
                while (len(games) == before or time.monotonic() < deadline) and (bot := self._bot_to_move(games[-1])):
                    games.append(_after_move_of(bot, games[-1]))
            finally:
                if len(games) > before:
                    self.rewrite(revision, games)

    def undo_point(self, games: Sequence[Game]) -> int | None:
        """The number of moves before the latest one that a person made."""
        return next((n for n in reversed(range(len(games) - 1)) if self.is_persons_turn(games[n])), None)

    def undo(self, revision: str) -> None:
        games = self.at(revision)
        if (point := self.undo_point(games)) is None:
            raise fault(None, "no person has made a move that could be taken back")
        self.rewrite(revision, games[: point + 1])

    def rewrite(self, revision: str, games: Sequence[Game]) -> None:
        with self._changing:
            self.at(revision)
            self.history, self.notes = History.of(games), []
            self.save()

    def saved(self, game: Game) -> SavedGame:
        return SavedGame.of(game, {"seats": self.seats})

    def save(self) -> None:
        """A full disk must not end the game: the page says so, and offers the download."""
        try:
            self.saved(self.history.games[-1]).write(self.path)
            self.unsaved = ()
        except RulesError as error:
            hint = "The game goes on unsaved. Download it, or start the server with another --saves folder."
            self.unsaved = tuple(Fault(None, each.message, hint, "warning") for each in error.faults)

    def _bot_to_move(self, game: Game) -> Bot | None:
        """None if it is no bot's turn, or if the bot is still adapting to the rules."""
        if game.decision is None or self.is_persons_turn(game):
            return None
        player, rules = game.decision.player, game.rules
        if (player, rules) not in self._bots:
            name, weights = self.seats[player], None
            if uses_weights(name) and (weights := adaptation_to(rules).weights()) is None:
                self.adapted = adaptation_to(rules).percent
                return None
            self._bots[player, rules] = make_bot(name, rules, digest(f"{first_seed(game)}/{player}"), weights)
        return self._bots[player, rules]


def _after_move_of(bot: Bot, before: Game) -> Game:
    assert before.decision
    game = before.clone()
    game.choose(bot.choose(game.view(before.decision.player)))
    return game
