"""Reads what each resource, pile and marker holds, and for whom it is kept."""

from aoe3.common.faults import RulesError, fault, suggest
from aoe3.language import types as t
from aoe3.language.terms import Store
from aoe3.language.types import Type
from aoe3.ruleset.binding.tile_kinds import kinds_by_name
from aoe3.ruleset.entries import BUILT_IN_KINDS, THING_SECTIONS, Entry
from aoe3.ruleset.reading.layers import Layers
from aoe3.ruleset.reading.nodes import TRUTHS, WHOLE_NUMBER, Scalar

_HOLDERS = {"player": t.PLAYER, "region": t.REGION, "box": t.BOX}
_HELD = _HOLDERS | {"kind": t.KIND, "age": t.AGE, "word": t.WORD}


def read_stores(layers: Layers, sections: dict[str, list[Entry]]) -> dict[Entry, Store]:
    """A faulty marker is reported to `layers`, and left out."""
    stores = {entry: Store("resource", entry.id, t.NUMBER, t.PLAYER) for entry in sections["resources"]}
    for pile in sections["piles"]:
        assert pile.tile_kind
        stores[pile] = Store("pile", pile.id, t.list_of(pile.tile_kind.tile_type), _HOLDERS.get(pile.node.text("of")))
    for marker in sections["markers"]:
        try:
            stores[marker] = _marker(marker, sections)
        except RulesError as error:
            layers.faults += error.faults
            layers.left_out.append(marker.path)
    sections["markers"] = [marker for marker in sections["markers"] if marker in stores]
    return stores


def first_value(start: Scalar, store: Store, sections: dict[str, list[Entry]]) -> Entry | int | bool:
    """What a marker `starts` with, or what its holder says under `markers`."""
    if store.can_be_blank:
        things = {x.id: x for section in THING_SECTIONS for x in sections[section] if x.type is store.type}
        if start.text not in things:
            raise fault(start.location, f"`{start.text}` is not {store.type}", suggest(start.text, things))
        return things[start.text]
    if not start.is_constant or isinstance(start.value, bool) != (store.type is t.TRUTH):
        hint = (
            "Change the value." if start.is_constant else "For a marker that holds a thing, add `holds: region`, say."
        )
        raise fault(start.location, f"`{store.id}` must be {store.type}", hint)
    return start.value


def _marker(marker: Entry, sections: dict[str, list[Entry]]) -> Store:
    node, kinds = marker.node, kinds_by_name(sections["tile_kinds"])
    tiles = {name: kind.tile_type for name, kind in kinds.items()}
    of, holds = _type(marker, "of", _HOLDERS | tiles), _type(marker, "holds", _HELD | tiles)
    if "each_copy" in node and not (of and of.is_tile):
        raise fault(node.keys["each_copy"], "only tiles have copies", "Add `of: building` or another kind of tile.")
    # The copies of a building or good have always shared their markers.
    kind = kinds.get(node.text("of"))
    each_copy = bool(node.number("each_copy", kind is not None and kind.id not in BUILT_IN_KINDS[:2]))
    if holds:
        store = Store("marker", marker.id, holds, of, each_copy)
        if start := node.scalar("starts"):
            first_value(start, store, sections)
        return store
    starts = node.text("starts", "0")
    if not WHOLE_NUMBER.fullmatch(starts) and starts.lower() not in TRUTHS:
        message = f"`starts` must be a whole number or yes or no, not `{starts}`"
        raise fault(
            node.values["starts"].location, message, "For a marker that holds a thing, add `holds: region`, say."
        )
    return Store("marker", marker.id, t.TRUTH if starts.lower() in TRUTHS else t.NUMBER, of, each_copy)


def _type(marker: Entry, key: str, known: dict[str, Type]) -> Type | None:
    word = marker.node.scalar(key)
    if word and word.text not in known:
        raise fault(word.location, f"`{key}` cannot be `{word.text}`", suggest(word.text, known))
    return known[word.text] if word else None
