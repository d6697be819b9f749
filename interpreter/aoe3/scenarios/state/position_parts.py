"""The parts of a position that steps speak of. Each can be read, set, and put into a step's words.

So one class serves a Given, a Then, the `actual` of a failure, and an exported scenario.
"""

import json
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from aoe3.common.faults import fault
from aoe3.common.json_data import Json
from aoe3.common.translation import listed, translate
from aoe3.engine import history
from aoe3.engine.inspect import (
    Figure,
    Holding,
    MadeUpTile,
    Place,
    Position,
    Queue,
    Thing,
    TileCopy,
    Value,
    counted,
    say,
    say_place,
    whereabouts,
)
from aoe3.language import types as t
from aoe3.scenarios.state.playthrough import LoggedChange, Playthrough
from aoe3.views.why.phrases import Phrases

T = TypeVar("T")
Things = tuple[Thing, ...]
OwnersAndKinds = tuple[tuple[Thing, Thing], ...]


class PositionPart(ABC, Generic[T]):
    @abstractmethod
    def read(self, position: Position) -> T: ...

    @abstractmethod
    def write(self, play: Playthrough, value: T) -> None: ...

    @abstractmethod
    def say(self, value: T) -> str:
        """The built-in step that states this value."""

    @abstractmethod
    def tell(self, value: T, language: str) -> str:
        """The value as a clause in any language."""

    def same(self, one: T, other: T) -> bool:
        return one == other

    def concerns(self, change: LoggedChange) -> bool:
        """Whether the change helps to explain this part's value."""
        return False

    def look(self, play: Playthrough) -> T:
        """Read it for a Then, whose result this part's changes explain."""
        play.concerns = self.concerns
        play.looked_at += vars(self).values()
        return self.read(play.now())

    def check(self, play: Playthrough, value: T) -> None:
        actual = self.look(play)
        if not self.same(actual, value):
            raise WrongValue(self, actual if _names_a_copy(value) else without_copy_numbers(actual))


AnyPart = PositionPart[Value]


@dataclass
class WrongValue(Exception):
    """A part has another value than a Then says. The phrasebook words it, as the game may have its own phrase."""

    part: AnyPart
    actual: Value


@dataclass(frozen=True)
class HeldPart(PositionPart[T]):
    """A resource, marker or pile."""

    holding: Holding

    def read(self, position: Position) -> T:
        return cast(T, position[self.holding])

    def tell(self, value: T, language: str) -> str:
        return Phrases(language).state(self.holding, value)


class ResourceAmount(HeldPart[int]):
    def write(self, play: Playthrough, value: int) -> None:
        if value < 0 and not self.holding.thing.entry.node.flag("can_be_negative"):
            raise fault(None, f"nobody can have {counted(value, self.holding.thing)}", "Give 0 or more.")
        play.draft()[self.holding] = value
        play.pinned.add(self.holding)

    def say(self, value: int) -> str:
        return f"{self.holding.holder} has {counted(value, self.holding.thing)}"

    def concerns(self, change: LoggedChange) -> bool:
        line = change.line
        return (line.kind, line.player, line.what) == ("resource", str(self.holding.holder), self.holding.thing.id)


class MarkerValue(HeldPart[int | Thing | None]):
    def write(self, play: Playthrough, value: int | Thing | None) -> None:
        self._check_type(play, value)
        draft = play.draft()
        if self.holding.secret and draft[self.holding] != value:
            draft.set_known(self.holding, draft.seats, False)
        draft[self.holding] = value
        play.pinned.add(self.holding)

    def check(self, play: Playthrough, value: int | Thing | None) -> None:
        self._check_type(play, value)
        super().check(play, value)

    def say(self, value: int | Thing | None) -> str:
        blank = "nobody" if self.holding.thing.entry.node.text("holds") == "player" else "nothing"
        said = say_thing(value) if isinstance(value, Thing) else blank if value is None else say(value)
        return f"{say_holding(self.holding, 'the marker ')} is {said}"

    def same(self, one: int | Thing | None, other: int | Thing | None) -> bool:
        return one is other if isinstance(other, TileCopy) else one == other

    def concerns(self, change: LoggedChange) -> bool:
        event, held = change.event, self.holding
        return isinstance(event, history.MarkerSet) and event.marker is held.thing and event.holder is held.holder

    def _check_type(self, play: Playthrough, value: int | Thing | None) -> None:
        store = play.inspector.source.stores[self.holding.thing.entry]
        given = value.type if isinstance(value, Thing) else t.TRUTH if isinstance(value, bool) else t.NUMBER
        if not (store.can_be_blank if value is None else given.fits(store.type)):
            hint = "It is yes or no." if store.type is t.TRUTH else f"It is {store.type}."
            said = "nothing" if value is None else say(value)
            raise fault(None, f"the marker {self.holding.thing} cannot be {said}", hint)


