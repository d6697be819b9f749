"""The game of one scenario: setting it up, arranging it, and moving it on past forced choices."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from aoe3.engine.cells import OPEN, SEATS, TURN_ORDER, UNSHUFFLED, Cells
from aoe3.engine.choices import Placement, Refusal
from aoe3.engine.decision import Decision, interpret
from aoe3.engine.game import arrange, cells_of, take
from aoe3.engine.ledger import LedgerLine, read_ledger
from aoe3.engine.places import NumberedSpace, Queue
from aoe3.engine.rules import Rules, program_of
from aoe3.engine.staging import before_set_up, start
from aoe3.engine.things import Thing
from aoe3.engine.wording import listed
from aoe3.language.faults import fault
from aoe3.records.game import Game

if TYPE_CHECKING:
    from aoe3.scenarios.phrasebook import Phrasebook

_OPTIONS_SHOWN = 6


class Mismatch(Exception):
    """A step says what is not so. `actual` says what is."""

    def __init__(self, actual: str) -> None:
        super().__init__(actual)
        self.actual = actual


@lru_cache(maxsize=64)
def opening(rules: Rules, players: int | tuple[str, ...], seed: int, set_up: bool) -> Game:
    """A game whose turn order is that of its seats. A choice in set-up is declined, or else its first option taken."""
    game = before_set_up(Game, rules, players, seed)
    c, stages = cells_of(game)[:], program_of(rules).stages.start
    c[UNSHUFFLED] = True
    arrange(game, c)
    if set_up and stages:
        start(game, None, stages[-1])
        while asked := cells_of(game)[OPEN]:
            take(game, None if None in asked[2] else asked[2][0])
        c = cells_of(game)[:]
        if c[TURN_ORDER] != c[SEATS]:
            c[TURN_ORDER] = c[SEATS]
            arrange(game, c)
    return game


class Play:
    """`first` is the game as the first When found it. `pinned` holds the cells of the piles that a Given has set.

    A Then leaves what explains it in `concerns`, which picks ledger lines, and in `refusal`.
    """

    def __init__(self, book: "Phrasebook", game: Game, language: str = "en") -> None:
        self.book, self.program, self.components = book, book.program, book.program.components
        self.game, self.language = game.clone(), language
        self.first: Game | None = None
        self.pinned: set[int] = set()
        self.may_stop = True
        self.concerns: Callable[[LedgerLine], bool] | None = None
        self.refusal: Refusal | None = None
        self.refused_in: list[str] = []
        self._draft: Cells | None = None

    def draft(self) -> Cells:
        """The position, for a Given to change. A run of Givens makes one entry in the journal."""
        if self._draft is None:
            self._draft = self.now()[:]
        return self._draft

    def now(self) -> Cells:
        """The position once all forced choices are taken."""
        self.pass_forced(lambda decision: False)
        return cells_of(self.game)

    def pass_forced(self, stop_at: Callable[[Decision], bool]) -> Decision | None:
        """Take forced choices, up to one that `stop_at` wants. Returns the choice that is then open."""
        if self._draft is not None:
            draft, self._draft = self._draft, None
            arrange(self.game, draft)
        while (decision := self.game.decision) and not stop_at(decision) and is_forced(self.game):
            take(self.game, cells_of(self.game)[OPEN][2][0])
        return decision

    def require_present(self, things: Iterable[Thing | None]) -> None:
        """Refuse a colour or a numbered space that the rules know and this game lacks."""
        c = cells_of(self.game)
        for thing in things:
            if (
                isinstance(thing, NumberedSpace)
                and isinstance(thing.box, Queue)
                and thing.number > thing.box.capacity(c)
            ):
                raise fault(None, f"{thing.box} has no {thing}", f"It has {thing.box.capacity(c)} in this game.")
            if thing in self.components.players and thing not in c[SEATS]:
                raise fault(None, f"{thing} is not in this game", f"Its players are {listed(self.game.players)}.")

    def begin(self, stage: Thing, stop: bool) -> None:
        if self.now()[OPEN]:
            hint = f"Answer it first. {self.state_of_play()}"
            raise fault(None, f"{stage} cannot start while a choice is open", hint)
        if stage not in self.program.stages.entries:
            raise fault(None, f"{stage} is not in the `sequence` of these rules", "Put it there to play it.")
        self.first = self.first or self.game.clone()
        start(self.game, stage, stage if stop and self.may_stop else None)

    def begin_placing(self) -> None:
        """Start the phase in which figures are placed, unless play has begun."""
        if self.first is None:
            stages = self.program.stages.round
            placing = {choice.site.rule for choice in self.program.choices if isinstance(choice, Placement)}
            self.begin(next((stage for stage in stages if stage.entry in placing), stages[0]), stop=False)

    def answer(self, player: Thing, words: str) -> None:
        """Make the move at the first choice that it fits."""
        refusals: list[Refusal] = []

        def fits(decision: Decision) -> bool:
            if decision.player != player.name():
                return False
            found = interpret(decision, words, self.language)
            refusals.extend([found] if isinstance(found, Refusal) else [])
            return not isinstance(found, Refusal)

        decision = self.pass_forced(fits)
        is_asked = decision is not None and decision.player == player.name()
        if decision and is_asked and decision.why_not(words) is None:
            self.game.choose(words)
            return
        self.refusal = next((each for each in reversed(refusals) if each.condition), None)
        self.refusal = self.refusal or (refusals[-1] if refusals else None)
        if is_asked:
            raise Mismatch("the rules refuse it")
        raise Mismatch("the rules refuse it at a forced choice; after that, " * bool(refusals) + self.state_of_play())

    def state_of_play(self) -> str:
        decision = self.game.decision
        if decision is None:
            return "the game is over" if self.game.over else "no choice is open"
        return f"{decision.player} is to choose: {decision.prompt} ({_some(decision.options)})"

    def ledger(self, language: str = "en") -> list[LedgerLine]:
        """What the rules have done since the first When, or else all that has happened."""
        lines = read_ledger(self.program, cells_of(self.game), language)[len(self.first.ledger) if self.first else 0 :]
        return [line for line in lines if line.source or not self.first]


def is_forced(game: Game) -> bool:
    asked = cells_of(game)[OPEN]
    return bool(asked) and len(asked[2]) == 1


def is_placing(game: Game) -> bool:
    asked = cells_of(game)[OPEN]
    return bool(asked) and isinstance(asked[0], Placement)


def _some(options: Sequence[object]) -> str:
    return "; ".join(map(str, options[:_OPTIONS_SHOWN])) + "; …" * (len(options) > _OPTIONS_SHOWN)
