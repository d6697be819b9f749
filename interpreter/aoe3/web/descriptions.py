"""What the page knows of each component whatever the position: its name, its text and its looks."""

from collections.abc import Iterable
from functools import lru_cache

from aoe3.common.json_data import Json
from aoe3.engine.game import Rules
from aoe3.engine.inspect import MadeUpTile, Thing, inspect
from aoe3.ruleset.entries import THING_SECTIONS
from aoe3.views.texts import Texts

_SECTIONS = (*THING_SECTIONS, "tile_kinds", "resources", "piles", "markers", "phases", "rows", "actions", "ranking")


def descriptions(rules: Rules, players: int, language: str, tiles: Iterable[Thing] = ()) -> Json:
    """By key. The rules do not list the tiles that a scenario has made up, so those come from `tiles`."""
    made_up = {tile.key: _describe(tile, "", language) for tile in tiles if isinstance(tile, MadeUpTile)}
    return _of_rules(rules, players, language) | made_up


@lru_cache(maxsize=32)
def _of_rules(rules: Rules, players: int, language: str) -> Json:
    texts = Texts(rules, players)
    things = inspect(rules).things(*_SECTIONS)
    return {thing.key: _describe(thing, texts.of(thing.entry, language), language) for thing in things}


def _describe(thing: Thing, text: str, language: str) -> Json:
    entry, display = thing.entry, thing.entry.node.mapping("display")
    described = {
        "name": thing.name(language),
        "text": text,
        "symbol": entry.node.text("symbol"),
        "plural": entry.plural(language),
        "age": thing.age.key if entry.section == "buildings" else None,
        "kind": entry.tile_kind.key if entry.tile_kind and entry.section == "tiles" else None,
        "plain": display.flag("plain"),
        "outline": [scalar.text for scalar in display.scalars("outline")],
        "hinterland": [scalar.text for scalar in display.scalars("hinterland")],
        **{key: display.text(key) for key in ("colour", "glyph", "centre")},
    }
    return {key: value for key, value in described.items() if value}