@dataclass(frozen=True)
class TurnOrder(PositionPart[Things]):
    def read(self, position: Position) -> Things:
        return position.turn_order

    def write(self, play: Playthrough, value: Things) -> None:
        if Counter(value) != Counter(play.draft().seats):
            raise fault(None, "the turn order must name each player once", f"They are {listed(play.game.players)}.")
        play.draft().set_turn_order(value)

    def say(self, value: Things) -> str:
        return f"the turn order is {', '.join(map(str, value))}"

    def tell(self, value: Things, language: str) -> str:
        return translate(language, "the turn order is {players}", players=say(value, language))

    def concerns(self, change: LoggedChange) -> bool:
        return isinstance(change.event, history.TurnOrderSet)


@dataclass(frozen=True)
class PlayerFigures(PositionPart[Things]):
    """The kinds of one player's figures in a place."""

    player: Thing
    place: Place

    def read(self, position: Position) -> Things:
        return tuple(figure.kind for figure in position.figures(self.place, self.player))

    def tell(self, value: Things, language: str) -> str:
        return Phrases(language).troop(self.player, value, self.place)

    def write(self, play: Playthrough, value: Things) -> None:
        # A space holds one figure, so whoever stood there must go.
        owner = None if value and self.place.type == t.SPACE else self.player
        _replace(play, self.place, play.draft().figures(self.place, owner), [(self.player, kind) for kind in value])
        play.pinned.add((self.place.box, self.player))

    def say(self, value: Things) -> str:
        group = listed([counted(count, kind) for kind, count in Counter(value).items()]) if value else "no figures"
        return f"{self.player} has {group} {whereabouts(self.place)}"

    def same(self, one: Things, other: Things) -> bool:
        return Counter(one) == Counter(other)

    def concerns(self, change: LoggedChange) -> bool:
        return any(each.owner is self.player and each.place.box is self.place.box for each in _figures_in(change))


@dataclass(frozen=True)
class Lineup(PositionPart[OwnersAndKinds]):
    """The owner and kind of every figure in a place: on its numbered spaces, or with `whole` on any."""

    place: Place
    whole: bool = False

    def read(self, position: Position) -> OwnersAndKinds:
        return tuple((figure.owner, figure.kind) for figure in self._figures(position))

    def write(self, play: Playthrough, value: OwnersAndKinds) -> None:
        _replace(play, self.place, self._figures(play.draft()), value)
        play.pinned.update((self.place.box, player) for player in play.opening.seats)

    def say(self, value: OwnersAndKinds) -> str:
        name = say_place(self.place)
        if not value:
            return f"{name} holds nobody" if self.place.named and not self.whole else f"{name} is empty"
        if self.place.type == t.SPACE:
            owner, kind = value[0]
            return PlayerFigures(owner, self.place).say((kind,))
        return f"{name} holds {', '.join(f'{owner} {kind}' for owner, kind in value)}"

    def tell(self, value: OwnersAndKinds, language: str) -> str:
        figures = [f"{kind.name(language)} ({owner.name(language)})" for owner, kind in value]
        held = listed(figures, language) if figures else translate(language, "no figures")
        return f"{Phrases(language).at(self.place)}: {held}"

    def same(self, one: OwnersAndKinds, other: OwnersAndKinds) -> bool:
        return one == other if isinstance(self.place, Queue) else Counter(one) == Counter(other)

    def concerns(self, change: LoggedChange) -> bool:
        return any(figure.place.box is self.place.box for figure in _figures_in(change))

    def _figures(self, position: Position) -> list[Figure]:
        return [figure for figure in position.figures(self.place) if self.whole or figure.place not in self.place.named]


