"""`Game` and `View` as programs get them: the engine's game, joined with its ledger, its views and its file."""

import os
import warnings
from collections.abc import Iterable

from aoe3.common.faults import fault
from aoe3.common.files import PathLike
from aoe3.common.json_data import Json
from aoe3.engine.game import Decision, GameState, Rules, choice_behind, find_player, position_of
from aoe3.engine.inspect import Thing, Value
from aoe3.records.replay import replay
from aoe3.records.saved_game import SavedGame
from aoe3.views.ledger import LedgerLine, Move, ledger_of, moves_of
from aoe3.views.sight import Sight
from aoe3.views.why.findings import Reason
from aoe3.views.why.inquiry import why


class Game(GameState):
    """A game that has been set up and waits at a choice, or is over.

    `players` is a number, or the colours by name. Without a seed, a fresh one is drawn.
    """

    __slots__ = ()

    @property
    def ledger(self) -> list[LedgerLine]:
        """What every player has seen happen."""
        return ledger_of(position_of(self))

    @property
    def moves(self) -> list[Move]:
        """Secret answers included."""
        return moves_of(position_of(self), None)

    def why(self, about: str, round: int | None = None, language: str = "en") -> list[Reason]:
        """Why the rules did or did not act on what `about` names, such as `Peru` or `Red VP`. It may tell secrets.

        It covers one round, or else the latest turn of each box and phase. Raises `ValueError` for an unknown name.
        """
        return why(position_of(self), about, round, language, None)

    def view(self, player: str | None) -> "View":
        """What one player sees, or with None what everybody sees."""
        return View(self.clone(), None if player is None else find_player(position_of(self).seats, player))

    def save(self, path: PathLike) -> None:
        """Write the game, with the source of its rules, as JSON. An existing file is replaced atomically."""
        SavedGame.of(self).write(path)

    @staticmethod
    def load(path: PathLike, plugins: Iterable[PathLike] = ()) -> "Game":
        """Replay a saved game under its own rules. `plugins` gives the paths of those that came from files.

        Raises `RulesError` if a move no longer fits. Warns if a plugin or the resulting position has changed.
        """
        paths = [plugins] if isinstance(plugins, str | os.PathLike) else plugins
        return _resume(SavedGame.read(path), None, [os.fspath(each) for each in paths])

    def __reduce__(self) -> tuple[object, ...]:
        return _resume, (SavedGame.of(self), self.rules, ())


class View:
    """One player's sight of a game at one moment. Nothing in it depends on what is hidden from them."""

    __slots__ = ("_game", "_viewer")

    def __init__(self, game: Game, viewer: Thing | None) -> None:
        self._game, self._viewer = game, viewer

    @property
    def player(self) -> str | None:
        return self._viewer.name() if self._viewer else None

    @property
    def decision(self) -> Decision | None:
        """The open choice, if it is this player's."""
        decision = self._game.decision
        return decision if decision and choice_behind(decision).player is self._viewer else None

    @property
    def position(self) -> Json:
        """As `Game.position`, without chance, and with None for each tile or marker that is hidden."""
        return Sight(position_of(self._game), self._viewers).snapshot()

    @property
    def ledger(self) -> list[LedgerLine]:
        return ledger_of(position_of(self._game), viewers=self._viewers)

    @property
    def moves(self) -> list[Move]:
        return moves_of(position_of(self._game), self._viewers)

    @property
    def _viewers(self) -> list[Thing]:
        return [self._viewer] if self._viewer else []

    def get(self, formula: str, /, **names: Value) -> Value:
        """Work out a formula. Where it reads something hidden, it gets a guess."""
        return Sight(position_of(self._game), self._viewers).guess.get(formula, **names)

    def why(self, about: str, round: int | None = None, language: str = "en") -> list[Reason]:
        """As `Game.why`, without all that rests on something hidden from this player."""
        return why(position_of(self._game), about, round, language, self._viewers)

    def sample(self, seed: int) -> Game:
        """A game that looks the same to this player, to try moves on."""
        return self._game.sample(self.player, seed)


def _resume(saved: SavedGame, rules: Rules | None, plugins: Iterable[str]) -> Game:
    result = replay(Game, saved, rules, plugins)
    if stuck := result.divergence:
        hint = "\n".join([*result.notes, "`aoe3 replay` still shows all its moves and its last position."])
        raise fault(saved.locate_move(stuck.number), str(stuck), hint)
    for note in result.notes:
        warnings.warn(note, stacklevel=3)
    return result.games[-1]
