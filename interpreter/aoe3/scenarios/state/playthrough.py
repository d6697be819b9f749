"""The game of one scenario: setting it up, arranging it, and moving it on past forced choices."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

from aoe3.api import Game
from aoe3.common.faults import fault
from aoe3.common.translation import listed, translate
from aoe3.engine import history
from aoe3.engine.game import Rules, arrange, before_set_up, open_choice, position_of, start, take
from aoe3.engine.history import Event, history_of
from aoe3.engine.inspect import Balance, Draft, NumberedSpace, OpenChoice, Pile, Position, Refusal, Thing, inspect
from aoe3.ruleset.entries import Entry
from aoe3.scenarios.matching.lexicon import Lexicon
from aoe3.scenarios.matching.options import interpret, say_choice
from aoe3.views.ledger import LedgerLine, lines_of

# How many sets of rules the scenarios keep alive. Each takes megabytes, and an outline can have one for each row.
RULES_CACHED = 8


class Mismatch(Exception):
    """A step says what is not so. Its text says what is, in the scenario's language."""


class LoggedChange(NamedTuple):
    """A ledger line, and the part of an event that it is about."""

    event: Event
    line: LedgerLine


@lru_cache(maxsize=RULES_CACHED)
def opening(rules: Rules, players: int | tuple[str, ...], seed: int, set_up: bool) -> Game:
    """A game whose turn order is that of its seats. A choice in set-up is declined, or else its first option taken."""
    game = before_set_up(Game, rules, players, seed)
    draft = position_of(game).draft()
    draft.set_shuffles_players(False)
    arrange(game, draft)
    if set_up and (stages := inspect(rules).opening_stages):
        start(game, None, stages[-1])
        while choice := open_choice(game):
            take(game, None if None in choice.options else choice.options[0])
        draft = position_of(game).draft()
        if draft.turn_order != draft.seats:
            draft.set_turn_order(draft.seats)
            arrange(game, draft)
    return game


def take_forced(game: Game, stop_at: Callable[[OpenChoice], bool] | None = None) -> OpenChoice | None:
    """Take each choice that has one option, up to one that `stop_at` wants. Returns the choice that is then open."""
    while (choice := open_choice(game)) and not (stop_at and stop_at(choice)) and len(choice.options) == 1:
        take(game, choice.options[0])
    return choice


