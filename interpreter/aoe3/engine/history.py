"""The door to what has happened in a game: its journal as typed events, whole or as some players saw it.

For the question why, `steps_to` plays it again and gives each step that the rules took.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from aoe3.engine.compile.narration import Telling, Viewers
from aoe3.engine.runtime import journal
from aoe3.engine.runtime.cells import JOURNAL, Cells, Frame
from aoe3.engine.runtime.choices import Answer, Choice
from aoe3.engine.runtime.option_words import OptionWords
from aoe3.engine.runtime.places import Figures
from aoe3.engine.runtime.things import Holding, Pile, Site, Thing, Value
from aoe3.engine.state import replaying
from aoe3.engine.state.knowledge import knowledge_of
from aoe3.engine.state.open_choice import ChoicePoint
from aoe3.engine.state.position import Position
from aoe3.engine.state.sampling import replayable
from aoe3.engine.tracing.readings import Concealed as Concealed
from aoe3.engine.tracing.readings import Reading as Reading
from aoe3.engine.tracing.readings import Working as Working
from aoe3.engine.tracing.readings import uses_chance as uses_chance
from aoe3.engine.tracing.recording import steps_to as steps_to
from aoe3.engine.tracing.steps import ChoiceStep as ChoiceStep
from aoe3.engine.tracing.steps import LineStep as LineStep
from aoe3.engine.tracing.steps import RoutineStep as RoutineStep
from aoe3.engine.tracing.steps import StageStep as StageStep
from aoe3.engine.tracing.steps import Step as Step
from aoe3.engine.tracing.steps import TriggerStep as TriggerStep
from aoe3.ruleset.entries import Entry


class Moment(NamedTuple):
    """`move` counts the moves made so far. A move's own moment includes it."""

    round: int
    stage: Thing | None
    move: int


@dataclass(slots=True)
class Event:
    when: Moment


@dataclass(slots=True)
class StageBegan(Event):
    """`position` is kept only in a game that was made to keep it."""

    stage: Thing
    position: Position | None


@dataclass(slots=True)
class MoveMade(Event):
    _choice: Choice
    player: Thing
    options: Sequence[Answer]
    answer: Answer

    @property
    def point(self) -> ChoicePoint:
        return self._choice

    def words(self, language: str = "en") -> str:
        return OptionWords(self._choice, self.options).words(self.answer, language)


@dataclass(slots=True)
class UnseenMove(Event):
    """A move whose answer the viewers have not learnt. With `action`, it was that free action."""

    point: ChoicePoint
    player: Thing
    action: Thing | None


@dataclass(slots=True)
class Told(Event):
    """A line that the rules have words for is about to run, or a choice has just been made or passed over."""

    _telling: Telling
    _variables: Frame
    _cells: Cells
    _viewers: Viewers

    @property
    def site(self) -> Site:
        return self._telling.site

    @property
    def is_of_a_move(self) -> bool:
        return self._telling.is_of_a_move

    @property
    def is_passed_over(self) -> bool:
        return self._telling.outcome == "no option"

    def words(self, language: str = "en", amount: int = 0) -> str | None:
        """Empty if the line is to pass in silence, and None if no sentence fits. `amount` is what changed hands."""
        return self._telling.words(self._cells, self._variables, self._viewers, language, amount)

    def rehearse(self, amount: int) -> None:
        """Raises `RulesError` where `words` would leave a sentence out because its formula fails."""
        self._telling.rehearse(self._cells, self._variables, amount)


@dataclass(slots=True)
class Arranged(Event):
    """A scenario or a sample has set the position."""

    before: Position
    after: Position


@dataclass(slots=True)
class Started(Event):
    """Play was started from outside the rules: at `stage`, or with None from the very beginning."""

    stage: Thing | None
    stop_after: Thing | None


@dataclass(slots=True)
class Change(Event):
    """Something that the rule at `site` did."""

    site: Site


@dataclass(slots=True)
class AmountChanged(Change):
    """`subject` is the thing or figure named after `for`."""

    player: Thing
    resource: Thing
    by: int
    subject: Value


@dataclass(slots=True)
class FiguresAdded(Change):
    figures: Figures


@dataclass(slots=True)
class FiguresRemoved(Change):
    figures: Figures


class BoxEmptied(FiguresRemoved):
    """A box has resolved, and its figures have gone back to the supply."""


@dataclass(slots=True)
class FiguresMoved(Change):
    before: Figures
    after: Figures


class FigurePlaced(FiguresMoved):
    """The figure of a placement has gone from hand to its spot."""


@dataclass(slots=True)
class TilesMoved(Change):
    """`is_seen` is set only in the history of some viewers, who then know the tiles even if they stay face down."""

    tiles: tuple[Thing, ...]
    source: Pile
    destination: Pile
    is_seen: bool = False


@dataclass(slots=True)
class UnseenTilesMoved(Change):
    count: int
    source: Pile
    destination: Pile


class TilesDrawn(TilesMoved):
    """Tiles have come off the top of a pile, so chance picked them."""


@dataclass(slots=True)
class MarkerSet(Change):
    marker: Thing
    holder: Thing | None
    old: int
    new: int


class SecretMarkerSet(MarkerSet):
    """Its value need not have changed. Nobody but its holder sees this happen."""


