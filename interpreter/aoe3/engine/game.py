"""The door for playing: rules, a game under them, and the ways to move it on.

`GameState` has only what the public API offers. The functions below it are for the package's own use.
"""

import secrets
from collections.abc import Sequence
from typing import Self, TypeVar

from aoe3.common.faults import suggest
from aoe3.common.json_data import Json
from aoe3.engine.runtime import cells as cell
from aoe3.engine.runtime.cells import OPEN, OVER
from aoe3.engine.runtime.choices import Answer, Refusal
from aoe3.engine.runtime.machine import outermost_frame
from aoe3.engine.runtime.things import Thing, Value, names_of
from aoe3.engine.state.decision import Decision, IllegalChoice, Option, choice_behind
from aoe3.engine.state.open_choice import OpenChoice
from aoe3.engine.state.play import Playing, put_in_play, start, take
from aoe3.engine.state.position import Draft, Position
from aoe3.engine.state.replaying import told
from aoe3.engine.state.rules import Rules, build_rules, compile_altered, compile_checked, compile_rules, load_rules
from aoe3.engine.state.sampling import sample_of
from aoe3.engine.state.snapshots import snapshot
from aoe3.ruleset.table_size import wrong_count

__all__ = [  # noqa: RUF022 - grouped by topic
    "Decision", "GameState", "IllegalChoice", "Option", "Rules", "build_rules", "compile_rules", "load_rules",
    "arrange", "before_set_up", "compile_altered", "compile_checked", "sample_for", "start", "take",
    "choice_behind", "find_player", "first_seed", "open_choice", "position_of", "with_log", "without_log",
]  # fmt: skip

AnyGame = TypeVar("AnyGame", bound="GameState")


class GameState(Playing):
    """The part of `aoe3.Game` that needs only the engine."""

    __slots__ = ("_rules", "_seed")

    def __init__(self, rules: Rules, players: int | Sequence[str] = 4, seed: int | None = None) -> None:
        self._prepare(rules, players, seed)
        self._cells[cell.UNTOLD] = True
        self._program.machine.run(self._cells, outermost_frame(), self._program.stages.first)

    def _prepare(self, rules: Rules, players: int | Sequence[str], seed: int | None) -> None:
        self._rules, self._program = rules, rules._program
        self._seed = secrets.randbelow(10**9) if seed is None else int(seed)
        self._cells = self._program.new_position(_seats(rules, players), self._seed)

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def seed(self) -> int:
        return position_of(self).seed

    @property
    def players(self) -> list[str]:
        return [player.name() for player in position_of(self).seats]

    @property
    def turn_order(self) -> list[str]:
        return [player.name() for player in position_of(self).turn_order]

    @property
    def round(self) -> int:
        return position_of(self).round

    @property
    def stage(self) -> str | None:
        """The id of the box or phase being played."""
        stage = position_of(self).stage
        return stage.id if stage else None

    @property
    def over(self) -> bool:
        return self._cells[OVER] is True

    @property
    def decision(self) -> Decision | None:
        """The open choice, or None once the game is over."""
        if not self._cells[OPEN]:
            return None
        decision = Decision()
        decision._program, decision._cells, decision._opened = self._program, self._cells, None
        return decision

    @property
    def scores(self) -> dict[str, int]:
        return {player.name(): measures[0] for player, measures in position_of(self).standings().items()}

    @property
    def winners(self) -> list[str]:
        """After all tie-breaks. Empty until the game is over."""
        standings = position_of(self).standings() if self.over else {}
        return [player.name() for player, measures in standings.items() if measures == max(standings.values())]

    @property
    def position(self) -> Json:
        """The whole position as JSON data, hidden tiles included."""
        return snapshot(position_of(self))

    def get(self, formula: str, /, **names: Value) -> Value:
        """Work out a formula of the effect language, such as `red.money`."""
        return position_of(self).get(formula, **names)

    def choose(self, option: Option | str) -> None:
        """Take an option or a free action, or their words. Anything else raises `IllegalChoice`."""
        if type(option) is Option and option._decision._cells is self._cells:
            take(self, option._answer)
        else:
            take(self, self._interpret(option))

    def clone(self) -> Self:
        twin = object.__new__(type(self))
        twin._rules, twin._program, twin._seed, twin._cells = self._rules, self._program, self._seed, self._cells
        return twin

    def sample(self, player: str | None, seed: int) -> Self:
        """A clone in which all that the player has not learnt, future draws included, is made up afresh."""
        return sample_for(self, [] if player is None else [find_player(position_of(self).seats, player)], seed)

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Self:
        return self.clone()

    def __repr__(self) -> str:
        return f"<Game: {', '.join(self.players)}; {'over' if self.over else f'round {self.round}'}>"

    def _interpret(self, option: object) -> Answer:
        choice = open_choice(self)
        if choice is None:
            raise IllegalChoice(str(option), "The game is over." if self.over else "No choice is open.")
        if not isinstance(option, Option | str):
            raise IllegalChoice(repr(option), "Give one of `decision.options`, or its words.")
        found = choice.interpret(str(option))
        if isinstance(found, Refusal):
            raise IllegalChoice(str(option), found.reason, str(found.site.location))
        return found


