"""The parts of a position that are about tiles, and about who knows a pile or marker."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby

from aoe3.common.faults import fault
from aoe3.common.translation import translate
from aoe3.engine import history
from aoe3.engine.inspect import Holding, Pile, Position, Thing, say
from aoe3.scenarios.state import tile_supply
from aoe3.scenarios.state.playthrough import LoggedChange, Playthrough
from aoe3.scenarios.state.position_parts import HeldPart, MarkerValue, PositionPart, Things, say_holding, say_thing
from aoe3.views.why.phrases import Phrases, counted_tiles


@dataclass(frozen=True)
class PileTiles(HeldPart[Things]):
    """With `may_copy`, a Given can have a tile of which every copy is in use."""

    holding: Pile
    may_copy: bool = field(default=False, compare=False)

    def write(self, play: Playthrough, value: Things) -> None:
        tile_supply.lay(play, self.holding, value, self.may_copy)

    def check(self, play: Playthrough, value: Things) -> None:
        super().check(play, tile_supply.for_pile(play, self.holding, value))

    def say(self, value: Things) -> str:
        contents = f"contains {say_tiles(value)}" if value else "is empty"
        return f"the pile {say_holding(self.holding, '')} {contents}"

    def same(self, one: Things, other: Things) -> bool:
        return _are_alike(one, other)

    def concerns(self, change: LoggedChange) -> bool:
        event = change.event
        if isinstance(event, history.TilesMoved):
            return self.holding in (event.source, event.destination)
        return isinstance(event, history.PileRevealed) and event.pile is self.holding


class NextDraws(PileTiles):
    """The tiles that a pile gives next. Only a Given speaks of them."""

    def write(self, play: Playthrough, value: Things) -> None:
        tile_supply.fix_draws(play, self.holding, value)

    def say(self, value: Things) -> str:
        return f"the next draws from {say_holding(self.holding)} are {say_tiles(value)}"


@dataclass(frozen=True)
class PlayerTiles(PositionPart[Things]):
    """A player's tiles of one kind, in all the `piles` that the player has for it."""

    player: Thing
    kind: Thing
    piles: tuple[Pile, ...]

    def read(self, position: Position) -> Things:
        return tuple(tile for pile in self.piles for tile in position[pile])

    def write(self, play: Playthrough, value: Things) -> None:
        """They go where they act."""
        targets = [pile for pile in self.piles if pile.thing.entry.acts] or self.piles
        if value and len(targets) > 1:
            hint = f"Name one, as in `{say_holding(targets[-1])} holds {say_tiles(value)}`."
            raise fault(None, f"{self.player} has several piles for {self.kind.entry.plural()}", hint)
        for pile in sorted(self.piles, key=lambda pile: pile is targets[0]):
            PileTiles(pile).write(play, value if pile is targets[0] else ())

    def say(self, value: Things) -> str:
        return f"{self.player} has {say_tiles(value) or f'no {self.kind.entry.plural()}'}"

    def tell(self, value: Things, language: str) -> str:
        none = translate(language, "no {things}", things=self.kind.entry.plural(language))
        return Phrases(language).has(self.player.name(language), counted_tiles(value, language) if value else none)

    def same(self, one: Things, other: Things) -> bool:
        return _are_alike(one, other)

    def concerns(self, change: LoggedChange) -> bool:
        return any(PileTiles(pile).concerns(change) for pile in self.piles)


@dataclass(frozen=True)
class Known(PositionPart[bool | None]):
    """Whether a pile or marker lies open to these players. None if it does only to some of them."""

    players: Things
    holding: Holding

    def read(self, position: Position) -> bool | None:
        known = {position.knows(player, self.holding) for player in self.players}
        return known.pop() if len(known) == 1 else None

    def write(self, play: Playthrough, value: bool | None) -> None:
        held, name = self.holding, say_holding(self.holding)
        if not value and not held.hidden:
            hint = "Name a face-down pile." if isinstance(held, Pile) else "Give the marker `secret: yes`."
            raise fault(None, f"{name} lies face up, for all to see", hint)
        if not value and held.secret and held.holder in self.players:
            raise fault(None, f"{held.holder} always knows {name}", "Name only the other players.")
        play.draft().set_known(held, self.players, bool(value))

    def say(self, value: bool | None) -> str:
        who = f"only some of {say(self.players)}" if value is None else say(self.players)
        have = "have" if len(self.players) > 1 else "has"
        return f"{who} {have} {'not seen' if value is False else 'seen'} {say_holding(self.holding)}"

    def tell(self, value: bool | None, language: str) -> str:
        words = {"who": say(self.players, language), "what": Phrases(language).holding(self.holding)}
        if value is None:
            return translate(language, "{what} is partly known to {who}", **words)
        if value:
            return translate(language, "{what} is known to {who}", **words)
        return translate(language, "{what} is not known to {who}", **words)

    def concerns(self, change: LoggedChange) -> bool:
        if isinstance(self.holding, Pile):
            return PileTiles(self.holding).concerns(change)
        is_shown = isinstance(change.event, history.MarkerRevealed) and change.event.marker is self.holding
        return is_shown or MarkerValue(self.holding).concerns(change)


@dataclass(frozen=True)
class TilesKnown(Known):
    """As the board goes by: a player also knows the tiles that he or she has followed into the pile."""

    holding: Pile

    def read(self, position: Position) -> bool | None:
        if not position[self.holding]:
            raise fault(None, f"{say_holding(self.holding)} is empty", "There is nothing to know of it.")
        known = set()
        for player in self.players:
            is_open = position.knows(player, self.holding)
            known |= {is_open or tile is not None for tile in position.tiles_seen([player], self.holding)}
        return known.pop() if len(known) == 1 else None

    def say(self, value: bool | None) -> str:
        if value is None:
            return f"a part of {say_holding(self.holding)} is known to {say(self.players)}, or all of it to some"
        return super().say(value)


def say_tiles(tiles: Iterable[Thing]) -> str:
    """In their order, with a count for each run of like tiles."""
    runs = ((name, len(list(run))) for name, run in groupby(map(say_thing, tiles)))
    return ", ".join(f"{count} {name}" if count > 1 else name for name, count in runs)


def _are_alike(actual: Things, stated: Things) -> bool:
    return len(actual) == len(stated) and tile_supply.includes(actual, stated)
