"""Gives every entry, setting and number its name in the effect language."""

from collections.abc import Callable, Container

from aoe3.common.faults import Fault
from aoe3.common.source import Location
from aoe3.language import types as t
from aoe3.language.scope import Glossary, Property
from aoe3.language.terms import (
    Attribute,
    Computed,
    Constant,
    NumberOf,
    Signature,
    Store,
    Stored,
    Symbol,
    Term,
    TheHand,
    TheSeats,
)
from aoe3.language.types import Type
from aoe3.ruleset.entries import THING_SECTIONS, THING_TYPES, Entry
from aoe3.ruleset.reading.layers import Layers

TURN_ORDER = Store("marker", "turn_order", t.PLAYERS)
HAND = "hand"

BLANKS = ("nobody", "nowhere", "nothing")
_LISTS = {"figures": "kinds", **{s: s for s in ("goods", "regions", "counters", "cards", "ages", "buildings", "boxes")}}
_ATTRIBUTES = {
    t.FIGURE: {"kind": t.KIND, "owner": t.PLAYER, "place": t.PLACE},
    t.REGION: {"borders": t.list_of(t.REGION), "produces": t.list_of(t.GOOD)},
    t.SPOT: {"box": t.BOX},
    t.SPACE: {"number": t.NUMBER},
    t.BUILDING: {"age": t.AGE},
    t.AGE: {"number": t.NUMBER},
    t.STANDING: {"player": t.PLAYER, "rank": t.NUMBER, "tied": t.NUMBER},
}
_COMPUTED = {t.FIGURE: {"space": t.SPACE}, t.PLACE: {"figures": t.FIGURES, "has_room": t.TRUTH}}


def _type_of(value: int | bool) -> Type:
    return t.TRUTH if isinstance(value, bool) else t.NUMBER


def _numbers(entry: Entry) -> dict[str, Term]:
    return {name: Constant(_type_of(value), value, entry.number_symbol(name)) for name, value in entry.numbers.items()}


def _thing(entry: Entry) -> Term:
    return Constant(entry.type, entry, entry.symbol)


def _by_id(entries: list[Entry]) -> dict[str, Term]:
    return {entry.id: _thing(entry) for entry in entries}


def own_names(entry: Entry) -> dict[str, Term]:
    """What the rules written inside an entry may name besides the glossary: its numbers, and `this`."""
    inherited = own_names(entry.parent) if entry.parent else {}
    this = _rows(entry, None) if entry.section == "tables" else Constant(entry.type, entry)
    return inherited | _numbers(entry) | {"this": this}


def build_glossary(
    layers: Layers, sections: dict[str, list[Entry]], stores: dict[Entry, Store], result_of: Callable[[Signature], Type]
) -> Glossary:
    """Everything but what can be called. Clashing names are reported to `layers`."""
    glossary = Glossary(result_of, layers.still_named)
    glossary.broken = {key for path in layers.left_out for key in path[1:]}
    builder = _Builder(glossary, layers)
    builder.built_ins(sections)
    builder.stores(stores)
    for name, value in layers.root.constants("settings").items():
        if builder.is_free(name, glossary.names, layers.root.mapping("settings").keys[name]):
            glossary.names[name] = Constant(_type_of(value), value, Symbol(("settings",), name))
    for table in sections["tables"]:
        builder.table(table)
    builder.things([entry for section in THING_SECTIONS for entry in sections[section]])
    rules = [entry for entries in sections.values() for entry in entries if entry.type == t.RULE]
    builder.rules_with_numbers(rules)
    # These come last, so that they take no name that a rule file gives.
    given = set(glossary.names)
    builder.tile_kinds(sections["tile_kinds"])
    for name in BLANKS:
        glossary.names.setdefault(name, Constant(t.BLANK, None))
    builder.fields(t.BOX).setdefault("spaces", Property(Computed, t.NUMBER))
    glossary.yielding = glossary.names.keys() - given
    return glossary


def _rows(table: Entry, symbol: Symbol | None) -> Constant:
    return Constant(t.list_of(t.row_of(table.id)), tuple(row for row in table.parts if not _stands_apart(row)), symbol)


def _stands_apart(row: Entry) -> bool:
    """True for an `otherwise` row, unless another file has made a row of its own under that id."""
    flag = row.node.scalar("otherwise")
    if flag is None or not flag.value:
        return False
    files = [place.file for place in row.node.mapping("numbers").keys.values()]
    return row.node.keys["name"].file == flag.location.file or len(files) < 2 or flag.location.file in files


