"""A game in progress, and what one player sees of it."""

import secrets
from collections.abc import Sequence
from typing import Any, Self

from aoe3.engine import journal
from aoe3.engine.cells import CHOICES, FRAME, JOURNAL, OPEN, OVER, SEATS, SEED, STAGE, TURN_ORDER, WORK, Cells
from aoe3.engine.choices import Refusal
from aoe3.engine.decision import Decision, IllegalChoice, Option, interpret
from aoe3.engine.ledger import LedgerLine, Move, read_ledger, read_moves
from aoe3.engine.machine import new_frame, outermost_frame
from aoe3.engine.options import FreeAction
from aoe3.engine.position import deal_afresh, visible_position, whole_position
from aoe3.engine.program import Program
from aoe3.engine.rules import Rules, program_of
from aoe3.engine.things import Thing
from aoe3.engine.wording import spellings, tokens
from aoe3.language import limits
from aoe3.language.faults import fault, suggest


class Game:
    """A game that has been set up and waits at a choice, or is over.

    `players` is a number, or the colours by name. Without a seed, a fresh one is drawn.
    """

    __slots__ = ("_cells", "_program", "_rules", "_seed")

    def __init__(self, rules: Rules, players: int | Sequence[str] = 4, seed: int | None = None) -> None:
        self._prepare(rules, players, seed)
        self._program.machine.run(self._cells, outermost_frame(), self._program.stages.first)

    def _prepare(self, rules: Rules, players: int | Sequence[str], seed: int | None) -> None:
        self._rules, self._program = rules, program_of(rules)
        self._seed = secrets.randbelow(10**9) if seed is None else int(seed)
        self._cells = self._program.new_position(_seats(rules, players), self._seed)

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def seed(self) -> int:
        return int(self._cells[SEED])

    @property
    def players(self) -> list[str]:
        return [player.name() for player in self._cells[SEATS]]

    @property
    def turn_order(self) -> list[str]:
        return [player.name() for player in self._cells[TURN_ORDER]]

    @property
    def round(self) -> int:
        return int(self._cells[self._program.components.round])

    @property
    def stage(self) -> str | None:
        """The id of the box or phase being played."""
        return self._cells[STAGE].id if self._cells[STAGE] else None

    @property
    def over(self) -> bool:
        return self._cells[OVER]  # type: ignore[no-any-return]

    @property
    def decision(self) -> Decision | None:
        """The open choice, or None once the game is over."""
        return Decision(self._program, self._cells) if self._cells[OPEN] else None

    @property
    def scores(self) -> dict[str, int]:
        return {player.name(): standing[0] for player, standing in self._standings().items()}

    @property
    def winners(self) -> list[str]:
        """After all tie-breaks. Empty until the game is over."""
        standings = self._standings() if self.over else {}
        return [player.name() for player, standing in standings.items() if standing == max(standings.values())]

    @property
    def ledger(self) -> list[LedgerLine]:
        return read_ledger(self._program, self._cells)

    @property
    def moves(self) -> list[Move]:
        return read_moves(self._program, self._cells)

    @property
    def position(self) -> dict[str, Any]:
        """The whole position as JSON data, hidden tiles included."""
        return whole_position(self._program.components, self._cells)

    def get(self, formula: str, /, **names: Any) -> Any:
        """Work out a formula of the effect language, such as `red.money`."""
        return self._program.snippets.get(self._cells, formula, names)

    def choose(self, option: Option | str) -> None:
        """Take an option or a free action, or their words. Anything else raises `IllegalChoice`."""
        if type(option) is not Option or option._decision._cells is not self._cells:
            option = self._interpret(option)
        take(self, option._value)

    def clone(self) -> Self:
        twin = object.__new__(type(self))
        twin._rules, twin._program, twin._seed, twin._cells = self._rules, self._program, self._seed, self._cells
        return twin

    def sample(self, player: str | None, seed: int) -> Self:
        """A clone in which all that the player cannot see, future draws included, is dealt afresh."""
        twin, c = self.clone(), self._cells[:]
        deal_afresh(self._program.components, c, self._seat(player), seed)
        arrange(twin, c)
        return twin

    def view(self, player: str | None) -> "View":
        """What one player sees, or with None what everybody sees."""
        return View(self.clone(), self._seat(player))

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, memo: Any) -> Self:
        return self.clone()

    def __repr__(self) -> str:
        return f"<Game: {', '.join(self.players)}; {'over' if self.over else f'round {self.round}'}>"

    def _seat(self, name: str | None) -> Thing | None:
        return None if name is None else _colour(self._cells[SEATS], name)

    def _standings(self) -> dict[Thing, list[int]]:
        c, ranking = self._cells[:], self._program.checked.sections["ranking"]
        measures = [measure for entry in ranking if (measure := self._program.field(entry, "by"))]
        return {player: [measure(c, player) for measure in measures] for player in c[SEATS]}

    def _interpret(self, option: object) -> Option:
        decision = self.decision
        if decision is None:
            raise IllegalChoice(str(option), "The game is over." if self.over else "No choice is open.")
        if not isinstance(option, Option | str):
            raise IllegalChoice(repr(option), "Give one of `decision.options`, or its words.")
        found = interpret(decision, str(option))
        if isinstance(found, Refusal):
            raise IllegalChoice(str(option), found.reason, str(found.site.location))
        return found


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
        asked = self._game._cells[OPEN]
        return self._game.decision if asked and asked[1] is self._viewer else None

    @property
    def position(self) -> dict[str, Any]:
        """As `Game.position`, without chance, and with None for each tile that the player has not seen."""
        return visible_position(self._game._program.components, self._game._cells, self._viewer)

    def get(self, formula: str, /, **names: Any) -> Any:
        """Work out a formula. Where it reads a hidden tile, it gets a guess."""
        return self.sample(0).get(formula, **names)

    def sample(self, seed: int) -> Game:
        """A game that looks the same to this player, to try moves on."""
        return self._game.sample(self.player, seed)


