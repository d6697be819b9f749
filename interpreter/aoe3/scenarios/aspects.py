"""The parts of a position that steps speak of. Each can be read, set, and put into a step's words.

So one description serves a Given, a Then, the `actual` of a failure, and an exported scenario.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from aoe3.engine import cells as cell
from aoe3.engine.cells import Cells
from aoe3.engine.changes import is_known
from aoe3.engine.ledger import LedgerLine
from aoe3.engine.places import Place, Queue
from aoe3.engine.things import Pile, Thing
from aoe3.engine.wording import counted, listed, say, whereabouts
from aoe3.language import types as t
from aoe3.language.faults import fault
from aoe3.scenarios import tiles
from aoe3.scenarios.play import Mismatch, Play
from aoe3.scenarios.slots import Held


class Aspect:
    def read(self, c: Cells) -> Any:
        raise NotImplementedError

    def write(self, play: Play, value: Any) -> None:
        raise NotImplementedError

    def say(self, value: Any) -> str:
        """The step that states this value, in the words that every game has."""
        raise NotImplementedError

    def same(self, one: Any, other: Any) -> bool:
        return bool(one == other)

    def concerns(self, line: LedgerLine) -> bool:
        return False

    def check(self, play: Play, value: Any) -> None:
        actual = self.read(play.now())
        play.concerns = self.concerns
        if not self.same(actual, value):
            raise Mismatch(play.book.say(self, actual, play.now()))


@dataclass(frozen=True)
class Amount(Aspect):
    player: Thing
    resource: Thing
    slot: int

    def read(self, c: Cells) -> Any:
        return c[self.slot]

    def write(self, play: Play, value: int) -> None:
        if value < 0 and not self.resource.entry.node.flag("can_be_negative"):
            raise fault(None, f"nobody can have {counted(value, self.resource)}", "Give 0 or more.")
        play.draft()[self.slot] = value

    def say(self, value: int) -> str:
        return f"{self.player} has {counted(value, self.resource)}"

    def concerns(self, line: LedgerLine) -> bool:
        return (line.kind, line.player, line.what) == ("resource", self.player.name(), self.resource.id)


@dataclass(frozen=True)
class Marker(Aspect):
    held: Held

    def read(self, c: Cells) -> Any:
        return c[self.held.slot]

    def write(self, play: Play, value: int) -> None:
        self._check_type(play, value)
        play.draft()[self.held.slot] = value

    def check(self, play: Play, value: int) -> None:
        self._check_type(play, value)
        super().check(play, value)

    def say(self, value: int) -> str:
        return f"{_owned(self.held.thing, self.held.holder, 'the marker ')} is {say(value)}"

    def concerns(self, line: LedgerLine) -> bool:
        return line.kind == "marker" and line.what == self.held.thing.id and str(self.held.holder or "") in line.words

    def _check_type(self, play: Play, value: int) -> None:
        is_switch = isinstance(play.components.blank[self.held.slot], bool)
        if is_switch != isinstance(value, bool):
            hint = "It is yes or no." if is_switch else "It is a number."
            raise fault(None, f"the marker {self.held.thing} cannot be {say(value)}", hint)


@dataclass(frozen=True)
class TurnOrder(Aspect):
    def read(self, c: Cells) -> Any:
        return c[cell.TURN_ORDER]

    def write(self, play: Play, value: tuple[Thing, ...]) -> None:
        if Counter(value) != Counter(play.draft()[cell.SEATS]):
            raise fault(None, "the turn order must name each player once", f"They are {listed(play.game.players)}.")
        play.draft()[cell.TURN_ORDER] = value

    def say(self, value: tuple[Thing, ...]) -> str:
        return f"the turn order is {', '.join(map(str, value))}"

    def concerns(self, line: LedgerLine) -> bool:
        return line.what == "turn_order"


@dataclass(frozen=True)
class Tiles(Aspect):
    pile: Pile

    def read(self, c: Cells) -> Any:
        return c[self.pile.slot]

    def write(self, play: Play, value: Sequence[Thing]) -> None:
        tiles.lay(play, self.pile, value)

    def say(self, value: Sequence[Thing]) -> str:
        return f"the pile {say_pile(self.pile, '')} " + (f"contains {say_tiles(value)}" if value else "is empty")

    def same(self, one: Sequence[Thing], other: Sequence[Thing]) -> bool:
        return Counter(one) == Counter(other)

    def concerns(self, line: LedgerLine) -> bool:
        return line.kind in ("tiles", "reveal") and say_pile(self.pile) in line.words


@dataclass(frozen=True)
class Sight(Aspect):
    """Whether these players know a pile's tiles. None if only some of them do."""

    players: tuple[Thing, ...]
    pile: Pile

    def read(self, c: Cells) -> Any:
        known = {is_known(c, self.pile, player) for player in self.players}
        return known.pop() if len(known) == 1 else None

    def write(self, play: Play, value: bool) -> None:
        if not self.pile.face_down and not value:
            raise fault(None, f"{say_pile(self.pile)} lies face up, for all to see", "Name a face-down pile.")
        c, slot = play.draft(), self.pile.slot
        others = c[cell.SEEN].get(slot, frozenset()).difference(self.players)
        c[cell.SEEN] = {**c[cell.SEEN], slot: others.union(self.players) if value else others}

    def say(self, value: bool | None) -> str:
        who = "only some of " * (value is None) + say(self.players)
        return f"{who} {'have' if self.players[1:] else 'has'}{' not' * (value is False)} seen {say_pile(self.pile)}"

    def concerns(self, line: LedgerLine) -> bool:
        return Tiles(self.pile).concerns(line)


