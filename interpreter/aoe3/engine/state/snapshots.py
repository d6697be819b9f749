"""A position as JSON data, by the ids of the rule files, and back. Saved games hold this form."""

import json
import re
from collections import Counter
from collections.abc import Iterator

from aoe3.common.json_data import Json
from aoe3.engine.runtime import cells as cell
from aoe3.engine.runtime.components import Components
from aoe3.engine.runtime.places import Figure, Place, Queue
from aoe3.engine.runtime.things import Balance, Holding, Marker, Pile, Thing
from aoe3.engine.state.position import Draft, Position
from aoe3.engine.state.rules import Rules
from aoe3.language import types as t
from aoe3.ruleset.checked_rules import ROUND
from aoe3.ruleset.entries import BUILT_IN_KINDS, THING_TYPES, Entry
from aoe3.ruleset.reading.nodes import Mapping

_PARTS: dict[type[Holding], str] = {Balance: "resources", Pile: "piles", Marker: "markers"}


def table_snapshot(position: Position) -> Json:
    """What lies on the table, face-down tiles included."""
    data: Json = {"turn_order": [player.id for player in position.turn_order]}
    data |= {"resources": {}, "markers": {}, "piles": {}, "figures": {}}
    for holding in position.holdings():
        if isinstance(holding, Pile):
            data["piles"][holding.key] = [_tile_id(tile, holding) for tile in position[holding]]
        else:
            value = position[holding]
            data[_PARTS[type(holding)]][holding.key] = value.own_key if isinstance(value, Thing) else value
    for figure, count in Counter(position.figures_in_play()).items():
        data["figures"].setdefault(figure.place.key, {}).setdefault(figure.owner.id, {})[figure.kind.id] = count
    return data


def snapshot(position: Position) -> Json:
    """Everything but the rules that are running, which only a replay can restore."""
    c, components = position._cells, position._program.components
    piles, keys = components.piles, {holding.slot: holding.key for holding in components.holdings.values()}
    return table_snapshot(position) | {
        "seen": {keys[slot]: sorted(p.id for p in players) for slot, players in sorted(c[cell.SEEN].items())},
        "seed": position.seed,
        "chance": dict(sorted(position.chance_used.items())),
        "fixed": [
            ["dice", item] if slot is None else [piles[slot].key, _tile_id(item, piles[slot])]
            for slot, item in c[cell.FIXED]
        ],
        "unshuffled": not position.shuffles_players,
        "tallies": {name: c[slot] for name, slot in components.tallies.items()},
        "plugins": {name: position.plugin_state(name) for name in sorted(c[cell.PLUGIN_STATE])},
    }


def restore(draft: Draft, data: Json) -> None:
    """Set a draft to a snapshot. Raises `KeyError` for an id that these rules lack, or else `ValueError`."""
    c, components = draft._cells, draft._program.components
    things, piles = components.by_key, {pile.key: pile for pile in components.piles.values()}
    draft.set_turn_order(things[f"players.{name}"] for name in data["turn_order"])
    if Counter(draft.turn_order) != Counter(draft.seats):
        raise ValueError("its turn order does not hold the game's players")
    for holding in draft.holdings():
        part = data[_PARTS[type(holding)]]
        value = part.get(holding.key)
        if isinstance(holding, Pile) and value is not None:
            draft[holding] = [_tile(components, id_, holding) for id_ in value]
        elif value is not None or (holding.key in part and isinstance(draft[holding], Thing)):
            draft[holding] = things[value] if isinstance(value, str) else value
    draft.remove(draft.figures_in_play())
    for key, owners in data["figures"].items():
        place = _place(components, key)
        for owner, kinds in owners.items():
            for kind in Counter(kinds).elements():
                draft.put(things[f"figures.{kind}"], things[f"players.{owner}"], place)
    c[cell.SEEN] = {}
    holdings = {holding.key: holding for holding in components.holdings.values()}
    for key, players in data["seen"].items():
        draft.set_known(holdings[key], [things[f"players.{name}"] for name in players], True)
    c[cell.SEED] = data["seed"]
    c[cell.CHANCE] = dict(data["chance"])
    draft.set_shuffles_players(not data["unshuffled"])
    c[cell.FIXED] = tuple(
        (None, item) if isinstance(item, int) else (piles[key].slot, _tile(components, item, piles[key]))
        for key, item in data["fixed"]
    )
    for name, slot in components.tallies.items():
        c[slot] = data["tallies"].get(name, 0)
    c[cell.PLUGIN_STATE] = {}
    for name, state in data["plugins"].items():
        draft.set_plugin_state(name, state)


