"""Lays the board out as tables of text."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rich.text import Text

from aoe3.cli.terminal.screen import Cell, Screen, joined, styled
from aoe3.engine.inspect import Thing, counted, say
from aoe3.language import types as t
from aoe3.rulebook.prose import capitalised
from aoe3.views.board import AmountView, PileView, SpaceView, StoreView, TileView, Troops, board_of, current_ages
from aoe3.views.sight import Sight
from aoe3.views.texts import Texts

_GREY_WITHIN = 40

Rows = Iterator[list[Cell]]


def player_name(player: Thing) -> Text:
    """In the colour of the player's display hint, unless that is a grey, which could be the terminal's background."""
    colour = player.entry.node.mapping("display").text("colour")
    channels = bytes.fromhex(colour.removeprefix("#"))
    is_vivid = channels and max(channels) - min(channels) > _GREY_WITHIN
    return styled(player, f"bold {colour}" if is_vivid else "bold")


def draw_game(screen: Screen, sight: Sight, since: Sight | None = None) -> None:
    """`since` is an earlier board that is still on the screen. The parts that are as they were are left out."""
    position, ages = sight.position, current_ages(sight)
    title = [f"Round {position.round}", *map(str, ages)]
    if position.stage:
        title.append("game over" if position.over else position.stage.name())
    screen.heading(f"=== {', '.join(title)} ===")
    tables = BoardTables(sight)
    if ages and not since:
        screen.say(" ".join(tables.texts.of(age.entry) for age in ages), "dim")
    tables.draw(screen, BoardTables(since) if since else None)


class BoardTables:
    def __init__(self, sight: Sight) -> None:
        self._board = board_of(sight)
        self.texts = Texts(sight.position.rules, len(sight.position.seats))

    def draw(self, screen: Screen, since: "BoardTables | None" = None) -> None:
        resources = list(dict.fromkeys(store.thing for store in self._board.stores if store.kind == "resource"))
        headers = ["Turn order", *(resource.entry.plural() for resource in resources), "in hand"]
        screen.table(self._player_rows(resources), headers, right=range(1, len(resources) + 1), indent=0)
        earlier = since.parts() if since else []
        for rows in self.parts():
            if rows and rows not in earlier:
                screen.say()
                screen.table(rows, indent=0)

    def parts(self) -> list[list[list[Cell]]]:
        return [
            list(rows) for rows in (self._holding_rows(), self._region_rows(), self._shared_rows(), self._box_rows())
        ]

    def about(self, tile: Thing) -> str:
        """The remarks on this very copy where it lies, and the text of a designer's own tile."""
        piles = (store for store in self._board.stores if isinstance(store, PileView))
        lying = ((pile, each) for pile in piles for each in pile.all_tiles() if each.thing is tile)
        remarks = next((_remarks(pile, each, pile.is_custom) for pile, each in lying), "")
        return f"{remarks} {self.texts.of(tile.entry) if tile.entry.section == 'tiles' else ''}".strip()

    def _player_rows(self, resources: list[Thing]) -> Rows:
        stores = (each for each in self._board.stores if isinstance(each, AmountView))
        amounts = {(each.holder, each.thing): each.value for each in stores if isinstance(each.value, int)}
        for player in self._board.turn_order:
            held = [_amount(amounts.get((player, resource)) or 0, resource) for resource in resources]
            yield [player_name(player), *held, _counts(self._board.hands.get(player, {})) or "-"]

    def _holding_rows(self) -> Rows:
        for player in self._board.turn_order:
            if held := "\n".join(self._belongings(player)):
                yield [player_name(player), held]

    def _region_rows(self) -> Rows:
        for region in self._board.regions:
            belongings = styled("; ".join(self._belongings(region.thing)), "dim")
            yield [region.thing.name(), belongings, self._troops(region.figures)]

    def _box_rows(self) -> Rows:
        for box in self._board.boxes:
            taken = [space for space in box.numbered if space.figure]
            named = [space for space in box.named if space.figure or not space.thing.entry.node.flag("reserved")]
            parts: list[Cell] = [_space(space.thing.number, space) for space in taken]
            parts.append(self._troops(box.figures or {}))
            parts += [_space(space.thing, space) for space in named]
            filled = f"{len(taken)}/{len(box.numbered)}" if box.numbered else ""
            yield [box.thing.name(), styled(filled, "dim"), joined([*parts, *self._belongings(box.thing)], "  ")]

    def _shared_rows(self) -> Rows:
        """What lies with no player, region or box."""
        face_down = []
        for store in (store for store in self._board.stores if store.holder is None):
            name = store.thing.name()
            if isinstance(store, AmountView):
                yield [capitalised(name), _value(store)]
            elif isinstance(store, PileView) and store.contents:
                yield [capitalised(name), self._explained(store)]
            elif isinstance(store, PileView) and store.count:
                face_down.append(f"{name} {store.count}")
        strays = self._board.stray_stores()
        for holder in dict.fromkeys(store.holder for store in strays):
            if holder and (held := self._described(store for store in strays if store.holder == holder)):
                yield [capitalised(holder.name()), "; ".join(held)]
        if face_down:
            yield ["Face down", styled(", ".join(face_down), "dim")]

    def _belongings(self, holder: Thing) -> list[str]:
        return self._described(store for store in self._board.stores if store.holder is holder)

    def _described(self, stores: Iterable[StoreView]) -> list[str]:
        piles, markers = [], []
        for store in stores:
            if isinstance(store, PileView) and store.is_custom and store.contents:
                piles += [f"{store.thing}: {line}" for line in self._explained(store).splitlines()]
            elif isinstance(store, PileView) and store.count:
                piles.append(_pile(store))
            elif isinstance(store, AmountView) and store.kind == "marker" and store.is_filled:
                markers.append(_marker(store))
        return piles + markers

    def _explained(self, pile: PileView) -> str:
        """A line for each tile, with its price and text. Goods have nothing to explain, and share one line."""
        names = _tile_names(pile, with_amounts=True)
        texts = {tile: self.texts.of(tile.entry) for _, tile in names if tile.type != t.GOOD}
        if not any(texts.values()):
            return ", ".join(name for name, _ in names)
        return "\n".join(f"{name}: {texts[tile]}" if texts.get(tile) else name for name, tile in names)

    def _troops(self, troops: Troops) -> Text:
        owners = (owner for owner in self._board.turn_order if owner in troops)
        return joined((joined([player_name(owner), _counts(troops[owner])], " ") for owner in owners), "; ")