class _Builder:
    def __init__(self, glossary: Glossary, layers: Layers) -> None:
        self.glossary = glossary
        self.layers = layers

    def is_free(self, name: str, taken: Container[str], location: Location) -> bool:
        if name in taken:
            self.layers.faults.append(Fault(location, f"the name `{name}` is taken already", "Pick another id."))
        return name not in taken

    def fields(self, type_: Type) -> dict[str, Property | Store]:
        return self.glossary.fields.setdefault(type_, {})

    def built_ins(self, sections: dict[str, list[Entry]]) -> None:
        names = self.glossary.names
        names["players"] = names["turn_order"] = Stored(t.PLAYERS, TURN_ORDER)
        names["seats"] = TheSeats(t.PLAYERS)
        names[HAND] = TheHand(t.PLACE)
        for section, name in _LISTS.items():
            things = tuple(sections[section])
            names[name] = Constant(t.list_of(THING_TYPES[section]), things)
            self.glossary.members[things] = _by_id(sections[section])
        for node, table in ((Attribute, _ATTRIBUTES), (Computed, _COMPUTED)):
            for type_, fields in table.items():
                self.fields(type_).update({name: Property(node, result) for name, result in fields.items()})

    def stores(self, stores: dict[Entry, Store]) -> None:
        self.glossary.told_apart = {store.of for store in stores.values() if store.of and store.each_copy}
        for entry in sorted(stores, key=lambda entry: entry.layer):
            store = stores[entry]
            if store.of:
                if self.is_free(entry.id, self.fields(store.of), entry.location):
                    self.fields(store.of)[entry.id] = store
            elif self.is_free(entry.id, self.glossary.names, entry.location):
                self.glossary.names[entry.id] = Stored(store.type, store)
            if store.kind == "resource":
                self.glossary.units[entry.id] = store
                for spelling in (*entry.code_names(), entry.node.text("symbol")):
                    self.glossary.units.setdefault(spelling, store)
        self.glossary.units.pop("", None)
        # Effects go on saying `$` when a variant shows money with another sign.
        signed = [entry for entry in stores if entry.node.text("symbol")]
        if signed:
            self.glossary.units.setdefault("$", stores[min(signed, key=lambda entry: entry.layer)])

    def table(self, table: Entry) -> None:
        rows, row_type = _rows(table, table.symbol), t.row_of(table.id)
        if self.is_free(table.id, self.glossary.names, table.location):
            self.glossary.names[table.id] = rows
        self.glossary.members[rows.value] = _by_id(table.parts)
        apart = tuple(filter(_stands_apart, table.parts))
        self.glossary.otherwise[rows.type] = Constant(rows.type, apart)
        self.glossary.members |= {row: _numbers(row) for row in apart}
        self.numbers(row_type, list(rows.value))
        for name, value in table.numbers.items():
            self.fields(row_type).setdefault(name, Property(NumberOf, _type_of(value)))
        self.fields(t.set_of(table.id)).update(row=Property(Attribute, row_type), payment=Property(Attribute, t.NUMBER))

    def things(self, entries: list[Entry]) -> None:
        # A thing whose id is taken keeps its longer name, such as `buildings.gold`.
        for entry in sorted(entries, key=lambda entry: entry.layer):
            if entry.parent is None:
                for spelling in entry.code_names() if entry.type == t.KIND else [entry.id]:
                    self.glossary.names.setdefault(spelling, _thing(entry))
        for type_ in dict.fromkeys([*THING_TYPES.values(), *(entry.type for entry in entries)]):
            self.numbers(type_, [entry for entry in entries if entry.type == type_])

    def tile_kinds(self, kinds: list[Entry]) -> None:
        """`nations` is the list of a kind's tiles, and `nation` a type that rules can take."""
        for kind in kinds:
            type_, tiles = kind.tile_type, tuple(kind.tiles)
            for name, value in kind.numbers.items():
                self.fields(type_).setdefault(name, Property(NumberOf, _type_of(value)))
            self.glossary.types = t.by_name(type_) | self.glossary.types
            self.glossary.members[tiles] = _by_id(kind.tiles)
            for name in (type_.plural, kind.code_names()[-1]):
                self.glossary.names.setdefault(name, Constant(t.list_of(type_), tiles))

    def rules_with_numbers(self, entries: list[Entry]) -> None:
        """Lets any rule read `regions_good.figures_needed`, where no other name is in the way."""
        for entry in sorted(entries, key=lambda entry: entry.layer):
            numbers = _numbers(entry)
            if numbers and entry.section != "values":
                named = self.glossary.names.setdefault(entry.id, _thing(entry))
                if isinstance(named, Constant) and entry.section == "tables":
                    self.glossary.members[named.value] = numbers | self.glossary.members[named.value]
                self.glossary.members[entry] = numbers

    def numbers(self, type_: Type, entries: list[Entry]) -> None:
        kinds: dict[str, Type] = {}
        for entry in entries:
            numbers = _numbers(entry)
            self.glossary.members[entry] = numbers | _by_id(entry.parts)
            for name, term in numbers.items():
                if kinds.setdefault(name, term.type) != term.type and _needs_alike_numbers(type_):
                    location = entry.node.mapping("numbers").keys.get(name, entry.location)
                    message = f"`{name}` is {term.type} here, but {kinds[name]} in other {type_.plural}"
                    self.layers.faults.append(Fault(location, message, "Write it like the others."))
        for name, kind in kinds.items():
            if lacking := [entry.key for entry in entries if name not in entry.numbers]:
                self.glossary.partial_numbers[type_, name] = lacking
            else:
                self.fields(type_).setdefault(name, Property(NumberOf, kind))


def _needs_alike_numbers(type_: Type) -> bool:
    return type_.name in ("row", "age") or (type_.is_tile and type_ not in (t.GOOD, t.BUILDING))
