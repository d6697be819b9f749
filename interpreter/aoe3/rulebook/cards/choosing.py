"""Which tiles to print."""

from collections.abc import Sequence
from dataclasses import replace

from aoe3.common.faults import RulesError, fault, suggest
from aoe3.engine.game import Rules, build_rules
from aoe3.engine.inspect import inspect
from aoe3.rulebook.cards.card import Card, card_of
from aoe3.rulebook.differences import differences
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.lookup import Names, spellings


def choose_cards(rules: Rules, names: Sequence[str] = (), language: str = "en", everything: bool = False) -> list[Card]:
    """The named tiles and kinds of tile. Without names, those that differ from the base game, if anything lies on it.

    Raises `RulesError` for an unknown name, and if there is nothing to print.
    """
    recipe = inspect(rules).source.recipe
    if names:
        tiles = list(dict.fromkeys(tile for name in names for tile in tiles_called(rules, name)))
    elif everything or not (recipe.variants or recipe.settings or recipe.plugins):
        tiles = _all_tiles(rules)
    elif not (tiles := changed_tiles(rules)):
        hint = "Name the tiles or kinds that you want, such as `buildings`, or ask for --all."
        raise fault(None, "these rules add no tile to the base game, and change none", hint)
    cards = [card_of(rules, tile, language) for tile in tiles]
    if not any(card.copies for card in cards):
        raise fault(None, "there is nothing to print, as the game has no copies of these tiles", "Look at `copies`.")
    return cards


def tiles_called(rules: Rules, name: str) -> list[Entry]:
    """A kind's tiles, or the tiles of this name or path."""
    entries = [*inspect(rules).source.sections["tile_kinds"], *_all_tiles(rules)]
    found = Names((entry, [*spellings(entry), entry.key]) for entry in entries).all(name)
    if not found:
        kinds = ", ".join(entry.id for entry in entries if not entry.is_tile)
        hint = suggest(name, (entry.id for entry in entries), f"The kinds are: {kinds}.")
        raise fault(None, f"there is no tile or kind of tile `{name}`", f"{hint}\nA variant is named with --variant.")
    return [tile for tile in _all_tiles(rules) if tile in found or tile.tile_kind in found]


def changed_tiles(rules: Rules) -> list[Entry]:
    """Those that are new, or whose rules or card differ: an age's new price changes all its buildings."""
    base = _base_game(rules)
    changed = {change.path for change in differences(inspect(base), inspect(rules))}
    before = {tile.key: card_of(base, tile) for tile in _all_tiles(base)}
    return [tile for tile in _all_tiles(rules) if tile.path in changed or before.get(tile.key) != card_of(rules, tile)]


def _base_game(rules: Rules) -> Rules:
    recipe = replace(inspect(rules).source.recipe, variants=(), settings=())
    try:
        return build_rules(replace(recipe, plugins=()))
    except RulesError:  # a designer's own base game may rest on a plugin
        return build_rules(recipe)


def _all_tiles(rules: Rules) -> list[Entry]:
    inspector = inspect(rules)
    return [tile.entry for kind in inspector.source.sections["tile_kinds"] for tile in inspector.tiles(kind.id)]