def position_of(game: GameState) -> Position:
    return Position(game._rules, game._cells)


def open_choice(game: GameState) -> OpenChoice | None:
    return OpenChoice(game._program, game._cells) if game._cells[OPEN] else None


def first_seed(game: GameState) -> int:
    """The seed that the game began with, which a scenario may have replaced since."""
    return game._seed


def sample_for(game: AnyGame, viewers: Sequence[Thing], seed: int) -> AnyGame:
    """A sample that keeps only what all of the viewers know. With no viewers, what every player knows."""
    twin = game.clone()
    twin._cells = sample_of(game._program, game._cells, viewers, seed)
    twin._seed = twin.seed
    return twin


def before_set_up(
    kind: type[AnyGame], rules: Rules, players: int | Sequence[str], seed: int, keep_stages: bool = False
) -> AnyGame:
    """A game in which no rule has acted yet. With `keep_stages`, its history keeps each stage's first position."""
    game = object.__new__(kind)
    game._prepare(rules, players, seed)
    game._cells[cell.KEEP_STAGES] = keep_stages
    return game


def with_log(game: AnyGame) -> AnyGame:
    """A game that notes the rules' own sentences as it goes. The log of any other is found by playing it again."""
    twin = game.clone()
    twin._cells = told(game._program, game._cells)
    return twin


def without_log(game: GameState) -> None:
    """From now on, play is quicker and the log is slower."""
    game._cells = game._cells[:]
    game._cells[cell.UNTOLD] = True


def arrange(game: GameState, draft: Draft) -> None:
    """Put the game into a position that no rule brought about. Its history notes that, so it can still be saved.

    The options of an open choice are worked out afresh.
    """
    put_in_play(game, draft._cells)


def find_player(colours: Sequence[Thing], name: str) -> Thing:
    """Raises `ValueError` if none of the colours has this name."""
    # Bots ask at every move, and by the exact name.
    found = next((colour for colour in colours if colour.name() == name), None) or names_of(colours).get(name)
    if found is None:
        raise ValueError(f"no player is called {name}. {suggest(name, map(str, colours))}")
    return found


def _seats(rules: Rules, players: int | Sequence[str]) -> tuple[Thing, ...]:
    colours = rules._program.components.players
    count = players if isinstance(players, int) else len(players)
    if refusal := wrong_count(rules._program.checked, count):
        raise ValueError(refusal)
    seats = tuple(colours[:count] if isinstance(players, int) else (find_player(colours, name) for name in players))
    if len(set(seats)) < count:
        raise ValueError("each player needs a colour of their own")
    return seats
