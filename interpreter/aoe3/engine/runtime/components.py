"""Makes a thing of every entry, and gives each part of the position its cell."""

from aoe3.engine.runtime import cells as cell
from aoe3.engine.runtime.cells import Cells
from aoe3.engine.runtime.places import ChangingQueue, Hand, NamedSpace, Place, Pool, Queue
from aoe3.engine.runtime.things import Balance, Holding, MadeUpTile, Marker, Pile, Thing, TileCopy
from aoe3.language import types as t
from aoe3.language.terms import Store
from aoe3.ruleset.binding.glossary import HAND, TURN_ORDER
from aoe3.ruleset.binding.stores import first_value
from aoe3.ruleset.checked_rules import ROUND, CheckedRules
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.nodes import Mapping


class Components:
    """`blank` is the position before anything has been shuffled or dealt."""

    def __init__(self, rules: CheckedRules) -> None:
        self.blank: Cells = [None] * cell.FIRST_FREE
        self.things: dict[Entry, Thing] = {}
        self.sections: dict[str, list[Thing]] = {}
        for section, entries in rules.sections.items():
            self.sections[section] = [self._make(rules, entry, index) for index, entry in enumerate(entries)]
        self.copies = [copy for thing in self.things.values() for copy in self._tell_apart(rules, thing)]
        self.by_key = {thing.own_key: thing for thing in (*self.things.values(), *self.copies)}
        kinds = rules.sections["tile_kinds"]
        self.tiles = {kind.id: [self.things[tile] for tile in kind.tiles] for kind in kinds}
        self.players = self.sections["players"]
        self.hand = self._make_hand(rules)
        self.places = [thing for thing in (*self.things.values(), self.hand) if isinstance(thing, Place)]
        self.boxes = [place for place in self.places if place.type == t.BOX]
        self._link()

        # A store's offset from its holder's `base`, or its cell if it is kept only once.
        self.offsets: dict[Store, int] = {TURN_ORDER: cell.TURN_ORDER}
        self.stores = {store: self.things[entry] for entry, store in rules.stores.items()}
        self._entries = rules.sections
        self.holdings: dict[tuple[Thing, str], Holding] = {}
        self.piles: dict[int, Pile] = {}
        for holder in (None, *self.things.values(), *self.copies):
            self._lay_out(holder)
        self.hidden = [holding for holding in self.holdings.values() if holding.hidden]
        self.has_secret_markers = any(isinstance(holding, Marker) for holding in self.hidden)
        self.round = self.holding(self.by_key[f"markers.{ROUND}"]).slot
        counted = sorted({metric.node.text("counts") for metric in rules.sections["metrics"]} - {""})
        self.tallies = {name: self._reserve(0) for name in counted}

    def holding(self, thing: Thing, holder: Thing | None = None) -> Holding:
        """Raises `KeyError` for a marker of each copy, unless the holder is one of the copies."""
        if holder and (thing, holder.own_key) not in self.holdings:
            holder = holder.original
        return self.holdings[thing, holder.own_key if holder else ""]

    def slots(self, store: Store) -> list[int]:
        return [self.offsets[store] + (holder.base if holder else 0) for holder in self.holders(store)]

    def holders(self, store: Store) -> list[Thing | None]:
        if not store.of:
            return [None]
        things = (thing for thing in self.things.values() if thing.type == store.of)
        return [each for thing in things for each in (store.each_copy and thing.copies) or (thing,)]

    def tiles_for(self, pile: Store) -> list[Thing]:
        kind = self.stores[pile].entry.tile_kind
        return self.tiles[kind.id] if kind else []

    def tile(self, kind: str, numbers: dict[str, int | bool]) -> Thing:
        """The tile with these numbers. If the game has none, one is made up, as a scenario may ask."""
        if known := next((tile for tile in self.tiles[kind] if tile.numbers == numbers), None):
            return known
        return MadeUpTile(self.by_key[f"tile_kinds.{kind}"].entry, numbers, self.hand.entry.location)

    def _tell_apart(self, rules: CheckedRules, tile: Thing) -> tuple[TileCopy, ...]:
        count = tile.entry.node.number("copies", 1)
        if tile.type in rules.glossary.told_apart and count > 1:
            tile.copies = tuple(TileCopy(tile, copy + 1) for copy in range(count))
        return tile.copies

    def _reserve(self, *values: object) -> int:
        self.blank += values
        return len(self.blank) - len(values)

    def _make(self, rules: CheckedRules, entry: Entry, index: int) -> Thing:
        node = entry.node
        thing: Thing
        if entry.type == t.SPACE:
            thing = self._place(NamedSpace, entry, ())
        elif entry.type == t.BOX and node.text("spaces", "0" if entry.parts else "unlimited") != "unlimited":
            thing = self._place(ChangingQueue if rules.has_changing_spaces(entry) else Queue, entry, (), 0)
        elif entry.type in (t.BOX, t.REGION):
            thing = self._pool(entry)
        else:
            thing = Thing(entry)
        thing.index = index
        self.things[entry] = thing
        return thing

    def _place(self, kind: type[Place], entry: Entry, *blank: object) -> Place:
        return kind(entry, self._reserve(*blank), self.sections["players"], self.sections["figures"])

    def _pool(self, entry: Entry, kind: type[Pool] = Pool) -> Place:
        return self._place(kind, entry, *[()] * len(self.sections["players"]))

    def _make_hand(self, rules: CheckedRules) -> Place:
        at = rules.layers.root.location
        hand = self._pool(Entry(("places", HAND), Mapping(at), at), Hand)
        hand.type, hand.key = t.PLACE, HAND
        self.by_key[HAND] = hand
        return hand

    def _link(self) -> None:
        for box in self.boxes:
            box.named = tuple(place for place in self.places if place.entry.parent is box.entry)
            for space in box.named:
                space.box = box
        ages = {age.number: age for age in self.sections["ages"]}
        for building in self.sections["buildings"]:
            for each in (building, *building.copies):
                each.age = ages[building.entry.node.number("age")]
        regions = self.sections["regions"]
        listed = {region: {name.text for name in region.entry.node.scalars("borders")} for region in regions}
        for region in regions:
            region.produces = tuple(self.by_key[f"goods.{name.text}"] for name in region.entry.node.scalars("good"))
            region.borders = tuple(r for r in regions if r.id in listed[region] or region.id in listed[r])

    def _lay_out(self, holder: Thing | None) -> None:
        base = len(self.blank) if holder else 0
        if holder:
            holder.base = base
        for store, thing in self.stores.items():
            if store.of != (holder.type if holder else None):
                continue
            slot = self._reserve(self._first_value(store, thing, holder))
            self.offsets[store] = slot - base
            if holder and (holder.copies if store.each_copy else isinstance(holder, TileCopy)):
                # This cell only keeps the offsets alike. The marker is with the copies, or with their original.
                self.blank[slot] = cell.UNUSED
                continue
            if isinstance(holder, TileCopy):
                holder.own_cells.append(slot)
            key = f"{holder.own_key}.{store.id}" if holder else store.id
            secret = thing.entry.node.flag("secret")
            holding: Holding
            if kind := thing.entry.tile_kind:
                face_down = secret or thing.entry.node.flag("face_down")
                holding = self.piles[slot] = Pile(thing, holder, slot, key, kind.id, face_down, secret=secret)
            else:
                holding = (Balance if store.kind == "resource" else Marker)(thing, holder, slot, key, secret=secret)
            self.holdings[thing, holder.own_key if holder else ""] = holding

    def _first_value(self, store: Store, thing: Thing, holder: Thing | None) -> object:
        if store.kind == "pile":
            return ()
        own = holder.entry.node.mapping("markers").scalar(store.id) if holder else None
        if not store.can_be_blank:
            return own.value if own else thing.entry.node.number("starts")
        start = own or thing.entry.node.scalar("starts")
        first = first_value(start, store, self._entries) if start else None
        return self.things[first] if isinstance(first, Entry) else None