@dataclass(frozen=True)
class ChanceUsed(PositionPart[int]):
    """How often a stream of chance has been used, which with the seed settles its next result."""

    stream: str

    def read(self, position: Position) -> int:
        return position.chance_used.get(self.stream, 0)

    def write(self, play: Playthrough, value: int) -> None:
        play.draft().set_chance_used(self.stream, value)

    def say(self, value: int) -> str:
        return f'the chance "{self.stream}" has been used {value} {"time" if value == 1 else "times"}'

    def tell(self, value: int, language: str) -> str:
        return translate(language, "{name} is {value}", name=self.stream, value=value)


@dataclass(frozen=True)
class MetricValue(PositionPart[int]):
    metric: Thing

    def read(self, position: Position) -> int:
        return position.metric(self.metric)

    def write(self, play: Playthrough, value: int) -> None:
        if not self.metric.entry.node.text("counts"):
            raise fault(None, f"the metric {self.metric} follows from the position", "Set what it measures.")
        play.draft().set_count(self.metric, value)

    def say(self, value: int) -> str:
        return f"the metric {self.metric} is {value}"

    def tell(self, value: int, language: str) -> str:
        return translate(language, "{name} is {value}", name=self.metric.name(language), value=value)


@dataclass(frozen=True)
class PluginState(PositionPart[Json]):
    plugin: str

    def read(self, position: Position) -> Json:
        return position.plugin_state(self.plugin)

    def write(self, play: Playthrough, value: Json) -> None:
        play.draft().set_plugin_state(self.plugin, value)

    def say(self, value: Json) -> str:
        # A step loses doubled spaces, and reads <this> as a placeholder.
        text = json.dumps(value).replace("  ", " \\u0020").replace("<", "\\u003c")
        return f"the state of the plugin {self.plugin} is {text}"

    def tell(self, value: Json, language: str) -> str:
        return translate(language, "{name} is {value}", name=self.plugin, value=json.dumps(value, ensure_ascii=False))

    def concerns(self, change: LoggedChange) -> bool:
        return change.line.plugin == self.plugin


def without_copy_numbers(value: Value, keep: Container[Thing] = ()) -> Value:
    """The value with each copy of a tile as just that tile, unless the tile is one to `keep`."""
    if isinstance(value, tuple):
        return tuple(without_copy_numbers(each, keep) for each in value)
    return value.original if isinstance(value, TileCopy) and value not in keep else value


def _names_a_copy(value: Value) -> bool:
    return any(isinstance(each, TileCopy) for each in (value if isinstance(value, tuple) else [value]))


def say_thing(thing: Thing) -> str:
    """As a step names it, which tells the copies of a tile apart."""
    if isinstance(thing, MadeUpTile):
        return f"{thing.entry.section[:-1]}({' '.join(f'{key}={value}' for key, value in thing.numbers.items())})"
    return f"{thing} (copy {thing.copy})" if isinstance(thing, TileCopy) else thing.name()


def say_holding(holding: Holding, article: str = "the ") -> str:
    return f"{say_thing(holding.holder)}'s {holding.thing}" if holding.holder else f"{article}{holding.thing}"


def _figures_in(change: LoggedChange) -> Sequence[Figure]:
    event = change.event
    if isinstance(event, history.FiguresMoved):
        return event.before + event.after
    return event.figures if isinstance(event, history.FiguresAdded | history.FiguresRemoved) else ()


def _replace(play: Playthrough, place: Place, old: Iterable[Figure], new: Sequence[tuple[Thing, Thing]]) -> None:
    draft, box = play.draft(), place.box
    draft.remove(old)
    for owner, kind in new:
        if not draft.has_room(place):
            count = len(draft.numbered_spaces(box))
            hint = f"In this game, {box} has {count} numbered spaces. " if isinstance(box, Queue) else ""
            hint += f"A space takes one figure, as in `{whereabouts(box.named[0])}`." if box.named else ""
            raise fault(None, f"there is no room for these figures {whereabouts(place)}", hint.strip())
        draft.put(kind, owner, place)
    if new and place.type == t.REGION:
        play.settle(play, place)
