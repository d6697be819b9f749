"""Gives every entry, setting and number its name in the effect language."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from aoe3.language import types as t
from aoe3.language.checked import Signature, Store, Term, constant
from aoe3.language.faults import Fault
from aoe3.language.names import Glossary
from aoe3.language.source import Location
from aoe3.language.types import Type
from aoe3.ruleset.entries import THING_TYPES, Entry
from aoe3.ruleset.layers import Layers

TURN_ORDER = Store("marker", "turn_order", t.PLAYERS)
HAND = "hand"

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


def constant_of(value: int | bool) -> Term:
    return constant(value, t.TRUTH if isinstance(value, bool) else t.NUMBER)


def _named(holder: Entry | None, numbers: dict[str, int | bool]) -> dict[str, Term]:
    return {name: replace(constant_of(value), origin=(holder, name)) for name, value in numbers.items()}


def _number_field(type_: Type, name: str, result: Type) -> Term:
    return Term("number", result, detail=name, origin=(type_, name))


def own_names(entry: Entry) -> dict[str, Term]:
    """What the rules written inside an entry may name besides the glossary: its numbers, and `this`."""
    inherited = own_names(entry.parent) if entry.parent else {}
    this = _rows(entry) if entry.section == "tables" else constant(entry, entry.type)
    return inherited | _named(entry, entry.numbers) | {"this": this}


def store_of(entry: Entry) -> Store:
    node = entry.node
    of = t.BY_NAME.get(node.text("of"))
    if entry.section == "resources":
        return Store("resource", entry.id, t.NUMBER, t.PLAYER)
    if entry.section == "piles":
        return Store("pile", entry.id, t.list_of(THING_TYPES[node.text("holds")]), of)
    return Store("marker", entry.id, constant_of(node.number("starts")).type, of)


def build_glossary(
    layers: Layers, sections: dict[str, list[Entry]], result_of: Callable[[Signature], Type]
) -> Glossary:
    """Everything but what can be called. Clashing names are reported to `layers`."""
    glossary = Glossary(result_of, removed=layers.removed)
    glossary.broken = {key for path in layers.left_out for key in path[1:]}
    builder = _Builder(glossary, layers)
    builder.built_ins(sections)
    builder.stores([*sections["resources"], *sections["piles"], *sections["markers"]])
    for name, term in _named(None, layers.root.constants("settings")).items():
        builder.define(glossary.names, name, term, layers.root.mapping("settings").keys[name])
    for table in sections["tables"]:
        builder.table(table)
    builder.things([entry for section in THING_TYPES for entry in sections[section]])
    builder.rules_with_numbers([entry for entries in sections.values() for entry in entries if entry.type == t.RULE])
    return glossary


def _rows(table: Entry) -> Term:
    return constant(tuple(table.parts), t.list_of(t.row_of(table.id)))


def _spellings(entry: Entry) -> set[str]:
    return {entry.id, *(re.sub(r"\W+", "_", word.lower()) for word in (entry.name(), entry.plural()))}


class _Builder:
    def __init__(self, glossary: Glossary, layers: Layers) -> None:
        self.glossary = glossary
        self.layers = layers

    def define(self, names: dict[str, Term], name: str, term: Term, location: Location) -> None:
        if name in names:
            self.layers.faults.append(Fault(location, f"the name `{name}` is taken already", "Pick another id."))
        else:
            names[name] = term

    def fields(self, type_: Type) -> dict[str, Term]:
        return self.glossary.fields.setdefault(type_, {})

    def built_ins(self, sections: dict[str, list[Entry]]) -> None:
        names = self.glossary.names
        names["players"] = names["turn_order"] = Term("store", t.PLAYERS, detail=TURN_ORDER)
        names["seats"] = Term("seats", t.PLAYERS)
        names[HAND] = Term("hand", t.PLACE)
        for section, name in _LISTS.items():
            names[name] = constant(tuple(sections[section]), t.list_of(THING_TYPES[section]))
            self.glossary.members[names[name].detail] = {e.id: constant(e, e.type) for e in sections[section]}
        for op, table in (("attribute", _ATTRIBUTES), ("computed", _COMPUTED)):
            for type_, fields in table.items():
                self.fields(type_).update({name: Term(op, kind, detail=name) for name, kind in fields.items()})

    def stores(self, entries: list[Entry]) -> None:
        for entry in sorted(entries, key=lambda entry: entry.layer):
            store = store_of(entry)
            names = self.fields(store.of) if store.of else self.glossary.names
            self.define(names, entry.id, Term("store", store.type, detail=store), entry.location)
            if store.kind == "resource":
                self.glossary.units[entry.id] = store
                for spelling in (*_spellings(entry), entry.node.text("symbol")):
                    self.glossary.units.setdefault(spelling, store)
        self.glossary.units.pop("", None)
        # Effects go on saying `$` when a variant shows money with another sign.
        signed = [entry for entry in entries if entry.node.text("symbol")]
        if signed:
            self.glossary.units.setdefault("$", store_of(min(signed, key=lambda entry: entry.layer)))

    def table(self, table: Entry) -> None:
        rows, row_type = _rows(table), t.row_of(table.id)
        self.define(self.glossary.names, table.id, rows, table.location)
        self.glossary.members[rows.detail] = {row.id: constant(row, row_type) for row in table.parts}
        self.numbers(row_type, table.parts)
        for name, value in table.numbers.items():
            self.fields(row_type).setdefault(name, _number_field(row_type, name, constant_of(value).type))
        self.fields(t.set_of(table.id)).update(
            row=Term("attribute", row_type, detail="row"), payment=Term("attribute", t.NUMBER, detail="payment")
        )

    def things(self, entries: list[Entry]) -> None:
        # A thing whose id is taken keeps its longer name, such as `buildings.gold`.
        for entry in sorted(entries, key=lambda entry: entry.layer):
            if entry.parent is None:
                for spelling in _spellings(entry) if entry.type == t.KIND else [entry.id]:
                    self.glossary.names.setdefault(spelling, constant(entry, entry.type))
        for type_ in dict.fromkeys(THING_TYPES.values()):
            self.numbers(type_, [entry for entry in entries if entry.type == type_])

    def rules_with_numbers(self, entries: list[Entry]) -> None:
        """Lets any rule read `regions_good.figures_needed`, where no other name is in the way."""
        for entry in sorted(entries, key=lambda entry: entry.layer):
            numbers = _named(entry, entry.numbers)
            if numbers and entry.section != "values":
                named = self.glossary.names.setdefault(entry.id, constant(entry, entry.type))
                if named.op == "constant" and entry.section == "tables":
                    self.glossary.members[named.detail] = numbers | self.glossary.members[named.detail]
                self.glossary.members[entry] = numbers

    def numbers(self, type_: Type, entries: Iterable[Entry]) -> None:
        entries = list(entries)
        kinds: dict[str, Type] = {}
        for entry in entries:
            numbers = _named(entry, entry.numbers)
            self.glossary.members[entry] = numbers | {part.id: constant(part, part.type) for part in entry.parts}
            for name, term in numbers.items():
                if kinds.setdefault(name, term.type) != term.type and type_.name in ("row", "discovery", "age"):
                    location = entry.node.mapping("numbers").keys.get(name, entry.location)
                    message = f"`{name}` is {term.type} here, but {kinds[name]} in other {type_.plural}"
                    self.layers.faults.append(Fault(location, message, "Write it like the others."))
        for name, kind in kinds.items():
            if lacking := [entry.key for entry in entries if name not in entry.numbers]:
                self.glossary.patchy[type_, name] = lacking
            else:
                self.fields(type_).setdefault(name, _number_field(type_, name, kind))