# What the package's own later stages may do to a game, and its users may not.


def cells_of(game: Game) -> Cells:
    """The position, which clones share: copy it before any change."""
    return game._cells


def first_seed(game: Game) -> int:
    """The seed that the game began with, which a sample or a scenario may have replaced since."""
    return game._seed


def take(game: Game, value: Any) -> None:
    """Answer the open choice with one of its plain option values, unchecked."""
    c = game._cells[:]
    asked, v = c[OPEN], c[FRAME][:]
    choice = asked[0]
    c[OPEN], c[WORK], c[JOURNAL] = None, 0, (c[JOURNAL], journal.MOVE, asked, value)
    c[CHOICES] += 1
    if c[CHOICES] > limits.CHOICES_IN_A_GAME:
        message = f"the game has not ended after {limits.CHOICES_IN_A_GAME:,} choices"
        raise fault(choice.site.location, message, "Check that a rule reaches `end the game`.")
    if value is None:
        pc = choice.declined
    elif type(value) is FreeAction:
        action = game._program.checked.actions[value.action.id]
        v, pc = (
            new_frame([asked[1], value.subject], action.size, v, choice.asks),
            game._program.routines.entries[action],
        )
    else:
        v[choice.slot + 1], pc = value, choice.chosen
    game._program.machine.run(c, v, pc)
    game._cells = c


def arrange(game: Game, c: Cells) -> None:
    """Put the game into a position that no rule brought about. The journal notes it, so it can be saved.

    The options of an open choice are worked out afresh.
    """
    c[JOURNAL] = game._cells[JOURNAL]
    c[JOURNAL] = (c[JOURNAL], journal.ARRANGED, game._cells, c[:])
    if asked := c[OPEN]:
        c[OPEN], c[WORK] = None, 0
        game._program.machine.run(c, c[FRAME][:], asked[0].asks)
    game._cells = c


def _seats(rules: Rules, players: int | Sequence[str]) -> tuple[Thing, ...]:
    program: Program = program_of(rules)
    colours, counts = program.components.players, rules.player_counts
    count = players if isinstance(players, int) else len(players)
    if count not in counts:
        raise ValueError(f"these rules are for {counts.start} to {counts.stop - 1} players, not {count}")
    seats = tuple(colours[:count] if isinstance(players, int) else (_colour(colours, name) for name in players))
    if len(set(seats)) < count:
        raise ValueError("each player needs a colour of their own")
    return seats


def _colour(colours: Sequence[Thing], name: str) -> Thing:
    for colour in colours:
        if name == colour.name():
            return colour
    for colour in colours:
        if tokens(name) in map(tokens, spellings(colour)):
            return colour
    raise ValueError(f"no player is called {name}. {suggest(name, map(str, colours))}")