@dataclass(slots=True)
class MarkerRevealed(Change):
    marker: Holding
    players: tuple[Thing, ...]
    value: Value


class MarkerRevealedToOthers(MarkerRevealed):
    """The viewers were not shown it, so `value` is None."""


@dataclass(slots=True)
class TurnOrderSet(Change):
    players: tuple[Thing, ...]


@dataclass(slots=True)
class PileRevealed(Change):
    pile: Pile
    players: tuple[Thing, ...]


@dataclass(slots=True)
class DieRolled(Change):
    sides: int
    result: int


@dataclass(slots=True)
class ValueChanged(Change):
    """A rule has changed the result of a named value, which the next change then used."""

    value: Entry
    old: Value
    new: Value


_CHANGES: dict[str, type[Change]] = {
    journal.AMOUNT: AmountChanged,
    journal.ADDED: FiguresAdded,
    journal.REMOVED: FiguresRemoved,
    journal.EMPTIED: BoxEmptied,
    journal.MOVED: FiguresMoved,
    journal.PLACED: FigurePlaced,
    journal.TILES: TilesMoved,
    journal.DRAWN: TilesDrawn,
    journal.MARKER: MarkerSet,
    journal.UNSEEN_MARKER: MarkerRevealedToOthers,
    journal.SECRET_MARKER: SecretMarkerSet,
    journal.TURN_ORDER: TurnOrderSet,
    journal.ROLL: DieRolled,
    journal.CHANGE: ValueChanged,
}
# These entries end with more than their events tell.
_SHORTENED: dict[str, tuple[type[Change], int]] = {
    journal.REVEAL: (PileRevealed, 5),
    journal.MARKER_SHOWN: (MarkerRevealed, 6),
    journal.SECRET_ROLL: (DieRolled, 5),
}


def history_of(position: Position, first_move: int = 0, told: bool = False) -> list[Event]:
    """All that has led to a position, from the start or from `first_move` on. What is left out costs nothing.

    Only with `told` are the rules' own sentences among the events.
    """
    position = _with_sentences(position) if told else position
    return _events(position, position._cells[JOURNAL], first_move, told)


def history_seen(position: Position, viewers: Iterable[Thing], first_move: int = 0, told: bool = False) -> list[Event]:
    """As `history_of`, but only what all of the viewers have seen. With no viewers, what every player has."""
    position = _with_sentences(position) if told else position
    return _events(position, knowledge_of(position._program, position._cells, viewers).journal, first_move, told)


def _with_sentences(position: Position) -> Position:
    return Position(position.rules, replaying.told(position._program, position._cells))


def history_to_save(position: Position) -> list[Event]:
    """As `history_of`, but a sample's is made up so that it can be played again. It goes back only a stage or so."""
    return _events(position, replayable(position._cells[JOURNAL]), 0)


def changes_by(step: Step) -> list[Change]:
    """What one step did to figures, tiles, resources and markers, hidden ones included."""
    when = Moment(step.round, step.stage, step.position.moves_made)
    entries = journal.entries(step.journal_after, step.position._cells[JOURNAL])
    return [_CHANGES[entry[1]](when, *entry[2:]) for entry in entries if entry[1] in _CHANGES]


def _events(position: Position, entry: journal.Entry, first_move: int, told: bool = False) -> list[Event]:
    rules, components = position.rules, position._program.components
    when = Moment(components.blank[components.round], None, 0)
    chain = []
    move = position.moves_made
    while entry is not None:
        if told or entry[1] != journal.TOLD:
            chain.append(entry)
        if entry[1] in (journal.MOVE, journal.UNSEEN_MOVE):
            move -= 1
        # Only the beginning of a stage says in which round and stage the later entries lie.
        elif entry[1] == journal.STAGE and 0 <= move < first_move:
            when = when._replace(move=move)
            break
        entry = entry[0]
    events: list[Event] = []
    for entry in reversed(chain):
        kind = entry[1]
        if change := _CHANGES.get(kind):
            events.append(change(when, *entry[2:]))
        elif kind == journal.MOVE:
            _, _, (choice, player, options), answer = entry
            when = Moment(when.round, when.stage, when.move + 1)
            events.append(MoveMade(when, choice, player, options, answer))
        elif kind == journal.TOLD:
            _, _, telling, variables, cells, viewers = entry
            events.append(Told(when, telling, variables, cells or position._cells, viewers))
        elif kind == journal.STAGE:
            _, _, stage, round_, cells = entry
            when = Moment(round_, stage, when.move)
            events.append(StageBegan(when, stage, Position(rules, cells) if cells else None))
        elif kind == journal.ARRANGED:
            events.append(Arranged(when, Position(rules, entry[2]), Position(rules, entry[3])))
        elif kind == journal.STARTED:
            events.append(Started(when, *entry[2:]))
        elif kind == journal.UNSEEN_MOVE:
            when = Moment(when.round, when.stage, when.move + 1)
            events.append(UnseenMove(when, *entry[2:]))
        elif kind == journal.UNSEEN_TILES:
            events.append(UnseenTilesMoved(when, entry[2], len(entry[3]), *entry[4:6]))
        elif kind not in journal.SILENT:
            change, end = _SHORTENED[kind]
            events.append(change(when, *entry[2:end]))
    return [event for event in events if event.when.move >= first_move] if first_move > 0 else events