class Playthrough:
    """What the steps of one scenario act on. `settle` is called for a region into which a Given has put figures."""

    def __init__(
        self, game: Game, lexicon: Lexicon, settle: Callable[["Playthrough", Thing], None], language: str
    ) -> None:
        self.game = game.clone()
        self.lexicon = lexicon
        self.inspector = lexicon.inspector
        self.settle = settle
        self.language = language
        self.first: Position | None = None  # as the first When found it
        self.opening = position_of(game)  # before the first Given
        self.pinned: set[Hashable] = set()  # what a Given has set: a holding, or a box or region with a player
        self.taken_back: set[Entry] = set()  # the tiles whose effects in set-up have been undone
        self.is_arranging = False  # whether the step at hand is a Given
        self.may_stop = True  # whether `… resolves` halts play after its box or phase
        # What a step leaves behind to explain its result.
        self.concerns: Callable[[LoggedChange], bool] | None = None
        self.looked_at: list[object] = []  # the things, piles, markers and tie-breaks that it has read
        self.refusal: Refusal | None = None
        self.refused_in: dict[str, str] = {}  # the last refusal's reason by language, and its condition's id under ""
        self.just_fixed: Pile | Literal["dice"] | None = None  # what the last step has fixed the next results of
        self.began_placing: list[Playthrough] = []  # as it stood then. Forks share the list.
        self._draft: Draft | None = None

    def fork(self) -> "Playthrough":
        """A copy that can be looked at and played on without a trace in this one."""
        other = copy(self)
        other.game, other.pinned, other.taken_back = self.game.clone(), set(self.pinned), set(self.taken_back)
        other._draft = self._draft and self._draft.draft()  # noqa: SLF001
        return other

    def draft(self) -> Draft:
        """The position, for a Given to change. A run of Givens makes one event in the history."""
        if self._draft is None:
            self._draft = self.now().draft()
        return self._draft

    def now(self) -> Position:
        """The position once all forced choices are taken."""
        self.pass_forced()
        return position_of(self.game)

    def at_hand(self) -> Position:
        """The position that the step at hand is about, be it a Given or a Then."""
        return self.draft() if self.is_arranging else self.now()

    def pass_forced(self, stop_at: Callable[[OpenChoice], bool] | None = None) -> OpenChoice | None:
        """Put the draft into play, if there is one, and then `take_forced`."""
        if self._draft is not None:
            draft, self._draft = self._draft, None
            arrange(self.game, draft)
        return take_forced(self.game, stop_at)

    def require_present(self, things: Iterable[Thing]) -> None:
        """Refuse a colour or a numbered space that the rules know and this game lacks."""
        position = position_of(self.game)
        for thing in things:
            if isinstance(thing, NumberedSpace) and thing not in (spaces := position.numbered_spaces(thing.box)):
                raise fault(None, f"{thing.box} has no {thing}", f"It has {len(spaces)} in this game.")
            if thing in self.inspector.players and thing not in position.seats:
                raise fault(None, f"{thing} is not in this game", f"Its players are {listed(self.game.players)}.")

    def begin(self, stage: Thing, stop: bool) -> None:
        if self.pass_forced():
            hint = f"Answer it first. {self.state_of_play()}"
            raise fault(None, f"{stage} cannot start while a choice is open", hint)
        if stage not in (*self.inspector.opening_stages, *self.inspector.round_stages):
            raise fault(None, f"{stage} is not in the `sequence` of these rules", "Put it there to play it.")
        self.first = self.first or position_of(self.game)
        start(self.game, stage, stage if stop and self.may_stop else None)

    def begin_placing(self) -> None:
        """Start the phase in which figures are placed, unless play has begun."""
        if self.first is None:
            stages = self.inspector.round_stages
            placing = {point.site.rule for point in self.inspector.choice_points if point.is_placement}
            self.begin(next((stage for stage in stages if stage.entry in placing), stages[0]), stop=False)
            self.began_placing.append(self.fork())

    def answer(self, player: Thing, words: str) -> None:
        """Make the move at the first choice that it fits. Forced choices before that one are taken."""
        refusals: list[Refusal] = []
        while (choice := self.pass_forced(lambda choice: choice.player is player)) and choice.player is player:
            found = interpret(choice, words, self.language)
            if not isinstance(found, Refusal):
                take(self.game, found)
                return
            refusals.insert(0, found)
            if len(choice.options) != 1:
                break
            take(self.game, choice.options[0])
        # The latest refusal explains best, and one with a named condition better still.
        self.refusal = min(refusals, key=lambda refusal: not refusal.condition, default=None)
        if choice and choice.player is player:
            raise Mismatch(translate(self.language, "the rules refuse it"))
        state = self.state_of_play()
        if refusals:
            raise Mismatch(
                translate(self.language, "the rules refuse it at a forced choice; after that, {state}", state=state)
            )
        raise Mismatch(state)

    def state_of_play(self) -> str:
        if choice := open_choice(self.game):
            return say_choice(choice, self.language)
        if self.game.over:
            return translate(self.language, "the game is over")
        return translate(self.language, "no choice is open")

    def gain(self, balance: Balance) -> int:
        """The net change that the rules have made since the first When. What a Given has changed is no gain."""
        now = self.now()
        if self.first is None:
            raise fault(
                None, "a gain or loss counts from the first When, and there has been none", "Use `has` instead."
            )
        since = history_of(now)[len(history_of(self.first)) :]
        given = sum(each.after[balance] - each.before[balance] for each in since if isinstance(each, history.Arranged))
        return now[balance] - self.first[balance] - given

    def changes(self) -> list[LoggedChange]:
        """What the rules have done since the first When. Before that When, all that has happened."""
        events = history_of(position_of(self.game))
        if self.first:
            events = [event for event in events[len(history_of(self.first)) :] if isinstance(event, history.Change)]
        parts = (part for event in events for part in _by_figure(event))
        return [LoggedChange(part, line) for part in parts for line in lines_of(part, self.language)]


def _by_figure(event: Event) -> Sequence[Event]:
    """Split an event about figures into one for each of its ledger lines."""
    if isinstance(event, history.FiguresAdded | history.FiguresRemoved):
        return [replace(event, figures=(figure,) * count) for figure, count in Counter(event.figures).items()]
    if isinstance(event, history.FiguresMoved):
        return [replace(event, before=(old,), after=(new,)) for old, new in zip(event.before, event.after, strict=True)]
    return [event]
