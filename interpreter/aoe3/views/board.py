"""The board as one viewer sees it: figures, boxes, regions, and all that lies with them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from aoe3.common.faults import RulesError
from aoe3.engine.inspect import (
    Balance,
    Figure,
    Holding,
    Marker,
    NumberedSpace,
    Pile,
    Place,
    Queue,
    StoredPosition,
    Thing,
    Value,
    inspect,
)
from aoe3.language import types as t
from aoe3.ruleset.checked_rules import ROUND
from aoe3.ruleset.entries import BUILT_IN_KINDS
from aoe3.views.hints import has_flag, hints_of
from aoe3.views.prices import price_to_pay
from aoe3.views.sight import Sight

_LONGEST_TRACK = 24

# How many figures there are, by owner and kind.
Troops = dict[Thing, dict[Thing, int]]


@dataclass
class StoreView:
    """A resource, marker or pile. `beside` is the box that it lies in, and `unit` the resource that it counts."""

    thing: Thing
    holder: Thing | None
    beside: Thing | None
    unit: Thing | None
    kind: str


@dataclass
class AmountView(StoreView):
    """A resource or marker. One that `veils` covers its region while it is 0. One that `is_secret` has no `value`."""

    value: int | Thing | None
    veils: bool
    is_secret: bool = False

    @property
    def is_filled(self) -> bool:
        return bool(self.value) or self.is_secret


@dataclass
class TileView:
    """`amount` is the number that the hints put on it, and `marks` are the markers that are set on this `copy`."""

    thing: Thing
    copy: str
    amount: int | None = None
    marks: list[AmountView] = field(default_factory=list)
    is_off: bool = False


@dataclass
class SetView:
    """In `tiles`, a joker is the resource that stands in for it, or the row if the hints name none."""

    row: Thing
    payment: int
    tiles: list[TileView]


@dataclass
class PileView(StoreView):
    """`contents` are all its tiles, which the hints sort into `sets` and single `tiles`. None means unseen.

    It `is_custom` if it holds a designer's own kind of tile, and `is_added` if a variant has brought it in.
    """

    holds: str
    count: int
    face_down: bool
    acts: bool
    is_custom: bool
    is_added: bool
    contents: tuple[Thing, ...] | None = None
    sets: list[SetView] = field(default_factory=list)
    tiles: list[TileView] | None = None

    def all_tiles(self) -> list[TileView]:
        """Those in sets too, in the order of `contents`."""
        laid_out = [*(tile for each in self.sets for tile in each.tiles), *(self.tiles or ())]
        contents = self.contents or ()
        return sorted((each for each in laid_out if each.thing in contents), key=lambda x: contents.index(x.thing))


@dataclass
class RegionView:
    thing: Thing
    figures: Troops
    borders: tuple[Thing, ...]
    veiled: bool


@dataclass
class SpaceView:
    thing: Place
    figure: Figure | None


@dataclass
class BoxView:
    """`figures` are those on no space. It is None for a box that has nothing but spaces."""

    thing: Place
    numbered: list[SpaceView]
    named: list[SpaceView]
    figures: Troops | None


@dataclass
class BoardView:
    """`track` has the age of each round, as far as the hints tell."""

    round: int
    track: list[Thing | None]
    stage: Thing | None
    turn_order: tuple[Thing, ...]
    hands: Troops
    regions: list[RegionView]
    boxes: list[BoxView]
    stores: list[StoreView]

    def tiles_in_sight(self) -> list[Thing]:
        return [tile for store in self.stores if isinstance(store, PileView) for tile in store.contents or ()]

    def stray_stores(self) -> list[StoreView]:
        """Those whose holder has no place on the board, such as a marker of an age or of a good in the supply."""
        in_sight = set(self.tiles_in_sight())
        return [store for store in self.stores if _is_stray(store, in_sight)]


def _is_stray(store: StoreView, tiles_in_sight: set[Thing]) -> bool:
    holder = store.holder
    if holder is None or holder.type in (t.PLAYER, t.REGION, t.BOX):
        return False
    if isinstance(store, AmountView) and holder.entry.is_tile:
        # Or else the whole supply would be listed, each tile with the value that it starts with.
        marker = store.thing.entry
        start = holder.entry.node.mapping("markers").scalar(marker.id) or marker.node.scalar("starts")
        if isinstance(store.value, int):
            is_untouched = store.value == (start.value if start else 0)
        else:
            is_untouched = isinstance(store.value, Thing) and start is not None and store.value.id == start.text
        is_untouched |= store.is_secret
        return holder not in tiles_in_sight and not is_untouched
    return True


def board_of(sight: Sight) -> BoardView:
    return _BoardBuilder(sight).build()


def current_ages(sight: Sight) -> list[Thing]:
    """The results of the named values that have no parameters and give an age."""
    values = inspect(sight.position.rules).source.values
    formulas = {name: value.formula for name, value in values.items() if not value.signature.parameters}
    return [sight.guess.get(name) for name, formula in formulas.items() if formula and formula.term.type == t.AGE]


class _BoardBuilder:
    def __init__(self, sight: Sight) -> None:
        self._sight = sight
        self._position = position = sight.position
        self._inspector = inspect(position.rules)
        self._hints = hints_of(position.rules)
        self._holdings = position.holdings()
        self._markers: dict[str, list[Holding]] = defaultdict(list)
        self._drawn = [each for each in self._holdings if self._hints.is_drawn(each.thing, position.stage)]
        for holding in self._drawn:
            if holding.holder and isinstance(holding, Marker):
                self._markers[holding.holder.own_key].append(holding)
        self._figures: dict[Thing, list[Figure]] = defaultdict(list)
        for figure in position.figures_in_play():
            self._figures[figure.place].append(figure)

    def build(self) -> BoardView:
        position, inspector = self._position, self._inspector
        round_marker = inspector.thing(f"markers.{ROUND}")
        assert round_marker
        places = (*inspector.opening_stages, *inspector.round_stages, *inspector.things("boxes"), *self._figures)
        return BoardView(
            round=position.round,
            track=self._track(round_marker),
            stage=position.stage,
            turn_order=position.turn_order,
            hands=_troops(self._figures[inspector.hand]),
            regions=[self._region(region) for region in inspector.things("regions")],
            boxes=[self._box(box) for box in dict.fromkeys(places) if isinstance(box, Place) and box.type == t.BOX],
            stores=[self._store(each) for each in self._drawn if each.thing is not round_marker],
        )

    def _hint(self, thing: Thing, key: str, *arguments: Thing | int | None) -> Value:
        """Anybody may write a hint's formula, so it gets a guess in place of the hidden tiles."""
        if isinstance(self._position, StoredPosition):
            return None
        return self._hints.work_out(thing, key, self._sight.guess, *arguments)

    def _track(self, marker: Thing) -> list[Thing | None]:
        last = self._hint(marker, "up_to") or 0
        return [self._hint(marker, "period", number) for number in range(1, last + 1)] if last <= _LONGEST_TRACK else []

    def _region(self, region: Thing) -> RegionView:
        veils = (each for each in self._holdings if each.holder is region and has_flag(each.thing, "veils"))
        is_veiled = not all(self._sight.shows(veil) and self._position[veil] for veil in veils)
        return RegionView(region, _troops(self._figures[region]), region.borders, is_veiled)

    def _box(self, box: Place) -> BoxView:
        # A stored position can have figures on more spaces than these rules give the box.
        taken = (place for place in self._figures if isinstance(place, NumberedSpace) and place.box is box)
        numbered = sorted({*self._position.numbered_spaces(box), *taken}, key=lambda space: space.number)
        figures = None if isinstance(box, Queue) else _troops(self._figures[box])
        return BoxView(box, self._spaces(numbered), self._spaces(box.named), figures)

    def _spaces(self, spaces: Iterable[Place]) -> list[SpaceView]:
        return [SpaceView(space, next(iter(self._figures[space]), None)) for space in spaces]

    def _store(self, holding: Holding) -> StoreView:
        return self._pile(holding) if isinstance(holding, Pile) else self._amount_store(holding)

    def _placed(self, holding: Holding) -> tuple[Thing, Thing | None, Thing | None, Thing | None]:
        thing = holding.thing
        return thing, holding.holder, self._hints.named(thing, "beside"), self._hints.named(thing, "unit")

    def _amount_store(self, holding: Holding) -> AmountView:
        kind = "resource" if isinstance(holding, Balance) else "marker"
        is_secret = not self._sight.shows(holding)
        value = None if is_secret else self._position[holding]
        assert not isinstance(value, tuple)
        return AmountView(*self._placed(holding), kind, value, has_flag(holding.thing, "veils"), is_secret)

    def _pile(self, holding: Pile) -> PileView:
        tiles, entry = self._position[holding], holding.thing.entry
        pile = PileView(
            *self._placed(holding),
            kind="pile",
            holds=holding.holds,
            count=len(tiles),
            face_down=holding.face_down,
            acts=entry.acts,
            is_custom=holding.holds not in (*BUILT_IN_KINDS, ""),
            is_added=entry.layer > 0,
        )
        if self._sight.shows(holding):
            self._lay_out(pile, tiles)
        return pile

    def _lay_out(self, pile: PileView, tiles: tuple[Thing, ...]) -> None:
        spare = list(tiles)
        joker = self._hints.named(pile.thing, "joker")
        for each in self._hint(pile.thing, "sets", pile.holder) or ():
            if Counter(each.tiles) <= Counter(spare):
                # Taken out of the pile, as a set does not tell copies apart.
                members = [self._tile(pile, spare.pop(spare.index(tile))) for tile in each.tiles]
                jokers = [TileView(joker or each.row, "")] * each.jokers
                pile.sets.append(SetView(each.row, each.payment, members + jokers))
        if pile.sets:
            spare.sort(key=tiles.index)
        pile.contents = tiles
        pile.tiles = [self._tile(pile, tile, self._amount(pile, tile)) for tile in spare]

    def _tile(self, pile: PileView, tile: Thing, amount: int | None = None) -> TileView:
        markers = (marker for key in dict.fromkeys((tile.key, tile.own_key)) for marker in self._markers.get(key, ()))
        marks = [mark for mark in map(self._amount_store, markers) if mark.is_filled]
        return TileView(tile, tile.own_key, amount, marks, pile.acts and self._is_off(tile, pile.holder))

    def _is_off(self, tile: Thing, holder: Thing | None) -> bool:
        """In a pile that is no player's, it must be off for everybody."""
        if isinstance(self._position, StoredPosition):
            return False
        owners = [holder] if holder and holder.type == t.PLAYER else self._position.seats
        try:
            return not any(self._sight.guess.is_switched_on(tile, owner) for owner in owners)
        except RulesError:
            return False

    def _amount(self, pile: PileView, tile: Thing) -> int | None:
        """The hint's number. On a tile that is being bought, it gives way to what this buyer would pay."""
        amount: int | None = self._hint(pile.thing, "amount", pile.holder, tile)
        if amount is None or pile.holder or not pile.unit:
            return amount
        price = price_to_pay(self._sight, tile, pile.unit)
        return amount if price is None else price


def _troops(figures: Iterable[Figure]) -> Troops:
    troops: Troops = {}
    for (owner, kind), count in Counter((figure.owner, figure.kind) for figure in figures).items():
        troops.setdefault(owner, {})[kind] = count
    return troops
