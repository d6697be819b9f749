"""What there is to ask about a variant. The first of each list is the likeliest, so that one click will do."""

from collections.abc import Iterator
from dataclasses import dataclass

from aoe3.bots.registry import bot_names
from aoe3.engine.game import Rules
from aoe3.engine.inspect import Thing, inspect
from aoe3.lab.lookup import all_tiles, kind_id
from aoe3.ruleset.reading.nodes import WHOLE_NUMBER, leaves
from aoe3.ruleset.table_size import nearest_count
from aoe3.workbench.designer_folder import DesignerFolder
from aoe3.workbench.judging.judged_rules import name_of

EVEN_SEATS = "even-seats"

# Besides `settings` and `numbers`, these fields of a tile are worth a try.
_OF_A_TILE = ("price", "copies")


@dataclass(frozen=True)
class TileChoice:
    """`is_own` if the variant adds or changes it."""

    key: str
    name: str
    is_own: bool


@dataclass(frozen=True)
class NumberChoice:
    """`values` are a few to try beside the `present` one, and `span` those among which to search for the `target`."""

    key: str
    name: str
    is_own: bool
    present: int
    values: str
    span: str
    target: str


@dataclass(frozen=True)
class Suggestions:
    tiles: list[TileChoice]
    numbers: list[NumberChoice]
    bots: list[str]
    counts: list[int]
    players: int


def suggestions(rules: Rules, variant: str, folder: DesignerFolder, language: str) -> Suggestions:
    fields = list(leaves(inspect(rules).source.layers.root))
    own = {file for file in {each.location.file for _, each in fields} if name_of(file, folder) == variant}
    touched = {path[:end] for path, each in fields if each.location.file in own for end in range(len(path) + 1)}
    tiles = [TileChoice(tile_key(each), each.name(language), each.entry.path in touched) for each in all_tiles(rules)]
    return Suggestions(
        sorted(tiles, key=lambda each: not each.is_own),
        [each for _, each in sorted(_numbers(rules, touched, language), key=lambda ranked: ranked[0])],
        bot_names(rules),
        list(rules.player_counts),
        nearest_count(rules.player_counts),
    )


def tile_key(tile: Thing) -> str:
    return f"{kind_id(tile)}.{tile.id}"


def number_name(rules: Rules, path: str, language: str) -> str:
    """Like `Navy: per_ship`. A setting goes by its id, and what is unknown by its path."""
    parts = tuple(path.split("."))
    holders = [each for each in inspect(rules).source.entries if parts[: len(each.path)] == each.path]
    if holder := max(holders, key=lambda each: len(each.path), default=None):
        return f"{holder.name(language)}: {parts[-1]}"
    return path.removeprefix("settings.")


def _numbers(rules: Rules, touched: set[tuple[str, ...]], language: str) -> Iterator[tuple[int, NumberChoice]]:
    """Each with its rank: the variant's numbers, the others of what it touches, the settings, and all the rest."""
    tiles = {tile.entry.path: tile for tile in all_tiles(rules)}
    for path, scalar in leaves(inspect(rules).source.layers.root):
        holder = path[:-2] if path[-2:-1] == ("numbers",) else path[:-1]
        is_setting, is_of_tile = holder == ("settings",), holder in tiles and path[-1] in _OF_A_TILE
        is_own = path in touched or (holder in touched and not is_setting)
        is_offered = is_setting or len(holder) == len(path) - 2 or (is_of_tile and is_own)
        if is_offered and WHOLE_NUMBER.fullmatch(scalar.text):
            key, present = ".".join(path), int(scalar.text)
            target = f"fair:{tile_key(tiles[holder])}" if holder in tiles else EVEN_SEATS
            rank = (path not in touched or path[-1] == "copies") if is_own else 2 + (not is_setting)
            name = number_name(rules, key, language)
            yield rank, NumberChoice(key, name, is_own, present, *_around(present), target)


def _around(present: int) -> tuple[str, str]:
    """No number changes its sign, which few rules are written for."""
    size, sign = abs(present), -1 if present < 0 else 1
    step = max(1, size // 2)
    near = [each for each in (size - step, size + step, size + 2 * step, size + 3 * step) if each >= 0][:3]
    low, high = sorted((0, sign * max(4, 3 * size)))
    return ", ".join(str(sign * each) for each in near), f"{low}..{high}"
