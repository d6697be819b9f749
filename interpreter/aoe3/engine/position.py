"""A position as JSON data, by the ids of the rule files: what a player sees of it, or all of it."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from aoe3.engine import cells as cell
from aoe3.engine.cells import Cells
from aoe3.engine.chance import digest, in_drawn_order
from aoe3.engine.changes import is_known
from aoe3.engine.components import Components
from aoe3.engine.places import Place, Queue
from aoe3.engine.things import Pile, Thing
from aoe3.language import types as t
from aoe3.language.checked import Store
from aoe3.ruleset.entries import THING_TYPES

Json = dict[str, Any]


def stores_in_play(components: Components, c: Cells) -> Iterator[tuple[str, Store, Thing | None, int]]:
    """Each resource, marker and pile of this game: its key, its store, its holder and its cell."""
    for store in components.stores:
        for holder in c[cell.SEATS] if store.of == t.PLAYER else components.holders(store):
            yield f"{holder.key}.{store.id}" if holder else store.id, store, holder, components.slot(store, holder)


def visible_position(components: Components, c: Cells, viewer: Thing | None) -> Json:
    """What the viewer sees, or with None what all see. A hidden tile is None."""
    position = _open_parts(components, c)
    for key, store, _, slot in stores_in_play(components, c):
        if store.kind == "pile" and not is_known(c, components.piles[slot], viewer):
            position["piles"][key] = [None] * len(c[slot])
    return position


def whole_position(components: Components, c: Cells) -> Json:
    """Everything but the rules that are running, which only a replay can restore."""
    piles = components.piles
    return _open_parts(components, c) | {
        "seen": {piles[slot].key: sorted(p.id for p in players) for slot, players in sorted(c[cell.SEEN].items())},
        "seed": c[cell.SEED],
        "chance": dict(sorted(c[cell.CHANCE].items())),
        "fixed": [
            ["dice", item] if slot is None else [piles[slot].key, _tile_id(item, piles[slot])]
            for slot, item in c[cell.FIXED]
        ],
        "unshuffled": c[cell.UNSHUFFLED],
        "tallies": {name: c[slot] for name, slot in components.tallies.items()},
        "plugins": {name: json.loads(text) for name, text in sorted(c[cell.PLUGIN_STATE].items())},
    }


def _open_parts(components: Components, c: Cells) -> Json:
    position: Json = {"turn_order": [player.id for player in c[cell.TURN_ORDER]]}
    position |= {"resources": {}, "markers": {}, "piles": {}, "figures": {}}
    for key, store, _, slot in stores_in_play(components, c):
        value = [_tile_id(tile, components.piles[slot]) for tile in c[slot]] if store.kind == "pile" else c[slot]
        position[f"{store.kind}s"][key] = value
    standing = Counter(figure for place in components.places if place is place.box for figure in place.figures(c))
    for figure, count in standing.items():
        position["figures"].setdefault(figure.place.key, {}).setdefault(figure.owner.id, {})[figure.kind.id] = count
    return position


def _tile_id(tile: Thing, pile: Pile) -> str:
    return tile.id if tile.entry.section == pile.holds else tile.key


def restore_position(components: Components, c: Cells, position: Json) -> None:
    """Set the cells to a `whole_position`. Raises `KeyError` for an id that these rules lack."""
    by_key, piles = components.by_key, {pile.key: pile for pile in components.piles.values()}
    c[cell.TURN_ORDER] = tuple(by_key[f"players.{name}"] for name in position["turn_order"])
    if Counter(c[cell.TURN_ORDER]) != Counter(c[cell.SEATS]):
        raise cell.Trouble("its turn order does not hold the game's players", "")
    for key, store, _, slot in stores_in_play(components, c):
        if (value := position[f"{store.kind}s"].get(key)) is not None:
            c[slot] = tuple(_tile(components, name, piles[key]) for name in value) if store.kind == "pile" else value
    for place in components.places:
        for figure in place.figures(c):
            figure.place.take(c, figure)
    for key, owners in position["figures"].items():
        for owner, kinds in owners.items():
            for kind, count in kinds.items():
                for _ in range(count):
                    find_place(components, key).put(c, by_key[f"figures.{kind}"], by_key[f"players.{owner}"])
    c[cell.SEEN] = {
        piles[key].slot: frozenset(by_key[f"players.{p}"] for p in seen) for key, seen in position["seen"].items()
    }
    c[cell.SEED], c[cell.CHANCE], c[cell.UNSHUFFLED] = (
        position["seed"],
        dict(position["chance"]),
        position["unshuffled"],
    )
    c[cell.FIXED] = tuple(
        (None, item) if isinstance(item, int) else (piles[key].slot, _tile(components, item, piles[key]))
        for key, item in position["fixed"]
    )
    for name, slot in components.tallies.items():
        c[slot] = position["tallies"].get(name, 0)
    c[cell.PLUGIN_STATE] = {name: json.dumps(state, sort_keys=True) for name, state in position["plugins"].items()}


def find_place(components: Components, key: str) -> Place:
    box, _, number = key.rpartition(".")
    queue = components.by_key.get(box)
    place = (
        queue.space(int(number))
        if isinstance(queue, Queue) and re.fullmatch("[1-9][0-9]{0,2}", number)
        else components.by_key[key]
    )
    if not isinstance(place, Place):
        raise KeyError(key)
    return place


def _tile(components: Components, name: str, pile: Pile) -> Thing:
    section, _, name = name.rpartition(".")
    section = section or pile.holds
    if THING_TYPES.get(section) != THING_TYPES[pile.holds]:
        raise KeyError(f"{section}.{name}")
    # A made-up counter or card carries its numbers as its id.
    numbers = re.findall(r"(\w+)=(-?[1-9][0-9]{0,8}|0|True|False)(?:,|$)", name)
    if numbers and THING_TYPES[section] == t.DISCOVERY:
        return components.tile(section, {key: json.loads(text.lower()) for key, text in numbers})
    return components.by_key[f"{section}.{name}"]


def deal_afresh(components: Components, c: Cells, viewer: Thing | None, seed: int) -> None:
    """Deal all that the viewer cannot see anew, keeping each pile's size. The old order plays no part."""
    c[cell.SEED], c[cell.FIXED] = digest(f"sample/{seed}"), ()
    hidden: dict[str, list[Pile]] = {}
    for pile in components.piles.values():
        if c[pile.slot] and not is_known(c, pile, viewer):
            hidden.setdefault(pile.holds, []).append(pile)
    for section, piles in hidden.items():
        tiles = in_drawn_order([tile for pile in piles for tile in c[pile.slot]], digest(f"{seed}/{section}"))
        for pile in piles:
            size = len(c[pile.slot])
            c[pile.slot], tiles = tiles[:size], tiles[size:]