@dataclass(frozen=True)
class Figures(Aspect):
    """The kinds of one player's figures in a place."""

    player: Thing
    place: Place

    def read(self, c: Cells) -> Any:
        return tuple(figure.kind for figure in self.place.figures_of(c, self.player))

    def write(self, play: Play, value: Sequence[Thing]) -> None:
        c = play.draft()
        takes_over = value and self.place.type == t.SPACE
        for figure in self.place.figures(c) if takes_over else self.place.figures_of(c, self.player):
            figure.place.take(c, figure)
        _put(play, self.place, [(self.player, kind) for kind in value])

    def say(self, value: Sequence[Thing]) -> str:
        group = listed([counted(count, kind) for kind, count in Counter(value).items()]) if value else "no figures"
        return f"{self.player} has {group} {whereabouts(self.place)}"

    def same(self, one: Sequence[Thing], other: Sequence[Thing]) -> bool:
        return Counter(one) == Counter(other)

    def concerns(self, line: LedgerLine) -> bool:
        return line.player == self.player.name() and Lineup(self.place).concerns(line)


@dataclass(frozen=True)
class Lineup(Aspect):
    """The owner and kind of every figure in a place: on its numbered spaces, or with `whole` on any."""

    place: Place
    whole: bool = False

    def read(self, c: Cells) -> Any:
        return tuple((figure.owner, figure.kind) for figure in self._figures(c))

    def write(self, play: Play, value: Sequence[tuple[Thing, Thing]]) -> None:
        c = play.draft()
        for figure in self._figures(c):
            figure.place.take(c, figure)
        _put(play, self.place, value)

    def say(self, value: Sequence[tuple[Thing, Thing]]) -> str:
        name = whereabouts(self.place).partition(" ")[2]
        if value and self.place.type == t.SPACE:
            return Figures(value[0][0], self.place).say([value[0][1]])
        if not value:
            return f"{name} holds nobody" if self.place.named and not self.whole else f"{name} is empty"
        return f"{name} holds {', '.join(f'{owner} {kind}' for owner, kind in value)}"

    def same(self, one: Sequence[Any], other: Sequence[Any]) -> bool:
        return tuple(one) == tuple(other) if isinstance(self.place, Queue) else Counter(one) == Counter(other)

    def concerns(self, line: LedgerLine) -> bool:
        return line.kind == "figures" and self.place.box.name() in line.words

    def _figures(self, c: Cells) -> list[Any]:
        return [figure for figure in self.place.figures(c) if self.whole or figure.place not in self.place.named]


