"""Makes a thing of every entry, and gives each part of the position its cell."""

from aoe3.engine import cells as cell
from aoe3.engine.cells import Cells
from aoe3.engine.places import NamedSpace, Place, Pool, Queue
from aoe3.engine.things import Pile, Thing
from aoe3.language import types as t
from aoe3.language.checked import Store
from aoe3.ruleset.checked_rules import OWNED_BUILDINGS, ROUND, CheckedRules
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.glossary import HAND, TURN_ORDER, store_of
from aoe3.ruleset.nodes import Mapping, Scalar


class Components:
    """`blank` is the position before anything has been shuffled or dealt."""

    def __init__(self, rules: CheckedRules) -> None:
        self.blank: Cells = [None] * cell.FIRST_FREE
        self.things: dict[Entry, Thing] = {}
        self.sections: dict[str, list[Thing]] = {}
        for section, entries in rules.sections.items():
            self.sections[section] = [self._make(entry, index) for index, entry in enumerate(entries)]
        self.by_key = {thing.key: thing for thing in self.things.values()}
        self.players, self.kinds = self.sections["players"], self.sections["figures"]
        self.hand = self._make_hand(rules)
        self.places = [thing for thing in (*self.things.values(), self.hand) if isinstance(thing, Place)]
        self.boxes = [place for place in self.places if place.type == t.BOX]
        self._link()

        # A store's offset from its holder's `base`, or its cell if it is kept only once.
        self.offsets: dict[Store, int] = {TURN_ORDER: cell.TURN_ORDER}
        self.stores = {
            store_of(thing.entry): thing for s in ("resources", "piles", "markers") for thing in self.sections[s]
        }
        self.piles: dict[int, Pile] = {}
        self._lay_out(None)
        for thing in self.things.values():
            self._lay_out(thing)
        self.round = self.slot(store_of(self.by_key[f"markers.{ROUND}"].entry))
        self.owned_buildings = self.offsets[store_of(self.by_key[f"piles.{OWNED_BUILDINGS}"].entry)]
        counted = sorted({metric.node.text("counts") for metric in rules.sections["metrics"]} - {""})
        self.tallies = {name: self._reserve(0) for name in counted}

    def slot(self, store: Store, holder: Thing | None = None) -> int:
        return self.offsets[store] + (holder.base if holder else 0)

    def holders(self, store: Store) -> list[Thing | None]:
        return [thing for thing in self.things.values() if thing.type == store.of] if store.of else [None]

    def tile(self, section: str, numbers: dict[str, int | bool]) -> Thing:
        """The tile with these numbers. If the game has none, one is made up, as a scenario may ask."""
        tiles = self.sections[section]
        if known := next((tile for tile in tiles if tile.numbers == numbers), None):
            return known
        name = ",".join(f"{key}={value}" for key, value in sorted(numbers.items()))
        at = self.hand.entry.location
        spelled = Mapping(at, {key: Scalar(str(value), at) for key, value in numbers.items()})
        shown = Scalar(f"({', '.join(f'{value} {key}' for key, value in numbers.items()).replace('_', ' ')})", at)
        made_up = Thing(Entry((section, name), Mapping(at, {"name": shown, "numbers": spelled}), at), len(tiles))
        return self.by_key.setdefault(made_up.key, made_up)

    def _reserve(self, *values: object) -> int:
        self.blank += values
        return len(self.blank) - len(values)

    def _make(self, entry: Entry, index: int) -> Thing:
        node = entry.node
        thing: Thing
        if entry.type == t.SPACE:
            thing = self._place(NamedSpace, entry, ())
        elif entry.type == t.BOX and node.text("spaces", "0" if entry.parts else "unlimited") != "unlimited":
            thing = self._place(Queue, entry, (), 0)
        elif entry.type in (t.BOX, t.REGION):
            thing = self._pool(entry)
        else:
            thing = Thing(entry)
        thing.index = index
        self.things[entry] = thing
        return thing

    def _place(self, kind: type[Place], entry: Entry, *blank: object) -> Place:
        return kind(entry, self._reserve(*blank), self.sections["players"], self.sections["figures"])

    def _pool(self, entry: Entry) -> Place:
        return self._place(Pool, entry, *[()] * len(self.sections["players"]))

    def _make_hand(self, rules: CheckedRules) -> Place:
        at = rules.layers.root.location
        name = Mapping(at, {"en": Scalar(HAND, at), "de": Scalar("Hand", at)})
        hand = self._pool(Entry(("places", HAND), Mapping(at, {"name": name}), at))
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
            building.age = ages[building.entry.node.number("age")]
        regions = self.sections["regions"]
        listed = {region: {name.text for name in region.entry.node.scalars("borders")} for region in regions}
        for region in regions:
            region.produces = tuple(self.by_key[f"goods.{name.text}"] for name in region.entry.node.scalars("good"))
            region.borders = tuple(r for r in regions if r.id in listed[region] or region.id in listed[r])

    def _lay_out(self, holder: Thing | None) -> None:
        base = len(self.blank) if holder else 0
        if holder:
            holder.base = base
        starts = holder.entry.node.constants("markers") if holder else {}
        for store, thing in self.stores.items():
            if store.of != (holder.type if holder else None):
                continue
            node = thing.entry.node
            slot = self._reserve(() if store.kind == "pile" else starts.get(store.id, node.number("starts")))
            self.offsets[store] = slot - base
            if store.kind == "pile":
                key = f"{holder.key}.{store.id}" if holder else store.id
                self.piles[slot] = Pile(thing, holder, slot, key, node.text("holds"), node.flag("face_down"))
