"""The public `Game`: the engine's, able to be saved and loaded."""

import warnings
from collections.abc import Iterable
from typing import Any

from aoe3.engine import game as engine
from aoe3.engine.rules import Rules
from aoe3.language.faults import fault
from aoe3.records.saved import SavedGame
from aoe3.ruleset.recipe import PathLike


class Game(engine.Game):
    """A game that has been set up and waits at a choice, or is over.

    `players` is a number, or the colours by name. Without a seed, a fresh one is drawn.
    """

    __slots__ = ()

    def save(self, path: PathLike) -> None:
        """Write the game, with the source of its rules, as JSON. An existing file is replaced atomically."""
        SavedGame.of(self).write(path)

    @staticmethod
    def load(path: PathLike, plugins: Iterable[PathLike] = ()) -> "Game":
        """Replay a saved game under its own rules. `plugins` gives the paths of those that came from files.

        Raises `RulesError` if a move no longer fits. Warns if a plugin or the resulting position has changed.
        """
        return _resume(SavedGame.read(path), None, plugins)

    def __reduce__(self) -> tuple[Any, ...]:
        return _resume, (SavedGame.of(self), self.rules, ())


def _resume(saved: SavedGame, rules: Rules | None, plugins: Iterable[PathLike]) -> Game:
    from aoe3.records.replay import replay  # which makes games of the class above

    result = replay(saved, rules, plugins)
    if stuck := result.divergence:
        hint = "\n".join([*result.notes, "`aoe3 replay` still shows all its moves and its last position."])
        raise fault(saved.locate_move(stuck.number), str(stuck), hint)
    for note in result.notes:
        warnings.warn(note, stacklevel=3)
    return result.games[-1]
