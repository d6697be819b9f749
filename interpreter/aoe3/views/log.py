"""The log of a game: each move, and all that followed from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from aoe3.engine import history
from aoe3.engine.history import Event
from aoe3.engine.inspect import FreeAction, Position, Site, Thing
from aoe3.language import types as t
from aoe3.views.event_words import EventLine, describe, move_sentence, sets_points
from aoe3.views.hints import has_flag
from aoe3.views.ledger import Viewers, events_for


@dataclass(kw_only=True)
class LogLine(EventLine):
    """`kind` is `move`, that of a ledger line, or `story` for a sentence about no change.

    `move` counts the moves made so far, the line's own included.
    A `chore` is routine that a front end may fold away. `changes` are the lines just before this one in which
    other rules changed a value that it used, such as a price.
    """

    move: int
    round: int
    stage: Thing | None
    rule: Site | None
    chore: bool = False
    changes: list["LogLine"] = field(default_factory=list)

    @property
    def rule_key(self) -> str:
        return self.rule.key if self.rule else "position"


def log_of(position: Position, language: str = "en", first_move: int = 0, viewers: Viewers = ()) -> list[LogLine]:
    writer, events = _Writer(language), events_for(position, viewers, first_move, told=True)
    for index, event in enumerate(events):
        if isinstance(event, history.MoveMade | history.UnseenMove):
            writer.move(event)
        elif isinstance(event, history.Told):
            writer.tell(event, _amount_at(events, index))
        else:
            writer.change(event)
    return writer.log


def rehearse_log(position: Position) -> None:
    """Raises `RulesError` for a sentence that the log would leave out because its formula fails."""
    events = history.history_of(position, told=True)
    for index, event in enumerate(events):
        if isinstance(event, history.Told):
            event.rehearse(_amount_at(events, index))


def _amount_at(events: Sequence[Event], told: int) -> int:
    """What changed hands in the line that the event with this index tells of."""
    line = events[told]
    assert isinstance(line, history.Told)
    for index in range(told + 1, len(events)):
        event = events[index]
        if not isinstance(event, history.ValueChanged | history.DieRolled):
            return abs(event.by) if isinstance(event, history.AmountChanged) and event.site is line.site else 0
    return 0


class _Writer:
    """A rule's own sentence takes the place of the stock ones for all that its line does."""

    def __init__(self, language: str) -> None:
        self.log: list[LogLine] = []
        self._language = language
        # The changed values that no line has used yet, and how many of them came before the last sentence.
        self._changes: list[LogLine] = []
        self._earlier = 0
        # The last move, and the free action that it was while no sentence has told of that.
        self._move: LogLine | None = None
        self._action: Thing | None = None
        # The line that a sentence has just told of, and its place in the log until a change is joined to it.
        self._told: Site | None = None
        self._story: int | None = None

    def move(self, move: history.MoveMade | history.UnseenMove) -> None:
        site, words = move.point.site, move_sentence(move, self._language)
        answer = move.answer if isinstance(move, history.MoveMade) else None
        self._action = answer.action if isinstance(answer, FreeAction) else None
        if not (self._action or move.point.is_placement):
            words = self._with_cause(words, site)
        self._move, self._told = _line(move, EventLine("move", words, player=move.player), site), None
        self.log.append(self._move)

    def tell(self, told: history.Told, amount: int) -> None:
        words = told.words(self._language, amount)
        self._told, self._story = None if words is None else told.site, None
        self._earlier = len(self._changes) if words else 0
        if not words:
            return
        is_the_action = self._action is not None and told.site.rule is self._action.entry
        if self._move and (told.is_of_a_move or is_the_action):
            self._move.words, self._action = words, None
        else:
            words = self._with_cause(words, told.site) if told.is_passed_over else words
            self._story = len(self.log)
            self.log.append(_line(told, EventLine("story", words), told.site))

    def change(self, event: Event) -> None:
        site = event.site if isinstance(event, history.Change) else None
        if site is not self._told and not isinstance(event, history.ValueChanged | history.DieRolled):
            self._told = self._story = None
        has_words = site is not None and (site is self._told or site.is_silent)
        is_told = has_words and not isinstance(event, history.DieRolled | history.ValueChanged)
        for said in describe(event, self._language):
            line = _line(event, said, site, _is_chore(event, said))
            is_value = isinstance(event, history.ValueChanged)
            if site and (said.subject != site.key or said.kind == "tiles") and not _is_own_points(event):
                line.words = self._with_cause(line.words, site, always=is_value)
            if is_value:
                self._changes.append(line)
            else:
                self._attach(line, is_shown=said.kind == "resource" or not is_told)
            if _is_left_out(event, said):
                continue
            if is_told and self._story is not None:
                # The sentence comes after the rolls and changed values that its line has used.
                line.words, line.chore, self._story = self.log.pop(self._story).words, False, None
            elif is_told and said.kind == "resource":
                line.chore = True  # accounts need every amount
            elif is_told:
                continue
            self.log.append(line)

    def _attach(self, line: LogLine, is_shown: bool) -> None:
        """Put the changed values behind what a player got. Left out: a tile that only sets its own points."""
        for index, change in enumerate(self._changes):
            is_near = (change.move, change.stage) == (line.move, line.stage)
            if line.player and is_near and change.rule_key != line.subject:
                change.chore = not is_shown or index < self._earlier
                line.changes.append(change)
        self._changes, self._earlier = [], 0

    def _with_cause(self, words: str, site: Site, always: bool = False) -> str:
        """The heading names the box or phase. Whatever acts from outside of it is named in the line."""
        rule = site.rule
        is_outside = rule and (always or rule.is_tile or rule.section in ("figures", "rules"))
        name = rule.name(self._language) if rule and is_outside else ""
        return f"{name[0].upper()}{name[1:]}: {words}" if name else words


def _line(event: Event, said: EventLine, site: Site | None, chore: bool = False) -> LogLine:
    round_, stage, move = event.when
    return LogLine(**vars(said), move=move, round=round_, stage=stage, rule=site, chore=chore)


def _is_own_points(event: Event) -> bool:
    return isinstance(event, history.ValueChanged) and sets_points(event)


def _is_chore(event: Event, line: EventLine) -> bool:
    """True for emptying a box, for tiles that no player gives or gets, and for a changed value until it is attached."""
    if isinstance(event, history.TilesMoved):
        turns_up_discovery = line.what is not None and event.tiles[0].type == t.DISCOVERY
        comes_into_play = line.what is not None and event.destination.thing.entry.acts
        return line.player is None and not (turns_up_discovery or comes_into_play)
    if isinstance(event, history.UnseenTilesMoved):
        return line.player is None
    return isinstance(event, history.BoxEmptied | history.ValueChanged)


def _is_left_out(event: Event, line: EventLine) -> bool:
    """A placed figure only repeats its move, and a hidden marker is the rules' own bookkeeping."""
    if isinstance(event, history.TilesMoved | history.UnseenTilesMoved):
        # The ledger has the same words twice for a tile that one player's pile gives and another gets.
        taker = event.destination.holder
        return line.amount < 0 and taker is not None and taker.type == t.PLAYER
    if isinstance(event, history.MarkerSet):
        return has_flag(event.marker, "hidden")
    return isinstance(event, history.FigurePlaced)