def _amount(amount: int, resource: Thing) -> str:
    return counted(amount, resource) if "symbol" in resource.entry.node else str(amount)


def _counts(figures: dict[Thing, int]) -> str:
    return ", ".join(counted(count, kind) for kind, count in figures.items())


def _space(label: object, space: SpaceView) -> Text:
    standing = [player_name(space.figure.owner), styled(space.figure.kind)] if space.figure else []
    return joined([f"[{label}]", *standing], " ")


def _marker(marker: AmountView) -> str:
    return marker.thing.name() if marker.value is True else f"{marker.thing}: {_value(marker)}"


def _value(marker: AmountView) -> str:
    if marker.is_secret:
        return "secret"
    return _amount(marker.value, marker.unit) if type(marker.value) is int and marker.unit else say(marker.value)


def _pile(pile: PileView) -> str:
    if pile.contents is None:
        return f"{pile.thing} face down ({pile.count})" if pile.count > 1 else f"{pile.thing} face down"
    names = ", ".join(name for name, _ in _tile_names(pile))
    if pile.holder and pile.holder.type == t.PLAYER:
        return f"{pile.thing}: {names}"
    if all(tile.type == t.DISCOVERY and tile.numbers for tile in pile.contents):
        return ", ".join(f"{pile.thing} with {_numbers(tile)}" for tile in pile.contents)
    return names


def _tile_names(pile: PileView, with_amounts: bool = False) -> list[tuple[str, Thing]]:
    """Copies are counted together as far as they look alike."""
    alike = Counter((tile.thing, _remarks(pile, tile, with_amounts)) for tile in pile.all_tiles())
    return [
        (f"{tile}{remarks}" if count == 1 else f"{tile} x{count}{remarks}", tile)
        for (tile, remarks), count in alike.items()
    ]


def _remarks(pile: PileView, tile: TileView, with_amount: bool) -> str:
    remarks = [_marker(mark) for mark in tile.marks]
    # A tile on offer says so if it is free. Elsewhere a 0 is left out.
    if with_amount and pile.unit and tile.amount is not None and (tile.amount or not pile.holder):
        remarks.insert(0, counted(tile.amount, pile.unit))
    if tile.is_off:
        remarks.append("switched off")
    return f" ({', '.join(remarks)})" if remarks else ""


def _numbers(tile: Thing) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {say(value)}" for name, value in sorted(tile.numbers.items()))
