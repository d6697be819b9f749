"""The course of a game being played: each move so far, and those that were taken back."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

from aoe3.api import Game
from aoe3.records.saved_game import SavedGame


@dataclass(frozen=True)
class Timeline:
    """The game after each move. Each change makes a new timeline, so reading one needs no lock.

    `record` is the last game as it is saved, and `undone` the moves that followed it before an undo.
    """

    games: tuple[Game, ...]
    record: SavedGame
    undone: tuple[str, ...] = ()
    # Random and not a counter, so that a page from before a restart is stale too.
    revision: str = field(default_factory=lambda: secrets.token_hex(6))

    def changed_to(self, games: Sequence[Game]) -> "Timeline":
        """Moves that are taken back can be redone, until play takes another course."""
        shared = min(len(games), len(self.games)) - 1
        if games[shared] is not self.games[shared]:
            return Timeline(tuple(games), SavedGame.of(games[-1]))
        record, known = self.record.moved_to(games[-1]), [*self.record.moves, *self.undone]
        made = len(record.moves)
        return Timeline(tuple(games), record, tuple(known[made:]) if known[:made] == record.moves else ())