@dataclass(frozen=True)
class Chance(Aspect):
    """How often a stream of chance has been used, which with the seed settles its next result."""

    stream: str

    def read(self, c: Cells) -> Any:
        return c[cell.CHANCE].get(self.stream, 0)

    def write(self, play: Play, value: int) -> None:
        play.draft()[cell.CHANCE] = {**play.draft()[cell.CHANCE], self.stream: value}

    def say(self, value: int) -> str:
        return f'the chance "{self.stream}" has been used {value} time{"s" * (value != 1)}'


@dataclass(frozen=True)
class Metric(Aspect):
    """A figure of the balance reports, which is either counted in `slot` or worked out by `formula`."""

    metric: Thing
    slot: int | None
    formula: Callable[[Cells], int] | None

    def read(self, c: Cells) -> Any:
        return self.formula(c[:]) if self.formula else c[self.slot or 0]

    def write(self, play: Play, value: int) -> None:
        if self.slot is None:
            raise fault(None, f"the metric {self.metric} follows from the position", "Set what it measures.")
        play.draft()[self.slot] = value

    def say(self, value: int) -> str:
        return f"the metric {self.metric} is {value}"


@dataclass(frozen=True)
class PluginState(Aspect):
    plugin: str

    def read(self, c: Cells) -> Any:
        return json.loads(c[cell.PLUGIN_STATE].get(self.plugin, "{}"))

    def write(self, play: Play, value: Any) -> None:
        c = play.draft()
        c[cell.PLUGIN_STATE] = {**c[cell.PLUGIN_STATE], self.plugin: json.dumps(value, sort_keys=True)}

    def say(self, value: Any) -> str:
        # A step loses doubled spaces, and reads <this> as a placeholder.
        text = json.dumps(value).replace("  ", " \\u0020").replace("<", "\\u003c")
        return f"the state of the plugin {self.plugin} is {text}"

    def concerns(self, line: LedgerLine) -> bool:
        return line.plugin == self.plugin


def say_pile(pile: Pile, article: str = "the ") -> str:
    return _owned(pile.thing, pile.holder, article)


def say_tiles(found: Iterable[Thing]) -> str:
    """In their order, with a count for each run of like tiles."""
    runs = [(tile, len(list(run))) for tile, run in groupby(found)]
    return ", ".join(f"{count} " * (count > 1) + _say_tile(tile) for tile, count in runs)


def _say_tile(tile: Thing) -> str:
    if "=" not in tile.id:  # a made-up tile has its numbers as its id
        return tile.name()
    return f"{tile.entry.section[:-1]}({' '.join(f'{key}={value}' for key, value in tile.numbers.items())})"


def _owned(thing: Thing, holder: Thing | None, article: str) -> str:
    return f"{holder}'s {thing}" if holder else f"{article}{thing}"


def _put(play: Play, place: Place, figures: Sequence[tuple[Thing, Thing]]) -> None:
    c = play.draft()
    for owner, kind in figures:
        if not place.has_room(c):
            box = place.box
            hint = f"In this game, {box} has {box.capacity(c)} numbered spaces. " if isinstance(box, Queue) else ""
            hint += f"A space takes one figure, as in `{whereabouts(box.named[0])}`." if box.named else ""
            raise fault(None, f"there is no room for these figures {whereabouts(place)}", hint.strip())
        place.put(c, kind, owner)
    if figures and place.type == t.REGION:
        play.book.settle(play, place)