class StoredPosition(Position):
    """A snapshot under rules that need not fit it. Whatever they lack gets a stand-in that goes by its id.

    It is only good for drawing: its holdings and figures can be walked, but no formula sees them.
    """

    __slots__ = ("_figures", "_holdings", "_things")

    def __init__(self, rules: Rules, data: Json) -> None:
        components = rules._program.components
        super().__init__(rules, rules._program.new_position(tuple(components.players[: len(data["turn_order"])]), 0))
        self._things = dict(components.by_key)
        seats = tuple(self._thing(f"players.{name}") for name in data["turn_order"])
        self._cells[cell.SEATS] = self._cells[cell.TURN_ORDER] = seats
        self._cells[components.round] = data["markers"].get(ROUND, 0)
        self._holdings = [self._store(part, key, data) for part in _PARTS.values() for key in data[part]]
        self._figures = [figure for key, owners in data["figures"].items() for figure in self._figures_in(key, owners)]

    def holdings(self) -> list[Holding]:
        return self._holdings

    def figures_in_play(self) -> list[Figure]:
        return self._figures

    def _store(self, part: str, key: str, data: Json) -> Holding:
        """Put the value into a new cell, and return the holding that reads it."""
        c, value = self._cells, data[part][key]
        holder_key, _, name = key.rpartition(".")
        holder = self._thing(holder_key) if holder_key else None
        thing, slot = self._thing(f"{part}.{name}"), len(c)
        secret, seen = thing.entry.node.flag("secret"), data["seen"].get(key, ())
        # Only the rules can say what lies open, so a pile that they lack stays face down.
        if thing.key in self._program.components.by_key:
            c[cell.SEEN] = {**c[cell.SEEN], slot: frozenset(self._thing(f"players.{player}") for player in seen)}
        if part != "piles":
            c.append(self._thing(value) if isinstance(value, str) else value)
            return (Balance if part == "resources" else Marker)(thing, holder, slot, key, secret=secret)
        holds = thing.entry.tile_kind.id if thing.entry.tile_kind else ""
        c.append(tuple(self._thing(_tile_key(tile, holds)) for tile in value))
        face_down = secret or not holds or thing.entry.node.flag("face_down")
        return Pile(thing, holder, slot, key, holds, face_down, secret=secret)

    def _figures_in(self, key: str, owners: dict[str, dict[str, int]]) -> Iterator[Figure]:
        try:
            place = _place(self._program.components, key)
        except KeyError:
            place = Place(self._stand_in("boxes", key.partition(".")[2].replace(".", " ")), 0, [], [])
        for owner, kinds in owners.items():
            for kind in Counter(kinds).elements():
                yield Figure(self._thing(f"figures.{kind}"), self._thing(f"players.{owner}"), place)

    def _thing(self, key: str) -> Thing:
        if key not in self._things:
            section, _, name = key.rpartition(".")
            self._things[key] = Thing(self._stand_in(section, name))
        return self._things[key]

    def _stand_in(self, section: str, name: str) -> Entry:
        at = self._program.checked.layers.root.location
        return Entry((section, name), Mapping(at), at)


def _place(components: Components, key: str) -> Place:
    box_key, _, number = key.rpartition(".")
    box = components.by_key.get(box_key)
    if isinstance(box, Queue) and re.fullmatch("[1-9][0-9]{0,2}", number):
        return box.space(int(number))
    place = components.by_key[key]
    if not isinstance(place, Place):
        raise KeyError(key)
    return place


def _tile_id(tile: Thing, pile: Pile) -> str:
    """Its id, with the number of the copy where those are told apart. A counter among cards keeps its whole key."""
    is_at_home = tile.entry.tile_kind is pile.thing.entry.tile_kind
    return tile.own_key.rpartition(".")[2] if is_at_home else tile.own_key


def _tile_key(name: str, kind: str) -> str:
    if "." in name:
        return name
    return f"{kind}.{name}" if kind in ("", *BUILT_IN_KINDS) else f"tile_kinds.{kind}.tiles.{name}"


def _tile(components: Components, name: str, pile: Pile) -> Thing:
    key = _tile_key(name, pile.holds)
    section, _, name = key.rpartition(".")
    # A made-up counter or card has its numbers as its id.
    numbers = re.findall(r"(\w+)=(-?[1-9][0-9]{0,8}|0|True|False)(?:,|$)", name)
    if numbers and THING_TYPES.get(section) == t.DISCOVERY:
        tile = components.tile(section, {key: json.loads(text.lower()) for key, text in numbers})
    else:
        tile = components.by_key.get(key) or components.by_key[key.partition("#")[0]]
    if pile.thing.entry.tile_kind is None or tile.type is not pile.thing.entry.tile_kind.tile_type:
        raise KeyError(key)
    return tile
