"""A position as a picture: the map, the boxes that are in use, and what each player has."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from aoe3.engine.inspect import Position, Thing, counted, say
from aoe3.ruleset.reading.nodes import Scalar, Sequence
from aoe3.views.board import AmountView, BoxView, PileView, RegionView, StoreView, Troops, board_of
from aoe3.views.sight import Sight
from aoe3.views.why.phrases import counted_tiles

_NO_COLOUR = "#8d8678"
_LIGHT_FROM = 145
Corners = list[tuple[float, float]]


class Chip(NamedTuple):
    """A player's figures in one place. `label` is what fits on the map, and `words` says it all."""

    colour: str
    ink: str
    label: str
    words: str


class Area(NamedTuple):
    """A region, box or player. Only a region that has `shapes` is on the map."""

    name: str
    colour: str
    chips: list[Chip]
    holds: list[str]
    shapes: tuple[Corners, ...] = ()
    centre: tuple[float, float] = (0, 0)
    is_veiled: bool = False


@dataclass(frozen=True)
class Diagram:
    round: int
    regions: list[Area]
    boxes: list[Area]
    players: list[Area]

    @property
    def view_box(self) -> str:
        """The map's extent, as SVG takes it. Empty if no region has a shape."""
        corners = [corner for region in self.regions for shape in region.shapes for corner in shape]
        if not corners:
            return ""
        (left, right), (top, bottom) = ((min(axis) - 20, max(axis) + 20) for axis in zip(*corners, strict=True))
        return f"{left:g} {top:g} {right - left:g} {bottom - top:g}"


def diagram_of(position: Position, language: str) -> Diagram:
    """What lies face down is left out, as at a table."""
    board, painter = board_of(Sight(position)), _Painter(language)
    for store in board.stores:
        painter.note(store)
    boxes = map(painter.box, board.boxes)
    return Diagram(
        board.round,
        [painter.region(region) for region in board.regions],
        [box for box in boxes if box.chips],
        [painter.player(player) for player in board.turn_order],
    )


class _Painter:
    def __init__(self, language: str) -> None:
        self._language = language
        self._holds: dict[Thing | None, list[str]] = defaultdict(list)

    def note(self, store: StoreView) -> None:
        language, name, holds = (
            self._language,
            store.thing.name(self._language),
            self._holds[store.holder or store.beside],
        )
        if isinstance(store, PileView) and store.contents:
            holds.append(f"{name}: {counted_tiles(store.contents, language)}")
        elif isinstance(store, AmountView) and store.kind == "resource" and isinstance(store.value, int):
            holds.append(counted(store.value, store.thing, language))
        elif isinstance(store, AmountView) and store.value and not store.veils:
            holds.append(f"{name}: {say(store.value, language)}")

    def region(self, view: RegionView) -> Area:
        region, shapes = view.thing, _shapes(view.thing, "outline")
        middle = next(iter(_shapes(region, "centre") or shapes), [(0, 0)])
        centre = fmean(x for x, _ in middle), fmean(y for _, y in middle)
        name, chips = region.name(self._language), list(self._chips(view.figures))
        return Area(name, _colour(region), chips, self._holds[region], shapes, centre, view.veiled)

    def box(self, view: BoxView) -> Area:
        chips = list(self._chips(view.figures or {}))
        for space in (*view.numbered, *view.named):
            if figure := space.figure:
                (chip,) = self._chips({figure.owner: {figure.kind: 1}})
                chips.append(chip._replace(words=f"{chip.words} ({space.thing.name(self._language)})"))
        return Area(view.thing.name(self._language), _colour(view.thing), chips, self._holds[view.thing])

    def player(self, player: Thing) -> Area:
        return Area(player.name(self._language), _colour(player), [], self._holds[player])

    def _chips(self, troops: Troops) -> Iterator[Chip]:
        for player, kinds in troops.items():
            name, colour = player.name(self._language), _colour(player)
            figures = ", ".join(counted(count, kind, self._language) for kind, count in kinds.items())
            yield Chip(colour, _ink_on(colour), f"{name[:1]}{sum(kinds.values())}", f"{name}: {figures}")


def _colour(thing: Thing) -> str:
    return thing.entry.node.mapping("display").text("colour") or _NO_COLOUR


def _ink_on(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return "#22201c" if 0.299 * red + 0.587 * green + 0.114 * blue > _LIGHT_FROM else "#fff"


def _shapes(region: Thing, hint: str) -> tuple[Corners, ...]:
    node = region.entry.node.mapping("display").values.get(hint)
    texts = [each.text for each in (node.items if isinstance(node, Sequence) else [node]) if isinstance(each, Scalar)]
    return tuple([(float(x), float(y)) for x, y in (pair.split(",") for pair in text.split())] for text in texts)
