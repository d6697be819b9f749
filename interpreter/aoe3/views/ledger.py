"""The events of a game in words, as ledger lines and moves. No line tells its viewers what they have not seen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from aoe3.common.translation import translate
from aoe3.engine import history
from aoe3.engine.history import Event, history_of, history_seen
from aoe3.engine.inspect import Position, Thing, verb_of
from aoe3.views.event_words import describe

# Those who look together. With none it is all the players, and None is somebody who may know every answer and marker.
Viewers = Sequence[Thing] | None


@dataclass(frozen=True)
class LedgerLine:
    """One change and its cause. `str(line)` says it in words.

    `kind` is `resource`, `figures`, `tiles`, `marker`, `reveal`, `roll`, or `change` for a named value that a
    rule changed just before the following lines used it. `what` is an id, or None for a tile that stayed
    face down, and `amount` is what `player` gained or lost. `rule` is the entry that holds the line at
    `source`, or `plugins.NAME`. `subject` is the entry named after `for`. `move` counts the moves made before.
    """

    round: int
    stage: str | None
    move: int
    kind: str
    player: str | None
    what: str | None
    amount: int
    words: str
    rule: str
    source: str
    subject: str | None = None
    plugin: str | None = None

    def __str__(self) -> str:
        return self.words


@dataclass(frozen=True)
class Move:
    """A choice that was made, in words that `Game.choose` takes. An unseen one reads `(in secret)`."""

    round: int
    player: str
    words: str

    def __str__(self) -> str:
        return f"{self.player}: {self.words}"


def events_for(position: Position, viewers: Viewers, first_move: int = 0, told: bool = False) -> list[Event]:
    if viewers is None:
        return history_of(position, first_move, told)
    return history_seen(position, viewers, first_move, told)


def moves_of(position: Position, viewers: Viewers = ()) -> list[Move]:
    made = (each for each in events_for(position, viewers) if isinstance(each, history.MoveMade | history.UnseenMove))
    return [Move(move.when.round, move.player.name(), move_words(move)) for move in made]


def move_words(move: history.MoveMade | history.UnseenMove, language: str = "en") -> str:
    if isinstance(move, history.MoveMade):
        return move.words(language)
    words = translate(language, "(in secret)")
    return f"{verb_of(move.action, language)} {words}" if move.action else words


def ledger_of(position: Position, language: str = "en", viewers: Viewers = ()) -> list[LedgerLine]:
    return [line for event in events_for(position, viewers) for line in lines_of(event, language)]


def lines_of(event: Event, language: str = "en") -> Iterator[LedgerLine]:
    """The ledger lines for one event: none if it changes nothing, and several if it changes several things."""
    site = event.site if isinstance(event, history.Change) else None
    round_, stage, move = event.when
    for said in describe(event, language):
        yield LedgerLine(
            round=round_,
            stage=stage.id if stage else None,
            move=move,
            kind=said.kind,
            player=said.player.name() if said.player else None,
            what=said.what,
            amount=said.amount,
            words=said.words,
            rule=site.key if site else "position",
            source=str(site.location) if site else "",
            subject=said.subject,
            plugin=site.location.file.plugin if site else None,
        )
