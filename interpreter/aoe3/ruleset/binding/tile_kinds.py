"""The kinds of tile: which tiles each has, which piles hold them, and in which of those they act."""

from aoe3.common.faults import Fault, suggest
from aoe3.language import types as t
from aoe3.ruleset.entries import BUILT_IN_KINDS, Entry
from aoe3.ruleset.reading.layers import Layers
from aoe3.ruleset.reading.nodes import Mapping, Scalar


def link_tile_kinds(layers: Layers, sections: dict[str, list[Entry]]) -> None:
    """Ties tiles and piles to their kinds. A faulty kind or pile is reported to `layers`, and left out."""
    written = {kind.id: kind for kind in sections["tile_kinds"]}
    kinds = [_built_in(layers, written.get(id_) or _unnamed(layers, id_), sections) for id_ in BUILT_IN_KINDS]
    own = sorted((kind for kind in written.values() if kind not in kinds), key=lambda kind: kind.layer)
    taken = t.TAKEN_NAMES | set(kinds_by_name(kinds))
    for kind in own:
        if kind.id in taken:
            known = kinds_by_name(kinds).get(kind.id)
            hint = f"To add to that kind, write `{known.id}`. Or pick another id." if known else "Pick another id."
            _leave_out(layers, kind, Fault(kind.location, f"the name `{kind.id}` is taken already", hint))
        else:
            kinds.append(kind)
    for kind in kinds:
        for tile in kind.tiles:
            tile.tile_kind = kind
    sections["tile_kinds"] = kinds
    sections["tiles"] = [tile for kind in kinds[len(BUILT_IN_KINDS) :] for tile in kind.tiles]
    sections["piles"] = [pile for pile in sections["piles"] if _link_pile(layers, pile, kinds)]


def kinds_by_name(kinds: list[Entry]) -> dict[str, Entry]:
    """Each kind by its id, and by its singular and plural where those are free."""
    names = {kind.id: kind for kind in kinds}
    for kind in kinds:
        other_number = kind.id.removesuffix("s") if kind.id in BUILT_IN_KINDS else kind.tile_type.plural
        for name in (other_number, *kind.code_names()):
            names.setdefault(name, kind)
    return names


def _built_in(layers: Layers, kind: Entry, sections: dict[str, list[Entry]]) -> Entry:
    if kind.tiles:
        hint = f"Write them in the section `{kind.id}`."
        layers.faults.append(Fault(kind.node.keys["tiles"], f"{kind.id} are not listed under `tiles`", hint))
    kind.tiles = sections[kind.id]
    return kind


def _unnamed(layers: Layers, id_: str) -> Entry:
    """For rules that do not describe one of the built-in kinds."""
    at = layers.root.location
    return Entry(("tile_kinds", id_), Mapping(at, {"name": Scalar(id_.removesuffix("s"), at)}), at)


def _link_pile(layers: Layers, pile: Entry, kinds: list[Entry]) -> bool:
    holds = pile.node.text("holds")
    pile.tile_kind = kinds_by_name(kinds).get(holds)
    if pile.tile_kind is None:
        hint = suggest(holds, [kind.id for kind in kinds], "Define it under `tile_kinds`.")
        fault = Fault(pile.node.values["holds"].location, f"there is no kind of tile `{holds}`", hint)
        is_reported = any(path[0] == "tile_kinds" and holds in path for path in layers.left_out)
        _leave_out(layers, pile, *([] if is_reported else [fault]))
    return pile.tile_kind is not None


def _leave_out(layers: Layers, entry: Entry, *faults: Fault) -> None:
    layers.faults += faults
    layers.left_out += [entry.path, *(tile.path for tile in entry.tiles)]
